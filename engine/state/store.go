package state

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/codeinfra/codeinfra/internal/seal"
)

var errClosed = errors.New("the state is closed")

// Store is a state that is locked for writing. It implements Journal, and must be closed.
type Store struct {
	at      Location
	backend backend
	// recovered are the rescue files that Open applied.
	recovered []string

	// writing is held during a write to the journal, and is locked before mu. Callers that wait for it meanwhile share
	// the next write.
	writing sync.Mutex
	// synced is the serial of the last entry that is durable.
	synced uint64

	// mu guards the fields below.
	mu    sync.Mutex
	state *loadedState
	codec codec
	// queued are the journal lines that have been applied to state, and not yet sent to the backend.
	queued []byte
	// results are the entries, queued or being written, that must be rescued if the write fails.
	results []*entry
	rescue  rescue
	// isRecordedAsUsed is set once this run has updated the lastUsed record.
	isRecordedAsUsed bool
	// hasJournal means that there are entries that the stored snapshot lacks.
	hasJournal bool
	// appendable is false until a compaction if there is no snapshot, or if the journal is that of a crashed run and
	// may end in an incomplete line.
	appendable bool
	// failure is the error of the first failed write, or errClosed.
	failure error
}

var _ Journal = (*Store)(nil)

// CanStoreSecrets reports whether the user has given a key.
func (s *Store) CanStoreSecrets() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.codec.keys.Available()
}

// Recovered returns the rescue files whose results Open has added to the state.
func (s *Store) Recovered() []string { return s.recovered }

// Snapshot implements Journal.
func (s *Store) Snapshot() *Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state.snapshot()
}

// Begin implements Journal.
func (s *Store) Begin(operation Operation) error {
	if err := operation.check(); err != nil {
		return err
	}
	return s.commit(storeOperation(operation), nil, Change{})
}

// Finish implements Journal.
func (s *Store) Finish(operation Operation, change Change) error {
	return s.commit(nil, storeOperation(operation), change)
}

// Record implements Journal. The empty change writes nothing.
func (s *Store) Record(change Change) error {
	if len(change.Remove) == 0 && len(change.Put) == 0 && change.Outputs.IsNull() {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.failure
	}
	return s.commit(nil, nil, change)
}

// RotateKey encrypts every secret with a new data key, which only keys can open, and replaces the stored state in one
// atomic write. It reports false, and writes nothing, if the state has no secret. It refuses a state with an operation in
// flight, whose result may be in a rescue file elsewhere, under the old key.
func (s *Store) RotateKey(keys seal.Keys) (bool, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failure != nil {
		return false, s.failure
	}
	now := s.state.snapshot()
	if len(now.InFlight) > 0 {
		return false, errors.New("the state has operations in flight, which `codeinfra state list` shows; settle them first")
	}
	c := codec{keys: keys}
	e, err := c.encodeChange(Change{Put: now.Resources, Outputs: now.Outputs})
	if err != nil || c.vault == nil {
		return false, err
	}
	e.Serial, e.Key = now.Serial+1, c.vault.Wrapped()
	s.state.apply(e)
	s.codec = c
	if s.failure = s.compact(); s.failure == nil {
		s.synced, s.queued, s.results = e.Serial, nil, nil
	}
	return s.failure == nil, s.failure
}

// Close compacts the journal into the snapshot, and unlocks. After a failed
// write it unlocks, and its error says where the results are that were not stored;
// the next Open recovers them. A second call does nothing.
func (s *Store) Close() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if errors.Is(s.failure, errClosed) {
		return nil
	}
	var err error
	if s.failure == nil && s.hasJournal {
		if err = s.compact(); err == nil {
			s.synced = s.state.serial // The snapshot holds what was still queued.
		}
	}
	if s.failure == nil && err == nil {
		s.at.recordLastUsed(s.backend, s.state, s.state.hasObjects())
	}
	s.failure = errClosed
	return errors.Join(err, s.rescue.report(), s.backend.close())
}

// commit records one entry, and returns once it is durable. begin and finish may be nil.
func (s *Store) commit(begin, finish *storedOperation, change Change) error {
	if err := change.check(); err != nil {
		return err
	}
	serial, err := s.enqueue(begin, finish, change)
	if err != nil {
		return err
	}
	return s.flush(serial)
}

// enqueue applies an entry in memory, queues it for flush, and returns its serial. After a failed write it only rescues
// the result of a finished operation.
func (s *Store) enqueue(begin, finish *storedOperation, change Change) (serial uint64, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failure != nil && (finish == nil || errors.Is(s.failure, errClosed)) {
		return 0, s.failure
	}
	// The codec is copied so that a vault created for a change that is then refused is dropped.
	c := s.codec
	e, err := c.encodeChange(change)
	if err != nil {
		return 0, err
	}
	e.Begin, e.Finish = begin, finish
	if err := s.state.checkNext(e); err != nil {
		return 0, err
	}
	if s.failure == nil && !s.appendable {
		s.failure = s.compact()
	}
	e.Version, e.Lineage, e.Serial = formatVersion, s.state.lineage, s.state.serial+1
	if s.failure != nil {
		s.codec = c
		s.rescueResult(e)
		return 0, s.failure
	}
	if !s.isRecordedAsUsed {
		s.at.recordLastUsed(s.backend, s.state, true)
		s.isRecordedAsUsed = true
	}
	if c.vault != nil && c.vault.Wrapped() != s.state.key {
		e.Key = c.vault.Wrapped()
	}
	text, err := json.Marshal(e)
	if err != nil {
		return 0, err
	}
	s.state.apply(e)
	s.codec, s.queued, s.hasJournal = c, append(s.queued, encodeLine(text)...), true
	if e.hasResult() {
		s.results = append(s.results, e)
	}
	return e.Serial, nil
}

// rescueResult writes an entry that the backend will not get to the rescue file, if it has a result. The caller must
// hold mu.
func (s *Store) rescueResult(e *entry) {
	if !e.hasResult() {
		return
	}
	if s.codec.vault != nil {
		e.Key = s.codec.vault.Wrapped() // The entry that introduced the key may not be stored either.
	}
	s.rescue.keep(e)
}

// flush returns once the entry with the serial is durable.
func (s *Store) flush(serial uint64) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.synced >= serial {
		return nil
	}
	s.mu.Lock()
	lines, last, failure := s.queued, s.state.serial, s.failure
	s.queued = nil
	s.mu.Unlock()
	if failure != nil {
		return failure
	}
	err := s.backend.appendJournal(lines)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.failure = s.cannotWrite(err)
		for _, e := range s.results {
			s.rescueResult(e)
		}
		return s.failure
	}
	s.synced, s.results = last, slices.DeleteFunc(s.results, func(e *entry) bool { return e.Serial <= last })
	return nil
}

// compact replaces the stored snapshot with the current state, which empties the journal. The caller must hold mu, and
// no write may be under way.
func (s *Store) compact() error {
	if s.state.lineage == "" {
		s.state.lineage = rand.Text()
	}
	if err := s.state.updatePrivateEncryption(&s.codec); err != nil {
		return s.cannotWrite(err)
	}
	text, err := s.state.document().marshal()
	if err == nil {
		err = s.backend.replaceSnapshot(text)
	}
	if err != nil {
		return s.cannotWrite(err)
	}
	s.hasJournal, s.appendable = false, true
	return nil
}

func (s *Store) cannotWrite(err error) error {
	return fmt.Errorf("cannot write the state in %s: %w", s.backend, err)
}
