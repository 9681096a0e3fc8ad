# METADATA
# title: Buckets have the allowed ACL
# custom:
#   types: ["pulumi-nodejs:dynamic/demo:Bucket"]
#   config:
#     properties:
#       acl: {type: string, default: private}
package acme.allowed_acl

deny contains $"the ACL is not {input.config.acl}" if not input.properties.acl == input.config.acl

remediate contains {"op": "add", "path": "/acl", "value": input.config.acl} if {
	not input.properties.acl == input.config.acl
}
