package marker

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
	"github.com/codeinfra/codeinfra/internal/pattern"
)

// AreEqual compares two values. If their pending parts could change the answer, it logs them, and certain is false.
func (t *Tracker) AreEqual(a, b *ast.Term) (equal, certain bool) {
	inA, inB := t.MarkersIn(a), t.MarkersIn(b)
	switch {
	case len(inA)+len(inB) == 0:
		return a.Equal(b), true
	case t.Differ(a, b):
		return false, true
	case t.areSameText(a, b) || t.areSameText(b, a):
		return true, true
	}
	t.Read(inA...)
	t.Read(inB...)
	return false, false
}

// Differ reports whether a and b are unequal whatever their pending parts become. It logs nothing.
func (t *Tracker) Differ(a, b *ast.Term) bool {
	switch {
	case t.MarkerOf(a) != nil:
		return t.cannotBe(t.MarkerOf(a), b)
	case t.MarkerOf(b) != nil:
		return t.cannotBe(t.MarkerOf(b), a)
	case ast.ValueName(a.Value) != ast.ValueName(b.Value):
		return true
	case len(t.MarkersIn(a))+len(t.MarkersIn(b)) == 0:
		return !a.Equal(b)
	}
	if objectA, ok := a.Value.(ast.Object); ok {
		return t.hasOtherField(objectA, b.Value.(ast.Object)) || t.hasOtherField(b.Value.(ast.Object), objectA)
	}
	// A provider may treat a list as a set, so the order and the number of its elements are not final until all are known.
	return t.hasOtherElement(a, b) || t.hasOtherElement(b, a)
}

// cannotBe reports whether what a marker stands for is sure to differ from a value.
func (t *Tracker) cannotBe(m *Marker, value *ast.Term) bool {
	switch other := t.MarkerOf(value); {
	case m.IsListed:
		return m.allCandidates(func(candidate *ast.Term) bool { return t.Differ(candidate, value) })
	case other != nil && other.IsListed:
		return other.allCandidates(func(candidate *ast.Term) bool { return t.cannotBe(m, candidate) })
	case m.TypeName() == "" || t.TypeOf(value) == "":
		return false
	case m.TypeName() != t.TypeOf(value):
		return true
	case m.IsNumber:
		return other == nil && astutil.NumberIn(value) < float64(m.AtLeast)
	case other != nil:
		return m.Text.Pattern().Excludes(other.Text.Pattern())
	default:
		return m.Text.Pattern().Equals(astutil.TextIn(value)) == pattern.Never
	}
}

// allCandidates reports whether test holds for each candidate. It is false if there are too many to try.
func (m *Marker) allCandidates(test func(*ast.Term) bool) bool {
	return len(m.Candidates) <= MaxCompared && !slices.ContainsFunc(m.Candidates, func(c *ast.Term) bool { return !test(c) })
}

// areSameText reports whether a is a pending string that is sure to equal b.
func (t *Tracker) areSameText(a, b *ast.Term) bool {
	text := t.TextOf(a)
	if text == nil {
		return false
	}
	return a.Equal(b) || t.MarkerOf(b) == nil && t.TypeOf(b) == "string" && text.Pattern().Equals(astutil.TextIn(b)) == pattern.Always
}

// hasOtherField reports whether a is sure to have a field that b lacks, or has with another value.
func (t *Tracker) hasOtherField(a, b ast.Object) bool {
	return a.Until(func(key, mine *ast.Term) bool {
		if t.isUnknown(mine) || astutil.Length(key.Value) > 0 {
			return false
		}
		theirs := b.Get(key)
		if theirs == nil {
			return b.Get(RestKey) == nil
		}
		return t.Differ(mine, theirs)
	})
}

// MaxCompared is the most elements that are compared in pairs to avoid an undecided verdict.
const MaxCompared = 64

// hasOtherElement reports whether a is sure to have an element that equals none of b's.
func (t *Tracker) hasOtherElement(a, b *ast.Term) (found bool) {
	if astutil.Length(a.Value)*astutil.Length(b.Value) > MaxCompared*MaxCompared {
		return false
	}
	astutil.EachElement(a.Value, func(mine *ast.Term) {
		if m := t.MarkerOf(mine); found || m != nil && m.Open {
			return
		}
		found = true
		astutil.EachElement(b.Value, func(theirs *ast.Term) { found = found && t.Differ(mine, theirs) })
	})
	return found
}

// IsMember reports whether wanted is an element of container. If pending values could change the answer, it logs them, and
// certain is false.
func (t *Tracker) IsMember(wanted, container *ast.Term) (is, certain bool) {
	wantedKnown := len(t.MarkersIn(wanted)) == 0
	if set, ok := container.Value.(ast.Set); ok && wantedKnown {
		if is = set.Contains(wanted); is || len(t.MarkersIn(container)) == 0 {
			return is, true
		}
	}
	logged := len(t.log)
	astutil.EachElement(container.Value, func(element *ast.Term) {
		if !is {
			is, _ = t.AreEqual(wanted, element)
		}
	})
	if is {
		t.log = t.log[:logged]
	}
	return is, len(t.log) == logged
}

// AllDiffer reports whether the elements of a set, markers apart, are sure to stay distinct once their pending parts are known.
func (t *Tracker) AllDiffer(set ast.Set) bool {
	if set.Len() > MaxCompared {
		return false
	}
	elements := set.Slice()
	for i, a := range elements {
		for _, b := range elements[:i] {
			if t.MarkerOf(a) == nil && t.MarkerOf(b) == nil && !t.Differ(a, b) {
				return false
			}
		}
	}
	return true
}
