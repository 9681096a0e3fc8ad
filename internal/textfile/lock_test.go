package textfile_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/codeinfra/codeinfra/internal/textfile"
)

func TestLockedEditsAreAllKept(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(file, nil, 0o600), os.Symlink(file, link)); err != nil {
		t.Fatal(err)
	}
	const editors = 24
	var group errgroup.Group
	for i := range editors {
		name := []string{file, link}[i%2]
		group.Go(func() error {
			unlock, err := textfile.Lock(t.Context(), name)
			if err != nil {
				return err
			}
			defer unlock()
			text, err := textfile.ReadFile(name)
			return errors.Join(err, textfile.Replace(name, append(text, 'x')))
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(file); len(text) != editors {
		t.Errorf("%d of %d edits are kept", len(text), editors)
	}
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the folder has %v", left)
	}
}

func TestWaitingForALockCanBeCancelled(t *testing.T) {
	file := filepath.Join(t.TempDir(), "absent")
	unlock, err := textfile.Lock(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if _, err := textfile.Lock(ctx, file); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
