package resource

import (
	"fmt"
	"strings"
)

// URN identifies a resource across stacks: urn:codeinfra:STACK::PROJECT::TYPE::NAME.
type URN string

// URNParts is what a URN is made of. Only Name may contain "::".
type URNParts struct{ Stack, Project, Type, Name string }

const (
	urnPrefix    = "urn:codeinfra:"
	urnSeparator = "::"
)

// URN joins the parts.
func (p URNParts) URN() URN {
	return URN(urnPrefix + p.Stack + urnSeparator + p.Project + urnSeparator + p.Type + urnSeparator + p.Name)
}

// Parts splits u.
func (u URN) Parts() (URNParts, error) {
	rest, hasPrefix := strings.CutPrefix(string(u), urnPrefix)
	parts := strings.SplitN(rest, urnSeparator, 4)
	if !hasPrefix || len(parts) != 4 || parts[2] == "" || parts[3] == "" {
		return URNParts{}, fmt.Errorf("invalid URN %q: expected %sSTACK::PROJECT::TYPE::NAME", string(u), urnPrefix)
	}
	return URNParts{Stack: parts[0], Project: parts[1], Type: parts[2], Name: parts[3]}, nil
}
