package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/compare"
	"github.com/codeinfra/codeinfra/engine/internal/live"
	"github.com/codeinfra/codeinfra/engine/internal/parallel"
	"github.com/codeinfra/codeinfra/engine/internal/providersettings"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/engine/stepstatus"
)

// Outcome is what an apply did. Its plan has each step as it ended.
type Outcome struct {
	Judgement
	// Statuses has an entry for each of the plan's steps.
	Statuses map[*plan.Step]stepstatus.Status
	// Outputs is a map of the stack's outputs, as they are stored now.
	Outputs resource.Value
}

// applier is a run that carries out a proposal.
type applier struct {
	*run
	proposal *Proposal
	journal  state.Journal
	// session gives the permits. It is nil if the apply ended before any policy ran.
	session *live.Session
	// callContext is not cancelled by an interrupt, so that the result of a call that has started is always recorded.
	callContext context.Context
	progress    map[*item]*progress
	// callProgress has an entry for each call of a component, by name, except in a destroy.
	callProgress map[string]*callProgress
	// byName has the items of each declared resource.
	byName   map[string][]*item
	removals removalPlan
	// ordering is held while it is decided which old objects are deleted early. It is taken before the run's mutex.
	ordering sync.Mutex
	// callSlots bounds the calls that change something, since one step can start many deletes.
	callSlots   chan struct{}
	keptObjects keptObjects
	sideEffects sideEffects
	// deleted holds the stored names of the resources of which an object has been deleted.
	deleted map[string]bool
	notices []plan.Notice
	// declarations are the real calls and outputs, once they have been judged.
	declarations []*plan.Step
}

// progress is what has become of an item. It is guarded by the run's mutex.
type progress struct {
	// step is the previewed step at first, then the one that was judged, and finally the one with the provider's result.
	step   *plan.Step
	status stepstatus.Status
	// shown is the status that the observer was last given.
	shown stepstatus.Status
	// permit covers the delete of the old object, which is stored under oldID.
	permit pipeline.Permit
	oldID  state.ID
	// removeOld deletes the old object, once.
	removeOld func() error
	// removed means that the old object has left the state.
	removed  bool
	deletion deletion
	// settings are those under which the provider last found or wrote the object.
	settings providersettings.Digests
	// made means that this run has created the object.
	made bool
	// confirmed is the sideEffectCount at which the object was last known to be as declared.
	confirmed int
	// stale means that a resource which it refers to has been restored since.
	stale bool
	// restores counts how often this run has restored the object.
	restores int
}

// Apply carries out a proposal that is Allowed, on the journal of the state that
// it was made from. When ctx ends, no further step begins.
func (e *Engine) Apply(ctx context.Context, proposal *Proposal, journal state.Journal) *Outcome {
	a := &applier{
		run: e.newRun(ctx, proposal.index, proposal.nameIndex, proposal.writtenMoves), proposal: proposal, journal: journal,
		callContext: context.WithoutCancel(ctx),
		progress:    map[*item]*progress{}, callProgress: newCallProgress(proposal.Plan), byName: map[string][]*item{},
		keptObjects: newKeptObjects(proposal), sideEffects: sideEffects{byType: map[string]int{}}, deleted: map[string]bool{},
	}
	a.callSlots = make(chan struct{}, cap(a.slots))
	a.applying = true
	a.noteSecrets(proposal.Plan.Secrets...)
	for _, it := range proposal.items {
		a.progress[it] = &progress{
			step: it.previewed.Step, status: stepstatus.Skipped, shown: stepstatus.Skipped, oldID: it.id, settings: it.settings,
			removeOld: sync.OnceValue(func() error { return a.deleteOld(it) }),
		}
		if it.declared != nil {
			a.byName[it.declared.Name] = append(a.byName[it.declared.Name], it)
		}
	}
	defer context.AfterFunc(ctx, func() { e.processes.stop(a.callContext) })()
	a.noteError(a.apply(ctx))
	return a.outcome(ctx)
}

// apply runs the stages of an apply. The errors of single steps are noted in the run, and not returned.
func (a *applier) apply(ctx context.Context) (err error) {
	if !a.proposal.Allowed() {
		return errors.New("the preview did not allow the change")
	}
	if now := a.journal.Snapshot(); now.Lineage != a.proposal.Lineage || now.Serial != a.proposal.Serial {
		return errors.New("the state has changed since the preview")
	}
	if a.pipeline, err = a.newPipeline(ctx, false, a.proposal.types, a.secrets); err != nil {
		return err
	}
	a.session = live.NewSession(a.pipeline, a.proposal.Plan, a.proposal.index, a.proposal.links, nil)
	if err := a.pipeline.AnalyzePrior(ctx, a.proposal.Plan); err != nil {
		return err
	}
	a.removals = planRemovals(a.proposal.items, a.proposal.snapshot.Resources)
	if err := a.recordRefresh(); err != nil {
		return err
	}
	for address, value := range a.proposal.untouched {
		a.evaluation.Publish(address, value)
	}
	// Deletes come last, and only if all else has succeeded: the refused create
	// may be what was to take the deleted object's place.
	applied := a.applyDeclared(ctx) && a.applyRest(ctx)
	if confirmed := a.confirmDeclared(ctx); !applied || !confirmed || !a.rereadOwners(ctx) {
		return nil
	}
	outputs, err := a.outputs(a.proposal.request, a.proposal.snapshot.Outputs)
	if err != nil {
		return err
	}
	stored := a.proposal.snapshot.Outputs
	if admitted, err := a.admitOutputs(outputs); !admitted || compare.Identical(outputs, stored) || outputs.Len()+stored.Len() == 0 {
		return err
	}
	return a.journal.Record(state.Change{Outputs: outputs})
}

// applyDeclared applies the program's resources, judges its calls and checks its inputs. It reports whether all of that succeeded.
func (a *applier) applyDeclared(ctx context.Context) bool {
	a.orderCalls()
	a.guardProviders()
	applied := parallel.Walk(slices.Sorted(maps.Keys(a.follows)), a.awaited, func(name string) bool {
		if call := a.calls[name]; call != nil {
			return a.applyCall(ctx, call)
		}
		return a.applyResource(ctx, a.declared[name])
	})
	return (!a.proposal.checksInputs || a.noteError(a.evaluation.CheckInputs())) && applied
}

// applyResource applies all instances of a declared resource, and reports whether they succeeded.
func (a *applier) applyResource(ctx context.Context, declared *program.Resource) bool {
	items := a.byName[declared.Name]
	if a.proposal.expanded[declared.Name] {
		if _, err := a.evaluation.Expand(declared.Name); !a.noteError(err) {
			return false
		}
	}
	admitCalls := sync.OnceValue(func() error { return a.admitCalls(declared.Calls) })
	return parallel.All(items, func(it *item) bool {
		return a.attempt(ctx, it, func() error {
			if err := admitCalls(); err != nil {
				return err
			}
			if declared.Address.Data {
				return a.applyRead(it)
			}
			return a.applyInstance(it)
		})
	})
}

// attempt runs an item's work, and notes how it ends.
func (a *applier) attempt(ctx context.Context, it *item, work func() error) bool {
	return a.inSlot(ctx, it, func() error { return a.recordEnd(it, work()) })
}

// recordEnd sets an item's status from the error that its work ended with, and returns that error.
func (a *applier) recordEnd(it *item, err error) error {
	status := stepstatus.Failed
	switch {
	case err == nil:
		status = stepstatus.Done
	case errors.Is(err, errRefused):
		status = stepstatus.Refused
	case errors.Is(err, errStopped):
		status = stepstatus.Skipped
	}
	a.setStatus(it, status)
	return err
}

// setStatus records an item's status, and passes it to Observe unless nothing has happened that a user would care about.
func (a *applier) setStatus(it *item, status stepstatus.Status) {
	a.mutex.Lock()
	p := a.progress[it]
	// A replace that creates first goes on until its old object is deleted.
	if p.status = status; status == stepstatus.Done && deletesOld(p.step) && !p.removed {
		status = stepstatus.Started
	}
	step, changed := p.step, p.shown != status
	p.shown = status
	a.mutex.Unlock()
	if a.Observe != nil && changed && (status != stepstatus.Done || step.Action != resource.NoOp && it.read.IsNull()) {
		a.Observe(Event{step, status})
	}
}

// update changes an item's progress under the run's mutex.
func (a *applier) update(it *item, change func(*progress)) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	change(a.progress[it])
}

// progressOf returns a copy of an item's progress.
func (a *applier) progressOf(it *item) progress {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return *a.progress[it]
}

// admit takes the permit for a step, or returns errRefused.
func (a *applier) admit(it *item, subject pipeline.Subject) (pipeline.Permit, error) {
	a.update(it, func(p *progress) { p.step = subject.Step })
	permit, result, err := a.session.Admit(a.callContext, it.position, live.Candidate{Subject: subject})
	if err != nil {
		return permit, err
	}
	if a.noteResult(result); result.Refused() {
		return permit, errRefused
	}
	return permit, nil
}

// applyRead reads a data source, unless the preview has done so, and publishes its value.
func (a *applier) applyRead(it *item) error {
	value := it.read
	if value.IsNull() {
		desired, err := a.evaluation.Desire(it.id.Address)
		if err != nil {
			return err
		}
		source, step, err := a.readStep(a.callContext, it, desired)
		if err != nil {
			return err
		}
		step.Reason = it.previewed.Step.Reason
		if _, err := a.admit(it, pipeline.Subject{Step: step}); err != nil {
			return err
		}
		a.setStatus(it, stepstatus.Started)
		if value, err = source.ReadData(a.callContext, it.id.Address.Type, step.Properties(), false); err != nil {
			return err
		}
		value = it.withSecrets(value, step.Properties())
		a.noteSecrets(value)
	} else if _, err := a.admit(it, it.previewed.Subject); err != nil {
		return err
	}
	return a.publish(it, value)
}
