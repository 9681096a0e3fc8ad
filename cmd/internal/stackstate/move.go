package stackstate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Move gives an instance, a resource or a component another address, in one journal entry. Deposed objects move along, and
// what depended on the old address depends on the new one.
func (s State) Move(ctx context.Context, from, to string) ([]string, error) {
	return s.edit(ctx, func(journal state.Journal, v stateView) ([]string, error) {
		m, err := v.newMove(from, to)
		if err != nil {
			return nil, err
		}
		var lines []string
		for _, id := range m.sources {
			lines = append(lines, fmt.Sprintf("Moved %s to %s.", v.label(id), v.label(m.targets[id])))
		}
		return append(lines, "Change the program to match before the next `codeinfra up`."), journal.Record(m.change(v.Resources))
	})
}

// move is a checked request to move objects.
type move struct {
	// from and to are both resources or both calls.
	from, to plan.Address
	// single means that one of them ends in a key, so that each is one instance. Otherwise all instances move, and keep their keys.
	single  bool
	sources []state.ID
	targets map[state.ID]state.ID
	// fromName and toName are from and to without any key, as dependencies name them.
	fromName, toName string
	// moved and remaining hold the names of the resources that lose an object, and of those with an object that stays.
	moved, remaining map[string]bool
}

func refusal(format string, arguments ...any) *diag.Error {
	return diag.Errorf(diag.Config, diag.Position{}, format, arguments...)
}

func (v stateView) newMove(fromText, toText string) (*move, error) {
	covered, err := v.objectsUnder(fromText)
	if err != nil {
		return nil, err
	}
	m := &move{targets: map[state.ID]state.ID{}}
	m.from, _ = v.parseAddress(fromText) // objectsUnder has parsed it.
	if m.to, err = v.parseAddress(toText); err != nil {
		return nil, err
	}
	switch {
	case isCall(m.from) != isCall(m.to):
		return nil, refusal("a resource moves to a resource's address, and a component to a component's").
			WithHint("to move a resource into a component, give its whole new address, such as module.site.aws_s3_bucket.pages")
	case m.from.Type != m.to.Type || m.from.Data != m.to.Data:
		return nil, refusal("a move cannot change the type of %s", v.masker.Mask(fromText))
	case m.from == m.to:
		return nil, refusal("the two addresses are the same")
	}
	m.single, m.fromName, m.toName = lastKey(m.from)+lastKey(m.to) != "", nameOf(m.from), nameOf(m.to)
	for _, id := range covered {
		if address, moves := m.apply(id.Address); moves {
			m.sources, m.targets[id] = append(m.sources, id), state.ID{Address: address, Deposed: id.Deposed}
		}
	}
	if len(m.sources) == 0 {
		return nil, refusal("%s has instance keys, and %s is one instance", v.masker.Mask(fromText), v.masker.Mask(toText)).
			WithHint("give the key of the instance to move, or give no key in either address")
	}
	return m, v.checkTargets(m)
}

// nameOf returns the address of a resource or of a call without any key.
func nameOf(address plan.Address) string {
	if isCall(address) {
		return plan.WithoutKeys(address.Module)
	}
	return program.NameOf(address)
}

// apply returns the new address of an instance that m.from covers. It reports false for one that has a key where a single
// instance without one is to move.
func (m *move) apply(address plan.Address) (plan.Address, bool) {
	if isCall(m.from) {
		rest, _ := below(m.from.Module, address.Module)
		address.Module = m.to.Module + rest
		return address, !m.single || !strings.HasPrefix(rest, "[")
	}
	if m.single {
		return m.to, address.Key == m.from.Key
	}
	address.Module, address.Name = m.to.Module, m.to.Name
	return address, true
}

// checkTargets refuses a move of an object in flight, and one to an address that is in use.
func (v stateView) checkTargets(m *move) error {
	occupied := map[plan.Address]bool{}
	for _, id := range v.ids() {
		if _, moves := m.targets[id]; !moves {
			occupied[id.Address] = true
		}
	}
	for _, operation := range v.InFlight {
		if _, moves := m.targets[operation.ID]; moves {
			return v.inFlightError(operation)
		}
	}
	for _, id := range m.sources {
		if target := m.targets[id].Address; occupied[target] {
			return refusal("%s is in the state already", v.label(state.ID{Address: target})).
				WithHint("move that object away first, or forget it with `codeinfra state rm`")
		}
	}
	return nil
}

// change returns the edit that makes the move.
func (m *move) change(resources []state.Resource) state.Change {
	m.moved, m.remaining = map[string]bool{}, map[string]bool{}
	for _, r := range resources {
		if _, moves := m.targets[r.ID]; moves {
			m.moved[program.NameOf(r.Address)] = true
		} else {
			m.remaining[program.NameOf(r.Address)] = true
		}
	}
	change := state.Change{Remove: m.sources}
	for _, old := range resources {
		r := m.withReferences(old)
		target, moves := m.targets[old.ID]
		if moves {
			r.ID = target
		}
		if moves && isCall(m.from) {
			r.Provider = m.rename(r.Provider) // A component's own provider is named after it.
		}
		own := program.NameOf(r.Address)
		r.Dependencies = slices.DeleteFunc(r.Dependencies, func(name string) bool { return name == own })
		for _, name := range []*string{&r.Parent, &r.DeletedWith} {
			if *name == own {
				*name = ""
			}
		}
		if moves || r.Parent != old.Parent || r.DeletedWith != old.DeletedWith || !slices.Equal(r.Dependencies, old.Dependencies) {
			change.Put = append(change.Put, r)
		}
	}
	return change
}

// withReferences returns r with the names that its dependencies, its parent and deletedWith have after the move.
func (m *move) withReferences(r state.Resource) state.Resource {
	var dependencies []string
	for _, name := range r.Dependencies {
		dependencies = append(dependencies, m.successors(r, name)...)
	}
	if !slices.Equal(dependencies, r.Dependencies) {
		slices.Sort(dependencies)
	}
	r.Dependencies, r.Parent = slices.Compact(dependencies), m.successors(r, r.Parent)[0]
	// Where it is no longer known which delete takes the object along, it gets a delete of its own.
	if owners := m.successors(r, r.DeletedWith); len(owners) == 1 {
		r.DeletedWith = owners[0]
	} else {
		r.DeletedWith = ""
	}
	return r
}

// successors returns the names of the resources that have the objects which r knew by name. There are two, the old one first,
// where only some of those objects move.
func (m *move) successors(r state.Resource, name string) []string {
	renamed := m.rename(name)
	_, moves := m.targets[r.ID]
	_, inSameCall := below(m.fromName, plan.WithoutKeys(r.Address.Module))
	switch {
	case renamed == name:
		return []string{name}
	case isCall(m.from) && moves:
		// Within a component, a name means the resource in the same instance.
		return []string{renamed}
	case isCall(m.from) && inSameCall, !m.moved[name]:
		return []string{name}
	case m.remaining[name]:
		return []string{name, renamed}
	default:
		return []string{renamed}
	}
}

// rename returns what a name without keys becomes if its objects move.
func (m *move) rename(name string) string {
	if rest, found := below(m.fromName, name); found && isCall(m.from) == (rest != "") {
		return m.toName + rest
	}
	return name
}
