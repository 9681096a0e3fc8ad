package state

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"
)

// FolderName is the folder, inside the program's, that holds local state.
const FolderName = ".codeinfra"

const (
	snapshotSuffix = ".state.json"
	// reserveBytes is room for the results of the steps that are running when a disk fills up.
	reserveBytes = 256 << 10
	folderMode   = 0o700
	fileMode     = 0o600
)

// files keeps a state in the program's folder.
type files struct {
	folder, snapshotPath, journalPath, lockPath string
	// holderPath is apart from the lock, since Windows lets nobody read a locked file.
	holderPath string
	// reservePath takes up space during a run, and gives it to the rescue file when a write fails.
	reservePath string

	held    *flock.Flock
	journal *os.File
}

func newFiles(dir, stack string) *files {
	folder := filepath.Join(dir, FolderName)
	base := filepath.Join(folder, stack)
	return &files{
		folder: folder, snapshotPath: base + snapshotSuffix, journalPath: base + ".journal",
		lockPath: base + ".lock", holderPath: base + ".holder", reservePath: base + ".reserve",
	}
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

func (f *files) stacks(context.Context) ([]string, error) {
	entries, err := os.ReadDir(f.folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var stacks []string
	for _, e := range entries {
		if stack, found := strings.CutSuffix(e.Name(), snapshotSuffix); found {
			stacks = append(stacks, stack)
		}
	}
	return stacks, err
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
		if os.WriteFile(f.reservePath, make([]byte, reserveBytes), fileMode) != nil {
			os.Remove(f.reservePath) // What space there is goes to the journal.
		}
	}
	if err = appendWhole(f.journal, lines); err != nil {
		os.Remove(f.reservePath)
	}
	return err
}

// appendWhole takes back a write that fails half-way. Otherwise a step that was told
// of the failure, and so never began, could be found in flight.
func appendWhole(file *os.File, lines []byte) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err = writeAndSync(file, lines); err != nil {
		_ = file.Truncate(info.Size()) // A torn end is ignored, and a step in flight is safe.
	}
	return err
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
	os.Remove(f.reservePath)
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
