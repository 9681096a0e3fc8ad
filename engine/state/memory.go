package state

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sync"

	"filippo.io/age"

	"github.com/codeinfra/codeinfra/internal/seal"
)

// Memory is a Journal for tests, which can show what a crash after any entry would leave. It encodes and replays as a
// Store does, with a key of its own.
type Memory struct {
	Journal
	at      Location
	backend *memoryBackend
}

// NewMemory returns a Memory that starts from initial, which may be nil. If initial is invalid, every write fails.
func NewMemory(initial *Snapshot) *Memory {
	if initial == nil {
		initial = &Snapshot{}
	}
	b := &memoryBackend{}
	s := &Store{backend: b, state: newLoadedState(initial.Project, initial.Stack), synced: initial.Serial}
	if s.codec.keys, s.failure = newKeys(); s.failure == nil {
		s.failure = s.seed(initial)
	}
	return &Memory{s, Location{Project: initial.Project, Stack: initial.Stack, Keys: s.codec.keys}, b}
}

func newKeys() (seal.Keys, error) {
	identity, err := age.GenerateX25519Identity()
	if err != nil {
		return seal.Keys{}, err
	}
	return seal.FromKeyFile([]byte(identity.String()))
}

// seed sets the state in memory to initial, without writing it.
func (s *Store) seed(initial *Snapshot) error {
	sorted := *initial
	sorted.Resources = slices.SortedFunc(slices.Values(initial.Resources), func(a, b Resource) int { return a.Compare(b.ID) })
	if err := sorted.Check(); err != nil {
		return err
	}
	e, err := s.codec.encodeChange(Change{Put: initial.Resources, Outputs: initial.Outputs})
	if err != nil {
		return err
	}
	if e.Serial = initial.Serial; s.codec.vault != nil {
		e.Key = s.codec.vault.Wrapped()
	}
	s.state.apply(e)
	s.state.lineage = initial.Lineage
	for _, operation := range initial.InFlight {
		s.state.inFlight[operation.ID] = operation.Action
	}
	return nil
}

// Entries returns how many entries have been written.
func (m *Memory) Entries() int { return bytes.Count(m.backend.contents().journal, []byte("\n")) }

// Prefix returns the state that is recovered after a crash that kept n entries.
func (m *Memory) Prefix(n int) (*Snapshot, error) {
	current := m.Snapshot() // If nothing is stored after this, it is still the initial state.
	stored := m.backend.contents()
	lines := slices.Collect(bytes.Lines(stored.journal))
	if n < 0 || n > len(lines) {
		return nil, fmt.Errorf("a journal of %d entries has no prefix of %d", len(lines), n)
	}
	if stored.snapshot == nil {
		return current, nil
	}
	stored.journal = bytes.Join(lines[:n], nil)
	return stored.read(m.at)
}

type memoryBackend struct {
	mu     sync.Mutex
	stored contents
}

func (b *memoryBackend) String() string                           { return "memory" }
func (b *memoryBackend) lock(context.Context, string) error       { return nil }
func (b *memoryBackend) load(context.Context) (contents, error)   { return b.contents(), nil }
func (b *memoryBackend) stacks(context.Context) ([]string, error) { return nil, nil }
func (b *memoryBackend) remove() error                            { return b.replaceSnapshot(nil) }
func (b *memoryBackend) close() error                             { return nil }

func (b *memoryBackend) contents() contents {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.stored
}

func (b *memoryBackend) appendJournal(lines []byte) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stored.journal = append(b.stored.journal, lines...)
	return nil
}

func (b *memoryBackend) replaceSnapshot(snapshot []byte) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stored = contents{snapshot: snapshot}
	return nil
}
