package convert

import (
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// UnknownFunc returns the term that stands for the unknown value v. The path is valid only during the call.
type UnknownFunc func(path resource.Path, v resource.Value) *ast.Term

// Converter turns values into terms. It is not safe for concurrent use.
type Converter struct {
	unknown   UnknownFunc
	keepNulls bool
	restKey   *ast.Term
	// path leads to the value that is being converted.
	path resource.Path
	// keys caches the terms of field names, most of which recur. It is nil in a converter that is used once.
	keys map[string]*ast.Term
}

const maxCachedKeys = 4096

// New returns a converter for the values of resources. It leaves null fields out, so that a policy sees them as absent.
// An open map gets the further key restKey, with an unknown value.
func New(unknown UnknownFunc, restKey *ast.Term) *Converter {
	return &Converter{unknown: unknown, restKey: restKey, keys: map[string]*ast.Term{}}
}

// Term converts v, which lies at the given path of a resource.
func (c *Converter) Term(v resource.Value, at ...resource.Segment) *ast.Term {
	c.path = append(c.path[:0], at...)
	return c.term(v)
}

// Data converts a value that has no unknowns, and keeps its null fields.
func Data(v resource.Value) *ast.Term { return Document(v, nil) }

// Document converts a value that may have unknowns, and keeps its null fields, as decoding its JSON would.
func Document(v resource.Value, unknown UnknownFunc) *ast.Term {
	return (&Converter{unknown: unknown, keepNulls: true}).term(v)
}

func (c *Converter) term(v resource.Value) *ast.Term {
	switch v.Kind() {
	case resource.KindNull:
		return ast.InternedNullTerm
	case resource.KindBool:
		return ast.InternedTerm(v.IsTrue())
	case resource.KindNumber:
		return ast.NewTerm(withoutZeroFraction(v.Text()))
	case resource.KindString:
		return ast.StringTerm(v.Text())
	case resource.KindUnknown:
		return c.unknown(c.path, v)
	case resource.KindList:
		items := make([]*ast.Term, v.Len())
		for i, item := range v.Items() {
			items[i] = c.child(resource.Index(i), item)
		}
		return ast.ArrayTerm(items...)
	default:
		fields := make([][2]*ast.Term, 0, usualFields)
		for name, field := range v.Fields() {
			if c.keepNulls || !field.IsNull() {
				fields = append(fields, ast.Item(c.key(name), c.child(resource.Key(name), field)))
			}
		}
		if v.IsOpen() && c.restKey != nil {
			fields = append(fields, ast.Item(c.restKey, c.unknown(c.path, resource.Omitted())))
		}
		return ast.ObjectTerm(fields...)
	}
}

// withoutZeroFraction writes 300.0 as 300, since sprintf and array indexes take only the latter for a whole number.
func withoutZeroFraction(number string) ast.Number {
	if whole, fraction, _ := strings.Cut(number, "."); strings.Trim(fraction, "0") == "" {
		return ast.Number(whole)
	}
	return ast.Number(number)
}

// usualFields is the capacity up to which the fields of an object are collected without a heap allocation.
const usualFields = 16

// child converts a field or an item of the current value.
func (c *Converter) child(at resource.Segment, v resource.Value) *ast.Term {
	c.path = append(c.path, at)
	term := c.term(v)
	c.path = c.path[:len(c.path)-1]
	return term
}

func (c *Converter) key(name string) *ast.Term {
	term := c.keys[name]
	if term == nil {
		if term = ast.StringTerm(name); c.keys != nil && len(c.keys) < maxCachedKeys {
			c.keys[name] = term
		}
	}
	return term
}
