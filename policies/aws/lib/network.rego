# Which ports a security group opens to the internet, however its rules are written.
package aws.lib.network

# exposures are the violations for the calling policy's `ports` setting.
exposures contains _exposure(ports, cidr, ["ingress", i, field, j]) if {
	input.type in {"aws_security_group", "aws_default_security_group"}
	some i, rule in input.properties.ingress
	ports := _admitted(rule, rule.protocol)
	some field in ["cidr_blocks", "ipv6_cidr_blocks"]
	some j, cidr in rule[field]
	is_world(cidr)

	# The provider copies separate rule resources into their group.
	codeinfra.is_configured("ingress")
}

exposures contains _exposure(ports, cidr, [field, i]) if {
	input.type == "aws_security_group_rule"
	input.properties.type == "ingress"
	ports := _admitted(input.properties, input.properties.protocol)
	some field in ["cidr_blocks", "ipv6_cidr_blocks"]
	some i, cidr in input.properties[field]
	is_world(cidr)
}

exposures contains _exposure(ports, cidr, [field]) if {
	input.type == "aws_vpc_security_group_ingress_rule"
	ports := _admitted(input.properties, input.properties.ip_protocol)
	some field in ["cidr_ipv4", "cidr_ipv6"]
	cidr := input.properties[field]
	is_world(cidr)
}

# is_world holds for a range too wide to be one organization's: a /8 or more of
# IPv4, or a /16 or more of IPv6, that is not wholly private.
is_world(cidr) if {
	is_string(cidr)
	net.cidr_is_valid(cidr)
	to_number(split(cidr, "/")[1]) <= _world_prefix(cidr)
	not _is_private(cidr)
}

_world_prefix(cidr) := 16 if contains(cidr, ":")

_world_prefix(cidr) := 8 if not contains(cidr, ":")

# The other private ranges are too narrow to be taken for the world.
_is_private(cidr) if {
	some range in ["10.0.0.0/8", "127.0.0.0/8", "fc00::/7", "fe80::/10"]
	net.cidr_contains(range, cidr)
}

_admitted(rule, protocol) := ports if {
	name := lower(sprintf("%v", [protocol]))
	ports := {port | some port in input.config.ports; _admits(rule, name, port)}
	count(ports) > 0
}

# AWS ignores the ports of a rule for all protocols.
_admits(_, protocol, _) if protocol in {"-1", "all"}

_admits(rule, protocol, port) if {
	protocol in {"tcp", "6", "udp", "17"}
	rule.from_port <= port
	port <= rule.to_port
}

_exposure(ports, cidr, path) := {"message": sprintf("%s open to %s", [_subject(ports), cidr]), "path": path}

_subject(ports) := sprintf("port %d is", [min(ports)]) if count(ports) == 1

_subject(ports) := sprintf("ports %s are", [concat(", ", names)]) if {
	count(ports) > 1
	names := [format_int(port, 10) | some port in sort(ports)]
}
