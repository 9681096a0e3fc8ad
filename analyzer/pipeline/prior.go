package pipeline

import (
	"context"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/finding"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// priorVerdicts is what the policies say of the stack without the change. It tells existing findings from introduced
// ones.
type priorVerdicts struct {
	// verdicts are those with the status Fail or Undecided. Resource policies on unchanged resources are left out,
	// since their prior verdicts equal the current ones.
	verdicts map[verdictKey]Verdict
	// touched holds the module calls, provider sources and outputs under which something changes, and "" if anything does.
	touched map[string]bool
	// retargeted resources count as new, since their replacements are attached to other resources than before.
	retargeted map[plan.Address]bool
	// forgotten resources leave the state, but their objects stay as they are, so nothing about them is fixed.
	forgotten map[plan.Address]bool
	// unchanged is nil unless the verdicts are of earlier source. It holds the steps whose properties look as they did.
	unchanged map[plan.Address]bool
}

// verdictKey pairs a verdict with its prior one. The address is zero for a verdict on the whole stack.
type verdictKey struct {
	policy  *Policy
	address plan.Address
}

func verdictKeyOf(v Verdict) verdictKey {
	if v.Step == nil {
		return verdictKey{policy: v.Policy}
	}
	return verdictKey{v.Policy, v.Step.Address}
}

// AnalyzePrior runs the policies on the prior values of a plan, so that later verdicts say whether they are Existing. Until
// it is called, none is. It must not run concurrently with another method. Check calls it.
func (p *Pipeline) AnalyzePrior(ctx context.Context, proposed *plan.Plan) error {
	if p.prior = nil; proposed.Mode == plan.ModeSource {
		p.prior = p.earlier.priorOf(proposed)
		return nil
	}
	prior := &priorVerdicts{verdicts: map[verdictKey]Verdict{}, touched: touchedBy(proposed)}
	hasPriorObjects := slices.ContainsFunc(proposed.Steps, func(step *plan.Step) bool {
		return step.Action != resource.Create && !step.Address.Data
	})
	if prior.touched[""] && hasPriorObjects {
		before := proposed.Before()
		prior.retargeted, prior.forgotten = retargeted(before, proposed), forgottenBy(proposed)
		plain := &Pipeline{packs: p.packs, group: p.group, copies: p.copies, noEvidence: p.noEvidence}
		result, err := plain.runOnPrior(ctx, before, proposed)
		if err != nil {
			return err
		}
		// A policy that errors on the prior values proves no finding to exist, so all of its findings count as introduced.
		for _, v := range result.Verdicts {
			if v.Status != Error {
				prior.verdicts[verdictKeyOf(v)] = v
			}
		}
	}
	p.prior = prior
	return nil
}

// runOnPrior runs the resource policies on the prior values of what changes, and the stack policies on all of before.
func (p *Pipeline) runOnPrior(ctx context.Context, before, proposed *plan.Plan) (*Result, error) {
	changing := map[plan.Address]bool{}
	for _, step := range proposed.Steps {
		changing[step.Address] = changing[step.Address] || step.Action != resource.NoOp
	}
	changed := slices.DeleteFunc(slices.Clone(before.Steps), func(step *plan.Step) bool { return !changing[step.Address] })
	result, err := p.Analyze(ctx, unfixedSubjects(changed))
	if err != nil {
		return nil, err
	}
	ofStack, err := p.ReanalyzeStack(ctx, before.Steps, true, func() *plan.Plan { return before })
	if err == nil {
		result.Add(ofStack)
	}
	return result, err
}

// forgottenBy computes priorVerdicts.forgotten.
func forgottenBy(proposed *plan.Plan) map[plan.Address]bool {
	forgotten := map[plan.Address]bool{}
	for _, step := range proposed.Steps {
		if step.Options.Deposed == "" && (step.Action == resource.Forget || step.Options.ForgetsReplaced) {
			forgotten[step.Address] = true
		}
	}
	return forgotten
}

// touchedBy computes priorVerdicts.touched.
func touchedBy(proposed *plan.Plan) map[string]bool {
	touched, modules := map[string]bool{}, map[string]bool{}
	for _, step := range proposed.Steps {
		if step.Action == resource.NoOp {
			continue
		}
		touched[""], touched[step.Provider.Source] = true, true
		if module := step.Address.Module; !modules[module] {
			modules[module] = true
			for call := plan.WithoutKeys(module); call != ""; call = plan.ParentModule(call) {
				touched[call] = true
			}
		}
	}
	for _, output := range proposed.Outputs {
		touched["output."+output.Name] = output.Action != resource.NoOp
	}
	return touched
}

// isUnaffected reports whether the change cannot have influenced a verdict, which is then Existing without a
// comparison.
func (p *priorVerdicts) isUnaffected(v Verdict) bool {
	switch step := v.Step; {
	case step == nil || v.Policy.Kind == analyzer.StackPolicy:
		return !p.touched[""]
	case step.Kind() == plan.KindResource:
		return step.Action == resource.NoOp
	case step.Kind() == plan.KindProvider:
		return !p.touched[step.Provider.Source]
	case step.Kind() == plan.KindModule || step.Kind() == plan.KindOutput:
		// A plan does not record the prior form of a module call or an output, so there is nothing to compare with.
		return !p.touched[plan.WithoutKeys(step.Address.String())]
	default:
		return false
	}
}

// appendByOrigin appends a verdict, split in two if need be: first the violations that the change introduces, then
// those that exist without it.
func (p *Pipeline) appendByOrigin(to []Verdict, v Verdict) []Verdict {
	if p.prior == nil || len(v.Violations)+len(v.Reads) == 0 {
		return append(to, v)
	}
	if p.prior.unchanged != nil {
		return p.appendBySource(to, v)
	}
	if p.prior.isUnaffected(v) {
		return append(to, p.asExisting(v))
	}
	old, found := p.prior.verdicts[verdictKeyOf(v)]
	switch {
	case !found || !p.prior.keepsObject(v.Step):
		return append(to, v)
	case len(v.Violations) > 0:
		return append(to, p.splitByOrigin(v, old)...)
	case old.Status == Undecided && slices.EqualFunc(v.Reads, old.Reads, isSameExternalRead):
		return append(to, p.asExisting(v))
	default:
		return append(to, v)
	}
}

// keepsObject reports whether a step carries on an object that is managed already, so that the object's prior findings
// count as the step's. A nil step is the whole stack.
func (p *priorVerdicts) keepsObject(step *plan.Step) bool {
	if step == nil {
		return true
	}
	// A replace that leaves the old object running makes a second one.
	options := step.Options
	return !options.Importing && options.Deposed == "" && !options.ForgetsReplaced && !p.retargeted[step.Address] &&
		(step.Action == resource.NoOp || step.Action == resource.Update || step.Action == resource.Replace)
}

// isSameExternalRead reports whether two reads follow the same link to the same thing outside the plan.
func isSameExternalRead(now, old analyzer.Read) bool {
	return now.Outside && old.Outside && now.Step.Address == old.Step.Address &&
		finding.Offending(now.Step, now.Path).Equal(finding.Offending(old.Step, old.Path))
}

func (p *Pipeline) asExisting(v Verdict) Verdict {
	v.Existing, v.tolerated = true, p.onlyIntroduced
	return v
}

// splitByOrigin divides the violations of v into those that old lacks, and those that it has too.
func (p *Pipeline) splitByOrigin(v, old Verdict) (parts []Verdict) {
	var introduced, existing []int
	compare := finding.Existed
	if p.prior.unchanged != nil {
		compare = finding.ExistedInSource
	}
	for i, existed := range compare(v.Step, v.Identities(), old.Step, old.Identities()) {
		if existed || p.prior.isRepeated(v, old, i) {
			existing = append(existing, i)
		} else {
			introduced = append(introduced, i)
		}
	}
	if len(introduced) > 0 {
		parts = append(parts, v.part(introduced))
	}
	if len(existing) > 0 {
		parts = append(parts, p.asExisting(v.part(existing)))
	}
	return parts
}

// Fixed is the number of one policy's violations on one step that a change ends. Step is nil for the whole stack.
type Fixed struct {
	Policy     *Policy
	Step       *plan.Step
	Violations int
}

// Fixed returns the violations that the stack has without the change, and that a result shows to be gone, in no promised order.
func (p *Pipeline) Fixed(result *Result) (fixed []Fixed) {
	if p.translated != nil {
		fixed = p.translated.Fixed(result.AsJudged())
	}
	if p.prior == nil {
		return fixed
	}
	type place struct {
		verdictKey
		path string
	}
	// A verdict that errored or waits for a value does not show that anything is gone.
	remaining, undetermined := map[place]int{}, map[verdictKey]bool{}
	for _, v := range result.Verdicts {
		if key := verdictKeyOf(v); len(p.prior.verdicts[key].Violations) > 0 {
			undetermined[key] = undetermined[key] || v.Status == Error || len(v.Reads) > 0
			for _, violation := range v.Violations {
				remaining[place{key, finding.WithoutPositions(violation.Path).String()}]++
			}
		}
	}
	for key, old := range p.prior.verdicts {
		gone := 0
		for _, violation := range old.Violations {
			at := place{key, finding.WithoutPositions(violation.Path).String()}
			if remaining[at]--; remaining[at] < 0 && !undetermined[key] {
				gone++
			}
		}
		if gone > 0 && !p.prior.forgotten[key.address] {
			fixed = append(fixed, Fixed{old.Policy, originalOf(old.Step), gone})
		}
	}
	return fixed
}
