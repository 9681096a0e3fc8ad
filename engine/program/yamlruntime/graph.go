package yamlruntime

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// chooseProviders sets the provider of each resource that names none: its parent's, if that serves the resource's type,
// and otherwise the default for the type.
func (p *parser) chooseProviders() {
	visited := map[*declaration]bool{}
	var choose func(*declaration)
	choose = func(d *declaration) {
		if d.Provider != "" || visited[d] {
			return
		}
		visited[d] = true
		prefix := typePrefix(d.Type)
		if parent := p.resources[d.Options.Parent]; parent != nil {
			choose(parent)
			inherited := p.providers[parent.Provider]
			if inherited != nil && (path.Base(inherited.Source) == prefix || typePrefix(parent.Type) == prefix) {
				d.Provider = parent.Provider
				return
			}
		}
		d.Provider = p.defaultProvider(d, prefix)
	}
	for _, d := range p.declared {
		choose(d)
	}
}

// defaultProvider returns the provider that is named prefix, or else the only one whose source ends in prefix. If there
// is none, it records an error and returns "".
func (p *parser) defaultProvider(d *declaration, prefix string) string {
	if p.providers[prefix] != nil {
		return prefix
	}
	var matching, known []string
	for _, provider := range p.description.Providers {
		if known = append(known, provider.Name, path.Base(provider.Source)); path.Base(provider.Source) == prefix {
			matching = append(matching, provider.Name)
		}
	}
	switch closest, found := diag.Closest(prefix, known); {
	case len(matching) == 1:
		return matching[0]
	case len(matching) > 1:
		d.key.Failf("several providers could deploy %q", d.Name).WithHint("set options.provider to one of: " + strings.Join(matching, ", "))
	case found:
		d.key.Failf("there is no provider %q for the type %s", prefix, d.Type).WithHint(diag.Suggest(prefix, []string{closest}))
	default:
		d.key.Failf("there is no provider %q for the type %s", prefix, d.Type).
			WithHint("add it under providers, such as `" + prefix + ": {source: hashicorp/" + prefix + "}`")
	}
	return ""
}

// order fills description.Resources so that each resource comes after its dependencies, and otherwise as written. It
// stops at the first cycle.
func (p *parser) order() {
	const open, closed = 1, 2
	state := map[*declaration]int{}
	var stack []*declaration
	var visit func(*declaration) bool
	visit = func(d *declaration) bool {
		switch state[d] {
		case closed:
			return true
		case open:
			p.failCycle(stack[slices.Index(stack, d):])
			return false
		}
		state[d], stack = open, append(stack, d)
		d.Dependencies = slices.AppendSeq(slices.Clone(p.providers[d.Provider].Dependencies), maps.Keys(d.uses))
		slices.Sort(d.Dependencies)
		d.Dependencies = slices.Compact(d.Dependencies)
		for _, name := range d.Dependencies {
			if !visit(p.resources[name]) {
				return false
			}
		}
		state[d], stack = closed, stack[:len(stack)-1]
		p.inheritOptions(d)
		p.description.Resources = append(p.description.Resources, p.describe(d))
		return true
	}
	for _, d := range p.declared {
		if !visit(d) {
			return
		}
	}
	for _, provider := range p.description.Providers {
		provider.Dependencies = p.namesOf(provider.Dependencies)
	}
}

func (p *parser) describe(d *declaration) *program.Resource {
	r := &program.Resource{
		Address: d.address(""), Name: p.nameOf(d.Name), Provider: d.Provider, Dependencies: p.namesOf(d.Dependencies),
		Parent: p.nameOf(d.Options.Parent), DeletedWith: p.nameOf(d.Options.DeletedWith),
		Aliases: d.Options.Aliases, InstanceAliases: d.Options.InstanceAliases,
		Protect: d.Options.Protect, RetainOnDelete: d.Options.RetainOnDelete,
	}
	if d.Data {
		r.ReadsAfter = r.Dependencies
	}
	return r
}

// nameOf returns the engine's name for the resource with a key in the file, or "" if there is none.
func (p *parser) nameOf(key string) string {
	if d := p.resources[key]; d != nil {
		return d.address("").String()
	}
	return ""
}

func (p *parser) namesOf(keys []string) (names []string) {
	for _, key := range keys {
		names = append(names, p.nameOf(key))
	}
	slices.Sort(names)
	return names
}

// failCycle records the error for a cycle, naming a provider wherever the dependency is through its configuration.
func (p *parser) failCycle(cycle []*declaration) {
	var names []string
	for i, d := range cycle {
		if names = append(names, d.Name); !d.uses[cycle[(i+1)%len(cycle)].Name] {
			names = append(names, "provider "+d.Provider)
		}
	}
	cycle[0].key.Failf("dependency cycle: %s -> %s", strings.Join(names, " -> "), cycle[0].Name)
}

// inheritOptions takes protect and retainOnDelete from the parent, unless d sets them.
func (p *parser) inheritOptions(d *declaration) {
	if parent := p.resources[d.Options.Parent]; parent != nil {
		if !d.options["protect"].Exists() {
			d.Options.Protect = parent.Options.Protect
		}
		if !d.options["retainOnDelete"].Exists() {
			d.Options.RetainOnDelete = parent.Options.RetainOnDelete
		}
	}
	d.options = nil
}
