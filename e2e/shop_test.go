package e2e

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/codeinfra/codeinfra/analyzer/report"
)

// lastingDefects are the shop's deliberate defects that its change leaves in place.
const lastingDefects = `
	iam-no-full-admin                aws_iam_policy.admin fail
	iam-role-no-public-trust         aws_iam_role.partner fail
	instance-disks-encrypted         aws_instance.bastion fail
	instance-imdsv2                  aws_instance.bastion fail
	instance-no-public-ip            aws_instance.bastion fail
	kms-key-rotation                 aws_kms_key.legacy fail
	lambda-no-secrets-in-environment aws_lambda_function.export fail
	lambda-supported-runtime         aws_lambda_function.export fail
	lambda-tracing                   aws_lambda_function.export fail
	lb-access-logs                   aws_lb.web fail
	lb-deletion-protection           aws_lb.web fail
	lb-drops-invalid-headers         aws_lb.web fail
	lb-listener-https                aws_lb_listener.http fail
	rds-backups                      aws_db_instance.analytics fail
	rds-deletion-protection          aws_db_instance.analytics fail
	rds-encrypted                    aws_db_instance.analytics fail
	rds-multi-az                     aws_db_instance.analytics fail
	rds-not-public                   aws_db_instance.analytics fail
	s3-bucket-public-access-block    aws_s3_bucket.legacy fail
	s3-bucket-versioning             aws_s3_bucket.legacy fail
	s3-bucket-versioning             aws_s3_bucket.reports["eu"] fail
	s3-bucket-versioning             aws_s3_bucket.reports["us"] fail
	s3-bucket-versioning             module.bucket["uploads"].aws_s3_bucket.this fail
	s3-no-public-acl                 aws_s3_bucket_acl.legacy fail
	s3-no-public-policy              aws_s3_bucket_policy.legacy fail
	s3-public-access-block-enabled   module.bucket["uploads"].aws_s3_bucket_public_access_block.this fail
	security-group-admin-ports       aws_security_group.bastion fail
	security-group-admin-ports       aws_vpc_security_group_ingress_rule.rdp_v6 fail
	security-group-database-ports    aws_security_group_rule.db_world fail
	sns-topic-encrypted              aws_sns_topic.marketing fail
	sqs-queue-encrypted              aws_sqs_queue.emails fail
	subnet-no-public-ip              aws_subnet.public[0] fail
	subnet-no-public-ip              aws_subnet.public[1] fail
	vpc-flow-logs                    aws_vpc.sandbox fail`

const onlyInCreate = `
	dynamodb-point-in-time-recovery aws_dynamodb_table.sessions fail
	ebs-volume-encrypted            aws_ebs_volume.scratch fail
	log-group-encrypted             aws_cloudwatch_log_group.debug fail
	log-group-retention             aws_cloudwatch_log_group.debug fail

	ebs-volume-encrypted       aws_ebs_volume.late undecided
	security-group-admin-ports aws_vpc_security_group_ingress_rule.ssh_late undecided`

// knownParts are the defects beside a pending value. Before the first apply, only the source shows them.
const knownParts = `
	iam-no-full-admin          aws_iam_role_policy.hidden_admin fail
	security-group-admin-ports aws_security_group.vendor fail`

const createWithoutSource = `
	iam-no-full-admin          aws_iam_policy.read_assets undecided
	iam-no-full-admin          aws_iam_role_policy.hidden_admin undecided
	security-group-admin-ports aws_security_group.vendor undecided
	security-group-admin-ports aws_vpc_security_group_ingress_rule.ssh_from_office undecided`

// onlyInChange has the three unknowns that turned out bad, and the change's own defects.
const onlyInChange = knownParts + `
	security-group-admin-ports aws_vpc_security_group_ingress_rule.ssh_late fail

	kms-key-rotation              aws_kms_key.main fail
	log-group-encrypted           aws_cloudwatch_log_group.audit fail
	s3-bucket-public-access-block aws_s3_bucket.logs fail
	s3-bucket-versioning          module.bucket["assets"].aws_s3_bucket.this fail`

// onPlantedDefects drops from a report the advice of the policies that the shop was not written to test.
func onPlantedDefects(r *report.Report) *report.Report {
	planted := strings.Fields(lastingDefects + onlyInCreate + onlyInChange)
	r.Findings = slices.DeleteFunc(r.Findings, func(f report.Finding) bool {
		return !f.Level.Blocks() && !slices.Contains(planted, f.Policy)
	})
	return r
}

func TestTheShop(t *testing.T) {
	for _, c := range []struct{ plan, source, findings, without, with string }{
		{"create.plan.json", "v1", lastingDefects + onlyInCreate, createWithoutSource, knownParts},
		{"change.plan.json", "v2", lastingDefects + onlyInChange, "\niam-no-full-admin aws_iam_policy.refunds undecided", ""},
	} {
		for r, findings := range map[*report.Report]string{
			judge(t, shop(c.plan)): c.findings + c.without, judge(t, shop(c.plan), "--source", shop(c.source)): c.findings + c.with,
		} {
			all := len(r.Findings)
			expectLines(t, verdicts(onPlantedDefects(r)), lines(findings))
			if r.Result != report.Blocked || len(r.Findings) != len(lines(findings)) || r.Summary.Fail+r.Summary.Undecided != all {
				t.Errorf("%s is %s with %+v", c.plan, r.Result, r.Summary)
			}
		}
	}
	if r := judge(t, shop("destroy.plan.json")); r.Result != report.Allowed || len(r.Findings) > 0 || r.Input.Mode != "destroy" {
		t.Errorf("the destroy plan is %s, in mode %s", r.Result, r.Input.Mode)
	}
}

func TestAPackThatForbidsDeletingTables(t *testing.T) {
	for plan, carts := range map[string]string{"change.plan.json": "replace", "destroy.plan.json": "delete"} {
		r := judge(t, shop(plan), "--pack", inRepository("examples/acme"))
		var got []string
		for _, f := range r.Findings {
			if f.Policy == "keep-tables" && f.Blocks {
				got = append(got, f.Message)
			}
		}
		expectLines(t, got, []string{"this " + carts + " loses the table shop-carts", "this delete loses the table shop-sessions"})
	}
}

func TestTheChangeIsModelled(t *testing.T) {
	r := judge(t, shop("change.plan.json"))
	for _, want := range []report.Change{
		{
			Address: "aws_dynamodb_table.carts", Action: "replace", Reason: "replace_because_cannot_update", DeleteBeforeReplace: true,
			ReplacePaths: []string{"hash_key"},
		},
		{Address: "aws_lb_target_group.app", Action: "replace", Reason: "replace_because_cannot_update", ReplacePaths: []string{"name"}},
		{Address: "aws_sns_topic.ops_alerts", Action: "no-op", PreviousAddress: "aws_sns_topic.alerts"},
		{Address: "aws_cloudwatch_log_group.audit", Action: "import", Importing: true},
		{Address: "aws_cloudwatch_log_group.debug", Action: "forget", Reason: "delete_because_no_resource_config"},
		{Address: "data.aws_iam_policy_document.refunds", Action: "read", Reason: "read_because_config_unknown"},
	} {
		if !slices.ContainsFunc(r.Changes, func(c report.Change) bool { return reflect.DeepEqual(c, want) }) {
			t.Errorf("missing: %+v", want)
		}
	}
	outputs := []report.Output{
		{Name: "debug_log_group", Action: "delete"}, {Name: "refunds_queue", Action: "create"}, {Name: "release", Action: "update"},
	}
	if len(r.Drift) != 22 || !slices.Equal(r.Drift[0].Paths, []string{"retention_in_days"}) ||
		!slices.Equal(r.Outputs, outputs) || r.Input.Incomplete {
		t.Errorf("drift %v, outputs %v, %+v", r.Drift, r.Outputs, r.Input)
	}
}

// Providers read separate rules back into their group, and those are not the group's own.
func TestReadBackBlocksAreNotConfigured(t *testing.T) {
	pack := packOf(t, "types: [aws_security_group]", `deny contains "inline" if codeinfra.is_configured("ingress")`)
	for _, source := range [][]string{nil, {"--source", shop("v2")}} {
		expectLines(t, verdicts(judge(t, append(source, shop("change.plan.json"), "--pack", pack)...)),
			lines("p aws_security_group.alb fail\np aws_security_group.bastion fail\np aws_security_group.vendor fail"))
	}
}

func TestSameInputSameReport(t *testing.T) {
	for _, format := range []string{"text", "json"} {
		arguments := []string{"policy", "check", shop("change.plan.json"), "--source", shop("v2"), "--format", format}
		if one, many := (invocation{env: []string{"GOMAXPROCS=1"}}).run(t,
			arguments...), (invocation{env: []string{"GOMAXPROCS=8"}}).run(t, arguments...); one != many {
			t.Errorf("two %s reports differ", format)
		}
	}
	seen := map[string]bool{}
	for _, f := range onPlantedDefects(judge(t, shop("create.plan.json"))).Findings {
		seen[f.Fingerprint] = true
	}
	kept := slices.DeleteFunc(judge(t, shop("change.plan.json")).Findings, func(f report.Finding) bool { return !seen[f.Fingerprint] })
	if len(seen) != len(lines(lastingDefects+onlyInCreate+createWithoutSource)) ||
		len(kept) != len(lines(lastingDefects)) {
		t.Errorf("%d fingerprints, of which %d survive a new plan", len(seen), len(kept))
	}
}

func TestExamplesFitTheirSchemas(t *testing.T) {
	for file, schema := range map[string]string{
		"examples/policyset.yaml": "policyset", "examples/acme/CodeinfraPolicy.yaml": "manifest",
		"policies/aws/CodeinfraPolicy.yaml": "manifest",
	} {
		var decoded map[string]any
		if err := yaml.Unmarshal(read(t, inRepository(file)), &decoded); err != nil {
			t.Fatal(err)
		}
		encoded, err := json.Marshal(decoded)
		if err != nil {
			t.Fatal(err)
		}
		validate(t, schema, encoded)
	}
	validate(t, "catalogue", []byte(invocation{}.run(t, "policy", "list", "--format", "json").stdout))
}
