package text

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// groupByAwaited groups the undecided findings that wait for the same values, with the largest group first. The findings that are
// in no group come back in alone.
func groupByAwaited(findings []*report.Finding) (alone []*report.Finding, together [][]*report.Finding) {
	waiting := map[string][]*report.Finding{}
	key := func(f *report.Finding) string { return strings.Join(f.WaitsFor, "\x00") }
	for _, f := range findings {
		if f.Status == pipeline.Undecided && len(f.WaitsFor) > 0 && f.ExpiredWaiver == nil {
			waiting[key(f)] = append(waiting[key(f)], f)
		}
	}
	for _, awaited := range slices.Sorted(maps.Keys(waiting)) {
		if len(waiting[awaited]) > 1 {
			together = append(together, waiting[awaited])
		}
	}
	slices.SortStableFunc(together, func(a, b []*report.Finding) int { return cmp.Compare(len(b), len(a)) })
	return slices.DeleteFunc(slices.Clone(findings), func(f *report.Finding) bool {
		return f.Status == pipeline.Undecided && f.ExpiredWaiver == nil && len(waiting[key(f)]) > 1
	}), together
}

// waiting writes a group of findings that wait for the same values. Those with the same resource and message are written once,
// with a line for each policy.
func (t writer) waiting(findings []*report.Finding, colour printer.Style) {
	t.Line()
	awaited := strings.Join(findings[0].WaitsFor, ", ")
	heading := view.InStack("Waiting for "+awaited, findings[0].Stack)
	t.Line(printer.Bold.Of("%s", heading), printer.Faint.Of("  %s", words.Plural(len(findings), "verdict")))
	for len(findings) > 0 {
		first := findings[0]
		// The heading already says what the findings wait for.
		message := strings.Replace(first.Message, " (it waits for "+awaited+")", "", 1)
		t.Line(colour.Bold().Of("  %s", first.Status), printer.Plain(": %s: %s", view.ObjectName(first.Address, first.Deposed), message))
		var policies []string
		findings = slices.DeleteFunc(findings, func(f *report.Finding) bool {
			isAlike := f.Address == first.Address && f.Deposed == first.Deposed && f.Message == first.Message
			if isAlike {
				policies = append(policies, fmt.Sprintf("%s/%s, %s, %s", f.Pack, f.Policy, f.Severity, f.Level))
			}
			return isAlike
		})
		for _, policy := range policies[:len(policies)-1] {
			t.Line(printer.Faint.Of("    %s", policy))
		}
		t.place(first, policies[len(policies)-1])
		t.source(first, colour)
	}
}
