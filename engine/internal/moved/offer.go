package moved

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
)

// This file works out what a user has to write or run to give objects other addresses.

// Rename gives what is at one address another.
type Rename struct{ From, To plan.Address }

// Text returns the address of a resource or of a call as a moved entry has it.
func Text(address plan.Address) string {
	if address.Type == "" {
		return address.Module
	}
	return address.String()
}

// Entries returns the moved entries that make renames of objects, and the renames that no entry can make. An entry is for a whole
// call where it can be. declared are the program's instances.
func (r Result) Entries(renames []Rename, declared []plan.Address) (entries, rest []Rename) {
	o := offers{wanted: map[plan.Address]plan.Address{}, declared: byEnclosing(declared), isStored: map[plan.Address]bool{}}
	var stored []plan.Address
	for _, object := range r.Snapshot.Resources {
		stored, o.isStored[object.Address] = append(stored, object.Address), true
	}
	o.stored, o.isWanted = byEnclosing(stored), map[plan.Address]bool{}
	for _, rename := range renames {
		o.wanted[rename.From], o.isWanted[rename.To] = rename.To, true
	}
	works := map[Rename]bool{}
	for _, rename := range renames {
		if !slices.ContainsFunc(rename.widened(), func(entry Rename) bool {
			if _, tried := works[entry]; !tried {
				if works[entry] = o.works(entry); works[entry] {
					entries = append(entries, entry)
				}
			}
			return works[entry]
		}) {
			rest = append(rest, rename)
		}
	}
	return entries, rest
}

// widened returns the renames of the calls around an object that include its own, the widest first, and then its own.
func (r Rename) widened() []Rename {
	all, before, after := []Rename{r}, program.StepsOf(r.From.Module), program.StepsOf(r.To.Module)
	for same := r.From.Name == r.To.Name && r.From.Key == r.To.Key; same && min(len(before), len(after)) > 0; {
		all = slices.Insert(all, 0, Rename{plan.Address{Module: before.String()}, plan.Address{Module: after.String()}})
		same = before[len(before)-1] == after[len(after)-1]
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	return all
}

// offers is what decides whether a moved entry works.
type offers struct {
	// wanted has the new address of each object that is renamed, and isWanted holds those new addresses.
	wanted             map[plan.Address]plan.Address
	isWanted, isStored map[plan.Address]bool
	// declared and stored are results of byEnclosing.
	declared, stored map[plan.Address][]plan.Address
}

// byEnclosing returns instances by each From of a moved entry that may apply to them.
func byEnclosing(addresses []plan.Address) map[plan.Address][]plan.Address {
	found := map[plan.Address][]plan.Address{}
	for _, address := range addresses {
		whole := address
		whole.Key = ""
		froms := []plan.Address{address, whole}
		for calls := program.StepsOf(address.Module); len(calls) > 0; calls = calls[:len(calls)-1] {
			froms = append(froms, plan.Address{Module: calls.String()})
			calls[len(calls)-1].Key = ""
			froms = append(froms, plan.Address{Module: calls.String()})
		}
		for _, from := range slices.Compact(froms) {
			found[from] = append(found[from], address)
		}
	}
	return found
}

// works reports whether an entry applies to no instance of the program, and takes each object to a free address that suits it.
func (o offers) works(entry Rename) bool {
	m := program.Move{From: entry.From, To: entry.To}
	return !slices.ContainsFunc(o.declared[entry.From], func(address plan.Address) bool {
		_, applies := m.Apply(address)
		return applies
	}) && !slices.ContainsFunc(o.stored[entry.From], func(address plan.Address) bool {
		to, applies := m.Apply(address)
		wanted, isRenamed := o.wanted[address]
		return applies && (o.isStored[to] || isRenamed && wanted != to || !isRenamed && o.isWanted[to])
	})
}

// InState returns the moves of single objects, in the stored state, that make renames when they are made in order. An object that
// is in the way gets a free name first.
func (r Result) InState(renames []Rename) []Rename {
	// at has where the stored state has each object of the snapshot, and taken the names in use in either.
	at, taken := map[plan.Address]plan.Address{}, map[string]bool{}
	for _, object := range r.Snapshot.Resources {
		address := object.Address
		if written, moves := r.Moved[object.ID]; moves {
			address = written.From.Address
		}
		at[object.Address], taken[program.NameOf(address)], taken[program.NameOf(object.Address)] = address, true, true
	}
	var moves []Rename
	for _, rename := range renames {
		if from, inUse := at[rename.To]; inUse {
			aside := rename.To
			for taken[program.NameOf(aside)] {
				aside.Name += "_old"
			}
			moves, at[rename.To] = append(moves, Rename{from, aside}), aside
		}
	}
	for _, rename := range renames {
		moves = append(moves, Rename{at[rename.From], rename.To})
	}
	return moves
}
