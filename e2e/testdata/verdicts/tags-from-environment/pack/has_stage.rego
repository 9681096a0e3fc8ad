# METADATA
# title: Queues have the tag Stage
# custom:
#   types: [aws_sqs_queue]
package tagging.has_stage

deny contains "Stage is missing" if not input.properties.tags_all.Stage
