package report

import (
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Change is a step that changes, moves, imports or reads a resource.
type Change struct {
	Address             string          `json:"address"`
	Action              resource.Action `json:"action"`
	Reason              plan.Reason     `json:"reason,omitempty"`
	DeleteBeforeReplace bool            `json:"deleteBeforeReplace,omitzero"`
	Deposed             string          `json:"deposed,omitempty"`
	PreviousAddress     string          `json:"previousAddress,omitempty"`
	// Importing means that an existing object is adopted, whatever else the action does to it.
	Importing bool `json:"importing,omitzero"`
	// Status says how the step ended, such as "done" or "refused". It is empty before an apply.
	Status string `json:"status,omitempty"`
	// Detail is nil unless the engine made the plan. Other tools show their own diffs.
	*Detail
	// ReplacePaths are the paths whose change forces a replacement.
	ReplacePaths []string `json:"replacePaths,omitempty"`
}

// Detail has the values that a step changes.
type Detail struct {
	Diff []Edit `json:"diff"`
}

// Drift is a change that was made outside the tool. Diff is set only if the engine made the plan.
type Drift struct {
	Address string          `json:"address"`
	Action  resource.Action `json:"action"`
	Paths   []string        `json:"paths,omitempty"`
	Diff    []Edit          `json:"diff,omitempty"`
}

// Output is an output of the root module that changes. After a deployment, the unchanged ones are listed too.
type Output struct {
	Name   string          `json:"name"`
	Action resource.Action `json:"action"`
	// Value is nil unless the engine made the plan.
	Value *resource.Value `json:"value,omitzero"`
}
