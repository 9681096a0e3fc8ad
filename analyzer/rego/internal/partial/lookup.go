package partial

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/input"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/marker"
)

// inside calls next with each value at keys of value. A key with free variables iterates, and binds them.
func (s scope) inside(value *ast.Term, keys []*ast.Term, a assumption, next valueContinuation) error {
	if len(keys) == 0 {
		return next(value, a)
	}
	further := func(element *ast.Term, a assumption) error { return s.inside(element, keys[1:], a, next) }
	if key := s.plug(keys[0]); key != nil {
		return s.at(value, key, a, further)
	}
	return s.each(value, a, func(key, element *ast.Term, a assumption) error {
		return s.match(keys[0], key, a, func(a assumption) error { return further(element, a) })
	})
}

// at calls next with the element of a container at a key, if there is one or may be one.
func (s scope) at(container, key *ast.Term, a assumption, next valueContinuation) error {
	if pending := s.ifUnknown(container); pending != nil {
		return s.assumeValue(a, pending, next)
	}
	if _, isSet := container.Value.(ast.Set); isSet {
		is := false
		if pending := s.reading(func() { is, _ = s.IsMember(key, container) }); is || pending != nil {
			return s.assume(a, pending, func(a assumption) error { return next(key, a) })
		}
		return nil
	}
	array, isArray := container.Value.(*ast.Array)
	if len(s.MarkersIn(key)) > 0 || isArray && s.OpenEnd(array) != nil {
		return s.each(container, a, func(actual, element *ast.Term, a assumption) error {
			return s.ifEqual(key, actual, a, func(a assumption) error { return next(element, a) })
		})
	}
	element := container.Get(key)
	if element == nil {
		if omitted := s.OmittedField(container, key); omitted != nil {
			return s.assumeValue(a, assumption{omitted}, next)
		}
		if outside := s.ifOutside(container); outside != nil && slices.Contains(input.ResourceFields, astutil.TextIn(key)) {
			return s.assumeValue(a, outside, next)
		}
		return nil
	}
	return s.assume(a, s.ifUnknown(element), func(a assumption) error { return next(element, a) })
}

// ifOutside returns the marker of value if that is a resource outside the plan, and nil otherwise. Such a resource is given
// without an address, and that absence must not decide a rule that only quotes the address.
func (r *run) ifOutside(value *ast.Term) assumption {
	if properties := value.Get(ast.InternedTerm("properties")); properties != nil {
		if unknown := r.ifUnknown(properties); unknown != nil && unknown[0].Reads[0].Outside {
			return unknown
		}
	}
	return nil
}

// each calls next with every key and element that a container has, or may have.
func (s scope) each(container *ast.Term, a assumption, next func(key, element *ast.Term, a assumption) error) error {
	visit := func(key, element *ast.Term, pending assumption) error {
		if err := s.step(); err != nil {
			return err
		}
		if unknown := s.ifUnknown(element); unknown != nil {
			// An unknown block may stand for any number of them.
			element, pending = s.unknown(unknown), pending.or(unknown)
		}
		return s.assume(a, pending, func(a assumption) error { return next(key, element, a) })
	}
	switch v := container.Value.(type) {
	case ast.Object:
		return v.Iter(func(key, element *ast.Term) error {
			if key.Equal(marker.RestKey) {
				key = s.unknown(s.ifUnknown(element))
			}
			return visit(key, element, nil)
		})
	case *ast.Array:
		return s.eachItem(v, visit)
	case ast.Set:
		return s.eachMember(container, v.Slice(), visit)
	}
	if pending := s.ifUnknown(container); pending != nil {
		return visit(s.unknown(pending), s.unknown(pending), pending)
	}
	return nil
}

// visitor is given an element of a container, and the assumption under which it is one.
type visitor func(key, element *ast.Term, pending assumption) error

// eachItem visits the items of an array. An open marker makes the indexes that it may shift pending.
func (s scope) eachItem(array *ast.Array, visit visitor) error {
	open := s.OpenEnd(array)
	if open != nil && s.order != nil {
		*s.order = append(*s.order, open)
	}
	index := func(atLeast int) *ast.Term {
		return s.Issue(&marker.Marker{Reads: open.Reads, IsNumber: true, AtLeast: atLeast})
	}
	for i := range array.Len() {
		var err error
		switch {
		case open != nil && i == array.Len()-1:
			first := 0
			if open.ComesLast {
				first = i
			}
			err = s.eachFurtherElement(open, func(element *ast.Term) error { return visit(index(first), element, assumption{open}) })
		case open != nil && !open.ComesLast:
			err = visit(index(0), array.Elem(i), nil)
		default:
			err = visit(ast.InternedTerm(i), array.Elem(i), nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachMember visits the members of a set.
func (s scope) eachMember(set *ast.Term, members []*ast.Term, visit visitor) error {
	// Once they are known, members may sort differently, or turn out to be equal.
	var uncertain assumption
	if s.order != nil && len(members) > 1 {
		uncertain = s.MarkersIn(set)
		*s.order = append(*s.order, uncertain...)
	}
	for i, member := range members {
		var err error
		if m := s.MarkerOf(member); m != nil && m.Open {
			err = s.eachFurtherElement(m, func(element *ast.Term) error { return visit(element, element, assumption{m}) })
		} else if len(uncertain) > 0 && s.mayRepeat(member, members[:i]) {
			err = visit(member, member, uncertain)
		} else {
			err = visit(member, member, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachFurtherElement visits the elements that an open marker may stand for.
func (r *run) eachFurtherElement(open *marker.Marker, visit func(*ast.Term) error) error {
	if !open.IsListed {
		return visit(r.unknown(assumption{open}))
	}
	for _, candidate := range open.Candidates {
		// A candidate may stand for several elements, so its markers are new at each visit.
		if err := visit(r.withNewMarkers(candidate)); err != nil {
			return err
		}
	}
	return nil
}
