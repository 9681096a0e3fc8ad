package source

import (
	"regexp"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

var (
	// attributeName matches the names that a provider's schema can give to attributes.
	attributeName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)
	// mapName matches the names that providers give to maps whose keys the user chooses.
	mapName = regexp.MustCompile(`(^|_)(tags|labels|annotations)$`)
)

// withOpenObjects marks as open each part of a value without a schema in which the provider may fill in defaults. Those are
// the resource, its blocks, and arguments such as `settings = {...}`, which may be nested attributes. name is that of the
// argument that holds v, or "".
func withOpenObjects(name string, v resource.Value) resource.Value {
	isMap := mapName.MatchString(name)
	for key := range v.Fields() {
		isMap = isMap || name != "" && !attributeName.MatchString(key)
	}
	v = v.MapChildren(func(s resource.Segment, child resource.Value) resource.Value {
		if v.Kind() == resource.KindList {
			return withOpenObjects("", child)
		}
		return withOpenObjects(s.Name(), child)
	})
	if isMap {
		return v
	}
	return v.AsOpen()
}
