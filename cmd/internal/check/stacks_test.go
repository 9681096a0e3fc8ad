package check_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/cmd/internal/check"
	"github.com/codeinfra/codeinfra/cmd/internal/packs"
	"github.com/codeinfra/codeinfra/cmd/internal/workspacetest"
)

// monorepo enters a folder with root modules that all call the same two modules. Each has variables and secrets of its own.
func monorepo(t *testing.T, roots int) {
	t.Helper()
	workspacetest.Enter(t)
	all := files{
		"modules/disk/main.tf":  block(`variable "on"`) + volume("a", "var.on") + block(`module "queue"`, `source = "../queue"`),
		"modules/queue/main.tf": block(`resource "aws_sqs_queue" "q"`),
		"acme/stack.rego": "# METADATA\n# title: Stack\n# custom: {types: [aws_ebs_volume]}\npackage acme.stack\n\n" +
			`deny contains sprintf("%s has %s", [input.stack.name, input.stack.variables.word])`,
	}
	for i := range roots {
		word := block(`variable "word"`, fmt.Sprint("sensitive = ", i%2 == 0))
		call := block(`module "disk"`, `source = "../../modules/disk"`, fmt.Sprint("on = ", i%3 == 0))
		all[fmt.Sprintf("live/%02d/main.tf", i)] = fmt.Sprintf("# Root %d\n", i) + word + call // No two are the same text.
		all[fmt.Sprintf("live/%02d/terraform.tfvars", i)] = fmt.Sprintf(`word = "the-word-of-%d"`, i/2)
	}
	// Only the last root needs the built-in policies on keys.
	all[fmt.Sprintf("live/%02d/main.tf", roots-1)] += block(`resource "aws_kms_key" "k"`)
	all.write(t)
}

func TestAMonorepoIsParsedOnceAndNotKept(t *testing.T) {
	const roots = 40
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	monorepo(t, roots)
	stacks, err := check.FindStacks(t.Context(), check.Request{Selection: packs.Selection{Packs: []string{"acme"}}}, "live")
	workspacetest.Must(t, err)
	loaded, err := stacks.Load(t.Context())
	workspacetest.Must(t, err)
	defer func() { workspacetest.Must(t, loaded.Close()) }()
	var reports []*report.Report
	var plans []weak.Pointer[plan.Plan]
	for judged := range stacks.Judge(t.Context(), loaded) {
		workspacetest.Must(t, judged.Err)
		reports, plans = append(reports, judged.Report), append(plans, weak.Make(judged.Prepared.Input.Plan))
	}
	runtime.GC()
	// An idle evaluator may still know the last stack that it judged.
	kept := slices.DeleteFunc(plans, func(p weak.Pointer[plan.Plan]) bool { return p.Value() == nil })
	if len(kept) > roots/4 {
		t.Errorf("the reports keep %d of %d plans in memory", len(kept), roots)
	}
	count := len(report.Join(reports).Stacks)
	if parses := stacks.Requests[0].Input.Parsed.Parses(); count != roots || parses != roots+2 {
		t.Errorf("%d stacks took %d parses, for %d root modules and 2 shared ones", count, parses, roots)
	}
}

func TestRootsAreJudgedTogetherAsEachIsAlone(t *testing.T) {
	const roots = 20
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	monorepo(t, roots)
	findings := func(r *report.Report) (lines []string) {
		for _, f := range r.Findings {
			lines = append(lines, fmt.Sprint(f.Policy, f.Address, f.Status, f.Message, f.Fingerprint))
		}
		return lines
	}
	var done, total int
	request := check.Request{Selection: packs.Selection{Packs: []string{"acme", "builtin:aws"}}}
	request.Progress = func(d, t int) { done, total = d, t }
	together := check.Plans(t.Context(), request, check.Inputs{Plans: []string{"live"}})
	if len(together.Stacks) != roots || len(together.Errors) > 0 || len(together.Compliance) == 0 || done == 0 || done != total {
		t.Fatalf("%d stacks, %d frameworks, %d of %d evaluations: %v", len(together.Stacks), len(together.Compliance), done, total,
			together.Errors)
	}
	for _, i := range []int{2, 3, 14, 15, roots - 1} {
		part := together.Parts()[i]
		inputs := check.Inputs{Plans: []string{fmt.Sprintf("live/%02d", i)}, Stacks: []string{part.StackName}}
		alone := check.Plans(t.Context(), request, inputs)
		if got, want := findings(part), findings(alone); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s has\n%q\namong the others, and alone\n%q", part.StackName, got, want)
		}
	}
}
