package state

import (
	"errors"
	"fmt"

	"github.com/codeinfra/codeinfra/internal/seal"
)

// decode replays, decrypts and validates the stored state. It also returns the codec, whose key may now be open.
func (c contents) decode(project, stack string, keys seal.Keys) (*loadedState, codec, error) {
	l, err := c.replay(project, stack)
	if err != nil {
		return nil, codec{}, err
	}
	opened := codec{keys: keys, wrapped: l.key}
	err = l.decode(&opened)
	return l, opened, err
}

// replay applies the journal to the snapshot. It needs no key.
func (c contents) replay(project, stack string) (*loadedState, error) {
	l := newLoadedState(project, stack)
	if c.snapshot == nil {
		if len(c.journal) > 0 {
			return nil, errors.New("there is a journal, and the snapshot that it continues is missing")
		}
		return l, nil
	}
	if err := l.readSnapshot(c.snapshot); err != nil {
		return nil, fmt.Errorf("the snapshot: %w", err)
	}
	if err := l.readJournal(c.journal); err != nil {
		return nil, fmt.Errorf("the journal: %w", err)
	}
	l.migrate()
	return l, nil
}

func (l *loadedState) readSnapshot(text []byte) error {
	d, err := unmarshal[document](text)
	switch {
	case err != nil:
		return err
	case d.Lineage == "" || d.Resources == nil || d.Outputs.IsNull():
		return errors.New("it is damaged: it lacks its lineage, resources or outputs")
	case d.Project != l.project || d.Stack != l.stack:
		return fmt.Errorf("it belongs to stack %q of project %q, not to stack %q of project %q", d.Stack, d.Project, l.stack, l.project)
	}
	if err := l.fill(d); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	return nil
}

// fill copies a stored snapshot into the empty l.
func (l *loadedState) fill(d *document) error {
	l.lineage, l.serial, l.key, l.outputs = d.Lineage, d.Serial, d.Key, d.Outputs
	l.hasBareNames = d.Version == 1
	for _, r := range d.Resources {
		if r == nil {
			return errors.New("a resource is null")
		}
		if l.resources[r.ID.id()] != nil {
			return occursTwice(r.ID.id())
		}
		l.resources[r.ID.id()] = r
	}
	for _, operation := range d.InFlight {
		if err := l.checkNext(&entry{Begin: &operation}); err != nil {
			return err
		}
		l.inFlight[operation.ID.id()] = operation.Action
	}
	return nil
}

// readJournal applies the entries that follow the snapshot. They must have its lineage, and consecutive serials.
func (l *loadedState) readJournal(journal []byte) error {
	entries, err := parseJournal(journal)
	if err != nil {
		return err
	}
	compacted := l.serial
	for i, e := range entries {
		switch {
		case e.Lineage != l.lineage:
			return fmt.Errorf("it has the lineage %s and the snapshot has %s, so they are not of one state", e.Lineage, l.lineage)
		case e.Serial <= compacted && l.serial == compacted:
			continue // The snapshot was replaced, and the journal not yet removed.
		case e.Serial != l.serial+1:
			return fmt.Errorf("entry %d has the serial %d where %d is due, so entries are missing or repeated", i+1, e.Serial, l.serial+1)
		}
		if err := l.checkNext(e); err != nil {
			return fmt.Errorf("entry %d: %w", i+1, err)
		}
		l.apply(e)
	}
	return nil
}
