// Package program turns Codeinfra.yaml into desired resources. The engine sees
// a program only as a Source.
package program

import (
	"time"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Source is a program, with the configuration of one stack.
type Source interface {
	Describe() *Description
	// Evaluate starts a walk through the program, in which nothing is published yet.
	Evaluate() Evaluation
}

// Description is what is known of a program before anything is evaluated.
type Description struct {
	Name string
	// Digest is "sha256:" and a hash of the program and its configuration. No secret goes into it in the clear.
	Digest string
	// Config is a map of the stack's configuration, its secrets marked.
	Config    resource.Value
	Providers []*Provider
	// Resources are in an order in which each follows its dependencies.
	Resources []*Resource

	// backend is the one that the program names, or empty.
	backend string
}

// Provider is one configured instance of a provider.
type Provider struct {
	Name string
	// Source is the address as it is written, such as "hashicorp/aws".
	Source string
	// Version is a constraint, or empty.
	Version string
	// Dependencies are the resources that its configuration refers to.
	Dependencies []string
}

// Resource is a resource or a data source as declared, which may have any number of instances.
type Resource struct {
	// Name is unique among resources and data sources.
	Name string
	Type string
	Data bool
	// Provider is the name of one of the program's providers.
	Provider string
	// Dependencies are all that it must follow, sorted: what it refers to,
	// dependsOn, parent, deletedWith, and its provider's dependencies.
	Dependencies []string
	Options      Options
}

// Options say how a resource is deployed. Protect and RetainOnDelete are inherited from the parent unless they are given.
type Options struct {
	Parent           string
	Protect          bool
	IgnoreChanges    []resource.Path
	ReplaceOnChanges []resource.Path
	// DeleteBeforeReplace is nil if it is not given.
	DeleteBeforeReplace *bool
	RetainOnDelete      bool
	DeletedWith         string
	// Aliases are earlier names. One with a Key is the earlier address of a resource without count or forEach.
	Aliases []plan.Address
	// InstanceAliases are the earlier addresses of single instances of a count or forEach, by their present Key.
	InstanceAliases         map[string]plan.Address
	AdditionalSecretOutputs []resource.Path
	// Timeouts are by Create, Update and Delete.
	Timeouts map[resource.Action]time.Duration
}

// Evaluation is one walk through a program. It is safe for concurrent use. A
// resource can be evaluated once every instance of its dependencies is published.
// Errors are *diag.Error, with the source line, and never show a secret.
type Evaluation interface {
	// Expand returns the addresses of a resource's instances. It is an error if
	// its count or forEach is unknown or secret.
	Expand(name string) ([]plan.Address, error)
	// Desire evaluates an instance that Expand returned.
	Desire(plan.Address) (*Desired, error)
	// Publish gives the value that references to an instance see. It may have
	// unknowns, or be one. The resource need not have been expanded: its instances
	// are then those that are published, and without any it is unknown.
	Publish(plan.Address, resource.Value)
	// ProviderConfig evaluates a provider's configuration.
	ProviderConfig(name string) (resource.Value, error)
	// Outputs returns a map of the program's outputs.
	Outputs() (resource.Value, error)
	// MarkedOutputs is Outputs as if nothing took a secret's mark off, or null if that cannot be evaluated.
	MarkedOutputs() resource.Value
	// Locate returns where a property of a resource is written, or the nearest thing around it.
	Locate(name string, path resource.Path) plan.Location
}

// Desired is what the program asks of one instance.
type Desired struct {
	// Inputs is a map. An asset or an archive in it has become what a provider
	// takes: the path of a file. Each unknown says what it waits for.
	Inputs resource.Value
	// Origins has an entry for each unknown in Inputs, by the text of its path.
	Origins map[string]Origin
	// ImportID is the id of an existing object to adopt, or empty.
	ImportID string
}

// Origin is where an unknown comes from.
type Origin struct {
	Sources []Reference
	// Exact means that the unknown is its one source, and is not computed from it.
	Exact bool
}

// Reference is an attribute of an instance.
type Reference struct {
	Address plan.Address
	Path    resource.Path
}
