package state

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

const (
	folderName = ".codeinfra"
	folderMode = 0o700
	fileMode   = 0o600
)

// files keeps a state in the program's folder.
type files struct {
	folder, snapshotPath, journalPath, lockPath string
	// holderPath is apart from the lock, since Windows lets nobody read a locked file.
	holderPath string

	held    *flock.Flock
	journal *os.File
}

func newFiles(dir, stack string) *files {
	folder := filepath.Join(dir, folderName)
	base := filepath.Join(folder, stack)
	return &files{folder: folder, snapshotPath: base + ".state.json", journalPath: base + ".journal", lockPath: base + ".lock", holderPath: base + ".holder"}
}

func (f *files) String() string { return f.snapshotPath }

func (f *files) lock(_ context.Context, holder string) error {
	if err := os.Mkdir(f.folder, folderMode); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	// The lock file is never removed: two processes could then each lock a file of that name.
	lock := flock.New(f.lockPath, flock.SetPermissions(fileMode))
	locked, err := lock.TryLock()
	if err != nil {
		return err
	}
	if !locked {
		other, _ := os.ReadFile(f.holderPath) // It may not be written yet.
		return lockedBy(string(other))
	}
	f.held = lock
	return os.WriteFile(f.holderPath, []byte(holder), fileMode)
}

// load reads the journal first. If a writer compacts in between, the snapshot
// already holds those entries; in the other order, some would be missed.
func (f *files) load(context.Context) (contents, error) {
	journal, err := readIfPresent(f.journalPath)
	if err != nil {
		return contents{}, err
	}
	snapshot, err := readIfPresent(f.snapshotPath)
	return contents{snapshot, journal}, err
}

func readIfPresent(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

func (f *files) extend(lines []byte) (err error) {
	if f.journal == nil {
		if f.journal, err = os.OpenFile(f.journalPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, fileMode); err != nil {
			return err
		}
		if err := syncFolder(f.folder); err != nil {
			return err
		}
	}
	return writeAndSync(f.journal, lines)
}

func (f *files) replace(snapshot []byte) error {
	if err := f.closeJournal(); err != nil {
		return err
	}
	if err := replaceFile(f.snapshotPath, snapshot); err != nil {
		return err
	}
	// The folder may be new itself.
	if err := errors.Join(syncFolder(f.folder), syncFolder(filepath.Dir(f.folder))); err != nil {
		return err
	}
	// The journal is removed, not truncated, so that a reader who has it open sees it whole.
	if err := removeIfPresent(f.journalPath); err != nil {
		return err
	}
	return syncFolder(f.folder)
}

func (f *files) closeJournal() error {
	journal := f.journal
	if f.journal = nil; journal == nil {
		return nil
	}
	return journal.Close()
}

func (f *files) close() error {
	if f.held == nil {
		return nil
	}
	return errors.Join(f.closeJournal(), removeIfPresent(f.holderPath), f.held.Unlock())
}

// replaceFile is for the holder of the lock, so one temporary name will do, and crashes leave no pile of them.
func replaceFile(path string, content []byte) error {
	temporary := path + ".new"
	if err := removeIfPresent(temporary); err != nil {
		return err
	}
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err != nil {
		return err
	}
	if err := errors.Join(writeAndSync(file, content), file.Close()); err != nil {
		os.Remove(temporary)
		return err
	}
	return os.Rename(temporary, path)
}

func removeIfPresent(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func writeAndSync(file *os.File, content []byte) error {
	if _, err := file.Write(content); err != nil {
		return err
	}
	return file.Sync()
}

// syncFolder makes the names in a folder durable. Windows has no call for it.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}
