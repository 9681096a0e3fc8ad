package plan

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Kind says what a step stands for. A step that is not a resource is called a declaration. Only the policies of the
// analyzer.Kind of the same name judge it, and no link leads to it.
type Kind string

// The kinds of step.
const (
	KindResource Kind = ""
	// KindProvider is a provider configuration.
	KindProvider Kind = "provider"
	// KindProvisioner is a provisioner that the plan runs.
	KindProvisioner Kind = "provisioner"
	// KindAction is one invocation of a Terraform action.
	KindAction Kind = "action"
	// KindModule is a module call.
	KindModule Kind = "module"
	// KindOutput is a root output that remains.
	KindOutput Kind = "output"
)

// NewDeclaration returns a no-op step for something that is judged but is not a resource.
func NewDeclaration(kind Kind, address Address, properties resource.Value) *Step {
	return &Step{Address: address, Action: resource.NoOp, Values: Fixed(resource.Null(), properties), kind: kind}
}

// Kind says what s stands for.
func (s *Step) Kind() Kind { return s.kind }

// IsProvider reports whether s stands for a provider configuration.
func (s *Step) IsProvider() bool { return s.kind == KindProvider }

// NewProviderStep returns a step that stands for a provider configuration. Its
// properties are source, name, alias, version and config; an empty text is null.
func NewProviderStep(name string, provider Provider, version, config resource.Value) *Step {
	text := func(s string) resource.Value {
		if s == "" {
			return resource.Null()
		}
		return resource.String(s)
	}
	step := NewDeclaration(KindProvider, Address{Type: "provider", Name: name}, resource.Map(
		resource.Field{Name: "alias", Value: text(provider.Alias)},
		resource.Field{Name: "config", Value: config},
		resource.Field{Name: "name", Value: text(provider.Name)},
		resource.Field{Name: "source", Value: text(provider.Source)},
		resource.Field{Name: "version", Value: version},
	))
	step.Provider = provider
	return step
}

// WithVersionConstraint returns a copy of a provider's step with the property version_constraint. It returns s itself
// for an empty constraint.
func (s *Step) WithVersionConstraint(constraint resource.Value) *Step {
	if constraint.IsEmpty() {
		return s
	}
	properties, _ := resource.Path{resource.Key("version_constraint")}.Add(s.Properties(), constraint) // They are a map.
	return s.WithPlanned(properties)
}

// NewModuleStep returns a step that stands for a module call, without its arguments. parent is the calling module, without keys.
func NewModuleStep(parent, name string, source, version, installed resource.Value) *Step {
	return NewDeclaration(KindModule, Address{Module: parent, Type: "module", Name: name}, resource.Map(
		resource.Field{Name: "installed_version", Value: installed},
		resource.Field{Name: "name", Value: resource.String(name)},
		resource.Field{Name: "source", Value: source},
		resource.Field{Name: "version", Value: version},
	))
}

// WithArguments adds to a call's properties the arguments of each instance, and those that all instances agree on.
func WithArguments(call, instances resource.Value) resource.Value {
	common := instances
	if !instances.IsUnknown() {
		common = resource.Null()
		for _, arguments := range instances.Fields() {
			if common.IsNull() {
				common = arguments
			}
			common = common.MapChildren(func(name resource.Segment, v resource.Value) resource.Value {
				if own, _ := arguments.Field(name.Name()); own.Equal(v) && (!v.HasUnknown() || instances.Len() == 1) {
					return v
				}
				const waitsFor = "a choice among the call's instances, which differ in it"
				return resource.Unknown(resource.Pending{MaybeUnset: true, WaitsFor: []string{waitsFor}})
			})
		}
	}
	fields := []resource.Field{{Name: "arguments", Value: common}, {Name: "instances", Value: instances}}
	for name, v := range call.Fields() {
		fields = append(fields, resource.Field{Name: name, Value: v})
	}
	return resource.Map(fields...)
}

// IsLocalSource reports whether the source of a module call is a folder of the same configuration. Any other source is
// downloaded, so the user cannot edit the module in place.
func IsLocalSource(source string) bool {
	return strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}
