package scope

import (
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// aclGranting has the public ACLs that grant a permission, which is "READ*" or "WRITE*".
func aclGranting(permission string) Scope {
	return ofViolations(func(v Violation) bool {
		switch {
		case len(v.Path) == 0:
			return true
		case v.Path[0].Name() == "acl": // Every public canned ACL lets strangers read.
			return permission == "READ*" || attributeMayMatch(v.Step, "acl", "public-read-write")
		case v.Path[0].Name() == "grant":
			return slices.ContainsFunc(asList(beside(v, 1, "permissions")), func(granted resource.Value) bool {
				return mayMatch(granted, permission, "FULL_CONTROL")
			})
		default: // The path ends in grant[i].grantee[0].uri.
			return mayMatch(beside(v, 3, "permission"), permission, "FULL_CONTROL")
		}
	})
}

// policyAllowing has the public bucket policies in which a statement that may be the public one allows an action that passes a
// test. The test is given the action's name in lower case, without its service.
func policyAllowing(test func(action string) bool) Scope {
	return ofViolations(func(v Violation) bool {
		text, _ := v.Step.Attribute("policy")
		document, err := resource.ParseJSON([]byte(text.Text()))
		if err != nil || text.IsSecret() {
			return true
		}
		return slices.ContainsFunc(asList(field(document, "Statement")), func(statement resource.Value) bool {
			return mayBePublic(statement) && slices.ContainsFunc(asList(field(statement, "Action")), func(action resource.Value) bool {
				name := strings.TrimPrefix(strings.ToLower(action.Text()), "s3:")
				// A statement without Action has NotAction, and a name that starts with a wildcard may be any.
				return name == "" || strings.ContainsAny(name[:1], "*?") || test(name)
			})
		})
	})
}

// mayBePublic is false for a Deny, and for a statement that names its principals without a wildcard.
func mayBePublic(statement resource.Value) bool {
	principal := field(statement, "Principal")
	return mayMatch(field(statement, "Effect"), "Allow") &&
		(principal.IsNull() || principal.Any(func(v resource.Value) bool { return strings.Contains(v.Text(), "*") }))
}

// readingVerbs start the names of the actions of S3 that change nothing.
var readingVerbs = []string{"get", "list", "describe"}

// mayRead reports whether an action, which may have wildcards, takes in one that reads.
func mayRead(action string) bool {
	fixed := action[:strings.IndexAny(action+"*", "*?")]
	return slices.ContainsFunc(readingVerbs, func(verb string) bool {
		return strings.HasPrefix(fixed, verb) || strings.HasPrefix(verb, fixed)
	})
}

// mayWrite reports whether an action, which may have wildcards, takes in one that does more than read.
func mayWrite(action string) bool {
	return !slices.ContainsFunc(readingVerbs, func(verb string) bool { return strings.HasPrefix(action, verb) })
}

func field(v resource.Value, name string) resource.Value {
	value, _ := v.Field(name)
	return value
}

// asList returns the items of a list, and any other value as the only item.
func asList(v resource.Value) (items []resource.Value) {
	if v.Kind() != resource.KindList {
		return []resource.Value{v}
	}
	for _, item := range v.Items() {
		items = append(items, item)
	}
	return items
}
