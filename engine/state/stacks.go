package state

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/codeinfra/codeinfra/internal/diag"
)

// Require fails unless the stack has a state; a destroyed stack still has one. It is for commands that would otherwise
// do nothing, and succeed, on a misspelt stack name. It writes nothing and needs no key.
func Require(ctx context.Context, at Location) error {
	b, err := at.connect(ctx)
	if err != nil {
		return err
	}
	stacks, err := b.stacks(ctx)
	if err == nil && !slices.Contains(stacks, at.Stack) {
		var stored contents
		// A journal without a snapshot counts as a state here. It is damaged, which the caller will find on opening it.
		if stored, err = b.load(ctx); err == nil && stored.snapshot == nil && len(stored.journal) == 0 {
			err = at.missingStackError(ctx, b, stacks)
			return errors.Join(err, b.close())
		}
	}
	if err = errors.Join(err, b.close()); err != nil {
		return fmt.Errorf("cannot read the state in %s: %w", b, err)
	}
	return nil
}

// missingStackError returns the error for a stack without a state, given the stacks that have one.
func (l Location) missingStackError(ctx context.Context, b backend, stacks []string) error {
	if err := l.checkBackend(ctx, newLoadedState(l.Project, l.Stack)); err != nil {
		return err
	}
	hint := "no stack of the project has been deployed with this backend"
	if len(stacks) > 0 {
		hint = diag.Suggest(l.Stack, stacks)
	}
	return diag.Errorf(diag.Config, diag.Position{}, "stack %q has no state in %s", l.Stack, b).WithHint("%s", hint)
}

// Summary describes one stack's state.
type Summary struct {
	Objects, InFlight int
	// Backend describes where the state is, without credentials.
	Backend string
}

// Stacks returns the sorted names of the project's stacks that have a state in the backend. at.Stack may be any valid name.
func Stacks(ctx context.Context, at Location) ([]string, error) {
	b, err := at.connect(ctx)
	if err != nil {
		return nil, err
	}
	stacks, err := b.stacks(ctx)
	if err = errors.Join(err, b.close()); err != nil {
		return nil, fmt.Errorf("cannot list the stacks in %s: %w", b, err)
	}
	slices.Sort(stacks)
	return stacks, nil
}

// Summarize reads as Read does, but needs no key. It returns nil if there is no state.
func Summarize(ctx context.Context, at Location) (*Summary, error) {
	return inspectIn(ctx, at, func(b backend, stored contents) (*Summary, error) {
		l, err := stored.replay(at.Project, at.Stack)
		if err == nil {
			err = at.checkBackend(ctx, l)
		}
		if err != nil || l.lineage == "" {
			return nil, err
		}
		return &Summary{len(l.resources), len(l.inFlight), b.String()}, nil
	})
}

// Remove deletes a stack's state, under its lock, and returns what it held. Without force, it refuses one that has objects
// or operations in flight, or that is damaged. It needs no key.
func Remove(ctx context.Context, at Location, force bool) (Summary, error) {
	if err := Require(ctx, at); err != nil {
		return Summary{}, err
	}
	b, err := at.connect(ctx)
	if err != nil {
		return Summary{}, err
	}
	removed, err := remove(ctx, b, at, force)
	if err = errors.Join(err, b.close()); err != nil {
		return Summary{}, fmt.Errorf("cannot remove stack %q from %s: %w", at.Stack, b, err)
	}
	return removed, nil
}

func remove(ctx context.Context, b backend, at Location, force bool) (Summary, error) {
	removed := Summary{Backend: b.String()}
	if err := b.lock(ctx, describeThisProcess()); err != nil {
		return removed, err
	}
	var l *loadedState
	var recovered contents
	var rescued []string
	stored, err := b.load(ctx)
	if err == nil {
		recovered, rescued, err = stored.withRescued(at)
	}
	if err == nil {
		l, err = recovered.replay(at.Project, at.Stack)
	}
	switch {
	case err != nil && !force:
		return removed, fmt.Errorf("%w; --force removes it all the same", err)
	case err != nil:
	case l.hasObjects() && !force:
		return removed, fmt.Errorf("it tracks objects (%d) or operations in flight (%d); "+
			"run `codeinfra destroy` first, or give --force to forget them and delete nothing", len(l.resources), len(l.inFlight))
	default:
		removed.Objects, removed.InFlight = len(l.resources), len(l.inFlight)
		// Otherwise a crash in b.remove could leave the snapshot without its journal, which would be an earlier state.
		if len(stored.journal) > 0 {
			if err := l.storeIn(b); err != nil {
				return removed, err
			}
		}
	}
	if err := b.remove(); err != nil {
		return removed, err
	}
	// If this was the old copy of a stack that has moved, the record still guards the new one.
	if last, _ := at.readLastUsed(); last != nil && last.Backend == b.String() && last.Project == at.Project {
		rescued = append(rescued, at.lastUsedPath())
	}
	for _, path := range rescued {
		os.Remove(path)
	}
	return removed, nil
}
