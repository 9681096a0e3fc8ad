package config

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/engine/program/internal/yamlfield"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Declaration is one name that a program takes from its stack's configuration.
type Declaration struct {
	Name string
	// At is where the program declares the name.
	At diag.Position
	// Kind is the kind that every value must have, or KindNull if any will do.
	Kind resource.Kind
	// Typed means that the program states Kind. Otherwise Kind is that of the default, or else string.
	Typed bool
	// Constraint is set if the type says more than a kind, or is any. It then decides which values fit.
	Constraint *Constraint
	// Secret means that a value must be encrypted in the stack's file, and is marked secret wherever it comes from.
	Secret bool
	// TakesNull means that null in the stack's file is a value, as it is in a tfvars file. Otherwise it sets nothing.
	TakesNull bool
	// Default computes the value to use if none is given, and is called only then. It is nil if there is no default.
	Default func() (resource.Value, *diag.Error)
}

// Constraint is a type such as list(number).
type Constraint struct {
	Text string
	// Convert returns a value as one of the type, and whether it can be one.
	Convert func(resource.Value) (resource.Value, bool)
}

// Declarations are all the names that a program declares, by name.
type Declarations map[string]*Declaration

// FromNode reads a YAML value, and reports whether it has the declared kind. Where a string is declared, any scalar
// counts as the text that it is written with.
func (d *Declaration) FromNode(node yamldoc.Node) (resource.Value, bool) {
	if d.Constraint != nil {
		return d.Constraint.Convert(yamlfield.Value(node))
	}
	if d.Kind == resource.KindString && !node.IsMapping() && !node.IsSequence() {
		return resource.String(node.Text()), true
	}
	v := yamlfield.Value(node)
	if d.Typed && !node.IsMapping() && !node.IsSequence() {
		// A value that is declared a number or a bool is never used as text, so it needs no spelling.
		v = node.Value()
	}
	return v, v.Kind() == d.Kind
}

// fromText reads a value from a flag, a variable or a decrypted secret. A string is taken as it is; any other kind is
// parsed as YAML, which includes JSON. Where any kind will do, only text that starts with a bracket or a brace is parsed.
func (d *Declaration) fromText(text string) (resource.Value, bool) {
	if d.Kind == resource.KindString || d.Kind == resource.KindNull && strings.IndexAny(text, "[{") != 0 {
		return resource.String(text), true
	}
	document := yamldoc.Parse([]byte(text), diag.Position{}, diag.Config)
	v, ok := d.FromNode(document.Root())
	return v, ok && document.Err() == nil
}

// WrongType returns the error for a value of another kind; from names its source. It does not quote the value.
func (d *Declaration) WrongType(at diag.Position, from string) *diag.Error {
	return diag.Errorf(diag.Config, at, "the config %q must be a %s, and the value from %s is not", d.Name, d.typeName(), from)
}

func (d *Declaration) typeName() string {
	if d.Constraint != nil {
		return d.Constraint.Text
	}
	return d.Kind.String()
}
