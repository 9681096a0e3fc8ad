// Package shape applies a provider's schema to values: it conforms, encodes, compares and marks them. It makes no calls.
//
// It works on resource.Value throughout, so secret marks, what an unknown waits for, the order of a set and every digit of a
// number survive. No error or Problem shows a value.
package shape

import (
	"errors"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

type kind uint8

const (
	kindDynamic kind = iota
	kindString
	kindNumber
	kindBool
	kindList
	kindSet
	kindMap
	kindTuple
	kindObject
)

var kindNames = [...]string{"dynamic", "string", "number", "bool", "list", "set", "map", "tuple", "object"}

// Type is a schema or a part of one. Blocks, nested attributes and plain objects
// are all objects here, and differ only in the flags of their attributes.
type Type struct {
	kind       kind
	element    *Type       // of a list, a set or a map
	members    []*Type     // of a tuple
	attributes []attribute // of an object, sorted by name
}

type attribute struct {
	name                         string
	of                           *Type
	required, optional, computed bool
	sensitive, writeOnly         bool
	// declared means that the flags come from the schema. The attributes of a plain object type have none, and count as optional.
	declared bool
	// block means a nested block, and not an attribute.
	block bool
	// neverNull marks a block that is empty, and not null, when it is not given.
	neverNull bool
	// minItems and maxItems bound the number of blocks. Zero means no bound.
	minItems, maxItems int
}

var (
	dynamic     = &Type{}
	noAttribute = &attribute{of: dynamic}
	errBadType  = errors.New("a type is malformed")
)

func object(attributes []attribute) *Type {
	slices.SortFunc(attributes, func(a, b attribute) int { return strings.Compare(a.name, b.name) })
	return &Type{kind: kindObject, attributes: attributes}
}

// attribute returns the attribute with a name, or noAttribute if there is none.
func (t *Type) attribute(name string) *attribute {
	i, found := slices.BinarySearchFunc(t.attributes, name, func(a attribute, name string) int { return strings.Compare(a.name, name) })
	if !found {
		return noAttribute
	}
	return &t.attributes[i]
}

// child returns the type of what s selects, or dynamic if t does not say.
func (t *Type) child(s resource.Segment) *Type {
	if t.element != nil {
		return t.element
	}
	if i, ok := s.Position(); ok && i < len(t.members) {
		return t.members[i]
	}
	return t.attribute(s.Name()).of
}

// valueKind returns the kind of value that t takes, which is null for the dynamic type.
func (t *Type) valueKind() resource.Kind {
	return [...]resource.Kind{
		kindString: resource.KindString, kindNumber: resource.KindNumber, kindBool: resource.KindBool,
		kindList: resource.KindList, kindSet: resource.KindList, kindTuple: resource.KindList,
		kindMap: resource.KindMap, kindObject: resource.KindMap,
	}[t.kind]
}

// CtyType returns t as expressions see it.
func (t *Type) CtyType() cty.Type {
	switch t.kind {
	case kindList:
		return cty.List(t.element.CtyType())
	case kindSet:
		return cty.Set(t.element.CtyType())
	case kindMap:
		return cty.Map(t.element.CtyType())
	case kindTuple:
		members := make([]cty.Type, len(t.members))
		for i, member := range t.members {
			members[i] = member.CtyType()
		}
		return cty.Tuple(members)
	case kindObject:
		attributes := make(map[string]cty.Type, len(t.attributes))
		for _, a := range t.attributes {
			attributes[a.name] = a.of.CtyType()
		}
		return cty.Object(attributes)
	default:
		return [...]cty.Type{kindDynamic: cty.DynamicPseudoType, kindString: cty.String, kindNumber: cty.Number, kindBool: cty.Bool}[t.kind]
	}
}

// LooksLegacy reports whether a resource's schema has the optional id that the legacy SDK adds. It is needed for a read, whose
// answer has no flag that says which SDK made it.
func (t *Type) LooksLegacy() bool {
	id := t.attribute("id")
	return id.optional && id.computed
}

// parseType reads the protocol's JSON notation, such as ["list","string"].
func parseType(text []byte) (*Type, error) {
	notation, err := resource.ParseJSON(text)
	if err != nil {
		return nil, errBadType
	}
	return typeFrom(notation)
}

// typeFrom is parseType for a notation that has been parsed.
func typeFrom(notation resource.Value) (*Type, error) {
	name, compound := notation.Item(0)
	if !compound {
		name = notation
	}
	i := slices.Index(kindNames[:], name.Text())
	if i < 0 || compound != (kind(i) >= kindList) {
		return nil, errBadType
	}
	t := &Type{kind: kind(i)}
	argument, _ := notation.Item(1)
	if t.kind == kindList || t.kind == kindSet || t.kind == kindMap {
		var err error
		t.element, err = typeFrom(argument)
		return t, err
	}
	for s, part := range argument.Children() {
		of, err := typeFrom(part)
		if err != nil {
			return nil, err
		}
		if t.kind == kindTuple {
			t.members = append(t.members, of)
		} else {
			t.attributes = append(t.attributes, attribute{name: s.Name(), of: of, optional: true})
		}
	}
	return t, nil
}

// notationOf returns the type that v has where a schema leaves it open, in the
// form that typeFrom reads. As in HCL, a list is a tuple and a map is an object.
func notationOf(v resource.Value) resource.Value {
	switch v.Kind() {
	case resource.KindString, resource.KindNumber, resource.KindBool:
		return resource.String(v.Kind().String())
	case resource.KindList:
		var members []resource.Value
		for _, item := range v.Items() {
			members = append(members, notationOf(item))
		}
		return resource.List(resource.String("tuple"), resource.List(members...))
	case resource.KindMap:
		var fields []resource.Field
		for name, field := range v.Fields() {
			fields = append(fields, resource.Field{Name: name, Value: notationOf(field)})
		}
		return resource.List(resource.String("object"), resource.Map(fields...))
	default:
		return resource.String("dynamic")
	}
}

// at returns the child of v that s selects, or null.
func at(v resource.Value, s resource.Segment) resource.Value {
	child, _ := resource.Path{s}.Get(v)
	return child
}

func items(v resource.Value) []resource.Value {
	all := make([]resource.Value, 0, v.Len())
	for _, item := range v.Items() {
		all = append(all, item)
	}
	return all
}

func bothAre(k resource.Kind, a, b resource.Value) bool { return a.Kind() == k && b.Kind() == k }
