package resource_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
)

var value, path = valuetest.Parse, valuetest.Path

func TestNumbersKeepTheirDigits(t *testing.T) {
	const document = `{"id":9007199254740993,"long":0.10000000000000000000000001}`
	if got := value(document).String(); got != document {
		t.Errorf("got %s", got)
	}
	for pair, equal := range map[[2]string]bool{
		{"9007199254740993", "9007199254740992"}: false, {"100", "1e2"}: true, {"1.0", "1"}: true,
		{"1e999999999", "1"}: false, {"1", `"1"`}: false,
		{`{"a":null}`, `{}`}: true, {`[null]`, `[]`}: false, {`{}`, `{"a":1}`}: false,
	} {
		if value(pair[0]).Equal(value(pair[1])) != equal {
			t.Errorf("%s equals %s: expected %v", pair[0], pair[1], equal)
		}
	}
}

func TestSecretsNeverPrint(t *testing.T) {
	whole := value(`{"outer":{"inner":["hunter2"]}}`).AsSecret()
	part, _ := path("outer.inner[0]").Get(whole)
	if !part.IsSecret() || part.Text() != "hunter2" {
		t.Errorf("a part of a secret must be secret, and readable: %#v", part)
	}
	asset := resource.Asset(resource.Field{Name: "text", Value: part})
	encoded, err := json.Marshal([]resource.Value{whole, part, asset})
	printed := fmt.Sprintf("%s %v %+v %#v %v", encoded, whole, part, asset, resource.Diff(value(`{"outer":{"inner":["x"]}}`), whole))
	if err != nil || strings.Contains(printed, "hunter2") || strings.Contains(printed, "inner") {
		t.Errorf("printed %s (%v)", printed, err)
	}
}

func TestParsePath(t *testing.T) {
	key, index := resource.Key, resource.Index
	for text, want := range map[string]resource.Path{
		``: nil, `a.b[10].c`: {key("a"), key("b"), index(10), key("c")}, `tags["a.b\"]"]`: {key("tags"), key(`a.b"]`)},
		`a[*].*`: {key("a"), resource.Wildcard(), resource.Wildcard()}, `["*"]`: {key("*")},
		`tags.team:name/x`: {key("tags"), key("team:name/x")},
	} {
		if got, err := resource.ParsePath(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{
		`.a`, `a.`, `a..b`, `a[`, `a[]`, `a[-1]`, `a[x]`, `a["b]`, `a["b"`, `a[0]b`, `a]`, `a[99999999999999999999]`,
	} {
		if got, err := resource.ParsePath(text); err == nil {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func FuzzPathRoundTrip(f *testing.F) {
	for _, seed := range []string{`a.b[0]`, `a["\n"].*`, `[""]`, "a.\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range []resource.Path{{resource.Key(text), resource.Index(len(text))}, must(resource.ParsePath(text))} {
			if again, err := resource.ParsePath(p.String()); err != nil || !slices.Equal(again, p) {
				t.Errorf("%q became %q: %v", p, again, err)
			}
		}
	})
}

func must(p resource.Path, _ error) resource.Path { return p }

func TestExpandAndContains(t *testing.T) {
	v := value(`{"disk":[{"size":1},{"size":2},"?"],"tags":{"a":1,"b":2}}`)
	for text, want := range map[string]string{
		"disk[*].size": "disk[0].size disk[1].size disk[2]", "disk.size": "disk[0].size disk[1].size disk[2]",
		"disk.1.size": "disk[1].size", "tags.*": "tags.a tags.b", "tags.c": "",
	} {
		var got []string
		for _, match := range path(text).Expand(v) {
			got = append(got, match.Path.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s matches %q", text, got)
		}
	}
	for pair, want := range map[[2]string]bool{
		{"a", "a.b"}: true, {"a.b", "a"}: false, {"a[*].c", "a[3].c.d"}: true, {"a[0]", "a[*]"}: false,
		{"a.0", "a[0]"}: true, {"", "a"}: true, {"a", "ab"}: false,
	} {
		if path(pair[0]).Contains(path(pair[1])) != want {
			t.Errorf("%q contains %q: expected %v", pair[0], pair[1], want)
		}
	}
}

func TestPatch(t *testing.T) {
	const before = `{"list":[1,2],"none":null,"pending":"?","text":"x"}`
	for _, c := range []struct {
		op                       resource.PatchOp
		pointer, from, field, to string
	}{
		{resource.OpAdd, "/list/1", "", "list", "[1,9,2]"},
		{resource.OpAdd, "/list/-", "", "list", "[1,2,9]"},
		{resource.OpAdd, "/none/0/a~1b", "", "none", `[{"a/b":9}]`},
		{resource.OpReplace, "/list/1", "", "list", "[1,9]"},
		{resource.OpReplace, "/pending", "", "pending", "9"},
		{resource.OpRemove, "/list/0", "", "list", "[2]"},
		{resource.OpMove, "/list/1", "/list/0", "list", "[2,1]"},
		{resource.OpCopy, "/none", "/text", "none", `"x"`},
		{op: resource.OpAdd, pointer: "/list/3"}, {op: resource.OpAdd, pointer: "/text/a"}, {op: resource.OpReplace, pointer: "/list/2"},
		{op: resource.OpRemove, pointer: "/absent"}, {op: resource.OpTest, pointer: "/text"},
		{op: resource.OpCopy, pointer: "/a", from: "/absent"},
	} {
		original := value(before)
		path, from := must(resource.ParsePointer(c.pointer)), must(resource.ParsePointer(c.from))
		after, err := resource.Patch{{Op: c.op, Path: path, From: from, Value: resource.Int(9)}}.Apply(original)
		if got, _ := after.Field(c.field); (err != nil) != (c.to == "") || err == nil && got.String() != c.to {
			t.Errorf("%s %s: got %s, %v", c.op, c.pointer, after, err)
		}
		if !original.Equal(value(before)) {
			t.Errorf("%s %s changed the original", c.op, c.pointer)
		}
	}
	if _, err := path("pending.a").Add(value(before), resource.Int(1)); !errors.Is(err, resource.ErrInsideUnknown) {
		t.Errorf("an edit inside an unknown gave %v", err)
	}
	if all, err := path("[*].a").Set(value(`[{},{"a":1}]`), resource.Int(2)); err != nil || all.String() != `[{"a":2},{"a":2}]` {
		t.Errorf("a wildcard gave %s, %v", all, err)
	}
}

// TestPatchIsItsOperationsInTurn guards the edits that a patch makes in place.
func TestPatchIsItsOperationsInTurn(t *testing.T) {
	const before = `{"a":[{"a":[1]},{"b":2}],"b":{"a":[[]]}}`
	random := rand.New(rand.NewPCG(1, 2))
	somePath := func() (p resource.Path) {
		for range 1 + random.IntN(3) {
			p = append(p, valuetest.Pick(random, resource.Key("a"), resource.Key("b"), resource.Index(0), path("[*]")[0]))
		}
		return p
	}
	for range 300 {
		original, given := value(before), value(`{"a":[3]}`)
		want, patch := original, resource.Patch{}
		for range 40 {
			op := valuetest.Pick(random, resource.OpAdd, resource.OpReplace, resource.OpRemove, resource.OpCopy, resource.OpMove)
			next := resource.Patch{{Op: op, Path: somePath(), From: somePath(), Value: given}}
			if after, err := next.Apply(want); err == nil {
				want, patch = after, append(patch, next...)
			}
		}
		wanted := want.String()
		got, err := patch.Apply(original)
		if err != nil || got.String() != wanted || original.String() != before || given.String() != `{"a":[3]}` {
			t.Fatalf("%v gives %s, not %s, and leaves %s and %s", patch, got, wanted, original, given)
		}
	}
}

func TestPatchCopiesAListOnce(t *testing.T) {
	allocated := func(n int) uint64 {
		list, patch := resource.List(make([]resource.Value, n)...), resource.Patch{}
		for i := range n {
			patch = append(patch, resource.Operation{Op: resource.OpReplace, Path: resource.Path{resource.Index(i)}})
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := patch.Apply(list); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(200), allocated(2000); large > 30*small {
		t.Errorf("%d bytes for 200 operations, and %d for 2,000", small, large)
	}
}

// TestDiffDescribesEveryDifference checks each change against both values, and that no difference is missed.
func TestDiffDescribesEveryDifference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		before, after := valuetest.RandomMap(random, 3, 0.05), valuetest.RandomMap(random, 3, 0.05)
		changes := resource.Diff(before, after)
		for _, change := range changes {
			old, _ := change.Path.Get(before)
			now, _ := change.Path.Get(after)
			if !old.Equal(change.Old) || !now.Equal(change.New) {
				t.Fatalf("%s to %s: wrong change %v", before, after, change)
			}
		}
		patched := before
		for _, change := range changes {
			if _, exists := change.Path.Get(patched); exists {
				patched, _ = change.Path.Set(patched, change.New)
			} else {
				patched, _ = change.Path.Add(patched, change.New)
			}
		}
		for _, change := range slices.Backward(changes) {
			if _, remains := change.Path.Get(after); !remains {
				patched, _ = change.Path.Delete(patched)
			}
		}
		if !patched.Equal(after) || before.Equal(after) != (len(changes) == 0) {
			t.Fatalf("%s with %v is %s, not %s", before, changes, patched, after)
		}
	}
}

func TestURN(t *testing.T) {
	parts := resource.URNParts{Stack: "dev", Project: "shop", Type: "local_file", Name: `x["::/0"]`}
	if got, err := parts.URN().Parts(); err != nil || got != parts || parts.URN() != `urn:codeinfra:dev::shop::local_file::x["::/0"]` {
		t.Errorf("%s became %v, %v", parts.URN(), got, err)
	}
	for _, invalid := range []resource.URN{"", "urn:pulumi:a::b::c::d", "urn:codeinfra:a::b::c", "urn:codeinfra:a::b::::d"} {
		if _, err := invalid.Parts(); err == nil {
			t.Errorf("%q is accepted", invalid)
		}
	}
}
