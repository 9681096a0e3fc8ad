package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/compare"
	"github.com/codeinfra/codeinfra/engine/internal/parallel"
	"github.com/codeinfra/codeinfra/engine/internal/providersettings"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/engine/stepstatus"
)

// A delete can take a declared object with it in ways that no plan shows: the two were one
// object under different ids or types, or one lived inside the other. An update can undo
// another of its type. This file reads the declared objects after such calls, and restores them.

// sideEffects counts the finished calls that may have changed or removed another object. It is guarded by the run's mutex.
type sideEffects struct {
	// general counts those that may affect any type: deletes, and updates that restore an object.
	general int
	// byType counts the deletes and the updates of each type.
	byType map[string]int
}

// sideEffectCount returns a number that grows with each call that may affect an object of the type.
func (a *applier) sideEffectCount(resourceType string) int {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.sideEffects.general + a.sideEffects.byType[resourceType]
}

func (a *applier) noteSideEffect(it *item, action resource.Action) {
	a.update(it, func(p *progress) {
		switch action {
		case resource.Delete:
			a.sideEffects.general++
			a.sideEffects.byType[it.id.Address.Type]++
		case resource.Update:
			a.sideEffects.byType[it.id.Address.Type]++
			p.confirmed++ // An update does not affect its own object.
		default:
		}
	})
}

// visibilityDelays are the waits for a new object that a read does not show yet.
var visibilityDelays = []time.Duration{200 * time.Millisecond, 800 * time.Millisecond, 2 * time.Second}

// maxRestores is how often one object is restored before the run gives up.
const maxRestores = 2

// readAgain reads an object that was last found under the recorded settings. It fails if the provider may be looking elsewhere.
func (a *applier) readAgain(it *item, owner *instance, known provider.Object, recorded providersettings.Digests) (provider.Object, error) {
	now, err := owner.Read(a.callContext, it.id.Address.Type, known)
	if err != nil {
		return now, err
	}
	now.Value = it.withSecrets(now.Value, known.Value)
	a.noteSecrets(now.Value)
	if changed := owner.relocation(recorded, known.Value, now.Value); len(changed) > 0 {
		return now, notFound(owner.name, changedSettings(changed), forgetEach, it.id.Address)
	}
	if now.Value.IsNull() && !recorded.Equal(owner.settings) && owner.config.Len() > 0 {
		return now, notFound(owner.name, "its credentials or settings may have changed", "run `codeinfra refresh`", it.id.Address)
	}
	return now, nil
}

// hasDisappeared reports whether the object of a step that keeps it has gone since the preview.
// It is read only if a dependency has been deleted, or the provider's settings are new.
func (a *applier) hasDisappeared(it *item) (bool, error) {
	action := it.previewed.Step.Action
	if it.stored == nil || action.Creates() {
		return false, nil
	}
	owner, err := a.owner(it)
	if err != nil {
		return false, err
	}
	a.mutex.Lock()
	affected := slices.ContainsFunc(it.stored.Dependencies, func(name string) bool { return a.deleted[name] })
	a.mutex.Unlock()
	unverified := !it.settings.Equal(owner.settings) && (action != resource.NoOp || !a.proposal.request.SkipRefresh)
	if !affected && !unverified {
		return false, nil
	}
	now, err := a.readAgain(it, owner, it.prior, it.settings)
	if err == nil {
		a.update(it, func(p *progress) { p.settings = owner.settings })
	}
	return now.Value.IsNull(), err
}

// needsConfirming reports whether a finished item's object may have been affected since it was last known to be as declared.
func (a *applier) needsConfirming(it *item) bool {
	p := a.progressOf(it)
	return it.declared != nil && !it.declared.Address.Data && p.status == stepstatus.Done &&
		(p.stale || p.confirmed != a.sideEffectCount(it.id.Address.Type))
}

// confirmDeclared reads each declared object that a later call may have affected, and restores it if need be, until none is left.
// It reports whether all of that succeeded.
func (a *applier) confirmDeclared(ctx context.Context) bool {
	confirmed := true
	for ctx.Err() == nil && slices.ContainsFunc(a.proposal.items, a.needsConfirming) {
		// An error does not stop the walk, since every other object still has to be restored.
		a.walkProgram(func(declared *program.Resource) bool {
			if !parallel.All(a.byName[declared.Name], func(it *item) bool {
				return !a.needsConfirming(it) || a.inSlot(ctx, it, func() error { return a.confirm(it) })
			}) {
				a.mutex.Lock()
				defer a.mutex.Unlock()
				confirmed = false
			}
			return true
		})
	}
	return a.confirmLeftAlone(ctx) && confirmed && ctx.Err() == nil
}

// confirm reads one declared object, and restores it if another step has removed or changed it.
func (a *applier) confirm(it *item) error {
	sideEffectCount, was := a.sideEffectCount(it.id.Address.Type), a.progressOf(it)
	a.update(it, func(p *progress) { p.confirmed, p.stale = sideEffectCount, false })
	a.mutex.Lock()
	known, typeAffected := a.keptObjects.latest[it.id.Address], a.sideEffects.byType[it.id.Address.Type] > 0
	a.mutex.Unlock()
	owner, err := a.instances[it.declared.Provider]()
	if err != nil {
		return err
	}
	now, err := a.readAgain(it, owner, known.object, was.settings)
	for _, delay := range visibilityDelays {
		if err != nil || !now.Value.IsNull() || !was.made {
			break
		}
		time.Sleep(delay)
		now, err = a.readAgain(it, owner, known.object, was.settings)
	}
	// A value that a step of another type has changed is not restored: a provider may copy a rule into its group, for example.
	harmed := now.Value.IsNull() || was.stale || typeAffected && compare.DifferWhereConfigured(known.config, known.object.Value, now.Value)
	if err != nil || !harmed {
		return err
	}
	return a.recordEnd(it, a.restore(it, now))
}

// restore brings an object, which may be gone, back to what the program declares.
func (a *applier) restore(it *item, now provider.Object) error {
	was := a.progressOf(it)
	change := state.Change{Remove: []state.ID{it.id}}
	if !now.Value.IsNull() {
		change = state.Change{Put: []state.Resource{a.recordOf(it, now)}}
	}
	if err := a.journal.Record(change); err != nil {
		return err
	}
	restored := &item{id: it.id, declared: it.declared, options: it.options, stored: it.stored, prior: now, previewed: it.previewed}
	again, err := a.decideAgain(restored, "")
	switch {
	case err != nil || again.Step.Action == resource.NoOp:
		return err
	case again.Step.Action == resource.Replace:
		return errors.New("another step of this run has changed it or what it refers to, so that it has to be replaced; " +
			"a new run will show that")
	case was.restores == maxRestores:
		return errors.New("other steps keep undoing it; two resources of the program may be one object")
	}
	if was.restores == 0 {
		a.notice("restored", fmt.Sprintf(
			"%s was removed or changed by another step of this run, so it has a step that the preview did not show: %s.",
			it.id.Address, again.Step.Action))
	}
	if again.Step.Action == resource.Create {
		again.Step.Reason = ReasonGone
	}
	permit, err := a.admitRestore(it, again)
	if err == nil {
		err = a.act(it, again, permit)
	}
	if err != nil {
		return err
	}
	a.update(it, func(p *progress) {
		// The report keeps the step that the preview showed, unless that was none.
		if p.restores++; was.status == stepstatus.Done && was.step.Action != resource.NoOp {
			shown := *was.step.WithPlanned(p.step.Properties())
			shown.Config, p.step = p.step.Config, &shown
		}
		if again.Step.Action == resource.Update {
			a.sideEffects.general++
			p.confirmed++
		}
		for _, other := range a.proposal.items {
			dependsOnIt := other.declared != nil && slices.Contains(other.declared.Dependencies, it.declared.Name)
			if dependsOnIt && a.progress[other].status == stepstatus.Done {
				a.progress[other].stale = true
			}
		}
	})
	return nil
}

// admitRestore judges the real values of a restore under the action that the preview showed. Judged as a create, an object that
// the policies allowed to stay could be refused for an existing violation, or by a policy on creates.
func (a *applier) admitRestore(it *item, again *decision) (pipeline.Permit, error) {
	shown := it.previewed.Step
	if shown.Action == resource.Create || shown.Options.Importing {
		return a.admit(it, again.Subject)
	}
	asShown := *again.Step
	asShown.Action, asShown.Reason, asShown.Options = shown.Action, shown.Reason, shown.Options
	asShown.Values = plannedValues{plan.Fixed(it.prior.Value, again.Step.Properties()), again.change.Planned}
	if shown.Action == resource.NoOp && compare.Differ(it.previewed.change.Config, again.change.Config) {
		asShown.Action = resource.Update
	}
	subject := again.Subject
	subject.Step = &asShown
	permit, err := a.admit(it, subject)
	a.update(it, func(p *progress) { p.step = again.Step })
	return permit.ForRestore(again.Step.Values.Prior()), err
}

// confirmLeftAlone fails if the deletes of a targeted run have removed a declared object outside the targets, which it cannot restore.
func (a *applier) confirmLeftAlone(ctx context.Context) bool {
	if a.proposal.request.Mode != plan.ModeNormal || a.sideEffects.general == 0 {
		return true
	}
	return parallel.All(a.proposal.leftAlone, func(stored *state.Resource) bool {
		it := &item{id: stored.ID, stored: stored}
		name, err := a.ownerOf(stored, nil)
		affected := a.sideEffects.byType[stored.Address.Type] > 0 ||
			slices.ContainsFunc(stored.Dependencies, func(name string) bool { return a.deleted[name] })
		if _, declared := a.proposal.untouched[stored.Address]; err != nil || !declared || !affected || !a.canConfigure(name) {
			return true
		}
		return a.inSlot(ctx, it, func() error {
			owner, err := a.instances[name]()
			if err != nil {
				return err
			}
			now, err := owner.Upgrade(a.callContext, stored.Address.Type, objectOf(stored))
			if err == nil {
				now, err = owner.Read(a.callContext, stored.Address.Type, now)
			}
			if err == nil && now.Value.IsNull() {
				err = errors.New("it does not exist after this run's deletes, and --target leaves it out; " +
					"run `codeinfra up` to make it again")
			}
			return err
		})
	})
}
