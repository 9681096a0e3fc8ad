package engine

import (
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/engine/internal/compare"
	"github.com/codeinfra/codeinfra/engine/internal/live"
)

// outputSteps returns a map of outputs as policies see them. It is called once no step is running.
func (r *run) outputSteps(mode plan.Mode, outputs resource.Value) []*plan.Step {
	if outputs.Len() == 0 || mode == plan.ModeDestroy {
		return nil
	}
	var steps []*plan.Step
	masker, marked := secret.NewMasker(r.secrets...), r.evaluation.MarkedOutputs()
	for name, value := range outputs.Fields() {
		output := plan.NewOutput(name, value, masker.Finds)
		if made, _ := marked.Field(name); awaitsSecret(value, made) {
			output.Value, output.Sensitive = value.AsSecret(), false
		}
		steps = append(steps, output.Step())
	}
	return steps
}

// awaitsSecret reports whether v has a pending part that is not marked secret, but will be made from a secret. marked is v with
// all the secret marks that the program would give it.
func awaitsSecret(v, marked resource.Value) bool {
	if v.IsUnknown() {
		return !v.IsSecret() && marked.HasSecret()
	}
	for s, part := range v.Children() {
		if markedPart, _ := (resource.Path{s}).Get(marked); awaitsSecret(part, markedPart) {
			return true
		}
	}
	return false
}

// admitOutputs judges the real calls and outputs, and reports whether the outputs may be stored.
func (a *applier) admitOutputs(outputs resource.Value) (bool, error) {
	mode := a.proposal.request.Mode
	// An input that is still pending belongs to what the run has left out.
	calls := slices.DeleteFunc(a.callSteps(mode), hasPendingInput)
	a.declarations = slices.Concat(calls, a.outputSteps(mode, outputs))
	result, err := a.session.JudgeEnd(a.callContext, live.End{Steps: a.declarations})
	if err != nil {
		return false, err
	}
	a.noteResult(markObserved(mode, result))
	if result.Refused() {
		a.notice("outputs-refused", "A policy refused an output or a component's input, so the stack keeps the outputs that it had.")
	}
	return !result.Refused(), nil
}

// outputs returns the outputs that a run ends with. One that a partial run cannot know stays as it was.
func (r *run) outputs(request Request, stored resource.Value) (resource.Value, error) {
	whole := len(request.Targets) == 0
	if request.Mode == plan.ModeDestroy && whole {
		return resource.Map(), nil
	}
	now, err := r.evaluation.Outputs()
	r.noteSecrets(now)
	switch {
	case request.Mode == plan.ModeNormal && whole:
		return now, err
	case err != nil || request.Mode == plan.ModeDestroy:
		return stored, nil //nolint:nilerr // An output may refer to what this run does not deploy.
	}
	var fields []resource.Field
	for name, v := range stored.Fields() {
		fields = append(fields, resource.Field{Name: name, Value: v})
	}
	for name, v := range now.Fields() {
		if _, existed := stored.Field(name); !v.HasUnknown() && (existed || request.Mode == plan.ModeNormal) {
			fields = append(fields, resource.Field{Name: name, Value: v})
		}
	}
	return resource.Map(fields...), nil
}

func (p *previewer) planOutputs() error {
	now, err := p.outputs(p.request, p.snapshot.Outputs)
	p.checksInputs = p.request.Mode == plan.ModeNormal && p.evaluation.CheckInputs() == nil
	p.Plan.Outputs = outputChanges(p.snapshot.Outputs, now)
	p.Plan.Declarations = append(p.callSteps(p.request.Mode), p.outputSteps(p.request.Mode, now)...)
	return err
}

// outputChanges compares two maps of outputs, and returns an entry for each name, in order.
func outputChanges(before, after resource.Value) []plan.OutputChange {
	names := map[string]bool{}
	for _, outputs := range []resource.Value{before, after} {
		for name := range outputs.Fields() {
			names[name] = true
		}
	}
	var changes []plan.OutputChange
	for _, name := range slices.Sorted(maps.Keys(names)) {
		old, existed := before.Field(name)
		now, exists := after.Field(name)
		change := plan.OutputChange{Name: name, Action: resource.Update, Before: old, After: now}
		switch {
		case !existed:
			change.Action = resource.Create
		case !exists:
			change.Action = resource.Delete
		case compare.Identical(old, now):
			change.Action = resource.NoOp
		}
		changes = append(changes, change)
	}
	return changes
}
