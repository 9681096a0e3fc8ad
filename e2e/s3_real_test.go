//go:build realtools && linux

package e2e

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestRealStackInS3(t *testing.T) {
	s := newDemoStack(t)
	aws := startMoto(t)
	aws.rest("s3", "PUT", "/states",
		"<CreateBucketConfiguration><LocationConstraint>eu-west-1</LocationConstraint></CreateBucketConfiguration>")
	backend := "s3://states/infra?region=eu-west-1&endpoint=" + aws.url
	s.env = slices.Concat(s.env, fakeAWS, []string{
		"CODEINFRA_BACKEND=" + backend, "AWS_PROFILE=", "AWS_CONFIG_FILE=" + os.DevNull, "AWS_SHARED_CREDENTIALS_FILE=" + os.DevNull,
	})

	up := hangingUp(s)
	if err := up.Process.Kill(); err != nil || up.Wait() == nil {
		t.Fatal("cannot kill it", err)
	}
	s.exits(t, 0, "demo_item.b (create in flight)", "state list")
	refusal := strings.Join(strings.Fields(s.run(t, "up", "--yes").stderr), " ")
	advice := regexp.MustCompile(`state unlock \w+`).FindString(refusal)
	if advice == "" {
		t.Fatal(refusal)
	}
	s.exits(t, 2, "is locked", "stack rm dev --force")
	s.exits(t, 0, "Cleared the lock of pid", advice)
	s.exits(t, 0, "", "state settle demo_item.b")
	s.declare(`a:`, `b: parent: "${a.id}" | options: {import: `+s.objects()["b"].ID+`}`)
	s.edit("resources:", "outputs: {token: '${secret(\""+canary+"\")}'}\nresources:")
	s.expect("up", 0, "update b")
	s.exits(t, 0, "s3://states/infra", "stack ls")

	reader := invocation{dir: t.TempDir(), env: s.env}
	write(t, reader.dir, "Codeinfra.yaml", `{name: reader, outputs: {copy: '${stackOutputs("test/dev").token}'}}`)
	reader.exits(t, 0, "", "up --yes")
	reader.exits(t, 0, "(sensitive)", "output copy")
	reader.exits(t, 0, canary, "output copy --show-secrets")

	write(t, s.dir, "export.json", s.run(t, "state", "export").stdout)
	s.exits(t, 0, "No real object was deleted", "stack rm dev --force")
	s.exits(t, 2, "has no state", "state list")
	s.exits(t, 0, "Restored", "state restore export.json")
	s.expect("destroy", 0, "delete b, delete a")
	s.exits(t, 0, "Removed", "stack rm dev")
}
