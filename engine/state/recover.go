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
		if err := l.takeRescued(path); err != nil {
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

// mayHoldRescue spares the usual run a second replay of its state.
func mayHoldRescue(folder, stack string) bool {
	entries, _ := os.ReadDir(folder) // Nothing was written to a folder that cannot be read.
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return strings.HasPrefix(e.Name(), stack+".") && strings.HasSuffix(e.Name(), rescueSuffix)
	})
}

// takeRescued applies each result whose operation is still in flight. Others may have written to
// the state since, so it goes by the operations and not by serials, and can be repeated.
func (l *ledger) takeRescued(path string) error {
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
		// The stored secrets of one state share one key.
		if l.admit(e) == nil && (e.Key == "" || l.key == "" || e.Key == l.key) {
			e.Serial = l.serial + 1
			l.apply(e)
		} else if e.Finish.Action == resource.Create && !l.tracks(e.object()) {
			untracked = append(untracked, describeResult(e))
		}
	}
	if len(untracked) > 0 {
		return fmt.Errorf("the state has changed since, and does not track what was made (%s); move the file away, and then import or delete each of these",
			strings.Join(untracked, "; "))
	}
	return nil
}

// tracks reports whether the state has the object at its address. There is nothing to track of nil.
func (l *ledger) tracks(made *storedResource) bool {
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

// storeRescued makes the results durable in the backend, and only then removes their files.
func storeRescued(b backend, recovered contents, files []string) error {
	if err := b.replace(recovered.snapshot); err != nil {
		return fmt.Errorf("it cannot take the results in %s yet: %w", strings.Join(files, " and "), err)
	}
	var faults []error
	for _, file := range files {
		faults = append(faults, os.Remove(file), syncFolder(filepath.Dir(file)))
	}
	return errors.Join(faults...)
}
