// Package markdown writes a report for a pull request or a job summary. It keeps to a size limit by leaving out the least urgent
// findings, and says how many those are. The user's text never becomes markup, a link or a mention.
//
// This package is not part of the promised Go API, and may change in any release.
package markdown

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
)

const (
	// commentLimit is in bytes, and leaves room in the 65,536 characters of a comment on GitHub.
	commentLimit = 65_000
	// listOverhead is an upper bound on the bytes that a list takes besides its items: heading, folding and the note on what is
	// left out.
	listOverhead = 300
	// MinLimit is the smallest limit that WriteWithin can keep to.
	MinLimit = 8192
	// maxDiffLines is how many lines of one fix are shown.
	maxDiffLines = 20
	// maxSubjects is how many resources the item of a folded policy names.
	maxSubjects = 3
)

// Format is the report format "markdown".
type Format struct{ view.Display }

// reportStart matches the start of a file in this format.
var reportStart = regexp.MustCompile(`\A\s*## codeinfra: `)

// Recognize reports whether a file that starts and ends with these bytes was written in this format.
func (Format) Recognize(start, _ []byte) bool { return reportStart.Match(start) }

// Write writes the report within the size of a comment on a pull request.
func (f Format) Write(w io.Writer, r *report.Report, _ bool) error {
	return f.WriteWithin(w, r, commentLimit)
}

// WriteWithin writes the report in at most limit bytes. The limit must be at least MinLimit.
func (f Format) WriteWithin(w io.Writer, r *report.Report, limit int) error {
	entries := view.Entries(r)
	findings, entryOf := make([]report.Finding, len(entries)), make(map[*report.Finding]*view.Entry, len(entries))
	for i, e := range entries {
		findings[i], entryOf[&findings[i]] = e.Finding, e
	}
	groups, hidden := f.Groups(findings)

	// What follows the findings is made first, so that they cannot crowd it out.
	tail := &page{room: limit / 4}
	if omissions := f.Omissions(groups, hidden); omissions != "" {
		fmt.Fprintf(tail, "\nNote: %s\n", prose(omissions))
	}
	tail.list("Stacks", false, len(r.Stacks), stackItems(r))
	tail.WriteString(compliance(r, limit/5))
	notes := allNotes(r)
	tail.list("Notes", false, len(notes), func(i int) string { return "- " + notes[i] + "\n" })

	result, totals := view.Verdict(r)
	p := &page{}
	fmt.Fprintf(p, "## %s: %s\n\n%s.\n", view.ToolName, result, totals)
	p.room = limit - p.Len() - tail.Len() - len(view.Sections)*listOverhead
	for _, group := range groups {
		var remark string
		if len(group.Findings) > 0 && group.Findings[0].Status != pipeline.Error && group.Remark != "" {
			remark = ": " + group.Remark
		}
		n, item := len(group.Findings), func(i int) string { return entryItem(entryOf[group.Findings[i]]) }
		if group.Folded {
			folds := group.ByPolicy(r)
			n, item = len(folds), func(i int) string { return foldItem(folds[i]) }
		}
		p.countedList(group.Title, len(group.Findings), remark, !group.Urgent(), n, item)
	}
	_, err := io.WriteString(w, p.String()+tail.String())
	return err
}

// stackItems returns a function that gives the list item, with its verdict, of the stack at an index.
func stackItems(r *report.Report) func(int) string {
	parts := r.Parts()
	return func(i int) string {
		return fmt.Sprintf("- %s: %s\n", code(parts[i].StackName), view.VerdictLine(parts[i]))
	}
}

// allNotes returns the notes of the report and of each of its stacks, as Markdown.
func allNotes(r *report.Report) []string {
	var notes []string
	parts := r.Parts()
	if len(r.Stacks) > 0 {
		parts = append(parts, r)
	}
	for _, part := range parts {
		label := "Note: "
		if part.StackName != "" {
			label = code(part.StackName) + ": "
		}
		if part.Gate != nil && part.Gate.TargetCommand != "" {
			note := "Nothing was applied. To settle this, run " + code(part.Gate.TargetCommand) + " through the gate, and then plan again."
			if part.StackName != "" {
				note = label + note
			}
			notes = append(notes, note)
		}
		for _, note := range view.Notes(part) {
			notes = append(notes, label+prose(note))
		}
	}
	return notes
}

// foldItem returns the findings of one policy as a list item of one line.
func foldItem(f view.Fold) string {
	var names []string
	for _, subject := range f.Subjects[:min(len(f.Subjects), maxSubjects)] {
		names = append(names, code(subject))
	}
	if more := len(f.Subjects) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return fmt.Sprintf("- **%s** %s (%s): %s\n", f.Severity, code(f.Rule), f.Count, strings.Join(names, ", "))
}

// entryItem returns an entry as a list item, with its policy, place, remarks and fix below it.
func entryItem(e *view.Entry) string {
	var item strings.Builder
	fmt.Fprintf(&item, "- **%s** %s: %s\n", e.Status, code(e.Subject()), prose(e.Message))
	if e.Metadata.Name != "" {
		place := code(fmt.Sprintf("%s:%d", e.File, e.Line))
		fmt.Fprintf(&item, "  - %s, %s, %s, at %s\n", code(e.Rule()), e.Severity, prose(string(e.Origin)), place)
	}
	if len(e.WaitsFor) > 0 {
		fmt.Fprintf(&item, "  - Waits for %s\n", code(words.Abridge(e.WaitsFor)))
	}
	for _, remark := range e.Remarks() {
		fmt.Fprintf(&item, "  - %s\n", prose(remark))
	}
	if diff := e.Diff(); len(diff) > 0 {
		if more := len(diff) - maxDiffLines; more > 0 {
			diff = append(diff[:maxDiffLines], fmt.Sprintf("# and %s", words.Plural(more, "more line")))
		}
		// No line starts with a backtick, so none can end the block.
		item.WriteString("  ```diff\n")
		for _, line := range diff {
			fmt.Fprintf(&item, "  %s\n", words.Clip(line, maxInline))
		}
		item.WriteString("  ```\n")
	}
	return item.String()
}
