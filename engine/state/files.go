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

// FolderName is the folder, inside the program's, that holds local state, rescue files and assets.
const FolderName = ".codeinfra"

const (
	snapshotSuffix  = ".state.json"
	temporarySuffix = ".new"
	// reserveBytes is disk space for the results of the steps that are running when the disk fills up.
	reserveBytes = 256 << 10
	folderMode   = 0o700
	fileMode     = 0o600
)

// files is the backend that keeps a state in the program's folder.
type files struct {
	folder, snapshotPath, journalPath, lockPath string
	// holderPath describes the process that has the lock. It is a separate file, since Windows lets nobody read a
	// locked one.
	holderPath string
	// reservePath holds reserveBytes during a run. It is removed when a write fails, to make room for the rescue file.
	reservePath string

	// fileLock is nil until lock has succeeded.
	fileLock *flock.Flock
	// journal is nil until the first append after a compaction.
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
	f.fileLock = lock
	return os.WriteFile(f.holderPath, []byte(holder), fileMode)
}

// load reads the journal before the snapshot. If a writer compacts in between, the snapshot already has those entries;
// in the other order, some would be missed.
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

func (f *files) appendJournal(lines []byte) (err error) {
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
	if err = appendOrUndo(f.journal, lines); err != nil {
		os.Remove(f.reservePath)
	}
	return err
}

// appendOrUndo appends and syncs, and truncates the file again if that fails. Otherwise an operation whose Begin
// failed, and which therefore never started, could be found in flight.
func appendOrUndo(file *os.File, lines []byte) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err = writeAndSync(file, lines); err != nil {
		// If this fails too, no harm is done: a partial last line is ignored, and an operation in flight is safe.
		_ = file.Truncate(info.Size())
	}
	return err
}

func (f *files) replaceSnapshot(snapshot []byte) error {
	if err := f.closeJournal(); err != nil {
		return err
	}
	if err := replaceFile(f.snapshotPath, snapshot); err != nil {
		return err
	}
	// The parent is synced too, since the folder itself may be new.
	if err := errors.Join(syncFolder(f.folder), syncFolder(filepath.Dir(f.folder))); err != nil {
		return err
	}
	// The journal is removed, not truncated, so that a reader who has it open sees it whole.
	if err := removeIfPresent(f.journalPath); err != nil {
		return err
	}
	return syncFolder(f.folder)
}

// remove deletes the journal first, since one without its snapshot is damage.
func (f *files) remove() error {
	for _, path := range []string{f.snapshotPath + temporarySuffix, f.reservePath, f.journalPath, f.snapshotPath} {
		if err := removeIfPresent(path); err != nil {
			return err
		}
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
	if f.fileLock == nil {
		return nil
	}
	return errors.Join(f.closeJournal(), removeIfPresent(f.holderPath), f.fileLock.Unlock())
}

// replaceFile writes a file atomically. Only the holder of the lock calls it, so it can use a fixed temporary name, and
// crashes do not leave many temporary files.
func replaceFile(path string, content []byte) error {
	temporary := path + temporarySuffix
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
