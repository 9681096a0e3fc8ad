package state

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/internal/scope"
	"github.com/codeinfra/codeinfra/engine/program"
)

// Move returns the change that gives objects other addresses, which must be free. What depended on an object still does afterwards.
func (s *Snapshot) Move(to map[ID]plan.Address) Change {
	after := func(r *Resource) plan.Address {
		if address, moves := to[r.ID]; moves {
			return address
		}
		return r.Address
	}
	// meant has the new addresses of the objects that each scoped name stands for now, without their own keys.
	meant := map[string][]plan.Address{}
	for i := range s.Resources {
		address := after(&s.Resources[i])
		address.Key = ""
		for _, name := range scope.Names(s.Resources[i].Address) {
			if known := meant[name]; len(known) == 0 || known[len(known)-1] != address {
				meant[name] = append(known, address)
			}
		}
	}
	var change Change
	for _, old := range s.Resources {
		r := old
		r.Address = after(&old)
		r.follow(meant, old.Address.Module)
		if r.ID != old.ID {
			change.Remove = append(change.Remove, old.ID)
		}
		if r.ID != old.ID || r.Parent != old.Parent || r.DeletedWith != old.DeletedWith || !slices.Equal(r.Dependencies, old.Dependencies) {
			change.Put = append(change.Put, r)
		}
	}
	return change
}

// follow rewrites the names by which r, which was in the module instance from, refers to other resources. meant is as in Move.
func (r *Resource) follow(meant map[string][]plan.Address, from string) {
	own := program.NameOf(r.Address)
	rename := func(name string) []string {
		successors := meant[scope.Name(name, from)]
		if successors == nil { // Its own instance of the component has no such object, but those of the others order its delete too.
			successors = meant[name]
		}
		var names []string
		for _, address := range successors {
			names = append(names, program.NameOf(address))
		}
		if names == nil && name != "" {
			names = []string{name}
		}
		return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == own })
	}
	// Where it is no longer certain which delete takes the object along, it gets a delete of its own.
	owners, deletedWith := meant[scope.Name(r.DeletedWith, from)], only(rename(r.DeletedWith))
	isElsewhere := func(owner plan.Address) bool { return !scope.Shared(owner.Module, r.Address.Module) }
	if slices.ContainsFunc(owners, isElsewhere) || owners == nil && deletedWith != r.DeletedWith {
		deletedWith = ""
	}
	if parents := rename(r.Parent); !slices.Contains(parents, r.Parent) {
		r.Parent = only(parents)
	}
	r.Dependencies, r.DeletedWith = renameAll(r.Dependencies, rename), deletedWith
}

// After returns the snapshot as it would be once the objects of a change are removed and put.
func (s *Snapshot) After(change Change) *Snapshot {
	replaced := map[ID]bool{}
	for _, id := range change.Remove {
		replaced[id] = true
	}
	for _, r := range change.Put {
		replaced[r.ID] = true
	}
	after := *s
	after.Resources = append(slices.DeleteFunc(slices.Clone(s.Resources), func(r Resource) bool { return replaced[r.ID] }), change.Put...)
	slices.SortFunc(after.Resources, func(a, b Resource) int { return a.Compare(b.ID) })
	return &after
}
