package markdown

import (
	"regexp"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
	"github.com/codeinfra/codeinfra/internal/lazy"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// maxInline is how many characters of one piece of the user's text are shown.
const maxInline = 600

var (
	// plainWord matches a word that has no special meaning to Markdown, or to the code hosts that add mentions, links and emoji.
	plainWord = lazy.Regexp(`^\(?[\pL\pN]+([-'][\pL\pN]+)*\)?[,.;:]?$`)
	// closingMark matches text that ends with a sentence's full stop or comma, which a reader should not copy as part of a name.
	closingMark = lazy.Regexp(`[\pL\pN"\])}][.,]$`)
	backticks   = regexp.MustCompile("`+")
)

// code returns any text as a code span. It is not for a table's cell, where a pipe ends a span.
func code(text string) string {
	text = words.Clip(printer.Printable(text), maxInline)
	runs := map[string]bool{}
	for _, run := range backticks.FindAllString(text, -1) {
		runs[run] = true
	}
	// The shortest fence that will do: GitHub knows none longer than 80.
	fence := "`"
	for runs[fence] {
		fence += "`"
	}
	if len(runs) > 0 || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// prose returns text with everything but its plain words in code spans, because a backslash does not stop a mention. The result
// must not be put at the start of a line.
func prose(text string) string {
	var parts, special []string
	endSpan := func() {
		if len(special) > 0 {
			span, mark := strings.Join(special, " "), ""
			if closingMark().MatchString(span) {
				span, mark = span[:len(span)-1], span[len(span)-1:]
			}
			parts, special = append(parts, code(span)+mark), nil
		}
	}
	for word := range strings.FieldsSeq(words.Clip(printer.Printable(text), maxInline)) {
		if plainWord().MatchString(word) {
			endSpan()
			parts = append(parts, word)
		} else {
			special = append(special, word)
		}
	}
	endSpan()
	return strings.Join(parts, " ")
}
