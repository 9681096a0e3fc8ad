package state

import (
	"fmt"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
	"github.com/codeinfra/codeinfra/internal/seal"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got the error %v, expected one with %q", err, part)
	}
}

func someKeys(t *testing.T) seal.Keys {
	t.Helper()
	keys, err := newKeys()
	must(t, err)
	return keys
}

func named(name string) ID { return ID{Address: plan.Address{Type: "thing", Name: name}} }

func thing(name, value string) Resource {
	return Resource{
		ID:             named(name),
		Provider:       "p",
		ProviderSource: "example.com/a/p",
		Value:          valuetest.Parse(value),
		Private:        []byte("private of " + name),
	}
}

func put(resources ...Resource) Change { return Change{Put: resources} }

func opened(t *testing.T, at Location) *Store {
	t.Helper()
	s, err := Open(t.Context(), at)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func current(t *testing.T, at Location) *Snapshot {
	t.Helper()
	s, err := Read(t.Context(), at)
	must(t, err)
	return s
}

// crash releases a store without compacting.
func crash(t *testing.T, s *Store) {
	t.Helper()
	s.failure = errClosed
	must(t, s.backend.close())
}

func storedAt(t *testing.T, at Location) contents {
	t.Helper()
	stored, err := inspect(t.Context(), at, func(c contents) (contents, error) { return c, nil })
	must(t, err)
	return stored
}

// overwriteStored makes a backend hold exactly these bytes.
func overwriteStored(t *testing.T, at Location, stored contents) {
	t.Helper()
	b, err := at.connect(t.Context())
	must(t, err)
	must(t, b.lock(t.Context(), "test"))
	must(t, b.replaceSnapshot(stored.snapshot))
	if len(stored.journal) > 0 {
		must(t, b.appendJournal(stored.journal))
	}
	must(t, b.close())
}

// describeValue shows all of a value, with its kinds, marks and literals.
func describeValue(v resource.Value) string {
	text := fmt.Sprintf("%s/%t/%t/%q(", v.Kind(), v.IsSecret(), v.IsTrue(), v.Text())
	for segment, child := range v.Children() {
		text += fmt.Sprintf("%q=%s,", segment.Name(), describeValue(child))
	}
	return text + ")"
}

func describeSnapshot(s *Snapshot) string {
	text := fmt.Sprintf("%s %s %d %v %s\n", s.Project, s.Stack, s.Serial, s.InFlight, describeValue(s.Outputs))
	for _, r := range s.Resources {
		text += fmt.Sprintf("%+v %s\n", r, describeValue(r.Value))
	}
	return text
}

func expectSame(t *testing.T, got, want *Snapshot) {
	t.Helper()
	if describeSnapshot(got) != describeSnapshot(want) {
		t.Fatalf("got\n%swant\n%s", describeSnapshot(got), describeSnapshot(want))
	}
}

// deploy makes every kind of entry, and returns the state before the first and after each.
func deploy(t *testing.T, j Journal) []*Snapshot {
	t.Helper()
	a, b, old := thing("a", `{"id": 9007199254740993}`), thing("b", `{"list": [{"password": "!hunter2-secret"}]}`), thing("a", `{"id": 1}`)
	old.Deposed = "0001"
	b.Address.Key, b.Address.Module = `["x"]`, "module.m"
	b.Dependencies, b.Parent, b.DeletedWith = []string{"t.a", "t.gone"}, "t.a", "t.a"
	b.SchemaVersion, b.Protect, b.RetainOnDelete, b.Tainted, b.DeleteTimeout = 3, true, true, true, 1500000001
	createA, createB, deleteOld := Operation{a.ID, resource.Create}, Operation{b.ID, resource.Create}, Operation{old.ID, resource.Delete}
	history := []*Snapshot{j.Snapshot()}
	for _, step := range []func() error{
		func() error { return j.Begin(createA) },
		func() error { return j.Begin(createB) },
		func() error { return j.Finish(createA, put(a, old)) },
		func() error { return j.Finish(createB, put(b)) },
		func() error { return j.Begin(deleteOld) },
		func() error { return j.Finish(deleteOld, Change{Remove: []ID{old.ID}}) },
		func() error { return j.Record(Change{Outputs: valuetest.Parse(`{"token": "!output-secret"}`)}) },
		func() error { return j.Begin(Operation{a.ID, resource.Update}) },
	} {
		must(t, step())
		history = append(history, j.Snapshot())
	}
	expectSame(t, history[len(history)-1], &Snapshot{
		Project: history[0].Project, Stack: history[0].Stack, Serial: history[0].Serial + 8, Resources: []Resource{b, a},
		Outputs: valuetest.Parse(`{"token": "!output-secret"}`), InFlight: []Operation{{a.ID, resource.Update}},
	})
	return history
}
