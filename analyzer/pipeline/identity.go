package pipeline

import (
	"context"
	"iter"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/evidence"
	"github.com/codeinfra/codeinfra/analyzer/finding"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// Identities returns the identity of each of the Violations, which tells it from other violations of the policy.
func (v Verdict) Identities() []finding.Identity {
	if len(v.identities) == len(v.Violations) {
		return v.identities
	}
	return finding.Identities(v.Violations, nil)
}

// part returns the verdict with only some of its violations, by index.
func (v Verdict) part(indexes []int) Verdict {
	violations, identities := v.Violations, v.Identities()
	v.Violations, v.identities = nil, nil
	for _, i := range indexes {
		v.Violations, v.identities = append(v.Violations, violations[i]), append(v.identities, identities[i])
	}
	return v
}

// needsEvidence reports whether a verdict's violations must be probed for their identities. A removal needs none, since
// the action itself is the violation. A pack that reads the input document cannot be probed, since a probe varies only
// the step.
func (p *Pipeline) needsEvidence(v *Verdict) bool {
	return !p.noEvidence && v.Status == Fail && !v.Policy.Pack.Info.NeedsDocument && (v.Step == nil || !v.Step.Action.Removes()) &&
		slices.ContainsFunc(v.Violations, lacksIdentity)
}

func lacksIdentity(violation analyzer.Violation) bool { return len(violation.Identity) == 0 }

// findEvidence sets the identities of a verdict's violations. evaluate runs the verdict's policy on a probe, which is a
// copy of the step with some values hidden.
func (v *Verdict) findEvidence(pack *Pack, stack *plan.Plan, evaluate func(*plan.Step, *plan.Plan) analyzer.Evaluation) {
	unnamed := slices.DeleteFunc(slices.Clone(v.Violations), func(violation analyzer.Violation) bool { return !lacksIdentity(violation) })
	found := evidence.Find(evidence.Question{
		Step: v.Step, Violations: unnamed, Stack: stack, WholeStack: v.Policy.SeesWholeStack(),
		ByPath: v.Policy.Pack.Info.IdentityByPath, Declared: v.Policy.Identity, Evaluate: evaluate,
		Later: pack.laterConditions(v.Policy),
	})
	byViolation := make([]*evidence.Evidence, len(v.Violations))
	for i, violation := range v.Violations {
		if lacksIdentity(violation) {
			byViolation[i], found = &found[0], found[1:]
		}
	}
	v.identities = finding.Identities(v.Violations, byViolation)
}

// laterConditions is as in analyzer.Info. It is empty for other packs, and for one that identifies by path.
func (pack *Pack) laterConditions(policy *Policy) []string {
	if info := pack.Info; info.LaterConditions != nil && !info.IdentityByPath {
		return info.LaterConditions(policy.Name)
	}
	return nil
}

// probe is one evaluation that a search for evidence asks for. stack is nil for a resource policy.
type probe struct {
	request analyzer.Request
	stack   *plan.Plan
}

// probeFor returns the probe of the verdict's policy on a step and a plan that the search has made.
func (v *Verdict) probeFor(step *plan.Step, stack *plan.Plan) probe {
	if v.Policy.SeesWholeStack() {
		step = nil
	}
	return probe{analyzer.Request{Policy: v.Policy.Name, Step: step}, stack}
}

// identify finds the evidence for the verdicts of resource policies.
func (p *Pipeline) identify(ctx context.Context, pack *Pack, verdicts []Verdict) {
	p.searchInLockstep(pack, nil, verdicts, func(_ []*plan.Plan, requests []analyzer.Request) []analyzer.Evaluation {
		return pack.evaluate(ctx, pack.analyzer.Analyze, requests)
	})
}

// identifyInStack finds the evidence for the verdicts of stack policies. Each probe has a plan of its own.
func (p *Pipeline) identifyInStack(ctx context.Context, pack *Pack, stack *plan.Plan, verdicts []Verdict) {
	if remote, isRemote := pack.analyzer.(remoteAnalyzer); isRemote {
		p.searchInLockstep(pack, stack, verdicts, func(stacks []*plan.Plan, requests []analyzer.Request) []analyzer.Evaluation {
			return pack.evaluate(ctx, func(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
				return remote.AnalyzeEachStack(ctx, stacks, requests)
			}, requests)
		})
		return
	}
	for i := range verdicts {
		if v := &verdicts[i]; p.needsEvidence(v) {
			v.findEvidence(pack, stack, func(step *plan.Step, among *plan.Plan) analyzer.Evaluation {
				return pack.evaluateStack(ctx, among, []analyzer.Request{v.probeFor(step, among).request})[0]
			})
		}
	}
}

// searchInLockstep runs the searches for the verdicts' evidence as coroutines, so that one call to the pack, which may be
// another process, carries the next probe of every search.
func (p *Pipeline) searchInLockstep(
	pack *Pack, stack *plan.Plan, verdicts []Verdict, evaluate func([]*plan.Plan, []analyzer.Request) []analyzer.Evaluation,
) {
	type search struct {
		next   func() (probe, bool)
		answer analyzer.Evaluation
	}
	var searches []*search
	for i := range verdicts {
		v := &verdicts[i]
		if !p.needsEvidence(v) {
			continue
		}
		s := &search{}
		// Each search is run to its end below, so none has to be stopped.
		s.next, _ = iter.Pull(func(yield func(probe) bool) {
			v.findEvidence(pack, stack, func(step *plan.Step, among *plan.Plan) analyzer.Evaluation {
				yield(v.probeFor(step, among))
				return s.answer
			})
		})
		searches = append(searches, s)
	}
	for len(searches) > 0 {
		stacks, requests := make([]*plan.Plan, 0, len(searches)), make([]analyzer.Request, 0, len(searches))
		searches = slices.DeleteFunc(searches, func(s *search) bool {
			next, more := s.next()
			if more {
				stacks, requests = append(stacks, next.stack), append(requests, next.request)
			}
			return !more
		})
		for i, evaluation := range evaluate(stacks, requests) {
			searches[i].answer = evaluation
		}
	}
}
