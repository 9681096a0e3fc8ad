package rego

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// converter turns values into Rego terms. Secrets are in the clear.
type converter struct {
	// markers issues those for the unknowns of step. Without it, there must be none.
	markers   *tracker
	step      *plan.Step
	keepNulls bool
	// inText means that the value is a document in the string at path, which so leads to each part of it.
	inText bool
	// path leads to the value at hand.
	path resource.Path
	// keys has the terms of some names, since most come again and again.
	keys map[string]*ast.Term
}

const mostKeysKept = 4096

// dataTerm converts a value that has no unknowns, as it is.
func dataTerm(v resource.Value) *ast.Term { return (&converter{keepNulls: true}).term(v) }

// convert converts the value at a path of step. Null fields are left out, and unknowns become markers.
func (e *evaluator) convert(v resource.Value, step *plan.Step, at ...resource.Segment) *ast.Term {
	c := &e.converter
	c.step, c.path = step, append(c.path[:0], at...)
	return c.term(v)
}

func (c *converter) term(v resource.Value) *ast.Term {
	switch v.Kind() {
	case resource.KindNull:
		return ast.InternedNullTerm
	case resource.KindBool:
		return ast.InternedTerm(v.IsTrue())
	case resource.KindNumber:
		return ast.NumberTerm(plainest(v.Text()))
	case resource.KindString:
		return ast.StringTerm(v.Text())
	case resource.KindUnknown:
		return c.markers.newMarker(markerFor(c.step, append(resource.Path(nil), c.path...), v))
	case resource.KindList:
		items := make([]*ast.Term, v.Len())
		for i, item := range v.Items() {
			items[i] = c.part(resource.Index(i), item)
		}
		return ast.ArrayTerm(items...)
	default:
		fields := make([][2]*ast.Term, 0, usualFields)
		for name, field := range v.Fields() {
			if c.keepNulls || !field.IsNull() {
				fields = append(fields, ast.Item(c.key(name), c.part(resource.Key(name), field)))
			}
		}
		return ast.ObjectTerm(fields...)
	}
}

// plainest writes 300.0 as 300, since only that is a whole number to sprintf and to an index.
func plainest(number string) json.Number {
	if whole, fraction, _ := strings.Cut(number, "."); strings.Trim(fraction, "0") == "" {
		return json.Number(whole)
	}
	return json.Number(number)
}

// usualFields fit on the stack.
const usualFields = 16

func (c *converter) part(at resource.Segment, v resource.Value) *ast.Term {
	if c.inText {
		return c.term(v)
	}
	c.path = append(c.path, at)
	term := c.term(v)
	c.path = c.path[:len(c.path)-1]
	return term
}

func (c *converter) key(name string) *ast.Term {
	term := c.keys[name]
	if term == nil {
		if term = ast.StringTerm(name); c.keys != nil && len(c.keys) < mostKeysKept {
			c.keys[name] = term
		}
	}
	return term
}

// valueOf converts a term that a policy made. What came from a secret is secret again.
func (e *evaluator) valueOf(term *ast.Term) (resource.Value, error) {
	switch v := term.Value.(type) {
	case ast.Null:
		return resource.Null(), nil
	case ast.Boolean:
		return resource.Bool(bool(v)), nil
	case ast.Number:
		return resource.Number(json.Number(v)), nil
	case ast.String:
		if e.isSecret(string(v)) {
			return resource.String(string(v)).AsSecret(), nil
		}
		return resource.String(string(v)), nil
	case ast.Object:
		var fields []resource.Field
		err := v.Iter(func(key, element *ast.Term) error {
			name, ok := key.Value.(ast.String)
			if !ok {
				return fmt.Errorf("a key must be a string, not a %s", ast.ValueName(key.Value))
			}
			value, err := e.valueOf(element)
			fields = append(fields, resource.Field{Name: string(name), Value: value})
			return err
		})
		return resource.Map(fields...), err
	default:
		var items []resource.Value
		var err error
		eachElement(v, func(element *ast.Term) {
			if err == nil && !e.readIfMarker(element) {
				var value resource.Value
				value, err = e.valueOf(element)
				items = append(items, value)
			}
		})
		return resource.List(items...), err
	}
}
