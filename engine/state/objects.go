package state

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/codeinfra/codeinfra/engine/state/bucket"
)

const (
	// dataFolder holds a stack's snapshot and journal segments.
	dataFolder = "data/"
	// maxInlineJournal bounds the lines that the index holds itself, and that each append therefore sends again.
	maxInlineJournal = 32 << 10
	parallelRequests = 8
)

// objects is the backend that keeps a state in a bucket. Only a stack's index is ever overwritten, by a conditional write;
// it holds the lock, and names the other objects, which are written once under random names. So each change takes effect
// at once or not at all, and none does after the lock is lost.
type objects struct {
	bucket bucket.Bucket
	url    bucket.URL
	// projectPrefix and prefix start the keys of the project and of the stack.
	projectPrefix, prefix string
	// lockID is empty until lock tries to take the lock.
	lockID string
	// held is the index as this process last wrote it.
	held index
}

func connectBucket(ctx context.Context, at Location) (*objects, error) {
	parsed, err := bucket.ParseURL(at.Backend)
	if err != nil {
		return nil, err
	}
	if at.OpenBucket == nil {
		return nil, errors.New("this program was built without a client for S3")
	}
	o := &objects{url: parsed, projectPrefix: parsed.Prefix + url.PathEscape(at.Project) + "/"}
	o.prefix = o.projectPrefix + at.Stack + "/"
	if o.bucket, err = at.OpenBucket(ctx, parsed); err != nil {
		return nil, fmt.Errorf("cannot reach the state's backend: %w", err)
	}
	return o, nil
}

func (o *objects) String() string {
	described := strings.TrimSuffix("s3://"+o.url.Bucket+"/"+o.url.Prefix, "/")
	if o.url.Endpoint != "" {
		described += " at " + o.url.Endpoint
	}
	return described
}

// load starts again if a writer has compacted, and so deleted the objects that the index named.
func (o *objects) load(ctx context.Context) (contents, error) {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	current, err := o.currentIndex(ctx)
	for err == nil {
		stored, failure := o.readContents(ctx, current)
		if !errors.Is(failure, bucket.ErrNotFound) {
			return stored, failure
		}
		before := current.Snapshot
		if current, err = o.currentIndex(ctx); err == nil && current.Snapshot == before {
			err = fmt.Errorf("it is damaged: %w", failure)
		}
	}
	return contents{}, err
}

// readContents fetches what an index names.
func (o *objects) readContents(ctx context.Context, i index) (contents, error) {
	if i.Snapshot == "" {
		return contents{journal: i.Journal}, nil
	}
	names := append([]string{i.Snapshot}, i.Segments...)
	parts := make([][]byte, len(names))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelRequests)
	for n, name := range names {
		group.Go(func() (err error) {
			if parts[n], _, err = o.bucket.Get(ctx, o.prefix+name); err != nil {
				return fmt.Errorf("%s: %w", o.prefix+name, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return contents{}, err
	}
	return contents{append([]byte{}, parts[0]...), slices.Concat(append(parts[1:], i.Journal)...)}, nil
}

func (o *objects) stacks(ctx context.Context) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	keys, err := o.bucket.List(ctx, o.projectPrefix)
	if err != nil {
		return nil, err
	}
	var used []string
	for _, key := range keys {
		if stack, rest, _ := strings.Cut(strings.TrimPrefix(key, o.projectPrefix), "/"); rest == indexName || dataName().MatchString(rest) {
			used = append(used, stack)
		}
	}
	var stacks []string
	for _, stack := range slices.Compact(used) {
		// A stack whose index is missing or damaged is listed, and reading it says what is wrong.
		if i, err := o.readIndex(ctx, o.projectPrefix+stack+"/"); err != nil || i.Snapshot != "" {
			stacks = append(stacks, stack)
		}
	}
	return stacks, nil
}

func (o *objects) appendJournal(lines []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	next := o.held
	if next.Journal = slices.Concat(next.Journal, lines); len(next.Journal) > maxInlineJournal {
		name, err := o.putData(ctx, ".journal", next.Journal)
		if err != nil {
			return err
		}
		next.Segments, next.Journal = append(slices.Clip(next.Segments), name), nil
	}
	return o.commit(ctx, next)
}

func (o *objects) replaceSnapshot(snapshot []byte) error {
	return o.replaceData(func(ctx context.Context) (string, error) { return o.putData(ctx, snapshotSuffix, snapshot) })
}

// remove leaves an empty index. Deleting it would take a conditional delete, which fewer stores have.
func (o *objects) remove() error {
	return o.replaceData(func(context.Context) (string, error) { return "", nil })
}

// replaceData makes the index name only the snapshot that put returns, and deletes all other data, also that which a crash
// left. It lists the data before it commits: the commit proves that the lock was still held then, so nothing in the list
// can belong to a later holder.
func (o *objects) replaceData(put func(context.Context) (string, error)) error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	obsolete, err := o.bucket.List(ctx, o.prefix+dataFolder)
	if err != nil {
		return err
	}
	name, err := put(ctx)
	if err == nil {
		err = o.commit(ctx, index{Lock: o.held.Lock, Snapshot: name, etag: o.held.etag})
	}
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(parallelRequests)
	for _, key := range obsolete {
		if dataName().MatchString(strings.TrimPrefix(key, o.prefix)) {
			group.Go(func() error { return o.bucket.Delete(ctx, key) })
		}
	}
	if err := group.Wait(); err != nil {
		return fmt.Errorf("the state is stored, but its earlier copy cannot be deleted: %w", err)
	}
	return nil
}

// putData writes a new object, and returns its name within the stack.
func (o *objects) putData(ctx context.Context, suffix string, content []byte) (string, error) {
	name := dataFolder + rand.Text() + suffix
	return name, o.bucket.Put(ctx, o.prefix+name, content)
}
