package engine

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// linkRecord remembers which resources the stack policies reached from which,
// so that a value that arrives has only the verdicts that may rest on it judged again.
type linkRecord struct {
	mutex sync.Mutex
	// askers maps a resource to those whose links led to it.
	askers map[plan.Address]map[plan.Address]bool
	// doubters maps a type to the resources that any pending one of that type may turn out to be linked to.
	doubters map[string]map[plan.Address]bool
}

func newLinkRecord() *linkRecord {
	return &linkRecord{askers: map[plan.Address]map[plan.Address]bool{}, doubters: map[string]map[plan.Address]bool{}}
}

func (l *linkRecord) note(asked *plan.Step, answer plan.Links) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, reached := range answer.Steps {
		addTo(l.askers, reached.Address, asked.Address)
	}
	if answer.Doubt != nil {
		addTo(l.doubters, answer.Doubt.Step.Address.Type, asked.Address)
	}
}

func addTo[K, V comparable](sets map[K]map[V]bool, key K, member V) {
	if sets[key] == nil {
		sets[key] = map[V]bool{}
	}
	sets[key][member] = true
}

// restingOn returns the resources whose verdicts may rest on the values at address, itself included.
func (l *linkRecord) restingOn(address plan.Address) map[plan.Address]bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return closure(slices.AppendSeq([]plan.Address{address}, maps.Keys(l.doubters[address.Type])), func(reached plan.Address) []plan.Address {
		return slices.Collect(maps.Keys(l.askers[reached]))
	})
}

// stackJudge holds the stack as it stands during an apply: real values where they
// have arrived, and the preview's elsewhere.
type stackJudge struct {
	pipeline *pipeline.Pipeline
	proposal *Proposal

	// mutex is held from judging a step until it is entered, so that two steps
	// cannot each pass by waiting for the other.
	mutex    sync.Mutex
	steps    []*plan.Step
	position map[*item]int
	planned  map[plan.Address]bool
	// arrived are the resources whose values are no longer pending.
	arrived map[plan.Address]bool
}

func newStackJudge(p *pipeline.Pipeline, proposal *Proposal) *stackJudge {
	j := &stackJudge{pipeline: p, proposal: proposal, steps: slices.Clone(proposal.Plan.Steps), position: map[*item]int{}, planned: map[plan.Address]bool{}, arrived: map[plan.Address]bool{}}
	for i, it := range proposal.items {
		j.position[it], j.planned[it.id.Address] = i, true
	}
	return j
}

// admit judges a step on its real values, by resource and stack policies, and enters it if it is permitted.
func (j *stackJudge) admit(ctx context.Context, it *item, subject pipeline.Subject) (pipeline.Permit, *pipeline.Result, error) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	earlier := j.steps[j.position[it]]
	objections, err := j.objections(ctx, it, subject.Step)
	if err != nil {
		return pipeline.Permit{}, nil, err
	}
	permit, result, err := j.pipeline.Admit(ctx, subject, objections)
	if err != nil || result.Refused() {
		j.enter(it, earlier)
	} else {
		j.arrived[it.id.Address] = true
	}
	return permit, result, err
}

func (j *stackJudge) enter(it *item, step *plan.Step) {
	j.steps[j.position[it]] = step
	j.proposal.index.put(step)
}

// applied enters what a provider has made, whose id links can now lead to.
func (j *stackJudge) applied(it *item, step *plan.Step) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.enter(it, step)
}

// objections enters step, and returns the verdicts that refuse it: its own, and
// those that its values turn to a fail, or leave undecided with nothing more to wait for.
func (j *stackJudge) objections(ctx context.Context, it *item, step *plan.Step) (*pipeline.Result, error) {
	earlier := j.steps[j.position[it]]
	j.enter(it, step)
	now, err := j.rejudge(ctx, step, earlier.Properties().HasUnknown())
	if err != nil {
		return nil, err
	}
	against := slices.DeleteFunc(now, func(v pipeline.Verdict) bool { return !j.stands(v, &step.Address) })
	if !slices.ContainsFunc(against, func(v pipeline.Verdict) bool { return v.Step != step }) {
		return &pipeline.Result{Verdicts: against}, nil
	}
	// What stood against another resource before is not this step's doing.
	j.enter(it, earlier)
	before, err := j.rejudge(ctx, earlier, true)
	j.enter(it, step)
	return &pipeline.Result{Verdicts: slices.DeleteFunc(against, func(v pipeline.Verdict) bool {
		return v.Step != step && slices.ContainsFunc(before, func(old pipeline.Verdict) bool {
			return old.Policy == v.Policy && old.Step == v.Step && old.Status == v.Status && len(old.Violations) >= len(v.Violations) && j.stands(old, nil)
		})
	})}, err
}

// rejudge evaluates the stack policies on step and, if wide, on all that may rest on it.
func (j *stackJudge) rejudge(ctx context.Context, step *plan.Step, wide bool) ([]pipeline.Verdict, error) {
	addresses := map[plan.Address]bool{step.Address: true}
	if step.Options.Deposed != "" {
		return nil, nil // The preview has judged it, and no value can arrive for it.
	}
	if wide {
		addresses = j.proposal.links.restingOn(step.Address)
	}
	var subjects []*plan.Step
	for address := range addresses {
		if latest := j.proposal.index.get(address); latest != nil && j.planned[address] {
			subjects = append(subjects, latest)
		}
	}
	result, err := j.pipeline.Rejudge(ctx, subjects, wide, func() *plan.Plan {
		stack := &plan.Plan{Mode: j.proposal.Plan.Mode, Steps: j.steps, Untouched: j.proposal.Plan.Untouched}
		stack.Watch(j.proposal.links.note)
		return stack
	})
	if err != nil {
		return nil, err
	}
	return result.Verdicts, nil
}

// stands reports whether a verdict stops a change, and no value that is yet to
// come can alter that. The values at arriving, if any, count as come.
func (j *stackJudge) stands(v pipeline.Verdict, arriving *plan.Address) bool {
	waits := slices.ContainsFunc(v.Reads, func(read analyzer.Read) bool {
		if read.Outside || read.Step == nil {
			return false
		}
		return !j.arrived[read.Step.Address] && (arriving == nil || read.Step.Address != *arriving)
	})
	return v.Status == pipeline.Error || v.Policy.Level.Blocks() && (v.Status == pipeline.Fail || v.Status == pipeline.Undecided && !waits)
}

// doubts returns the verdicts that could yet refuse a step whose values have not arrived.
func (j *stackJudge) doubts(ctx context.Context, it *item) (*pipeline.Result, error) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	step := j.steps[j.position[it]]
	verdicts, err := j.rejudge(ctx, step, step.Properties().HasUnknown())
	return &pipeline.Result{Verdicts: slices.DeleteFunc(verdicts, func(v pipeline.Verdict) bool {
		concerns := v.Step == step || slices.ContainsFunc(v.Reads, func(read analyzer.Read) bool { return read.Link || read.Step == step })
		return !concerns || !v.Policy.Level.Blocks() && v.Status != pipeline.Error
	})}, err
}
