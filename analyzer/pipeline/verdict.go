package pipeline

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/finding"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Status is how one policy ended on one resource.
type Status string

// The six verdicts.
const (
	Pass Status = "pass"
	Fail Status = "fail"
	// Undecided means that the policy needed a value that is not known yet.
	Undecided Status = "undecided"
	// Remediated means that the policy's fix was applied, and it now passes.
	Remediated Status = "remediated"
	// Waived means that a waiver covers the violation, or the undecided verdict.
	Waived Status = "waived"
	// Error means that the policy crashed, timed out or gave no answer.
	Error Status = "error"
)

// Verdict is the outcome of one policy on one step.
type Verdict struct {
	Policy *Policy
	// Step is nil for a verdict on the whole stack.
	Step   *plan.Step
	Status Status
	// Violations are set on Fail, and on the Waived verdict that replaces a Fail.
	Violations []analyzer.Violation
	// Waiver is set on Waived. With another status, it is an expired waiver that would otherwise have applied.
	Waiver *Waiver
	// Reads are set on Undecided, and on the Waived verdict that replaces an Undecided.
	Reads []analyzer.Read
	// AddressView is as in analyzer.Evaluation, on Undecided.
	AddressView string
	// Err is set on Error.
	Err error
	// Fix is what remediation changed or, on Fail, would change.
	Fix []resource.Change
	// Companions are what a stack policy's fix would change in other resources. They are set only with Violations.
	Companions []CompanionFix
	// Final means that no later value can decide the verdict, so Undecided blocks.
	Final bool
	// Observed means that the verdict is on existing objects in a run that changes none, such as a refresh. It never
	// blocks.
	Observed bool

	// Existing means that the stack has the same finding without the change.
	Existing bool

	// tolerated means that it is Existing, in a run that blocks only what the change introduces.
	tolerated bool
	// notApplicable is as in analyzer.Evaluation.
	notApplicable bool
	// identities are parallel to Violations, once findEvidence has run.
	identities []finding.Identity
	// alsoRead are the pending values that a policy read besides finding the violations of a Fail.
	alsoRead []analyzer.Read
	// judged is the verdict on the translation of Step, if that is what the policy saw.
	judged *Verdict
}

// Subject returns the policy and the step, which are part of a finding's fingerprint. The identity of a violation rests on the
// values that the policy saw, so for a translated step it has those, under the original's address.
func (v Verdict) Subject() finding.Subject {
	step := originalOf(v.Step)
	if judged := v.AsJudged().Step; judged != step && len(v.Violations) > 0 {
		renamed := *judged
		renamed.Address, step = step.Address, &renamed
	}
	return finding.Subject{Pack: v.Policy.Pack.Info.Name, Policy: v.Policy.Name, Step: step}
}

// MayYetBlock reports whether the verdict waits for values that could make it block. That includes an undecided verdict
// under a conditional waiver, which may not cover the violation that the values bring.
func (v Verdict) MayYetBlock() bool {
	willArrive := slices.ContainsFunc(v.Reads, func(read analyzer.Read) bool { return !read.Outside })
	return !v.tolerated && v.Policy.Level.Blocks() &&
		(v.Status == Undecided || v.Status == Waived && v.Waiver.isConditional() && willArrive)
}

// MayHaveMoreViolations reports whether the policy read pending values besides finding the verdict's violations.
func (v Verdict) MayHaveMoreViolations() bool { return len(v.alsoRead) > 0 }

// AsFinal returns the verdict as Final, so that it blocks now if it MayYetBlock.
func (v Verdict) AsFinal() Verdict {
	if v.MayYetBlock() && v.Status == Waived {
		v.Status, v.Waiver = Undecided, nil
	}
	v.Final = true
	return v
}

// Blocks reports whether the verdict stops the change.
func (v Verdict) Blocks() bool {
	return !v.Observed && !v.tolerated && v.Policy.Level.Blocks() &&
		(v.Status == Fail || v.Status == Undecided && (v.Final || v.Policy.Undecided == Block))
}

// Result is the outcome of a stage.
type Result struct {
	// Verdicts are all but the passes, in no promised order.
	Verdicts []Verdict
	// Passes counts each policy's passes, which are too many to keep one by one.
	Passes map[*Policy]int
	// Passed has the steps that passed each policy with Scopes, as the policy saw them.
	Passed map[*Policy][]*plan.Step

	// applies holds each pack whose resource policies were asked, and whether any was applicable.
	applies map[*Pack]bool
}

// Add puts the outcome of another stage into r.
func (r *Result) Add(other *Result) {
	r.Verdicts = append(r.Verdicts, other.Verdicts...)
	for policy, count := range other.Passes {
		r.pass(policy, count)
	}
	for policy, steps := range other.Passed {
		r.keepPassed(policy, steps...)
	}
	for pack, applies := range other.applies {
		r.asked(pack, applies)
	}
}

// NeverApplied reports whether the pack's resource policies were asked, and all evaluation that they are about other types.
func (r *Result) NeverApplied(pack *Pack) bool {
	applies, asked := r.applies[pack]
	return asked && !applies
}

func (r *Result) asked(pack *Pack, applies bool) {
	if r.applies == nil {
		r.applies = map[*Pack]bool{}
	}
	r.applies[pack] = r.applies[pack] || applies
}

// Blocked reports whether a policy stops the change.
func (r *Result) Blocked() bool { return slices.ContainsFunc(r.Verdicts, Verdict.Blocks) }

// HasErrors reports whether a policy ended in Error.
func (r *Result) HasErrors() bool {
	return slices.ContainsFunc(r.Verdicts, func(v Verdict) bool { return v.Status == Error })
}

func (r *Result) pass(policy *Policy, count int) {
	if r.Passes == nil {
		r.Passes = map[*Policy]int{}
	}
	r.Passes[policy] += count
}

func (r *Result) keepPassed(policy *Policy, steps ...*plan.Step) {
	if r.Passed == nil {
		r.Passed = map[*Policy][]*plan.Step{}
	}
	r.Passed[policy] = append(r.Passed[policy], steps...)
}

// count notes that a policy was asked, and whether it passed.
func (r *Result) count(v Verdict) {
	if v.Policy.Kind == analyzer.ResourcePolicy {
		r.asked(v.Policy.Pack, v.Status != Pass || !v.notApplicable)
	}
	if v.Status == Pass {
		r.pass(v.Policy, 1)
	}
	if v.Status == Pass && v.Policy.Scopes != nil && v.Step != nil {
		r.keepPassed(v.Policy, v.Step)
	}
}

// verdictOf turns an evaluation into a verdict. A violation wins over a pending read, since it holds whatever the value
// turns out to be.
func verdictOf(policy *Policy, step *plan.Step, evaluation analyzer.Evaluation) Verdict {
	if step != nil && step.Action == "" {
		evaluation = withUnknownAction(policy, step, evaluation)
	}
	v := Verdict{Policy: policy, Step: step, Status: Pass, notApplicable: evaluation.NotApplicable}
	switch {
	case evaluation.Err != nil:
		v.Status, v.Err = Error, evaluation.Err
	case len(evaluation.Violations) > 0:
		v.Status, v.Violations, v.alsoRead, v.AddressView = Fail, evaluation.Violations, evaluation.Reads, evaluation.AddressView
	case len(evaluation.Reads) > 0:
		v.Status, v.Reads, v.AddressView = Undecided, evaluation.Reads, evaluation.AddressView
	}
	return v
}
