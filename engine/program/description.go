package program

import (
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Description is what is known of a program and all its components before anything is evaluated.
type Description struct {
	// Name is the project's name.
	Name string
	// Digest is "sha256:" and a hash of the program and its configuration. No secret goes into it in the clear.
	Digest string
	// Config is a map of the stack's configuration, with its secrets marked.
	Config resource.Value
	// Providers are the instances of providers. A component's requirement of a provider that it inherits is not one.
	Providers []*Provider
	// Resources are ordered so that each comes after its dependencies.
	Resources []*Resource
	// Calls are ordered so that each comes before those in its component.
	Calls []*Call
	// Moves are in any order. The engine follows chains, and refuses a cycle.
	Moves []Move
	// Outputs are the names of the program's outputs, except those that are computed.
	Outputs []string
	// IsPartial means that code which declares part of the program was not run, so that part is missing.
	IsPartial bool
	// Backend is the state backend that the program names, or empty. A stack's file may override it.
	Backend string
}

// Provider is one configured instance of a provider. Resources select it by Name.
type Provider struct {
	// Name is unique in the program. That of a component's own instance starts with Module and a dot, as in "module.site.aws".
	Name string
	// Module is the Name of the Call whose component declares it, or empty.
	Module string
	// Source is the address as it is written, such as "hashicorp/aws".
	Source string
	// Version is a constraint, or empty. It includes the constraints of the components that inherit the provider.
	Version string
	// Dependencies are the resources that its configuration refers to.
	Dependencies []string
	// Calls are as in Resource.
	Calls []string
}

// Call is a use of a component, which may have any number of instances. Policies see it as a module call.
type Call struct {
	// Name is its address without instance keys, such as "module.site.module.logs".
	Name string
	// Source is the component's folder as it is written, such as "./site".
	Source string
	// Dependencies are the resources that its inputs refer to, and the count or forEach of it and of the calls around it. They may be
	// in its own component, since two components can feed each other.
	Dependencies []string
}

// Address returns the address of the call's step, which Evaluation.Locate takes.
func (c *Call) Address() plan.Address {
	dot := strings.LastIndex(c.Name, ".")
	return plan.Address{Module: c.Name[:max(dot-len(".module"), 0)], Type: "module", Name: c.Name[dot+1:]}
}

// Resource is a resource or a data source as declared. It has any number of instances in each instance of its component.
//
// Resources refer to one another by Name. Locals, and the inputs and outputs of components, are not named here: a resource
// depends on the resources that those refer to.
type Resource struct {
	// Address has no instance keys, neither in its Module.
	Address plan.Address
	// Name is Address as text, such as "module.site.aws_s3_bucket.pages" or "data.aws_region.this".
	Name string
	// Provider is the Name of one of the program's providers.
	Provider string
	// Dependencies are the resources that must be deployed first, sorted: those that its properties, options and conditions refer
	// to, dependsOn, parent, deletedWith, its provider's dependencies, and those of the count, forEach and dependsOn of each call
	// around it. To depend on a call is to depend on every resource in it.
	Dependencies []string
	// Calls are the Names of the calls around it, and of those whose outputs or methods it uses or that it depends on, directly or
	// through its provider or anything else but a resource. They are sorted.
	Calls []string
	// ReadsAfter are those of a data source's Dependencies whose pending change defers its read to the apply. As in Terraform, they
	// leave out what it reaches only through a local, a component's input or output, or a call's count or forEach, unless it has
	// conditions.
	ReadsAfter []string
	// RemovalDependencies are those of Dependencies that Evaluation.Removal needs. There are none if its result is constant.
	RemovalDependencies []string
	// Parent is the parent resource, or empty.
	Parent string
	// DeletedWith is a resource whose delete also removes this one, or empty.
	DeletedWith string
	// Aliases are earlier names in the same instance of its component, so they have no Module. One with a Key is the earlier
	// address of a resource without count or forEach.
	Aliases []plan.Address
	// InstanceAliases are the earlier addresses of single instances of a count or forEach, by their present Key.
	InstanceAliases map[string]plan.Address
	// Protect and RetainOnDelete are true where those options are the constant true, given or inherited. They are for commands that
	// evaluate nothing.
	Protect, RetainOnDelete bool
}

// Options say how one instance is deployed. Protect and RetainOnDelete are inherited from the parent, or else from the call
// around the resource, unless they are given.
type Options struct {
	// Protect makes a delete or a replace of the resource an error.
	Protect bool
	// IgnoreChanges are the properties that keep their stored values when the program's differ.
	IgnoreChanges []resource.Path
	// ReplaceOnChanges are the properties whose change replaces the object, even if the provider could update it.
	ReplaceOnChanges []resource.Path
	// DeleteBeforeReplace says whether a replace deletes the old object first. It is nil if it is not given.
	DeleteBeforeReplace *bool
	// RetainOnDelete makes a delete remove the object from the state without calling the provider.
	RetainOnDelete bool
	// AdditionalSecretOutputs are the attributes to treat as secret besides those that the schema marks.
	AdditionalSecretOutputs []resource.Path
	// Timeouts has the time limits for resource.Create, Update and Delete. An action without an entry has none.
	Timeouts map[resource.Action]time.Duration
}

// Removal has the options that decide whether an object may be deleted. Each is nil if the program has no value for the
// object, because the option is computed from an instance, of the resource or of a call, that no longer exists.
type Removal struct{ Protect, RetainOnDelete *bool }

// Move says that the objects at one address now belong at another, as a moved block of Terraform does. An alias of a call is one too.
type Move struct {
	// Module is the Name of the Call whose component declares the move, or empty. The move applies in each instance of that call.
	Module string
	// From and To are relative to Module, as ParseAddress returns them. Both are resources of one type, or both are calls. If neither
	// ends in an instance key, every instance moves and keeps its key. Otherwise each is a single instance.
	From, To plan.Address
	// At is where it is written.
	At plan.Location
}
