# METADATA
# title: Queues have the tag Owner
# custom:
#   types: [aws_sqs_queue]
package tagging.has_owner

deny contains "Owner is missing" if not input.properties.tags_all.Owner
