package shape

import (
	"fmt"
	"strconv"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Problem is one way in which a value does not fit its schema. It shows no value.
type Problem struct {
	// Path never has a key of a secret.
	Path resource.Path
	// Summary says what is wrong, and Detail, which may be empty, what to do.
	Summary, Detail string
}

// Conform gives a configuration the shape, the types and the secret marks of t.
func (t *Type) Conform(inputs resource.Value) (resource.Value, []Problem) {
	if inputs.IsNull() {
		inputs = resource.Map()
	}
	if inputs.Kind() != resource.KindMap {
		return resource.Null(), []Problem{{Summary: "expected a mapping of attributes, got " + inputs.Kind().String()}}
	}
	c := conformer{config: true}
	conformed := c.object(t, inputs, nil)
	for i, problem := range c.problems {
		c.problems[i].Path = Showable(problem.Path, conformed)
	}
	return t.MarkSensitive(conformed), c.problems
}

// Fit returns a stored object with every attribute of t, if it has no others
// and all have the right types.
func (t *Type) Fit(stored resource.Value) (resource.Value, bool) {
	var c conformer
	fitted := c.value(t, stored, nil)
	return fitted, len(c.problems) == 0
}

// conformer gives a value the shape of a type, and collects what does not fit.
type conformer struct {
	// config turns on conversions, and the rules about what a user must and may assign.
	config   bool
	problems []Problem
}

func (c *conformer) report(path resource.Path, summary, detail string) {
	c.problems = append(c.problems, Problem{path, summary, detail})
}

func (c *conformer) value(t *Type, v resource.Value, path resource.Path) resource.Value {
	if v.IsNull() {
		return resource.Null()
	}
	if v.IsUnknown() {
		return v
	}
	return secretIf(v.IsSecret(), c.known(t, v, path))
}

func (c *conformer) known(t *Type, v resource.Value, path resource.Path) resource.Value {
	if c.config {
		v = convert(t, v)
	}
	switch {
	case t.kind == kindDynamic && v.Kind() > resource.KindUnknown:
		c.report(path, "expected plain data, got "+v.Kind().String(), "")
		return v
	case t.kind != kindDynamic && v.Kind() != t.valueKind():
		c.report(path, fmt.Sprintf("expected %s, got %s", kindNames[t.kind], v.Kind()), "")
		return v
	case t.kind == kindTuple && v.Len() != len(t.members):
		c.report(path, fmt.Sprintf("expected %d items, got %d", len(t.members), v.Len()), "")
		return v
	case t.kind == kindObject:
		return c.object(t, v, path)
	}
	v = v.MapChildren(func(s resource.Segment, child resource.Value) resource.Value {
		return c.value(t.child(s), child, path.Append(s))
	})
	if t.kind == kindSet {
		return t.element.distinct(v)
	}
	return v
}

// convert makes the conversions that Terraform makes between primitive types, and turns a single block into a list of one. It
// returns v as it is if there is none to make.
func convert(t *Type, v resource.Value) resource.Value {
	switch from := v.Kind(); {
	case t.kind == kindString && v.Spelling() != "":
		return resource.String(v.Spelling())
	case t.kind == kindString && from == resource.KindBool:
		return resource.String(strconv.FormatBool(v.IsTrue()))
	case t.kind == kindString && from == resource.KindNumber:
		if text, ok := plainDecimal(v.Text()); ok {
			return resource.String(text)
		}
	case t.kind == kindNumber && from == resource.KindString:
		if number, ok := parseNumber(v.Text()); ok {
			return number
		}
	case t.kind == kindBool && from == resource.KindString:
		switch v.Text() {
		case "true", "1":
			return resource.Bool(true)
		case "false", "0":
			return resource.Bool(false)
		}
	case (t.kind == kindList || t.kind == kindSet) && t.element.kind == kindObject && from == resource.KindMap:
		return resource.List(v)
	}
	return v
}

func (c *conformer) object(t *Type, v resource.Value, path resource.Path) resource.Value {
	for name := range v.Fields() {
		switch {
		case t.attribute(name) != noAttribute:
		case v.IsSecret():
			c.report(path, "unknown attribute in a secret value", "")
		default:
			c.report(path.Append(resource.Key(name)), "unknown attribute", diag.Suggest(name, t.assignable()))
		}
	}
	fields := make([]resource.Field, len(t.attributes))
	for i := range t.attributes {
		a := &t.attributes[i]
		given, _ := v.Field(a.name)
		// A loop gives a list, and who writes it may not know that the block is a single one.
		if c.config && a.block && a.of.kind == kindObject && given.Kind() == resource.KindList && given.Len() <= 1 {
			given = secretIf(given.IsSecret(), at(given, resource.Index(0)))
		}
		if given.IsNull() && a.neverNull {
			given = a.of.empty()
		}
		here := path.Append(resource.Key(a.name))
		fields[i] = resource.Field{Name: a.name, Value: c.value(a.of, given, here)}
		if c.config {
			c.checkAssignment(a, fields[i].Value, here)
		}
	}
	return resource.Map(fields...)
}

// checkAssignment checks that an attribute is set if it must be and only if it may be, and that a block occurs as often as it may.
func (c *conformer) checkAssignment(a *attribute, v resource.Value, path resource.Path) {
	switch {
	case a.required && v.IsNull():
		c.report(path, "missing required attribute", "")
	case !a.required && !a.optional && !v.IsNull():
		c.report(path, "the provider computes this attribute, so it cannot be set", "")
	case v.Kind() != resource.KindList:
	case v.Len() < a.minItems:
		c.report(path, "missing required block", fmt.Sprintf("give at least %d", a.minItems))
	// Elements of a set may yet turn out to be the same.
	case a.maxItems > 0 && v.Len() > a.maxItems && (a.of.kind != kindSet || !v.HasUnknown()):
		c.report(path, "too many blocks", fmt.Sprintf("give at most %d", a.maxItems))
	case a.neverNull:
		for i, block := range v.Items() {
			if block.IsNull() {
				c.report(path.Append(resource.Index(i)), "a block cannot be null", "")
			}
		}
	}
}

// assignable returns the names of the attributes that a configuration may set.
func (t *Type) assignable() []string {
	var names []string
	for _, a := range t.attributes {
		if a.required || a.optional {
			names = append(names, a.name)
		}
	}
	return names
}

// distinct removes repeats from a set whose elements have the type t. It keeps the first, with the secret marks of all. Elements
// with unknowns are never repeats.
func (t *Type) distinct(set resource.Value) resource.Value {
	kept := make([]resource.Value, 0, set.Len())
	positions := make(map[string]int, set.Len())
	for _, element := range set.Items() {
		key := t.key(element, exactly)
		if i, seen := positions[key]; seen && !element.HasUnknown() {
			kept[i] = t.Inherit(kept[i], element)
			continue
		}
		positions[key] = len(kept)
		kept = append(kept, element)
	}
	return resource.List(kept...)
}
