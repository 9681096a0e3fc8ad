package report

import (
	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Input identifies the plan or state that was judged.
type Input struct {
	Format      string    `json:"format"`
	ToolVersion string    `json:"toolVersion,omitempty"`
	Digest      string    `json:"digest"`
	Mode        plan.Mode `json:"mode"`
	// Incomplete means that the plan leaves out some of the stack's resources.
	Incomplete bool `json:"incomplete"`
	// Project and Stack are the names that policies and waivers saw, if the user or the input gave any. A run of the engine has
	// them in its Deployment.
	Project string `json:"project,omitempty"`
	Stack   string `json:"stack,omitempty"`
	// File is the name of the plan or the state, without its folder. It is empty for source and for standard input.
	File string `json:"file,omitempty"`
	// Source is the folder of the HCL, if any was used.
	Source string `json:"source,omitempty"`
	// RepositoryPath is the file of the repository that stands for the input. A finding without a Location is shown there.
	RepositoryPath string `json:"repositoryPath,omitempty"`
}

// Deployment identifies a run of the engine.
type Deployment struct {
	Project string `json:"project"`
	Stack   string `json:"stack"`
	// Applied is false for a preview.
	Applied bool `json:"applied"`
}

// Pack identifies a pack that ran.
type Pack struct {
	Name     string   `json:"name"`
	Version  string   `json:"version"`
	Runtime  string   `json:"runtime"`
	Digest   string   `json:"digest"`
	Policies []Policy `json:"policies"`
}

// Source identifies a policy set, a published pack, a list of waivers or data.
type Source struct {
	// Kind is "policy-set", "pack", "waivers" or "data".
	Kind string `json:"kind"`
	// Name is set for a pack and for data.
	Name      string `json:"name,omitempty"`
	Reference string `json:"reference"`
	// Digest is that of a published artifact's manifest, or else of the file.
	Digest string `json:"digest"`
	// SignedBy is the fingerprint of the trusted key that signed it.
	SignedBy string `json:"signedBy,omitempty"`
}

// Policy is a policy with the level and the settings that took effect, and the counts of its verdicts. Only one that gave a
// verdict has its Description, Links and Fix: most policies are for types that a plan does not have, and their prose would be most
// of the report.
type Policy struct {
	Name        string               `json:"name"`
	Title       string               `json:"title"`
	Description string               `json:"description,omitempty"`
	Links       []string             `json:"links,omitempty"`
	Level       analyzer.Level       `json:"level"`
	Severity    analyzer.Severity    `json:"severity"`
	OnUndecided pipeline.OnUndecided `json:"onUndecided"`
	// Fix is the author's advice on how to comply.
	Fix string `json:"fix,omitempty"`
	// Controls has the ids of the controls that the policy covers, by the id of their framework.
	Controls map[string][]string `json:"controls,omitempty"`
	Config   *resource.Value     `json:"config,omitzero"`
	Counts
}
