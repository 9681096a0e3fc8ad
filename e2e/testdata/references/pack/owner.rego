# METADATA
# title: Volumes have an owner
# custom:
#   kind: resource
#   types: [aws_ebs_volume]
package test.owner

deny contains "no owner" if not input.properties.tags_all.Owner
