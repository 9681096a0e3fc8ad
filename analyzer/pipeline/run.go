package pipeline

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// maxViolations limits the violations of one stage, in any runtime, since the report keeps them all in memory.
const maxViolations = 1_000_000

// batchEvaluator evaluates a batch, and appends its verdicts to an empty slice that is reused between batches.
type batchEvaluator func(*batch, []Verdict) []Verdict

// run evaluates batches on every core, and joins their verdicts in the batches' order.
func (p *Pipeline) run(ctx context.Context, batches []*batch, evaluate batchEvaluator) (*Result, error) {
	for _, b := range batches {
		p.progress.add(0, len(b.requests))
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	kept := make([][]Verdict, len(batches))
	passes := make([]Result, min(runtime.GOMAXPROCS(0), len(batches)))
	var taken, violations atomic.Int64
	var workers sync.WaitGroup
	for w := range passes {
		workers.Go(func() {
			var verdicts []Verdict
			for i := int(taken.Add(1)) - 1; i < len(batches) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				p.group.onCore(func() { verdicts = evaluate(batches[i], verdicts[:0]) })
				if violations.Add(violationsIn(verdicts)) > maxViolations {
					stop(fmt.Errorf("the policies found more than the limit of %d violations; the last were of pack %s",
						maxViolations, batches[i].pack.Info.Name))
					return
				}
				kept[i] = p.withoutPasses(verdicts, &passes[w])
				p.progress.add(len(batches[i].requests), 0)
			}
		})
	}
	workers.Wait()
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	joined := &Result{Verdicts: slices.Concat(kept...)}
	for w := range passes {
		joined.Add(&passes[w])
	}
	return joined, nil
}

func violationsIn(verdicts []Verdict) (count int64) {
	for i := range verdicts {
		count += int64(len(verdicts[i].Violations))
	}
	return count
}

// withoutPasses counts the passes into passes, and returns the other verdicts as appendSplit divides them.
func (p *Pipeline) withoutPasses(verdicts []Verdict, passes *Result) []Verdict {
	others := verdicts[:0]
	for _, v := range verdicts {
		if passes.count(v); v.Status != Pass {
			others = append(others, v)
		}
	}
	kept := make([]Verdict, 0, len(others))
	for _, v := range others {
		kept = p.appendSplit(kept, v)
	}
	return kept
}

// appendSplit appends a verdict, split by the waiver of each violation and by whether the change introduces it. The
// parts that can block come first.
func (p *Pipeline) appendSplit(to []Verdict, v Verdict) []Verdict {
	start := len(to)
	if entries := p.waivers.matching(v.Policy, originalOf(v.Step)); len(entries) == 0 || v.Status != Fail && v.Status != Undecided {
		to = p.appendByOrigin(to, v)
	} else {
		for _, part := range p.waive(v, entries) {
			to = p.appendByOrigin(to, part)
		}
	}
	// A Fail ignores the pending values that its policy also read. If every violation turns out to be waived or
	// tolerated, those values may still add one that blocks, so an Undecided part is added for them.
	decided := slices.ContainsFunc(to[start:], func(part Verdict) bool {
		return part.Status == Fail && !part.tolerated || part.Status == Waived && !part.Waiver.isConditional()
	})
	if v.Status != Fail || len(v.alsoRead) == 0 || decided {
		return to
	}
	undecided := Verdict{Policy: v.Policy, Step: v.Step, Status: Undecided, Reads: v.alsoRead, AddressView: v.AddressView}
	return slices.Insert(to, start, p.appendSplit(nil, undecided)...)
}
