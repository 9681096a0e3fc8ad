package state

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// loadedState is a state in memory. It has the stored form of everything and, after decode, the decrypted form too.
// Applying an entry takes time in proportion to the entry, not to the state.
type loadedState struct {
	project, stack, lineage string
	serial                  uint64
	// key is the wrapped data key, or empty.
	key                   string
	resources             map[ID]*storedResource
	inFlight              map[ID]resource.Action
	outputs, plainOutputs resource.Value
	// hasBareNames means that something of format version 1 has been read since the last call of migrate.
	hasBareNames bool
}

func newLoadedState(project, stack string) *loadedState {
	return &loadedState{
		project: project, stack: stack, resources: map[ID]*storedResource{}, inFlight: map[ID]resource.Action{},
		outputs: resource.Map(), plainOutputs: resource.Map(),
	}
}

// checkNext returns an error if e cannot be the next entry.
func (l *loadedState) checkNext(e *entry) error {
	if e.Begin != nil {
		if action, found := l.inFlight[e.Begin.ID.id()]; found {
			return fmt.Errorf("%s already has an operation in flight: %s", e.Begin.ID.id().Label(), action)
		}
	}
	if e.Finish != nil {
		if action, found := l.inFlight[e.Finish.ID.id()]; !found || action != e.Finish.Action {
			return fmt.Errorf("%s has no %s in flight", e.Finish.ID.id().Label(), e.Finish.Action)
		}
	}
	if slices.Contains(e.Put, nil) {
		return errors.New("a resource is null")
	}
	return nil
}

// apply applies an entry that checkNext has accepted.
func (l *loadedState) apply(e *entry) {
	if e.Version == 1 {
		l.hasBareNames = true
	} else {
		l.migrate()
	}
	l.serial = e.Serial
	if e.Key != "" {
		l.key = e.Key
	}
	if e.Begin != nil {
		l.inFlight[e.Begin.ID.id()] = e.Begin.Action
	}
	if e.Finish != nil {
		delete(l.inFlight, e.Finish.ID.id())
	}
	for _, id := range e.Remove {
		delete(l.resources, id.id())
	}
	for _, r := range e.Put {
		l.resources[r.ID.id()] = r
	}
	if e.Outputs != nil {
		l.outputs, l.plainOutputs = *e.Outputs, e.plainOutputs
	}
}

// decode fills in the decrypted form of everything, and validates the state.
func (l *loadedState) decode(c *codec) (err error) {
	for _, id := range sortedIDs(l.resources) {
		stored := l.resources[id]
		if stored.plain, err = c.decodeResource(stored); err != nil {
			return fmt.Errorf("%s: %w", id.Label(), err)
		}
	}
	if l.plainOutputs, err = c.decodeValue(l.outputs); err != nil {
		return fmt.Errorf("the outputs: %w", err)
	}
	if err := l.snapshot().Check(); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	return nil
}

// updatePrivateEncryption encrypts all private data if the state has a secret, and none otherwise, so that a state
// stops needing a key when its last secret is removed.
func (l *loadedState) updatePrivateEncryption(c *codec) error {
	hasSecret := NeedsKey(l.plainOutputs)
	for _, r := range l.resources {
		hasSecret = hasSecret || NeedsKey(r.plain.Value) || NeedsKey(r.plain.Identity)
	}
	for _, r := range l.resources {
		if err := c.encodePrivate(r, hasSecret); err != nil {
			return err
		}
	}
	if !hasSecret {
		l.key = ""
	}
	return nil
}

// snapshot returns a decrypted copy of the state.
func (l *loadedState) snapshot() *Snapshot {
	s := &Snapshot{Project: l.project, Stack: l.stack, Lineage: l.lineage, Serial: l.serial, Outputs: l.plainOutputs}
	for _, id := range sortedIDs(l.resources) {
		s.Resources = append(s.Resources, l.resources[id].plain.clone())
	}
	for _, id := range sortedIDs(l.inFlight) {
		s.InFlight = append(s.InFlight, Operation{id, l.inFlight[id]})
	}
	return s
}

// document returns the state in its stored form.
func (l *loadedState) document() *document {
	d := &document{
		Version: formatVersion,
		Project: l.project,
		Stack:   l.stack,
		Lineage: l.lineage,
		Serial:  l.serial,
		Key:     l.key,
		Outputs: l.outputs,
	}
	for _, id := range sortedIDs(l.resources) {
		d.Resources = append(d.Resources, l.resources[id])
	}
	for _, id := range sortedIDs(l.inFlight) {
		d.InFlight = append(d.InFlight, storedOperation{storeID(id), l.inFlight[id]})
	}
	return d
}

func sortedIDs[T any](byID map[ID]T) []ID { return slices.SortedFunc(maps.Keys(byID), ID.Compare) }
