package html

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// pageTable is a section of the page that is a plain list.
type pageTable struct {
	ID      string       `json:"id"`
	Title   string       `json:"title"`
	Remark  string       `json:"remark"`
	Columns []pageColumn `json:"columns"`
	Rows    [][]string   `json:"rows"`
}

// pageColumn is a column of a pageTable. Kind names the function of page.js that shows its cells.
type pageColumn struct {
	Title string `json:"title"`
	Kind  string `json:"kind"`
}

// pageTables returns the tables that have rows.
func pageTables(r *report.Report) []pageTable {
	stack, address, policy := pageColumn{"Stack", "name"}, pageColumn{"Resource", "name"}, pageColumn{"Policy", "policy"}
	action, diff := pageColumn{"Action", "badge"}, pageColumn{"Difference", "diff"}
	tables := []pageTable{
		{
			ID: "resolutions", Title: "Undecided in the plan", Rows: rowsByStack(r, resolutionRows),
			Remark:  "What each verdict became during the apply, once its values were known.",
			Columns: []pageColumn{stack, {"Became", "badge"}, address, policy},
		},
		{
			ID: "waivers", Title: "Waivers", Rows: waiverRows(r),
			Remark: "A waiver excuses a finding until it expires. It does not make the finding a pass.",
			Columns: []pageColumn{
				{"State", "badge"}, policy, address, {"Reason", "text"}, {"Owner", "text"},
				{"Expires", "word"}, {"Only for", "text"}, {"Defined in", "code"},
			},
		},
		{
			ID: "changes", Title: "Changes", Rows: rowsByStack(r, changeRows),
			Remark:  "Each step that does something.",
			Columns: []pageColumn{stack, action, address, {"Status", "badge"}, {"Detail", "text"}, diff},
		},
		{
			ID: "drift", Title: "Drift", Rows: rowsByStack(r, driftRows),
			Remark:  "What was changed outside the tool since the last apply.",
			Columns: []pageColumn{stack, action, address, {"Properties", "code"}, diff},
		},
		{
			ID: "outputs", Title: "Outputs", Rows: rowsByStack(r, outputRows),
			Remark:  "The outputs of the stack that this run reports.",
			Columns: []pageColumn{stack, action, {"Name", "name"}, {"Value", "code"}},
		},
		{
			ID: "unchecked", Title: "Not checked", Rows: rowsByStack(r, uncheckedRows),
			Remark:  "No policy looked at these resources by themselves. They have not passed anything.",
			Columns: []pageColumn{stack, {"Resource", "code"}},
		},
		{
			ID: "policies", Title: "Policies", Rows: policyRows(r),
			Remark: "Each policy as it took effect, with its verdicts.",
			Columns: []pageColumn{
				policy, {"Rule and settings", "annotated"}, {"Level", "word"}, {"Severity", "word"}, {"Verdicts", "word"},
			},
		},
	}
	return slices.DeleteFunc(tables, func(t pageTable) bool { return len(t.Rows) == 0 })
}

// rowsByStack puts the name of its stack before each row.
func rowsByStack(r *report.Report, rowsOf func(*report.Report) [][]string) (rows [][]string) {
	for _, part := range r.Parts() {
		for _, row := range rowsOf(part) {
			rows = append(rows, append([]string{part.StackName}, row...))
		}
	}
	return rows
}

func resolutionRows(r *report.Report) (rows [][]string) {
	if r.Gate == nil {
		return nil
	}
	for _, resolution := range r.Gate.Resolutions {
		address := view.ObjectName(resolution.Address, "")
		rows = append(rows, []string{string(resolution.Became), address, resolution.Pack + "/" + resolution.Policy})
	}
	return rows
}

func waiverRows(r *report.Report) (rows [][]string) {
	for _, w := range r.Waivers {
		var scope []string
		actions := strings.Join(diag.Strings(w.Actions), " or ")
		limits := [][2]string{{"project", w.Project}, {"stack", w.Stack}, {"action", actions}, {"fingerprint", w.Fingerprint}}
		for _, limit := range limits {
			if limit[1] != "" {
				scope = append(scope, limit[0]+" "+limit[1])
			}
		}
		if w.OnlyUndecided {
			scope = append(scope, "undecided verdicts")
		}
		definedIn := diag.Position{File: w.File, Line: w.Line}.String()
		onlyFor := strings.Join(scope, ", ")
		rows = append(rows, []string{string(w.State), w.Policy, w.Address, w.Reason, w.Owner, w.Expires, onlyFor, definedIn})
	}
	return rows
}

func changeRows(r *report.Report) (rows [][]string) {
	for _, change := range r.Changes {
		change.Detail = cmp.Or(change.Detail, &report.Detail{})
		detail := view.DescribeChange(change)
		if detail == string(change.Action) {
			detail = ""
		}
		address := view.ObjectName(change.Address, change.Deposed)
		rows = append(rows, []string{actionName(change.Action), address, change.Status, detail, diffCell(change.Diff)})
	}
	return rows
}

func driftRows(r *report.Report) (rows [][]string) {
	for _, drift := range r.Drift {
		rows = append(rows, []string{string(drift.Action), drift.Address, strings.Join(drift.Paths, ", "), diffCell(drift.Diff)})
	}
	return rows
}

// diffCell returns a diff as one cell. Each line is made printable, so the only newlines are those between lines.
func diffCell(edits []report.Edit) string {
	lines := pageDiff(edits)
	for i, line := range lines {
		lines[i] = printer.Printable(line)
	}
	return strings.Join(lines, "\n")
}

func outputRows(r *report.Report) (rows [][]string) {
	for _, output := range r.Outputs {
		var value string
		if output.Value != nil {
			value = output.Value.String()
		}
		rows = append(rows, []string{string(output.Action), output.Name, value})
	}
	return rows
}

func uncheckedRows(r *report.Report) (rows [][]string) {
	for _, address := range r.Unchecked {
		rows = append(rows, []string{address})
	}
	return rows
}

func policyRows(r *report.Report) (rows [][]string) {
	for _, pack := range r.Packs {
		for _, p := range pack.Policies {
			var verdicts []string
			for _, t := range []namedCount{
				{"error", p.Error}, {"fail", p.Fail}, {"undecided", p.Undecided},
				{"waived", p.Waived}, {"remediated", p.Remediated}, {"pass", p.Pass},
			} {
				if t.Count > 0 {
					verdicts = append(verdicts, fmt.Sprint(t.Count, " ", t.Name))
				}
			}
			rule := printer.Printable(p.Title)
			if p.Config != nil && !p.Config.IsEmpty() {
				rule += "\n" + printer.Printable(p.Config.String())
			}
			counts := cmp.Or(strings.Join(verdicts, ", "), "none")
			rows = append(rows, []string{pack.Name + "/" + p.Name, rule, string(p.Level), string(p.Severity), counts})
		}
	}
	return rows
}
