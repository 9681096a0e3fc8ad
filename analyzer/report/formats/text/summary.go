package text

import (
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// notes writes the report's notes, and then omissions unless that is empty.
func (t writer) notes(omissions string) {
	notes := view.Notes(t.Report)
	if omissions != "" {
		notes = append(notes, omissions)
	}
	for _, note := range notes {
		t.Paragraph(printer.Faint.Of("note: "), printer.Printable(note))
	}
	if len(notes) > 0 {
		t.Line()
	}
}

// resolutions writes what became, in a gated apply, of the verdicts that the plan left undecided.
func (t writer) resolutions() {
	if t.Gate == nil || len(t.Gate.Resolutions) == 0 {
		return
	}
	t.Line(printer.Bold.Of("Undecided in the plan (%d)", len(t.Gate.Resolutions)), printer.Plain(": what each became during the apply"))
	t.Line()
	styles := map[pipeline.Status]printer.Style{
		pipeline.Pass:      printer.Green,
		pipeline.Fail:      printer.Red,
		pipeline.Undecided: printer.Yellow,
		pipeline.Waived:    printer.Green,
		pipeline.Error:     printer.Magenta,
	}
	for _, r := range t.Gate.Resolutions {
		t.Line(styles[r.Became].Of("  %-9s ", r.Became), printer.Plain("%s", view.ObjectName(r.Address, "")),
			printer.Faint.Of("  %s/%s", r.Pack, r.Policy))
	}
	t.Line()
}

// targetCommands writes the commands that get past the gate's early blocks. They are not wrapped, so that they can be copied.
func (t writer) targetCommands() {
	for _, part := range t.Parts() {
		if part.Gate == nil || part.Gate.TargetCommand == "" {
			continue
		}
		lead := "Nothing was applied"
		if len(t.Stacks) > 0 {
			lead = view.InStack(lead, part.StackName)
		}
		t.Line(printer.Bold.Of("%s.", lead), printer.Plain(" To settle this, run the following through the gate, and then plan again:"))
		t.Line()
		t.Line(printer.Plain("  %s", part.Gate.TargetCommand))
		t.Line()
	}
}

// verdict writes the last line. A run that is allowed is yellow, not green, while a mandatory verdict is undecided.
func (t writer) verdict() {
	colour := map[report.Result]printer.Style{
		report.Allowed: printer.Green,
		report.Blocked: printer.Red,
		report.Errored: printer.Magenta,
	}[t.Result]
	if t.Result == report.Allowed && t.Count(report.Finding.MayBlockLater) > 0 {
		colour = printer.Yellow
	}
	result, totals := view.Verdict(t.Report)
	t.Line(colour.Bold().Of("%s", result), printer.Plain(": %s", totals))
}
