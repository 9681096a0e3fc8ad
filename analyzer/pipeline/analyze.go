package pipeline

import (
	"context"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// unfixedSubjects wraps steps that have not been through Remediate.
func unfixedSubjects(steps []*plan.Step) []Subject {
	subjects := make([]Subject, len(steps))
	for i, step := range steps {
		subjects[i].Step = step
	}
	return subjects
}

// Analyze runs the resource policies on each subject. A subject that is not a resource, such as a provider
// configuration, gets the policies of its own kind. A policy that fails to run gives a verdict of Error; the call
// itself fails only if ctx ends or there are too many violations.
func (p *Pipeline) Analyze(ctx context.Context, subjects []Subject) (*Result, error) {
	kinds := slices.DeleteFunc(analyzer.Kinds(), func(kind analyzer.Kind) bool { return kind == analyzer.StackPolicy })
	return p.run(ctx, p.batches(subjects, kinds...), func(b *batch, verdicts []Verdict) []Verdict {
		unfixed := batch{pack: b.pack}
		var unfixedAt []int
		for i, evaluation := range b.pack.evaluate(ctx, b.pack.analyzer.Analyze, b.requests) {
			verdicts = append(verdicts, verdictOf(b.policies[i], b.subjects[i].Step, evaluation))
		}
		p.identify(ctx, b.pack, verdicts)
		for i, policy := range b.policies {
			subject := b.subjects[i]
			if at := slices.IndexFunc(subject.Fixes, func(f Fix) bool { return f.Policy == policy }); at >= 0 {
				verdicts[i] = verdicts[i].withFix(subject.Fixes[at])
			} else if verdicts[i].needsSuggestion() {
				unfixed.add(policy, subject)
				unfixedAt = append(unfixedAt, i)
			}
		}
		for i, evaluation := range b.pack.evaluate(ctx, b.pack.analyzer.Remediate, unfixed.requests) {
			verdicts[unfixedAt[i]] = verdicts[unfixedAt[i]].withSuggestion(evaluation)
		}
		return verdicts
	})
}

// AnalyzeStack runs the stack policies on a plan. It fails as Analyze does.
func (p *Pipeline) AnalyzeStack(ctx context.Context, proposed *plan.Plan) (*Result, error) {
	whole := slices.DeleteFunc(p.wholeStackBatches(), func(b *batch) bool {
		return proposed.Mode == plan.ModeSource && !b.policies[0].SeesSource()
	})
	return p.runOnStack(ctx, proposed, append(whole, p.batches(unfixedSubjects(proposed.Steps), analyzer.StackPolicy)...))
}

// ReanalyzeStack is AnalyzeStack for some of a plan's steps and, if wholeStack is set, for the policies that see every
// resource at once. The plan is costly to build, so stack is called only if a policy applies.
func (p *Pipeline) ReanalyzeStack(ctx context.Context, steps []*plan.Step, wholeStack bool, stack func() *plan.Plan) (*Result, error) {
	batches := p.batches(unfixedSubjects(steps), analyzer.StackPolicy)
	if wholeStack {
		// A pack that reads the input document would answer as before, since new values do not change the document.
		batches = append(batches, slices.DeleteFunc(p.wholeStackBatches(), func(b *batch) bool { return b.pack.Info.NeedsDocument })...)
	}
	if len(batches) == 0 {
		return &Result{}, nil
	}
	return p.runOnStack(ctx, stack(), batches)
}

func (p *Pipeline) runOnStack(ctx context.Context, proposed *plan.Plan, batches []*batch) (*Result, error) {
	return p.run(ctx, batches, func(b *batch, verdicts []Verdict) []Verdict {
		for i, evaluation := range b.pack.evaluateStack(ctx, proposed, b.requests) {
			if step := b.subjects[i].Step; step != nil {
				verdicts = append(verdicts, verdictOf(b.policies[i], step, evaluation))
				continue
			}
			if proposed.Mode == plan.ModeSource {
				evaluation = withUnknownAction(b.policies[i], nil, b.withUnknownResources(ctx, proposed, evaluation))
			}
			verdicts = append(verdicts, wholeStackVerdicts(b.policies[i], evaluation)...)
		}
		p.identifyInStack(ctx, b.pack, proposed, verdicts)
		b.pack.suggestInStack(ctx, proposed, verdicts)
		return verdicts
	})
}

// wholeStackVerdicts splits the evaluation of a policy that sees every resource: one verdict for each resource with a
// violation or a pending read, or one for the stack if there is no such resource.
func wholeStackVerdicts(policy *Policy, evaluation analyzer.Evaluation) []Verdict {
	if evaluation.Err != nil || len(evaluation.Violations)+len(evaluation.Reads) == 0 {
		return []Verdict{verdictOf(policy, nil, evaluation)}
	}
	var steps []*plan.Step
	byStep := map[*plan.Step]*analyzer.Evaluation{}
	on := func(step *plan.Step) *analyzer.Evaluation {
		if byStep[step] == nil {
			steps, byStep[step] = append(steps, step), &analyzer.Evaluation{}
		}
		return byStep[step]
	}
	for _, violation := range evaluation.Violations {
		on(violation.Step).Violations = append(on(violation.Step).Violations, violation)
	}
	for _, read := range evaluation.Reads {
		on(read.Step).Reads = append(on(read.Step).Reads, read)
	}
	verdicts := make([]Verdict, len(steps))
	for i, step := range steps {
		verdicts[i] = verdictOf(policy, step, *byStep[step])
	}
	return verdicts
}
