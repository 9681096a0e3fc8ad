package plan

import "github.com/codeinfra/codeinfra/analyzer/resource"

// Pulumi is what only Pulumi says about a resource.
type Pulumi struct {
	// Custom is false for components and for the root stack.
	Custom bool
	// ID is the provider's name for the object; empty until it exists.
	ID           string
	Parent       resource.URN
	Dependencies []resource.URN
	// PropertyDependencies maps a top-level property to the resources that it is computed from.
	PropertyDependencies map[string][]resource.URN
	// Provider is nil for a resource that has none.
	Provider *PulumiProvider

	Protect        bool
	RetainOnDelete bool
	IgnoreChanges  []string
	// DeleteBeforeReplace is the option as the program sets it; nil if that is not known.
	DeleteBeforeReplace     *bool
	AdditionalSecretOutputs []string
	Aliases                 []resource.URN
	CustomTimeouts          PulumiTimeouts
}

// PulumiProvider is the provider resource that serves a Pulumi resource.
type PulumiProvider struct {
	URN resource.URN
	// Type is "pulumi:providers:" and the provider's package.
	Type string
	Name string
	// Properties is null where the input leaves the provider out, as a preview does a default one.
	Properties resource.Value
}

// PulumiTimeouts are in seconds; zero means the provider's own.
type PulumiTimeouts struct{ Create, Update, Delete float64 }
