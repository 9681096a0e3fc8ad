package pipeline

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
)

// batchSize is how many evaluations go to a pack in one call: enough to share
// the cost of the call, few enough to keep every core busy.
const batchSize = 128

// batchSizeFor returns the size of the pack's batches for a number of subjects. A call to another process costs more, so those
// batches are larger where that still leaves many.
func (pack *Pack) batchSizeFor(subjects int) int {
	if _, isRemote := pack.analyzer.(remoteAnalyzer); isRemote {
		return min(max(batchSize, subjects/16), 8*batchSize)
	}
	return batchSize
}

// batch is the requests of one call to a pack. The three slices are parallel.
type batch struct {
	pack     *Pack
	requests []analyzer.Request
	policies []*Policy
	subjects []*Subject
}

func newBatch(pack *Pack, capacity int) *batch {
	return &batch{pack, make([]analyzer.Request, 0, capacity), make([]*Policy, 0, capacity), make([]*Subject, 0, capacity)}
}

func (b *batch) add(policy *Policy, subject *Subject) {
	b.requests = append(b.requests, analyzer.Request{Policy: policy.Name, Step: subject.Step})
	b.policies, b.subjects = append(b.policies, policy), append(b.subjects, subject)
}

// batches pairs each subject with the enabled policies of the given kinds that apply to it. The requests for one step
// stay in one batch, so that a pack converts the step once.
func (p *Pipeline) batches(subjects []Subject, kinds ...analyzer.Kind) []*batch {
	var all []*batch
	open := map[*Pack]*batch{}
	for i := range subjects {
		subject := &subjects[i]
		for _, policy := range p.policiesFor(subject.Step.Address.Type) {
			if !slices.Contains(kinds, policy.Kind) || !policy.SeesAction(subject.Step) {
				continue
			}
			b, size := open[policy.Pack], policy.Pack.batchSizeFor(len(subjects))
			if b == nil || len(b.requests) >= size && b.requests[len(b.requests)-1].Step != subject.Step {
				b = newBatch(p.configured(policy.Pack), min(len(subjects), size+size/8))
				all, open[policy.Pack] = append(all, b), b
			}
			b.add(policy, subject)
		}
	}
	return all
}

// wholeStackBatches returns a batch for each enabled policy that sees every resource at once. Its subject has no step.
func (p *Pipeline) wholeStackBatches() []*batch {
	var batches []*batch
	for _, policy := range p.policies() {
		if policy.Enabled() && policy.SeesWholeStack() {
			alone := &batch{pack: p.configured(policy.Pack)}
			alone.add(policy, &Subject{})
			batches = append(batches, alone)
		}
	}
	return batches
}
