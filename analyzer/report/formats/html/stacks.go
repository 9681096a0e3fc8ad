package html

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/report"
)

// stackRow is one input of a report on several. It has no Counts if nothing was checked.
type stackRow struct {
	Name   string
	Result report.Result
	Counts []int
}

// stackTable returns the titles of the counts, and a row for each stack. Those with an error come first, and then those that are
// blocked.
func stackTable(r *report.Report) (columns []string, rows []stackRow) {
	if len(r.Stacks) == 0 {
		return nil, nil
	}
	parts := r.Parts()
	slices.SortStableFunc(parts, func(a, b *report.Report) int { return b.ExitCode() - a.ExitCode() })
	for _, part := range parts {
		row, s := stackRow{Name: part.StackName, Result: part.Result}, part.Summary
		if part.Input != nil {
			blocking := part.Count(func(f report.Finding) bool { return f.Blocks })
			row.Counts = []int{blocking, s.Fail, s.Introduced, s.Fixed, s.Undecided, s.Waived, s.Pass, s.Resources}
		}
		rows = append(rows, row)
	}
	return []string{"Blocking", "Failing", "Introduced", "Fixed", "Undecided", "Waived", "Passing", "Resources"}, rows
}
