# METADATA
# title: SSH is closed to the internet
# custom:
#   types: [demo_item]
#   level: mandatory
#   severity: high
package example.closed_ssh

deny contains {"message": "SSH is open to the internet", "path": ["rule", i, "cidr"]} if {
	some i, rule in input.properties.rule
	rule.port == 22
	rule.cidr == "0.0.0.0/0"
}
