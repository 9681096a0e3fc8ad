# METADATA
# title: VPN users sign in only through Entra ID
# description: A client certificate or a RADIUS password gets past conditional access.
# custom:
#   types: [azurerm_virtual_network_gateway]
#   level: disabled
#   severity: low
#   controls: {cis-azure-6.0: ["7.9"]}
#   fix: Set vpn_auth_types = ["AAD"] in vpn_client_configuration.
package azure.vpn_entra_authentication

deny contains {"message": "clients can connect without Entra ID", "path": "vpn_client_configuration[0]"} if {
	some clients in input.properties.vpn_client_configuration
	not only_entra(clients)
}

only_entra(clients) if clients.vpn_auth_types == ["AAD"]

only_entra(_) if entra_by_default

# Without a list of types, Azure uses the one that is configured.
entra_by_default if {
	not codeinfra.is_set("vpn_client_configuration.vpn_auth_types")
	codeinfra.is_set("vpn_client_configuration.aad_tenant")
}
