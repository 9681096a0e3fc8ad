package state

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
)

var errClosed = errors.New("the state is closed")

// Store is a state that is locked for writing.
type Store struct {
	at      Location
	backend backend
	// recovered are the rescue files that were taken in at the opening.
	recovered []string

	// writing is held across a write to the journal, and is taken before mu.
	// Callers who queue for it meanwhile share the next write.
	writing sync.Mutex
	// synced is the serial of the last entry that is durable.
	synced uint64

	mu     sync.Mutex
	ledger *ledger
	codec  codec
	// queued are the lines that are in the ledger and not yet in the backend.
	queued []byte
	// results are the entries among those, and in the write under way, that end an operation which changed something.
	results []*entry
	rescue  rescue
	// noted is set once the program's folder says that this backend is in use.
	noted      bool
	hasJournal bool
	// appendable is false while there is no snapshot, or the journal is that of a crashed run and may end torn.
	appendable bool
	failure    error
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
	return s.ledger.snapshot()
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
			s.synced = s.ledger.serial // The snapshot holds what was still queued.
		}
	}
	if s.failure == nil && err == nil {
		s.at.noteUse(s.backend, s.ledger, s.ledger.hasObjects())
	}
	s.failure = errClosed
	return errors.Join(err, s.rescue.report(), s.backend.close())
}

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

func (s *Store) enqueue(begin, finish *storedOperation, change Change) (serial uint64, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failure != nil && (finish == nil || errors.Is(s.failure, errClosed)) {
		return 0, s.failure
	}
	c := s.codec // A vault that is made for a refused change is dropped with it.
	e, err := c.encodeChange(change)
	if err != nil {
		return 0, err
	}
	e.Begin, e.Finish = begin, finish
	if err := s.ledger.admit(e); err != nil {
		return 0, err
	}
	if s.failure == nil && !s.appendable {
		s.failure = s.compact()
	}
	e.Version, e.Lineage, e.Serial = formatVersion, s.ledger.lineage, s.ledger.serial+1
	if s.failure != nil {
		s.codec = c
		s.keep(e)
		return 0, s.failure
	}
	if !s.noted {
		s.at.noteUse(s.backend, s.ledger, true)
		s.noted = true
	}
	if c.vault != nil && c.vault.Wrapped() != s.ledger.key {
		e.Key = c.vault.Wrapped()
	}
	text, err := json.Marshal(e)
	if err != nil {
		return 0, err
	}
	s.ledger.apply(e)
	s.codec, s.queued, s.hasJournal = c, append(s.queued, frame(text)...), true
	if e.hasResult() {
		s.results = append(s.results, e)
	}
	return e.Serial, nil
}

// keep hands a result that the backend will not get to the rescue file. It needs mu.
func (s *Store) keep(e *entry) {
	if !e.hasResult() {
		return
	}
	if s.codec.vault != nil {
		e.Key = s.codec.vault.Wrapped() // The entry that brought the key may not be stored either.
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
	lines, last, failure := s.queued, s.ledger.serial, s.failure
	s.queued = nil
	s.mu.Unlock()
	if failure != nil {
		return failure
	}
	err := s.backend.extend(lines)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.failure = s.cannotWrite(err)
		for _, e := range s.results {
			s.keep(e)
		}
		return s.failure
	}
	s.synced, s.results = last, slices.DeleteFunc(s.results, func(e *entry) bool { return e.Serial <= last })
	return nil
}

// compact needs mu, and no write under way.
func (s *Store) compact() error {
	if s.ledger.lineage == "" {
		s.ledger.lineage = rand.Text()
	}
	if err := s.ledger.alignEncryption(&s.codec); err != nil {
		return s.cannotWrite(err)
	}
	text, err := s.ledger.document().marshal()
	if err == nil {
		err = s.backend.replace(text)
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
