package state

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"github.com/codeinfra/codeinfra/internal/textfile"
)

const lastUsedVersion = 1

// lastUsed is a record, in the program's folder, that a stack's objects are tracked in a database. Without it, a run
// with another backend would find no state there, and deploy everything again.
type lastUsed struct {
	Version int `json:"version"`
	// Backend describes the database for messages, without credentials.
	Backend string `json:"backend"`
	Project string `json:"project"`
	Lineage string `json:"lineage"`
	Serial  uint64 `json:"serial"`
	// LocalDigest is the digest of the local snapshot when the record was written, if there was one. It tells a stale
	// local copy from a fresh export.
	LocalDigest string `json:"leftBehind,omitempty"`
}

func (l Location) lastUsedPath() string { return filepath.Join(l.Dir, FolderName, l.Stack+".backend") }

// readLastUsed returns nil if there is no record.
func (l Location) readLastUsed() (*lastUsed, error) {
	if info, err := os.Stat(filepath.Dir(l.lastUsedPath())); l.Dir == "" || err != nil || !info.IsDir() {
		return nil, nil //nolint:nilerr // Without the folder there is no record.
	}
	text, err := readIfPresent(l.lastUsedPath())
	if err != nil || text == nil {
		return nil, err
	}
	var last lastUsed
	if err := json.Unmarshal(text, &last); err != nil || last.Version != lastUsedVersion {
		return nil, fmt.Errorf("%s is damaged, or from a newer codeinfra; "+
			"it says which backend the stack was last used with, so make sure of that, and remove it", l.lastUsedPath())
	}
	return &last, nil
}

// localDigest returns the digest of the local snapshot, or "" if there is none.
func (l Location) localDigest() string {
	snapshot, err := os.ReadFile(newFiles(l.Dir, l.Stack).snapshotPath)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256(snapshot))
}

func (l *loadedState) hasObjects() bool { return len(l.resources)+len(l.inFlight) > 0 }

// checkBackend fails if the stack's objects are known to be tracked somewhere else than in the state that was found.
func (l Location) checkBackend(ctx context.Context, found *loadedState) error {
	if l.Backend != "" && found.hasObjects() {
		return nil // The user named this backend, and it has the objects.
	}
	last, err := l.readLastUsed()
	switch {
	case err != nil:
		return err
	case last == nil:
		return l.checkNoLocalState(ctx, found)
	case found.lineage == last.Lineage && l.Backend != "":
		return nil // It is the same state, which someone has emptied since.
	case found.lineage == last.Lineage && found.serial >= last.Serial && l.localDigest() != last.LocalDigest:
		return nil // An up-to-date export has been saved as the local state since.
	case last.Project != l.Project:
		return fmt.Errorf("stack %q was last used as part of the project %q, in %s, and would be deployed a second time; "+
			"give the program that name again or, to start anew, remove %s",
			l.Stack, last.Project, last.Backend, l.lastUsedPath())
	default:
		return fmt.Errorf("stack %q was last used with another backend, %s, and would be deployed a second time; "+
			"name that with --backend or with `backend` in the program or, to start anew, remove %s",
			l.Stack, last.Backend, l.lastUsedPath())
	}
}

// checkNoLocalState fails if a database is used while a different local state has objects. Local state needs no
// lastUsed record, since it can be read directly.
func (l Location) checkNoLocalState(ctx context.Context, found *loadedState) error {
	if l.IsLocal() || l.Dir == "" {
		return nil
	}
	files := newFiles(l.Dir, l.Stack)
	if _, err := os.Stat(files.snapshotPath); err != nil {
		return nil //nolint:nilerr // A state that cannot be seen was not used from here.
	}
	var local *loadedState
	stored, err := files.load(ctx)
	if err == nil {
		local, err = stored.replay(l.Project, l.Stack)
	}
	if err != nil {
		return fmt.Errorf("stack %q also has a state in %s, which cannot be read: %w", l.Stack, files, err)
	}
	if !local.hasObjects() || local.lineage == found.lineage {
		return nil
	}
	return fmt.Errorf("stack %q was last used with another backend, the local file %s, and would be deployed a second time; "+
		"go on with --backend local, or move the state with `codeinfra state export --backend local` and `codeinfra state restore`",
		l.Stack, files)
}

// recordLastUsed writes the record if inUse is set and the backend is a database, and otherwise removes it. It ignores
// failures: if the folder cannot be written, no local state can be started in it by mistake either.
func (l Location) recordLastUsed(b backend, state *loadedState, inUse bool) {
	if l.Dir == "" {
		return
	}
	if !inUse || l.IsLocal() {
		os.Remove(l.lastUsedPath())
		return
	}
	text, err := json.Marshal(lastUsed{lastUsedVersion, b.String(), l.Project, state.lineage, state.serial, l.localDigest()})
	if cmp.Or(err, os.MkdirAll(filepath.Dir(l.lastUsedPath()), folderMode)) == nil {
		_ = textfile.Replace(l.lastUsedPath(), append(text, '\n'))
	}
}
