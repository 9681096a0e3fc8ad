//go:build realtools

package e2e

import (
	"encoding/json"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/codeinfra/codeinfra/analyzer/report"
)

// actionlint reads only an action's inputs and outputs, so its steps are linted again as a workflow's.
func TestRealActionlintAcceptsTheGitHubRecipe(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "actionlint")
	action := recipe[struct {
		Inputs map[string]map[string]any
		Runs   struct{ Steps yaml.Node }
	}](t, "github/action/action.yml")
	for _, input := range action.Inputs {
		input["type"] = "string"
	}
	asWorkflow, err := yaml.Marshal(map[string]any{
		"on":   map[string]any{"workflow_call": map[string]any{"inputs": action.Inputs}},
		"jobs": map[string]any{"action": map[string]any{"runs-on": "ubuntu-latest", "steps": &action.Runs.Steps}},
	})
	if err != nil {
		t.Fatal(err)
	}
	workflow := string(read(t, inRepository("examples/ci/github/workflow.yml")))
	write(t, w.dir, ".git/HEAD", "")
	write(t, w.dir, ".github/actions/codeinfra/action.yml", string(read(t, inRepository("examples/ci/github/action/action.yml"))))
	write(t, w.dir, ".github/workflows/action.yml", string(asWorkflow))
	write(t, w.dir, ".github/workflows/policy.yml", workflow)
	for _, name := range []string{"source.yml", "apply.yml"} {
		write(t, w.dir, ".github/workflows/"+name, string(read(t, inRepository("examples/ci/github/"+name))))
	}
	w.tool()

	write(t, w.dir, ".github/workflows/policy.yml", strings.Replace(workflow, "plans:", "plan:", 1))
	if output, err := w.try(); err == nil || !strings.Contains(output, `"plan" is not defined`) {
		t.Errorf("a misspelt input gives %v: %s", err, output)
	}
}

func TestRealTerragruntRecipe(t *testing.T) {
	t.Parallel()
	tofu, w := newWorkspace(t, "tofu"), newWorkspace(t, "terragrunt")
	w.env = append(w.env, "PATH="+filepath.Dir(tofu.cli)+":"+binaries+":/usr/bin:/bin", "HOME="+t.TempDir())
	write(t, w.dir, ".git/HEAD", "")
	write(t, w.dir, "root.hcl", string(read(t, inRepository("examples/ci/terragrunt/root.hcl"))))
	write(t, w.dir, "policyset.yaml", "packs: ["+packOf(t, "", `deny contains input.stack.name if input.properties.input == "bad"`)+"]")
	write(t, w.dir, "modules/note/main.tf", "variable \"text\" {}\nresource \"terraform_data\" \"note\" { input = var.text }\n")
	for _, unit := range []string{"good", "bad"} {
		write(t, w.dir, "live/"+unit+"/terragrunt.hcl", `include "root" { path = find_in_parent_folders("root.hcl") }
terraform { source = "../../modules/note" }
inputs = { text = "`+unit+`" }`)
	}
	if output, err := w.try("run", "--all", "--non-interactive", "--", "plan"); err == nil {
		t.Errorf("a blocked unit does not fail the run: %s", output)
	}
	for unit, want := range map[string]report.Result{"good": report.Allowed, "bad": report.Blocked} {
		var r report.Report
		if err := json.Unmarshal(read(t, filepath.Join(w.dir, "live", unit, "policy.json")), &r); err != nil || r.Result != want {
			t.Errorf("%s is %s: %v %v", unit, r.Result, err, r.Errors)
		}
	}
	if sarif := string(read(t, filepath.Join(w.dir, "live/bad/policy.sarif"))); !strings.Contains(sarif, `"live/bad/terragrunt.hcl"`) ||
		strings.Contains(sarif, ".terragrunt-cache") {
		t.Errorf("the SARIF is %s", sarif)
	}
	w.tool("run", "--non-interactive", "--working-dir", "live/good", "--", "plan")
	_, err := w.try("run", "--non-interactive", "--working-dir", "live/good", "--", "plan", "-out=elsewhere", "-detailed-exitcode")
	if exit, failed := errors.AsType[*exec.ExitError](err); !failed || exit.ExitCode() != 1 {
		t.Errorf("a check that goes wrong must exit 1, since 2 reads as success; got %v", err)
	}
	if left := string(read(t, filepath.Join(w.dir, "live/good/policy.json"))); err == nil || !strings.Contains(left, "no such file") {
		t.Errorf("a plan that is saved elsewhere gives %v: %s", err, left)
	}
}
