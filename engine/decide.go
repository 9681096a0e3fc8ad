package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/align"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/provider"
)

// decision is what is to happen to one object.
type decision struct {
	pipeline.Subject
	// change is the create or the update; nil for a delete and for a read.
	change *provider.Change
	// origins says, by path, which resources the inputs come from.
	origins map[string]program.Origin
}

// plannedValues are the values of a step together with the provider's own plan, in which what it will fill in is unknown and not null.
type plannedValues struct {
	plan.Values
	raw resource.Value
}

// Raw returns the provider's planned value, so that a report does not show such a null as a removal.
func (v plannedValues) Raw() resource.Value { return v.raw }

// decider plans one declared instance, in a preview or again at apply.
type decider struct {
	*run
	*item
	provider *instance
	origins  map[string]program.Origin
	// forced, if not empty, is a reason to replace whatever the provider says.
	forced plan.Reason
}

// decide plans the inputs, lets the policies fix the planned value, and plans
// again if they did. Fixes start from the plan, and not from the inputs alone, so
// that they see the provider's defaults and the step's action.
func (d *decider) decide(ctx context.Context, inputs resource.Value) (*decision, error) {
	d.noteSecrets(inputs)
	current, unplannable := d.propose(ctx, inputs)
	start := d.inputsAsStep(inputs)
	if unplannable == nil {
		start = current.Step
	}
	var failure error
	subject, err := d.pipeline.Remediate(ctx, start, func(before, after *plan.Step) string {
		changes := resource.Diff(before.Properties(), after.Properties())
		if d.applying && !d.previewed.allows(changes) {
			return "it changes what the preview showed as final"
		}
		fixedInputs, err := align.WithChanges(current.configOr(inputs), before.Properties(), changes)
		var fixed *decision
		if err == nil {
			fixed, err = d.propose(ctx, fixedInputs)
		}
		switch {
		case err != nil && unplannable != nil:
			inputs, unplannable = fixedInputs, err // A later fix may supply what is still missing.
		case err != nil:
			failure = errors.Join(failure, err)
			return "the provider does not accept it"
		case fixed.Step.Action == resource.Replace && (current == nil || current.Step.Action != resource.Replace):
			return "it would replace the resource"
		default:
			current, unplannable = fixed, nil
		}
		return ""
	})
	if err = errors.Join(err, unplannable, failure); err != nil {
		return nil, err
	}
	current.Fixes = subject.Fixes
	d.noteSecrets(current.change.Planned, current.change.Config)
	return current, nil
}

// configOr returns the configuration that a decision was planned from, or inputs for a nil decision.
func (d *decision) configOr(inputs resource.Value) resource.Value {
	if d == nil {
		return inputs
	}
	return d.Step.Config.(*align.Configuration).Config
}

// inputsAsStep stands in for the plan of inputs that the provider refuses, since a fix may mend them.
func (d *decider) inputsAsStep(inputs resource.Value) *plan.Step {
	step := &plan.Step{
		Address: d.id.Address, Action: resource.Update, Provider: d.describeProvider(d.item.declared.Provider),
		Values: plan.Fixed(d.prior.Value, inputs), ModuleSource: d.sourceOf(d.id.Address.Module),
	}
	if d.prior.Value.IsNull() {
		step.Action = resource.Create
	}
	return step
}

// allows reports whether each change is to something that the preview fixed or left pending.
func (d *decision) allows(changes []resource.Change) bool {
	var open []resource.Path
	for _, fix := range d.Fixes {
		for _, change := range fix.Changes {
			open = append(open, align.KeysOnly(change.Path))
		}
	}
	var findPending func(resource.Value, resource.Path)
	findPending = func(v resource.Value, at resource.Path) {
		if v.IsUnknown() {
			open = append(open, align.KeysOnly(at))
		}
		for s, child := range v.Children() {
			findPending(child, at.Append(s))
		}
	}
	findPending(d.Step.Properties(), nil)
	return !slices.ContainsFunc(changes, func(change resource.Change) bool {
		return !slices.ContainsFunc(open, func(path resource.Path) bool { return path.Contains(align.KeysOnly(change.Path)) })
	})
}

// propose has the provider plan the inputs, and chooses the action.
func (d *decider) propose(ctx context.Context, inputs resource.Value) (*decision, error) {
	kind := d.id.Address.Type
	config, err := d.provider.Conform(ctx, provider.Schema{Type: kind}, inputs)
	if err != nil {
		return nil, err
	}
	step := &plan.Step{
		Address: d.id.Address, Action: resource.Replace, Reason: d.forced, Provider: d.describeProvider(d.item.declared.Provider),
		ModuleSource: d.sourceOf(d.id.Address.Module),
	}
	var change *provider.Change
	if !d.prior.Value.IsNull() && d.forced == "" {
		if change, err = d.planUpdate(ctx, config); err != nil {
			return nil, err
		}
		d.chooseAction(step, change)
	}
	if !d.prior.Value.IsNull() && d.forced == ReasonRequested {
		// These show which names the old object gives up. The replace is wanted even if no update can be planned.
		if update, err := d.planUpdate(ctx, config); err == nil {
			step.Options.ReplacePaths = update.RequiresReplace
		}
	}
	if step.Action == resource.Replace {
		if change, err = d.provider.Plan(ctx, kind, provider.Object{}, d.withTimeouts(ctx, config)); err != nil {
			return nil, err
		}
	}
	change.Planned = d.withSecrets(change.Planned, config)
	view := align.PolicyView(change.Planned, change.Config)
	step.Values = plannedValues{plan.Fixed(d.prior.Value, view), change.Planned}
	step.Config = &align.Configuration{
		Evaluation: d.evaluation, Steps: d.steps, Names: d.names, Address: d.id.Address, Declared: d.item.declared,
		Planned: view, Config: config, Origins: d.origins,
	}
	d.setOptions(step)
	return &decision{Subject: pipeline.Subject{Step: step}, change: change, origins: d.origins}, nil
}

// chooseAction sets the action and the reason of a step, which starts as a replace, from the provider's plan for an update.
func (d *decider) chooseAction(step *plan.Step, update *provider.Change) {
	differences := resource.Diff(update.Prior.Value, update.Planned)
	var triggers []resource.Path
	for _, difference := range differences {
		// A value that only the provider computes anew does not trigger replaceOnChanges.
		if written, _ := difference.Path.Get(update.Config); difference.New.IsUnknown() && written.IsEmpty() {
			continue
		}
		if slices.ContainsFunc(d.options.ReplaceOnChanges, func(watched resource.Path) bool {
			return overlaps(watched, difference)
		}) {
			triggers = append(triggers, difference.Path)
		}
	}
	switch {
	case len(update.RequiresReplace) > 0:
		step.Reason, step.Options.ReplacePaths = ReasonCannotUpdate, update.RequiresReplace
	case len(triggers) > 0:
		step.Reason, step.Options.ReplacePaths = ReasonReplaceOnChanges, triggers
	case len(differences) > 0:
		step.Action, step.Reason = resource.Update, ReasonDiffers
	default:
		step.Action = resource.NoOp
	}
}

// overlaps reports whether a change touches a path, which may have wildcards.
func overlaps(watched resource.Path, change resource.Change) bool {
	shared := min(len(watched), len(change.Path))
	if !watched[:shared].Contains(change.Path) {
		return false
	}
	inside := watched[shared:]
	sameValue := func(a, b resource.Match) bool { return a.Value.Equal(b.Value) }
	return !slices.EqualFunc(inside.Expand(change.Old), inside.Expand(change.New), sameValue)
}

// setOptions completes a step with its move, its import and the order of its replace. A replace with no old object becomes a create.
func (d *decider) setOptions(step *plan.Step) {
	options := d.options
	savedOrder, isSaved := d.savedOrder[d.id.Address]
	if d.stored != nil {
		step.Options.PreviousAddress = d.previousAddress(d.stored, d.id.Address)
	}
	if d.importID != "" {
		if step.Options.Importing, step.Options.ImportID = true, d.importID; step.Action == resource.NoOp {
			step.Action, step.Reason = resource.Import, ReasonImport
		}
	}
	switch {
	case step.Action != resource.Replace:
	case d.prior.Value.IsNull() && d.stored == nil:
		step.Action, step.Reason = resource.Create, ReasonNew
	case d.prior.Value.IsNull():
		step.Action, step.Reason = resource.Create, ReasonGone
	case options.RetainOnDelete:
		step.Options.ForgetsReplaced = true
	case d.applying && d.previewed.Step.Action == resource.Replace:
		step.Options.DeleteBeforeReplace = d.previewed.Step.Options.DeleteBeforeReplace
	case options.DeleteBeforeReplace != nil:
		step.Options.DeleteBeforeReplace = *options.DeleteBeforeReplace
	default:
		step.Options.DeleteBeforeReplace = savedOrder || !isSaved
	}
}
