package live

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// readers records which resources the policies reached when they judged each subject.
//
// Links cannot tell that. It knows which resource a question was about, and not for whose verdict it was asked, so in a chain it
// takes each resource to depend on all before it. A pack does not say that either, so a subject is evaluated alone to find out.
type readers struct {
	// mutex guards against a policy that has timed out, and still asks about links.
	mutex sync.Mutex
	// recording is the subject that is being evaluated alone, or nil.
	recording *plan.Address
	// reached has the steps that a subject's links have led to, and byReached is its reverse. Neither ever loses an entry.
	reached   map[plan.Address]map[plan.Address]*plan.Step
	byReached relation[plan.Address]
	// byPendingType maps a type to the subjects that a pending value of any resource of that type may turn out to matter to.
	byPendingType relation[string]

	// stale has the subjects that may reach more than is recorded.
	stale map[plan.Address]bool
	// visited has the resources whose askers in Links are all either recorded or stale.
	visited map[plan.Address]bool
}

func newReaders() *readers {
	return &readers{
		reached: map[plan.Address]map[plan.Address]*plan.Step{}, byReached: relation[plan.Address]{}, byPendingType: relation[string]{},
		stale: map[plan.Address]bool{}, visited: map[plan.Address]bool{},
	}
}

func (r *readers) note(answer plan.Links) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.recording == nil {
		return
	}
	subject := *r.recording
	if r.reached[subject] == nil {
		r.reached[subject] = map[plan.Address]*plan.Step{}
	}
	for _, step := range answer.Steps {
		r.reached[subject][step.Address] = step
		r.byReached.add(step.Address, subject)
	}
	if answer.Pending != nil && !answer.Outgoing {
		r.byPendingType.add(answer.Pending.Step.Address.Type, subject)
	}
}

// recordFor makes the questions from now on count as those of subject, or of none if that is nil.
func (r *readers) recordFor(subject *plan.Address) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.recording = subject
}

// dependantsOf returns the subjects whose verdicts may depend on the step at address, itself included.
// refreshed are the subjects that it evaluated to find that out.
func (s *Stack) dependantsOf(ctx context.Context, address plan.Address) (dependants, refreshed map[plan.Address]bool, err error) {
	r := s.readers
	for _, asker := range s.links.newAskers(address, r.visited) {
		r.stale[asker] = true
	}
	dependants, refreshed = s.recordedDependants(address), map[plan.Address]bool{}
	for _, subject := range slices.Collect(maps.Keys(r.stale)) {
		if !dependants[subject] {
			if err := s.refresh(ctx, subject); err != nil {
				return nil, nil, err
			}
			refreshed[subject] = true
		}
	}
	return s.recordedDependants(address), refreshed, nil
}

func (s *Stack) recordedDependants(address plan.Address) map[plan.Address]bool {
	s.unsettleRelinked()
	dependants := map[plan.Address]bool{address: true}
	for _, subject := range slices.Concat(s.readers.byReached.of(address), s.readers.byPendingType.of(address.Type)) {
		if !s.isSettled(subject) {
			dependants[subject] = true
		}
	}
	return dependants
}

// refresh evaluates a subject alone, to record what it reaches.
func (s *Stack) refresh(ctx context.Context, subject plan.Address) error {
	s.readers.recordFor(&subject)
	defer s.readers.recordFor(nil)
	_, err := s.ReanalyzeStack(ctx, map[plan.Address]bool{subject: true}, false)
	if err == nil {
		delete(s.readers.stale, subject)
	}
	return err
}

// noteEntered marks the subjects that may reach other resources, or be judged differently, now that step has replaced earlier.
func (s *Stack) noteEntered(earlier, step *plan.Step) {
	r := s.readers
	for subject := range r.byReached[step.Address] {
		if step.Options.Deposed == "" {
			r.reached[subject][step.Address] = step
		}
		if h := s.hubs[subject]; h == nil || !h.absorb(earlier, step) {
			r.stale[subject] = true
		}
	}
	s.unsettle(step.Address)
}

// unsettle notes that a subject has to be evaluated again.
func (s *Stack) unsettle(subject plan.Address) {
	if h := s.hubs[subject]; h != nil {
		h.probed = nil
	}
	if s.links.hasLinks(subject) {
		s.readers.stale[subject] = true
	}
}
