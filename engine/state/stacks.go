package state

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/codeinfra/codeinfra/internal/diag"
)

// Require fails unless the stack has a state, which one that was destroyed still has.
// It is for a command that would do nothing, and succeed, on a misspelt name. It writes nothing and needs no key.
func Require(ctx context.Context, at Location) error {
	b, err := at.connect(ctx)
	if err != nil {
		return err
	}
	stacks, err := b.stacks(ctx)
	if err == nil && !slices.Contains(stacks, at.Stack) {
		var stored contents
		// A state that has lost its snapshot is damaged, which the caller will find.
		if stored, err = b.load(ctx); err == nil && stored.snapshot == nil && len(stored.journal) == 0 {
			err = at.missing(ctx, b, stacks)
			return errors.Join(err, b.close())
		}
	}
	if err = errors.Join(err, b.close()); err != nil {
		return fmt.Errorf("cannot read the state in %s: %w", b, err)
	}
	return nil
}

func (l Location) missing(ctx context.Context, b backend, stacks []string) error {
	if err := l.checkBackend(ctx, newLedger(l.Project, l.Stack)); err != nil {
		return err
	}
	hint := "no stack of the project has been deployed with this backend"
	if len(stacks) > 0 {
		hint = diag.Suggest(l.Stack, stacks)
	}
	return diag.Errorf(diag.Config, diag.Position{}, "stack %q has no state in %s", l.Stack, b).WithHint("%s", hint)
}

// Restore stores what Export returned, in a backend where the stack has no objects. It needs no key.
func Restore(ctx context.Context, at Location, exported []byte) error {
	restored, err := contents{snapshot: append([]byte{}, exported...)}.replay(at.Project, at.Stack)
	if err != nil {
		return fmt.Errorf("this is not an export of the stack: %w", err)
	}
	b, err := at.connect(ctx)
	if err != nil {
		return err
	}
	if err := errors.Join(restore(ctx, b, at, restored), b.close()); err != nil {
		return fmt.Errorf("cannot restore the state in %s: %w", b, err)
	}
	return nil
}

func restore(ctx context.Context, b backend, at Location, restored *ledger) error {
	if err := b.lock(ctx, thisProcess()); err != nil {
		return err
	}
	stored, err := b.load(ctx)
	if err != nil {
		return err
	}
	present, err := stored.replay(at.Project, at.Stack)
	if err != nil {
		return err
	}
	if present.hasObjects() {
		return fmt.Errorf("stack %q has objects there, which would no longer be tracked", at.Stack)
	}
	text, err := restored.document().marshal()
	if err == nil {
		err = b.replace(text)
	}
	if err == nil {
		at.noteUse(b, restored, restored.hasObjects())
	}
	return err
}
