# METADATA
# custom:
#   types: [aws_security_group]
package twin.ingress

deny contains {"message": "open", "path": ["ingress", i]} if {
	codeinfra.is_configured("ingress")
	some i, rule in input.properties.ingress
	"0.0.0.0/0" in rule.cidr_blocks
}
