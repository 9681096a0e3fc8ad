# Which ports a network security group opens to the internet, however its rules are written.
package azure.lib.security_groups

import data.codeinfra.network

# exposures are the violations for the calling policy's `ports` setting and a protocol, "tcp" or "udp".
exposures(protocol) := _exposures(input.properties, [], protocol) if input.type == "azurerm_network_security_rule"

exposures(protocol) := _inline_exposures(protocol) if input.type == "azurerm_network_security_group"

_inline_exposures(protocol) := {exposure |
	# The provider copies separate rule resources into their group.
	codeinfra.is_configured("security_rule")
	some i, rule in input.properties.security_rule
	some exposure in _exposures(rule, ["security_rule", i], protocol)
}

_exposures(rule, path, protocol) := {network.exposed(ports, source, array.concat(path, field)) |
	ports := {port | some port in input.config.ports; _opens(rule, protocol, port)}
	count(ports) > 0
	some [field, source] in _sources(rule)
	network.is_world(source)
}

_sources(rule) := single | listed if {
	single := {[["source_address_prefix"], source] | source := rule.source_address_prefix}
	listed := {[["source_address_prefixes", i], source] | some i, source in rule.source_address_prefixes}
}

_opens(rule, protocol, port) if _admits(rule, protocol, port)

# Remote desktop also listens on UDP.
_opens(rule, "tcp", 3389) if _admits(rule, "udp", 3389)

_admits(rule, protocol, port) if {
	_applies(rule, "allow", protocol, port)
	not _denied_earlier(rule, protocol, port)
}

_applies(rule, access, protocol, port) if {
	lower(rule.direction) == "inbound"
	lower(rule.access) == access
	lower(rule.protocol) in {"*", protocol}
	_names(rule, port)
}

_names(rule, port) if network.covers(rule.destination_port_range, port)

_names(rule, port) if {
	some range in rule.destination_port_ranges
	network.covers(range, port)
}

# Azure stops at the first rule that matches. Only inline rules are at hand to compare.
_denied_earlier(rule, protocol, port) if {
	input.type == "azurerm_network_security_group"
	some priority in _denial_priorities(protocol, port)
	priority < rule.priority
}

# It does not take the rule, so that all rules share one result.
_denial_priorities(protocol, port) := {other.priority |
	some other in input.properties.security_rule
	_applies(other, "deny", protocol, port)
	other.source_address_prefix == "*"
	other.source_port_range == "*"
	other.destination_address_prefix == "*"
}

# open_rules are the paths of the rules that allow a direction, "inbound" or "outbound", for the whole internet.
open_rules(direction) := {"access" | _is_open(input.properties, direction)} if {
	input.type == "azurerm_network_security_rule"
}

open_rules(direction) := {["security_rule", i] |
	codeinfra.is_configured("security_rule")
	some i, rule in input.properties.security_rule
	_is_open(rule, direction)
} if {
	input.type == "azurerm_network_security_group"
}

_is_open(rule, direction) if {
	lower(rule.direction) == direction
	lower(rule.access) == "allow"
	_reaches_world(rule, direction)
}

_reaches_world(rule, "inbound") if {
	some [_, source] in _sources(rule)
	network.is_world(source)
}

_reaches_world(rule, "outbound") if network.is_world(rule.destination_address_prefix)

_reaches_world(rule, "outbound") if {
	some destination in rule.destination_address_prefixes
	network.is_world(destination)
}
