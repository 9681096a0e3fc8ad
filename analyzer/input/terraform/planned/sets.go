package planned

import (
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// inSetOrder puts elements in the order in which a plan lists a set, which is cty's, and drops those that repeat.
// asInPlan has the same elements with an unknown for what is left to the provider, since the order depends on that.
func inSetOrder(elements, asInPlan resource.Value, t *catalog.Type) resource.Value {
	// cty compares each element with all that have its hash, and keeps every copy of one with an unknown. So it gets each only once.
	var distinct []cty.Value
	var copies [][]resource.Value
	byHash := map[int][]int{}
	find := func(typed cty.Value, hash int) int {
		for _, at := range byHash[hash] {
			if distinct[at].RawEquals(typed) {
				return at
			}
		}
		return -1
	}
	for i, planned := range asInPlan.Items() {
		typed := toCty(planned, t)
		hash := typed.Hash()
		element, _ := elements.Item(i)
		if at := find(typed, hash); at < 0 {
			byHash[hash] = append(byHash[hash], len(distinct))
			distinct, copies = append(distinct, typed), append(copies, []resource.Value{element})
		} else if !typed.IsWhollyKnown() {
			copies[at] = append(copies[at], element)
		}
	}
	ordered := make([]resource.Value, 0, asInPlan.Len())
	for _, member := range cty.SetVal(distinct).Elements() {
		at := find(member, member.Hash())
		if at < 0 {
			return elements
		}
		ordered = append(ordered, copies[at]...)
	}
	return resource.List(ordered...)
}

// toCty converts a value that has a type. A part that does not fit the type becomes unknown, and a part of any type null.
func toCty(v resource.Value, t *catalog.Type) cty.Value {
	switch want := ctyType(t); {
	case v.IsNull() || t.Kind == catalog.Dynamic:
		return cty.NullVal(want)
	case t.Kind == catalog.String && v.Kind() == resource.KindString:
		return cty.StringVal(v.Text())
	case t.Kind == catalog.Bool && v.Kind() == resource.KindBool:
		return cty.BoolVal(v.IsTrue())
	case t.Kind == catalog.Number && v.Kind() == resource.KindNumber:
		if number, err := cty.ParseNumberVal(v.Text()); err == nil {
			return number
		}
		return cty.UnknownVal(want)
	case t.Kind == catalog.Object && v.Kind() == resource.KindMap:
		attributes := make(map[string]cty.Value, len(t.Attributes))
		for _, a := range t.Attributes {
			field, _ := v.Field(a.Name)
			attributes[a.Name] = toCty(field, a.Type)
		}
		return cty.ObjectVal(attributes)
	case t.Kind == catalog.Map && v.Kind() == resource.KindMap, t.Element != nil && t.Kind != catalog.Map && v.Kind() == resource.KindList:
		return toCollection(v, t)
	default:
		return cty.UnknownVal(want)
	}
}

// toCollection converts a list, a set or a map. A set is in order already, so a list stands for it.
func toCollection(v resource.Value, t *catalog.Type) cty.Value {
	var elements []cty.Value
	named := map[string]cty.Value{}
	for s, child := range v.Children() {
		element := toCty(child, t.Element)
		elements, named[s.Name()] = append(elements, element), element
	}
	switch {
	case t.Kind == catalog.Map && len(elements) == 0:
		return cty.MapValEmpty(ctyType(t.Element))
	case len(elements) == 0:
		return cty.ListValEmpty(ctyType(t.Element))
	case t.Kind == catalog.Map:
		return cty.MapVal(named)
	default:
		return cty.ListVal(elements)
	}
}

// ctyTypes holds the cty.Type of each object *catalog.Type, since some schemas reach one object by thousands of paths.
var ctyTypes sync.Map

// ctyType returns the type of what toCty returns.
func ctyType(t *catalog.Type) cty.Type {
	switch t.Kind {
	case catalog.Number:
		return cty.Number
	case catalog.Bool:
		return cty.Bool
	case catalog.List, catalog.Set:
		return cty.List(ctyType(t.Element))
	case catalog.Map:
		return cty.Map(ctyType(t.Element))
	case catalog.Object:
		if converted, found := ctyTypes.Load(t); found {
			return converted.(cty.Type)
		}
		attributes := make(map[string]cty.Type, len(t.Attributes))
		for _, a := range t.Attributes {
			attributes[a.Name] = ctyType(a.Type)
		}
		ctyTypes.Store(t, cty.Object(attributes))
		return ctyType(t)
	default:
		return cty.String
	}
}
