# METADATA
# title: Nodes are upgraded automatically
# description: Nodes that are not upgraded miss security patches, and fall behind their control plane.
# custom:
#   types: [google_container_node_pool, google_container_cluster]
#   severity: medium
#   controls: {pci-dss-4.0: ["6.3.3"]}
#   aliases: [CKV_GCP_10, GCP-0058]
#   fix: Set management { auto_upgrade = true }, or leave it out, and choose a maintenance window.
package gcp.gke_node_auto_upgrade

import data.gcp.lib.gke

deny contains {"message": "nodes are not upgraded", "path": array.concat(at, ["management", 0, "auto_upgrade"])} if {
	some at in _frozen
}

remediate contains {"op": "add", "path": gke.pointer(at, "management/0/auto_upgrade"), "value": true} if {
	some at in _frozen
	_may_upgrade
}

# Upgrades would fight with a pinned version.
_may_upgrade if {
	not codeinfra.is_configured("version")
	not codeinfra.is_configured("node_pool.version")
}

_frozen contains at if {
	some at in gke.pools
	object.get(gke.pool(at), ["management", 0, "auto_upgrade"], true) == false
}
