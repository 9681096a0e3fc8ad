package report

import (
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/finding"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// describePlan adds the plan's notices, changes, drift and outputs, and the resources to which no policy is specific.
func (b builder) describePlan(r *Report, run Run) {
	r.Summary.Resources = len(run.Plan.Steps)
	for _, notice := range run.Plan.Notices {
		r.Notices = append(r.Notices, Notice{notice.Code, b.MaskKeys(notice.Message)})
	}
	if !b.isSource {
		r.Changes = slices.Grow(r.Changes, len(run.Plan.Steps))
	}
	for _, step := range run.Plan.Steps {
		if !step.Address.Data && !run.Sees(step) {
			r.Unchecked = append(r.Unchecked, b.Address(step))
		}
		if change, happens := b.change(step, run); happens {
			r.Changes = append(r.Changes, change)
		}
	}
	slices.Sort(r.Unchecked)
	sortLarge(r.Changes, func(a, b *Change) int { return strings.Compare(a.Address, b.Address) })
	for _, step := range run.Plan.Drift {
		r.Drift = append(r.Drift, b.drift(step, run.Deployment != nil))
	}
	for _, change := range run.Plan.Outputs {
		output := Output{Name: change.Name, Action: change.Action}
		if run.Deployment != nil && !change.After.IsNull() {
			output.Value = new(b.MaskValue(secret.MarkCredentials(change.Name, change.After)))
		}
		// After an apply, people look for all the outputs.
		if change.Action != resource.NoOp || run.Status != nil && run.Deployment != nil {
			r.Outputs = append(r.Outputs, output)
		}
	}
}

// change describes a step. happens is false if the step has nothing to do during the apply.
func (b builder) change(step *plan.Step, run Run) (change Change, happens bool) {
	o := step.Options
	// The engine gives a reason only to a read that it puts off until the apply.
	wasRead := step.Action == resource.Read && step.Reason == "" && run.Deployment != nil
	if b.isSource || wasRead || step.Action == resource.NoOp && o.PreviousAddress == "" {
		return change, false
	}
	change = Change{
		Address: b.Address(step), Action: step.Action, Reason: step.Reason, DeleteBeforeReplace: o.DeleteBeforeReplace,
		Deposed: o.Deposed, PreviousAddress: b.MaskKeys(o.PreviousAddress), Importing: o.Importing,
	}
	if run.Status != nil {
		change.Status = run.Status(step)
	}
	for _, path := range o.ReplacePaths {
		change.ReplacePaths = append(change.ReplacePaths, b.Path(step, path))
	}
	if run.Deployment == nil {
		return change, true
	}
	change.Detail = &Detail{}
	if !step.Action.Removes() {
		change.Diff = b.edits(step, visibleChanges(step))
	}
	return change, true
}

// visibleChanges returns a step's diff, without changes between null and empty, and without the values that the provider will
// compute again.
func visibleChanges(step *plan.Step) []resource.Change {
	prior := step.Values.Prior()
	if prior.IsNull() {
		prior = resource.Map()
	}
	rawValues := step.Values.Raw()
	return slices.DeleteFunc(resource.Diff(prior, step.Values.Planned()), func(c resource.Change) bool {
		raw, _ := c.Path.Get(rawValues)
		return c.New.IsEmpty() && (c.Old.IsEmpty() || raw.IsUnknown())
	})
}

// drift describes a change that was made outside the tool. It has the values only if detailed is set.
func (b builder) drift(step *plan.Step, detailed bool) Drift {
	drift := Drift{Address: b.Address(step), Action: step.Action}
	if step.Action.Removes() {
		return drift
	}
	for _, change := range resource.Diff(step.Values.Prior(), step.Values.Planned()) {
		drift.Paths = append(drift.Paths, b.Path(step, change.Path))
	}
	if detailed {
		drift.Diff = b.edits(step, visibleChanges(step))
	}
	return drift
}

// edits returns changes to a step's values, masked.
func (b builder) edits(step *plan.Step, changes []resource.Change) []Edit {
	var edits []Edit
	for _, change := range changes {
		before := finding.MarkCredentials(step.Values.Prior(), change.Path, change.Old)
		after := finding.MarkCredentials(step.Values.Planned(), change.Path, change.New)
		edits = append(edits, Edit{b.Path(step, change.Path), b.MaskValue(before), b.MaskValue(after)})
	}
	return edits
}
