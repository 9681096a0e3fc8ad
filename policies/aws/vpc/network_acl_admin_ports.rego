# METADATA
# title: Network ACLs close administration ports to the internet
# description: >-
#   A network ACL is the second barrier, which still holds when someone opens a security group by
#   mistake.
# custom:
#   kind: stack
#   types: [aws_network_acl, aws_default_network_acl, aws_network_acl_rule]
#   severity: medium
#   controls: {aws-fsbp: [EC2.21]}
#   aliases: [CKV_AWS_231, CKV_AWS_232, AWS-0105]
#   fix: >-
#     Narrow the rule, or deny the ports in a rule with a lower number. The ephemeral range 1024-65535
#     includes 3389.
#   config:
#     properties:
#       ports:
#         description: Ports that give control of a machine, by default SSH and RDP.
#         type: array
#         items: {type: integer, minimum: 0, maximum: 65535}
#         default: [22, 3389]
package aws.network_acl_admin_ports

import data.aws.lib.security_groups
import data.codeinfra.network

deny contains network.exposed(ports, cidr, ["ingress", i, field]) if {
	codeinfra.is_configured("ingress")
	some i, rule in input.properties.ingress
	lower(rule.action) == "allow"
	some field in fields
	cidr := rule[field]
	network.is_world(cidr)
	ports := {port |
		some port in input.config.ports
		security_groups.reaches_service(rule, port)
		not is_denied_inline(rule, field, port)
	}
	count(ports) > 0
}

deny contains network.exposed(ports, cidr, field) if {
	input.type == "aws_network_acl_rule"
	rule := input.properties
	not rule.egress
	lower(rule.rule_action) == "allow"
	some field in fields
	count(open_ports(rule, field, [])) > 0
	cidr := rule[field]
	network.is_world(cidr)
	ports := open_ports(rule, field, earlier_denials)
	count(ports) > 0
}

fields := ["cidr_block", "ipv6_cidr_block"]

earlier_denials contains other.properties if {
	some acl in codeinfra.referents("network_acl_id")
	some other in codeinfra.referrers_of(acl, "aws_network_acl_rule", "network_acl_id")
	not other.properties.egress
	lower(other.properties.rule_action) == "deny"
	other.properties.rule_number < input.properties.rule_number
}

open_ports(rule, field, denials) := {port |
	some port in input.config.ports
	security_groups.reaches_service(rule, port)
	not is_denied(rule, field, port, denials)
}

is_denied(rule, field, port, denials) if {
	some denial in denials
	closes(denial, field, rule[field], security_groups.protocol(rule), port)
}

is_denied_inline(rule, field, port) if {
	some number in denial_numbers(field, rule[field], security_groups.protocol(rule), port)
	number < rule.rule_no
}

# It does not take the rule, so that all rules for the same traffic share one result.
denial_numbers(field, cidr, protocol, port) := {denial.rule_no |
	some denial in inline_denials(port)
	closes(denial, field, cidr, protocol, port)
}

inline_denials(port) := [denial |
	some denial in input.properties.ingress
	lower(denial.action) == "deny"
	security_groups.admits(denial, port)
]

# The ports are TCP's, so denying that closes them in a rule for all protocols too.
closes(denial, field, cidr, protocol, port) if {
	security_groups.admits(denial, port)
	security_groups.protocol(denial) in {"all", replace(protocol, "all", "tcp")}
	network.is_world(denial[field])
	net.cidr_contains(denial[field], cidr)
}
