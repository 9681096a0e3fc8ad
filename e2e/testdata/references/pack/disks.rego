# METADATA
# title: Disks are encrypted
# custom:
#   kind: resource
#   types: [aws_instance]
package test.disks

deny contains disk.device_name if {
	some disk in input.properties.ebs_block_device
	not disk.encrypted
}
