package scope

import (
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

func ofTypes(patterns ...string) Scope { return Scope{Types: patterns} }

// where limits a scope to the resources in which an attribute may match one of some patterns.
func (s Scope) where(attribute string, patterns ...string) Scope {
	s.resource = func(step *plan.Step) bool { return attributeMayMatch(step, attribute, patterns...) }
	return s
}

func ofViolations(test func(Violation) bool) Scope { return Scope{violation: test} }

// saying has the violations whose message has one of some texts.
func saying(texts ...string) Scope {
	return ofViolations(func(v Violation) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(v.Message, text) })
	})
}

// ofAttribute has the violations whose path starts at an attribute.
func ofAttribute(name string) Scope {
	return ofViolations(func(v Violation) bool { return len(v.Path) == 0 || v.Path[0].Name() == name })
}

// exposure reads the message of network.exposed, such as "ports 22, 3389 are open to ::/0".
func exposure(v Violation) (ports []string, source string, isExposure bool) {
	before, source, isExposure := strings.Cut(v.Message, " open to ")
	return strings.Fields(strings.ReplaceAll(before, ",", " ")), source, isExposure
}

// openingPort has the exposures of a port.
func openingPort(port string) Scope {
	return ofViolations(func(v Violation) bool {
		ports, _, isExposure := exposure(v)
		return !isExposure || slices.Contains(ports, port)
	})
}

// openingTo has the exposures to a range of addresses of one family, for which isOfFamily is true.
func openingTo(isOfFamily func(netip.Addr) bool) Scope {
	return ofViolations(func(v Violation) bool {
		_, source, _ := exposure(v)
		prefix, err := netip.ParsePrefix(source)
		return err != nil || isOfFamily(prefix.Addr())
	})
}

func attributeMayMatch(step *plan.Step, attribute string, patterns ...string) bool {
	value, _ := step.Attribute(attribute)
	return mayMatch(value, patterns...)
}

// mayMatch is false only for a string that is known, is no secret, is not empty and matches none of the patterns.
func mayMatch(v resource.Value, patterns ...string) bool {
	return v.Kind() != resource.KindString || v.IsSecret() || v.Text() == "" || matchesAny(patterns, v.Text())
}

func matchesAny(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, text) // The patterns are this package's own.
		return matches
	})
}

// beside returns another attribute of the block that a violation points into. up is the number of segments of its path that lie
// inside that block.
func beside(v Violation, up int, attribute string) resource.Value {
	at := v.Path[:max(len(v.Path)-up, 0)].Append(resource.Key(attribute))
	value, _ := at.Get(v.Step.Around(at))
	return value
}
