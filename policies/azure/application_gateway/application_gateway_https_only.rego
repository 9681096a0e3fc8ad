# METADATA
# title: Application gateways serve only HTTPS
# description: >-
#   Over plain HTTP, passwords and cookies cross the network in the clear. A listener that only redirects is
#   fine.
# custom:
#   types: [azurerm_application_gateway]
#   severity: medium
#   controls: {pci-dss-4.0: ["4.2.1"]}
#   aliases: [CKV_AZURE_217]
#   fix: Set the listener's protocol to "Https", or give its routing rule a redirect_configuration_name.
package azure.application_gateway_https_only

deny contains {
	"message": sprintf("listener %s serves plain HTTP", [listener.name]),
	"path": ["http_listener", i, "protocol"],
} if {
	some i, listener in input.properties.http_listener
	lower(listener.protocol) == "http"
	listener.name in served
}

# The names of the listeners with a rule that does not redirect.
served contains name if {
	some rule in input.properties.request_routing_rule
	name := rule.http_listener_name
	object.get(rule, "redirect_configuration_name", "") == ""
}
