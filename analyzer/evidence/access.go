package evidence

import (
	"regexp"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// accessField matches the names of the fields in which a firewall rule or a grant says who may reach what.
var accessField = regexp.MustCompile(`(?i)(^|_)(ports?|protocols?|cidrs?|prefix(es)?|ranges?|(start|end)_ip|principals?|members?)($|_)` +
	`|^(allow|access|direction|actions?|role|role_definition_name|privileges|permissions)$`)

// isAccess leaves out the prefixes of names and keys, such as name_prefix.
func isAccess(name string) bool {
	return accessField.MatchString(name) && !namePrefix.MatchString(name)
}

var namePrefix = regexp.MustCompile(`(^|(name|key|bucket|identifier)_)prefix$`)

func hasAccessField(object resource.Value) bool {
	for name := range object.Fields() {
		if isAccess(name) {
			return true
		}
	}
	return false
}

// withAccess adds to evidence that has one such field all the others that are set. They mean something only
// together: a policy that objects to a rule's source reads no port, yet another port is another exposure.
func withAccess(found resource.Value, whole func() resource.Value, schema func() *catalog.Type) resource.Value {
	if !hasAccessField(found) {
		return found
	}
	return withFields(found, whole(), func(field resource.Field) bool {
		return isAccess(field.Name) && !IsUnset(field.Value) && !isFilledIn(field.Name, schema())
	})
}

// isFilledIn reports whether a field is often unknown before the first apply. A finding has to be the same after it.
func isFilledIn(name string, in *catalog.Type) bool {
	attribute := in.Attribute(name)
	return attribute != nil && attribute.Computed || reference.MatchString(name)
}
