package sdk

import (
	"time"

	"github.com/codeinfra/codeinfra/engine/internal/language"
)

// Resource declares an object that the engine manages. Only Type is required. The fields mean what the keys and options
// of those names do in YAML.
type Resource struct {
	// Type is the provider's type, such as "aws_vpc".
	Type string
	// Name is the name in the address, if that is not the key.
	Name string
	// Properties are its inputs.
	Properties Map
	// Count is a number of instances. ForEach is a map, or a list of distinct strings, with an instance for each.
	Count, ForEach Value
	// Preconditions are checked before an instance is planned. Postconditions are checked after, and may use [Scope.Self].
	Preconditions, Postconditions []Condition

	// Provider is a name under providers in Codeinfra.yaml.
	Provider string
	// DependsOn are followed, besides what it refers to.
	DependsOn []Ref
	// Parent is followed, and passes on Provider, Protect and RetainOnDelete.
	Parent Ref
	// DeletedWith is a resource whose deletion removes this one too.
	DeletedWith Ref
	// Protect refuses to delete or replace it.
	Protect Value
	// RetainOnDelete forgets the object instead of deleting it.
	RetainOnDelete Value
	// DeleteBeforeReplace says whether a replace deletes the old object first.
	DeleteBeforeReplace Value
	// Import is the id of an existing object to adopt.
	Import Value
	// IgnoreChanges are the paths, such as tags.Name, of properties that keep their stored values.
	IgnoreChanges []string
	// ReplaceOnChanges are the paths of properties whose change replaces the object.
	ReplaceOnChanges []string
	// AdditionalSecretOutputs are the paths of attributes to treat as secret.
	AdditionalSecretOutputs []string
	// Aliases are its earlier names. [Scope.Moved] renames single instances.
	Aliases []string
	// CustomTimeouts limit the provider's calls.
	CustomTimeouts Timeouts
}

// Data declares a data source. Its fields are those of a [Resource].
type Data struct {
	Type                          string
	Name                          string
	Properties                    Map
	Count, ForEach                Value
	Preconditions, Postconditions []Condition
	Provider                      string
	DependsOn                     []Ref
	Parent                        Ref
	AdditionalSecretOutputs       []string
}

// Component declares a call of a component, which may be written in Go or in YAML. Only Folder is required. The fields
// without a comment are those of a [Resource], and apply to everything in the component.
type Component struct {
	// Folder has the component's Codeinfra.yaml. It is relative to the caller's folder, such as "./site".
	Folder string
	Name   string
	// Properties are the component's inputs.
	Properties     Map
	Count, ForEach Value
	// Providers gives, by the component's name for a provider, the caller's name for the one to use.
	Providers               map[string]string
	DependsOn               []Ref
	Protect, RetainOnDelete Value
	Aliases                 []string
}

// Condition is a bool that must be true, and the message of the error if it is not.
type Condition struct{ Condition, Message Value }

// Timeouts are time limits for the provider's calls. Zero means none.
type Timeouts struct{ Create, Update, Delete time.Duration }

// Ref refers to a resource, a data source or a call of a component. With a Count it is a list of instances, and with a
// ForEach a map of them. In an optional field, the zero Ref means none.
type Ref struct {
	Expr
	key string
}

// Call calls a method of a component that is written in Go: key::method(arguments) in YAML.
func (r Ref) Call(method string, arguments ...Value) Expr {
	return r.encoder().function(r.key+"::"+method, arguments)
}

// Resource declares a resource. Its address is TYPE.KEY. Resources, data sources, components and locals share one set of keys.
func (s *Scope) Resource(key string, r Resource) Ref {
	e := s.encoder()
	declared := e.resource(key, r)
	declared.Kind = &language.Resource_ResourceType{ResourceType: e.text(r.Type)}
	return s.add(declared)
}

// Data declares a data source. Its address is data.TYPE.KEY.
func (s *Scope) Data(key string, d Data) Ref {
	e := s.encoder()
	declared := e.resource(key, Resource{
		Name: d.Name, Properties: d.Properties, Count: d.Count, ForEach: d.ForEach,
		Preconditions: d.Preconditions, Postconditions: d.Postconditions,
		Provider: d.Provider, DependsOn: d.DependsOn, Parent: d.Parent, AdditionalSecretOutputs: d.AdditionalSecretOutputs,
	})
	declared.Kind = &language.Resource_DataType{DataType: e.text(d.Type)}
	return s.add(declared)
}

// Component declares a call of a component. The addresses of its resources start with module.KEY.
func (s *Scope) Component(key string, c Component) Ref {
	e := s.encoder()
	declared := e.resource(key, Resource{
		Name: c.Name, Properties: c.Properties, Count: c.Count, ForEach: c.ForEach,
		DependsOn: c.DependsOn, Protect: c.Protect, RetainOnDelete: c.RetainOnDelete, Aliases: c.Aliases,
	})
	declared.Kind = &language.Resource_Component{Component: e.text(c.Folder)}
	if len(c.Providers) > 0 {
		providers := Map{}
		for inside, outside := range c.Providers {
			providers[inside] = String(outside)
		}
		declared.Options = append(declared.Options, e.entry("providers", providers))
	}
	return s.add(declared)
}

func (s *Scope) add(r *language.Resource) Ref {
	s.declare(func(d *language.Declarations) { d.Resources = append(d.Resources, r) })
	return Ref{s.variable(r.Key), r.Key}
}

func (e *encoder) entry(name string, v Value) *language.Entry {
	return &language.Entry{Name: e.text(name), Value: e.value(v), At: e.at}
}

func (e *encoder) resource(key string, r Resource) *language.Resource {
	return &language.Resource{
		Key: e.text(key), At: e.at, Name: e.text(r.Name),
		Properties: e.value(r.Properties), Count: e.optional(r.Count), ForEach: e.optional(r.ForEach),
		Preconditions: e.conditions(r.Preconditions), Postconditions: e.conditions(r.Postconditions), Options: e.options(r),
	}
}

func (e *encoder) conditions(conditions []Condition) (encoded []*language.Condition) {
	for _, c := range conditions {
		encoded = append(encoded, &language.Condition{Condition: e.value(c.Condition), Message: e.value(c.Message)})
	}
	return encoded
}

// options returns the options that are given, with the names and the forms that they have in YAML.
func (e *encoder) options(r Resource) (options []*language.Entry) {
	add := func(name string, isGiven bool, v Value) {
		if isGiven {
			options = append(options, e.entry(name, v))
		}
	}
	var dependsOn List
	for _, ref := range r.DependsOn {
		e.value(ref) // It reports a Ref that is not of this scope.
		dependsOn = append(dependsOn, String(ref.key))
	}
	for _, ref := range []Ref{r.Parent, r.DeletedWith} {
		if ref.scope != nil {
			e.value(ref)
		}
	}
	timeouts := Map{}
	for action, limit := range map[string]time.Duration{
		"create": r.CustomTimeouts.Create, "update": r.CustomTimeouts.Update, "delete": r.CustomTimeouts.Delete,
	} {
		if limit != 0 {
			timeouts[action] = String(limit.String())
		}
	}
	add("provider", r.Provider != "", String(r.Provider))
	add("dependsOn", dependsOn != nil, dependsOn)
	add("parent", r.Parent.scope != nil, String(r.Parent.key))
	add("deletedWith", r.DeletedWith.scope != nil, String(r.DeletedWith.key))
	add("protect", r.Protect != nil, r.Protect)
	add("retainOnDelete", r.RetainOnDelete != nil, r.RetainOnDelete)
	add("deleteBeforeReplace", r.DeleteBeforeReplace != nil, r.DeleteBeforeReplace)
	add("import", r.Import != nil, r.Import)
	add("ignoreChanges", len(r.IgnoreChanges) > 0, Strings(r.IgnoreChanges...))
	add("replaceOnChanges", len(r.ReplaceOnChanges) > 0, Strings(r.ReplaceOnChanges...))
	add("additionalSecretOutputs", len(r.AdditionalSecretOutputs) > 0, Strings(r.AdditionalSecretOutputs...))
	add("aliases", len(r.Aliases) > 0, Strings(r.Aliases...))
	add("customTimeouts", len(timeouts) > 0, timeouts)
	return options
}
