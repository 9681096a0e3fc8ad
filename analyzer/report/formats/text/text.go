// Package text writes a report for people, on a terminal or in a CI log. A terminal shows the end of it, so the least urgent
// comes first and the last line is always the verdict. Colour adds nothing but colour.
//
// This package is not part of the promised Go API, and may change in any release.
package text

import (
	"io"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// Format is the report format "text".
type Format struct{ view.Display }

// Recognize reports whether a file that starts and ends with these bytes was written in this format.
func (Format) Recognize(_, end []byte) bool { return view.EndsWithVerdict(end) }

// writer writes one report. Each of its methods writes one part, or nothing if the report lacks that part.
type writer struct {
	printer.Printer
	*report.Report
	display view.Display
	// parts has the report on each input, by the name that its findings give its stack.
	parts map[string]*report.Report
	// advice has each policy's advice on how to comply, by pack and policy.
	advice map[[2]string]string
}

// Write writes the report for people. Its last line is the verdict.
func (f Format) Write(w io.Writer, r *report.Report, colour bool) error {
	t := writer{printer.New(w, colour).WithWidth(f.Width), r, f.Display, map[string]*report.Report{"": r}, map[[2]string]string{}}
	for _, pack := range r.Packs {
		for _, policy := range pack.Policies {
			t.advice[[2]string{pack.Name, policy.Name}] = policy.Fix
		}
	}
	if r.Deployment != nil && !r.Deployment.Applied {
		if len(r.Errors) > 0 {
			return t.failedPreview()
		}
		t.plan()
	}
	t.stacks()

	groups, hidden := f.Groups(r.Findings)
	slices.Reverse(groups)
	for _, group := range groups {
		if !group.Urgent() {
			t.section(group)
		}
	}
	if r.Deployment != nil {
		t.outputs()
	}
	t.resolutions()
	t.compliance()
	t.notes(f.Omissions(groups, hidden))
	for _, group := range groups {
		if group.Urgent() {
			t.section(group)
		}
	}
	t.targetCommands()
	if !r.ErrorsShown {
		view.PrintErrors(t.Printer, r.Errors)
	}
	t.verdict()
	return t.Flush()
}

// stacks writes the notes and the verdict of each of several inputs. The findings of all of them follow, so that those of an early
// one cannot scroll away.
func (t writer) stacks() {
	if len(t.Stacks) == 0 {
		return
	}
	for _, part := range t.Parts() {
		t.parts[part.StackName] = part
		t.Line(printer.Bold.Of("== Stack %s", part.StackName))
		t.Line()
		one := t
		one.Report = part
		one.resolutions()
		one.notes("")
		one.verdict()
		t.Line()
	}
	t.Line(printer.Bold.Of("== All %s", words.Plural(len(t.Stacks), "stack")))
	t.Line()
}

// WriteErrors writes each error on a line of its own, as the report does.
func WriteErrors(w io.Writer, errors []report.Error, colour bool) error {
	p := printer.New(w, colour)
	view.PrintErrors(p, errors)
	return p.Flush()
}
