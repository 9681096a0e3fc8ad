# METADATA
# title: Volumes have a key
# custom:
#   kind: resource
#   types: [aws_ebs_volume]
package test.key

deny contains "no key" if not codeinfra.is_set("kms_key_id")
