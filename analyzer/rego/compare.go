package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/codeinfra/codeinfra/internal/pattern"
)

// areEqual compares two values, if their pending parts cannot change the answer.
// Otherwise it logs them.
func (t *tracker) areEqual(a, b *ast.Term) (equal, certain bool) {
	inA, inB := t.markersIn(a), t.markersIn(b)
	switch {
	case len(inA)+len(inB) == 0:
		return a.Equal(b), true
	case t.differ(a, b):
		return false, true
	case t.areSameText(a, b) || t.areSameText(b, a):
		return true, true
	}
	t.read(inA...)
	t.read(inB...)
	return false, false
}

// differ reports whether a and b are unequal whatever their pending parts become.
func (t *tracker) differ(a, b *ast.Term) bool {
	switch {
	case t.markerOf(a) != nil:
		return t.cannotBe(t.markerOf(a), b)
	case t.markerOf(b) != nil:
		return t.cannotBe(t.markerOf(b), a)
	case ast.ValueName(a.Value) != ast.ValueName(b.Value):
		return true
	case len(t.markersIn(a))+len(t.markersIn(b)) == 0:
		return !a.Equal(b)
	}
	if objectA, ok := a.Value.(ast.Object); ok {
		return t.hasOtherField(objectA, b.Value.(ast.Object)) || t.hasOtherField(b.Value.(ast.Object), objectA)
	}
	// A list may be a set to its provider, where order and number are open until all is known.
	return t.hasOtherElement(a, b) || t.hasOtherElement(b, a)
}

// cannotBe reports whether what a marker stands for is sure to differ from a value.
func (t *tracker) cannotBe(m *marker, value *ast.Term) bool {
	switch other := t.markerOf(value); {
	case m.isListed:
		return len(m.candidates) <= mostCompared && !slices.ContainsFunc(m.candidates, func(candidate *ast.Term) bool { return !t.differ(candidate, value) })
	case other != nil && other.isListed:
		return len(other.candidates) <= mostCompared && !slices.ContainsFunc(other.candidates, func(candidate *ast.Term) bool { return !t.cannotBe(m, candidate) })
	case m.typeName() == "" || t.typeOf(value) == "":
		return false
	case m.typeName() != t.typeOf(value):
		return true
	case m.isNumber:
		return other == nil && numberIn(value) < float64(m.atLeast)
	case other != nil:
		return m.text.pattern().Excludes(other.text.pattern())
	default:
		return m.text.pattern().Equals(textIn(value)) == pattern.Never
	}
}

// areSameText reports whether a is a pending string that is sure to be b.
func (t *tracker) areSameText(a, b *ast.Term) bool {
	text := t.textOf(a)
	return text != nil && (a.Equal(b) || t.markerOf(b) == nil && t.typeOf(b) == "string" && text.pattern().Equals(textIn(b)) == pattern.Always)
}

func (t *tracker) hasOtherField(a, b ast.Object) bool {
	return a.Until(func(key, mine *ast.Term) bool {
		if t.ifUnknown(mine) != nil || lengthOf(key.Value) > 0 {
			return false
		}
		theirs := b.Get(key)
		return theirs == nil || t.differ(mine, theirs)
	})
}

// mostCompared bounds the pairwise comparisons that try to avoid an undecided verdict.
const mostCompared = 64

// hasOtherElement reports whether a has an element that is none of b's.
func (t *tracker) hasOtherElement(a, b *ast.Term) (found bool) {
	if lengthOf(a.Value)*lengthOf(b.Value) > mostCompared*mostCompared {
		return false
	}
	eachElement(a.Value, func(mine *ast.Term) {
		if m := t.markerOf(mine); found || m != nil && m.open {
			return
		}
		found = true
		eachElement(b.Value, func(theirs *ast.Term) { found = found && t.differ(mine, theirs) })
	})
	return found
}

// isMember looks for an element, and logs what keeps it from being sure.
func (t *tracker) isMember(wanted, container *ast.Term) (is, certain bool) {
	wantedKnown := len(t.markersIn(wanted)) == 0
	if set, ok := container.Value.(ast.Set); ok && wantedKnown {
		if is = set.Contains(wanted); is || len(t.markersIn(container)) == 0 {
			return is, true
		}
	}
	logged := len(t.log)
	eachElement(container.Value, func(element *ast.Term) {
		if !is {
			is, _ = t.areEqual(wanted, element)
		}
	})
	if is {
		t.log = t.log[:logged]
	}
	return is, len(t.log) == logged
}

// count takes a container and, unless null, the number that its length is compared with.
func (t *tracker) count(operands []*ast.Term, next yield) error {
	container := operands[0]
	if len(t.markersIn(container)) == 0 {
		return topdown.GetBuiltin(ast.Count.Name)(topdown.BuiltinContext{}, operands[:1], next)
	}
	uncertain := t.directMarkers(container)
	atLeast := lengthOf(container.Value) - len(uncertain)
	switch v := container.Value.(type) {
	case *ast.Array:
		if atLeast == 0 && (len(uncertain) > 1 || !uncertain[0].open) && t.openEnd(v) == nil {
			atLeast = 1
		}
	case ast.Set:
		if !t.allDiffer(v) {
			uncertain, atLeast = t.markersIn(container), min(atLeast, 1)
		}
	}
	threshold, compared := operands[1].Value.(ast.Number)
	enough := compared && ast.InternedTerm(atLeast).Value.Compare(threshold) > 0
	if !enough && t.read(uncertain...) {
		return nil
	}
	return next(ast.InternedTerm(atLeast))
}

// allDiffer reports whether the elements of a set stay apart once they are known.
func (t *tracker) allDiffer(set ast.Set) bool {
	if set.Len() > mostCompared {
		return false
	}
	elements := set.Slice()
	for i, a := range elements {
		for _, b := range elements[:i] {
			if t.markerOf(a) == nil && t.markerOf(b) == nil && !t.differ(a, b) {
				return false
			}
		}
	}
	return true
}
