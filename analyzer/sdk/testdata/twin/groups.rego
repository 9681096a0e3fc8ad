# METADATA
# custom:
#   kind: stack
#   types: [aws_instance, aws_lb, aws_db_instance]
package twin.groups

deny contains sprintf("%s has inline rules", [group.address]) if {
	some attribute in ["security_groups", "vpc_security_group_ids"]
	some group in codeinfra.referents(attribute)
	codeinfra.is_configured_of(group, "ingress")
}
