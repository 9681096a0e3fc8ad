package stackstate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// edit runs change while it holds the state's lock, and returns the lines that say what was done.
func (s State) edit(ctx context.Context, change func(state.Journal, stateView) ([]string, error)) ([]string, error) {
	store, err := state.Open(ctx, s.at)
	if err != nil {
		return nil, err
	}
	lines, err := change(store, viewOf(store.Snapshot()))
	return append(RecoveryMessages(store), lines...), errors.Join(err, store.Close())
}

// pick returns the object among ids, which share an address, that has the deposed key. An empty key means the current
// object.
func (v stateView) pick(ids []state.ID, deposed string) (state.ID, error) {
	var keys []string
	for _, id := range ids {
		if id.Deposed == deposed {
			return id, nil
		}
		if id.Deposed != "" {
			keys = append(keys, id.Deposed)
		}
	}
	address := v.label(state.ID{Address: ids[0].Address})
	if deposed == "" {
		return state.ID{}, diag.Errorf(diag.Config, diag.Position{}, "%s needs --deposed KEY", address).
			WithHint("%s", diag.Suggest("", keys))
	}
	return state.ID{}, diag.Errorf(diag.Config, diag.Position{}, "--deposed %s matches nothing at %s", deposed, address).
		WithHint("%s", diag.Suggest(deposed, keys))
}

// Remove forgets an object, or all those of a resource with instance keys or of a component, and deletes nothing. It forgets none
// if one has an operation in flight or, without force, is protected.
func (s State) Remove(ctx context.Context, address, deposed string, force bool) ([]string, error) {
	return s.edit(ctx, func(journal state.Journal, v stateView) ([]string, error) {
		ids, err := v.objectsAt(address)
		if err == nil {
			ids[0], err = v.pick(ids, deposed)
			ids = ids[:1]
		} else if deposed == "" {
			ids, err = v.objectsUnder(address)
		}
		if err != nil {
			return nil, err
		}
		var done []string
		for _, id := range ids {
			if operation, found := v.operationOn(id); found {
				return nil, v.inFlightError(operation)
			}
			if r, _ := v.tracked(id); r.Protect && !force {
				return nil, refusal("%s is protected", v.label(id)).WithHint("--force forgets it all the same")
			}
			done = append(done, fmt.Sprintf("Forgot %s. The real object was not deleted.", v.label(id)))
		}
		return done, journal.Record(state.Change{Remove: ids})
	})
}

func (v stateView) inFlightError(operation state.Operation) error {
	return refusal("the %s of %s is in flight", operation.Action, v.label(operation.ID)).
		WithHint("look at the real object, and run `codeinfra state settle` first")
}

// Settle clears an operation in flight, and changes nothing else. The deposed
// key is needed only where an address has several.
func (s State) Settle(ctx context.Context, address, deposed string) ([]string, error) {
	return s.edit(ctx, func(journal state.Journal, v stateView) ([]string, error) {
		ids, err := v.objectsAt(address)
		if err != nil {
			return nil, err
		}
		ids = slices.DeleteFunc(ids, func(id state.ID) bool {
			_, found := v.operationOn(id)
			return !found
		})
		if len(ids) == 0 {
			return nil, diag.Errorf(diag.Config, diag.Position{}, "%s has no operation in flight", v.masker.Mask(address))
		}
		if len(ids) == 1 && deposed == "" {
			deposed = ids[0].Deposed
		}
		id, err := v.pick(ids, deposed)
		if err != nil {
			return nil, err
		}
		operation, _ := v.operationOn(id)
		advice := "`codeinfra refresh` reads what became of the object."
		if operation.Action == resource.Create {
			advice = "If the object was made, give the resource the `import` option, or `codeinfra up` makes another."
		}
		done := fmt.Sprintf("Settled the %s of %s.", operation.Action, v.label(id))
		return []string{done, advice}, journal.Finish(operation, state.Change{})
	})
}
