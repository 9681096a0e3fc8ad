package align

import (
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/live"
	"github.com/codeinfra/codeinfra/engine/program"
)

// Configuration is the plan.Config of an engine's step: it answers what the program says about the step's values.
type Configuration struct {
	Evaluation program.Evaluation
	// Steps is where references lead, and Names tells apart those that have one name.
	Steps *live.Latest
	Names *Names
	// Address is the step's, and Declared its resource.
	Address  plan.Address
	Declared *program.Resource
	// Planned is the step's value, and Config is what its provider was given.
	Planned, Config resource.Value
	// Origins are the preview's, by path. They still say where a value came from once it is known.
	Origins map[string]program.Origin
}

// Assigns reports whether the program sets a path of the planned value.
func (c *Configuration) Assigns(path resource.Path) plan.Answer {
	written, _ := pathInConfig(path, c.Planned, c.Config).Get(c.Config)
	if written.IsNull() || written.Kind() == resource.KindList && written.Len() == 0 {
		return plan.No
	}
	return plan.Yes
}

// Locate returns where the program sets a path of the planned value.
func (c *Configuration) Locate(path resource.Path) (plan.Location, bool) {
	return locate(c.Evaluation, c.Address, pathInConfig(path, c.Planned, c.Config))
}

// Origin returns where a value comes from. It is certain only of a value that is another resource's name. Any other may turn out
// to name anything, and is judged again when it is known.
func (c *Configuration) Origin(path resource.Path) plan.Origin {
	var origin plan.Origin
	asked := KeysOnly(path)
	for _, text := range slices.Sorted(maps.Keys(c.Origins)) {
		written, _ := resource.ParsePath(text) // Path.String made it.
		// Indexes are left out: every element that an attribute has is asked about anyway.
		if written = KeysOnly(written); !asked.Contains(written) && !written.Contains(asked) {
			continue
		}
		from := c.Origins[text]
		origin.Anything = origin.Anything || !from.Exact
		for _, reference := range from.Sources {
			source := plan.Source{Step: c.Steps.Get(reference.Address), Attribute: reference.Path.String()}
			if source.Step != nil && from.Exact {
				origin.Certain = append(origin.Certain, source)
			}
			origin.Anything = origin.Anything || source.Step == nil || source.Step.Address.Data || !source.IsName()
		}
	}
	if v, _ := path.Get(c.Planned); v.Kind() == resource.KindString {
		for _, address := range c.Names.among(v.Text(), c.Declared, c.Address.Module) {
			origin.Possible = append(origin.Possible, plan.Source{Step: c.Steps.Get(address)})
		}
	}
	return origin
}

// KeysOnly returns a path without its list indexes.
func KeysOnly(path resource.Path) resource.Path {
	return slices.DeleteFunc(slices.Clone(path), func(s resource.Segment) bool { _, isIndex := s.Position(); return isIndex })
}
