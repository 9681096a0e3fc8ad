package live

import (
	"context"
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// Stack is a plan whose steps are replaced as their real values arrive. It is used only under its Session's lock.
type Stack struct {
	pipeline *pipeline.Pipeline
	current  *plan.Plan
	latest   *Latest
	links    *Links
	awaits   Awaits
	// planned holds the addresses that have a step. latest may also have objects that the run leaves alone.
	planned map[plan.Address]bool
	readers *readers
	hubs    map[plan.Address]*hub
}

func newStack(p *pipeline.Pipeline, proposed *plan.Plan, latest *Latest, links *Links, awaits Awaits) *Stack {
	current := &plan.Plan{
		Mode: proposed.Mode, Steps: slices.Clone(proposed.Steps), Untouched: proposed.Untouched, Document: proposed.Document,
	}
	s := &Stack{
		pipeline: p, current: current, latest: latest, links: links, awaits: awaits, planned: map[plan.Address]bool{},
		readers: newReaders(), hubs: map[plan.Address]*hub{},
	}
	current.TrackLinks()
	current.Watch(func(asked *plan.Step, answer plan.Links) {
		links.Note(asked, answer)
		s.readers.note(answer)
	})
	for _, step := range s.current.Steps {
		s.planned[step.Address] = true
	}
	return s
}

// At returns the step that was last entered at a position.
func (s *Stack) At(position int) *plan.Step { return s.current.Steps[position] }

// Enter puts step in the place of the one at a position.
func (s *Stack) Enter(position int, step *plan.Step) {
	s.noteEntered(s.current.Steps[position], step)
	s.latest.Put(step)
	s.current.Replace(position, step)
}

// Objections enters step, and returns the stack verdicts that refuse it: its own, and those on other resources that its
// values turn to a fail, or leave undecided with nothing more to wait for. rest are the verdicts that were evaluated again
// and refuse nothing yet.
func (s *Stack) Objections(ctx context.Context, position int, step *plan.Step) (against, rest []pipeline.Verdict, err error) {
	if step.Options.Deposed != "" {
		s.Enter(position, step)
		return nil, nil, nil // The plan's check has judged it, and no value can arrive for it.
	}
	earlier := s.current.Steps[position]
	wasPending := earlier.Properties().HasUnknown()
	if wasPending {
		// Once the values are in, a subject whose link they take away no longer reaches the step. So that is recorded first.
		if _, _, err := s.dependantsOf(ctx, step.Address); err != nil {
			return nil, nil, err
		}
	}
	s.Enter(position, step)
	subjects, now, err := s.rejudgeAround(ctx, step.Address, wasPending)
	if err != nil {
		return nil, nil, err
	}
	for _, v := range now {
		if s.blocksForGood(v, &step.Address) {
			against = append(against, v)
		} else {
			rest = append(rest, v)
		}
	}
	if !slices.ContainsFunc(against, func(v pipeline.Verdict) bool { return v.Step != step }) {
		return against, rest, nil
	}
	// A verdict that stood against another resource before these values arrived is not caused by them.
	s.Enter(position, earlier)
	before, err := s.ReanalyzeStack(ctx, subjects, true)
	s.Enter(position, step)
	return slices.DeleteFunc(against, func(v pipeline.Verdict) bool {
		return v.Step != step && slices.ContainsFunc(before, func(old pipeline.Verdict) bool {
			same := old.Policy == v.Policy && old.Step == v.Step && old.Status == v.Status && old.Existing == v.Existing
			return same && len(old.Violations) >= len(v.Violations) && s.blocksForGood(old, nil)
		})
	}), rest, err
}

// rejudgeAround evaluates the stack policies on the step at address and, if withDependants, on all whose verdicts it may have changed.
func (s *Stack) rejudgeAround(
	ctx context.Context, address plan.Address, withDependants bool,
) (subjects map[plan.Address]bool, verdicts []pipeline.Verdict, err error) {
	subjects = map[plan.Address]bool{address: true}
	if !withDependants {
		verdicts, err = s.ReanalyzeStack(ctx, subjects, false)
		return subjects, verdicts, err
	}
	subjects, evaluated, err := s.dependantsOf(ctx, address)
	if err != nil {
		return nil, nil, err
	}
	if verdicts, err = s.ReanalyzeStack(ctx, subjects, true); err != nil {
		return nil, nil, err
	}
	// A hub may settle only now. Before, it would have been left out of the evaluation that finds what this step does to it.
	maps.Copy(evaluated, subjects)
	return subjects, verdicts, s.settleHubs(ctx, evaluated)
}

// ReanalyzeStack evaluates the stack policies on the steps at the addresses and, if wholeStack, those that see all resources at once.
func (s *Stack) ReanalyzeStack(ctx context.Context, addresses map[plan.Address]bool, wholeStack bool) ([]pipeline.Verdict, error) {
	var subjects []*plan.Step
	for address := range addresses {
		if latest := s.latest.Get(address); latest != nil && s.planned[address] {
			subjects = append(subjects, latest)
		}
	}
	result, err := s.pipeline.ReanalyzeStack(ctx, subjects, wholeStack, func() *plan.Plan { return s.current })
	if err != nil {
		return nil, err
	}
	for _, subject := range subjects {
		if s.links.hasLinks(subject.Address) {
			s.readers.stale[subject.Address] = true
		}
	}
	return result.Verdicts, nil
}

// blocksForGood reports whether a verdict stops a change, and no value that is yet to come can alter that.
// The values at arriving, unless it is nil, count as having come.
func (s *Stack) blocksForGood(v pipeline.Verdict, arriving *plan.Address) bool {
	waits := slices.ContainsFunc(v.Reads, func(read analyzer.Read) bool {
		if read.Outside || read.Step == nil {
			return false
		}
		return s.awaits(v, read.Step.Address) && (arriving == nil || read.Step.Address != *arriving)
	})
	v.Final = true
	return v.Status == pipeline.Error || v.Blocks() && !waits
}

func (s *Stack) possibleObjections(ctx context.Context, position int) ([]pipeline.Verdict, error) {
	step := s.current.Steps[position]
	if step.Options.Deposed != "" {
		return nil, nil
	}
	subjects, isPending := map[plan.Address]bool{step.Address: true}, step.Properties().HasUnknown()
	if isPending {
		subjects = s.links.dependantsOf(step.Address) // Values that come first may lead a policy further along the links.
	}
	verdicts, err := s.ReanalyzeStack(ctx, subjects, isPending)
	return slices.DeleteFunc(verdicts, func(v pipeline.Verdict) bool {
		concerns := v.Step == step || slices.ContainsFunc(v.Reads, func(read analyzer.Read) bool { return read.Link || read.Step == step })
		return !concerns || !v.Policy.Level.Blocks() && v.Status != pipeline.Error
	}), err
}
