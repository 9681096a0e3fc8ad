package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
	"github.com/codeinfra/codeinfra/internal/printer"
)

const (
	// maxSubjects is how many resources a folded line names, if they fit.
	maxSubjects = 3
	// minSubjectWidth is how many characters of an address are kept, however narrow the terminal is.
	minSubjectWidth = 16
)

// folded writes a line for each policy of a group, and then what the verdicts that may block later wait for.
func (t writer) folded(group view.Group) {
	folds := group.ByPolicy(t.Report)
	severityWidth := words.Widest(folds, func(f view.Fold) string { return string(f.Severity) })
	for _, f := range folds {
		severity, rule := fmt.Sprintf("  %-*s ", severityWidth, f.Severity), fmt.Sprintf("%s (%s): ", f.Rule, f.Count)
		subjects := t.subjects(f.Subjects, t.Width()-utf8.RuneCountInString(severity+rule))
		t.Line(group.Style.Of("%s", severity), printer.Plain("%s", rule), printer.Faint.Of("%s", subjects))
	}
	var awaited []string
	for _, f := range group.Findings {
		if f.MayBlockLater() {
			awaited = append(awaited, f.WaitsFor...)
		}
	}
	if len(awaited) == 0 {
		return
	}
	slices.Sort(awaited)
	text := words.Abridge(slices.Compact(awaited))
	if slices.ContainsFunc(awaited, func(name string) bool { return strings.HasPrefix(name, "var.") }) {
		text += "; --var or --var-file gives a variable its value"
	}
	t.Paragraph(printer.Faint.Of("  waiting for "), printer.Printable(text))
}

// subjects lists as many of the first names as fit in room, and counts the rest. It always has the first, which is cut short only
// on a terminal.
func (t writer) subjects(names []string, room int) string {
	more := func(shown int) string {
		if shown == len(names) {
			return ""
		}
		return fmt.Sprintf(", +%d", len(names)-shown)
	}
	for n := min(len(names), maxSubjects); n > 0; n-- {
		if text := strings.Join(names[:n], ", ") + more(n); utf8.RuneCountInString(text) <= room {
			return text
		}
	}
	if t.display.Width == 0 {
		return names[0] + more(1)
	}
	// The end of an address tells more than the modules and the type at its start.
	first, keep := []rune(names[0]), max(room-len(more(1)), minSubjectWidth)
	if len(first) > keep {
		return "…" + string(first[len(first)-keep+1:]) + more(1)
	}
	return names[0] + more(1)
}
