# METADATA
# title: Load balancers have two groups called many
# custom:
#   kind: stack
#   types: [aws_lb]
package test.groups

deny contains "other groups" if not count(many) == 2

many contains group.address if {
	some group in codeinfra.referents("security_groups")
	group.properties.name == "many"
}
