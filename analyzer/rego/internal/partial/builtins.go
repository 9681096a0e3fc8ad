package partial

import (
	"math"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/marker"
)

var typeTests = map[*ast.Builtin]string{
	ast.IsArray: "array", ast.IsBoolean: "boolean", ast.IsNull: "null", ast.IsNumber: "number",
	ast.IsObject: "object", ast.IsSet: "set", ast.IsString: "string",
}

// onPending returns the result that a built-in gives whatever the pending parts of its arguments are, or nil if there is none.
// The result may itself hold markers.
func (r *run) onPending(o *operator, arguments []*ast.Term, pending []*marker.Marker) (*ast.Term, error) {
	first, last := arguments[0], arguments[len(arguments)-1]
	answer := func(yes, certain bool) (*ast.Term, error) {
		if !certain {
			return nil, nil
		}
		return ast.InternedTerm(yes), nil
	}
	switch b := o.builtin; {
	case b == ast.Equal || b == ast.NotEqual:
		equal, certain := r.AreEqual(first, last)
		return answer(equal == (b == ast.Equal), certain)
	case b == ast.Member && r.TypeOf(last) != "":
		return answer(r.IsMember(first, last))
	case slices.ContainsFunc(arguments, func(argument *ast.Term) bool { return r.TypeOf(argument) == "" }):
		return nil, nil
	case typeTests[b] != "":
		return answer(r.TypeOf(first) == typeTests[b], true)
	case b == ast.TypeNameBuiltin:
		return ast.StringTerm(r.TypeOf(first)), nil
	case b == ast.Count:
		return r.length(first, pending), nil
	case b == ast.GreaterThan || b == ast.GreaterThanEq || b == ast.LessThan || b == ast.LessThanEq:
		return r.compareBounds(o, arguments)
	case b == ast.ObjectKeys && r.RestOf(first) != nil:
		return r.keysOfOpen(first.Value.(ast.Object)), nil
	case b == ast.Sort:
		return r.sorted(o, first)
	case slices.Contains(astutil.Formatters, b.Name):
		return r.format(o, arguments, pending)
	case r.looksAtNoMarker(b, arguments):
		return r.result(o.call, arguments...)
	default:
		return r.onText(o, arguments, pending)
	}
}

// looksAtNoMarker reports whether a built-in on containers only copies the markers in them, and so can run as it is.
func (r *run) looksAtNoMarker(builtin *ast.Builtin, arguments []*ast.Term) bool {
	if slices.ContainsFunc(arguments, func(argument *ast.Term) bool { return ast.IsScalar(argument.Value) }) {
		return false
	}
	switch builtin {
	case ast.Or:
		return true
	case ast.ArrayConcat:
		first, isArray := arguments[0].Value.(*ast.Array)
		return isArray && r.OpenEnd(first) == nil
	case ast.ObjectKeys:
		_, unsure := r.lengthAtLeast(arguments[0])
		return !r.Read(unsure...)
	case ast.ObjectRemove:
		return len(r.MarkersIn(arguments[1])) == 0
	case ast.ObjectFilter:
		return len(r.MarkersIn(arguments[1])) == 0 && r.RestOf(arguments[0]) == nil
	default:
		return false
	}
}

// keysOfOpen is object.keys of an open object: the keys that it is sure to have, and an open marker for the others.
func (r *run) keysOfOpen(object ast.Object) *ast.Term {
	var keys []*ast.Term
	var unsure assumption
	object.Foreach(func(key, value *ast.Term) {
		if unknown := r.ifUnknown(value); unknown != nil {
			unsure = append(unsure, unknown...)
		} else {
			keys = append(keys, key)
		}
	})
	return ast.SetTerm(append(keys, r.Issue(&marker.Marker{Reads: marker.ReadsOf(unsure), Open: true}))...)
}

// length returns the result of count: a number, or a marker with a lower bound. It returns nil for a pending number.
func (r *run) length(value *ast.Term, pending []*marker.Marker) *ast.Term {
	atLeast := 0
	if text := r.TextOf(value); text != nil && text.IsNeverEmpty() {
		atLeast = 1
	} else if text == nil && r.MarkerOf(value) != nil {
		return nil
	} else if text == nil {
		if atLeast, pending = r.lengthAtLeast(value); len(pending) == 0 {
			return ast.InternedTerm(atLeast)
		}
	}
	return r.Issue(&marker.Marker{Reads: marker.ReadsOf(pending), IsNumber: true, AtLeast: atLeast})
}

// sorted sorts a collection whose only pending part is an open marker. It returns nil for any other.
func (r *run) sorted(o *operator, collection *ast.Term) (*ast.Term, error) {
	pending := r.MarkersIn(collection)
	if len(pending) > 1 || !pending[0].Open || len(r.DirectMarkers(collection)) == 0 || r.TypeOf(collection) == "object" {
		return nil, nil
	}
	var known []*ast.Term
	astutil.EachElement(collection.Value, func(element *ast.Term) {
		if r.MarkerOf(element) == nil {
			known = append(known, element)
		}
	})
	sorted, err := r.result(o.call, ast.ArrayTerm(known...))
	if err != nil {
		return nil, err
	}
	further := *pending[0]
	further.ComesLast = false
	return ast.NewTerm(sorted.Value.(*ast.Array).Append(r.Issue(&further))), nil
}

// compareBounds compares a known number with the least and the greatest value of a pending one. It returns nil if the results
// differ.
func (r *run) compareBounds(o *operator, arguments []*ast.Term) (*ast.Term, error) {
	i := slices.IndexFunc(arguments, func(argument *ast.Term) bool { return r.MarkerOf(argument) != nil })
	if i < 0 || !r.MarkerOf(arguments[i]).IsNumber || astutil.DigitsIn(arguments[1-i]) == "" {
		return nil, nil
	}
	least, most := slices.Clone(arguments), slices.Clone(arguments)
	least[i], most[i] = ast.InternedTerm(r.MarkerOf(arguments[i]).AtLeast), ast.InternedTerm(math.MaxInt32)
	atLeast, _ := r.result(o.call, least...) // A comparison has no errors.
	if atMost, _ := r.result(o.call, most...); !atLeast.Equal(atMost) {
		return nil, nil
	}
	return atLeast, nil
}
