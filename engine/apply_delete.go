package engine

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/engine/stepstatus"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// applyRest carries out the steps of the stored objects that no instance keeps, each after those that depend on it. These are the
// undeclared objects, and the old objects of replaces that create first.
func (a *applier) applyRest(ctx context.Context) bool {
	rest := slices.DeleteFunc(slices.Clone(a.proposal.items), func(it *item) bool {
		now := a.progressOf(it)
		return now.removed || it.declared != nil && !deletesOld(now.step)
	})
	return a.removals.inDeleteOrder(rest, func(it *item) bool {
		if a.removals.isCascaded[it] {
			return a.inSlot(ctx, it, func() error { return a.permitCascaded(it) })
		}
		return a.attempt(ctx, it, func() error { return a.applyStored(it) })
	})
}

// permitCascaded judges the delete of an object that goes with its owner (deletedWith). A refusal then stops the owner's delete.
func (a *applier) permitCascaded(it *item) error {
	permit, err := a.admit(it, it.previewed.Subject)
	if err != nil {
		return a.recordEnd(it, err)
	}
	a.update(it, func(p *progress) { p.permit = permit })
	return nil
}

// applyStored deletes, forgets or, in a refresh, only judges one stored object.
func (a *applier) applyStored(it *item) error {
	if it.declared != nil {
		return a.progressOf(it).removeOld()
	}
	if it.previewed.Step.Action == resource.NoOp {
		return a.observeRefreshed(it)
	}
	permit, err := a.admit(it, it.previewed.Subject)
	if err != nil {
		return err
	}
	if it.previewed.Step.Action == resource.Forget {
		return a.journal.Record(state.Change{Remove: []state.ID{it.id}})
	}
	a.update(it, func(p *progress) { p.permit = permit })
	return a.progressOf(it).removeOld()
}

// observeRefreshed judges an object in a refresh, where no verdict blocks.
func (a *applier) observeRefreshed(it *item) error {
	a.publishStored(it)
	result, err := a.pipeline.Analyze(a.callContext, []pipeline.Subject{it.previewed.Subject})
	if err == nil {
		a.noteResult(markObserved(plan.ModeRefreshOnly, result))
	}
	return err
}

// deleteOld deletes an item's old object. The objects that are deleted with it leave the state at the same time, and no sooner.
func (a *applier) deleteOld(it *item) error {
	owner, err := a.owner(it)
	if err != nil {
		return err
	}
	needed, err := a.needsDelete(it, owner)
	if err != nil {
		return err
	}
	taken := graph.Closure([]*item{it}, func(owner *item) []*item { return a.removals.cascaded[owner] })
	maps.DeleteFunc(taken, func(dependant *item, _ bool) bool { return a.progressOf(dependant).removed })
	if !needed {
		return a.forgetOld(it, taken)
	}
	var removal state.Change
	for gone := range taken {
		removal.Remove = append(removal.Remove, a.progressOf(gone).oldID)
	}
	if err := a.callDelete(it, owner, removal); err != nil {
		return err
	}
	for gone := range taken {
		a.update(gone, func(p *progress) { p.removed, a.deleted[program.NameOf(gone.stored.Address)] = true, true })
		if gone != it {
			a.setStatus(gone, stepstatus.Done)
		}
	}
	return nil
}

// forgetOld removes from the state an old object that needs no delete. The objects that would have gone with it then need deletes
// of their own. taken holds those that still exist.
func (a *applier) forgetOld(it *item, taken map[*item]bool) error {
	for _, dependant := range a.removals.cascaded[it] {
		if taken[dependant] {
			if err := a.recordEnd(dependant, a.progressOf(dependant).removeOld()); err != nil {
				return err
			}
		}
	}
	if err := a.journal.Record(state.Change{Remove: []state.ID{a.progressOf(it).oldID}}); err != nil {
		return err
	}
	a.update(it, func(p *progress) { p.removed = true })
	return nil
}

// callDelete has the provider delete an old object, and journals removal if the object is gone afterwards.
func (a *applier) callDelete(it *item, owner *instance, removal state.Change) error {
	change, err := owner.Plan(a.callContext, it.id.Address.Type, it.prior, resource.Null())
	if err != nil {
		return err
	}
	now := a.progressOf(it)
	object, err := a.callProvider(it, resource.Delete, change, now.permit, func(object provider.Object, _ error) state.Change {
		if object.Value.IsNull() {
			return removal
		}
		left := withObject(it.refreshedRecord(), object)
		left.ID = now.oldID
		return state.Change{Put: []state.Resource{left}}
	})
	if err == nil && !object.Value.IsNull() {
		err = errors.New("the provider says that it still exists after its delete")
	}
	return err
}
