package convert

import (
	"maps"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// spreadCreateFirst writes down what the tools infer: whatever a resource with create_before_destroy depends on is
// replaced in that order too, even when that resource itself is only updated. The engine infers it only for a replace.
// described is the converted program, and the result says whether its documents have changed.
func (c *converter) spreadCreateFirst(described *program.Description) bool {
	var declared []string
	for _, of := range c.components {
		for address, d := range of.declarations {
			for _, start := range of.addresses {
				if d.createsFirst {
					declared = append(declared, start+address)
				}
			}
		}
	}
	dependencies := map[string][]string{}
	for _, r := range described.Resources {
		dependencies[r.Name] = r.Dependencies
	}
	s := spread{graph.Closure(declared, func(address string) []string { return dependencies[address] }), map[*component][]orderInput{}}
	s.write(c.components[0])
	return len(declared) > 0
}

type spread struct {
	// createsFirst has the addresses of the resources that create first.
	createsFirst map[string]bool
	// inputs has what write has returned for each component.
	inputs map[*component][]orderInput
}

// orderInput is an input that a component gets because one of its resources creates first in only some calls of it.
type orderInput struct{ name, address string }

// write adds the option to the resources of a component and of those that it calls, and returns its new inputs.
func (s spread) write(of *component) []orderInput {
	if _, isWritten := s.inputs[of]; isWritten {
		return s.inputs[of]
	}
	s.inputs[of] = nil
	for _, address := range slices.Sorted(maps.Keys(of.declarations)) {
		d := of.declarations[address]
		if name, isCall := strings.CutPrefix(address, "module."); isCall {
			for _, input := range s.write(of.children[name]) {
				s.set(of, address+"."+input.address, d.properties, input.name)
			}
		} else if !d.createsFirst && !strings.HasPrefix(address, "data.") {
			s.set(of, address, d.options, "deleteBeforeReplace")
		}
	}
	return s.inputs[of]
}

// set puts under a key whether the resource at an address within a component deletes first, unless it always does.
func (s spread) set(of *component, address string, to *value, key string) {
	const reason = "# A resource that depends on it creates first."
	calls := 0
	for _, start := range of.addresses {
		if s.createsFirst[start+address] {
			calls++
		}
	}
	if calls == len(of.addresses) {
		to.put(key, word("false")).beside = reason
	} else if calls > 0 {
		taken := names{}
		for _, e := range of.config.entries {
			taken[e.key] = true
		}
		name := taken.claim("delete_first_" + strings.NewReplacer("module.", "", ".", "_").Replace(address))
		input := newMap()
		input.put("description", verbatim("Whether a replace of "+address+" deletes the old object first."))
		input.put("type", verbatim("bool"))
		input.put("default", word("true"))
		of.config.put(name, input).above = []string{""}
		to.put(key, expression("config."+name))
		s.inputs[of] = append(s.inputs[of], orderInput{name, address})
	}
}
