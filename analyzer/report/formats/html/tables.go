package html

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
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
	// Unprinted is how many of the last rows a print leaves out unless the table is filtered. UnprintedNote says so in their place.
	Unprinted     int    `json:"unprinted,omitzero"`
	UnprintedNote string `json:"unprintedNote,omitempty"`
}

// pageColumn is a column of a pageTable. Kind is a key of cellKinds in script/tables.js. In a cell of a kind that is
// annotated there, the lines after the first are notes on it.
type pageColumn struct {
	Title string `json:"title"`
	Kind  string `json:"kind"`
	// Filters gives the table a menu of the column's values.
	Filters bool `json:"filters,omitzero"`
}

func column(title, kind string) pageColumn { return pageColumn{Title: title, Kind: kind} }

func (c pageColumn) withMenu() pageColumn {
	c.Filters = true
	return c
}

// pageTables returns the tables that have rows.
func pageTables(r *report.Report) []pageTable {
	stack, address, policy := column("Stack", "name"), column("Resource", "name"), column("Policy", "policy")
	action, diff := column("Action", "badge"), column("Difference", "diff")
	tables := []pageTable{
		{
			ID: "resolutions", Title: "Undecided in the plan", Rows: rowsByStack(r, resolutionRows),
			Remark:  "What each verdict became during the apply, once its values were known.",
			Columns: []pageColumn{stack, column("Became", "badge"), address, policy},
		},
		{
			ID: "waivers", Title: "Waivers", Rows: waiverRows(r),
			Remark: "A waiver excuses a finding until it expires. It does not make the finding a pass.",
			Columns: []pageColumn{
				column("State", "badge"), column("Expires", "word"), column("Owner", "text"), policy, address, column("Reason", "below"),
			},
		},
		{
			ID: "fixed", Title: "Fixed", Rows: rowsByStack(r, fixedRows),
			Remark:  "The violations that the stack has without this change, and that the change ends.",
			Columns: []pageColumn{stack, address, column("Action", "badge"), policy, column("Rule", "text"), column("Violations", "word")},
		},
		{
			ID: "changes", Title: "Changes", Rows: rowsByStack(r, changeRows),
			Remark: "Each step that does something.",
			Columns: []pageColumn{
				stack, action.withMenu(), address, column("Status", "badge"), column("Forced by", "code"), column("Detail", "text"), diff,
			},
		},
		{
			ID: "drift", Title: "Drift", Rows: rowsByStack(r, driftRows),
			Remark:  "What was changed outside the tool since the last apply.",
			Columns: []pageColumn{stack, action, address, column("Properties", "code"), diff},
		},
		{
			ID: "outputs", Title: "Outputs", Rows: rowsByStack(r, outputRows),
			Remark:  "The outputs of the stack that this run reports.",
			Columns: []pageColumn{stack, action, column("Name", "name"), column("Value", "code")},
		},
		{
			ID: "unchecked", Title: "Not checked", Rows: rowsByStack(r, uncheckedRows),
			Remark:  "No policy is specific to these resources. At most, general policies on every type or on the whole stack saw them.",
			Columns: []pageColumn{stack, address},
		},
		policyTable(r),
	}
	return slices.DeleteFunc(tables, func(t pageTable) bool { return len(t.Rows) == 0 })
}

// annotated returns a cell of a text and the notes on it that are not empty. Each is made printable, so the only newlines are those
// between them.
func annotated(text string, notes ...string) string {
	cell := printer.Printable(text)
	for _, note := range notes {
		if note != "" {
			cell += "\n" + printer.Printable(note)
		}
	}
	return cell
}

// rowsByStack puts the name of its stack before each row.
func rowsByStack(r *report.Report, rowsOf func(*report.Report) [][]string) (rows [][]string) {
	for _, part := range r.Parts() {
		for _, row := range rowsOf(part) {
			rows = append(rows, append([]string{annotated(part.StackName)}, row...))
		}
	}
	return rows
}

func resolutionRows(r *report.Report) (rows [][]string) {
	if r.Gate == nil {
		return nil
	}
	for _, resolution := range r.Gate.Resolutions {
		address := annotated(view.ObjectName(resolution.Address, ""))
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
		var onlyFor string
		if len(scope) > 0 {
			onlyFor = "Only for " + strings.Join(scope, ", ")
		}
		rows = append(rows, []string{
			string(w.State), w.Expires, annotated(w.Owner), w.Policy, annotated(w.Address, onlyFor), annotated(w.Reason, definedIn),
		})
	}
	return rows
}

func fixedRows(r *report.Report) (rows [][]string) {
	if len(r.Fixed) == 0 {
		return nil
	}
	actions, titles := map[string]string{}, map[string]string{}
	for _, change := range r.Changes {
		if change.Deposed == "" {
			actions[change.Address] = actionName(change.Action)
		}
	}
	for _, pack := range r.Packs {
		for _, p := range pack.Policies {
			titles[pack.Name+"/"+p.Name] = p.Title
		}
	}
	for _, f := range r.Fixed {
		address, policy := annotated(view.ObjectName(f.Address, "")), f.Pack+"/"+f.Policy
		rows = append(rows, []string{address, actions[f.Address], policy, annotated(titles[policy]), strconv.Itoa(f.Violations)})
	}
	return rows
}

func changeRows(r *report.Report) (rows [][]string) {
	for _, change := range r.Changes {
		change.Detail = cmp.Or(change.Detail, &report.Detail{})
		forcedBy := strings.Join(change.ReplacePaths, ", ")
		// The paths have a column of their own, which says more than the usual reason does.
		if change.ReplacePaths = nil; forcedBy != "" && change.Reason == "replace_because_cannot_update" {
			change.Reason = ""
		}
		detail := view.DescribeChange(change)
		if detail == string(change.Action) {
			detail = ""
		}
		address := annotated(view.ObjectName(change.Address, change.Deposed))
		rows = append(rows, []string{actionName(change.Action), address, change.Status, forcedBy, annotated(detail), diffCell(change.Diff)})
	}
	return rows
}

func driftRows(r *report.Report) (rows [][]string) {
	for _, drift := range r.Drift {
		rows = append(rows, []string{string(drift.Action), annotated(drift.Address), strings.Join(drift.Paths, ", "), diffCell(drift.Diff)})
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
		rows = append(rows, []string{string(output.Action), annotated(output.Name), value})
	}
	return rows
}

func uncheckedRows(r *report.Report) (rows [][]string) {
	for _, address := range r.Unchecked {
		rows = append(rows, []string{annotated(address)})
	}
	return rows
}

// policyTable has the policies that gave verdicts first. The others are most of a built-in pack, so a print only counts them.
func policyTable(r *report.Report) pageTable {
	var judging, idle [][]string
	for _, pack := range r.Packs {
		for _, p := range pack.Policies {
			var settings string
			if p.Config != nil && !p.Config.IsEmpty() {
				settings = p.Config.String()
			}
			row := []string{pack.Name + "/" + p.Name, annotated(p.Title, settings), string(p.Level), string(p.Severity)}
			if verdicts := describeCounts(p.Counts); verdicts != "" {
				judging = append(judging, append(row, verdicts))
			} else {
				idle = append(idle, append(row, "none"))
			}
		}
	}
	return pageTable{
		ID: "policies", Title: "Policies", Rows: slices.Concat(judging, idle),
		Remark: "Each policy as it took effect, with its verdicts. Those that gave none come last.",
		Columns: []pageColumn{
			column("Policy", "policy"), column("Rule", "long"), column("Level", "word").withMenu(), column("Severity", "word"),
			column("Verdicts", "text"),
		},
		Unprinted:     len(idle),
		UnprintedNote: "Not printed: " + words.Plural(len(idle), "policy") + " with no verdict, being disabled or having seen no resource.",
	}
}

// describeCounts returns a text such as "1 fail, 3 pass", which is empty if there are no verdicts.
func describeCounts(c report.Counts) string {
	var parts []string
	for _, t := range []namedCount{
		{"error", c.Error}, {"fail", c.Fail}, {"undecided", c.Undecided},
		{"waived", c.Waived}, {"remediated", c.Remediated}, {"pass", c.Pass},
	} {
		if t.Count > 0 {
			parts = append(parts, fmt.Sprint(t.Count, " ", t.Name))
		}
	}
	return strings.Join(parts, ", ")
}
