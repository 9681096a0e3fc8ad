package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// selectors name resources as NAME or TYPE.NAME, with or without an instance key.
type selectors []string

func (s selectors) has(address plan.Address) bool {
	return slices.ContainsFunc(s, func(selector string) bool { return selects(selector, address) })
}

func selects(selector string, address plan.Address) bool {
	if name, key, hasKey := strings.Cut(selector, "["); hasKey {
		if selector = name; "["+key != address.Key {
			return false
		}
	}
	address.Key = ""
	return selector == address.Name || selector == address.String()
}

// withoutKeys returns the selectors for the resources of which s names any instance.
func (s selectors) withoutKeys() selectors {
	whole := make(selectors, len(s))
	for i, selector := range s {
		whole[i], _, _ = strings.Cut(selector, "[")
	}
	return whole
}

// check refuses a selector that names none of the addresses.
func (s selectors) check(flag string, addresses []plan.Address) error {
	var faults []error
	for _, selector := range s {
		if !slices.ContainsFunc(addresses, func(address plan.Address) bool { return selects(selector, address) }) {
			var known []string
			for _, address := range addresses {
				known = append(known, address.String(), address.Name)
			}
			slices.Sort(known)
			faults = append(faults, diag.Errorf(diag.Config, diag.Position{}, "%s %s names no resource of this run", flag, selector).
				WithHint("%s", diag.Suggest(selector, slices.Compact(known))))
		}
	}
	return errors.Join(faults...)
}
