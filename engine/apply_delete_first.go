package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/live"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/stepstatus"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// This file deletes the objects that must be gone before a create. It does so only once no policy can refuse their replacements.

// deletion says whether an old object will be deleted. A replace that a pending value caused may turn out needless, while another
// step may need the object gone. Whichever comes first decides.
type deletion int

const (
	// deletionOpen means that no step has decided yet.
	deletionOpen deletion = iota
	// deletionCancelled means that the replace has turned out needless, and the object stays.
	deletionCancelled
	// deletionCommitted means that the object has its permit, and will be deleted.
	deletionCommitted
)

// cancelDeletion keeps an old object, and reports false if its deletion has been committed already.
func (a *applier) cancelDeletion(it *item) bool {
	a.ordering.Lock()
	defer a.ordering.Unlock()
	if a.progressOf(it).deletion == deletionCommitted {
		return false
	}
	a.update(it, func(p *progress) { p.deletion = deletionCancelled })
	return true
}

// deleteBeforeCreate deletes what must be gone before an object is created: its own old object in a
// delete-first replace, the old objects whose names it takes, and what depends on those.
func (a *applier) deleteBeforeCreate(it *item, step *plan.Step) error {
	var conflicting []*item
	// A restore comes after every other step, when nothing would create a conflicting object's replacement.
	if a.progressOf(it).status != stepstatus.Done {
		conflicting = a.removals.conflicting(it, step)
	}
	if !step.Options.DeleteBeforeReplace && len(conflicting) == 0 {
		return nil
	}
	toDelete, err := a.commitDeletions(it, step, conflicting)
	if err != nil {
		return err
	}
	var own error
	if !a.removals.inDeleteOrder(toDelete, func(old *item) bool {
		err := a.progressOf(old).removeOld()
		if old == it {
			own = err
		} else if err != nil || old.declared == nil {
			a.noteError(a.withAddress(old.id.Address, a.recordEnd(old, err)))
		}
		return err == nil
	}) && own == nil {
		return errStopped
	}
	return own
}

// commitDeletions returns the items whose old objects are deleted before the create of it, and gives each its permit.
func (a *applier) commitDeletions(it *item, step *plan.Step, conflicting []*item) ([]*item, error) {
	a.ordering.Lock()
	defer a.ordering.Unlock()
	var toDelete []*item
	if step.Options.DeleteBeforeReplace {
		toDelete = append(a.deletedBefore(it), it)
		refusal, err := a.permitEarly(toDelete, it)
		if refusal.item != nil {
			a.noteResult(refusal.result)
			a.notice("replace-refused", fmt.Sprintf(
				"%s was left alone: what depends on it has to be deleted first, "+
					"and cannot come back without %s, which is not sure of its permit. "+
					"Apply what that waits for first (--target), or set deleteBeforeReplace to false.",
				it.id.Address, refusal.item.id.Address))
		}
		if err != nil {
			return nil, err
		}
	}
	// A conflicting object that cannot be deleted yet stays, since two objects may be able to share the value after all.
	for _, other := range slices.DeleteFunc(conflicting, func(other *item) bool { return !a.canDeleteEarly(other) }) {
		more := append(a.deletedBefore(other), other)
		if slices.Contains(more, it) && !step.Options.DeleteBeforeReplace {
			continue
		}
		switch _, err := a.permitEarly(more, it); {
		case err == nil:
			toDelete = append(toDelete, more...)
		case !errors.Is(err, errStopped):
			return nil, err
		}
	}
	slices.SortFunc(toDelete, compareItems)
	return slices.Compact(toDelete), nil
}

// deletedDependants returns the items whose old objects depend on that of it, and that are undeclared or replaced by deleting first.
func (a *applier) deletedDependants(it *item) []*item {
	var found []*item
	for name := range graph.Closure(a.removals.dependantsOf(program.NameOf(it.stored.Address)), a.removals.dependantsOf) {
		for _, other := range a.removals.deleting[name] {
			if other != it && (other.declared == nil || other.previewed.Step.Options.DeleteBeforeReplace) {
				found = append(found, other)
			}
		}
	}
	return found
}

// deletedBefore returns those of deletedDependants that can be deleted now.
func (a *applier) deletedBefore(it *item) []*item {
	return slices.DeleteFunc(a.deletedDependants(it), func(other *item) bool { return !a.canDeleteEarly(other) })
}

// canDeleteEarly reports whether an old object can be deleted ahead of its own step.
func (a *applier) canDeleteEarly(it *item) bool {
	createsFirst := it.declared != nil && !it.previewed.Step.Options.DeleteBeforeReplace
	if p := a.progressOf(it); p.removed || p.deletion == deletionCancelled || createsFirst {
		return false
	}
	owner, _ := a.ownerOf(it.stored, it.declared) // The preview has found it.
	return a.canConfigure(owner)
}

// canConfigure reports whether all that a provider's configuration refers to has been applied.
func (a *applier) canConfigure(name string) bool {
	return !slices.ContainsFunc(a.instancesOf(a.providerNamed(name).Dependencies), func(it *item) bool {
		return a.progressOf(it).status != stepstatus.Done
	})
}

func (a *applier) providerNamed(name string) *program.Provider {
	providers := a.Program.Describe().Providers
	return providers[slices.IndexFunc(providers, func(p *program.Provider) bool { return p.Name == name })]
}

// instancesOf returns the items of the named resources, and of all that those depend on.
func (a *applier) instancesOf(names []string) []*item {
	var items []*item
	for name := range graph.Closure(names, a.dependencies) {
		items = append(items, a.byName[name]...)
	}
	return items
}

// earlyRefusal is an item that a policy may yet refuse, with the verdicts that say so. It is zero if there is none.
type earlyRefusal struct {
	item   *item
	result *pipeline.Result
}

// permitEarly commits the deletion of the old objects of toDelete, if every step that it takes to create them again is sure of
// its permit, whatever its pending values turn out to be. The step of permitted has its permit already. The caller holds the
// ordering lock.
func (a *applier) permitEarly(toDelete []*item, permitted *item) (earlyRefusal, error) {
	fresh := slices.DeleteFunc(slices.Clone(toDelete), func(it *item) bool { return a.progressOf(it).deletion == deletionCommitted })
	needed := graph.Closure(fresh, a.prerequisites(permitted))
	permits := map[*item]pipeline.Permit{}
	for _, it := range slices.SortedFunc(maps.Keys(needed), compareItems) {
		switch p := a.progressOf(it); {
		case p.status == stepstatus.Failed || p.status == stepstatus.Refused:
			return earlyRefusal{}, errStopped
		case it == permitted || p.status == stepstatus.Done || p.deletion == deletionCommitted:
			continue
		}
		permit, result, err := a.admitEarly(it)
		if err != nil {
			return earlyRefusal{}, err
		}
		if permits[it] = permit; result.Refused() {
			return earlyRefusal{it, result}, errRefused
		}
	}
	for _, it := range fresh {
		a.update(it, func(p *progress) {
			if p.deletion = deletionCommitted; it != permitted {
				p.permit = permits[it]
			}
		})
	}
	return earlyRefusal{}, nil
}

// prerequisites returns a function that gives the steps whose refusal would stop an item's
// own. It gives the instances of each resource, and the creates of each type, only once.
func (a *applier) prerequisites(permitted *item) func(*item) []*item {
	seenNames, seenTypes := map[string]bool{}, map[string]bool{}
	var instances func(name string) []*item
	instances = func(name string) (items []*item) {
		for _, dependency := range a.awaited(name) {
			if !seenNames[dependency] {
				seenNames[dependency] = true
				items = append(append(items, a.byName[dependency]...), instances(dependency)...)
			}
		}
		return items
	}
	return func(it *item) []*item {
		switch p, resourceType := a.progressOf(it), it.id.Address.Type; {
		case it == permitted || p.status == stepstatus.Done || p.deletion == deletionCommitted:
			return nil
		case it.declared == nil && seenTypes[resourceType]:
			return nil
		case it.declared == nil: // Any new object of its type may be what takes its place.
			seenTypes[resourceType] = true
			return a.removals.created[resourceType]
		case it.previewed.Step.Options.DeleteBeforeReplace && p.deletion == deletionOpen:
			// Its own step will be refused unless its dependants are sure of their permits too.
			return append(instances(it.declared.Name), a.deletedDependants(it)...)
		default:
			return instances(it.declared.Name)
		}
	}
}

// admitEarly judges a step as the preview has it, with its provider's configuration. A blocking verdict that is undecided refuses it.
func (a *applier) admitEarly(it *item) (pipeline.Permit, *pipeline.Result, error) {
	possible, err := a.session.PossibleObjections(a.callContext, it.position)
	if err != nil {
		return pipeline.Permit{}, nil, err
	}
	others, err := a.alsoJudged(it)
	if err != nil {
		return pipeline.Permit{}, nil, err
	}
	more, err := a.pipeline.Analyze(a.callContext, live.Subjects(others))
	if err != nil {
		return pipeline.Permit{}, nil, err
	}
	possible.Add(more)
	permit, result, err := a.pipeline.Admit(a.callContext, it.previewed.Subject, possible)
	if err != nil {
		return permit, nil, err
	}
	for i, v := range result.Verdicts {
		result.Verdicts[i] = v.AsFinal()
	}
	return permit, result, nil
}

// alsoJudged returns the further steps that policies may judge when an item is applied: its provider's configuration, if that is
// still pending, the calls that it is in or uses, and the update that its replace may turn into.
func (a *applier) alsoJudged(it *item) (steps []*plan.Step, err error) {
	var name string
	var calls []string
	if it.declared != nil {
		name, calls = it.declared.Provider, it.declared.Calls
	} else {
		name, _ = a.ownerOf(it.stored, nil) // The preview has found it.
		calls = a.providerNamed(name).Calls
	}
	if a.canConfigure(name) {
		_, err = a.instances[name]()
	} else {
		steps = slices.DeleteFunc(slices.Clone(a.proposal.Plan.Providers), func(step *plan.Step) bool {
			return program.JoinModules(step.Address.Module, step.Address.Name) != name
		})
	}
	for _, call := range a.judgedCalls(calls) {
		steps = append(steps, a.callProgress[call].current())
	}
	if step := *it.previewed.Step; step.Action == resource.Replace && mayBeDropped(step.Reason) && !mustBeReplaced(it) {
		step.Action = resource.Update
		steps = append(steps, &step)
	}
	return steps, err
}
