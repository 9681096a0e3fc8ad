package install

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// version is a semantic version without a "v". It is empty for an executable whose name has none.
type version string

func parseVersion(text string) (version, bool) {
	release, _, _ := strings.Cut(text, "+")
	return version(text), semver.Canonical("v"+text) == "v"+release
}

// compare puts the empty version before all others.
func (v version) compare(other version) int { return semver.Compare("v"+string(v), "v"+string(other)) }

func (v version) String() string { return cmp.Or(string(v), "(no version)") }

// term is one comparison in a constraint.
type term struct {
	operator string
	operand  version
	// series cuts a version down to the part that "~>" holds still.
	series func(string) string
}

// constraint is terms that must all hold.
type constraint []term

var termText = regexp.MustCompile(`^\s*(=|!=|>=|<=|>|<|~>)?\s*v?(\d+(?:\.\d+){0,2})([-+]\S+)?\s*$`)

func parseConstraint(text string) (constraint, bool) {
	if strings.TrimSpace(text) == "" {
		return nil, true
	}
	var terms constraint
	for written := range strings.SplitSeq(text, ",") {
		parts := termText.FindStringSubmatch(written)
		if parts == nil {
			return nil, false
		}
		missing := 2 - strings.Count(parts[2], ".")
		operand, ok := parseVersion(parts[2] + strings.Repeat(".0", missing) + parts[3])
		if !ok {
			return nil, false
		}
		series := semver.Major
		if missing == 0 {
			series = semver.MajorMinor
		}
		terms = append(terms, term{cmp.Or(parts[1], "="), operand, series})
	}
	return terms, true
}

func (c constraint) allows(v version) bool {
	if v == "" {
		return len(c) == 0
	}
	named := slices.ContainsFunc(c, func(t term) bool { return t.operator == "=" && t.allows(v) })
	if semver.Prerelease("v"+string(v)) != "" && !named {
		return false
	}
	return !slices.ContainsFunc(c, func(t term) bool { return !t.allows(v) })
}

func (t term) allows(v version) bool {
	switch order := v.compare(t.operand); t.operator {
	case "=":
		return order == 0
	case "!=":
		return order != 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	default:
		return order >= 0 && t.series("v"+string(v)) == t.series("v"+string(t.operand))
	}
}
