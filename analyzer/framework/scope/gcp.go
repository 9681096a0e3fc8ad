package scope

import (
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

func gcpScopes() map[string]ByControl {
	flag := func(version, name string) Scope { return saying(name).where("database_version", version) }
	postgres := func(texts ...string) Scope { return saying(texts...).where("database_version", "POSTGRES*") }
	keys := ofTypes("google_kms_*_iam_member", "google_kms_*_iam_binding", "google_kms_*_iam_policy")
	return map[string]ByControl{
		"gcp/dns-dnssec": {"3.3": saying("not signed"), "3.4": weakKey("keySigning"), "3.5": weakKey("zoneSigning")},

		"gcp/firewall-admin-ports":                 {"3.6": openingPort("22"), "3.7": openingPort("3389")},
		"gcp/iam-no-public-access":                 {"1.10": keys},
		"gcp/instance-own-service-account":         {"4.2": ofViolations(mayHaveEveryScope)},
		"gcp/serverless-no-secrets-in-environment": {"1.18": ofTypes("google_cloudfunctions*")},

		"gcp/service-customer-key": {"7.2": ofTypes("google_bigquery_table"), "8.1": ofTypes("google_dataproc_cluster")},
		"gcp/sql-no-unsafe-flags": {
			"6.1.3": flag("MYSQL*", "local_infile"), "6.3.1": flag("SQLSERVER*", "external scripts enabled"),
			"6.3.2": flag("SQLSERVER*", "cross db ownership chaining"), "6.3.5": flag("SQLSERVER*", "remote access"),
			"6.3.7": flag("SQLSERVER*", "contained database authentication"),
		},
		"gcp/sql-postgres-audit":       {"6.2.4": postgres("schema changes"), "6.2.8": postgres("pgAudit")},
		"gcp/sql-postgres-logging":     {"6.2.2": postgres("log_connections"), "6.2.3": postgres("log_disconnections")},
		"gcp/sql-postgres-logs-errors": {"6.2.5": postgres("log_min_messages"), "6.2.6": postgres("log_min_error_statement")},
	}
}

// weakKey has the violations on the algorithm of one type of a zone's keys.
func weakKey(keyType string) Scope {
	return ofViolations(func(v Violation) bool {
		return strings.Contains(v.Message, "SHA-1") && mayMatch(beside(v, 1, "key_type"), keyType)
	})
}

// mayHaveEveryScope reports whether an instance's service account may have the access scope of all APIs.
func mayHaveEveryScope(v Violation) bool {
	return slices.ContainsFunc(asList(beside(v, 1, "scopes")), func(scope resource.Value) bool {
		return mayMatch(scope, "cloud-platform", "https://www.googleapis.com/auth/cloud-platform")
	})
}
