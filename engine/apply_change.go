package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/align"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/engine/stepstatus"
	"github.com/codeinfra/codeinfra/internal/seal"
)

// applyInstance carries out the step of one declared instance, or makes its object again if that has disappeared.
func (a *applier) applyInstance(it *item) error {
	gone, err := a.hasDisappeared(it)
	if err != nil {
		return err
	}
	if gone {
		return a.restore(it, provider.Object{})
	}
	now, err := a.replan(it)
	if err != nil {
		return err
	}
	return a.carryOut(it, now)
}

// carryOut takes the permit for a decision about a declared instance, and acts on it.
func (a *applier) carryOut(it *item, now *decision) error {
	permit, err := a.admit(it, now.Subject)
	if err != nil {
		return err
	}
	return a.act(it, now, permit)
}

// act carries out a permitted decision, and makes the resulting object visible to policies and to the resources that refer to it.
func (a *applier) act(it *item, now *decision, permit pipeline.Permit) (err error) {
	object, written := it.prior, true
	switch now.Step.Action {
	case resource.Create, resource.Replace:
		object, err = a.create(it, now, permit)
	case resource.Update:
		object, err = a.change(it, now, permit)
	default:
		object.Value, written = now.change.Planned, false // the same value, with today's secret marks
		if record := a.recordOf(it, object); it.stored == nil || !sameRecord(record, it.refreshedRecord()) {
			err = a.journal.Record(state.Change{Put: []state.Resource{record}})
		}
	}
	if err != nil {
		return err
	}
	// Links can now lead to its id, and the last judgement sees what really exists.
	applied := now.Step.WithPlanned(object.Value)
	described := *now.Step.Config.(*align.Configuration)
	described.Planned, applied.Config = object.Value, &described
	a.session.Enter(it.position, applied)
	a.update(it, func(p *progress) {
		p.step = applied
		a.keptObjects.put(&keptObject{it.id.Address, it.declared.Provider, object, now.change.Config}, written)
	})
	return a.publish(it, object.Value)
}

// change updates an object in place.
func (a *applier) change(it *item, now *decision, permit pipeline.Permit) (provider.Object, error) {
	if now.Step.Options.Importing { // The object is tracked before it is touched.
		if err := a.journal.Record(state.Change{Put: []state.Resource{a.recordOf(it, it.prior)}}); err != nil {
			return provider.Object{}, err
		}
	}
	return a.callProvider(it, resource.Update, now.change, permit, func(object provider.Object, _ error) state.Change {
		if object.Value.IsNull() {
			return state.Change{Remove: []state.ID{it.id}}
		}
		return state.Change{Put: []state.Resource{a.recordOf(it, object)}}
	})
}

// create makes a new object. It has the permit already, so nothing is deleted for a create that is then refused. An object that
// comes with an error is stored as tainted. In a replace that creates first, the old object is stored as deposed.
func (a *applier) create(it *item, now *decision, permit pipeline.Permit) (provider.Object, error) {
	step := now.Step
	if step.Action == resource.Replace {
		a.update(it, func(p *progress) { p.permit = permit })
	}
	if err := a.deleteBeforeCreate(it, step); err != nil {
		return provider.Object{}, err
	}
	object, err := a.callProvider(it, resource.Create, now.change, permit, func(object provider.Object, err error) (change state.Change) {
		if object.Value.IsNull() {
			return change
		}
		made := a.recordOf(it, object)
		made.Tainted = err != nil
		change.Put = []state.Resource{made}
		if deletesOld(step) && !step.Options.DeleteBeforeReplace {
			old := it.refreshedRecord()
			old.Deposed = strings.ToLower(rand.Text()[:8])
			change.Put = append(change.Put, old)
			a.update(it, func(p *progress) { p.oldID = old.ID })
		}
		return change
	})
	if err != nil {
		a.suggestDeletingFirst(it)
	}
	return object, err
}

// suggestDeletingFirst adds a notice after a failed create, if an undeclared object of its type may have the name that it needs.
func (a *applier) suggestDeletingFirst(it *item) {
	for _, other := range a.proposal.items {
		undeclared := other.previewed.Step.Action == resource.Delete && other.id.Deposed == ""
		if undeclared && other.id.Address.Type == it.id.Address.Type && !a.progressOf(other).removed {
			a.notice("undeclared-in-the-way", fmt.Sprintf(
				"If %s could not be created because an undeclared object such as %s is in its way, "+
					"move that with the aliases option, or delete it first with --target.",
				it.id.Address, other.id.Address))
			return
		}
	}
}

// callProvider is the one place where an object is changed. It journals the intent, makes the call, and journals the change of
// state that record returns for the answer. If the outcome is unknown, the operation stays in flight.
func (a *applier) callProvider(
	it *item, action resource.Action, change *provider.Change, permit pipeline.Permit, record func(provider.Object, error) state.Change,
) (provider.Object, error) {
	target, operation, limit, err := a.targetOf(it, action)
	if err != nil {
		return provider.Object{}, err
	}
	a.callSlots <- struct{}{}
	defer func() { <-a.callSlots }()
	if sideEffectCount := a.sideEffectCount(it.id.Address.Type); action != resource.Delete {
		a.update(it, func(p *progress) {
			p.confirmed, p.settings, p.made = sideEffectCount, target.settings, p.made || action == resource.Create
		})
	}
	if err := a.journal.Begin(operation); err != nil {
		return provider.Object{}, err
	}
	a.setStatus(it, stepstatus.Started)
	ctx := a.callContext
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	object, err := target.Apply(ctx, permit, it.id.Address, change)
	a.noteSideEffect(it, action)
	if errors.Is(err, provider.ErrOutcomeUnknown) {
		if ctx.Err() != nil {
			err = fmt.Errorf("it ran past its time limit of %s: %w", limit, err)
		}
		return object, fmt.Errorf("its %s stays in flight, and the next run says how to settle it: %w", action, err)
	}
	object.Value = it.withSecrets(object.Value, change.Config)
	a.noteSecrets(object.Value)
	return object, errors.Join(err, a.finish(operation, record(object, err)))
}

// targetOf returns the provider that gets a call, the operation to journal, and the call's time limit, which is zero for none.
func (a *applier) targetOf(it *item, action resource.Action) (*instance, state.Operation, time.Duration, error) {
	if action != resource.Delete {
		target, err := a.instances[it.declared.Provider]()
		return target, state.Operation{ID: it.id, Action: action}, it.options.Timeouts[action], err
	}
	limit := it.stored.DeleteTimeout
	if it.declared != nil {
		limit = it.options.Timeouts[action]
	}
	target, err := a.owner(it)
	return target, state.Operation{ID: a.progressOf(it).oldID, Action: action}, limit, err
}

// finish journals the end of an operation. If the result has a secret and there is no key, it stores the object without its
// secrets and returns an error, so that the object is not lost.
func (a *applier) finish(operation state.Operation, change state.Change) error {
	err := a.journal.Finish(operation, change)
	if !errors.Is(err, seal.ErrNoKey) {
		return err
	}
	var withoutSecrets func(resource.Segment, resource.Value) resource.Value
	withoutSecrets = func(_ resource.Segment, v resource.Value) resource.Value {
		if v.IsSecret() {
			return resource.Null()
		}
		return v.MapChildren(withoutSecrets)
	}
	for i := range change.Put {
		change.Put[i].Value = withoutSecrets(resource.Segment{}, change.Put[i].Value)
		change.Put[i].Identity = resource.Null() // It may be made from the secret. The next read gives it again.
	}
	err = fmt.Errorf("the provider returned a secret that its plan did not have, and the object was stored without it: %w", err)
	return errors.Join(err, a.journal.Finish(operation, change))
}
