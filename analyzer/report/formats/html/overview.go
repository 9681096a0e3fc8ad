package html

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// overview is the data of page.html: what the page shows without its script.
type overview struct {
	*report.Report
	Verdict pageVerdict
	// Subject is what was judged, in a few words.
	Subject string
	// Identity says which project, stack and input that was, and Name is the shortest form of it. Both may be empty.
	Identity []labelled
	Name     string
	// StackRows have the counts that StackColumns name.
	StackColumns []string
	StackRows    []stackRow
	// Judged is false if the run ended before any policy was asked.
	Judged bool
	// HasPlan means that some input has actions. IsChange is also true for source with findings of an earlier commit.
	HasPlan, IsChange bool
	// Blocking is the number of findings that block.
	Blocking int
	// Actions counts the changes by action.
	Actions                 []namedCount
	BySeverity, ByFramework chart
	// Caveats say what the controls do not show.
	Caveats []string
}

// pageVerdict is the result in words. Tone is the CSS class that gives it its colour.
type pageVerdict struct{ Tone, Word, Sentence string }

// namedCount is the number of things of one action or status.
type namedCount struct {
	Name  string
	Count int
}

func newOverview(r *report.Report, frameworks []report.Framework) overview {
	o := overview{Report: r, Subject: pageSubject(r), BySeverity: severityChart(r), ByFramework: frameworkChart(frameworks)}
	o.Blocking = r.Count(func(f report.Finding) bool { return f.Blocks })
	o.Identity, o.Name = identityOf(r)
	o.StackColumns, o.StackRows = stackTable(r)
	o.Verdict = newVerdict(r, o.Blocking)
	actions := map[resource.Action]int{}
	for _, part := range r.Parts() {
		o.Judged = o.Judged || part.Input != nil || len(part.Findings) > 0
		if in := part.Input; in != nil && in.Mode != plan.ModeState {
			o.HasPlan = o.HasPlan || in.Mode != plan.ModeSource
			o.IsChange = o.IsChange || o.HasPlan || part.Summary.Existing+part.Summary.Fixed > 0
		}
		for _, change := range part.Changes {
			actions[change.Action]++
		}
	}
	for _, action := range resource.Actions() {
		if n := actions[action]; n > 0 {
			o.Actions = append(o.Actions, namedCount{actionName(action), n})
		}
	}
	o.Caveats = caveatsOf(frameworks)
	return o
}

// caveatsOf returns the caveats of some frameworks, each once.
func caveatsOf(frameworks []report.Framework) (caveats []string) {
	for _, framework := range frameworks {
		own := framework.Caveats()
		if len(framework.Controls) < framework.Total {
			own = append(own, "Controls that no enabled policy covers are counted in the chart, and listed only with --framework.")
		}
		caveats = append(caveats, slices.DeleteFunc(own, func(caveat string) bool { return slices.Contains(caveats, caveat) })...)
	}
	return caveats
}

// actionName returns the label of a change's action. A report lists a no-op only if it is a move.
func actionName(action resource.Action) string {
	if action == resource.NoOp {
		return "move"
	}
	return string(action)
}

func newVerdict(r *report.Report, blocking int) pageVerdict {
	open := r.Count(report.Finding.MayBlockLater)
	switch {
	case r.Result == report.Blocked && blocking == 0:
		return pageVerdict{"blocked", "Blocked", "The notices give the reason."}
	case r.Result == report.Blocked:
		return pageVerdict{"blocked", "Blocked", words.Plural(blocking, "finding") + " must be resolved or waived."}
	case r.Result != report.Allowed && r.Input == nil && len(r.Stacks) == 0:
		return pageVerdict{"error", "Error", "Nothing was checked. This is not a pass."}
	case r.Result != report.Allowed:
		return pageVerdict{"error", "Error", "The run met an error, so what follows may be incomplete. This is not a pass."}
	case open > 0:
		count := words.Plural(open, "mandatory verdict")
		return pageVerdict{"undecided", "Allowed", "Nothing blocks yet, with " + count + " still undecided. Undecided is not passed."}
	case r.Summary.Fail > 0:
		return pageVerdict{"allowed", "Allowed", "Nothing blocks, with " + words.Plural(r.Summary.Fail, "failing finding") + " to review."}
	default:
		return pageVerdict{"allowed", "Allowed", "No finding blocks."}
	}
}
