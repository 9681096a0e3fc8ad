package engine

import (
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/compare"
	"github.com/codeinfra/codeinfra/engine/internal/parallel"
	"github.com/codeinfra/codeinfra/engine/internal/scope"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// deletesOld reports whether a step deletes an existing object.
func deletesOld(step *plan.Step) bool {
	return step.Action == resource.Delete || step.Action == resource.Replace && !step.Options.ForgetsReplaced
}

// spreadCreateFirst makes a replace create first where an object that depends on it would be replaced that way, as
// Terraform does. That object lives until its own step, or to the end of the run, and so must what it depends on.
func (p *previewer) spreadCreateFirst() {
	var needed []string
	for _, it := range p.items {
		step, asked := it.previewed.Step, it.options.DeleteBeforeReplace
		if step.Action == resource.Replace && deletesOld(step) && !step.Options.DeleteBeforeReplace ||
			it.stored != nil && asked != nil && !*asked {
			needed = append(needed, it.stored.Dependencies...)
		}
	}
	outliving := graph.Closure(needed, func(name string) (dependencies []string) {
		for _, stored := range p.storedAs[name] {
			dependencies = append(dependencies, stored.Dependencies...)
		}
		return dependencies
	})
	for _, it := range p.items {
		step := it.previewed.Step
		deletesFirstByDefault := step.Options.DeleteBeforeReplace && !p.savedOrder[it.id.Address] &&
			it.options.DeleteBeforeReplace == nil
		if deletesFirstByDefault && outliving[program.NameOf(it.stored.Address)] {
			step.Options.DeleteBeforeReplace = false
		}
	}
}

// removalPlan is how the old objects of a proposal depend on one another. Its names are those in the state.
type removalPlan struct {
	// deleting maps a resource's name to the items whose old objects are to be deleted.
	deleting map[string][]*item
	// dependants maps a resource's name to the names of those that depend on it.
	dependants map[string][]string
	// cascaded maps an old object to those that its delete removes too (deletedWith), and isCascaded holds all of those.
	cascaded   map[*item][]*item
	isCascaded map[*item]bool
	// replacePaths has, by type and then by their text, the paths that force a replace.
	replacePaths map[string]map[string]resource.Path
	// releasing maps a value at such a path to the old objects that give it up.
	releasing map[uniqueValue][]*item
	// created maps a type to the instances that are new.
	created map[string][]*item
}

// uniqueValue is a value that may have to be unique among the objects of a type, such as a name.
type uniqueValue struct{ resourceType, path, digest string }

func planRemovals(items []*item, stored []state.Resource) removalPlan {
	r := removalPlan{
		deleting: map[string][]*item{}, dependants: map[string][]string{}, cascaded: map[*item][]*item{}, isCascaded: map[*item]bool{},
		replacePaths: map[string]map[string]resource.Path{}, releasing: map[uniqueValue][]*item{}, created: map[string][]*item{},
	}
	for _, record := range stored {
		for _, name := range record.Dependencies {
			r.dependants[name] = slices.Compact(append(r.dependants[name], program.NameOf(record.Address)))
		}
	}
	byName := map[string][]*item{}
	for _, it := range items {
		resourceType := it.id.Address.Type
		if it.stored != nil {
			for _, name := range scope.Names(it.stored.Address) {
				byName[name] = append(byName[name], it)
			}
		}
		if it.previewed.Step.Action == resource.Create {
			r.created[resourceType] = append(r.created[resourceType], it)
		}
		for _, path := range knownReplacePaths(it) {
			if r.replacePaths[resourceType] == nil {
				r.replacePaths[resourceType] = map[string]resource.Path{}
			}
			r.replacePaths[resourceType][path.String()] = path
		}
	}
	for _, it := range items {
		if deletesOld(it.previewed.Step) {
			r.addDeletion(it, byName[scope.Name(it.stored.DeletedWith, it.stored.Address.Module)])
		}
	}
	return r
}

// addDeletion records an item whose old object is deleted. owners are the instances of the resource that it is deleted with.
func (r removalPlan) addDeletion(it *item, owners []*item) {
	name := program.NameOf(it.stored.Address)
	r.deleting[name] = append(r.deleting[name], it)
	released := knownReplacePaths(it)
	if it.declared == nil {
		released = slices.Collect(maps.Values(r.replacePaths[it.id.Address.Type]))
		// Of several instances, it is not known which one takes it along.
		if len(owners) == 1 && owners[0].previewed.Step.Action == resource.Delete && owners[0] != it {
			r.cascaded[owners[0]], r.isCascaded[it] = append(r.cascaded[owners[0]], it), true
		}
	}
	for _, path := range released {
		if v, _ := path.Get(it.prior.Value); !v.IsEmpty() {
			key := uniqueValue{it.id.Address.Type, path.String(), compare.Digest(v)}
			r.releasing[key] = append(r.releasing[key], it)
		}
	}
}

// maxConflicting is how many old objects may share a value that still counts as a name.
const maxConflicting = 8

// conflicting returns the old objects that give up a value which a new one takes, as when two resources swap names. For a create,
// an undeclared object is left out: the create may be its rename, and failing on the name is better than losing its data.
func (r removalPlan) conflicting(it *item, step *plan.Step) []*item {
	var found []*item
	for text, path := range r.replacePaths[it.id.Address.Type] {
		v, _ := path.Get(step.Properties())
		conflicting := r.releasing[uniqueValue{it.id.Address.Type, text, compare.Digest(v)}]
		if len(conflicting) > maxConflicting {
			continue
		}
		changes := slices.ContainsFunc(step.Options.ReplacePaths, func(own resource.Path) bool { return slices.Equal(own, path) })
		for _, other := range conflicting {
			if other != it && (changes || other.declared != nil && step.Action == resource.Create) {
				found = append(found, other)
			}
		}
	}
	slices.SortFunc(found, compareItems)
	return slices.Compact(found)
}

func (r removalPlan) dependantsOf(name string) []string { return r.dependants[name] }

// inDeleteOrder visits each item once all that depend on it have succeeded, directly or through a resource that stays.
func (r removalPlan) inDeleteOrder(items []*item, visit func(*item) bool) bool {
	byName := map[string][]*item{}
	for _, it := range items {
		name := program.NameOf(it.stored.Address)
		byName[name] = append(byName[name], it)
	}
	involved := graph.Closure(slices.Collect(maps.Keys(byName)), r.dependantsOf)
	return parallel.Walk(slices.Sorted(maps.Keys(involved)), r.dependantsOf, func(name string) bool {
		return parallel.All(byName[name], visit)
	})
}
