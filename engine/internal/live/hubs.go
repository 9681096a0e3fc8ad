package live

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

const (
	// hubSize is how many resources a subject must reach for a probe to pay.
	hubSize = 8
	// evaluationsPerProbe bounds what is spent on a hub that never settles.
	evaluationsPerProbe = 4
)

// hub is a subject that reaches many resources, such as the parent of many children. To evaluate it whenever one of them is entered
// would take quadratic time.
//
// So it is probed: evaluated with the values hidden that those resources have yet to get. If no policy reads a hidden value, the
// hub is settled. Its verdicts then stand until a value changes that the probe showed, or a link does.
type hub struct {
	// changing has the attributes that have changed in some resource that the hub reaches. Only those are hidden, since a policy
	// usually reads others that are null and stay so.
	changing    map[string]bool
	evaluations int
	// probed has the steps as the probe showed them. It is nil unless the hub is settled.
	probed map[plan.Address]*plan.Step
}

func (s *Stack) isSettled(subject plan.Address) bool {
	h := s.hubs[subject]
	return h != nil && h.probed != nil
}

// absorb notes that step has replaced earlier, and reports whether the hub is still settled.
func (h *hub) absorb(earlier, step *plan.Step) bool {
	if shown := h.probed[step.Address]; shown != nil && standsFor(shown, step) {
		return true
	}
	h.probed = nil
	for name, v := range step.Properties().Fields() {
		if old, _ := earlier.Properties().Field(name); !old.Equal(v) {
			h.changing[name] = true
		}
	}
	return false
}

// unsettleRelinked unsettles the subjects whose links may lead elsewhere than they did.
func (s *Stack) unsettleRelinked() {
	relinked := s.current.Relinked()
	for _, end := range relinked.Ends {
		s.readers.stale[end] = true // It may have gained a referrer that nothing foretold.
		for _, subject := range append(s.readers.byReached.of(end), end) {
			if s.isSettled(subject) {
				s.unsettle(subject)
			}
		}
	}
	if relinked.Anywhere {
		for subject := range s.hubs {
			if s.isSettled(subject) {
				s.unsettle(subject)
			}
		}
	}
}

// settleHubs is told which subjects have been evaluated, and probes the hubs among them that are due.
func (s *Stack) settleHubs(ctx context.Context, evaluated map[plan.Address]bool) error {
	for subject := range evaluated {
		if len(s.readers.reached[subject]) < hubSize || s.isSettled(subject) {
			continue
		}
		if s.hubs[subject] == nil {
			s.hubs[subject] = &hub{changing: map[string]bool{}}
		}
		h, step := s.hubs[subject], s.latest.Get(subject)
		if h.evaluations++; h.evaluations%evaluationsPerProbe == 0 && step.Remains() {
			if err := s.probe(ctx, h, step); err != nil {
				return err
			}
		}
	}
	return nil
}

// probe settles the hub, unless its policies read a value that may change.
func (s *Stack) probe(ctx context.Context, h *hub, subject *plan.Step) error {
	var inconclusive atomic.Bool
	probed, hidden := map[plan.Address]*plan.Step{}, maps.Clone(h.changing)
	for address, step := range s.readers.reached[subject.Address] {
		if address != subject.Address {
			probed[address] = hiding(step, hidden, &inconclusive)
		}
	}
	view := s.current.Only(append(slices.Collect(maps.Values(probed)), subject), func(*plan.Step) { inconclusive.Store(true) })
	s.readers.recordFor(&subject.Address)
	defer s.readers.recordFor(nil)
	result, err := s.pipeline.ReanalyzeStack(ctx, []*plan.Step{subject}, false, func() *plan.Plan { return view })
	if err != nil {
		return err
	}
	isOpen := func(v pipeline.Verdict) bool {
		return len(v.Reads) > 0 || v.Status == pipeline.Undecided || v.Status == pipeline.Error
	}
	if !inconclusive.Load() && !slices.ContainsFunc(result.Verdicts, isOpen) {
		h.probed = probed
		delete(s.readers.stale, subject.Address)
	}
	return nil
}

// hiding returns a variant of step in which whatever is null or pending in some attributes is hidden.
func hiding(step *plan.Step, attributes map[string]bool, asked *atomic.Bool) *plan.Step {
	if step.Config == nil {
		return step // Nothing would notice a question about a value's known text.
	}
	planned := step.Properties().MapChildren(func(s resource.Segment, v resource.Value) resource.Value {
		if attributes[s.Name()] {
			return hideUnset(s, v)
		}
		return v
	})
	variant := step.Variant(plan.Fixed(step.Values.Prior(), planned))
	variant.Config = watchedOrigins{step.Config, attributes, asked}
	return variant
}

func hideUnset(_ resource.Segment, v resource.Value) resource.Value {
	if !v.IsNull() && !v.IsUnknown() {
		return v.MapChildren(hideUnset)
	}
	hidden := resource.Unknown(resource.Pending{MaybeUnset: true, Hidden: true})
	if v.IsSecret() && v.IsUnknown() {
		return hidden.AsSecret()
	}
	return hidden
}

// watchedOrigins notices a question about the origin of some attributes. Step.KnownText asks one, and answers without a pending
// read, though its answer changes when the value arrives.
type watchedOrigins struct {
	plan.Configuration
	attributes map[string]bool
	asked      *atomic.Bool
}

func (w watchedOrigins) Origin(path resource.Path) plan.Origin {
	if len(path) == 0 || w.attributes[path[0].Name()] {
		w.asked.Store(true)
	}
	return w.Configuration.Origin(path)
}

// standsFor reports whether a policy that reads no hidden value of shown cannot tell it from step.
func standsFor(shown, step *plan.Step) bool {
	return shown.Action == step.Action && shown.Reason == step.Reason && shown.Provider == step.Provider &&
		reflect.DeepEqual(shown.Options, step.Options) && (shown.Config == nil) == (step.Config == nil) &&
		valueStandsFor(shown.Values.Prior(), step.Values.Prior()) && valueStandsFor(shown.Values.Planned(), step.Values.Planned())
}

func valueStandsFor(shown, v resource.Value) bool {
	switch isHidden := shown.IsUnknown() && shown.Pending().Hidden; {
	case isHidden && shown.IsSecret():
		return v.IsSecret() && !v.IsNull() // A policy can ask that without reading the value.
	case isHidden:
		return !v.Any(func(part resource.Value) bool { return part.IsSecret() && !part.IsNull() })
	case shown.IsNull():
		return v.IsNull() // A plan may mark a null as secret where the call does not, and no policy sees that.
	case shown.Kind() != v.Kind() || shown.IsSecret() != v.IsSecret():
		return false
	case shown.IsUnknown():
		return reflect.DeepEqual(shown.Pending(), v.Pending())
	case shown.Kind() != resource.KindList && shown.Kind() != resource.KindMap:
		return shown.Equal(v)
	}
	for s, part := range shown.Children() {
		if now, found := (resource.Path{s}).Get(v); !found || !valueStandsFor(part, now) {
			return false
		}
	}
	return shown.Len() == v.Len()
}
