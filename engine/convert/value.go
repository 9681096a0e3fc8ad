package convert

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/internal/diag"
)

type kind uint8

const (
	// kindWord is a number, a bool or null, which YAML and HCL write alike.
	kindWord kind = iota
	// kindVerbatim is a string that a program does not read as a template, such as a type or a description.
	kindVerbatim
	kindTemplate
	kindExpression
	kindList
	kindMap
)

// value is a part of the converted program. It can be written as YAML or, inside an expression, as HCL.
type value struct {
	kind kind
	// text is a word, a verbatim string, or an expression in HCL.
	text    string
	parts   []part
	entries []*entry
	// oneLine means that the source has the list or the map on one line.
	oneLine bool
	// below has the comments after the last entry.
	below []string
}

// entry is an item of a list or a map.
type entry struct {
	key string
	// isComputed means that key is an expression in HCL.
	isComputed bool
	value      *value
	// above has lines of comments, and "" for a blank line. beside is a comment at the end of the entry's line.
	above  []string
	beside string
	// omitEmpty leaves the entry out if its value is a list or a map with nothing to write.
	omitEmpty bool
	// at is the place in the source, if the entry has one.
	at diag.Position
}

func word(text string) *value       { return &value{kind: kindWord, text: text} }
func verbatim(text string) *value   { return &value{kind: kindVerbatim, text: text} }
func expression(text string) *value { return &value{kind: kindExpression, text: text} }
func literal(text string) *value    { return &value{kind: kindTemplate, parts: []part{{text: text}}} }
func newMap() *value                { return &value{kind: kindMap} }
func newList() *value               { return &value{kind: kindList} }

// put appends an entry to a map, or with the key "" to a list.
func (v *value) put(key string, item *value) *entry {
	return v.add(&entry{key: key, value: item})
}

func (v *value) add(e *entry) *entry {
	v.entries = append(v.entries, e)
	return e
}

// section appends a list or a map that is written only if it gets an entry, and returns it.
func (v *value) section(key string, item *value) *value {
	v.put(key, item).omitEmpty = true
	return item
}

func (v *value) isCollection() bool { return v.kind == kindList || v.kind == kindMap }

// written returns the entries that are not left out.
func (v *value) written() []*entry {
	return slices.DeleteFunc(slices.Clone(v.entries), func(e *entry) bool {
		return e.omitEmpty && len(e.value.below) == 0 && len(e.value.written()) == 0
	})
}

func (v *value) hasComments() bool {
	return len(v.below) > 0 || slices.ContainsFunc(v.entries, func(e *entry) bool {
		return e.beside != "" || slices.ContainsFunc(e.above, func(line string) bool { return line != "" })
	})
}

// constant returns the tree of a known value.
func constant(v cty.Value) *value {
	switch t := v.Type(); {
	case v.IsNull():
		return word("null")
	case t == cty.String:
		return literal(v.AsString())
	case t == cty.Number:
		return word(v.AsBigFloat().Text('f', -1))
	case t == cty.Bool && v.True():
		return word("true")
	case t == cty.Bool:
		return word("false")
	}
	collection := &value{kind: kindList, oneLine: true}
	if v.Type().IsObjectType() || v.Type().IsMapType() {
		collection = newMap()
	}
	for key, item := range v.Elements() {
		if e := collection.put("", constant(item)); collection.kind == kindMap {
			e.key = key.AsString()
		}
	}
	return collection
}

// hcl returns the value as an expression. Its lines are indented as if it began in the first column.
func (v *value) hcl() string {
	switch v.kind {
	case kindTemplate:
		return quotedTemplate(v.parts)
	case kindList:
		return "[" + v.items(",") + "]"
	case kindMap:
		return "{" + v.items("") + "}"
	default:
		return v.text
	}
}

// items returns the entries as they stand between brackets. On lines of their own, each but the last ends in separator.
func (v *value) items(separator string) string {
	texts := make([]string, len(v.entries))
	for i, e := range v.entries {
		switch texts[i] = e.value.hcl(); {
		case v.kind != kindMap:
		case e.isComputed || hclsyntax.ValidIdentifier(e.key) && e.key != "for":
			texts[i] = e.key + " = " + texts[i]
		default:
			texts[i] = literal(e.key).hcl() + " = " + texts[i]
		}
	}
	if (v.oneLine || len(texts) == 0) && !v.hasComments() {
		return strings.Join(texts, ", ")
	}
	var lines []string
	for i, e := range v.entries {
		if i < len(texts)-1 {
			texts[i] += separator
		}
		lines = append(append(lines, e.above...), strings.TrimSpace(texts[i]+" "+e.beside))
	}
	return "\n" + indented(strings.Trim(strings.Join(append(lines, v.below...), "\n"), "\n"), 2) + "\n"
}

// indented puts spaces before each line that is not empty.
func indented(text string, spaces int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString(strings.Repeat(" ", spaces))
		}
		out.WriteString(line)
	}
	return out.String()
}
