package e2e

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
)

// controlEvidence returns a text such as "failed: a.b, c.d (undecided); 2 pass" for each "framework control".
func controlEvidence(r *report.Report) map[string]string {
	all := map[string]string{}
	for _, f := range r.Compliance {
		for _, c := range f.Controls {
			var names []string
			for _, found := range c.Resources {
				_, name, _ := strings.Cut(found.Address, "_")
				names = append(names, strings.TrimSuffix(fmt.Sprintf("%s (%s)", name, found.Status), " (fail)"))
			}
			all[f.ID+" "+c.ID] = fmt.Sprintf("%s: %s; %d pass", c.Status, strings.Join(names, ", "), c.Passes)
		}
	}
	return all
}

func TestAControlHasOnlyTheVerdictsAboutIt(t *testing.T) {
	t.Parallel()
	const unseen = "not-applicable: ; 0 pass"
	ipv4 := "failed: security_group.v4, security_group.v4_and_pending; 1 pass"
	ipv6 := "failed: security_group.v6, security_group.v4_and_pending (undecided); 1 pass"
	want := map[string]string{
		"cis-aws-5.0 5.3": ipv4, "cis-aws-5.0 5.4": ipv6,
		"cis-aws-3.0 5.2": ipv4, "cis-aws-3.0 5.3": ipv6, // These are covered by a mapping.

		"aws-fsbp RDS.3": "failed: db_instance.postgres; 0 pass", "aws-fsbp RDS.27": "passed: ; 1 pass",
		"aws-fsbp RDS.36": "failed: db_instance.postgres; 0 pass", "aws-fsbp RDS.34": "failed: rds_cluster.encrypted; 0 pass",
		"aws-fsbp RDS.37": unseen, "aws-fsbp RDS.40": unseen, "aws-fsbp RDS.42": unseen,
		"aws-fsbp Opensearch.1": "failed: elasticsearch_domain.opensearch; 1 pass",
		"aws-fsbp ES.1":         "failed: elasticsearch_domain.opensearch; 0 pass",
		"aws-fsbp S3.2":         "failed: s3_bucket_acl.read, s3_bucket_policy.all, s3_bucket_policy.read; 2 pass",
		"aws-fsbp S3.3":         "failed: s3_bucket_acl.write, s3_bucket_policy.all, s3_bucket_policy.write; 2 pass",
		"aws-fsbp DMS.7":        "failed: dms_replication_task.none, dms_replication_task.target; 0 pass",
		"aws-fsbp DMS.8":        "failed: dms_replication_task.none; 1 pass",

		"cis-azure-6.0 7.1": "failed: network_security_rule.rdp; 0 pass", "cis-azure-6.0 7.2": "passed: ; 1 pass",
		"cis-azure-6.0 9.2.1": "failed: storage_account.blobs; 1 pass", "cis-azure-6.0 9.2.2": "failed: storage_account.containers; 1 pass",

		"cis-gcp-5.0 3.6": "failed: compute_firewall.ssh; 0 pass", "cis-gcp-5.0 3.7": "passed: ; 1 pass",
		"cis-gcp-5.0 3.3": "failed: dns_managed_zone.unsigned; 1 pass", "cis-gcp-5.0 3.4": "passed: ; 2 pass",
		"cis-gcp-5.0 3.5": "failed: dns_managed_zone.weak; 1 pass",
		"cis-gcp-5.0 4.1": "failed: compute_instance.default_account; 0 pass", "cis-gcp-5.0 4.2": "passed: ; 1 pass",
		"cis-gcp-5.0 6.3.5": "failed: sql_database_instance.sqlserver; 0 pass", "cis-gcp-5.0 6.3.1": "passed: ; 1 pass",
		"cis-gcp-5.0 6.1.3": unseen,
		"cis-gcp-5.0 6.2.2": "passed: ; 1 pass", "cis-gcp-5.0 6.2.3": "failed: sql_database_instance.postgres; 0 pass",
		"cis-gcp-5.0 6.2.6": "passed: ; 1 pass", "cis-gcp-5.0 6.2.5": "failed: sql_database_instance.postgres; 0 pass",
		"cis-gcp-5.0 6.2.4": "passed: ; 1 pass",
		"cis-gcp-5.0 6.2.8": "failed: sql_database_instance.postgres; 0 pass",
	}
	folder := inRepository("e2e/testdata/controls")
	set := write(t, t.TempDir(), "set.yaml",
		`packs: [{source: "builtin:aws"}, {source: "builtin:azure"}, {source: "builtin:gcp", policies: {sql-postgres-audit: advisory}}]`)
	saved := []byte(invocation{}.run(t, "policy", "check", folder, "--policy-set", set, "--format", "json").stdout)
	validate(t, "report", saved)
	// Read derives the controls' resources again, from what the findings say.
	r, err := report.Read(bytes.NewReader(saved))
	if err != nil || len(r.Errors) > 0 {
		t.Fatalf("%v in %.2000s", err, saved)
	}
	got := controlEvidence(r)
	for control, evidence := range want {
		if got[control] != evidence {
			t.Errorf("%s is %q, expected %q", control, got[control], evidence)
		}
	}
}

func TestControlsDoNotTellWhatASecretIs(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "main.tf", `variable "range" { sensitive = true }
resource "aws_security_group_rule" "secret" {
  type        = "ingress"
  protocol    = "tcp"
  from_port   = 22
  to_port     = 22
  cidr_blocks = [var.range]
}`)
	got := controlEvidence(judge(t, dir, "--var", "range=0.0.0.0/0", "--framework", "cis-aws-5.0"))
	for _, control := range []string{"cis-aws-5.0 5.3", "cis-aws-5.0 5.4"} {
		if got[control] != "failed: security_group_rule.secret; 0 pass" {
			t.Errorf("%s is %q", control, got[control])
		}
	}
}
