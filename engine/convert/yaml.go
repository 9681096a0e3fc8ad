package convert

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/codeinfra/codeinfra/internal/diag"
)

const (
	// maxFlowWidth is the length of the longest list or map that is written on one line.
	maxFlowWidth = 80
	// maxPlainNumber is the length of the longest number that YAML is sure to read as one.
	maxPlainNumber = 300
)

// yamlFile writes a tree as YAML. The YAML library's encoder is of no use here, since it writes no blank lines, and
// moves comments.
type yamlFile struct {
	bytes.Buffer
	// isLiteral is set for a stack's file, whose strings are no templates.
	isLiteral bool
	// origins has the place in the source of each line.
	origins []diag.Position
	at      diag.Position
}

func (f *yamlFile) line(text string) {
	if text == "" && (f.Len() == 0 || bytes.HasSuffix(f.Bytes(), []byte("\n\n"))) {
		return
	}
	f.WriteString(text + "\n")
	for range strings.Count(text, "\n") + 1 {
		f.origins = append(f.origins, f.at)
	}
}

func (f *yamlFile) comments(lines []string, indent int) {
	for _, line := range lines {
		f.line(indented(line, indent))
	}
}

// block writes the entries of a list or a map on lines of their own. lead takes the place of the first one's indentation.
func (f *yamlFile) block(v *value, indent int, lead string) {
	outer := f.at
	for i, e := range v.written() {
		if f.at = outer; e.at.File != "" {
			f.at = e.at
		}
		above, start := e.above, strings.Repeat(" ", indent)
		if i == 0 {
			above = withoutLeadingBlanks(above)
		}
		if i == 0 && lead != "" {
			f.comments(above, len(lead)-len(strings.TrimLeft(lead, " ")))
			start = lead
		} else {
			f.comments(above, indent)
		}
		if v.kind == kindList {
			f.item(e, start+"-", indent, true)
		} else {
			f.item(e, start+f.key(e.key, false)+":", indent, false)
		}
	}
	f.at = outer
	f.comments(withoutTrailingBlanks(v.below), indent)
}

// item writes an entry's value after its key or its dash.
func (f *yamlFile) item(e *entry, start string, indent int, inList bool) {
	v, end := e.value, strings.TrimRight(" "+e.beside, " ")
	flow, fits := f.flow(v)
	switch {
	case v.isCollection() && len(v.written()) == 0:
		f.line(start + " " + map[kind]string{kindList: "[]", kindMap: "{}"}[v.kind] + end)
		f.comments(withoutTrailingBlanks(v.below), indent+2)
	case v.isCollection() && fits && len(flow) <= maxFlowWidth:
		f.line(start + " " + flow + end)
	case v.isCollection() && inList && end == "":
		f.block(v, indent+2, start+" ")
	case v.isCollection():
		f.line(start + end)
		f.block(v, indent+2, "")
	default:
		text, isString := f.text(v)
		if header := literalHeader(text); header != "" {
			f.line(start + " " + header + end + "\n" + indented(strings.TrimSuffix(text, "\n"), indent+2))
			return
		} else if isString {
			text = scalar(text, false)
		}
		f.line(start + " " + text + end)
	}
}

// text returns what a scalar is to be read as, and whether that is a string.
func (f *yamlFile) text(v *value) (text string, isString bool) {
	switch {
	case v.kind == kindExpression, v.kind == kindWord && len(v.text) > maxPlainNumber && !f.isLiteral:
		return "${" + v.text + "}", true
	case v.kind != kindTemplate:
		return v.text, v.kind == kindVerbatim
	case f.isLiteral:
		return v.parts[0].text, true
	default:
		return bareTemplate(v.parts), true
	}
}

func (f *yamlFile) key(name string, inFlow bool) string {
	text, _ := f.text(literal(name))
	return scalar(text, inFlow)
}

// flow returns a value on one line, and reports whether it may be written so.
func (f *yamlFile) flow(v *value) (string, bool) {
	if !v.isCollection() {
		text, isString := f.text(v)
		if isString {
			return scalar(text, true), !strings.Contains(text, "\n")
		}
		return text, true
	}
	if !v.oneLine && len(v.entries) > 0 || v.hasComments() || len(v.entries) > maxFlowWidth {
		return "", false
	}
	var items []string
	for _, e := range v.written() {
		text, fits := f.flow(e.value)
		if !fits || len(text) > maxFlowWidth {
			return "", false
		} else if v.kind == kindMap {
			text = f.key(e.key, true) + ": " + text
		}
		items = append(items, text)
	}
	if v.kind == kindMap {
		return "{" + strings.Join(items, ", ") + "}", true
	}
	return "[" + strings.Join(items, ", ") + "]", true
}

// literalHeader returns the header of a literal block for a string of several lines, or "" if it needs quotes.
func literalHeader(text string) string {
	content, endsLine := strings.CutSuffix(text, "\n")
	if !strings.Contains(text, "\n") || !isPrintable(text) || strings.TrimSpace(content[strings.LastIndex(content, "\n")+1:]) == "" {
		return ""
	}
	header := "|"
	if unicode.IsSpace(rune(text[0])) {
		header += "2"
	}
	if !endsLine {
		header += "-"
	}
	return header
}

// scalar returns a string on one line, in quotes unless every version of YAML reads it as it is.
func scalar(text string, inFlow bool) string {
	switch {
	case !isPrintable(text) || strings.ContainsAny(text, "\n\t"):
		return strconv.Quote(text) // YAML has all of Go's escapes.
	case isPlain(text) && (!inFlow || !strings.ContainsAny(text, ",[]{}:?")):
		return text
	case strings.ContainsAny(text, `"\`):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	default:
		return `"` + text + `"`
	}
}

func isPlain(text string) bool {
	if strings.Trim(text, "0123456789_:.+-") == "" || strings.HasSuffix(text, " ") || strings.HasSuffix(text, ":") ||
		strings.Contains(text, ": ") || strings.Contains(text, " #") {
		return false
	}
	first := []rune(text)[0]
	startsWell := unicode.IsLetter(first) || unicode.IsDigit(first) || strings.ContainsRune("$/_", first) ||
		strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../")
	return startsWell && (&yaml.Node{Kind: yaml.ScalarNode, Value: text}).ShortTag() == "!!str" &&
		!slices.Contains([]string{"y", "n", "yes", "no", "on", "off"}, strings.ToLower(text))
}

func withoutLeadingBlanks(lines []string) []string {
	for len(lines) > 0 && lines[0] == "" {
		lines = lines[1:]
	}
	return lines
}

func withoutTrailingBlanks(lines []string) []string {
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}
