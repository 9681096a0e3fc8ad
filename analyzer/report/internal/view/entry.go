package view

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// ToolName is our name in other systems. It is also the Pack of an entry that no policy made.
const ToolName = "codeinfra"

// Entry is one item of a flat list of findings. Each error of the run is an entry too, so that a list cannot leave it out and look
// like a pass.
type Entry struct {
	report.Finding
	// Metadata describes the finding's policy. It is zero for an error of the run.
	Metadata report.Policy
	// File and Line are the entry's place in the repository. They are always set, since code hosts require a place.
	File string
	Line int
	// ID is unique in the report, and stays the same from run to run.
	ID string
	// Section is an index of Sections.
	Section int
}

// Entries returns the errors and findings of a report, ordered by section, and within a section the most severe first.
func Entries(r *report.Report) []*Entry {
	policies := map[[2]string]report.Policy{}
	for _, pack := range r.Packs {
		for _, policy := range pack.Policies {
			policies[[2]string{pack.Name, policy.Name}] = policy
		}
	}
	inputPaths := map[string]string{}
	for _, part := range r.Parts() {
		if part.Input != nil {
			inputPaths[part.StackName] = part.Input.RepositoryPath
		}
	}
	var all []*Entry
	seen := map[[2]string]int{}
	for _, f := range slices.Concat(runErrors(r), r.Findings) {
		e := &Entry{Finding: f, Metadata: policies[[2]string{f.Pack, f.Policy}], File: cmp.Or(inputPaths[f.Stack], ToolName), Line: 1}
		if at := f.Location; at != nil && at.RepositoryPath != "" {
			e.File, e.Line = at.RepositoryPath, max(at.RepositoryLine, 1)
		}
		key := [2]string{f.Stack, f.Fingerprint}
		seen[key]++
		e.ID = fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q %d", key, seen[key])))
		e.Section = SectionOf(f)
		all = append(all, e)
	}
	slices.SortStableFunc(all, func(a, b *Entry) int {
		return cmp.Or(a.Section-b.Section, CompareSeverities(a.Severity, b.Severity))
	})
	return all
}

// runErrors returns the run's errors as findings. If the run is not allowed and no error or finding says why, it returns one
// finding that quotes the notices.
func runErrors(r *report.Report) []report.Finding {
	asFinding := func(stack, code, message string) report.Finding {
		return report.Finding{
			Stack: stack, Pack: ToolName, Policy: code, Status: pipeline.Error, Origin: report.Introduced, Level: analyzer.Mandatory,
			Severity: analyzer.Critical, Blocks: true, Message: message, Fingerprint: fmt.Sprintf("%.16x", sha256.Sum256([]byte(message))),
		}
	}
	var findings []report.Finding
	for _, e := range r.Errors {
		f := asFinding(e.Stack, cmp.Or(string(e.Code), "error"), errorText(e))
		if file := cmp.Or(e.RepositoryPath, e.File); filepath.IsLocal(file) && (r.Input == nil || e.Line > 0) {
			f.Location = &report.Location{RepositoryPath: filepath.ToSlash(filepath.Clean(file)), RepositoryLine: e.Line}
		}
		findings = append(findings, f)
	}
	if r.Result == report.Allowed || len(findings) > 0 || slices.ContainsFunc(r.Findings, stopsRun) {
		return findings
	}
	message := "The result is " + string(r.Result) + "."
	for _, notice := range r.Notices {
		message += " " + notice.Message
	}
	f := asFinding("", string(r.Result), message)
	if r.Result == report.Blocked {
		f.Status = pipeline.Fail
	}
	return []report.Finding{f}
}

// Rule returns the policy's name as "pack/policy".
func (e *Entry) Rule() string { return printer.Printable(e.PolicyID()) }

// StopsRun reports whether the entry keeps the run from being allowed.
func (e *Entry) StopsRun() bool { return stopsRun(e.Finding) }

func stopsRun(f report.Finding) bool { return f.Blocks || f.Status == pipeline.Error }

// isResolved reports whether the entry is waived or remediated, so that nothing is left to do about it.
func (e *Entry) isResolved() bool {
	return e.Status == pipeline.Waived || e.Status == pipeline.Remediated
}

// Subject names what was judged: a resource, the whole stack or the run. With several inputs it names the stack too.
func (e *Entry) Subject() string {
	name := e.Address
	switch {
	case e.Deposed != "":
		name += " (deposed " + e.Deposed + ")"
	case name == "" && e.Metadata.Name == "":
		name = "the run"
	case name == "":
		name = "the whole stack"
	}
	if e.Stack != "" {
		name += " in " + e.Stack
	}
	return printer.Printable(name)
}

// Headline returns the subject and the message on one line, with the status unless that is "fail".
func (e *Entry) Headline() string {
	if e.Status == pipeline.Fail {
		return e.Subject() + ": " + printer.Printable(e.Message)
	}
	return fmt.Sprintf("%s: %s: %s", e.Subject(), e.Status, printer.Printable(e.Message))
}

// Remarks returns the policy's advice and the finding's waiver, a line each.
func (e *Entry) Remarks() []string {
	var lines []string
	if e.Status == pipeline.Fail && e.Metadata.Fix != "" {
		lines = append(lines, "To fix: "+strings.Join(strings.Fields(e.Metadata.Fix), " "))
	}
	if w := e.Waiver; w != nil {
		lines = append(lines, "Waiver: "+DescribeWaiver(w))
	}
	if w := e.ExpiredWaiver; w != nil {
		lines = append(lines, fmt.Sprintf("Its waiver expired on %s (%s).", w.Expires, w.Owner))
	}
	for i, line := range lines {
		lines[i] = printer.Printable(line)
	}
	return lines
}

// Lines returns the headline, the remarks and the diff.
func (e *Entry) Lines() []string {
	return slices.Concat([]string{e.Headline()}, e.Remarks(), e.Diff())
}

// ByUrgency returns stops if the entry stops the run, resolved if it is waived or remediated, and otherwise open. The arguments
// are a format's own words for these three levels.
func (e *Entry) ByUrgency(stops, open, resolved string) string {
	switch {
	case e.StopsRun():
		return stops
	case e.isResolved():
		return resolved
	default:
		return open
	}
}

// Diff returns the lines of the fix, each starting with "-" or "+".
func (e *Entry) Diff() []string {
	lines := FixDiff(&e.Finding, Diff)
	for i, line := range lines {
		lines[i] = strings.TrimSpace(printer.Printable(line))
	}
	return lines
}
