package state

import (
	"context"
	"errors"
	"fmt"
)

// Export returns a state's stored form, with the journal applied and the secrets
// still encrypted. It reads as Read does, but needs no key, and fails if there is no state.
func Export(ctx context.Context, at Location) ([]byte, error) {
	return inspect(ctx, at, func(stored contents) ([]byte, error) {
		l, err := stored.replay(at.Project, at.Stack)
		if err != nil {
			return nil, err
		}
		if err := at.checkBackend(ctx, l); err != nil {
			return nil, err
		}
		if l.lineage == "" {
			return nil, fmt.Errorf("stack %q has none yet", at.Stack)
		}
		return l.document().marshal()
	})
}

// Restore stores the result of Export in a backend in which the stack has no objects. It needs no key.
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

func restore(ctx context.Context, b backend, at Location, restored *loadedState) error {
	if err := b.lock(ctx, describeThisProcess()); err != nil {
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
	// The journal goes first. A crash could otherwise leave it beside a snapshot that it does not continue.
	if len(stored.journal) > 0 {
		if err := present.storeIn(b); err != nil {
			return err
		}
	}
	if err := restored.storeIn(b); err != nil {
		return err
	}
	at.recordLastUsed(b, restored, restored.hasObjects())
	return nil
}

// storeIn makes l the backend's snapshot, with its secrets as they are stored.
func (l *loadedState) storeIn(b backend) error {
	text, err := l.document().marshal()
	if err != nil {
		return err
	}
	return b.replaceSnapshot(text)
}
