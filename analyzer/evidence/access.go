package evidence

import (
	"regexp"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// isAccess reports whether a field is one of those with which a firewall rule or a grant says who may access what.
// Prefixes of names and keys, such as name_prefix, are not.
func isAccess(name string) bool {
	lower, previous := strings.ToLower(name), ""
	switch lower {
	case "allow", "access", "direction", "action", "actions", "role", "role_definition_name", "privileges", "permissions":
		return true
	}
	for word := range strings.SplitSeq(lower, "_") {
		switch word {
		case "port", "ports", "protocol", "protocols", "cidr", "cidrs", "prefix", "prefixes", "range", "ranges",
			"principal", "principals", "member", "members":
			return !namePrefix.MatchString(name)
		case "ip":
			if previous == "start" || previous == "end" {
				return !namePrefix.MatchString(name)
			}
		}
		previous = word
	}
	return false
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

// withAccess adds all access fields that are set to evidence that already has one of them. They only have a meaning
// together: a policy that objects to a rule's source does not read its port, yet another port is another exposure.
func withAccess(found resource.Value, whole func() resource.Value, schema func() *catalog.Type) resource.Value {
	if !hasAccessField(found) {
		return found
	}
	return withFields(found, whole(), func(field resource.Field) bool {
		return isAccess(field.Name) && !IsUnset(field.Value) && !isComputed(field.Name, schema())
	})
}

// isComputed reports whether a field is often unknown before the first apply. Such a field is not added to the
// evidence, because a finding must be the same before and after the apply.
func isComputed(name string, in *catalog.Type) bool {
	attribute := in.Attribute(name)
	return attribute != nil && attribute.Computed || referenceField.MatchString(name)
}
