package resource

// omitted is the value of each field that an open map lacks.
var omitted = Unknown(Pending{MaybeUnset: true, WaitsFor: []string{"the provider's default"}})

// Omitted returns the pending value of a field that an open map lacks.
func Omitted() Value { return omitted }

// IsOmitted reports whether v is what Omitted returns.
func (v Value) IsOmitted() bool { return v.parts == omitted.parts }

// AsOpen returns the map v marked as open. A value of another kind is returned as it is.
func (v Value) AsOpen() Value {
	v.open = v.kind == KindMap
	return v
}

// IsOpen reports whether v is a map that has only the fields that were written, to which a provider may add defaults.
// Path.Get and Path.Expand find Omitted in place of a field that it lacks or that is null. Field, Fields, Len, Equal
// and edits see only what was written.
func (v Value) IsOpen() bool { return v.open }

// read is get, except that it finds Omitted for a field that an open map lacks.
func (s Segment) read(v Value) (Value, bool) {
	child, found := s.get(v)
	if v.open && child.IsNull() && !s.IsWildcard() {
		return omitted, true
	}
	return child, found
}
