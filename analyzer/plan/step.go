package plan

import "github.com/codeinfra/codeinfra/analyzer/resource"

// Reason says why a step has its action, in the planning tool's words, such as
// "replace_because_tainted". The set is open: tools add reasons.
type Reason string

// Step is what a plan does to one object.
type Step struct {
	Address  Address
	Action   resource.Action
	Reason   Reason
	Options  Options
	Provider Provider
	// ModuleSource is where the step's module comes from, as its call spells it.
	ModuleSource string
	// Values is required.
	Values Values
	// Config is nil where the input has no configuration, as in a state.
	Config Configuration
	// URN is Pulumi's own; it is empty for other tools.
	URN resource.URN
	// Pulumi is nil for other tools.
	Pulumi *Pulumi
	// Owner is the resource that has a provisioner, or that triggers an action. It does not reach a pack in another process.
	Owner *Step

	// kind is not told from the address, since a resource type may be called "provider".
	kind Kind
	// original is set on a Variant.
	original *Step
}

// Options are the details of an action.
type Options struct {
	// DeleteBeforeReplace means that a replace deletes the old object first.
	DeleteBeforeReplace bool
	// ForgetsReplaced means that a replace leaves the old object running.
	ForgetsReplaced bool
	// ReplacePaths are the attributes whose change forces a replace.
	ReplacePaths []resource.Path
	// Deposed is the key of an object left over from an unfinished replace.
	Deposed string
	// PreviousAddress is where a moved resource was.
	PreviousAddress string
	// Importing means that the object is adopted, whatever else happens to it.
	Importing bool
	ImportID  string
}

// Provider is the provider configuration that serves a step.
type Provider struct {
	// Source is the provider's address, such as "registry.terraform.io/hashicorp/aws".
	Source string
	Name   string
	Alias  string
}

// Values gives a step's properties. An implementation may decode them on first
// use, and must be safe for concurrent use.
type Values interface {
	// Prior is null for an object that does not exist yet.
	Prior() resource.Value
	// Planned is null for an object that the plan removes. Every unknown in it is
	// pending; what is left to the provider is null.
	Planned() resource.Value
}

// Fixed returns Values that are at hand already.
func Fixed(prior, planned resource.Value) Values { return fixed{prior, planned} }

type fixed struct{ prior, planned resource.Value }

func (f fixed) Prior() resource.Value   { return f.prior }
func (f fixed) Planned() resource.Value { return f.planned }

// Properties returns what policies judge: the planned value or, on a delete or
// a forget, the prior one.
func (s *Step) Properties() resource.Value {
	if s.Action.Removes() {
		return s.Values.Prior()
	}
	return s.Values.Planned()
}

// PartialValues are Values that can give one top-level attribute for less than all of Planned.
type PartialValues interface {
	Values
	// HasParts is false if Planned is to be used after all. It must be if that is no plain map.
	HasParts() bool
	PlannedAttribute(name string) (resource.Value, bool)
}

// HasParts reports whether Properties is a plain map, of which one Attribute costs less than all.
func (s *Step) HasParts() bool {
	partial, ok := s.Values.(PartialValues)
	return ok && !s.Action.Removes() && partial.HasParts()
}

// Attribute returns one top-level attribute of Properties, which may be cheaper than all.
func (s *Step) Attribute(name string) (resource.Value, bool) {
	if s.HasParts() {
		return s.Values.(PartialValues).PlannedAttribute(name)
	}
	return resource.Path{resource.Key(name)}.Get(s.Properties())
}

// Around returns as much of Properties as a path can lead into.
func (s *Step) Around(path resource.Path) resource.Value {
	if !s.HasParts() || len(path) == 0 || path[0].IsWildcard() {
		return s.Properties()
	}
	if v, found := s.Attribute(path[0].Name()); found {
		return resource.Map(resource.Field{Name: path[0].Name(), Value: v})
	}
	return resource.Null()
}

// WithPlanned returns a copy of s that plans other properties.
func (s *Step) WithPlanned(planned resource.Value) *Step {
	changed := *s
	changed.Values = Fixed(s.Values.Prior(), planned)
	return &changed
}

// Remains reports whether s is a managed resource that exists after the change.
func (s *Step) Remains() bool {
	return s.kind == KindResource && !s.Address.Data && !s.Action.Removes() && s.Options.Deposed == ""
}
