// Package config works out what a Terraform configuration says about the
// instances in a plan: which unknowns are pending, where a value comes from, and
// where it is written.
//
// With the HCL at hand, package expr evaluates it against the plan's own values.
// Without it, plan JSON gives only an expression's references, and the result is a
// guess that says what it cannot show.
package config

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/lazyjson"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Declared is the "configuration" of plan JSON.
type Declared struct {
	Providers map[string]declaredProvider `json:"provider_config"`
	Root      *module                     `json:"root_module"`
}

type declaredProvider struct {
	Name string `json:"name"`
	// Source is empty before Terraform 1.2.
	Source      string         `json:"full_name"`
	Alias       string         `json:"alias"`
	Module      string         `json:"module_address"`
	Constraint  string         `json:"version_constraint"`
	Expressions resource.Value `json:"expressions"`
}

// localName returns what the configuration calls the provider, such as "aws.west".
func (p declaredProvider) localName() string { return strings.TrimSuffix(p.Name+"."+p.Alias, ".") }

func (p declaredProvider) hasDefaults() bool {
	_, tags := p.Expressions.Field("default_tags")
	_, labels := p.Expressions.Field("default_labels")
	return tags || labels
}

type module struct {
	Resources []*declaredResource         `json:"resources"`
	Calls     map[string]*call            `json:"module_calls"`
	Variables map[string]declaredVariable `json:"variables"`
	Outputs   map[string]struct {
		Expression lazyjson.Text `json:"expression"`
		Sensitive  bool          `json:"sensitive"`
	} `json:"outputs"`

	byName map[resourceName]*declaredResource
	// source is nil where the HCL is not at hand.
	source *sourceModule
}

type declaredVariable struct {
	Default   resource.Value `json:"default"`
	Sensitive bool           `json:"sensitive"`
}

// resourceName names a resource block within its module.
type resourceName struct {
	data         bool
	kind, called string
}

func (n resourceName) String() string {
	if n.data {
		return "data." + n.kind + "." + n.called
	}
	return n.kind + "." + n.called
}

// Block is what resources and module calls have in common. It is exported so
// that the JSON decoder can fill it.
type Block struct {
	Expressions lazyjson.Text `json:"expressions"`
	Count       lazyjson.Text `json:"count_expression"`
	ForEach     lazyjson.Text `json:"for_each_expression"`

	parsed *resource.Value
	source *sourceBlock
	// keyKind is the kind of the instances' keys, if the plan has any.
	keyKind resource.Kind
}

type declaredResource struct {
	Block
	Mode        string `json:"mode"`
	Type        string `json:"type"`
	Name        string `json:"name"`
	ProviderKey string `json:"provider_config_key"`

	Provisioners []declaredProvisioner `json:"provisioners"`
}

type call struct {
	Block
	Source  string  `json:"source"`
	Version string  `json:"version_constraint"`
	Module  *module `json:"module"`
}

func (r *declaredResource) name() resourceName { return resourceName{r.Mode == "data", r.Type, r.Name} }

func (m *module) resource(name resourceName) *declaredResource {
	if m.byName == nil {
		m.byName = make(map[resourceName]*declaredResource, len(m.Resources))
		for _, r := range m.Resources {
			m.byName[r.name()] = r
		}
	}
	return m.byName[name]
}

// tidy replaces what JSON null left nil, so that nothing else has to check.
func (m *module) tidy() {
	for i, r := range m.Resources {
		if r == nil {
			m.Resources[i] = &declaredResource{}
		}
	}
	for name, c := range m.Calls {
		if c == nil {
			c = &call{}
			m.Calls[name] = c
		}
		if c.Module == nil {
			c.Module = &module{}
		}
		c.Module.tidy()
	}
}

func (b *Block) expressions() resource.Value {
	if b.parsed == nil {
		parsed := b.Expressions.Value()
		b.parsed = &parsed
	}
	return *b.parsed
}

// The arguments that repeat a block.
const (
	byCount   = "count"
	byForEach = "for_each"
)

// repeatedBy returns byCount, byForEach or "". Plan JSON leaves out an expression
// that is neither constant nor has references, such as toset(["a"]); the keys of
// the instances then tell.
func (b *Block) repeatedBy() string {
	switch {
	case b.Count.Exists() || b.keyKind == resource.KindNumber || b.source != nil && b.source.attribute(byCount) != nil:
		return byCount
	case b.ForEach.Exists() || b.keyKind == resource.KindString || b.source != nil && b.source.attribute(byForEach) != nil:
		return byForEach
	default:
		return ""
	}
}

func (b *Block) repeats() bool { return b.repeatedBy() != "" }
