package terraform

import (
	"fmt"
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/config/blocks"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// declareOutputs declares each root output that remains. It runs last, when every secret is known. It does not add an
// output to the plan's secrets, so that a report can show the text around a copy of one.
func (b *builder) declareOutputs() {
	remaining := b.remainingOutputs()
	if len(remaining) == 0 {
		return
	}
	masker := secret.NewMasker(b.plan.Secrets...)
	for _, name := range slices.Sorted(maps.Keys(remaining)) {
		output := plan.NewOutput(name, remaining[name], masker.Finds)
		if b.plan.Mode == plan.ModeSource {
			// On source, a value keeps the mark of the attribute that it is taken from, even through nonsensitive.
			output.Sensitive = b.declared.Root.Outputs[name].Sensitive
		}
		if output.Value.HasUnknown() {
			output.Value = withPending(output.Value, b.pendingOutput(name, masker))
		}
		step := output.Step()
		if b.usedSource {
			step.Config = blocks.LocateOutput(&b.declared, name)
		}
		b.plan.Declarations = append(b.plan.Declarations, step)
	}
}

// remainingOutputs returns the outputs of the state with the plan's changes applied. The changes alone are not enough,
// because a plan made with -target leaves some outputs out.
func (b *builder) remainingOutputs() map[string]resource.Value {
	remaining := map[string]resource.Value{}
	if b.plan.Mode == plan.ModeDestroy {
		return nil
	}
	for name, output := range b.state.Outputs {
		if remaining[name] = output.Value; output.Sensitive {
			remaining[name] = output.Value.AsSecret()
		}
	}
	for _, change := range b.plan.Outputs {
		if remaining[change.Name] = change.After; change.Action.Removes() {
			delete(remaining, change.Name)
		}
	}
	return remaining
}

// pendingOutput returns the pending value for the unknown parts of an output. It shows whether they are computed from a
// secret.
func (b *builder) pendingOutput(name string, masker *secret.Masker) resource.Value {
	if b.evaluator == nil {
		return resource.Unknown(resource.Pending{MaybeUnset: true, NeedsSource: true})
	}
	return b.evaluator.PendingOutput(name, func(v resource.Value) bool { return v.IsSecret() && !v.IsNull() || masker.Finds(v.Text()) })
}

// withPending puts pending in the place of each unknown, and keeps the marks.
func withPending(v, pending resource.Value) resource.Value {
	switch {
	case !v.IsUnknown():
		return v.MapChildren(func(_ resource.Segment, part resource.Value) resource.Value { return withPending(part, pending) })
	case v.IsSecret():
		return pending.AsSecret()
	default:
		return pending
	}
}

// addOutputs adds the plan's output_changes.
func (b *builder) addOutputs() error {
	for _, name := range slices.Sorted(maps.Keys(b.outputs)) {
		c := b.outputs[name]
		action, _, err := actionOf(c.Actions)
		if err != nil {
			return fmt.Errorf("output %q: %w", name, err)
		}
		output := plan.OutputChange{Name: name, Action: action, Before: c.before(), After: c.after()}
		// Before Terraform 0.15, only the configuration and the prior state say what is sensitive.
		if b.state.Outputs[name].Sensitive && c.AfterSensitive == nil {
			output.Before, output.After = output.Before.AsSecret(), output.After.AsSecret()
		}
		b.plan.Outputs = append(b.plan.Outputs, output)
		b.plan.Secrets = append(b.plan.Secrets, output.Before, output.After)
	}
	return nil
}
