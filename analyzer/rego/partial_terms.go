package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// ifUnknown returns the marker that a term is, if not even its type is known.
// As the value of a key, such a marker may also turn out to be absent.
func (t *tracker) ifUnknown(term *ast.Term) doubt {
	if m := t.markerOf(term); m != nil && m.typeName() == "" {
		return doubt{m}
	}
	return nil
}

// plug returns a term with values for its variables, or nil if one is free.
func (s scope) plug(term *ast.Term) *ast.Term {
	switch v := term.Value.(type) {
	case ast.Var:
		return s.variables[v]
	case ast.Null, ast.Boolean, ast.Number, ast.String:
		return term
	case *ast.Array, ast.Set, ast.Object:
		if ast.IsConstant(v) {
			return term
		}
		return s.rebuilt(term, s.plug)
	default:
		return nil
	}
}

// rebuilt returns a container with what change makes of each key and element, or nil if that is nil for one.
func (in *interpreter) rebuilt(container *ast.Term, change func(*ast.Term) *ast.Term) *ast.Term {
	parts := make([]*ast.Term, 0, lengthOf(container.Value))
	if object, isObject := container.Value.(ast.Object); isObject {
		object.Foreach(func(key, value *ast.Term) { parts = append(parts, change(key), change(value)) })
	} else {
		eachElement(container.Value, func(element *ast.Term) { parts = append(parts, change(element)) })
	}
	if slices.Contains(parts, nil) {
		return nil
	}
	switch container.Value.(type) {
	case *ast.Array:
		return ast.ArrayTerm(parts...)
	case ast.Set:
		return ast.SetTerm(parts...)
	}
	object := ast.NewObject()
	for pair := range slices.Chunk(parts, 2) {
		// No object has a pending key, which might equal any other.
		if pending := in.markersIn(pair[0]); len(pending) > 0 {
			return in.unknown(pending)
		}
		object.Insert(pair[0], pair[1])
	}
	return ast.NewTerm(object)
}

// withMarkers returns a value with what change makes of each marker in it.
func (in *interpreter) withMarkers(value *ast.Term, change func(*marker, *ast.Term) *ast.Term) *ast.Term {
	if m := in.markerOf(value); m != nil {
		return change(m, value)
	} else if len(in.markersIn(value)) == 0 {
		return value
	}
	return in.rebuilt(value, func(part *ast.Term) *ast.Term { return in.withMarkers(part, change) })
}

// renewed returns a value that is like another, but whose pending parts may turn out differently.
func (in *interpreter) renewed(value *ast.Term) *ast.Term {
	return in.withMarkers(value, func(m *marker, _ *ast.Term) *ast.Term { return in.newMarker(new(*m)) })
}

// match compares a value with a pattern, and binds the pattern's free variables.
func (s scope) match(pattern, value *ast.Term, d doubt, next proceed) error {
	if v, isVariable := pattern.Value.(ast.Var); isVariable && s.variables[v] == nil {
		s.variables[v] = value
		defer delete(s.variables, v)
		return next(d)
	}
	if needsEvaluation(pattern) {
		return s.value(pattern, d, func(expected *ast.Term, d doubt) error { return s.ifEqual(expected, value, d, next) })
	}
	if expected := s.plug(pattern); expected != nil {
		return s.ifEqual(expected, value, d, next)
	}
	switch parts := pattern.Value.(type) {
	case *ast.Array:
		return s.matchArray(parts, value, d, next)
	case ast.Object:
		return s.matchObject(parts, value, d, next)
	}
	return errLeftAsItIs
}

func (in *interpreter) ifEqual(a, b *ast.Term, d doubt, next proceed) error {
	equal := false
	if pending := in.reading(func() { equal, _ = in.areEqual(a, b) }); equal || pending != nil {
		return in.assume(d, pending, next)
	}
	return nil
}

func (s scope) matchArray(pattern *ast.Array, value *ast.Term, d doubt, next proceed) error {
	array, isArray := value.Value.(*ast.Array)
	pending := s.ifUnknown(value)
	fits := isArray && array.Len() == pattern.Len() && s.openEnd(array) == nil
	if isArray {
		pending = slices.DeleteFunc(s.directMarkers(value), func(m *marker) bool { return fits && m.typeName() != "" })
	}
	if len(pending) == 0 && !fits {
		return nil
	}
	return s.assume(d, pending, func(d doubt) error {
		return inTurn(pattern.Len(), d, next, func(i int, d doubt, next proceed) error {
			if !fits {
				return s.match(pattern.Elem(i), s.unknown(pending), d, next)
			}
			return s.match(pattern.Elem(i), array.Elem(i), d, next)
		})
	})
}

func (s scope) matchObject(pattern ast.Object, value *ast.Term, d doubt, next proceed) error {
	keys := pattern.Keys()
	if slices.ContainsFunc(keys, func(key *ast.Term) bool { return !ast.IsConstant(key.Value) }) {
		return errLeftAsItIs
	}
	object, isObject := value.Value.(ast.Object)
	pending := s.ifUnknown(value)
	if !isObject && pending == nil || isObject && object.Until(func(key, field *ast.Term) bool {
		pending = pending.and(s.ifUnknown(field))
		return pattern.Get(key) == nil && s.ifUnknown(field) == nil
	}) {
		return nil
	}
	return s.assume(d, pending, func(d doubt) error {
		return inTurn(len(keys), d, next, func(i int, d doubt, next proceed) error {
			return s.at(value, keys[i], d, func(field *ast.Term, d doubt) error { return s.match(pattern.Get(keys[i]), field, d, next) })
		})
	})
}

// inside goes on with what is at some keys of a value. It binds the free variables of the keys.
func (s scope) inside(value *ast.Term, keys []*ast.Term, d doubt, next consume) error {
	if len(keys) == 0 {
		return next(value, d)
	}
	further := func(element *ast.Term, d doubt) error { return s.inside(element, keys[1:], d, next) }
	if key := s.plug(keys[0]); key != nil {
		return s.at(value, key, d, further)
	}
	return s.each(value, d, func(key, element *ast.Term, d doubt) error {
		return s.match(keys[0], key, d, func(d doubt) error { return further(element, d) })
	})
}

// at goes on with the element of a container that has a key.
func (s scope) at(container, key *ast.Term, d doubt, next consume) error {
	if pending := s.ifUnknown(container); pending != nil {
		return s.assumeValue(d, pending, next)
	}
	if _, isSet := container.Value.(ast.Set); isSet {
		is := false
		if pending := s.reading(func() { is, _ = s.isMember(key, container) }); is || pending != nil {
			return s.assume(d, pending, func(d doubt) error { return next(key, d) })
		}
		return nil
	}
	array, isArray := container.Value.(*ast.Array)
	if len(s.markersIn(key)) > 0 || isArray && s.openEnd(array) != nil {
		return s.each(container, d, func(actual, element *ast.Term, d doubt) error {
			return s.ifEqual(key, actual, d, func(d doubt) error { return next(element, d) })
		})
	}
	element := container.Get(key)
	if element == nil {
		if outside := s.ifOutside(container); outside != nil && slices.Contains(resourceFields, textIn(key)) {
			return s.assumeValue(d, outside, next)
		}
		return nil
	}
	return s.assume(d, s.ifUnknown(element), func(d doubt) error { return next(element, d) })
}

// ifOutside returns the marker of a resource outside the plan. That such a resource
// is given without an address must not settle a rule that quotes the address.
func (t *tracker) ifOutside(value *ast.Term) doubt {
	if properties := value.Get(ast.InternedTerm("properties")); properties != nil {
		if unknown := t.ifUnknown(properties); unknown != nil && unknown[0].reads[0].Outside {
			return unknown
		}
	}
	return nil
}

// each goes on with every key and element that a container has, or may have.
func (s scope) each(container *ast.Term, d doubt, next func(key, element *ast.Term, d doubt) error) error {
	visit := func(key, element *ast.Term, pending doubt) error {
		if err := s.step(); err != nil {
			return err
		}
		if unknown := s.ifUnknown(element); unknown != nil {
			// An unknown block may stand for any number of them.
			element, pending = s.unknown(unknown), pending.or(unknown)
		}
		return s.assume(d, pending, func(d doubt) error { return next(key, element, d) })
	}
	switch v := container.Value.(type) {
	case ast.Object:
		return v.Iter(func(key, element *ast.Term) error { return visit(key, element, nil) })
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

// visitor is given an element of a container, with the doubt that it is one.
type visitor func(key, element *ast.Term, pending doubt) error

func (s scope) eachItem(array *ast.Array, visit visitor) error {
	open := s.openEnd(array)
	if open != nil && s.order != nil {
		*s.order = append(*s.order, open)
	}
	index := func(atLeast int) *ast.Term {
		return s.newMarker(&marker{reads: open.reads, isNumber: true, atLeast: atLeast})
	}
	for i := range array.Len() {
		var err error
		switch {
		case open != nil && i == array.Len()-1:
			first := 0
			if open.comesLast {
				first = i
			}
			err = s.eachFurther(open, func(element *ast.Term) error { return visit(index(first), element, doubt{open}) })
		case open != nil && !open.comesLast:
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

func (s scope) eachMember(set *ast.Term, members []*ast.Term, visit visitor) error {
	// Once they are known, members may sort differently, or turn out to be one.
	var unsettled doubt
	if s.order != nil && len(members) > 1 {
		unsettled = s.markersIn(set)
		*s.order = append(*s.order, unsettled...)
	}
	for i, member := range members {
		var err error
		if m := s.markerOf(member); m != nil && m.open {
			err = s.eachFurther(m, func(element *ast.Term) error { return visit(element, element, doubt{m}) })
		} else if len(unsettled) > 0 && s.mayRepeat(member, members[:i]) {
			err = visit(member, member, unsettled)
		} else {
			err = visit(member, member, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachFurther visits the elements that an open marker may stand for.
func (in *interpreter) eachFurther(open *marker, visit func(*ast.Term) error) error {
	if !open.isListed {
		return visit(in.unknown(doubt{open}))
	}
	for _, candidate := range open.candidates {
		// A candidate may stand for several elements, so its markers are new at each visit.
		if err := visit(in.renewed(candidate)); err != nil {
			return err
		}
	}
	return nil
}
