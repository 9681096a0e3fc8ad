package stackstate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/config"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/printer"
	"github.com/codeinfra/codeinfra/internal/seal"
)

// ListStacks writes a table of the stacks of the program in dir: those that have a state in its backend, and those that have a
// file. backend is that of --backend. A stack that cannot be read is listed too, and makes an error. It needs no key.
func ListStacks(ctx context.Context, w io.Writer, dir string, described *program.Description, backend string) error {
	names, err := stackNames(ctx, dir, described, backend)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "NAME\tOBJECTS\tIN FLIGHT\tSTATE\n")
	var errs []error
	for _, name := range names {
		var summary *state.Summary
		at, err := Options{name, backend}.Location(dir, described)
		if err == nil {
			summary, err = state.Summarize(ctx, at)
		}
		switch name := printer.Printable(name); {
		case err != nil:
			errs = append(errs, err)
			fmt.Fprintf(table, "%s\t?\t?\tcannot be read\n", name)
		case summary == nil:
			fmt.Fprintf(table, "%s\t-\t-\tnot deployed\n", name)
		default:
			fmt.Fprintf(table, "%s\t%d\t%d\t%s\n", name, summary.Objects, summary.InFlight, printer.Printable(summary.Backend))
		}
	}
	return errors.Join(append(errs, table.Flush())...)
}

func stackNames(ctx context.Context, dir string, described *program.Description, backend string) ([]string, error) {
	at, err := locate(cmp.Or(backend, os.Getenv(BackendVariable), described.Backend), dir, described.Name, program.DefaultStack)
	if err != nil {
		return nil, err
	}
	names, err := state.Stacks(ctx, at)
	if err != nil {
		return nil, err
	}
	files, err := os.ReadDir(dir)
	for _, file := range files {
		rest, isOurs := strings.CutPrefix(file.Name(), "Codeinfra.")
		if name, isYAML := strings.CutSuffix(rest, ".yaml"); isOurs && isYAML && state.CheckStackName(name) == nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// RemoveStack deletes the state, and no real object. Without force, it refuses a state that tracks anything.
func (s State) RemoveStack(ctx context.Context, force bool) ([]string, error) {
	removed, err := state.Remove(ctx, s.at, force)
	lines := []string{fmt.Sprintf("Removed the state of stack %q from %s.", s.at.Stack, removed.Backend)}
	if removed.Objects+removed.InFlight > 0 {
		lines = append(lines, fmt.Sprintf("Forgot its objects (%d) and operations in flight (%d). No real object was deleted.",
			removed.Objects, removed.InFlight))
	}
	return lines, err
}

// Unlock clears the lock with the id, which a killed run has left in S3.
func (s State) Unlock(ctx context.Context, id string) ([]string, error) {
	holder, err := state.Unlock(ctx, s.at, id)
	return []string{fmt.Sprintf("Cleared the lock of %s. `codeinfra state list` shows whether it left operations in flight.", holder)}, err
}

// RotateKey encrypts the secrets of the state and of the stack's file anew, for the new key in the environment. It writes
// neither until it has decrypted both. Each is replaced atomically, and opens here with the old key or the new, so running it
// again completes a rotation that was interrupted.
func (s State) RotateKey(ctx context.Context) (lines []string, err error) {
	at := s.at
	if at.Keys, err = seal.ForRotation(at.Keys); err != nil {
		return nil, err
	}
	store, err := state.Open(ctx, at)
	if err != nil {
		return nil, err
	}
	deployed, rotated := store.Snapshot().Lineage != "", false
	file, err := config.RotateKey(ctx, at.Dir, at.Stack, at.Keys, func() (err error) {
		rotated, err = store.RotateKey(at.Keys)
		return err
	})
	if err != nil && rotated {
		err = fmt.Errorf("the state has the new key, and the stack's file still has the old one; run the command again: %w", err)
	}
	if err = errors.Join(err, store.Close()); err != nil {
		return nil, err
	}
	lines = RecoveryMessages(store)
	if rotated {
		lines = append(lines, fmt.Sprintf("Encrypted the secrets in the state of stack %q with the new key.", at.Stack))
	}
	switch {
	case file != "":
		lines = append(lines, fmt.Sprintf("Encrypted the secrets in %s with the new key. Commit that file.", file))
	case !deployed:
		return nil, s.Require(ctx)
	case !rotated:
		lines = append(lines, fmt.Sprintf("Stack %q has no secrets, so it has no key to change.", at.Stack))
	}
	return lines, nil
}
