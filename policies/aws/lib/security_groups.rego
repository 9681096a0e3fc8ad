# What a security group opens to the internet, however its rules are written.
package aws.lib.security_groups

import data.codeinfra.network

# exposures are the violations for the calling policy's `ports` setting.
exposures contains network.exposed(ports, source.cidr, source.path) if {
	some rule in rules("ingress")
	ports := {port | some port in input.config.ports; admits(rule.value, port)}
	count(ports) > 0
	some field in range_fields
	some source in ranges(rule, field)
	network.is_world(source.cidr)
	is_own(rule)
}

# rules gives the resource's rules for "ingress" or "egress", each with its path.
rules(direction) := [{"value": rule, "path": [direction, i]} | some i, rule in input.properties[direction]] if {
	input.type in {"aws_security_group", "aws_default_security_group"}
}

rules(direction) := [{"value": input.properties, "path": []}] if {
	input.type == "aws_security_group_rule"
	input.properties.type == direction
}

rules(direction) := [{"value": input.properties, "path": []}] if {
	input.type == sprintf("aws_vpc_security_group_%s_rule", [direction])
}

range_fields := ["cidr_blocks", "ipv6_cidr_blocks", "cidr_ipv4", "cidr_ipv6"]

# ranges gives the address ranges in one field of a rule, each with its path. It leaves judging
# them to the caller, so that a pending range does not hide an open one beside it.
ranges(rule, field) := [{"cidr": cidr, "path": array.concat(rule.path, [field, i])} |
	some i, cidr in rule.value[field]
] if {
	endswith(field, "blocks")
}

ranges(rule, field) := [{"cidr": rule.value[field], "path": [field]}] if not endswith(field, "blocks")

# is_own fails for the copies of separate rule resources that the provider puts into their group.
is_own(rule) if rule.path == []

is_own(rule) if codeinfra.is_configured(rule.path[0])

# protocol is that of a group's or a network ACL's rule, by name for "all", "tcp" and "udp".
protocol(rule) := object.get({"-1": "all", "6": "tcp", "17": "udp"}, name, name) if {
	some field in ["protocol", "ip_protocol"]
	name := lower(sprintf("%v", [rule[field]]))
}

# AWS ignores the ports of a rule for all protocols.
admits(rule, _) if protocol(rule) == "all"

admits(rule, port) if {
	protocol(rule) in {"tcp", "udp"}
	rule.from_port <= port
	port <= rule.to_port
}
