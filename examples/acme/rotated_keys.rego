# METADATA
# title: Queues use a key that rotates
# custom:
#   kind: stack
#   types: [aws_sqs_queue]
#   level: advisory
package acme.rotated_keys

deny contains {"message": sprintf("%s does not rotate", [key.address]), "path": "kms_master_key_id"} if {
	some key in codeinfra.referents("kms_master_key_id")
	not key.properties.enable_key_rotation
}
