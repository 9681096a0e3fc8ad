// Package selector matches the values of --target and --replace against resource addresses.
package selector

import (
	"cmp"
	"errors"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// List names resources by their addresses or, outside components, by their names, and all resources of a call by its address.
// Any instance key may be left out.
type List []string

// Has reports whether any selector names the address. A resource or a call without a key stands for all its instances.
func (s List) Has(address plan.Address) bool {
	return slices.ContainsFunc(s, func(selector string) bool { return selects(selector, address) })
}

func selects(selector string, address plan.Address) bool {
	if address.Module == "" && (selector == address.Name || selector == address.Name+address.Key) {
		return true
	}
	named, valid := program.ParseAddress(selector)
	calls, actual := program.StepsOf(named.Module), program.StepsOf(address.Module)
	if named.Type == "" {
		actual = actual[:min(len(calls), len(actual))]
	} else if named.Data != address.Data || named.Type != address.Type ||
		!covers(program.Step{Name: named.Name, Key: named.Key}, program.Step{Name: address.Name, Key: address.Key}) {
		return false
	}
	return valid && slices.EqualFunc(calls, actual, covers)
}

func covers(named, actual program.Step) bool {
	return named.Name == actual.Name && (named.Key == "" || named.Key == actual.Key)
}

// WithoutKeys returns the selectors for the resources of which s names any instance.
func (s List) WithoutKeys() List {
	whole := make(List, len(s))
	for i, selector := range s {
		whole[i] = plan.WithoutKeys(selector)
	}
	return whole
}

// Check returns an error for each selector that names none of the addresses. flag is the name that the errors give it.
func (s List) Check(flag string, addresses []plan.Address) error {
	var errs []error
	for _, selector := range s {
		if !slices.ContainsFunc(addresses, func(address plan.Address) bool { return selects(selector, address) }) {
			var known []string
			for _, address := range addresses {
				known = append(known, address.String(), cmp.Or(address.Module, address.Name))
			}
			slices.Sort(known)
			errs = append(errs, diag.Errorf(diag.Config, diag.Position{}, "%s %s names no resource of this run", flag, selector).
				WithHint("%s", diag.Suggest(selector, slices.Compact(known))))
		}
	}
	return errors.Join(errs...)
}
