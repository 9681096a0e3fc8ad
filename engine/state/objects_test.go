package state

import (
	"context"
	"crypto/md5"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/state/bucket"
)

// fakeBucket lets a test choose what happens around each request. The same tests run against moto in s3_real_test.go.
type fakeBucket struct {
	mu      sync.Mutex
	objects map[string][]byte
}

func etagOf(content []byte) string { return fmt.Sprintf(`"%x"`, md5.Sum(content)) }

func (b *fakeBucket) Get(_ context.Context, key string) ([]byte, string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if content, found := b.objects[key]; found {
		return content, etagOf(content), nil
	}
	return nil, "", bucket.ErrNotFound
}

func (b *fakeBucket) Put(_ context.Context, key string, content []byte) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.objects[key] = slices.Clone(content)
	return nil
}

func (b *fakeBucket) PutIf(_ context.Context, key string, content []byte, etag string) (string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if old, found := b.objects[key]; found != (etag != "") || found && etagOf(old) != etag {
		return "", bucket.ErrConflict
	}
	b.objects[key] = slices.Clone(content)
	return etagOf(content), nil
}

func (b *fakeBucket) List(_ context.Context, prefix string) ([]string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.objects)), func(key string) bool { return !strings.HasPrefix(key, prefix) }), nil
}

func (b *fakeBucket) Delete(_ context.Context, key string) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.objects, key)
	return nil
}

// watchedBucket has around make each request that changes or lists something.
type watchedBucket struct {
	bucket.Bucket
	around func(send func() error) error
}

func (b watchedBucket) Put(ctx context.Context, key string, content []byte) error {
	return b.around(func() error { return b.Bucket.Put(ctx, key, content) })
}

func (b watchedBucket) PutIf(ctx context.Context, key string, content []byte, etag string) (written string, err error) {
	err = b.around(func() (err error) {
		written, err = b.Bucket.PutIf(ctx, key, content, etag)
		return err
	})
	return written, err
}

func (b watchedBucket) List(ctx context.Context, prefix string) (keys []string, err error) {
	err = b.around(func() (err error) {
		keys, err = b.Bucket.List(ctx, prefix)
		return err
	})
	return keys, err
}

func (b watchedBucket) Delete(ctx context.Context, key string) error {
	return b.around(func() error { return b.Bucket.Delete(ctx, key) })
}

func watched(at Location, around func(send func() error) error) Location {
	open := at.OpenBucket
	var mu sync.Mutex
	at.OpenBucket = func(ctx context.Context, u bucket.URL) (bucket.Bucket, error) {
		b, err := open(ctx, u)
		return watchedBucket{b, func(send func() error) error {
			mu.Lock()
			defer mu.Unlock()
			return around(send)
		}}, err
	}
	return at
}

func inFakeBucket() Location {
	b := &fakeBucket{objects: map[string][]byte{}}
	open := func(context.Context, bucket.URL) (bucket.Bucket, error) { return b, nil }
	return Location{Backend: "s3://states/team", OpenBucket: open, Project: "demo", Stack: "dev"}
}

func TestBucket(t *testing.T) { bucketConformance(t, inFakeBucket()) }

func bucketConformance(t *testing.T, at Location, except ...string) {
	conformanceAt(t, at, except...)
	runEach(t, at, map[string]func(*testing.T, Location){
		"a lock is cleared": testUnlock,
		"a long journal":    testLongJournal,
		"lost objects":      testLostObjects,
		"another prefix":    testOtherPrefix,
	})
}

// clearLock does what a user does with the message about a lock. It reports false if there is no lock.
func clearLock(t *testing.T, at Location) bool {
	t.Helper()
	s, err := Open(t.Context(), at)
	if err == nil {
		must(t, s.Close())
		return false
	}
	advice := regexp.MustCompile("state unlock (\\w+)`").FindStringSubmatch(err.Error())
	if advice == nil {
		t.Fatal(err)
	}
	_, err = Unlock(t.Context(), at, advice[1])
	must(t, err)
	return true
}

func dataOf(t *testing.T, at Location) (*objects, []string) {
	t.Helper()
	o, err := connectBucket(t.Context(), at)
	must(t, err)
	keys, err := o.bucket.List(t.Context(), o.prefix+dataFolder)
	must(t, err)
	return o, keys
}

func testUnlock(t *testing.T, at Location) {
	_, err := Unlock(t.Context(), at, "ID")
	expectError(t, err, "is not locked")
	first := opened(t, at)
	must(t, first.Begin(creationOf("a")))
	_, err = Unlock(t.Context(), at, "ID")
	expectError(t, err, "has another lock")
	clearLock(t, at)

	second := opened(t, at)
	must(t, second.Record(put(thing("b", `{}`))))
	expectError(t, first.Finish(creationOf("a"), madeAs("a")), "no longer has the lock")
	expectError(t, first.Close(), "id-of-a")
	if _, err := Open(t.Context(), at); !errors.Is(err, errLocked) {
		t.Fatalf("the first writer took the second's lock away: %v", err)
	}
	must(t, second.Close())
	if got := opened(t, at).Snapshot(); len(got.Resources) != 2 || len(got.InFlight) > 0 {
		t.Fatal(describeSnapshot(got))
	}
}

func large(name string) Change {
	return put(thing(name, `{"k": "`+strings.Repeat("x", maxInlineJournal/2)+`"}`))
}

func testLongJournal(t *testing.T, at Location) {
	s := opened(t, at)
	for i := range 7 {
		must(t, s.Record(large(fmt.Sprint("r", i))))
	}
	expectSame(t, current(t, at), s.Snapshot())
	_, during := dataOf(t, at)
	must(t, s.Close())
	if _, after := dataOf(t, at); len(during) != 4 || len(after) != 1 {
		t.Fatalf("the objects were %q, and are %q", during, after)
	}
	_, err := Remove(t.Context(), at, true)
	if _, left := dataOf(t, at); err != nil || len(left) > 0 {
		t.Fatalf("%q, %v", left, err)
	}
}

func testLostObjects(t *testing.T, at Location) {
	for stack, want := range map[string]string{"data": "it is damaged", "index": "index.json is missing"} {
		at.Stack = stack
		deployOne(t, at, put(thing("a", `{}`)))
		o, data := dataOf(t, at)
		must(t, o.bucket.Delete(t.Context(), map[string]string{"data": data[0], "index": o.prefix + indexName}[stack]))
		_, err := Read(t.Context(), at)
		expectError(t, err, want)
		_, err = Open(t.Context(), at)
		expectError(t, err, want)
	}
	at.Stack = "data"
	_, err := Remove(t.Context(), at, true)
	must(t, err)
}

func testOtherPrefix(t *testing.T, at Location) {
	deployOne(t, at, put(thing("a", `{}`)))
	for _, backend := range []string{"", strings.Replace(at.Backend, "/team", "/other", 1)} {
		at.Backend = backend
		_, err := Open(t.Context(), at)
		expectError(t, err, "last used with another backend, s3://states/team")
	}
}

// record makes a run, and returns the names whose writes were acknowledged.
func record(t *testing.T, at Location, prefix string) (acknowledged []string) {
	s, err := Open(t.Context(), at)
	if err != nil {
		return nil
	}
	for i := range 3 {
		if name := fmt.Sprint(prefix, i); s.Record(large(name)) == nil {
			acknowledged = append(acknowledged, name)
		}
	}
	_ = s.Close() // Only what is stored counts.
	return acknowledged
}

func namesIn(s *Snapshot) (names []string) {
	for _, r := range s.Resources {
		names = append(names, r.Address.Name)
	}
	return names
}

// A run loses its lock before each of its requests in turn, and another runs from start to end there.
func TestAWriterThatLostItsLockChangesNothing(t *testing.T) {
	for position, reached := 0, true; reached; position++ {
		at, requests := inFakeBucket(), 0
		want := record(t, at, "a")
		reached = false
		want = append(want, record(t, watched(at, func(send func() error) error {
			if requests++; requests == position+1 {
				clearLock(t, at)
				reached, want = true, append(want, record(t, at, "b")...)
			}
			return send()
		}), "c")...)
		if got := namesIn(opened(t, at).Snapshot()); reached && (len(want) < 6 || !slices.Equal(got, want)) {
			t.Fatalf("at request %d: stored %q, acknowledged %q", position, got, want)
		}
	}
}

// A run is killed before each of its requests in turn.
func TestAKilledRunLosesNothingInABucket(t *testing.T) {
	for position, reached := 0, true; reached; position++ {
		at, requests := inFakeBucket(), 0
		want := record(t, at, "a")
		want = append(want, record(t, watched(at, func(send func() error) error {
			if requests++; requests > position {
				return errors.New("killed")
			}
			return send()
		}), "b")...)
		reached = requests > position
		clearLock(t, at)
		want = append(want, record(t, at, "c")...)
		if _, data := dataOf(t, at); !slices.Equal(namesIn(current(t, at)), want) || len(want) < 6 || len(data) != 1 {
			t.Fatalf("at request %d: stored %q in %q, acknowledged %q", position, namesIn(current(t, at)), data, want)
		}
	}
}

// The client sends a request again when its answer is lost, and the store may report a conflict for a write that did nothing.
func TestRetriedRequestsKeepTheLock(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	at := inFakeBucket()
	flaky := watched(at, func(send func() error) error {
		if random.IntN(2) == 0 {
			_ = send() // Its answer is lost.
		}
		return send()
	})
	for run := range 5 {
		if got := record(t, flaky, fmt.Sprint("r", run)); len(got) != 3 || clearLock(t, at) {
			t.Fatalf("run %d wrote %q, or left its lock", run, got)
		}
	}
}

// ignoringBucket ignores one kind of condition.
type ignoringBucket struct {
	bucket.Bucket
	ifMatch bool
}

func (b ignoringBucket) PutIf(ctx context.Context, key string, content []byte, etag string) (string, error) {
	if b.ifMatch == (etag != "") {
		return etagOf(content), b.Put(ctx, key, content)
	}
	return b.Bucket.PutIf(ctx, key, content, etag)
}

func TestAStoreThatIgnoresConditionsIsRefused(t *testing.T) {
	for _, ifMatch := range []bool{false, true} {
		at, b := inFakeBucket(), &fakeBucket{objects: map[string][]byte{}}
		at.OpenBucket = func(context.Context, bucket.URL) (bucket.Bucket, error) { return ignoringBucket{b, ifMatch}, nil }
		_, err := Open(t.Context(), at)
		if expectError(t, err, "ignores conditional writes"); len(b.objects) != 1 {
			t.Fatalf("it wrote %q", slices.Collect(maps.Keys(b.objects)))
		}
	}
}

func TestOneOfManyGetsTheLock(t *testing.T) {
	at := inFakeBucket()
	var group sync.WaitGroup
	errs := make([]error, 16)
	for i := range errs {
		group.Go(func() { _, errs[i] = Open(t.Context(), at) })
	}
	group.Wait()
	if others := slices.DeleteFunc(errs, func(err error) bool { return errors.Is(err, errLocked) }); len(others) != 1 || others[0] != nil {
		t.Fatal(others)
	}
}

// A rotation is killed before each of its requests in turn.
func TestAKilledRotationLeavesOneKeyOrTheOther(t *testing.T) {
	for position, reached := 0, true; reached; position++ {
		old, requests := inFakeBucket(), 0
		rotated := old
		old.Keys, rotated.Keys = someKeys(t), someKeys(t)
		deployOne(t, old, madeAs("a"))
		if s, err := Open(t.Context(), watched(old, func(send func() error) error {
			if requests++; requests > position {
				return errors.New("killed")
			}
			return send()
		})); err == nil {
			_, _ = s.RotateKey(rotated.Keys) // Only what is stored counts.
			_ = s.Close()                    // Likewise.
		}
		got, err := Read(t.Context(), rotated)
		if reached = requests > position; err != nil && reached {
			got = current(t, old)
		}
		expectSame(t, got, &Snapshot{
			Project: "demo", Stack: "dev", Serial: got.Serial, Resources: madeAs("a").Put, Outputs: resource.Map(),
		})
	}
}
