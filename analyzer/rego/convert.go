package rego

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// converter turns values into Rego terms. Secrets are in the clear.
type converter struct {
	// pending returns the term for an unknown value.
	pending   func(resource.Path, resource.Pending) *ast.Term
	keepNulls bool
}

// dataTerm converts a value that has no unknowns, as it is.
func dataTerm(v resource.Value) *ast.Term { return converter{keepNulls: true}.term(v, nil) }

// convert converts the value at a path of step. Null fields are left out, and unknowns become markers.
func (t *tracker) convert(v resource.Value, step *plan.Step, at resource.Path) *ast.Term {
	return converter{pending: func(path resource.Path, pending resource.Pending) *ast.Term {
		return t.newMarker(&marker{reads: []analyzer.Read{{Step: step, Path: slices.Clone(path), Pending: pending}}})
	}}.term(v, at)
}

func (c converter) term(v resource.Value, at resource.Path) *ast.Term {
	switch v.Kind() {
	case resource.KindNull:
		return ast.InternedNullTerm
	case resource.KindBool:
		return ast.InternedTerm(v.IsTrue())
	case resource.KindNumber:
		return ast.NumberTerm(json.Number(v.Text()))
	case resource.KindString:
		return ast.StringTerm(v.Text())
	case resource.KindUnknown:
		return c.pending(at, v.Pending())
	case resource.KindList:
		items := make([]*ast.Term, v.Len())
		for i, item := range v.Items() {
			items[i] = c.term(item, append(at, resource.Index(i)))
		}
		return ast.ArrayTerm(items...)
	default:
		fields := make([][2]*ast.Term, 0, v.Len())
		at = slices.Grow(at, 1)
		for name, field := range v.Fields() {
			if c.keepNulls || !field.IsNull() {
				fields = append(fields, ast.Item(ast.StringTerm(name), c.term(field, append(at, resource.Key(name)))))
			}
		}
		return ast.ObjectTerm(fields...)
	}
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
		err := e.iterate(term, func(_, element *ast.Term) error {
			value, err := e.valueOf(element)
			items = append(items, value)
			return err
		})
		return resource.List(items...), err
	}
}
