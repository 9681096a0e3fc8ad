package rego

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/pattern"
)

// pendingText is what is known of a pending string. Only shown may ever reach a report.
type pendingText struct {
	pattern func() *pattern.Pattern
	// example returns a value that the string may take, with as much of word in its unknown parts as they allow. For "" it is the sample.
	example func(word string) string
	// hasSample means that all the unknown parts are names and addresses that a provider makes up.
	hasSample bool
	// shown, for a string that a policy formatted, is its wording with the markers of the input in it.
	shown string

	// document, if not null, is the value that the string is the JSON of. decoded and secrets are made from it on first use.
	document resource.Value
	decoded  *ast.Term
	secrets  []resource.Value
}

// markerFor describes the pending value at a path of a step.
func markerFor(step *plan.Step, path resource.Path, v resource.Value) *marker {
	pending := v.Pending()
	m := &marker{reads: []analyzer.Read{{Step: step, Path: path, Pending: pending.WithoutText()}}}
	if pending.IsString() {
		m.text = &pendingText{
			pattern:   sync.OnceValue(func() *pattern.Pattern { return pattern.Parse(pending.Pattern) }),
			example:   func(word string) string { return exampleOf(pending, word) },
			hasSample: pending.Sample != "", document: v.Document(),
		}
	}
	return m
}

func exampleOf(pending resource.Pending, word string) string {
	switch {
	case word == "" && pending.Sample != "":
		return pending.Sample
	case !pending.Document.IsNull():
		encoded, _ := json.Marshal(exampleDocument(pending.Document, word)) // It holds only what JSON can.
		return string(encoded)
	case pending.Pattern != "":
		return pattern.Example(pending.Pattern, word)
	default:
		return word
	}
}

func exampleDocument(v resource.Value, word string) any {
	switch v.Kind() {
	case resource.KindUnknown:
		return exampleOf(v.Pending(), word)
	case resource.KindList:
		items := []any{}
		for _, item := range v.Items() {
			items = append(items, exampleDocument(item, word))
		}
		return items
	case resource.KindMap:
		fields := map[string]any{}
		for name, field := range v.Fields() {
			fields[name] = exampleDocument(field, word)
		}
		return fields
	default:
		plain, _ := ast.JSON(dataTerm(v).Value) // A scalar always converts.
		return plain
	}
}

// textOf returns nil for anything but the marker of a string.
func (t *tracker) textOf(term *ast.Term) *pendingText {
	if m := t.markerOf(term); m != nil {
		return m.text
	}
	return nil
}

func (x *pendingText) isNeverEmpty() bool { return x.pattern().Equals("") == pattern.Never }

// anyString describes a string of which nothing more is known.
func anyString() *pendingText {
	return &pendingText{pattern: pattern.Any, example: func(word string) string { return word }}
}

// textAround describes a text that has the markers of strings in it.
func (t *tracker) textAround(text string) *pendingText {
	known, parts := markerPattern.Split(text, -1), []*pendingText(nil)
	joined := &pendingText{hasSample: true}
	for _, name := range markerPattern.FindAllString(text, -1) {
		part := t.textOf(ast.StringTerm(name))
		if part == nil {
			part = anyString()
		}
		parts, joined.hasSample = append(parts, part), joined.hasSample && part.hasSample
	}
	joined.pattern = sync.OnceValue(func() *pattern.Pattern {
		patterns := []*pattern.Pattern{pattern.Literal(known[0])}
		for i, part := range parts {
			patterns = append(patterns, part.pattern(), pattern.Literal(known[i+1]))
		}
		return pattern.Concat(patterns...)
	})
	joined.example = func(word string) string {
		pieces := []string{known[0]}
		for i, part := range parts {
			pieces = append(pieces, part.example(word), known[i+1])
		}
		return strings.Join(pieces, "")
	}
	return joined
}

// oneOfTexts returns a marker for a string that is one of some values, which is worded as the last is.
// It returns nil unless all of them are strings, and the last is pending.
func (t *tracker) oneOfTexts(values []entry) *ast.Term {
	if len(values) == 0 || t.textOf(values[len(values)-1].value) == nil {
		return nil
	}
	text, from := anyString(), doubtsOf(values)
	var choices []func() *pattern.Pattern
	for _, e := range values {
		if t.typeOf(e.value) != "string" {
			return nil
		}
		choices, from = append(choices, t.textAround(textIn(e.value)).pattern), append(from, t.markersIn(e.value)...)
	}
	text.shown = t.textOf(values[len(values)-1].value).shown
	text.pattern = sync.OnceValue(func() *pattern.Pattern {
		patterns := make([]*pattern.Pattern, len(choices))
		for i, choice := range choices {
			patterns[i] = choice()
		}
		return pattern.Union(patterns...)
	})
	return t.newMarker(&marker{reads: readsOf(from), text: text})
}

// anyOf returns a regular expression for one of some texts.
func anyOf(texts []string) string {
	quoted := []string{`[^\x00-\x{10FFFF}]`} // With no texts, nothing matches.
	for _, text := range texts {
		quoted = append(quoted, regexp.QuoteMeta(text))
	}
	return "(?:" + strings.Join(quoted, "|") + ")"
}
