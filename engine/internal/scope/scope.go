// Package scope tells the instances of a component apart. Dependencies name resources without instance keys, but a resource in
// one instance of a call means those in the same instance.
//
// This package is not part of the promised Go API, and may change in any release.
package scope

import (
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
)

// Name returns a resource's name as it is seen from a module instance: the calls that lie around both get that instance's keys.
func Name(name, from string) string {
	if !strings.Contains(from, "[") {
		return name
	}
	calls, own := program.StepsOf(name), program.StepsOf(from)
	rest := name[len(calls.String()):]
	copy(calls, own[:sharedCalls(calls, own)])
	return calls.String() + rest
}

// Names returns each result of Name that can stand for an instance.
func Names(address plan.Address) []string {
	address.Key = ""
	names, calls := []string{address.String()}, program.StepsOf(address.Module)
	for i, call := range slices.Backward(calls) {
		if call.Key != "" {
			calls[i].Key = ""
			address.Module = calls.String()
			names = append(names, address.String())
		}
	}
	return names
}

// Shared reports whether two module instances lie in the same instance of each call that is around both.
func Shared(a, b string) bool {
	first, second := program.StepsOf(a), program.StepsOf(b)
	n := sharedCalls(first, second)
	return slices.Equal(first[:n], second[:n])
}

// sharedCalls returns how many calls, from the outermost, have the same names.
func sharedCalls(a, b program.Steps) (n int) {
	for n < min(len(a), len(b)) && a[n].Name == b[n].Name {
		n++
	}
	return n
}
