package state

import (
	"context"
	"errors"
	"fmt"
)

// Open locks a state for writing, without waiting, and recovers it from its journal and its rescue files. Apart from
// rescued results, nothing is stored before the first write. The context applies only to opening: writes go on after it
// is cancelled.
func Open(ctx context.Context, at Location) (*Store, error) {
	b, err := at.connect(ctx)
	if err != nil {
		return nil, err
	}
	s, err := open(ctx, b, at)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the state in %s: %w", b, err), b.close())
	}
	return s, nil
}

func open(ctx context.Context, b backend, at Location) (*Store, error) {
	if err := b.lock(ctx, describeThisProcess()); err != nil {
		return nil, err
	}
	stored, err := b.load(ctx)
	if err != nil {
		return nil, err
	}
	stored, rescued, err := stored.withRescued(at)
	if err != nil {
		return nil, err
	}
	l, c, err := stored.decode(at.Project, at.Stack, at.Keys)
	if err == nil {
		err = at.checkBackend(ctx, l)
	}
	if err == nil && len(rescued) > 0 {
		err = storeRescued(b, stored, rescued)
	}
	if err != nil {
		return nil, err
	}
	hasJournal := len(stored.journal) > 0
	return &Store{
		at: at, backend: b, state: l, codec: c, synced: l.serial, hasJournal: hasJournal, appendable: stored.snapshot != nil && !hasJournal,
		rescue: rescue{stack: at.Stack, folders: at.rescueFolders()}, recovered: rescued,
	}, nil
}

// Read returns a state as it was at one moment, even while another process
// writes to it, and an empty one if there is none. It takes no lock and writes nothing.
func Read(ctx context.Context, at Location) (*Snapshot, error) {
	return inspect(ctx, at, func(stored contents) (*Snapshot, error) {
		l, _, err := stored.decode(at.Project, at.Stack, at.Keys)
		if err != nil {
			return nil, err
		}
		return l.snapshot(), at.checkBackend(ctx, l)
	})
}

// read returns the decrypted state that c holds.
func (c contents) read(at Location) (*Snapshot, error) {
	l, _, err := c.decode(at.Project, at.Stack, at.Keys)
	if err != nil {
		return nil, err
	}
	return l.snapshot(), nil
}

// inspect loads a state without locking it, applies its rescue files in memory, and passes the contents to interpret.
func inspect[T any](ctx context.Context, at Location, interpret func(contents) (T, error)) (T, error) {
	return inspectIn(ctx, at, func(_ backend, stored contents) (T, error) { return interpret(stored) })
}

// inspectIn is inspect for a caller that describes the backend, which is closed by then.
func inspectIn[T any](ctx context.Context, at Location, interpret func(backend, contents) (T, error)) (result T, err error) {
	b, err := at.connect(ctx)
	if err != nil {
		return result, err
	}
	stored, err := b.load(ctx)
	if err = errors.Join(err, b.close()); err == nil {
		stored, _, err = stored.withRescued(at)
	}
	if err == nil {
		result, err = interpret(b, stored)
	}
	if err != nil {
		return result, fmt.Errorf("cannot read the state in %s: %w", b, err)
	}
	return result, nil
}
