package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/framework"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// ControlStatus says what the policies that cover a control found in a run.
type ControlStatus string

// The statuses of a control.
const (
	// ControlError means that a policy that covers it ended in an error.
	ControlError     ControlStatus = "error"
	ControlFailed    ControlStatus = "failed"
	ControlUndecided ControlStatus = "undecided"
	ControlWaived    ControlStatus = "waived"
	ControlPassed    ControlStatus = "passed"
	// ControlNotApplicable means that enabled policies cover it, and saw no resource.
	ControlNotApplicable ControlStatus = "not-applicable"
	// ControlNotCovered means that no enabled policy covers it.
	ControlNotCovered ControlStatus = "not-covered"
)

// ControlStatuses returns the statuses, worst first. A control takes the worst status that any of its policies gives it.
func ControlStatuses() []ControlStatus {
	return []ControlStatus{
		ControlError, ControlFailed, ControlUndecided, ControlWaived, ControlPassed, ControlNotApplicable, ControlNotCovered,
	}
}

// Framework is a run's outcome by the controls of a compliance framework.
type Framework struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Version string `json:"version"`
	// Requested means that --framework named it. Otherwise Controls has only the covered ones.
	Requested bool `json:"requested"`
	// Incomplete means that a plan was incomplete, or that an error cut the run short.
	Incomplete bool `json:"incomplete"`
	// Total is the number of the framework's controls, and the sum of Counts.
	Total int `json:"total"`
	// Manual is how many of the controls that are not covered no plan can decide.
	Manual   int           `json:"manual,omitzero"`
	Counts   ControlCounts `json:"counts"`
	Controls []Control     `json:"controls"`
}

// ControlCounts has the number of controls of each status.
type ControlCounts struct {
	Passed        int `json:"passed"`
	Failed        int `json:"failed"`
	Undecided     int `json:"undecided"`
	Waived        int `json:"waived"`
	Error         int `json:"error"`
	NotApplicable int `json:"notApplicable"`
	NotCovered    int `json:"notCovered"`
}

// Of returns the count of one status.
func (c ControlCounts) Of(status ControlStatus) int { return *c.counter(status) }

func (c *ControlCounts) counter(status ControlStatus) *int {
	return map[ControlStatus]*int{
		ControlPassed: &c.Passed, ControlFailed: &c.Failed, ControlUndecided: &c.Undecided, ControlWaived: &c.Waived,
		ControlError: &c.Error, ControlNotApplicable: &c.NotApplicable, ControlNotCovered: &c.NotCovered,
	}[status]
}

// Control is one requirement of a framework.
type Control struct {
	ID     string        `json:"id"`
	Title  string        `json:"title"`
	Status ControlStatus `json:"status"`
	// Partial means that a plan shows only part of what the control asks.
	Partial bool `json:"partial,omitzero"`
	// Manual means that the control is not covered, and that no plan can decide it.
	Manual bool `json:"manual,omitzero"`
	// Policies are the enabled ones that cover it, as "pack/policy".
	Policies []string `json:"policies,omitempty"`
	// Resources have findings of those policies that the control is about, the worst first.
	Resources []ControlResource `json:"resources,omitempty"`
	// Passes counts each policy that passed once for each resource that the control is about.
	Passes int `json:"passes,omitzero"`
}

// ControlIDs has the ids of some controls, by the id of their framework.
type ControlIDs map[string][]string

// ControlResource is a resource, with the status of its worst finding for a control. An empty Address is the whole stack.
type ControlResource struct {
	Stack   string          `json:"stack,omitempty"`
	Address string          `json:"address"`
	Status  pipeline.Status `json:"status"`
}

// MarshalJSONTo leaves out the resources of a framework that was not requested, to keep reports small. Read derives them again
// from the findings.
func (f Framework) MarshalJSONTo(out *jsontext.Encoder) error {
	if !f.Requested {
		f.Controls = slices.Clone(f.Controls)
		for i := range f.Controls {
			f.Controls[i].Resources = nil
		}
	}
	type fields Framework
	return json.MarshalEncode(out, fields(f))
}

// Caveats returns the limits of the result, which every format that shows the framework must print.
func (f Framework) Caveats() []string {
	caveats := []string{
		`"Passed" means that the mapped policies passed on this plan's resources. It does not show that an account complies.`,
	}
	if slices.ContainsFunc(f.Controls, func(c Control) bool { return c.Partial && c.Status != ControlNotCovered }) {
		caveats = append(caveats, `"Partial" marks a control of which a plan shows only a part.`)
	}
	if f.Manual > 0 {
		caveats = append(caveats, `"Manual" marks a control that no plan can decide, such as a procedure. It needs other evidence.`)
	}
	if f.Incomplete {
		caveats = append(caveats, "Incomplete: a plan left resources out, or the run did not finish, so any control may have more to it.")
	}
	return caveats
}

// SelectFrameworks marks the named frameworks of a saved report as requested, and no others. It changes nothing if there are no
// names, or if the run failed before its packs were loaded.
func (r *Report) SelectFrameworks(names []string) error {
	if len(names) == 0 || len(r.Packs) == 0 && r.Result == Errored {
		return nil
	}
	var saved []string
	for i := range r.Compliance {
		saved, r.Compliance[i].Requested = append(saved, r.Compliance[i].ID), false
	}
	for _, name := range names {
		id, err := framework.Resolve(name, saved)
		if err != nil {
			return diag.Errorf(diag.Config, diag.Position{}, "the report has no framework %q", name).
				WithHint("it has %s; for another, check the plan again with --framework", cmp.Or(strings.Join(saved, ", "), "none"))
		}
		r.Compliance[slices.Index(saved, id)].Requested = true
	}
	return nil
}
