//go:build realtools

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// terragruntModule writes a file whose permission no plan knows.
const terragruntModule = lateMode + `
variable "file" {}
resource "local_file" "note" {
  filename        = var.file
  content         = "note"
  file_permission = "0${random_integer.mode.result}"
}
output "mode" { value = random_integer.mode.result }
`

// terragruntWorkspace returns a checkout in which Terragrunt finds tofu, and the path of that tofu.
func terragruntWorkspace(t *testing.T) (w workspace, tofu string) {
	t.Helper()
	tofu, w = newWorkspace(t, "tofu").cli, newWorkspace(t, "terragrunt")
	w.env = append(w.env, "PATH="+filepath.Dir(tofu)+":/usr/bin:/bin", "HOME="+t.TempDir(), "TG_NON_INTERACTIVE=true",
		"TG_NO_AUTO_PROVIDER_CACHE_DIR=true",
		"TF_CLI_ARGS_init=-plugin-dir="+filepath.Join(tools, "plugins"))
	write(t, w.dir, ".git/HEAD", "")
	write(t, w.dir, "module/main.tf", terragruntModule)
	return w, tofu
}

func (w workspace) unit(name, mode, more string) {
	w.t.Helper()
	write(w.t, w.dir, "live/"+name+"/terragrunt.hcl", `terraform { source = "../../module" }
inputs = { mode = `+mode+`, file = "`+filepath.Join(w.dir, name)+`.txt" }
`+more)
}

func (g gated) stackResults() (all []string) {
	for _, stack := range g.Stacks {
		all = append(all, stack.Name+" "+string(stack.Result))
	}
	return all
}

const ignoreErrors = `errors {
  ignore "all" { ignorable_errors = ["(?s).*"] }
}
`

func TestRealTerragruntUnitsAreGated(t *testing.T) {
	t.Parallel()
	w, _ := terragruntWorkspace(t)
	w.unit("good", "644", `download_dir = "`+t.TempDir()+`"`)
	w.unit("bad", "dependency.good.outputs.mode + 133", `dependency "good" { config_path = "../good" }`)
	w.unit("after", "644", `dependencies { paths = ["../bad"] }`)
	g := w.gate(1, packOf(t, "", worldWritable), "run", "--all", "--working-dir", "live", "--", "apply")
	expectLines(t, g.stackResults(), []string{"live/bad blocked", "live/good allowed"})
	w.expectFiles("good.txt")
	if len(g.Findings) != 1 || g.Findings[0].Stack != "live/bad" || !hasNotice(g.Report, "units-skipped") ||
		len(g.Stacks[1].Gate.Resolutions) != 1 {
		t.Errorf("the report has %+v, %+v and %+v", g.Findings, g.Notices, g.Stacks[1].Gate)
	}
	w.gate(0, packOf(t, "", worldWritable), "destroy", "--working-dir=live/good", "-auto-approve")
	w.expectFiles()
}

func TestRealTerragruntAppliesNothingPastTheGate(t *testing.T) {
	t.Parallel()
	w, tofu := terragruntWorkspace(t)
	w.dir = filepath.Join(w.dir, "live", "unit")
	// No provider is needed here, which keeps the runs short.
	write(t, w.dir, "main.tf", `variable "text" {}
resource "terraform_data" "note" {
  input = var.text
  provisioner "local-exec" { command = "if [ -e $ROOT/fail ]; then rm $ROOT/fail; exit 1; fi; touch $ROOT/${var.text}.txt" }
}`)
	w.env = append(w.env, "ROOT="+w.dir)
	pack := packOf(t, "", `deny contains input.stack.name if input.properties.input == "bad"`)
	configure := func(text, more string) { write(t, w.dir, "terragrunt.hcl", `inputs = { text = "`+text+`" }`+"\n"+more) }

	configure("bad", ignoreErrors)
	if g := w.gate(1, pack, "apply", "-auto-approve"); g.Findings[0].Message != "live/unit" {
		t.Errorf("the stack is called %s", g.Findings[0].Message)
	}
	configure("bad", `terraform_binary = "`+tofu+`"`+"\n"+ignoreErrors)
	if g := w.gate(2, pack, "apply", "-auto-approve"); !strings.Contains(g.said, "name it with --tf-path") {
		t.Errorf("the cause is not named: %s", g.said)
	}
	w.gate(1, pack, "run", "--tf-path", tofu, "--", "apply", "-auto-approve")
	chosen := w
	chosen.env = append(slices.Clip(w.env), "TG_TF_PATH="+tofu)
	chosen.gate(1, pack, "apply", "-auto-approve")
	w.expectFiles()

	configure("good", `errors {
  retry "all" {
    retryable_errors   = ["(?s).*provisioner.*"]
    max_attempts       = 2
    sleep_interval_sec = 0
  }
}`)
	write(t, w.dir, "fail", "")
	if g := w.gate(0, pack, "apply", "-auto-approve"); !hasNotice(g.Report, "retried") {
		t.Errorf("the notices are %v", g.Notices)
	}
	w.expectFiles("good.txt")

	// As a container would, this tool loses the gate's variables. Terragrunt's report gives it away.
	escaping := write(t, t.TempDir(), "tool", "#!/bin/sh\nunset TF_REATTACH_PROVIDERS\nexec '"+tofu+"' \"$@\"\n")
	if err := os.Chmod(escaping, 0o700); err != nil {
		t.Fatal(err)
	}
	configure("good", `terraform_binary = "`+escaping+`"`)
	if g := w.gate(2, pack, "apply", "--report-file", "runs.csv"); !strings.Contains(g.said, "no apply of it reached") {
		t.Errorf("the cause is not named: %s", g.said)
	}
}
