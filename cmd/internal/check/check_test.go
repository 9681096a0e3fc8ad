package check_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/cmd/internal/check"
	"github.com/codeinfra/codeinfra/cmd/internal/packs"
	"github.com/codeinfra/codeinfra/cmd/internal/workspacetest"
)

func TestTheWorstPlanDecides(t *testing.T) {
	workspacetest.Enter(t)
	request := check.Request{Selection: packs.Selection{Packs: []string{"acme"}}}
	for plans, want := range map[string]int{"good.json": 0, "bad.json": 1, "good.json bad.json": 1, "absent.json bad.json": 2} {
		if got := check.Plans(t.Context(), request, check.Inputs{Plans: strings.Fields(plans)}); got.ExitCode() != want {
			t.Errorf("%s: got %d, want %d: %v", plans, got.ExitCode(), want, got.Errors)
		}
	}
}

func TestEachPlanGetsAStackOfItsOwn(t *testing.T) {
	for _, c := range []struct{ plans, stacks, want, wantError string }{
		{plans: "a/plan.json b/plan.json", want: "a b"},
		{plans: "a/x.json a/y.json", want: "a/x.json a/y.json"},
		{plans: "x y", stacks: "dev prod", want: "dev prod"},
		{plans: "x y", stacks: "dev", wantError: "do not agree"},
		{plans: "x y", stacks: "dev dev", wantError: "a stack name of its own"},
	} {
		requests, err := check.Inputs{Plans: strings.Fields(c.plans), Stacks: strings.Fields(c.stacks)}.Requests(check.Request{})
		workspacetest.WantError(t, err, c.wantError)
		var got []string
		for _, request := range requests {
			got = append(got, request.Stack.Name)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestABrokenPolicyIsAnErrorOnlyWhereFindingsAreActedOn(t *testing.T) {
	workspacetest.Enter(t)
	workspacetest.Write(t, "acme/encrypted.rego", workspacetest.Policy+`deny contains "x" if to_number(input.name) > 0`)
	stacks, err := check.FindStacks(t.Context(), check.Request{Selection: packs.Selection{Packs: []string{"acme"}}}, "good.json")
	workspacetest.Must(t, err)
	loaded, err := stacks.Load(t.Context())
	workspacetest.Must(t, err)
	defer func() { workspacetest.Must(t, loaded.Close()) }()
	judged := slices.Collect(stacks.Judge(t.Context(), loaded))[0]
	if workspacetest.Must(t, judged.Err); judged.Report.Result != report.Errored {
		t.Errorf("the result is %s", judged.Report.Result)
	}
	_, err = judged.Strictly()
	workspacetest.WantError(t, err, "policy acme/encrypted broke on aws_ebs_volume.data")
}

func TestDiffShowsWhatNewlyBlocks(t *testing.T) {
	workspacetest.Enter(t)
	workspacetest.Write(t, "lax.yaml", "packs: [./lax]")
	workspacetest.Must(t, os.CopyFS("lax", os.DirFS("acme")))
	workspacetest.Write(t, "lax/encrypted.rego", strings.Replace(workspacetest.Policy, "mandatory", "advisory", 1))
	for sides, want := range map[[2]string]bool{{"lax.yaml", "acme"}: true, {"acme", "lax.yaml"}: false, {"acme", "acme"}: false} {
		comparison, err := check.Diff(t.Context(), check.DiffRequest{From: sides[0], To: sides[1], Plans: []string{"bad.json"}})
		if workspacetest.Must(t, err); comparison.NewlyBlocks() != want {
			t.Errorf("%v: got %+v", sides, comparison)
		}
	}
}
