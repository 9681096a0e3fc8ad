package resource

import (
	"fmt"
	"strings"
)

// PatchOp is the kind of a JSON Patch (RFC 6902) operation.
type PatchOp string

// The operations of a Patch.
const (
	OpAdd     PatchOp = "add"
	OpRemove  PatchOp = "remove"
	OpReplace PatchOp = "replace"
	OpMove    PatchOp = "move"
	OpCopy    PatchOp = "copy"
	OpTest    PatchOp = "test"
)

// Operation is one step of a Patch.
type Operation struct {
	Op    PatchOp
	Path  Path
	From  Path  // for OpMove and OpCopy
	Value Value // for OpAdd, OpReplace and OpTest
}

// Patch is a JSON Patch. Because null and absent read alike, it is more lenient
// than the RFC in two ways: "add" creates missing containers, and "replace" may
// set a field that is absent.
type Patch []Operation

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// ParsePointer reads a JSON Pointer (RFC 6901), such as "/tags/Owner".
func ParsePointer(pointer string) (Path, error) {
	if pointer == "" {
		return nil, nil
	}
	if pointer[0] != '/' {
		return nil, fmt.Errorf("invalid JSON Pointer %q: it must start with /", pointer)
	}
	var path Path
	for token := range strings.SplitSeq(pointer[1:], "/") {
		path = append(path, Key(pointerEscapes.Replace(token)))
	}
	return path, nil
}

// Apply returns v with the operations applied in order.
func (p Patch) Apply(v Value) (Value, error) {
	own := copies{}
	for _, operation := range p {
		var err error
		if v, err = operation.apply(v, own); err != nil {
			return Value{}, fmt.Errorf("cannot %s %w", operation.Op, err)
		}
	}
	return v, nil
}

func (o Operation) apply(root Value, own copies) (Value, error) {
	switch o.Op {
	case OpAdd:
		return o.Path.edit(root, o.Value, editAdd, own)
	case OpReplace:
		return o.Path.edit(root, o.Value, editSet, own)
	case OpRemove:
		return o.Path.edit(root, Value{}, editDelete, own)
	case OpMove, OpCopy:
		clear(own) // A container may now stand in two places.
		return o.transfer(root)
	case OpTest:
		actual, _ := o.Path.Get(root)
		if actual.HasUnknown() {
			return Value{}, fmt.Errorf("%s: %w", o.Path, ErrInsideUnknown)
		}
		if !actual.Equal(o.Value) {
			return Value{}, fmt.Errorf("%s: it holds another value", o.Path)
		}
		return root, nil
	}
	return Value{}, fmt.Errorf("%s: no such operation", o.Path)
}

// transfer applies a move or a copy.
func (o Operation) transfer(root Value) (Value, error) {
	v, found := o.From.Get(root)
	if !found {
		return Value{}, fmt.Errorf("%s: it does not exist", o.From)
	}
	if o.Op == OpMove {
		var err error
		if root, err = o.From.Delete(root); err != nil {
			return Value{}, err
		}
	}
	return o.Path.Add(root, v)
}
