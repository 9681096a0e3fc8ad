package evaluator

import (
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/definition"
)

func (e *evaluation) Locate(address plan.Address, path resource.Path) plan.Location {
	d := e.declarations[program.NameOf(address)]
	if d == nil {
		return plan.Location{File: program.FileName}
	}
	return d.placeOf(path).Location()
}

// placeOf follows a path into a declaration's properties as far as they are written out.
func (d *declaration) placeOf(path resource.Path) definition.Place {
	at, current := d.at, d.written.Properties
	for _, segment := range path {
		child, shown := childOf(current, segment)
		switch {
		case child != nil:
			at, current = shown, child
		case segment != resource.Index(0): // A block that is written as a map is planned as a list of one.
			return at
		}
	}
	return at
}

// childOf returns the item that a segment selects, or nil, and the place to point at for it: the key if the item is a
// block of several lines, and otherwise the item.
func childOf(v *definition.Value, segment resource.Segment) (*definition.Value, definition.Place) {
	if v == nil {
		return nil, nil
	}
	if i, ok := segment.Position(); ok && v.Kind == definition.List && i >= 0 && i < len(v.Items) {
		return v.Items[i], v.Items[i].At
	}
	for i, key := range v.Keys {
		if item := v.Items[i]; wordOf(key) == segment.Name() {
			if item.At.IsBlock() {
				return item, key.At
			}
			return item, item.At
		}
	}
	return nil, nil
}
