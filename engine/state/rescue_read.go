package state

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// withRescued returns the contents with the results of this state's rescue files applied, and those files.
func (c contents) withRescued(at Location) (_ contents, files []string, err error) {
	if c.snapshot == nil || !slices.ContainsFunc(at.rescueFolders(), func(folder string) bool { return mayHoldRescue(folder, at.Stack) }) {
		return c, nil, nil
	}
	l, err := c.replay(at.Project, at.Stack)
	if err != nil {
		return c, nil, err
	}
	for _, folder := range at.rescueFolders() {
		path := filepath.Join(folder, rescueName(at.Stack, l.lineage))
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if err := l.applyRescueFile(path); err != nil {
			return c, nil, fmt.Errorf("the rescue file %s: %w", path, err)
		}
		files = append(files, path)
	}
	if len(files) == 0 {
		return c, nil, nil
	}
	snapshot, err := l.document().marshal()
	return contents{snapshot: snapshot}, files, err
}

// mayHoldRescue reports whether a folder has any rescue file for a stack of this name. The check is cheap, and saves
// most runs a second replay of their state.
func mayHoldRescue(folder, stack string) bool {
	entries, _ := os.ReadDir(folder) // Nothing was written to a folder that cannot be read.
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return strings.HasPrefix(e.Name(), stack+".") && strings.HasSuffix(e.Name(), rescueSuffix)
	})
}

// applyRescueFile applies each result whose operation is still in flight. Other runs may have written to the state
// since, so it matches by operation and not by serial. Applying a file twice changes nothing. It fails if the file has
// a created object that it cannot apply and that the state does not track.
func (l *loadedState) applyRescueFile(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	entries, err := parseJournal(text)
	if err != nil {
		return err
	}
	var untracked []string
	for _, e := range entries {
		if e.Lineage != l.lineage || !e.hasResult() || slices.Contains(e.Put, nil) {
			return errors.New("it is damaged: an entry is no result of this state")
		}
		// All secrets of a state must share one key, so a result with another key cannot be applied.
		if l.checkNext(e) == nil && (e.Key == "" || l.key == "" || e.Key == l.key) {
			e.Serial = l.serial + 1
			l.apply(e)
		} else if e.Finish.Action == resource.Create && !l.tracks(e.object()) {
			untracked = append(untracked, describeResult(e))
		}
	}
	if l.migrate(); len(untracked) > 0 {
		return fmt.Errorf("the state has changed since, and does not track what was made (%s); "+
			"move the file away, and then import or delete each of these",
			strings.Join(untracked, "; "))
	}
	return nil
}

// tracks reports whether the state has the same object at the address of made. It is true for nil.
func (l *loadedState) tracks(made *storedResource) bool {
	if made == nil {
		return true
	}
	stored := l.resources[made.ID.id()]
	if stored == nil {
		return false
	}
	_, madeID := identifierOf(made.Value)
	_, storedID := identifierOf(stored.Value)
	return madeID != "" && madeID == storedID || made.Value.Equal(stored.Value)
}

// storeRescued makes the rescued results durable in the backend, and only then removes their files.
func storeRescued(b backend, recovered contents, files []string) error {
	if err := b.replaceSnapshot(recovered.snapshot); err != nil {
		return fmt.Errorf("it cannot take the results in %s yet: %w", strings.Join(files, " and "), err)
	}
	var errs []error
	for _, file := range files {
		errs = append(errs, os.Remove(file), syncFolder(filepath.Dir(file)))
	}
	return errors.Join(errs...)
}
