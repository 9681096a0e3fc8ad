package state

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
	"github.com/codeinfra/codeinfra/internal/seal"
)

// conformance checks a backend against the contract of a state.
func conformance(t *testing.T, url string) { conformanceAt(t, Location{Backend: url}) }

func conformanceAt(t *testing.T, at Location, except ...string) {
	tests := map[string]func(*testing.T, Location){
		"nothing is stored before a write": testNoWrite,
		"compaction":                       testCompaction,
		"a crash at every position":        testCrashes,
		"a torn tail":                      testTornTail,
		"damage":                           testDamage,
		"two writers":                      testTwoWriters,
		"writers and readers at once":      testConcurrency,
		"secrets are encrypted":            testSecrets,
		"a secret without a key":           testNoKey,
		"the last secret goes":             testLastSecret,
		"writes outlive the context":       testCancel,
		"results are rescued":              testRescue,
		"a rescue after others wrote":      testRescueAfterOthersWrote,
		"a stack that has no state":        testRequire,
		"an export is restored":            testRestore,
		"stacks are listed and removed":    testRemove,
		"the key is rotated":               testRotation,
		"another stack reads the outputs":  testReadOutputs,
	}
	for _, name := range except {
		delete(tests, name)
	}
	runEach(t, at, tests)
}

// runEach gives each test a project of its own in the backend.
func runEach(t *testing.T, at Location, tests map[string]func(*testing.T, Location)) {
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			at.Dir, at.Project, at.Stack, at.Keys = t.TempDir(), name, "dev", someKeys(t)
			test(t, at)
		})
	}
}

// crashed returns the history of a run that never compacted, and what it left.
func crashed(t *testing.T, at Location) ([]*Snapshot, contents) {
	t.Helper()
	s := opened(t, at)
	history := deploy(t, s)
	crash(t, s)
	return history, storedAt(t, at)
}

func testNoWrite(t *testing.T, at Location) {
	s := opened(t, at)
	must(t, s.Record(Change{}))
	must(t, s.Close())
	if stored := storedAt(t, at); stored.snapshot != nil || stored.journal != nil {
		t.Fatalf("stored %q", stored)
	}
	expectSame(t, current(t, at), &Snapshot{Project: at.Project, Stack: at.Stack, Outputs: resource.Map()})
	expectError(t, s.Record(put(thing("a", `{}`))), "closed")
}

func testCompaction(t *testing.T, at Location) {
	history, before := crashed(t, at)
	last := history[len(history)-1]
	must(t, opened(t, at).Close())
	after := storedAt(t, at)
	if len(after.journal) > 0 || last.Lineage == "" || current(t, at).Lineage != last.Lineage {
		t.Fatalf("stored %q for the lineage %q", after, last.Lineage)
	}
	expectSame(t, current(t, at), last)

	overwriteStored(t, at, contents{after.snapshot, before.journal}) // a crash between the two steps
	expectSame(t, current(t, at), last)
	must(t, opened(t, at).Close())
	if again := storedAt(t, at); !bytes.Equal(again.snapshot, after.snapshot) || len(again.journal) > 0 {
		t.Fatal("a run that recorded nothing changed the snapshot, or left the journal")
	}
}

// expectRecovery also checks that what is written after the recovery survives a second crash.
func expectRecovery(t *testing.T, at Location, stored contents, want *Snapshot) {
	t.Helper()
	overwriteStored(t, at, stored)
	expectSame(t, current(t, at), want)
	s := opened(t, at)
	expectSame(t, s.Snapshot(), want)
	must(t, s.Record(put(thing("later", `{"k": "!later"}`))))
	crash(t, s)
	expectSame(t, current(t, at), s.Snapshot())
}

func testCrashes(t *testing.T, at Location) {
	if testing.Short() {
		t.Skip("recovers from every prefix of a journal")
	}
	history, stored := crashed(t, at)
	lines := slices.Collect(bytes.Lines(stored.journal))
	for n, want := range history {
		expectRecovery(t, at, contents{stored.snapshot, bytes.Join(lines[:n], nil)}, want)
	}
}

func testTornTail(t *testing.T, at Location) {
	if testing.Short() {
		t.Skip("recovers from many incomplete lines")
	}
	history, stored := crashed(t, at)
	lines := slices.Collect(bytes.Lines(stored.journal))
	whole, last := bytes.Join(lines[:3], nil), lines[3]
	holed := slices.Concat(last[:100], make([]byte, len(last)-110), last[len(last)-10:])
	for _, tail := range [][]byte{last[:1], last[:len(last)/2], last[:len(last)-1], holed, make([]byte, 4096)} {
		expectRecovery(t, at, contents{stored.snapshot, slices.Concat(whole, tail)}, history[3])
	}
}

func testDamage(t *testing.T, at Location) {
	history, good := crashed(t, at)
	must(t, opened(t, at).Close())
	full := storedAt(t, at).snapshot
	lines := slices.Collect(bytes.Lines(good.journal))
	edit := func(text []byte, old, now string) []byte { return bytes.Replace(text, []byte(old), []byte(now), 1) }
	for _, c := range []struct {
		want   string
		stored contents
	}{
		{"entry 1 is damaged", contents{good.snapshot, edit(good.journal, "create", "delete")}},
		{"entry 1 is damaged", contents{good.snapshot, slices.Concat(edit(lines[0], "\n", " "), lines[1])}},
		{"entries are missing", contents{good.snapshot, slices.Concat(lines[0], lines[2])}},
		{"entries are missing or repeated", contents{good.snapshot, slices.Concat(lines[0], lines[0])}},
		{"not of one state", contents{edit(good.snapshot, history[1].Lineage, "other"), good.journal}},
		{"upgrade codeinfra", contents{good.snapshot, encodeLine([]byte(`{"version":3,"put":7}`))}},
		{"upgrade codeinfra", contents{edit(full, `"version": 2`, `"version": 3, "more": 1`), nil}},
		{`belongs to stack "prod"`, contents{edit(full, `"dev"`, `"prod"`), nil}},
		{`of project "other"`, contents{edit(full, `"damage"`, `"other"`), nil}},
		{"it is damaged", contents{full[:len(full)/2], nil}},
		{"it is damaged", contents{[]byte{}, nil}},
		{"it is damaged", contents{edit(full, `"protect"`, `"protected"`), nil}},
		{"not create, update or delete", contents{edit(full, `"update"`, `"read"`), nil}},
		{"an encrypted secret is damaged", contents{edit(full, `"$secret": "YWdl`, `"$secret": "AAAA`), nil}},
		{"no marker of this format", contents{edit(full, `"$secret"`, `"$other"`), nil}},
	} {
		overwriteStored(t, at, c.stored)
		_, err := Read(t.Context(), at)
		expectError(t, err, c.want)
		_, err = Open(t.Context(), at)
		expectError(t, err, c.want)
		if after := storedAt(t, at); !bytes.Equal(after.snapshot, c.stored.snapshot) || !bytes.Equal(after.journal, c.stored.journal) {
			t.Fatalf("%s: the state was overwritten", c.want)
		}
	}
}

func testTwoWriters(t *testing.T, at Location) {
	first := opened(t, at)
	_, err := Open(t.Context(), at)
	if expectError(t, err, fmt.Sprintf("pid %d ", os.Getpid())); !errors.Is(err, errLocked) {
		t.Fatal(err)
	}
	other := at
	other.Stack = "prod"
	must(t, opened(t, other).Record(put(thing("b", `{}`))))
	must(t, first.Record(put(thing("a", `{}`))))
	must(t, first.Close())
	expectSame(t, opened(t, at).Snapshot(), first.Snapshot())
}

func testConcurrency(t *testing.T, at Location) {
	const runs, writers = 10, 8
	ctx, stop := context.WithCancel(t.Context())
	var reader sync.WaitGroup
	defer reader.Wait()
	defer stop()
	reader.Go(func() {
		for seen := uint64(0); ctx.Err() == nil; {
			s, err := Read(t.Context(), at)
			if err != nil || s.Serial < seen || int(s.Serial) != 2*len(s.Resources)+len(s.InFlight) {
				t.Errorf("after serial %d, read %v, %v", seen, s, err)
				return
			}
			seen = s.Serial
		}
	})
	for run := range runs {
		s := opened(t, at)
		var group sync.WaitGroup
		for i := range writers {
			group.Go(func() {
				r := thing(fmt.Sprintf("r%d_%d", run, i), `{}`)
				create := Operation{r.ID, resource.Create}
				if err := errors.Join(s.Begin(create), s.Finish(create, put(r))); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		expectSame(t, current(t, at), s.Snapshot())
		must(t, s.Close())
	}
	if got := len(current(t, at).Resources); got != runs*writers {
		t.Fatalf("%d resources", got)
	}
}

func testSecrets(t *testing.T, at Location) {
	_, journalled := crashed(t, at)
	must(t, opened(t, at).Close())
	snapshot := storedAt(t, at).snapshot
	encoded := func(text string) string { return base64.RawStdEncoding.EncodeToString([]byte(text)) }
	for _, hidden := range []string{"hunter2-secret", "output-secret", "private of", encoded("private of b")} {
		if bytes.Contains(slices.Concat(journalled.journal, snapshot), []byte(hidden)) {
			t.Errorf("%q is stored in the clear", hidden)
		}
	}
	if bytes.Contains(snapshot, []byte(`"private"`)) {
		t.Error("private data from before the first secret is still in the clear")
	}

	at.Keys = someKeys(t)
	_, err := Open(t.Context(), at)
	expectError(t, err, "is not the one that they were encrypted with")
	at.Keys = seal.Keys{}
	if _, err := Read(t.Context(), at); !errors.Is(err, seal.ErrNoKey) {
		t.Fatal(err)
	}
	if exported, err := Export(t.Context(), at); err != nil || !bytes.Equal(exported, snapshot) {
		t.Fatalf("exported %s, %v", exported, err)
	}
}

func testNoKey(t *testing.T, at Location) {
	at.Keys = seal.Keys{}
	s := opened(t, at)
	for _, change := range []Change{put(thing("a", `{"k": ["!s"]}`)), {Outputs: valuetest.Parse(`{"k": "!s"}`)}} {
		if err := s.Record(change); !errors.Is(err, seal.ErrNoKey) || s.CanStoreSecrets() || storedAt(t, at).snapshot != nil {
			t.Fatalf("%v, with %q stored", err, storedAt(t, at))
		}
	}
	must(t, s.Record(put(thing("a", `{}`))))
	expectSame(t, current(t, at), s.Snapshot())
}

func testLastSecret(t *testing.T, at Location) {
	keyless := at
	keyless.Keys = seal.Keys{}
	s := opened(t, at)
	must(t, s.Record(put(thing("plain", `{}`))))
	expectSame(t, current(t, keyless), s.Snapshot())
	must(t, s.Record(put(thing("secret", `{"k": "!s"}`))))
	must(t, s.Close())

	s = opened(t, at)
	must(t, s.Record(Change{Remove: []ID{named("secret")}}))
	must(t, s.Close())
	expectSame(t, current(t, keyless), s.Snapshot())

	at.Keys = someKeys(t)
	s = opened(t, at)
	must(t, s.Record(put(thing("secret", `{"k": "!t"}`))))
	expectSame(t, current(t, at), s.Snapshot())
}

func testCancel(t *testing.T, at Location) {
	ctx, cancel := context.WithCancel(t.Context())
	s, err := Open(ctx, at)
	cancel()
	must(t, err)
	history := deploy(t, s)
	must(t, s.Close())
	expectSame(t, current(t, at), history[len(history)-1])
}
