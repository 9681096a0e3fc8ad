package config

import (
	"iter"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// value is the result of an expression, with the origin of each part. It is one of known, attribute, *list, *object,
// missing, *opaque and *guess.
type value interface{ isValue() }

// known is data that does not come from a resource.
type known struct{ resource.Value }

// attribute is a part of an instance's planned value. With an empty path it is the whole instance.
type attribute struct {
	instance *Instance
	path     resource.Path
	// raw is the planned value at the path, unless that is empty.
	raw resource.Value
}

// list is a list, a set or a tuple, or the nested blocks of one type.
type list struct {
	items []*slot
	isSet bool
	// blocks is set if the items are nested blocks. repeated is set if one of them stands for any number of blocks,
	// because it comes from a dynamic block whose for_each is unknown.
	blocks, repeated bool
}

// object is a map or an object, or the body of a block.
type object struct {
	fields map[string]*slot
	// mayHaveDynamic is set for a body from plan JSON, which leaves dynamic blocks out.
	mayHaveDynamic bool
}

// missing is a key or an instance that does not exist.
type missing struct{}

func (known) isValue()     {}
func (attribute) isValue() {}
func (*list) isValue()     {}
func (*object) isValue()   {}
func (missing) isValue()   {}

var null = known{}

// slot holds a value that is computed on first use, and the range where it is written, if that is known.
type slot struct {
	compute func() value
	value   value
	at      hcl.Range
	// written is set for an argument or an output whose HCL is available.
	written *boundExpression
	// repetition is the for_each of a dynamic block, if the slot holds nested blocks and one of them is dynamic.
	repetition *boundExpression
	// isRepeated is set for a nested block that stands for any number of them.
	isRepeated bool
}

func slotOf(v value) *slot { return &slot{value: v} }

func (s *slot) get() value {
	if s.value == nil {
		// A cyclic reference finds this value. The tool would have refused the cycle.
		s.value = &opaque{anything: true, maybeNull: true}
		s.value, s.compute = s.compute(), nil
	}
	return s.value
}

func listOf(items []value) *list {
	l := &list{items: make([]*slot, len(items))}
	for i, item := range items {
		l.items[i] = slotOf(item)
	}
	return l
}

// planned returns the attribute's value in the plan, which may hold unknowns.
func (a attribute) planned() resource.Value {
	if len(a.path) == 0 {
		return a.instance.Object.Raw()
	}
	return a.raw
}

func (a attribute) child(s resource.Segment) (attribute, bool) {
	inner, found := attribute{instance: a.instance, path: a.path.Append(s)}, false
	if len(a.path) == 0 {
		inner.raw, found = a.instance.Object.RawAttribute(s.Name())
	} else {
		inner.raw, found = resource.Path{s}.Get(a.raw)
	}
	return inner, found
}

// dataOf returns the data behind a known value or an attribute, which may hold unknowns.
func dataOf(v value) (resource.Value, bool) {
	switch v := v.(type) {
	case known:
		return v.Value, true
	case attribute:
		return v.planned(), true
	default:
		return resource.Value{}, false
	}
}

// scalar returns v if it is a known null, bool, number or string.
func scalar(v value) (resource.Value, bool) {
	data, ok := dataOf(v)
	return data, ok && data.Kind() <= resource.KindString
}

func isNull(v value) bool {
	data, ok := dataOf(v)
	return ok && data.IsNull()
}

func isSequence(v value) bool {
	_, isList := v.(*list)
	data, _ := dataOf(v)
	return isList || data.Kind() == resource.KindList
}

// size returns the number of elements of a collection, and reports whether that number is known.
func size(v value) (int, bool) {
	switch v := v.(type) {
	case *list:
		return len(v.items), !v.repeated
	case *object:
		return len(v.fields), true
	}
	data, _ := dataOf(v)
	return data.Len(), data.Kind() == resource.KindList || data.Kind() == resource.KindMap && !data.IsOpen()
}

// entries yields the keys and elements of a collection in Terraform's order, and reports whether those are all of them.
func entries(v value) (iter.Seq2[resource.Value, value], bool) {
	length, ok := size(v)
	return func(yield func(resource.Value, value) bool) {
		if isSequence(v) {
			for i := range length {
				key := resource.Int(int64(i))
				element := child(v, key)
				if l, isList := v.(*list); isList && l.isSet {
					if member, isScalar := scalar(element); isScalar {
						key = member
					}
				}
				if !yield(key, element) {
					return
				}
			}
			return
		}
		for _, name := range namesOf(v) {
			if key := resource.String(name); !yield(key, child(v, key)) {
				return
			}
		}
	}, ok
}

func namesOf(v value) []string {
	if o, ok := v.(*object); ok {
		return slices.Sorted(maps.Keys(o.fields))
	}
	var names []string
	data, _ := dataOf(v)
	for name := range data.Fields() {
		names = append(names, name)
	}
	return names
}

func elementsOf(v value) ([]value, bool) {
	all, ok := entries(v)
	var elements []value
	for _, element := range all {
		elements = append(elements, element)
	}
	return elements, ok
}

// child returns the element of v at a known key, or missing.
func child(v value, key resource.Value) value {
	segment := resource.Key(key.Text())
	switch v := v.(type) {
	case known:
		if element, found := (resource.Path{segment}).Get(v.Value); found {
			return known{element}
		}
	case attribute:
		if i, isIndex := segment.Position(); isIndex && key.Kind() == resource.KindNumber {
			segment = resource.Index(i)
		}
		if inner, found := v.child(segment); found {
			return inner
		}
	case *list:
		if i, isIndex := segment.Position(); isIndex && i < len(v.items) {
			return v.items[i].get()
		}
	case *object:
		if field := v.fields[key.Text()]; field != nil {
			return field.get()
		}
	case *opaque:
		part := derived("[]", v, known{key})
		part.maybeNull = true
		return part
	case *guess:
		return v.child(key)
	}
	return missing{}
}

func isMissing(v value) bool {
	_, is := v.(missing)
	return is
}

func isEmpty(v value) bool {
	data, isData := dataOf(v)
	n, isCollection := size(v)
	return isData && data.IsEmpty() || isCollection && n == 0
}

// name returns the instance's address followed by the path.
func (a attribute) name() string {
	if len(a.path) == 0 {
		return a.instance.Step.Address.String()
	}
	return a.instance.Step.Address.String() + "." + a.path.String()
}

func (a attribute) is(other attribute) bool {
	return a.instance == other.instance && slices.Equal(a.path, other.path)
}

// slotAt returns the element that s selects, or nil. A name that is applied to a list selects from its first item.
func slotAt(container value, s resource.Segment) *slot {
	switch v := container.(type) {
	case *object:
		return v.fields[s.Name()]
	case *list:
		if i, isIndex := s.Position(); isIndex && i < len(v.items) {
			return v.items[i]
		} else if !isIndex && len(v.items) > 0 {
			return slotAt(v.items[0].value, s)
		}
	}
	return nil
}
