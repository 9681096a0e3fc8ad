package view

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
	"github.com/codeinfra/codeinfra/internal/lazy"
)

const (
	// diffContext is how many unchanged characters are kept on each side of a change in a long value.
	diffContext = 30
	// maxHunks bounds the changed places that are shown of one value.
	maxHunks = 20
	ellipsis = "..."
)

// word is a run of letters and digits with what follows it, or the punctuation at the start.
var word = lazy.Regexp(`[\pL\pN]+[^\pL\pN]*|[^\pL\pN]+`)

// Diff returns a line that starts with "- " for each old value, and one that starts with "+ " for each new value.
// A long value is cut to the places where the two differ. The lines are not escaped.
func Diff(edits []report.Edit) []string {
	var lines []string
	for _, edit := range edits {
		before, after := words.Shorten(edit.Before), words.Shorten(edit.After)
		if !edit.Before.IsNull() && !edit.After.IsNull() {
			before, after = differingParts(edit.Before.String(), edit.After.String())
		}
		if !edit.Before.IsNull() {
			lines = append(lines, "- "+edit.Path+" = "+before)
		}
		if !edit.After.IsNull() {
			lines = append(lines, "+ "+edit.Path+" = "+after)
		}
	}
	return lines
}

// FixDiff returns the lines of a finding's whole fix: its own edits, and then those of its companions. diff makes the
// lines of edits, as Diff does.
func FixDiff(f *report.Finding, diff func([]report.Edit) []string) []string {
	lines := diff(f.Fix)
	for _, companion := range f.Companions {
		if companion.Address != "" {
			for _, line := range diff(companion.Fix) {
				lines = append(lines, line[:2]+companion.Address+"."+line[2:])
			}
			continue
		}
		lines = append(lines, "+ "+companion.Type+" {")
		for _, name := range slices.Sorted(maps.Keys(companion.References)) {
			lines = append(lines, fmt.Sprintf("+   %s = %s.%s", name, f.Address, companion.References[name]))
		}
		for _, line := range diff(companion.Fix) {
			lines = append(lines, "+  "+line[1:])
		}
		lines = append(lines, "+ }")
	}
	return lines
}

// differingParts shortens two texts to the places where they differ.
func differingParts(before, after string) (shownBefore, shownAfter string) {
	switch {
	case before == after: // The difference is masked.
		shown := cutEnd([]rune(before), words.MaxValueLength)
		return shown, shown + " (a hidden part has changed)"
	case max(len([]rune(before)), len([]rune(after))) <= words.MaxValueLength:
		return before, after
	}
	hunks := wordHunks(before, after)
	var old, now []string
	for _, h := range hunks[:min(len(hunks), maxHunks)] {
		a, b := trimShared([]rune(h.before), []rune(h.after))
		old, now = append(old, a), append(now, b)
	}
	shownBefore, shownAfter = excerpt(before, old), excerpt(after, now)
	if more := len(hunks) - maxHunks; more > 0 {
		shownAfter += fmt.Sprintf(" (and %d more changes)", more)
	}
	return shownBefore, shownAfter
}

// hunk is one changed place, with a few words around it.
type hunk struct{ before, after string }

// wordHunks compares two texts without line breaks word by word.
func wordHunks(before, after string) []hunk {
	lines := func(text string) []byte { return []byte(strings.Join(word().FindAllString(text, -1), "\n") + "\n") }
	var hunks []hunk
	for _, unified := range strings.Split(string(diff.Diff("", lines(before), "", lines(after))), "\n@@")[1:] {
		var old, now strings.Builder
		_, body, _ := strings.Cut(unified, "\n")
		for line := range strings.Lines(body) {
			text := strings.TrimSuffix(line[1:], "\n")
			if line[0] != '+' {
				old.WriteString(text)
			}
			if line[0] != '-' {
				now.WriteString(text)
			}
		}
		hunks = append(hunks, hunk{old.String(), now.String()})
	}
	return hunks
}

// trimShared drops all but diffContext characters of what two texts start and end with.
func trimShared(a, b []rune) (string, string) {
	start, end, shorter := 0, 0, min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	start, end = max(start-diffContext, 0), max(end-diffContext, 0)
	return cutMiddle(a[start : len(a)-end]), cutMiddle(b[start : len(b)-end])
}

// cutMiddle keeps both ends of a long change, since those are known to differ.
func cutMiddle(text []rune) string {
	if len(text) <= 2*words.MaxValueLength {
		return string(text)
	}
	return cutEnd(text, words.MaxValueLength) + string(text[len(text)-words.MaxValueLength:])
}

// cutEnd returns the first length characters, and an ellipsis if there are more.
func cutEnd(text []rune, length int) string {
	if len(text) > length {
		return string(text[:length]) + ellipsis
	}
	return string(text)
}

// excerpt joins parts of a text with ellipses, and adds one at either end at which the text goes on.
func excerpt(whole string, parts []string) string {
	shown := strings.Join(parts, ellipsis)
	if first, _, _ := strings.Cut(parts[0], ellipsis); !strings.HasPrefix(whole, first) {
		shown = ellipsis + shown
	}
	if last := strings.Split(parts[len(parts)-1], ellipsis); !strings.HasSuffix(whole, last[len(last)-1]) {
		shown += ellipsis
	}
	return shown
}
