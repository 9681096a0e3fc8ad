package input

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// lazyObject is a step's properties, or a container that is one of its attributes. Policies mostly take single values out of
// those, so it is converted only when a rule needs more than a scalar.
type lazyObject struct {
	// Value is always nil. Embedding it makes a lazyObject a direct.Deferred, and crashes the evaluation if one ever reaches
	// code that takes it for an ordinary value.
	ast.Value
	view
	// isAttribute is false for the properties, which have no attribute or value.
	isAttribute bool
	attribute   string
	value       resource.Value

	// deferred is the term whose value is this object, and whole caches the converted one.
	deferred ast.Term
	whole    *ast.Term
}

func (v view) newLazyObject(key termKey, value resource.Value) *lazyObject {
	p := &lazyObject{view: v, isAttribute: key.isAttribute, attribute: key.name, value: value}
	p.deferred.Value, v.doc.parts[key] = p, p
	return p
}

// Whole implements direct.Deferred.
func (p *lazyObject) Whole() *ast.Term {
	switch {
	case p.whole != nil:
	case p.isAttribute:
		p.whole = p.doc.convert(p.value, p.step, resource.Key(p.attribute))
	default:
		p.whole = p.field("properties")
	}
	return p.whole
}

// inProperties returns the value at keys[from:] of the step's properties, as Document.At does.
func (v view) inProperties(keys *ast.Array, from int) *ast.Term {
	if from < keys.Len() {
		if name, isName := keys.Elem(from).Value.(ast.String); isName {
			return v.inAttribute(string(name), keys, from+1)
		}
	} else if v.doc.deferring && v.step.HasParts() {
		key := termKey{step: v.step}
		if v.doc.parts[key] == nil {
			v.newLazyObject(key, resource.Null())
		}
		return &v.doc.parts[key].deferred
	}
	found, _ := v.doc.markers.Descend(v.field("properties"), keys, from)
	return found
}

// inAttribute returns the value at keys[from:] of one attribute, as Document.At does.
func (v view) inAttribute(name string, keys *ast.Array, from int) *ast.Term {
	key := termKey{step: v.step, name: name, isAttribute: true}
	p := v.doc.parts[key]
	if p == nil {
		switch value, _ := v.step.Attribute(name); {
		case value.IsNull(), isScalar(value) && from < keys.Len():
			return nil
		case isScalar(value):
			return v.doc.convert(value, v.step)
		default:
			p = v.newLazyObject(key, value)
		}
	}
	return p.descendFrom(keys, from)
}

// descendFrom returns the value at keys[from:] of the object, as Document.At does.
func (p *lazyObject) descendFrom(keys *ast.Array, from int) *ast.Term {
	if !p.isAttribute {
		return p.inProperties(keys, from)
	}
	if p.doc.deferring && from == keys.Len() && p.value.HasFields() {
		return &p.deferred
	}
	switch value, exists := p.scalarAt(keys, from); {
	case !exists:
		return nil
	case isScalar(value):
		return p.doc.convert(value, p.step)
	default:
		found, _ := p.doc.markers.Descend(p.Whole(), keys, from)
		return found
	}
}

// scalarAt follows keys[from:] without converting anything. exists is false if there is certainly no value there. If it meets an
// unknown, or a key that is neither a name nor an index, it returns a value that is not a scalar, and the caller has to convert.
func (p *lazyObject) scalarAt(keys *ast.Array, from int) (value resource.Value, exists bool) {
	value, exists = p.value, true
	for i := from; exists && i < keys.Len() && !value.IsUnknown(); i++ {
		name, isName := keys.Elem(i).Value.(ast.String)
		number, _ := keys.Elem(i).Value.(ast.Number)
		if isName {
			isOpen := value.IsOpen()
			if value, _ = value.Field(string(name)); isOpen && value.IsNull() {
				value = resource.Omitted()
			}
			exists = !value.IsNull()
		} else if index, isIndex := number.Int(); isIndex {
			value, exists = value.Item(index)
		} else {
			return p.value, true
		}
	}
	return value, exists
}

func isScalar(v resource.Value) bool { return v.Kind() <= resource.KindString }
