package state

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/codeinfra/codeinfra/engine/state/bucket"
	"github.com/codeinfra/codeinfra/internal/lazy"
)

const (
	indexVersion = 1
	indexName    = "index.json"
	// probeName is an object that only tests the store's conditional writes.
	probeName = "probe"
	// maxConflicts bounds the attempts at a write that the store turns down although the object has not changed.
	maxConflicts = 5
)

var (
	errLockLost = errors.New("this run no longer has the lock, which someone has cleared")
	// dataName matches the names that putData gives. Other objects are never deleted.
	dataName = lazy.Regexp(`^data/[A-Z2-7]{26,}\.(state\.json|journal)$`)
)

// index is the object that holds a stack's lock, and says which objects are its state.
type index struct {
	Version int `json:"version"`
	// WriteID is random, so that no two writes have the same ETag, and a writer can recognise its own.
	WriteID string      `json:"writeId"`
	Lock    *bucketLock `json:"lock,omitzero"`
	// Snapshot is the name of an object, or empty if the stack has no state.
	Snapshot string `json:"snapshot,omitempty"`
	// The journal is the objects that Segments names, followed by Journal.
	Segments []string `json:"segments,omitempty"`
	Journal  []byte   `json:"journal,omitempty"`

	// etag is that of the stored index that this one was read as or is to replace. It is empty if there is none.
	etag string
}

type bucketLock struct {
	ID     string    `json:"id"`
	Holder string    `json:"holder"`
	Since  time.Time `json:"since"`
}

func (l *bucketLock) refusal() error {
	return fmt.Errorf("%w by %s, since %s; if that process has ended, run `codeinfra state unlock %s` with the same --stack and --backend",
		errLocked, l.Holder, l.Since.Format(time.RFC3339), l.ID)
}

func (o *objects) readIndex(ctx context.Context, stackPrefix string) (i index, err error) {
	key := stackPrefix + indexName
	text, etag, err := o.bucket.Get(ctx, key)
	if err != nil {
		return i, err
	}
	err = json.Unmarshal(text, &i, json.RejectUnknownMembers(true))
	switch i.etag = etag; {
	case i.Version > indexVersion:
		return i, fmt.Errorf("%s has format version %d, and this codeinfra reads version %d; upgrade codeinfra",
			key, i.Version, indexVersion)
	case err != nil || i.Version != indexVersion || etag == "":
		return i, fmt.Errorf("%s is damaged, or is not codeinfra's", key)
	}
	return i, nil
}

// currentIndex returns an empty index for a stack that was never used. A missing index beside data is an error, since an
// empty state would have everything deployed a second time.
func (o *objects) currentIndex(ctx context.Context) (index, error) {
	i, err := o.readIndex(ctx, o.prefix)
	if !errors.Is(err, bucket.ErrNotFound) {
		return i, err
	}
	data, err := o.bucket.List(ctx, o.prefix+dataFolder)
	if err != nil || len(data) == 0 {
		return index{}, err
	}
	// A first run may have written both in the meantime.
	if i, err = o.readIndex(ctx, o.prefix); errors.Is(err, bucket.ErrNotFound) {
		err = fmt.Errorf("%s is missing, and %s is there; bring back the index, or move the data away and restore its snapshot",
			o.prefix+indexName, data[0])
	}
	return i, err
}

// writeIndex replaces the index that has next's ETag, and returns next with its new one. The cause of its error is
// bucket.ErrConflict if another process has written the index.
func (o *objects) writeIndex(ctx context.Context, next index) (index, error) {
	next.Version, next.WriteID = indexVersion, rand.Text()
	text, err := json.Marshal(next)
	if err != nil {
		return next, err
	}
	for range maxConflicts {
		etag, failure := o.bucket.PutIf(ctx, o.prefix+indexName, text, next.etag)
		if failure == nil && etag != "" {
			next.etag = etag
			return next, nil
		}
		// If only the answer was lost, the write has happened, and the client's next attempt conflicted with it.
		switch found, err := o.currentIndex(ctx); {
		case err == nil && found.WriteID == next.WriteID:
			return found, nil
		case err == nil && found.etag != next.etag:
			return next, bucket.ErrConflict
		case err != nil || !errors.Is(failure, bucket.ErrConflict):
			return next, firstError(failure, err)
		}
	}
	return next, fmt.Errorf("the store keeps turning down a conditional write to %s, which has not changed", o.prefix+indexName)
}

// firstError returns the error of a write or, if that says only that there was a conflict, the error of the read after it.
func firstError(write, read error) error {
	if write != nil && !errors.Is(write, bucket.ErrConflict) {
		return write
	}
	if read != nil {
		return read
	}
	return errors.New("the store gave no ETag")
}

// commit writes the index, if this process still has the lock.
func (o *objects) commit(ctx context.Context, next index) error {
	if o.held.etag == "" {
		return errLockLost
	}
	written, err := o.writeIndex(ctx, next)
	if errors.Is(err, bucket.ErrConflict) {
		return errLockLost
	} else if err == nil {
		o.held = written
	}
	return err
}

// checkConditionalWrites fails if the store accepts a write that it should turn down. The lock would then hold nobody off.
func (o *objects) checkConditionalWrites(ctx context.Context) error {
	key, content := o.prefix+probeName, []byte("codeinfra tests conditional writes on this object.\n")
	_, absent := o.bucket.PutIf(ctx, key, content, "")
	if absent == nil {
		_, absent = o.bucket.PutIf(ctx, key, content, "")
	}
	if absent != nil && !errors.Is(absent, bucket.ErrConflict) {
		return absent
	}
	_, matching := o.bucket.PutIf(ctx, key, content, `"00000000000000000000000000000000"`)
	switch {
	case absent == nil || matching == nil:
		return errors.New("the store ignores conditional writes (If-None-Match and If-Match), so it cannot lock a state")
	case errors.Is(matching, bucket.ErrConflict):
		return nil
	}
	return matching
}

func (o *objects) lock(ctx context.Context, holder string) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	if err := o.checkConditionalWrites(ctx); err != nil {
		return err
	}
	for {
		next, err := o.currentIndex(ctx)
		if err != nil {
			return err
		}
		if next.Lock != nil {
			return next.Lock.refusal()
		}
		o.lockID = rand.Text()
		next.Lock = &bucketLock{o.lockID, holder, time.Now().UTC().Truncate(time.Second)}
		if next, err = o.writeIndex(ctx, next); err == nil {
			o.held = next
		}
		if !errors.Is(err, bucket.ErrConflict) {
			return err
		}
	}
}

// unlock clears the lock that has the id, and changes nothing else. It returns the lock that it found, which may be another
// or nil.
func (o *objects) unlock(ctx context.Context, id string) (*bucketLock, error) {
	for {
		next, err := o.currentIndex(ctx)
		found := next.Lock
		if err != nil || found == nil || found.ID != id {
			return found, err
		}
		next.Lock = nil
		if _, err := o.writeIndex(ctx, next); !errors.Is(err, bucket.ErrConflict) {
			return found, err
		}
	}
}

// close also unlocks after a lock that failed, since that write may have happened.
func (o *objects) close() error {
	id := o.lockID
	if o.lockID, o.held = "", (index{}); id == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	if _, err := o.unlock(ctx, id); err != nil {
		return fmt.Errorf("the state in %s is still locked; clear that with `codeinfra state unlock %s`: %w", o, id, err)
	}
	return nil
}

// Unlock clears a lock that a killed process left in a bucket, and returns who held it. If that process is still running,
// its next write fails.
func Unlock(ctx context.Context, at Location, id string) (holder string, err error) {
	if !bucket.IsURL(at.Backend) {
		return "", errors.New("only a state in S3 needs unlocking; any other lock ends with its process")
	}
	o, err := connectBucket(ctx, at)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	switch found, err := o.unlock(ctx, id); {
	case err != nil:
		return "", fmt.Errorf("cannot unlock the state in %s: %w", o, err)
	case found == nil:
		return "", fmt.Errorf("stack %q is not locked in %s", at.Stack, o)
	case found.ID != id:
		return "", fmt.Errorf("stack %q has another lock than that: %w", at.Stack, found.refusal())
	default:
		return found.Holder, nil
	}
}
