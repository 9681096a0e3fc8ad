package stackstate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/cmd/internal/stackstate"
	"github.com/codeinfra/codeinfra/cmd/internal/workspacetest"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
)

const programText = `
name: shop
providers: {aws: {source: hashicorp/aws}}
resources:
  main: {type: aws_ebs_volume, options: {protect: true}}
`

const tfstate = `{"version": 4, "terraform_version": "1.11.0", "serial": 1, "lineage": "l", "resources": [
	{"mode": "managed", "type": "aws_ebs_volume", "name": "main", "provider": "provider[\"registry.opentofu.org/hashicorp/aws\"]",
	 "instances": [{"attributes": {"id": "vol-1"}}]},
	{"mode": "managed", "type": "aws_sqs_queue", "name": "main", "provider": "provider[\"registry.terraform.io/hashicorp/aws\"]",
	 "instances": [{"attributes": {"id": "q"}, "dependencies": ["aws_ebs_volume.main", "data.aws_region.here"]}]}
]}`

// imported returns a state into which tfstate has been imported, and what the import said.
func imported(t *testing.T) (stackstate.State, string) {
	t.Helper()
	workspacetest.Enter(t)
	workspacetest.Write(t, "Codeinfra.yaml", programText)
	workspacetest.Write(t, "old.tfstate", tfstate)
	description, err := runtimes.Describe(".")
	workspacetest.Must(t, err)
	state, err := stackstate.Options{Stack: "dev"}.Of(".", description)
	workspacetest.Must(t, err)
	lines, err := state.Import(t.Context(), "old.tfstate")
	workspacetest.Must(t, err)
	return state, strings.Join(lines, "\n")
}

func TestImportGivesEachResourceANameOfItsOwn(t *testing.T) {
	state, said := imported(t)
	if !strings.Contains(said, "would delete them:\n  aws_sqs_queue.aws_sqs_queue_main, from aws_sqs_queue.main") {
		t.Errorf("the import said: %s", said)
	}
	shown, err := state.Show(t.Context(), "aws_sqs_queue.aws_sqs_queue_main")
	if err != nil || !slices.Contains(shown, "  dependencies: aws_ebs_volume.main") {
		t.Errorf("got %q, %v", shown, err)
	}
	_, err = state.Import(t.Context(), "old.tfstate")
	workspacetest.WantError(t, err, "is in the state already")
	_, err = state.Import(t.Context(), "good.json")
	workspacetest.WantError(t, err, "not a whole, unencrypted state file")
}

func TestAProtectedResourceIsForgottenOnlyByForce(t *testing.T) {
	state, _ := imported(t)
	_, err := state.Remove(t.Context(), "aws_ebs_volume.main", "", false)
	workspacetest.WantError(t, err, "is protected")
	_, err = state.Settle(t.Context(), "aws_ebs_volume.main", "")
	workspacetest.WantError(t, err, "no operation in flight")
	_, err = state.Remove(t.Context(), "aws_ebs_volume.main", "", true)
	workspacetest.Must(t, err)
	if left, err := state.List(t.Context()); err != nil || !slices.Equal(left, []string{"aws_sqs_queue.aws_sqs_queue_main"}) {
		t.Errorf("got %q, %v", left, err)
	}
}
