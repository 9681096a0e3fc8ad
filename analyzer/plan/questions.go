package plan

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// IsSet says whether anything at path is pending or not empty.
func (s *Step) IsSet(path resource.Path) Answer {
	answer := No
	for _, match := range path.Expand(s.Around(path)) {
		answer = max(answer, isSet(path, match))
	}
	return answer
}

func isSet(asked resource.Path, match resource.Match) Answer {
	switch {
	case match.Value.IsUnknown() && (match.Value.Pending().MaybeUnset || stoppedShort(asked, match)):
		return Unsure
	case match.Value.IsEmpty() && match.Value.IsOpen():
		return Unsure
	case match.Value.IsEmpty():
		return No
	default:
		return Yes
	}
}

// stoppedShort reports whether match is an unknown that was met before the end of the asked path, so that it is not
// known whether the rest of the path exists.
func stoppedShort(asked resource.Path, match resource.Match) bool {
	// The match's path has an index more for each list that was entered implicitly.
	remaining := asked
	for _, s := range match.Path {
		if len(remaining) > 0 && (remaining[0].IsWildcard() || remaining[0].Name() == s.Name()) {
			remaining = remaining[1:]
		}
	}
	return len(remaining) > 0
}

// IsConfigured says whether the configuration assigns anything at path. Without
// a configuration, it is IsSet.
func (s *Step) IsConfigured(path resource.Path) Answer {
	if s.Config == nil || s.Action.Removes() {
		return s.IsSet(path)
	}
	answer := No
	for _, match := range path.Expand(s.Around(path)) {
		if match.Value.IsUnknown() {
			// On source, which has no actions, a provider's default may be pending too.
			if s.Action != "" || s.kind != KindResource || s.Config.Assigns(match.Path) != No {
				answer = max(answer, isSet(path, match))
			}
		} else if !match.Value.IsNull() || isWriteOnly(match.Path) {
			answer = max(answer, s.Config.Assigns(match.Path))
		}
	}
	return answer
}

// isWriteOnly recognises a write-only attribute by the providers' naming convention. Such an attribute is null in a
// plan, whatever the configuration assigns to it.
func isWriteOnly(path resource.Path) bool {
	return len(path) > 0 && strings.HasSuffix(path[len(path)-1].Name(), "_wo")
}

// HasAttribute says whether the resource has the attribute at all, set or not.
func (s *Step) HasAttribute(path resource.Path) Answer {
	answer := No
	for _, match := range path.Expand(s.Around(path)) {
		if !stoppedShort(path, match) && !match.Value.IsOmitted() {
			return Yes
		}
		answer = Unsure
	}
	return answer
}

// MayHaveOtherKeys reports whether a match, whose keys a policy asks for, is a resource or a block that may get defaults.
// An open argument does not count: to ask for its keys says that it is a map, whose keys are all written.
func MayHaveOtherKeys(match resource.Match) bool {
	if !match.Value.IsOpen() || len(match.Path) == 0 {
		return match.Value.IsOpen()
	}
	_, isItem := match.Path[len(match.Path)-1].Position()
	return isItem
}

// IsSecret says whether anything at or inside path is a secret that is set. It is Unsure for a pending output, if the
// input does not show what that is computed from, and on source for a type without a schema, which may call it sensitive.
func (s *Step) IsSecret(path resource.Path) Answer {
	answer := No
	for _, match := range path.Expand(s.Around(path)) {
		if match.Value.Any(func(v resource.Value) bool { return v.IsSecret() && !v.IsNull() }) {
			return Yes
		}
		if match.Value.Any(s.mayHideSecret) || s.LacksSchema() && !match.Value.IsEmpty() {
			answer = Unsure
		}
	}
	return answer
}

// LacksSchema reports whether the step's values are only those that source spells out. Only source has steps without an
// action, and testing that first saves decoding the steps of a plan.
func (s *Step) LacksSchema() bool { return s.Action == "" && s.Values.Planned().IsOpen() }

// WhyUnsure returns what keeps a question about path from being answered: the first unknown at the path or, with none,
// the missing schema or configuration.
func (s *Step) WhyUnsure(path resource.Path) (resource.Path, resource.Pending) {
	for _, match := range path.Expand(s.Around(path)) {
		if match.Value.IsUnknown() {
			return match.Path, match.Value.Pending().WithoutText()
		}
	}
	if s.LacksSchema() {
		return path, resource.Pending{MaybeUnset: true, WaitsFor: []string{"the provider's schema"}}
	}
	return path, resource.Pending{MaybeUnset: true, NeedsSource: true}
}

// IsLiteral says whether a string at path is spelt out in the source. It is No where the input does not show that.
func (s *Step) IsLiteral(path resource.Path) Answer {
	for _, match := range path.Expand(s.Around(path)) {
		if match.Value.Kind() != resource.KindString || match.Value.IsEmpty() {
			continue
		}
		// Of a Terraform provider's arguments without their HCL, only the constants are known.
		if s.Config == nil && s.kind == KindProvider && s.URN == "" || s.Config != nil && s.Config.Origin(match.Path).IsLiteral {
			return Yes
		}
	}
	return No
}

// KnownText returns the string at path as far as it is known, with PendingPart for the rest. It prefers the text that the
// configuration assigns, of which a provider may plan only a hash. It is empty for a secret, and for all but a single string.
func (s *Step) KnownText(path resource.Path) string {
	matches := path.Expand(s.Around(path))
	if len(matches) != 1 || matches[0].Value.IsNull() || matches[0].Value.IsSecret() {
		return ""
	}
	if s.Config != nil && !s.Action.Removes() {
		if text := s.Config.Origin(matches[0].Path).Text; text != "" {
			return text
		}
	}
	if matches[0].Value.Kind() != resource.KindString {
		return ""
	}
	return matches[0].Value.Text()
}
