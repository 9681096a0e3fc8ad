package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// section writes a heading and its findings, folded or in full.
func (t writer) section(group view.Group) {
	if len(group.Findings) == 0 {
		return
	}
	if title := fmt.Sprintf("%s (%d)", group.Title, len(group.Findings)); group.Remark == "" {
		t.Line(group.Style.Bold().Of("%s", title))
	} else {
		t.Paragraph(group.Style.Bold().Of("%s: ", title), group.Remark)
	}
	if group.Folded {
		t.folded(group)
	} else {
		for _, findings := range runsOf(group.Findings, func(a, b *report.Finding) bool { return a.Stack == b.Stack }) {
			one := t
			one.Report = t.parts[findings[0].Stack]
			one.inFull(findings, group.Style)
		}
	}
	t.Line()
}

// runsOf splits findings wherever two neighbours do not belong together.
func runsOf(findings []*report.Finding, together func(a, b *report.Finding) bool) (runs [][]*report.Finding) {
	for i, f := range findings {
		if i == 0 || !together(findings[i-1], f) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], f)
	}
	return runs
}

// inFull writes findings of one stack by resource, with the resource that has the most severe finding first.
func (t writer) inFull(findings []*report.Finding, colour printer.Style) {
	findings, waiting := groupByAwaited(findings)
	groups := runsOf(findings, func(a, b *report.Finding) bool { return a.Address == b.Address && a.Deposed == b.Deposed })
	worstFirst := func(a, b *report.Finding) int { return view.CompareSeverities(a.Severity, b.Severity) }
	for _, group := range groups {
		slices.SortStableFunc(group, worstFirst)
	}
	slices.SortStableFunc(groups, func(a, b []*report.Finding) int { return worstFirst(a[0], b[0]) })
	for _, group := range groups {
		t.resource(group, colour)
	}
	for _, group := range waiting {
		t.waiting(group, colour)
	}
}

// resource writes the findings on one resource.
func (t writer) resource(findings []*report.Finding, colour printer.Style) {
	t.Line()
	first := findings[0]
	switch name := printer.Bold.Of("%s", view.InStack(cmp.Or(first.Address, "The whole stack"), first.Stack)); {
	case first.Address == "" || first.Action == "":
		t.Line(name)
	case first.Deposed != "":
		t.Line(name, printer.Faint.Of("  %s of the deposed object %s", first.Action, first.Deposed))
	default:
		t.Line(name, printer.Faint.Of("  %s", first.Action))
	}
	for i, f := range findings {
		t.Line(colour.Bold().Of("  %s", f.Status), printer.Plain(": %s", f.Message))
		var origin string
		if f.Origin == report.Existing && t.Input != nil && t.Input.Mode != plan.ModeState {
			origin = ", existing"
		}
		t.place(f, fmt.Sprintf("%s/%s, %s, %s%s", f.Pack, f.Policy, f.Severity, f.Level, origin))
		t.source(f, colour)
		t.waiver(f)
		// The violations of one policy share their fix.
		if next := i + 1; next == len(findings) || findings[next].Policy != f.Policy || findings[next].Pack != f.Pack {
			t.fix(f)
		}
	}
}

// place writes what is said of a finding's policy, and then its file and line. They share a line if both fit.
func (t writer) place(f *report.Finding, policy string) {
	if f.Location == nil {
		t.Line(printer.Faint.Of("    %s", policy))
		return
	}
	at := fmt.Sprintf("at %s:%d", view.SourceFile(t.Report, f.Location), f.Location.Line)
	if both := "    " + policy + ", " + at; utf8.RuneCountInString(both) <= t.Width() {
		t.Line(printer.Faint.Of("%s", both))
		return
	}
	t.Line(printer.Faint.Of("    %s", policy))
	t.Line(printer.Faint.Of("    %s", at))
}

// source writes a finding's line of source with the offending part underlined, and the value unless that line shows it.
func (t writer) source(f *report.Finding, colour printer.Style) {
	at := f.Location
	var written string
	if at != nil && at.Text != "" {
		width := func(text string) int { return utf8.RuneCountInString(printer.Printable(text)) }
		text, number := strings.ReplaceAll(at.Text, "\t", " "), fmt.Sprint(at.Line)
		written = text[at.Start:at.End]
		t.Line(printer.Faint.Of("    %s | ", number), printer.Plain("%s", text))
		underline := strings.Repeat(" ", width(text[:at.Start])) + strings.Repeat("^", max(width(written), 1))
		t.Line(printer.Faint.Of("    %*s | ", len(number), ""), colour.Of("%s", underline))
	}
	if at != nil {
		for _, remark := range view.LocationRemarks(t.Report, at) {
			t.Line(printer.Faint.Of("    %s", remark))
		}
	}
	if f.Value != nil && f.Status == pipeline.Fail && len(f.Fix) == 0 && f.Value.String() != written {
		t.Line(printer.Faint.Of("    value: "), printer.Plain("%s = %s", f.Path, words.Shorten(*f.Value)))
	}
}

// fix writes the policy's advice, and the diff of its remediation.
func (t writer) fix(f *report.Finding) {
	if advice := t.advice[[2]string{f.Pack, f.Policy}]; advice != "" && f.Status == pipeline.Fail {
		t.Paragraph(printer.Faint.Of("    to fix: "), advice)
	}
	t.diffLines(view.FixDiff(f, view.Diff))
}

func (t writer) waiver(f *report.Finding) {
	switch {
	case f.Waiver != nil:
		t.Paragraph(printer.Faint.Of("    waiver: "), printer.Printable(view.DescribeWaiver(f.Waiver)))
	case f.ExpiredWaiver != nil:
		t.Line(printer.Yellow.Of("    its waiver expired on %s (%s)", f.ExpiredWaiver.Expires, f.ExpiredWaiver.Owner))
	}
}

// diff writes the old values in red and the new ones in green.
func (t writer) diff(edits []report.Edit) { t.diffLines(view.Diff(edits)) }

func (t writer) diffLines(lines []string) {
	for _, line := range lines {
		colour := printer.Green
		if strings.HasPrefix(line, "-") {
			colour = printer.Red
		}
		t.Line(colour.Of("    %s", line))
	}
}
