# METADATA
# title: Custom origins are reached over HTTPS
# description: The padlock that viewers see means little if their requests go on to the origin in plain text.
# custom:
#   types: [aws_cloudfront_distribution]
#   severity: medium
#   controls: {aws-fsbp: [CloudFront.9]}
#   aliases: [CKV2_AWS_72]
#   fix: >-
#     Set origin_protocol_policy = "https-only". For an S3 website, which has no HTTPS, use the bucket
#     itself as the origin.
package aws.cloudfront_origin_https

deny contains {"message": "origin is reached over plain http", "path": ["origin", i, "custom_origin_config"]} if {
	some i, origin in input.properties.origin
	is_plain(origin, origin.custom_origin_config[0].origin_protocol_policy)
}

is_plain(_, "http-only")

# Counting first spares reading ids that cannot matter.
is_plain(origin, "match-viewer") if {
	count(plain_targets) > 0
	origin.origin_id in plain_targets
}

is_plain(origin, "match-viewer") if {
	count(plain_members) > 0
	origin.origin_id in plain_members
}

# The origins and origin groups that viewers may reach over plain http.
plain_targets contains behavior.target_origin_id if {
	some field in ["default_cache_behavior", "ordered_cache_behavior"]
	some behavior in input.properties[field]
	behavior.viewer_protocol_policy == "allow-all"
}

plain_members contains member.origin_id if {
	count(plain_targets) > 0
	some group in input.properties.origin_group
	group.origin_id in plain_targets
	some member in group.member
}
