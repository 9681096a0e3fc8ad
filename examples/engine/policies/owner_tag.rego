# METADATA
# title: Everything has an owner
# custom:
#   types: [demo_item]
#   level: remediate
#   severity: low
package example.owner_tag

deny contains {"message": "it has no owner", "path": "tags.owner"} if not input.properties.tags.owner

remediate contains {"op": "add", "path": "/tags/owner", "value": "platform"} if not input.properties.tags.owner
