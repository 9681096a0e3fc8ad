package state

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
)

func TestMemoryPrefixes(t *testing.T) {
	m := NewMemory(&Snapshot{Project: "demo", Stack: "dev", Lineage: "l", Serial: 7, Outputs: valuetest.Parse(`{"k": "!s"}`)})
	initial, err := m.Prefix(0)
	must(t, err)
	history := deploy(t, m)
	expectSame(t, initial, history[0])
	if m.Entries() != len(history)-1 {
		t.Fatal(m.Entries())
	}
	for n, want := range history {
		got, err := m.Prefix(n)
		must(t, err)
		expectSame(t, got, want)
		expectSame(t, NewMemory(got).Snapshot(), want)
	}
	_, err = m.Prefix(len(history))
	expectError(t, err, "has no prefix")
	expectError(t, NewMemory(&Snapshot{Resources: []Resource{thing("a", `{"k": "?"}`)}}).Record(Change{}), "not known")
}

func TestValuesSurvive(t *testing.T) {
	field := func(name string, v resource.Value) resource.Field { return resource.Field{Name: name, Value: v} }
	for _, v := range []resource.Value{
		valuetest.Parse(`[null, true, false, 1.10, 1e400, 123456789012345678901234567890, "", "\u0000", [], {}, "(sensitive)"]`),
		valuetest.Parse(`[{"$secret": "x"}, {"$secret": null}, {"$$secret": 1, "$": 2, "": 3}, {"$sha256": "x"}, {"$bytes": "!y"}]`),
		valuetest.Parse(`{"a": [{"b": "!deep"}, "open"]}`),
		resource.Null(), resource.String("\xff\xfe"), resource.Bool(true), resource.Int(7),
		resource.Asset(field("text", resource.String("x").AsSecret())),
		resource.Archive(field("assets", resource.Map(field("$f", resource.Asset(field("path", resource.String("p"))))))),
		resource.Reference("urn:codeinfra:a::b::c::d", resource.String("id")),
	} {
		for _, v := range []resource.Value{v, v.AsSecret()} {
			m := NewMemory(nil)
			must(t, m.Record(Change{Outputs: resource.Map(field("v", v))}))
			s, err := m.Prefix(1)
			must(t, err)
			if got, _ := s.Outputs.Field("v"); describeValue(got) != describeValue(v) {
				t.Errorf("got  %s\nwant %s", describeValue(got), describeValue(v))
			}
		}
	}
}

func TestRefusalsHaveNoEffect(t *testing.T) {
	m, a := NewMemory(nil), thing("a", `{}`)
	must(t, m.Begin(Operation{a.ID, resource.Create}))
	infinite := resource.Map(resource.Field{Name: "n", Value: resource.Number("+Inf").AsSecret()})
	for want, err := range map[string]error{
		"already has an operation": m.Begin(Operation{a.ID, resource.Delete}),
		"not create, update":       m.Begin(Operation{named("b"), resource.Replace}),
		"no update in flight":      m.Finish(Operation{a.ID, resource.Update}, put(a)),
		"no create in flight":      m.Finish(Operation{named("b"), resource.Create}, Change{}),
		"occurs twice":             m.Record(put(a, a)),
		"not known":                m.Record(put(thing("a", `{"k": ["?"]}`))),
		"not a map":                m.Record(put(thing("a", `null`))),
		"no type or no name":       m.Record(put(thing("", `{}`))),
		"the outputs are not":      m.Record(Change{Outputs: resource.List()}),
		"not finite":               m.Record(Change{Outputs: infinite}),
	} {
		expectError(t, err, want)
	}
	must(t, m.Finish(Operation{a.ID, resource.Create}, put(a)))
	if m.Entries() != 2 {
		t.Fatal(m.Entries())
	}
}

func TestCheck(t *testing.T) {
	a, b := thing("a", `{}`), thing("b", `{}`)
	b.Dependencies = []string{"gone"}
	create := Operation{named("c"), resource.Create}
	must(t, (&Snapshot{Resources: []Resource{a, b}, InFlight: []Operation{create}}).Check())
	expectError(t, (&Snapshot{Resources: []Resource{b, a}}).Check(), "not sorted")
	expectError(t, (&Snapshot{Resources: []Resource{a, a}}).Check(), "occurs twice")
	expectError(t, (&Snapshot{InFlight: []Operation{create, create}}).Check(), "two operations")
}

// meteredBackend counts what is written, and fails on request.
type meteredBackend struct {
	memoryBackend
	replaced, longest int
	failure           error
}

func (b *meteredBackend) appendJournal(lines []byte) error {
	if b.longest = max(b.longest, len(lines)); b.failure != nil {
		return b.failure
	}
	return b.memoryBackend.appendJournal(lines)
}

func (b *meteredBackend) replaceSnapshot(snapshot []byte) error {
	b.replaced++
	return b.memoryBackend.replaceSnapshot(snapshot)
}

func TestStepsOnlyAppend(t *testing.T) {
	if testing.Short() {
		t.Skip("writes 10,000 entries")
	}
	b := &meteredBackend{}
	s, err := open(t.Context(), b, local(""))
	must(t, err)
	for i := range 10_000 {
		must(t, s.Record(put(thing(fmt.Sprint("r", i), `{}`))))
	}
	got, err := b.contents().read(local(""))
	must(t, err)
	if b.replaced != 1 || b.longest > 500 || len(got.Resources) != 10_000 {
		t.Fatalf("%d snapshots, a write of %d bytes, %d resources", b.replaced, b.longest, len(got.Resources))
	}
}

func TestAfterAFailedWriteAllFail(t *testing.T) {
	b := &meteredBackend{}
	s, err := open(t.Context(), b, local(""))
	must(t, err)
	must(t, s.Record(put(thing("a", `{}`))))
	durable := s.Snapshot()
	b.failure = errors.New("the disk is full")
	expectError(t, s.Record(put(thing("b", `{}`))), "the disk is full")
	b.failure = nil
	expectError(t, s.Record(put(thing("c", `{}`))), "the disk is full")
	must(t, s.Close())
	got, err := b.contents().read(local(""))
	must(t, err)
	expectSame(t, got, durable)
}

func TestBadBackendsAreNotQuoted(t *testing.T) {
	at := local(t.TempDir())
	for _, at.Backend = range []string{
		"mysql://me:hunter2@localhost/db", "password=hunter2", "postgres://me:hunter2@localhost:port/db",
		"postgres://me:12/hunter2@localhost/db", "postgres://me:a@hunter2@localhost/db",
		"postgres://localhost/db?password=hunter2&sslmode=bad",
	} {
		_, err := Read(t.Context(), at)
		if err == nil || strings.Contains(err.Error(), "hunter2") || !strings.Contains(err.Error(), "URL") {
			t.Errorf("%s: %v", at.Backend, err)
		}
	}
}

func TestStoredFormsMatchTheirSchemas(t *testing.T) {
	at := local(t.TempDir())
	at.Keys = someKeys(t)
	_, stored := crashed(t, at)
	exported, err := Export(t.Context(), at)
	must(t, err)
	compiler := jsonschema.NewCompiler()
	const base = "https://github.com/codeinfra/codeinfra/schemas/"
	for _, name := range []string{"state.v2.schema.json", "journal.v2.schema.json"} {
		text, err := os.ReadFile("../../schemas/" + name)
		must(t, errors.Join(err, compiler.AddResource(base+name, bytes.NewReader(text))))
	}
	validate := func(name string, text []byte) {
		var decoded any
		must(t, json.Unmarshal(text, &decoded))
		must(t, compiler.MustCompile(base+name+".v2.schema.json").Validate(decoded))
	}
	validate("state", stored.snapshot)
	validate("state", exported)
	for line := range bytes.Lines(stored.journal) {
		validate("journal", line)
	}
}
