// Package moved works out which stored objects the moved entries of a program give other addresses.
//
// This package is not part of the promised Go API, and may change in any release.
package moved

import (
	"cmp"
	"errors"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Object is a stored object that a chain of moves applies to.
type Object struct {
	From state.ID
	To   plan.Address
	// Chain has the moves in the order in which they apply. It is not empty.
	Chain []*program.Move
}

// Errorf returns an error at the first of the object's moves.
func (o Object) Errorf(format string, arguments ...any) *diag.Error {
	at := o.Chain[0].At
	err := diag.Errorf(diag.Input, diag.Position{File: at.File, Line: at.Line}, format, arguments...)
	err.Source = at.Text
	return err
}

// Result is what the moves of a program do to a state.
type Result struct {
	// Snapshot is the state after Change, which makes the moves.
	Snapshot *state.Snapshot
	Change   state.Change
	// Moved has the objects that move, by their new ids.
	Moved map[state.ID]Object
	// Blocked has those that stay because their new addresses are in use, by their present ids.
	Blocked map[state.ID]Object

	bySource index
}

// MayMove reports whether a move names the resource of an address, or a call around it, whatever their keys.
func (r Result) MayMove(address plan.Address) bool { return len(r.bySource.candidates(address)) > 0 }

// Next returns the first move that an object at an address would make, if there is one.
func (r Result) Next(address plan.Address) (Object, bool) {
	object := Object{From: state.ID{Address: address}, To: address}
	moves := r.bySource.advance(&object)
	return object, moves
}

// Apply follows the moves for each object. Of several objects that lead to one address, the nearest gets it.
func Apply(moves []program.Move, snapshot *state.Snapshot) (Result, error) {
	result := Result{Snapshot: snapshot, Moved: map[state.ID]Object{}, Blocked: map[state.ID]Object{}}
	if len(moves) == 0 {
		return result, nil
	}
	result.bySource = newIndex(moves)
	taken := map[state.ID]bool{}
	var objects []Object
	var errs []error
	for _, stored := range snapshot.Resources {
		object, err := result.bySource.follow(stored.ID)
		if taken[stored.ID], errs = true, append(errs, err); err == nil && len(object.Chain) > 0 {
			objects = append(objects, object)
		}
	}
	slices.SortStableFunc(objects, func(a, b Object) int { return cmp.Compare(len(a.Chain), len(b.Chain)) })
	to := map[state.ID]plan.Address{}
	for _, object := range objects {
		if id := (state.ID{Address: object.To, Deposed: object.From.Deposed}); taken[id] {
			result.Blocked[object.From] = object
		} else {
			result.Moved[id], taken[id], to[object.From] = object, true, object.To
		}
	}
	if len(to) > 0 {
		result.Change = snapshot.Move(to)
		result.Snapshot = snapshot.After(result.Change)
	}
	return result, errors.Join(errs...)
}

// index has the moves by the whole address of their From, without keys. Those of one instance come first.
type index map[string][]*program.Move

func newIndex(moves []program.Move) index {
	x := index{}
	for _, ofOneInstance := range []bool{true, false} {
		for i, m := range moves {
			from := m.From
			from.Module = program.JoinModules(m.Module, from.Module)
			name := program.NameOf(from)
			if from.Type == "" {
				name = plan.WithoutKeys(from.Module)
			}
			if m.IsOfOneInstance() == ofOneInstance {
				x[name] = append(x[name], &moves[i])
			}
		}
	}
	return x
}

// follow applies moves to an object until none is left that applies. Each applies once at most.
func (x index) follow(id state.ID) (Object, error) {
	object, visited := Object{From: id, To: id.Address}, []plan.Address{id.Address}
	for x.advance(&object) {
		if slices.Contains(visited, object.To) {
			return object, object.Errorf("the moves form a cycle, which leads back to %s", program.NameOf(object.To)).
				WithHint("remove them; if objects have swapped their addresses, the next run says how to move them")
		}
		visited = append(visited, object.To)
	}
	return object, nil
}

// candidates returns the moves that may apply to an address, the closest first: its resource before its call, and an inner call
// before an outer one.
func (x index) candidates(address plan.Address) []*program.Move {
	candidates := x[program.NameOf(address)]
	for calls := program.StepsOf(plan.WithoutKeys(address.Module)); len(calls) > 0; calls = calls[:len(calls)-1] {
		candidates = slices.Concat(candidates, x[calls.String()])
	}
	return candidates
}

// advance applies the move that names an object most closely.
func (x index) advance(object *Object) bool {
	for _, m := range x.candidates(object.To) {
		if to, applies := m.Apply(object.To); applies && !slices.Contains(object.Chain, m) {
			object.To, object.Chain = to, append(object.Chain, m)
			return true
		}
	}
	return false
}
