package state

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
	"github.com/codeinfra/codeinfra/internal/seal"
)

func deployOne(t *testing.T, at Location, change Change) {
	t.Helper()
	s := opened(t, at)
	must(t, errors.Join(s.Record(change), s.Close()))
}

func testRequire(t *testing.T, at Location) {
	expectError(t, Require(t.Context(), at), `stack "dev" has no state`)
	deployOne(t, at, put(thing("a", `{}`)))
	misspelt := at
	misspelt.Stack = "dve"
	expectError(t, Require(t.Context(), misspelt), `"dev"`)
	deployOne(t, at, Change{Remove: []ID{named("a")}})
	must(t, Require(t.Context(), at))
}

func testRestore(t *testing.T, at Location) {
	source := at
	source.Backend, source.Dir = "", t.TempDir()
	deployOne(t, source, madeAs("a"))
	exported, err := Export(t.Context(), source)
	must(t, err)
	expectError(t, Restore(t.Context(), at, nil), "not an export")
	must(t, Restore(t.Context(), at, exported))
	expectSame(t, current(t, at), current(t, source))
	expectError(t, Restore(t.Context(), at, exported), "has objects there")
}

func TestBackendsThatMayStandInAFile(t *testing.T) {
	for _, text := range []string{
		"local", "postgres://db/state", "postgresql://me@db:5433/state?sslmode=require", "postgres:///state?host=/run/pg",
		"s3://states", "s3://a.b-c/team/x_1/?region=eu-west-1&profile=ci&endpoint=https://minio.example.com:9000",
	} {
		must(t, CheckWrittenBackend(text))
	}
	for _, text := range []string{
		"", "files", "mysql://db", "postgres:hunter2", "postgres://me:hunter2@db/s", "postgres://db/s?password=hunter2",
		"postgres://db/s?sslpassword=hunter2",
		"postgres://me:12/hunter2@db/s", "postgres://me:#hunter2@db/s", "postgres://me:hunter2%@db/s",
		"postgres://db/s?pass%77ord=hunter2", "postgres://db/s?password=hunter2;x",
		"s3://", "s3:states", "s3://id:hunter2@states", "s3://id:a/hunter2@states", "s3://states?secret=hunter2", "s3://states/a/../b",
		"s3://states//a", "s3://states?region=", "s3://states?region=a&region=b", "s3://states?endpoint=hunter2", "s3://states/a#b",
	} {
		if err := CheckWrittenBackend(text); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func testRemove(t *testing.T, at Location) {
	listed := func(want ...string) {
		t.Helper()
		if got, err := Stacks(t.Context(), at); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %q, %v", got, err)
		}
	}
	other := at
	other.Stack = "dev.2"
	must(t, opened(t, other).Close())
	listed()
	deployOne(t, other, madeAs("a"))
	s := opened(t, at)
	must(t, s.Begin(creationOf("a")))
	listed("dev", "dev.2")
	at.Keys, other.Keys = seal.Keys{}, seal.Keys{}
	if _, err := Remove(t.Context(), at, true); !errors.Is(err, errLocked) {
		t.Fatal(err)
	}
	crash(t, s)
	for location, want := range map[*Location]Summary{&at: {InFlight: 1}, &other: {Objects: 1}} {
		_, err := Remove(t.Context(), *location, false)
		expectError(t, err, "--force")
		if got, err := Summarize(t.Context(), *location); err != nil || got.Objects != want.Objects || got.InFlight != want.InFlight {
			t.Fatalf("got %+v, %v", got, err)
		}
	}

	s = opened(t, at)
	must(t, s.Finish(creationOf("a"), Change{}))
	crash(t, s)
	_, err := Remove(t.Context(), at, false)
	must(t, err)
	listed("dev.2")
	_, err = Remove(t.Context(), at, true)
	expectError(t, err, `stack "dev" has no state`)
	_, err = Remove(t.Context(), other, true)
	must(t, err)
	listed()
	deployOne(t, other, put(thing("b", `{}`)))
	if got := current(t, other); got.Serial != 1 {
		t.Fatal(describeSnapshot(got))
	}

	overwriteStored(t, at, contents{snapshot: []byte("{")})
	_, err = Remove(t.Context(), at, false)
	expectError(t, err, "it is damaged")
	_, err = Remove(t.Context(), at, true)
	must(t, err)
	listed("dev.2")
}

func testRotation(t *testing.T, at Location) {
	rotated := at
	rotated.Keys = someKeys(t)
	s := opened(t, at)
	history := deploy(t, s)
	_, err := s.RotateKey(rotated.Keys)
	expectError(t, err, "in flight")
	must(t, s.Finish(history[len(history)-1].InFlight[0], Change{}))
	want, oldVault := s.Snapshot(), s.codec.vault
	crash(t, s)
	before := storedAt(t, at)

	s = opened(t, at)
	if changed, err := s.RotateKey(rotated.Keys); err != nil || !changed {
		t.Fatal(changed, err)
	}
	crash(t, s)
	want.Serial++
	expectSame(t, current(t, rotated), want)
	_, err = Read(t.Context(), at)
	expectError(t, err, "is not the one that they were encrypted with")
	after := storedAt(t, at)
	for part := range bytes.SplitSeq(slices.Concat(after.snapshot, after.journal), []byte(`"`)) {
		if _, err := oldVault.Open(string(part)); err == nil {
			t.Fatal("the old data key still opens a secret")
		}
	}
	overwriteStored(t, at, contents{after.snapshot, before.journal}) // a crash before the journal is emptied
	expectSame(t, current(t, rotated), want)
}

func testReadOutputs(t *testing.T, at Location) {
	read := func(keys seal.Keys) *Outputs {
		t.Helper()
		reader := at
		reader.Keys = keys
		outputs, err := ReadOutputs(t.Context(), reader)
		must(t, err)
		return outputs
	}
	if read(at.Keys) != nil {
		t.Fatal("a stack without a state has outputs")
	}
	outputs := valuetest.Parse(`{"id": "a", "db": {"port": 1, "password": "!hunter2"}}`)
	deployOne(t, at, Change{Put: madeAs("a").Put, Outputs: outputs})
	first := read(at.Keys)
	if describeValue(first.Values) != describeValue(outputs) {
		t.Fatalf("%+v", first)
	}
	for _, keys := range []seal.Keys{{}, someKeys(t)} {
		got := read(keys)
		db, _ := got.Values.Field("db")
		password, _ := db.Field("password")
		if got.Values.String() != outputs.String() || !password.IsUnknown() || got.Digest != first.Digest {
			t.Fatalf("%+v", got)
		}
	}
	deployOne(t, at, madeAs("b"))
	same := read(at.Keys).Digest
	deployOne(t, at, Change{Outputs: valuetest.Parse(`{"id": "a", "db": {"port": 1, "password": "!hunter3"}}`)})
	if same != first.Digest || read(at.Keys).Digest == first.Digest {
		t.Fatal("the digest does not follow the outputs")
	}
}
