package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/parallel"
	"github.com/codeinfra/codeinfra/engine/internal/scope"
	"github.com/codeinfra/codeinfra/engine/internal/selector"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// planRest plans the stored objects that the program has not claimed: it deletes
// them or, in a refresh, reads them.
func (p *previewer) planRest(ctx context.Context) bool {
	rest := p.targeted(slices.Collect(maps.Values(p.unclaimed)))
	imported := map[[2]string]*item{}
	for _, it := range p.items {
		if id, _ := it.prior.Value.Field("id"); it.importID != "" {
			imported[[2]string{it.id.Address.Type, id.Text()}] = it
		}
	}
	for _, stored := range rest {
		delete(p.unclaimed, stored.ID)
	}
	return parallel.All(rest, func(stored *state.Resource) bool {
		it := &item{id: stored.ID, stored: stored}
		// An object whose address a move has taken waits for its delete as a deposed one.
		if _, displaced := p.moves.to[stored.Address]; displaced && stored.Deposed == "" {
			it.id.Deposed = fmt.Sprintf("%08x", p.Serial)
		}
		return p.inSlot(ctx, it, func() error {
			id, _ := stored.Value.Field("id")
			if importer := imported[[2]string{stored.Address.Type, id.Text()}]; importer != nil && !id.IsEmpty() && !stored.RetainOnDelete {
				return fmt.Errorf("deleting it would delete the object that %s imports; to rename a resource, use the aliases option",
					importer.id.Address)
			}
			return p.planStored(ctx, it)
		})
	})
}

// targeted narrows the objects to those that --target names. A delete takes what depends on it along.
func (p *previewer) targeted(objects []*state.Resource) []*state.Resource {
	targets := selector.List(p.request.Targets)
	if len(targets) == 0 {
		return objects
	}
	dependants := map[string][]*state.Resource{}
	for _, stored := range objects {
		for _, name := range stored.Dependencies {
			name = scope.Name(name, stored.Address.Module)
			dependants[name] = append(dependants[name], stored)
		}
	}
	named := slices.DeleteFunc(objects, func(stored *state.Resource) bool { return !targets.Has(stored.Address) })
	if p.request.Mode == plan.ModeDestroy {
		reached := graph.Closure(named, func(stored *state.Resource) (all []*state.Resource) {
			for _, name := range scope.Names(stored.Address) {
				all = append(all, dependants[name]...)
			}
			return all
		})
		return slices.Collect(maps.Keys(reached))
	}
	if p.request.Mode == plan.ModeRefreshOnly {
		return named
	}
	// In a targeted run, an instance that is left alone is unclaimed too.
	return slices.DeleteFunc(named, func(stored *state.Resource) bool {
		_, declared := p.untouched[stored.Address]
		return declared && stored.Deposed == ""
	})
}

// planStored refreshes an object that no instance has claimed, and plans its delete, its forget or, in a refresh, nothing.
func (p *previewer) planStored(ctx context.Context, it *item) error {
	if err := p.refresh(ctx, it); err != nil {
		return err
	}
	step := p.unchangedStep(it.stored)
	step.Values = plan.Fixed(it.prior.Value, it.prior.Value)
	it.previewed = &decision{Subject: pipeline.Subject{Step: step}}
	step.Options.Deposed = it.id.Deposed
	switch {
	case it.prior.Value.IsNull():
		// It is gone already. It is drift, and only the state has to follow.
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.gone = append(p.gone, it)
		return nil
	case p.request.Mode == plan.ModeRefreshOnly:
		p.publishStored(it)
		p.add(it)
		return nil
	case it.stored.Deposed != "":
		step.Reason = ReasonDeposed
	case it.id.Deposed != "":
		step.Reason = ReasonDisplaced
	case p.request.Mode == plan.ModeDestroy:
		step.Reason = ReasonDestroy
	case p.declarationOf(it.stored) != nil:
		step.Reason = ReasonNoSuchInstance
	default:
		step.Reason = ReasonNotDeclared
	}
	protect, retain, err := p.removalOptions(it.stored)
	if err != nil {
		return err
	}
	it.protected = protect
	if step.Action, step.Values = resource.Delete, plan.Fixed(it.prior.Value, resource.Null()); retain {
		step.Action = resource.Forget
	}
	p.add(it)
	return nil
}

// declarationOf returns the program's resource of a stored object's address, or nil.
func (r *run) declarationOf(stored *state.Resource) *program.Resource {
	return r.declared[program.NameOf(stored.Address)]
}

// removalOptions are the program's while it has a value for the object, and else the stored ones.
func (r *run) removalOptions(stored *state.Resource) (protect, retain bool, err error) {
	var given program.Removal
	if r.declarationOf(stored) != nil {
		given, err = r.evaluation.Removal(stored.Address)
	}
	protect, retain = *cmp.Or(given.Protect, &stored.Protect), *cmp.Or(given.RetainOnDelete, &stored.RetainOnDelete)
	// A move to an instance that does not exist must not be a way around the options that the object had.
	if _, moves := r.written.Moved[stored.ID]; moves {
		protect, retain = protect || stored.Protect, retain || stored.RetainOnDelete
	}
	return protect, retain, err
}

// publishStored lets the outputs see a refreshed object, if the program declares it.
func (r *run) publishStored(it *item) {
	if r.declarationOf(it.stored) != nil && it.id.Deposed == "" {
		r.evaluation.Publish(it.id.Address, it.prior.Value)
	}
}
