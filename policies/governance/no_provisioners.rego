# METADATA
# title: No provisioners run
# description: >-
#   A provisioner runs commands with the pipeline's rights, and neither the plan nor a policy shows what they
#   change.
# custom:
#   kind: provisioner
#   level: advisory
#   severity: medium
#   identity: [config]
#   fix: Use a provider's resource, cloud-init or a prepared image.
#   config:
#     properties:
#       allowed:
#         description: Types of provisioner that may run, such as file.
#         type: array
#         items: {type: string}
#         default: []
package governance.no_provisioners

deny contains sprintf("a %s provisioner runs", [input.properties.type]) if {
	not input.properties.type in input.config.allowed
}
