package pipeline

import (
	"context"
	"errors"
	"fmt"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Subject is a step on its way through the pipeline.
type Subject struct {
	Step *plan.Step
	// Fixes are what Remediate did to the step.
	Fixes []Fix
}

// Fix is one policy's attempt to remediate a step.
type Fix struct {
	Policy  *Policy
	Changes []resource.Change
	// Refusal, if not empty, says why the changes were not applied.
	Refusal string
	Err     error
}

// Veto lets the owner of a plan refuse a fix, by returning the reason.
type Veto func(before, after *plan.Step) (refusal string)

// Remediate applies the fixes of the policies at the level Remediate, in pack order and then by name, each to the
// result of the one before. It skips a fix that depends on a pending value, and a fix of a waived violation. veto may
// be nil.
func (p *Pipeline) Remediate(ctx context.Context, step *plan.Step, veto Veto) (Subject, error) {
	subject := Subject{Step: step}
	for _, policy := range p.policiesFor(step.Address.Type) {
		if policy.Level != analyzer.Remediate || !policy.canFix(step) || p.isFullyWaived(ctx, policy, subject.Step) {
			continue
		}
		pack, request := p.configured(policy.Pack), []analyzer.Request{{Policy: policy.Name, Step: subject.Step}}
		fixed, fix := applyPatch(policy, subject.Step, pack.evaluate(ctx, pack.analyzer.Remediate, request)[0])
		if fix.Err == nil && len(fix.Changes) == 0 {
			continue
		}
		if fix.Err == nil && veto != nil {
			fix.Refusal = veto(subject.Step, fixed)
		}
		if fix.Err == nil && fix.Refusal == "" {
			subject.Step = fixed
		}
		subject.Fixes = append(subject.Fixes, fix)
	}
	return subject, ctx.Err()
}

func (p *Policy) canFix(step *plan.Step) bool {
	return p.Remediates && p.Kind == analyzer.ResourcePolicy && step.Remains() && p.SeesAction(step)
}

// applyPatch returns the step as the policy's patch would leave it, and what changes. A patch inside a pending value
// changes nothing.
func applyPatch(policy *Policy, step *plan.Step, evaluation analyzer.Evaluation) (*plan.Step, Fix) {
	fix := Fix{Policy: policy, Err: evaluation.Err}
	if evaluation.Err != nil || len(evaluation.Patch) == 0 {
		return step, fix
	}
	before := step.Properties()
	after, err := evaluation.Patch.Apply(before)
	switch {
	case errors.Is(err, resource.ErrInsideUnknown):
		return step, fix
	case err != nil:
		fix.Err = fmt.Errorf("its fix does not apply: %w", err)
		return step, fix
	case after.Kind() != resource.KindMap:
		fix.Err = fmt.Errorf("its fix turns the properties into a %s", after.Kind())
		return step, fix
	}
	fix.Changes = resource.Diff(before, after)
	return step.WithPlanned(after), fix
}

// needsSuggestion reports whether the policy should be asked for its fix, to show it with the verdict. A policy with
// FixIsViolation is asked even after a pass, since its fix is how it objects.
func (v Verdict) needsSuggestion() bool {
	objectsByFix := v.Status == Pass && v.Policy.FixIsViolation && v.Policy.Level == analyzer.Remediate
	return (v.Status == Fail || objectsByFix) && v.Policy.canFix(v.Step)
}

// withSuggestion returns the verdict with the fix that its policy would make.
func (v Verdict) withSuggestion(evaluation analyzer.Evaluation) Verdict {
	_, fix := applyPatch(v.Policy, v.Step, evaluation)
	switch {
	case v.Status == Fail || fix.Err != nil:
		return v.withFix(fix)
	case len(fix.Changes) > 0:
		fix.Refusal = "the plan is final"
		return v.withFix(fix)
	case len(evaluation.Reads) > 0:
		return verdictOf(v.Policy, v.Step, evaluation)
	default:
		return v
	}
}

// withFix combines the verdict on the step's final value with the outcome of the same policy's fix.
func (v Verdict) withFix(fix Fix) Verdict {
	if v.Status == Error {
		return v
	}
	v.Fix = fix.Changes
	switch {
	case fix.Err != nil:
		return Verdict{Policy: v.Policy, Step: v.Step, Status: Error, Err: fix.Err}
	case fix.Refusal != "":
		if v.Status != Fail {
			v.Status, v.Reads, v.Violations = Fail, nil, []analyzer.Violation{{Message: "the value needs a fix", Path: fix.Changes[0].Path}}
		}
		for i := range v.Violations {
			v.Violations[i].Message += "; the fix is not applied: " + fix.Refusal
		}
	case v.Status == Pass:
		v.Status = Remediated
	}
	return v
}
