package marker

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
)

// Descend returns the value at keys[from:] of current, which may be nil. It never returns a marker. If there is no value, or a
// pending one is in the way, it returns nil; pending says which, and the pending value is logged.
func (t *Tracker) Descend(current *ast.Term, keys *ast.Array, from int) (found *ast.Term, pending bool) {
	logged := len(t.log)
	for i := from; current != nil && !t.ReadIfMarker(current); i++ {
		if i == keys.Len() {
			return current, false
		}
		current = t.child(current, keys.Elem(i))
	}
	return nil, len(t.log) > logged
}

// child returns the element of a container at a key, or nil if it is absent or depends on a pending value, which it logs.
func (t *Tracker) child(container, key *ast.Term) *ast.Term {
	switch v := container.Value.(type) {
	case ast.Object:
		if astutil.Length(key.Value) > 0 && (t.Read(t.MarkersIn(key)...) || t.Read(t.MarkersIn(container)...)) {
			return nil
		}
		if field := v.Get(key); field != nil {
			return field
		}
		if omitted := t.OmittedField(container, key); omitted != nil {
			t.Read(omitted)
		}
	case *ast.Array:
		if t.ReadIfOpenArray(container) {
			return nil
		}
		return v.Get(key)
	case ast.Set:
		if is, _ := t.IsMember(key, container); is {
			return key
		}
	}
	return nil
}

// ReadIfOpenArray reports whether container is an array with an open marker, whose indexes are not final. It logs that marker.
func (t *Tracker) ReadIfOpenArray(container *ast.Term) bool {
	array, isArray := container.Value.(*ast.Array)
	return isArray && t.OpenEnd(array) != nil && t.Read(t.OpenEnd(array))
}
