package yamlruntime

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/yamlfield"
)

func (t *sourceText) key(entry yamldoc.Entry) definition.Name {
	return definition.Name{Text: entry.Name, At: t.place(entry.Key)}
}

// name returns the zero Name for a node that does not exist.
func (t *sourceText) name(node yamldoc.Node) definition.Name {
	if !node.Exists() {
		return definition.Name{}
	}
	return definition.Name{Text: node.Text(), At: t.place(node)}
}

// optional is value, but returns nil for a node that does not exist.
func (t *sourceText) optional(node yamldoc.Node) *definition.Value {
	if !node.Exists() {
		return nil
	}
	return t.value(node)
}

func (t *sourceText) value(node yamldoc.Node) *definition.Value {
	switch {
	case node.IsMapping():
		v := &definition.Value{Kind: definition.Map, At: t.place(node)}
		for _, entry := range node.Entries() {
			v.Keys, v.Items = append(v.Keys, t.text(entry.Key)), append(v.Items, t.value(entry.Value))
		}
		return v
	case node.IsSequence():
		v := &definition.Value{Kind: definition.List, At: t.place(node)}
		for _, item := range node.Items() {
			v.Items = append(v.Items, t.value(item))
		}
		return v
	}
	if constant := yamlfield.Value(node); constant.Kind() != resource.KindString {
		return &definition.Value{At: t.place(node), Constant: constant, Text: node.Text()}
	}
	return t.text(node)
}

// text reads a scalar as a string, which may be a template.
func (t *sourceText) text(node yamldoc.Node) *definition.Value {
	text := node.Text()
	if strings.Contains(text, "${") || strings.Contains(text, "%{") {
		return &definition.Value{Kind: definition.Template, At: t.place(node), Text: text}
	}
	return &definition.Value{At: t.place(node), Constant: resource.String(text), Text: text}
}
