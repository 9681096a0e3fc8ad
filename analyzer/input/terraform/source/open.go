package source

import (
	"regexp"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

var (
	// attributeName matches the names that a provider's schema can give to attributes.
	attributeName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)
	// mapName matches the names that providers give to maps whose keys the user chooses.
	mapName = regexp.MustCompile(`(^|_)(tags|labels|annotations)$`)
)

// withoutSchema returns what a plan is sure to have of a value whose type is not known. name is that of the argument that
// holds v, or "".
//
// Each part in which the provider may fill in defaults is open. Those are the resource, its blocks, and arguments such as
// `settings = {...}`, which may be nested attributes. What a conversion to the real type might change is pending.
func withoutSchema(name string, v resource.Value) resource.Value {
	switch {
	case mapName.MatchString(name) && v.Kind() == resource.KindMap:
		return conform(v, mapOfStrings)
	case v.Kind() == resource.KindString && spellsAnotherType(v), v.Kind() == resource.KindList && mayBeMerged(v):
		return pendingType(v)
	}
	isMap := false
	for key := range v.Fields() {
		isMap = isMap || name != "" && !attributeName.MatchString(key)
	}
	v = v.MapChildren(func(s resource.Segment, child resource.Value) resource.Value {
		switch kind := child.Kind(); {
		case v.Kind() == resource.KindList:
			return withoutSchema("", child)
		case name != "" && (kind == resource.KindBool || kind == resource.KindNumber):
			return pendingType(child) // The argument may be a map of strings.
		default:
			return withoutSchema(s.Name(), child)
		}
	})
	if isMap {
		return v
	}
	return v.AsOpen()
}

var mapOfStrings = &catalog.Type{Kind: catalog.Map, Element: &catalog.Type{Kind: catalog.String}}

// spellsAnotherType reports whether a string, such as "true" or "5", would do for a bool or a number.
func spellsAnotherType(text resource.Value) bool {
	_, isBool := convertTo(text, &catalog.Type{Kind: catalog.Bool})
	_, isNumber := convertTo(text, &catalog.Type{Kind: catalog.Number})
	return isBool || isNumber
}

// mayBeMerged reports whether a list has equal elements, of which a set would keep one.
func mayBeMerged(list resource.Value) bool { return withoutDuplicates(list).Len() < list.Len() }

// pendingType returns the pending value that stands for v while its type is not known.
func pendingType(v resource.Value) resource.Value {
	pending := resource.Unknown(resource.Pending{WaitsFor: []string{"the provider's schema"}})
	if v.HasSecret() {
		return pending.AsSecret()
	}
	return pending
}
