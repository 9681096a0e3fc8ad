package plan

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Pulumi is what only Pulumi says about a resource.
type Pulumi struct {
	// Custom is false for components and for the root stack.
	Custom bool
	// ID is the provider's name for the object; empty until it exists.
	ID string
	// Outputs are as last recorded; null for an object that does not exist yet.
	Outputs      resource.Value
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

// names returns what the object goes by, which its inputs need not show.
func (p *Pulumi) names(attributes []string) []string {
	names := stringsAmong(p.Outputs, attributes)
	if p.ID != "" {
		names = append(names, p.ID)
	}
	return names
}

// pulumiNoun returns what properties call a resource of the type: "bucket" for aws:s3/bucketV2:BucketV2.
func pulumiNoun(token string) string {
	noun := strings.TrimSuffix(token[strings.LastIndexByte(token, ':')+1:], "V2")
	first := min(len(noun), 1)
	return strings.ToLower(noun[:first]) + noun[first:]
}

// isPulumiCompanion reports whether the step's type is called after the noun, as BucketVersioning is after "bucket".
func isPulumiCompanion(step *Step, noun string) bool {
	if step.Pulumi == nil {
		return false
	}
	rest, found := strings.CutPrefix(pulumiNoun(step.Address.Type), noun)
	return found && rest != ""
}
