# METADATA
# title: Volumes are encrypted
# custom:
#   kind: resource
#   types: [aws_ebs_volume]
package test.encrypted

deny contains "not encrypted" if not input.properties.encrypted
