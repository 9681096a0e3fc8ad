package resource

import (
	"errors"
	"fmt"
	"slices"
)

// ErrInsideUnknown is the cause when an edit's path leads through an unknown value.
var ErrInsideUnknown = errors.New("the path leads through a value that is not known yet")

type editKind uint8

const (
	editSet editKind = iota
	editAdd
	editDelete
)

// copies are the containers that a series of edits has made. Nothing else refers to them, so later edits of the series change them
// in place, and one edit for each element of a list does not copy the list each time. It is nil for a single edit.
type copies map[*parts]bool

// of returns parts that are equal to p and may be changed.
func (c copies) of(p *parts) *parts {
	if c[p] {
		return p
	}
	if p = p.clone(); c != nil {
		c[p] = true
	}
	return p
}

// Set returns root with v at p, in place of what was there. The container that
// holds the last segment must exist, and a list does not grow.
func (p Path) Set(root, v Value) (Value, error) { return p.edit(root, v, editSet, nil) }

// Add returns root with v at p. It creates the containers that are missing on
// the way, and in a list it inserts; the key "-" appends.
func (p Path) Add(root, v Value) (Value, error) { return p.edit(root, v, editAdd, nil) }

// Delete returns root without the value at p, which must exist.
func (p Path) Delete(root Value) (Value, error) { return p.edit(root, Value{}, editDelete, nil) }

func (p Path) edit(root, v Value, kind editKind, own copies) (Value, error) {
	if len(p) == 0 {
		return v, nil
	}
	edited, err := p.editIn(root, v, kind, own)
	if err != nil {
		return Value{}, fmt.Errorf("%s: %w", p, err)
	}
	return edited, nil
}

// editIn returns container with the edit made at p, which is not empty.
func (p Path) editIn(container, v Value, kind editKind, own copies) (Value, error) {
	if container.IsNull() && kind == editAdd {
		container = Map()
		if i, ok := p[0].Position(); ok && i == 0 || p[0] == Key("-") {
			container = List()
		}
	}
	switch {
	case container.IsUnknown():
		return Value{}, ErrInsideUnknown
	case container.kind != KindList && !container.HasFields():
		return Value{}, fmt.Errorf("a %s has no %q", container.kind, p[0].Name())
	case p[0].IsWildcard():
		return p.editEach(container, v, kind, own)
	case len(p) == 1:
		return container.withChild(p[0], v, kind, own)
	}
	child, found := p[0].get(container)
	if !found && kind != editAdd {
		return Value{}, fmt.Errorf("there is no %q", p[0].Name())
	}
	child, err := p[1:].editIn(child, v, kind, own)
	if err != nil {
		return Value{}, err
	}
	if found {
		kind = editSet
	}
	return container.withChild(p[0], child, kind, own)
}

// editEach is editIn for a path that starts with the wildcard. It returns the first error.
func (p Path) editEach(container, v Value, kind editKind, own copies) (Value, error) {
	if len(p) == 1 && kind == editDelete {
		container.parts = &parts{}
		return container, nil
	}
	var failures error
	edited := container.MapChildren(func(_ Segment, child Value) Value {
		if len(p) == 1 {
			return v
		}
		child, err := p[1:].editIn(child, v, kind, own)
		if failures == nil {
			failures = err
		}
		return child
	})
	return edited, failures
}

// withChild returns the container v with the child at s set, added or deleted. It copies v unless that is among own.
func (v Value) withChild(s Segment, child Value, kind editKind, own copies) (Value, error) {
	if v.kind == KindList {
		return v.withItem(s, child, kind, own)
	}
	i, found := v.fieldIndex(s.Name())
	v.parts = own.of(v.parts)
	switch {
	case kind == editDelete && !found:
		return Value{}, fmt.Errorf("there is no %q", s.Name())
	case kind == editDelete:
		v.parts.fields = slices.Delete(v.parts.fields, i, i+1)
	case found:
		v.parts.fields[i].Value = child
	default:
		v.parts.fields = slices.Insert(v.parts.fields, i, Field{s.Name(), child})
	}
	return v, nil
}

func (v Value) withItem(s Segment, item Value, kind editKind, own copies) (Value, error) {
	i, ok := s.Position()
	if s == Key("-") {
		i, ok = v.Len(), true
	}
	if !ok || i < 0 || i > v.Len() || i == v.Len() && kind != editAdd {
		return Value{}, fmt.Errorf("a list of %d has no item %q", v.Len(), s.Name())
	}
	v.parts = own.of(v.parts)
	switch kind {
	case editSet:
		v.parts.items[i] = item
	case editAdd:
		v.parts.items = slices.Insert(v.parts.items, i, item)
	case editDelete:
		v.parts.items = slices.Delete(v.parts.items, i, i+1)
	}
	return v, nil
}
