package html

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
)

// shortDigest is the length of "sha256:" and of as many digits as people compare by eye.
const shortDigest = 19

// labelled is one fact of the header.
type labelled struct{ Label, Text string }

func pageSubject(r *report.Report) string {
	switch {
	case len(r.Stacks) > 0:
		return words.Plural(len(r.Stacks), "stack")
	case r.Deployment != nil && r.Deployment.Applied:
		return "Deployment"
	case r.Deployment != nil:
		return "Preview"
	case r.Gate != nil:
		return "Gated apply with " + r.Gate.Tool
	case r.Input != nil && r.Input.Mode == plan.ModeState:
		return "Audit of a state"
	case r.Input != nil && r.Input.Mode == plan.ModeSource:
		return "Check of source"
	default:
		return "Check before apply"
	}
}

// identityOf returns what the report knows of its project, its stack and its input, and a name for the page's title.
func identityOf(r *report.Report) (facts []labelled, name string) {
	var projects, stacks []string
	for _, part := range r.Parts() {
		in := cmp.Or(part.Input, &report.Input{})
		deployment := cmp.Or(part.Deployment, &report.Deployment{})
		projects = append(projects, cmp.Or(deployment.Project, in.Project))
		stacks = append(stacks, cmp.Or(part.StackName, deployment.Stack, in.Stack))
	}
	slices.Sort(projects)
	project := words.Abridge(slices.DeleteFunc(slices.Compact(projects), func(name string) bool { return name == "" }))
	if len(r.Stacks) > 0 {
		return withText([]labelled{{"Project", project}, {"Stacks", words.Abridge(stacks)}}), project
	}
	in, kind := cmp.Or(r.Input, &report.Input{}), "Plan"
	if in.Mode == plan.ModeState {
		kind = "State"
	}
	facts = withText([]labelled{
		{"Project", project}, {"Stack", stacks[0]}, {kind, in.File}, {"Source", in.Source},
		{"Digest", in.Digest[:min(len(in.Digest), shortDigest)]},
	})
	return facts, cmp.Or(strings.Trim(project+"/"+stacks[0], "/"), in.File)
}

func withText(facts []labelled) []labelled {
	return slices.DeleteFunc(facts, func(fact labelled) bool { return fact.Text == "" })
}
