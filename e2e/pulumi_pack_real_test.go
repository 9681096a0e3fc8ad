//go:build realtools

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
)

// installedNodePack returns a copy of the pack with the real @pulumi/policy.
func installedNodePack(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/pulumi-pack/node")); err != nil {
		t.Fatal(err)
	}
	install := exec.CommandContext(t.Context(), "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
	install.Dir = dir
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("this test needs Node.js 20 or later and npm on PATH: %v\n%s", err, output)
	}
	return dir
}

func TestRealPulumiPack(t *testing.T) {
	t.Parallel()
	const (
		inSite  = "demo:index:Site$pulumi-nodejs:dynamic/demo:Bucket::"
		preview = "examples/pulumi/preview-create.json"
	)
	pack := installedNodePack(t)

	t.Run("preview", func(t *testing.T) {
		r := judge(t, inRepository(preview), "--pack", pack)
		expectLines(t, verdicts(r), []string{
			"few-buckets " + inSite + "logs fail", "log-target " + inSite + "data undecided", "no-public " + inSite + "data fail",
		})
		if !slices.ContainsFunc(r.Findings, func(f report.Finding) bool {
			return f.Blocks && f.Message == "data is public in dev" && len(f.Fix) == 1 && f.Fix[0].Path == "acl"
		}) {
			t.Errorf("no finding has the fix: %+v", r.Findings)
		}
	})

	t.Run("config", func(t *testing.T) {
		config := write(t, t.TempDir(), "config.json",
			`{"version": 2, "policies": {"all": "advisory", "careless": "disabled", "greedy": "disabled", "few-buckets": {"most": 3}}}`)
		r := judge(t, inRepository(preview), "--pack", pack, "--policy-pack-config", config)
		expectLines(t, verdicts(r), []string{"log-target " + inSite + "data undecided", "no-public " + inSite + "data fail"})
		if r.Result != "allowed" {
			t.Errorf("the result is %s", r.Result)
		}
		misspelt := write(t, t.TempDir(), "config.json", `{"no-pubic": "disabled"}`)
		got := invocation{}.run(t, "policy", "list", "--pack", pack, "--policy-pack-config", misspelt)
		if got.status != 2 || !strings.Contains(got.stderr, `has no policy "no-pubic"`) {
			t.Errorf("a misspelt policy gives %+v", got)
		}
	})

	t.Run("no silent pass", func(t *testing.T) {
		only := func(policy string) string {
			return write(t, t.TempDir(), "config.json", `{"all": "disabled", "`+policy+`": "remediate"}`)
		}
		r := judge(t, inRepository(preview), "--pack", pack, "--policy-pack-config", only("only-fixes"))
		expectLines(t, verdicts(r), []string{"only-fixes " + inSite + "data fail"})
		r = invocation{}.check(t, inRepository("examples/quickstart/plan.json"), "--pack", pack, "--policy-pack-config", only("no-public"))
		if !strings.Contains(fmt.Sprint(r.Errors), "not translated") {
			t.Errorf("on a Terraform plan, the result is %s with %v", r.Result, r.Errors)
		}
	})

	t.Run("engine", func(t *testing.T) {
		s := newDemoStack(t)
		write(t, s.dir, "policyset.yaml", fmt.Sprintf("packs: [{source: %q, policies: {demo-items: remediate}}]", pack))
		s.declare("a: public: true, password: hunter2-hunter2", "b: outcome: bad", "c: value: '${b.result}'")
		expectLines(t, verdicts(s.expect("up", 1, "create a + create b")), []string{
			"demo-items demo_item.a remediated", "demo-items demo_item.c fail",
		})
		if stored := strings.ReplaceAll(string(read(t, s.objects()["a"].file)), " ", ""); strings.Contains(stored, `"public":true`) {
			t.Errorf("the provider got %s", stored)
		}
	})

	t.Run("a policy whose child process passes the memory limit", func(t *testing.T) {
		config := write(t, t.TempDir(), "config.json", `{"all": "disabled", "greedy": "advisory"}`)
		got := invocation{env: []string{"CODEINFRA_MAX_PROCESS_MEMORY=400MiB"}}.run(t, "policy", "check", inRepository(preview),
			"--pack", pack, "--policy-pack-config", config, "--format", "json", "--timeout", "1m")
		if got.status != 2 || !strings.Contains(got.stdout, `"pack": "demo"`) || !strings.Contains(got.stdout, "limit of 400MiB") {
			t.Errorf("got %+v", got)
		}
	})

	t.Run("a policy that prints a secret and throws", func(t *testing.T) {
		config := write(t, t.TempDir(), "config.json", `{"careless": "advisory"}`)
		got := invocation{}.run(t, "policy", "check", inRepository("examples/pulumi/export-show-secrets.json"),
			"--pack", pack, "--policy-pack-config", config, "--format", "json")
		if got.status != 2 || !strings.Contains(got.stderr, "the password is (sensitive)") ||
			strings.Count(got.stdout, "cannot use (sensitive)") != 1 || strings.Contains(got.stdout, "node_modules") {
			t.Errorf("got %+v", got)
		}
	})
}
