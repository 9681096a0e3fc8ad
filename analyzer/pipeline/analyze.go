package pipeline

import (
	"context"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// batchSize is how many evaluations go to a pack in one call: enough to share
// the cost of the call, few enough to keep every core busy.
const batchSize = 128

// batch is the requests of one call, with the policy and subject of each.
type batch struct {
	pack     *Pack
	requests []analyzer.Request
	policies []*Policy
	subjects []*Subject
}

func newBatch(pack *Pack, room int) *batch {
	return &batch{pack, make([]analyzer.Request, 0, room), make([]*Policy, 0, room), make([]*Subject, 0, room)}
}

func (b *batch) add(policy *Policy, subject *Subject) {
	b.requests = append(b.requests, analyzer.Request{Policy: policy.Name, Step: subject.Step})
	b.policies, b.subjects = append(b.policies, policy), append(b.subjects, subject)
}

func unfixedSubjects(steps []*plan.Step) []Subject {
	subjects := make([]Subject, len(steps))
	for i, step := range steps {
		subjects[i].Step = step
	}
	return subjects
}

// Analyze runs the resource policies on each subject, or those of its kind on
// one that is no resource. The only error is the context's.
func (p *Pipeline) Analyze(ctx context.Context, subjects []Subject) (*Result, error) {
	kinds := slices.DeleteFunc(analyzer.Kinds(), func(kind analyzer.Kind) bool { return kind == analyzer.StackPolicy })
	return p.run(ctx, p.batches(subjects, kinds...), func(b *batch, verdicts []Verdict) []Verdict {
		unfixed := batch{pack: b.pack}
		var unfixedAt []int
		for i, said := range b.pack.ask(ctx, b.pack.analyzer.Analyze, b.requests) {
			verdicts = append(verdicts, judge(b.policies[i], b.subjects[i].Step, said))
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
		for i, said := range b.pack.ask(ctx, b.pack.analyzer.Remediate, unfixed.requests) {
			verdicts[unfixedAt[i]] = verdicts[unfixedAt[i]].withSuggestion(said)
		}
		return verdicts
	})
}

// AnalyzeStack runs the stack policies on a plan. The only error is the context's.
func (p *Pipeline) AnalyzeStack(ctx context.Context, proposed *plan.Plan) (*Result, error) {
	return p.runOnStack(ctx, proposed, append(p.wholeStackBatches(), p.batches(unfixedSubjects(proposed.Steps), analyzer.StackPolicy)...))
}

// Rejudge is AnalyzeStack for some of a plan's steps and, if wholeStack, for the
// policies that see every resource at once. stack is called only if a policy applies.
func (p *Pipeline) Rejudge(ctx context.Context, steps []*plan.Step, wholeStack bool, stack func() *plan.Plan) (*Result, error) {
	batches := p.batches(unfixedSubjects(steps), analyzer.StackPolicy)
	if wholeStack {
		// No value that arrives changes the document.
		batches = append(batches, slices.DeleteFunc(p.wholeStackBatches(), func(b *batch) bool { return b.pack.Info.NeedsDocument })...)
	}
	if len(batches) == 0 {
		return &Result{}, nil
	}
	return p.runOnStack(ctx, stack(), batches)
}

func (p *Pipeline) wholeStackBatches() []*batch {
	var batches []*batch
	for _, policy := range p.policies() {
		if policy.Enabled() && policy.SeesWholeStack() {
			alone := &batch{pack: policy.Pack}
			alone.add(policy, &Subject{})
			batches = append(batches, alone)
		}
	}
	return batches
}

func (p *Pipeline) runOnStack(ctx context.Context, proposed *plan.Plan, batches []*batch) (*Result, error) {
	return p.run(ctx, batches, func(b *batch, verdicts []Verdict) []Verdict {
		for i, said := range b.pack.askStack(ctx, proposed, b.requests) {
			if step := b.subjects[i].Step; step != nil {
				verdicts = append(verdicts, judge(b.policies[i], step, said))
			} else {
				verdicts = append(verdicts, judgeWholeStack(b.policies[i], said)...)
			}
		}
		p.identifyInStack(ctx, proposed, verdicts)
		return verdicts
	})
}

// askStack is ask, for stack policies.
func (pack *Pack) askStack(ctx context.Context, stack *plan.Plan, requests []analyzer.Request) []analyzer.Evaluation {
	return pack.ask(ctx, func(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
		return pack.analyzer.AnalyzeStack(ctx, stack, requests)
	}, requests)
}

// judgeWholeStack gives one verdict for each resource that the policy objected
// to or could not read, and one for the stack if there is none.
func judgeWholeStack(policy *Policy, said analyzer.Evaluation) []Verdict {
	if said.Err != nil || len(said.Violations)+len(said.Reads) == 0 {
		return []Verdict{judge(policy, nil, said)}
	}
	var steps []*plan.Step
	byStep := map[*plan.Step]*analyzer.Evaluation{}
	on := func(step *plan.Step) *analyzer.Evaluation {
		if byStep[step] == nil {
			steps, byStep[step] = append(steps, step), &analyzer.Evaluation{}
		}
		return byStep[step]
	}
	for _, violation := range said.Violations {
		on(violation.Step).Violations = append(on(violation.Step).Violations, violation)
	}
	for _, read := range said.Reads {
		on(read.Step).Reads = append(on(read.Step).Reads, read)
	}
	verdicts := make([]Verdict, len(steps))
	for i, step := range steps {
		verdicts[i] = judge(policy, step, *byStep[step])
	}
	return verdicts
}

// batches keeps the requests for one step together, so that a pack converts it once.
func (p *Pipeline) batches(subjects []Subject, kinds ...analyzer.Kind) []*batch {
	var all []*batch
	open := map[*Pack]*batch{}
	for i := range subjects {
		subject := &subjects[i]
		for _, policy := range p.policiesFor(subject.Step.Address.Type) {
			if !slices.Contains(kinds, policy.Kind) || !policy.SeesAction(subject.Step) {
				continue
			}
			b := open[policy.Pack]
			if b == nil || len(b.requests) >= batchSize && b.requests[len(b.requests)-1].Step != subject.Step {
				b = newBatch(policy.Pack, min(len(subjects), batchSize+batchSize/8))
				all, open[policy.Pack] = append(all, b), b
			}
			b.add(policy, subject)
		}
	}
	return all
}

// appendParts appends a verdict in parts, by waiver and by whether the change introduces them. What may block comes first.
func (p *Pipeline) appendParts(to []Verdict, v Verdict) []Verdict {
	start := len(to)
	if entries := p.waivers.on(v.Policy, v.Step); len(entries) == 0 || v.Status != Fail && v.Status != Undecided {
		to = p.appendDated(to, v)
	} else {
		for _, part := range p.waive(v, entries) {
			to = p.appendDated(to, part)
		}
	}
	// The violations had settled the verdict. If none of them counts, the pending values may bring one that does.
	settled := slices.ContainsFunc(to[start:], func(part Verdict) bool {
		return part.Status == Fail && !part.tolerated || part.Status == Waived && !part.Waiver.isNarrow()
	})
	if v.Status != Fail || len(v.alsoRead) == 0 || settled {
		return to
	}
	return slices.Insert(to, start, p.appendParts(nil, Verdict{Policy: v.Policy, Step: v.Step, Status: Undecided, Reads: v.alsoRead, AddressView: v.AddressView})...)
}
