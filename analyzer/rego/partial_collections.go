package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// grouped returns the entries by a term of theirs, in the order in which those first occur.
func grouped(entries []entry, by func(entry) *ast.Term) (groups [][]entry) {
	if len(entries) == 1 {
		return [][]entry{entries}
	}
	positions := ast.NewObject()
	for _, e := range entries {
		if position := positions.Get(by(e)); position != nil {
			i := int(numberIn(position))
			groups[i] = append(groups[i], e)
		} else {
			positions.Insert(by(e), ast.InternedTerm(len(groups)))
			groups = append(groups, []entry{e})
		}
	}
	return groups
}

// distinct returns one entry for each value, which is certain if any with that value is.
func distinct(entries []entry) (merged []entry) {
	for _, group := range grouped(entries, func(e entry) *ast.Term { return e.value }) {
		if merged = append(merged, entry{value: group[0].value}); !slices.ContainsFunc(group, isCertain) {
			merged[len(merged)-1].doubt = doubtsOf(group)
		}
	}
	return merged
}

// oneValue takes the entries for a place that holds one value. It returns the certain one or, with none, the doubtful ones.
func (in *interpreter) oneValue(entries []entry) ([]entry, error) {
	entries = distinct(entries)
	first := slices.IndexFunc(entries, isCertain)
	if first < 0 {
		return entries, nil
	}
	for i, other := range entries {
		if i == first {
			continue
		}
		equal := false
		pending := other.doubt.or(in.reading(func() { equal, _ = in.areEqual(entries[first].value, other.value) }))
		if pending == nil && !equal {
			return nil, errLeftAsItIs
		}
		in.conflicts = append(in.conflicts, pending...)
	}
	return entries[first : first+1], nil
}

// certainAndOpen returns the certain values and, if there are others or any unsettled markers, an open marker.
func (in *interpreter) certainAndOpen(entries []entry, unsettled []*marker) (elements []*ast.Term) {
	var doubtful []entry
	for _, e := range entries {
		if isCertain(e) {
			elements = append(elements, e.value)
		} else {
			doubtful = append(doubtful, e)
		}
	}
	if len(doubtful)+len(unsettled) == 0 {
		return elements
	}
	open := &marker{reads: readsOf(append(doubtsOf(doubtful), unsettled...)), open: true, isListed: true}
	for _, e := range distinct(doubtful) {
		open.candidates = append(open.candidates, e.value)
	}
	return append(elements, in.newMarker(open))
}

func (in *interpreter) setOf(entries []entry) *ast.Term {
	return ast.SetTerm(in.certainAndOpen(distinct(entries), nil)...)
}

// arrayOf also takes the markers that the order of the entries depends on.
func (in *interpreter) arrayOf(entries []entry, order []*marker) *ast.Term {
	if len(entries) < 2 {
		order = nil
	}
	return ast.ArrayTerm(in.certainAndOpen(entries, order)...)
}

// objectOf gives an unknown to each key that is doubtful, and is itself unknown if a key is pending.
func (in *interpreter) objectOf(entries []entry) (*ast.Term, error) {
	var pendingKeys doubt
	for _, e := range entries {
		if pending := in.markersIn(e.keys[0]); len(pending) > 0 {
			pendingKeys = append(pendingKeys, e.doubt.or(pending)...)
		}
	}
	if pendingKeys != nil {
		onlyMembers := !slices.ContainsFunc(entries, func(e entry) bool { return !e.isMember })
		if !onlyMembers && len(distinct(entries)) > 1 && slices.ContainsFunc(entries, isCertain) {
			in.conflicts = append(in.conflicts, pendingKeys...)
		}
		return in.unknown(pendingKeys), nil
	}
	object := ast.NewObject()
	for _, group := range grouped(entries, func(e entry) *ast.Term { return e.keys[0] }) {
		key := group[0].keys[0]
		for i := range group {
			group[i].keys = group[i].keys[1:]
		}
		value, err := in.fieldOf(group)
		if err != nil {
			return nil, err
		}
		object.Insert(key, value)
	}
	return ast.NewTerm(object), nil
}

// fieldOf returns the value of one key, from the entries that lead through it.
func (in *interpreter) fieldOf(entries []entry) (*ast.Term, error) {
	first := entries[0]
	switch {
	case slices.ContainsFunc(entries, func(e entry) bool { return len(e.keys) != len(first.keys) || e.isMember != first.isMember }):
		return nil, errLeftAsItIs
	case !slices.ContainsFunc(entries, isCertain):
		return in.unknown(doubtsOf(entries)), nil
	case len(first.keys) > 0:
		return in.objectOf(entries)
	case first.isMember:
		return in.setOf(entries), nil
	}
	values, err := in.oneValue(entries)
	if err != nil {
		return nil, err
	}
	return values[0].value, nil
}

// mayRepeat reports whether an element may turn out to equal one of some others, which are not the same term.
func (t *tracker) mayRepeat(element *ast.Term, others []*ast.Term) bool {
	return len(others) > mostCompared || slices.ContainsFunc(others, func(other *ast.Term) bool {
		m := t.markerOf(other)
		return (m == nil || !m.open) && !t.differ(element, other)
	})
}

// lengthAtLeast returns the least length that a container may have, and the markers that may add to it.
func (t *tracker) lengthAtLeast(container *ast.Term) (atLeast int, pending []*marker) {
	_, isSet := container.Value.(ast.Set)
	_, isObject := container.Value.(ast.Object)
	var counted, unsettled []*ast.Term
	eachElement(container.Value, func(element *ast.Term) {
		switch m := t.markerOf(element); {
		case m != nil && m.open && m.isListed && len(m.candidates) == 0:
		case m != nil && m.typeName() == "":
			if pending = append(pending, m); !m.open && !isObject {
				atLeast = 1
			}
		// An array may be a set to its provider.
		case m != nil && !isObject, isSet && len(t.markersIn(element)) > 0:
			unsettled = append(unsettled, element)
		default:
			counted = append(counted, element)
		}
	})
	for _, element := range unsettled {
		if t.mayRepeat(element, counted) {
			pending = append(pending, t.markersIn(container)...)
		} else {
			counted = append(counted, element)
		}
	}
	return max(atLeast, len(counted)), pending
}
