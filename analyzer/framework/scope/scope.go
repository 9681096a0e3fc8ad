// Package scope says which verdicts of a built-in policy count for each control that the policy names.
//
// One policy often checks what a framework divides among several controls: databases and clusters, IPv4 and IPv6, SSH and remote
// desktop. A scope keeps a control from failing or passing by a verdict that is about another. A value that is pending or secret
// never puts a verdict out of scope. Scopes change no finding, and have no bearing on what blocks.
//
// This package is not part of the promised Go API, and may change in any release.
package scope

import (
	"maps"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Scope is the part of a policy's verdicts that one control is about. The zero Scope has them all.
type Scope struct {
	// Types are path.Match patterns of the resource types. With none, the control is about all that the policy sees.
	Types []string

	resource  func(*plan.Step) bool
	violation func(Violation) bool
}

// Violation is a violation in the terms in which its policy gave it.
type Violation struct {
	Step    *plan.Step
	Message string
	Path    resource.Path
}

// ByControl has a policy's scopes by the id of a control. No built-in policy names one id in two frameworks.
type ByControl map[string]Scope

// Builtin returns the scopes of the built-in policies by "pack/policy". The result must not be changed.
var Builtin = sync.OnceValue(func() map[string]ByControl {
	all := awsScopes()
	maps.Copy(all, azureScopes())
	maps.Copy(all, gcpScopes())
	return all
})

// Of returns the scopes of a policy, given as "pack/policy" with the file that defines it. It is nil for one that is not built in.
func Of(policy, file string) ByControl {
	if !strings.HasPrefix(file, "builtin:") {
		return nil
	}
	return Builtin()[policy]
}

// HasResource reports whether the control is about a resource that the policy has seen.
func (s Scope) HasResource(step *plan.Step) bool {
	return (len(s.Types) == 0 || matchesAny(s.Types, step.Address.Type)) && (s.resource == nil || s.resource(step))
}

// HasViolation reports whether the control is about a violation, on a resource that it is about.
func (s Scope) HasViolation(v Violation) bool { return s.violation == nil || s.violation(v) }
