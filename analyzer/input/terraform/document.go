// Package terraform reads the plans and states of Terraform and OpenTofu into a plan.Plan. A binary plan is first
// printed as JSON by the tool that made it.
//
// The JSON is decoded in one streaming pass. A resource's values stay text until a policy asks for them, and sections
// that repeat others are skipped. A document that would leave a resource unjudged is refused, and no error quotes a
// value. Package config adds what the configuration says about each value.
//
// This package is not part of the promised Go API, and may change in any release.
package terraform

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/decl"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Document is a decoded top-level JSON object, of any of the formats read here.
type Document struct {
	// keys are the top-level keys, in the order of the input.
	keys []string

	formatVersion string
	toolVersion   string
	errored       bool
	// complete is nil if the plan does not say, as those of OpenTofu and of Terraform before 1.8 do not.
	complete  *bool
	variables map[string]struct {
		Value resource.Value `json:"value"`
	}
	changes, drift []*resourceChange
	deferred       []struct {
		Change blockName `json:"resource_change"`
	}
	invocations []invocation
	outputs     map[string]change
	planned     plannedModule
	// plansResources is false if planned_values is empty, as in a destroy or a refresh-only plan.
	plansResources bool
	declared       decl.Config
	// state is the state that `show -json` prints, or a plan's prior state.
	state stateValues

	// These are the members of a state file. They stay text, because other JSON has the same keys with other types.
	stateVersion jsontext.Value
	rawResources jsontext.Value
	rawOutputs   jsontext.Value
}

// Decode reads one JSON object from decoder. It fails on invalid JSON, on a member of the wrong type, and on a section
// that occurs twice. Format then says whether the object is a plan or a state at all.
func Decode(decoder *jsontext.Decoder) (*Document, error) {
	d, marks := &Document{}, sharingMarks()
	var prior struct {
		Values stateValues `json:"values"`
	}
	var planned struct {
		Root plannedModule `json:"root_module"`
	}
	sections := map[string]any{
		"format_version": &d.formatVersion, "terraform_version": &d.toolVersion, "errored": &d.errored, "complete": &d.complete,
		"variables": &d.variables, "resource_changes": &d.changes, "resource_drift": &d.drift, "deferred_changes": &d.deferred,
		"output_changes": &d.outputs, "planned_values": &planned, "configuration": &d.declared, "prior_state": &prior, "values": &d.state,
		"version": &d.stateVersion, "resources": &d.rawResources, "outputs": &d.rawOutputs, "action_invocations": &d.invocations,
	}
	if _, err := decoder.ReadToken(); err != nil {
		return nil, err
	}
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, err
		}
		key := token.String()
		if sections[key] != nil && d.has(key) {
			return nil, fmt.Errorf("the key %q occurs twice", key)
		}
		if d.keys = append(d.keys, key); sections[key] != nil {
			err = json.UnmarshalDecode(decoder, sections[key], marks)
		} else {
			_, err = decoder.ReadValue()
		}
		if err != nil {
			return nil, err
		}
	}
	if d.has("prior_state") {
		d.state = prior.Values
	}
	d.planned, d.plansResources = planned.Root, !planned.Root.isEmpty()
	_, err := decoder.ReadToken()
	return d, err
}

func (d *Document) has(key string) bool { return slices.Contains(d.keys, key) }
