//go:build realtools

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// TestRealRenamesAndReplaces changes addresses and values of objects that cannot exist twice.
func TestRealRenamesAndReplaces(t *testing.T) {
	t.Parallel()
	const program = `name: renames
providers:
  local: {source: hashicorp/local}
  aws:
    source: hashicorp/aws
    config: {region: eu-west-1, skip_credentials_validation: true, skip_metadata_api_check: true, skip_requesting_account_id: true}
resources:
  logs%[1]d: {type: aws_cloudwatch_log_group, properties: {name: audit}}
  encryption%[1]d: {type: aws_ebs_encryption_by_default, properties: {enabled: %[2]t}}
  note: {type: local_file, properties: {filename: %[3]s, content: kept}, options: {deleteBeforeReplace: false}}
`
	s, aws := newRealStack(t), startMoto(t)
	s.env = slices.Concat(s.env, fakeAWS, []string{
		"AWS_ENDPOINT_URL=" + aws.url, "AWS_MAX_ATTEMPTS=2",
		"AWS_PROFILE=", "AWS_SESSION_TOKEN=", "AWS_CONFIG_FILE=" + os.DevNull, "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS=false",
	})
	write(t, s.dir, "Codeinfra.yaml", fmt.Sprintf(program, 1, false, "note.txt"))
	s.deploy("up")
	aws.call("logs", "CreateLogStream", `{"logGroupName": "audit", "logStreamName": "precious"}`)

	write(t, s.dir, "Codeinfra.yaml", fmt.Sprintf(program, 2, true, "./note.txt"))
	if r := s.deploy("up"); !hasNotice(r, "same-object") || !hasNotice(r, "restored") {
		t.Errorf("the notices are %v", r.Notices)
	}
	expectIn(t, aws.call("logs", "DescribeLogStreams", `{"logGroupName": "audit"}`), "precious")
	expectIn(t, aws.query("ec2", "GetEbsEncryptionByDefault"), "<ebsEncryptionByDefault>true")
	expectIn(t, string(read(t, filepath.Join(s.dir, "note.txt"))), "kept")
	expectIn(t, s.succeed("state", "export"), `"identity"`)
}
