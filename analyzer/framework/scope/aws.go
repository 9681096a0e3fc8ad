package scope

import (
	"maps"
	"net/netip"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

func awsScopes() map[string]ByControl {
	instance := ofTypes("aws_instance", "aws_spot_instance_request")
	template, configuration := ofTypes("aws_launch_template"), ofTypes("aws_launch_configuration")
	openZFS := ofTypes("aws_fsx_openzfs_file_system")
	redshift, serverless := ofTypes("aws_redshift_*"), ofTypes("aws_redshiftserverless_*")
	classic, regional := ofTypes("aws_waf_*"), ofTypes("aws_wafregional_*")
	directory := ofTypes("aws_s3_directory_bucket", "aws_s3_bucket_lifecycle_configuration")
	directory.resource = func(step *plan.Step) bool { return attributeMayMatch(step, "bucket", "*--x-s3") }
	general := ofTypes("aws_s3_bucket", "aws_s3_bucket_lifecycle_configuration")
	general.resource = func(step *plan.Step) bool {
		name, _ := step.Attribute("bucket")
		return name.IsSecret() || !matchesAny([]string{"*--x-s3"}, name.Text())
	}
	scopes := map[string]ByControl{
		"aws/agentcore-in-vpc": {
			"BedrockAgentCore.1": ofTypes("aws_bedrockagentcore_agent_runtime"),
			"BedrockAgentCore.5": ofTypes("aws_bedrockagentcore_browser"),
		},
		"aws/dms-endpoint-tls": {"DMS.9": ofAttribute("ssl_mode"), "DMS.12": Scope{}.where("engine_name", "redis")},
		"aws/dms-task-logs":    {"DMS.7": saying("no logs", "TARGET_"), "DMS.8": saying("no logs", "SOURCE_")},
		"aws/fsx-copies-tags":  {"FSx.1": openZFS, "FSx.2": ofTypes("aws_fsx_lustre_file_system")},
		"aws/fsx-multi-az": {
			"FSx.3": openZFS, "FSx.4": ofTypes("aws_fsx_ontap_file_system"), "FSx.5": ofTypes("aws_fsx_windows_file_system"),
		},
		"aws/instance-disks-encrypted": {"EC2.3": instance, "EC2.181": template},
		"aws/instance-imdsv2":          {"EC2.8": instance, "5.7": instance, "EC2.170": template, "AutoScaling.3": configuration},
		"aws/instance-no-public-ip":    {"EC2.9": instance, "EC2.25": template, "Autoscaling.5": configuration},
		"aws/lb-listener-https":        {"ELB.1": ofTypes("aws_lb_listener", "aws_alb_listener"), "ELB.3": ofTypes("aws_elb")},

		"aws/redshift-admin-name":  {"Redshift.8": redshift, "RedshiftServerless.5": serverless},
		"aws/redshift-audit-log":   {"Redshift.4": redshift, "RedshiftServerless.6": serverless},
		"aws/redshift-not-public":  {"Redshift.1": redshift, "RedshiftServerless.3": serverless},
		"aws/redshift-tls":         {"Redshift.2": redshift, "RedshiftServerless.2": serverless},
		"aws/redshift-vpc-routing": {"Redshift.7": redshift, "RedshiftServerless.1": serverless},

		"aws/s3-access-point-blocks-public": {
			"S3.19": ofTypes("aws_s3_access_point"), "S3.24": ofTypes("aws_s3control_multi_region_access_point"),
		},
		"aws/s3-bucket-lifecycle":            {"S3.13": general, "S3.25": directory},
		"aws/s3-no-public-acl":               {"S3.2": aclGranting("READ*"), "S3.3": aclGranting("WRITE*")},
		"aws/s3-no-public-policy":            {"S3.2": policyAllowing(mayRead), "S3.3": policyAllowing(mayWrite)},
		"aws/s3-public-access-block-enabled": {"S3.8": ofTypes("aws_s3_bucket_public_access_block")},
		"aws/security-group-admin-ports":     {"5.3": openingTo(netip.Addr.Is4), "5.4": openingTo(netip.Addr.Is6)},

		"aws/waf-acl-has-rules":               {"WAF.4": regional, "WAF.8": classic, "WAF.10": ofTypes("aws_wafv2_web_acl")},
		"aws/waf-classic-group-has-rules":     {"WAF.3": regional, "WAF.7": classic},
		"aws/waf-classic-logs":                {"WAF.1": classic},
		"aws/waf-classic-rule-has-conditions": {"WAF.2": regional, "WAF.6": classic},
	}
	maps.Copy(scopes, rdsScopes())
	maps.Copy(scopes, searchScopes())
	return scopes
}

func rdsScopes() map[string]ByControl {
	instance, cluster := ofTypes("aws_db_instance"), ofTypes("aws_rds_*cluster")
	events := func(source string) Scope { return Scope{}.where("source_type", source) }
	// A parameter group names its engine in its family, such as "postgres16". An instance has no family, and a group no engine.
	engine := func(pattern string) Scope {
		return Scope{resource: func(step *plan.Step) bool {
			return attributeMayMatch(step, "engine", pattern) && attributeMayMatch(step, "family", pattern)
		}}
	}
	return map[string]ByControl{
		"aws/rds-admin-name":          {"RDS.24": cluster, "RDS.25": instance},
		"aws/rds-backups":             {"RDS.50": cluster, "RDS.11": instance},
		"aws/rds-deletion-protection": {"RDS.7": cluster, "RDS.8": instance},
		"aws/rds-encrypted":           {"RDS.27": cluster, "RDS.3": instance},
		"aws/rds-iam-authentication":  {"RDS.12": cluster, "RDS.10": instance},
		"aws/rds-event-categories": {
			"RDS.19": events("db-cluster"), "RDS.20": events("db-instance"),
			"RDS.21": events("db-parameter-group"), "RDS.22": events("db-security-group"),
		},
		"aws/rds-log-exports": {
			"RDS.9": instance, "RDS.34": cluster.where("engine", "aurora-mysql"), "RDS.37": cluster.where("engine", "aurora-postgresql"),
			"RDS.36": instance.where("engine", "postgres"), "RDS.40": instance.where("engine", "sqlserver-*"),
			"RDS.42": instance.where("engine", "mariadb"),
		},
		"aws/rds-snapshot-tags": {
			"RDS.17": instance, "RDS.16": cluster.where("engine", "aurora*"),
			"RDS.47": cluster.where("engine", "*postgres*"), "RDS.48": cluster.where("engine", "*mysql"),
		},
		"aws/rds-tls": {
			"RDS.38": engine("postgres*"), "RDS.39": engine("mysql*"), "RDS.41": engine("sqlserver-*"), "RDS.44": engine("mariadb*"),
		},
	}
}

func searchScopes() map[string]ByControl {
	// Either type can make a domain with the other's engine, which then counts for the controls on both.
	domains := func(ownType, version, pattern string) Scope {
		return Scope{resource: func(step *plan.Step) bool {
			given, _ := step.Attribute(version)
			return step.Address.Type == ownType || given.Kind() == resource.KindString && mayMatch(given, pattern)
		}}
	}
	elasticsearch := domains("aws_elasticsearch_domain", "engine_version", "Elasticsearch_*")
	openSearch := domains("aws_opensearch_domain", "elasticsearch_version", "OpenSearch_*")
	both := func(number string) ByControl {
		return ByControl{"ES." + number: elasticsearch, "Opensearch." + number: openSearch}
	}
	return map[string]ByControl{
		"aws/opensearch-encrypted":         both("1"),
		"aws/opensearch-in-vpc":            both("2"),
		"aws/opensearch-node-encryption":   both("3"),
		"aws/opensearch-error-log":         both("4"),
		"aws/opensearch-audit-log":         both("5"),
		"aws/opensearch-data-nodes":        both("6"),
		"aws/opensearch-tls":               both("8"),
		"aws/opensearch-dedicated-masters": {"ES.7": elasticsearch},
		"aws/opensearch-access-control":    {"Opensearch.7": openSearch},
	}
}
