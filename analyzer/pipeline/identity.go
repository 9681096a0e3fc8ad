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

// identify finds the evidence for the verdicts of resource policies. The searches run as coroutines in lockstep, so
// that one call to the pack, which may be another process, carries the next probe of every search.
func (p *Pipeline) identify(ctx context.Context, pack *Pack, verdicts []Verdict) {
	type search struct {
		next   func() (analyzer.Request, bool)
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
		s.next, _ = iter.Pull(func(yield func(analyzer.Request) bool) {
			v.findEvidence(pack, nil, func(probe *plan.Step, _ *plan.Plan) analyzer.Evaluation {
				yield(analyzer.Request{Policy: v.Policy.Name, Step: probe})
				return s.answer
			})
		})
		searches = append(searches, s)
	}
	for requests := []analyzer.Request{}; len(searches) > 0; requests = nil {
		searches = slices.DeleteFunc(searches, func(s *search) bool {
			request, more := s.next()
			if more {
				requests = append(requests, request)
			}
			return !more
		})
		for i, evaluation := range pack.evaluate(ctx, pack.analyzer.Analyze, requests) {
			searches[i].answer = evaluation
		}
	}
}

// identifyInStack finds the evidence for the verdicts of stack policies. Each probe has a plan of its own.
func (p *Pipeline) identifyInStack(ctx context.Context, pack *Pack, stack *plan.Plan, verdicts []Verdict) {
	for i := range verdicts {
		v := &verdicts[i]
		if !p.needsEvidence(v) {
			continue
		}
		v.findEvidence(pack, stack, func(probe *plan.Step, among *plan.Plan) analyzer.Evaluation {
			if v.Policy.SeesWholeStack() {
				probe = nil
			}
			return pack.evaluateStack(ctx, among, []analyzer.Request{{Policy: v.Policy.Name, Step: probe}})[0]
		})
	}
}
