package expr

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
)

// secretMark marks a value, and everything inside it, as secret. It is one of four marks: an unknown has an *origin, an
// asset's object has its *asset.Asset, and a number or a bool may have a spelling.
type secretMark struct{}

// origin marks an unknown with the attributes that it waits for. An unknown has exactly one, and may have a type. The
// elements of a set cannot have marks, so a set that holds unknowns has one origin for them all.
type origin struct {
	sources []program.Reference
	// exact means that there is one source and the unknown is that very value, not one computed from it.
	exact bool
	// collection means that the source is a resource whose instances are not known.
	collection bool
	// assumed means that the path leads into an unknown, and may turn out not to exist.
	assumed bool
	// members are the origins of a set's unknown elements, if those are strings, numbers or bools.
	members []*origin
}

var null = cty.NullVal(cty.DynamicPseudoType)

// markOf returns v's own mark of the type T, or the zero T if it has none.
func markOf[T comparable](v cty.Value) (found T) {
	if v.IsMarked() {
		for mark := range v.Marks() {
			if wanted, ok := mark.(T); ok {
				return wanted
			}
		}
	}
	return found
}

func isSecret(v cty.Value) bool { return v.HasMark(secretMark{}) }

func secretIf(secret bool, v cty.Value) cty.Value {
	if secret {
		return v.Mark(secretMark{})
	}
	return v
}

// AsSecret marks v, and so everything inside it, as secret.
func AsSecret(v cty.Value) cty.Value { return secretIf(true, v) }

// UnknownFrom returns an unknown that is computed from the values.
func UnknownFrom(values ...cty.Value) cty.Value { return taintOf(values...).unknownValue() }

// Unmarked returns v without its own marks. The marks of the values inside it stay.
func Unmarked(v cty.Value) cty.Value {
	v, _ = v.Unmark()
	return v
}

// Unknown returns the value of an attribute or an instance that is not known yet.
func Unknown(source program.Reference) cty.Value {
	return cty.DynamicVal.Mark(&origin{sources: []program.Reference{source}, exact: true})
}

// UnknownInstances returns the value of a resource with count or forEach whose instances are not known. Indexing it
// gives an unknown that waits for that instance.
func UnknownInstances(address plan.Address) cty.Value {
	return cty.DynamicVal.Mark(&origin{sources: []program.Reference{{Address: address}}, exact: true, collection: true})
}

// taint is what a computed value inherits from its operands: whether any is secret or unknown, and what they wait for.
type taint struct {
	secret, unknown bool
	// mayFail means that some unknown is computed, or is a path that may not exist, so its evaluation may still fail.
	mayFail bool
	sources []program.Reference
}

// taintOf returns the combined taint of the values and of everything inside them.
func taintOf(values ...cty.Value) taint {
	var t taint
	t.add(values...)
	return t
}

func (t *taint) add(values ...cty.Value) {
	for _, v := range values {
		t.secret = t.secret || isSecret(v)
		if from := markOf[*origin](v); from != nil {
			t.unknown, t.mayFail = true, t.mayFail || !from.exact || from.assumed
			t.sources = append(t.sources, from.sources...)
		} else if !v.IsKnown() { // It stands for a failed expression, or for any element of a loop.
			t.unknown, t.mayFail = true, true
		} else if IsList(v) || IsMap(v) {
			t.add(Unmarked(v).AsValueSlice()...)
		}
	}
}

// unknownValue returns an unknown that waits for all of t's sources, and is secret if t is.
func (t taint) unknownValue() cty.Value {
	var sources []program.Reference
	seen := map[string]bool{}
	for _, source := range t.sources {
		if text := source.String(); !seen[text] {
			seen[text], sources = true, append(sources, source)
		}
	}
	return secretIf(t.secret, cty.DynamicVal.Mark(&origin{sources: sources}))
}

// bare returns v without any mark, and with its type as it is.
func bare(v cty.Value) cty.Value {
	if v.ContainsMarked() {
		v, _ = v.UnmarkDeep()
	}
	return v
}

// isPending reports whether v is unknown, or is a set that holds an unknown.
func isPending(v cty.Value) bool { return !v.IsKnown() || markOf[*origin](v) != nil }

// mark returns v, which has no marks, as a value that is computed from what t is the taint of.
func (t taint) mark(v cty.Value) cty.Value {
	if t.unknown && !v.IsWhollyKnown() {
		v = withOrigin(v, markOf[*origin](t.unknownValue()))
	}
	return secretIf(t.secret, v)
}

// withOrigin gives every unknown in v, which has no marks, the same origin.
func withOrigin(v cty.Value, from *origin) cty.Value {
	switch {
	case !v.IsKnown() || v.Type().IsSetType() && !v.IsWhollyKnown():
		return v.Mark(from)
	case IsList(v) && !v.Type().IsSetType() || IsMap(v):
		return mapParts(v, func(_, part cty.Value) cty.Value { return withOrigin(part, from) })
	default:
		return v
	}
}

// mapParts returns a list, a tuple, a map or an object of the same type as v, with other marks on its parts.
func mapParts(v cty.Value, change func(key, part cty.Value) cty.Value) cty.Value {
	if IsList(v) {
		items := make([]cty.Value, 0, v.LengthInt())
		for key, item := range v.Elements() {
			items = append(items, change(key, item))
		}
		return sequenceOf(items, v.Type())
	}
	fields := make(map[string]cty.Value, v.LengthInt())
	for key, field := range v.Elements() {
		fields[key.AsString()] = change(key, field)
	}
	return mappingOf(fields, v.Type())
}

// partOf gives an element, which was taken out of a collection without the collection's own marks, what those say of it.
func partOf(collection, element cty.Value) cty.Value {
	if from := markOf[*origin](collection); from != nil {
		element = withOrigin(element, &origin{sources: from.sources})
	}
	return secretIf(isSecret(collection), element)
}

// partsOf returns the elements of a known collection. Those of a set get their origins, but not the set's secret mark.
func partsOf(v cty.Value) []cty.Value {
	parts, from := Unmarked(v).AsValueSlice(), markOf[*origin](v)
	if from == nil {
		return parts
	}
	members := from.members
	for i, part := range parts {
		if !part.IsKnown() && len(members) > 0 {
			parts[i], members = part.Mark(members[0]), members[1:]
		} else {
			parts[i] = withOrigin(part, &origin{sources: from.sources})
		}
	}
	return parts
}

// withMarksOf returns v, which has no marks and is the result of converting guide, with the marks of guide on the same
// parts. Where the two differ in shape, v counts as computed from guide.
func withMarksOf(v, guide cty.Value) cty.Value {
	text, isSet := markOf[spelling](guide), v.Type().IsSetType()
	switch {
	case !v.IsKnown() && !guide.IsKnown() && (!guide.Type().IsPrimitiveType() || guide.Type().Equals(v.Type())):
		return v.WithSameMarks(guide)
	case text != "" && v.Type() == cty.String:
		return secretIf(isSecret(guide), cty.StringVal(string(text)))
	case text != "" && v.Type().Equals(guide.Type()):
		return v.WithSameMarks(guide)
	case IsList(v) && IsList(guide) && isSet:
		return setWithMarksOf(v, guide)
	case IsList(v) && IsList(guide) && v.LengthInt() == Unmarked(guide).LengthInt():
		parts, i := partsOf(guide), -1
		return secretIf(isSecret(guide), mapParts(v, func(_, item cty.Value) cty.Value { i++; return withMarksOf(item, parts[i]) }))
	case IsMap(v) && IsMap(guide):
		return mapParts(v, func(key, field cty.Value) cty.Value {
			if marked, found := findField(Unmarked(guide), key); found {
				return withMarksOf(field, marked)
			}
			return field
		}).WithSameMarks(guide)
	default:
		return taintOf(guide).mark(v)
	}
}

// setWithMarksOf is withMarksOf for a set, whose elements cannot have marks of their own.
func setWithMarksOf(set, guide cty.Value) cty.Value {
	set = taintOf(guide).mark(set)
	if from := markOf[*origin](set); from != nil && set.Type().ElementType().IsPrimitiveType() {
		for _, item := range partsOf(guide) {
			if member := markOf[*origin](withMarksOf(cty.UnknownVal(set.Type().ElementType()), item)); member != nil {
				from.members = append(from.members, member)
			}
		}
	}
	return set
}

// withAllButSecret marks v with all of marks but the secret mark.
func withAllButSecret(v cty.Value, marks cty.ValueMarks) cty.Value {
	for mark := range marks {
		if mark != (secretMark{}) {
			v = v.Mark(mark)
		}
	}
	return v
}
