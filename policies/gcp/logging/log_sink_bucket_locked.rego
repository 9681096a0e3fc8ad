# METADATA
# title: Buckets that receive logs are locked
# description: >-
#   An intruder who can delete exported logs can hide what they did. A locked retention policy stops even an
#   owner.
# custom:
#   kind: stack
#   level: disabled
#   severity: medium
#   controls: {cis-gcp-5.0: ["2.4"], pci-dss-4.0: ["10.3.2"]}
#   aliases: [CKV2_GCP_4]
#   fix: Add a retention_policy with is_locked = true. A lock cannot be undone.
package gcp.log_sink_bucket_locked

deny contains {
	"message": "bucket receives logs and has no locked retention policy",
	"address": bucket.address,
	"path": "retention_policy",
} if {
	count(sinks) > 0
	some bucket in input.resources
	bucket.type == "google_storage_bucket"
	not bucket.properties.retention_policy[0].is_locked
	sprintf("storage.googleapis.com/%s", [bucket.properties.name]) in destinations
}

sinks := [sink |
	some sink in input.resources
	regex.match(`^google_logging_\w+_sink$`, sink.type)
]

destinations contains sink.properties.destination if some sink in sinks
