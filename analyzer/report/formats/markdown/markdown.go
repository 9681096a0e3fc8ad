// Package markdown writes a report for a pull request or a job summary. It keeps to a size limit by leaving out the least urgent
// findings, and says how many those are. The user's text never becomes markup, a link or a mention.
//
// This package is not part of the promised Go API, and may change in any release.
package markdown

import (
	"fmt"
	"io"
	"regexp"
	"slices"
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
)

// Format is the report format "markdown".
type Format struct{}

// reportStart matches the start of a file in this format.
var reportStart = regexp.MustCompile(`\A\s*## codeinfra: `)

// Recognize reports whether a file that starts and ends with these bytes was written in this format.
func (Format) Recognize(start, _ []byte) bool { return reportStart.Match(start) }

// Write writes the report within the size of a comment on a pull request.
func (Format) Write(w io.Writer, r *report.Report, _ bool) error {
	return WriteWithin(w, r, commentLimit)
}

// WriteWithin writes the report in at most limit bytes. The limit must be at least MinLimit.
func WriteWithin(w io.Writer, r *report.Report, limit int) error {
	// What follows the findings is made first, so that they cannot crowd it out.
	tail := &page{room: limit / 4}
	tail.list("Stacks", "", false, len(r.Stacks), stackItems(r))
	tail.WriteString(compliance(r, limit/5))
	notes := allNotes(r)
	tail.list("Notes", "", false, len(notes), func(i int) string { return "- " + notes[i] + "\n" })

	result, totals := view.Verdict(r)
	p := &page{}
	fmt.Fprintf(p, "## %s: %s\n\n%s.\n", view.ToolName, result, totals)
	p.room = limit - p.Len() - tail.Len() - len(view.Sections)*listOverhead
	grouped := make([][]*view.Entry, len(view.Sections))
	for _, e := range view.Entries(r) {
		grouped[e.Section] = append(grouped[e.Section], e)
	}
	for i, group := range grouped {
		var remark string
		if len(group) > 0 && group[0].Status != pipeline.Error && view.Sections[i].Remark != "" {
			remark = ": " + view.Sections[i].Remark
		}
		urgent := slices.ContainsFunc(group, func(e *view.Entry) bool { return e.StopsRun() || e.MayBlockLater() })
		p.list(view.Sections[i].Title, remark, !urgent, len(group), func(j int) string { return entryItem(group[j]) })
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
