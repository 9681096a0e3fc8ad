package stackstate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/cmd/internal/workspacetest"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
)

// stateWith stores objects that are written "ADDRESS [DEPENDENCY...] [deposed|protect|flight|provider=NAME|with=NAME|parent=NAME]".
func stateWith(t *testing.T, objects string) State {
	t.Helper()
	s := State{at: state.Location{Dir: t.TempDir(), Project: "shop", Stack: "dev"}}
	store, err := state.Open(t.Context(), s.at)
	workspacetest.Must(t, err)
	for object := range strings.SplitSeq(objects, "; ") {
		words, r := strings.Fields(object), state.Resource{Value: resource.Map()}
		r.Address, _ = program.ParseAddress(words[0])
		for _, word := range words[1:] {
			switch name, value, _ := strings.Cut(word, "="); name {
			case "deposed":
				r.Deposed = "1"
			case "protect":
				r.Protect = true
			case "flight":
				workspacetest.Must(t, store.Begin(state.Operation{ID: r.ID, Action: resource.Update}))
			case "provider", "with", "parent":
				*map[string]*string{"provider": &r.Provider, "with": &r.DeletedWith, "parent": &r.Parent}[name] = value
			default:
				r.Dependencies = append(r.Dependencies, word)
			}
		}
		workspacetest.Must(t, store.Record(state.Change{Put: []state.Resource{r}}))
	}
	workspacetest.Must(t, store.Close())
	return s
}

// stored returns a state's objects as text, and its serial.
func stored(t *testing.T, s State) (string, uint64) {
	t.Helper()
	snapshot, err := state.Read(t.Context(), s.at)
	workspacetest.Must(t, err)
	var text strings.Builder
	for _, r := range snapshot.Resources {
		fmt.Fprintf(&text, "%s %v provider=%s with=%s parent=%s %t\n",
			r.Label(), r.Dependencies, r.Provider, r.DeletedWith, r.Parent, r.Protect)
	}
	return text.String(), snapshot.Serial
}

func TestMove(t *testing.T) {
	for _, c := range []struct{ before, from, to, after string }{
		{"t.a protect; t.a deposed; t.ab; t.b t.a t.ab with=t.a parent=t.a", "t.a", "t.z",
			"t.z protect; t.z deposed; t.ab; t.b t.ab t.z with=t.z parent=t.z"},
		{"t.a[0]; t.a[1]; t.b t.a", "t.a", `module.m["x"].t.c`, `module.m["x"].t.c[0]; module.m["x"].t.c[1]; t.b module.m.t.c`},
		{"t.a[1]; t.a[10]; t.b t.a with=t.a", "t.a[1]", `t.a["x.y"]`, `t.a["x.y"]; t.a[10]; t.b t.a with=t.a`},
		{"t.a; t.b t.a", "t.a", "t.a[0]", "t.a[0]; t.b t.a"},
		{"t.a[0]; t.a[1]; t.b t.a with=t.a parent=t.a", "t.a[0]", "t.c", "t.c; t.a[1]; t.b t.a t.c parent=t.a"},
		{"t.a[0]; t.b t.a parent=t.a", "t.b", "t.a[1]", "t.a[0]; t.a[1]"},
		{"module.m.t.a; module.m.t.b module.m.t.a", "module.m.t.a", "t.a", "t.a; module.m.t.b t.a"},
		{"module.m[0].t.a provider=module.m.p; module.m[1].module.n.t.b module.m.t.a t.c; module.mm.t.a; t.c; t.d module.m.t.a",
			"module.m", "module.z",
			"module.z[0].t.a provider=module.z.p; module.z[1].module.n.t.b module.z.t.a t.c; module.mm.t.a; t.c; t.d module.z.t.a"},
		{"module.m[0].t.a; module.m[0].t.b module.m.t.a; module.m[1].t.a; module.m[1].t.b module.m.t.a; t.c module.m.t.a",
			"module.m[0]", "module.z",
			"module.z.t.a; module.z.t.b module.z.t.a; module.m[1].t.a; module.m[1].t.b module.m.t.a; t.c module.m.t.a module.z.t.a"},
		{"module.m.t.a; module.m.module.n.t.a module.m.t.a", "module.m", "module.m.module.n",
			"module.m.module.n.t.a; module.m.module.n.module.n.t.a module.m.module.n.t.a"},
		{`module.m["a"].t.a; module.m["a].b"].t.a`, `module.m["a"]`, "module.m[0]", `module.m[0].t.a; module.m["a].b"].t.a`},
		{"module.m[0].t.a; module.m[1].t.b module.m.t.a with=module.m.t.a", "module.m[0].t.a", "t.a", "t.a; module.m[1].t.b t.a"},
		{"module.m.t.a[0]", "module.m", `module.m["x"]`, `module.m["x"].t.a[0]`},
	} {
		s := stateWith(t, c.before)
		_, before := stored(t, s)
		_, err := s.Move(t.Context(), c.from, c.to)
		got, after := stored(t, s)
		if want, _ := stored(t, stateWith(t, c.after)); err != nil || got != want || after != before+1 {
			t.Errorf("%s to %s in %d entries: %v; got\n%swant\n%s", c.from, c.to, after-before, err, got, want)
		}
	}
}

func TestARefusedMoveChangesNothing(t *testing.T) {
	s := stateWith(t, "t.a[0]; t.a[1]; t.b[1]; t.old deposed; module.m[0].t.a; module.m[1].t.a flight")
	_, before := stored(t, s)
	for addresses, want := range map[string]string{
		"t.a t.b": "t.b[1] is in the state already", "t.a[0] t.old": "in the state already", "t.a u.a": "cannot change the type",
		"t.a data.t.a": "cannot change the type", "t.a module.m": "its whole new address", "t.a t.a": "the same",
		"t.a t.c[0]": "has instance keys", "module.m module.n[0]": "has instance keys", "module.m module.n": "is in flight",
		"t.c t.d": "has no resource t.c", "t.a t.c[x]": "is not the address", "t.a[x] t.c": "single quotes", "t.a c": "is not the address",
	} {
		from, to, _ := strings.Cut(addresses, " ")
		_, err := s.Move(t.Context(), from, to)
		workspacetest.WantError(t, err, want)
	}
	if _, after := stored(t, s); after != before {
		t.Error("the state has changed")
	}
}

func TestCommandsTakeAddressesInComponents(t *testing.T) {
	s := stateWith(t, `module.m["a"].t.a[0]; module.m["a"].t.a[1] flight; module.m["b"].t.a[0] protect; module.mm.t.a`)
	expect := func(want ...string) func([]string, error) {
		return func(got []string, err error) {
			t.Helper()
			if err != nil || len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
				t.Errorf("got %q, %v", got, err)
			}
		}
	}
	expect(`module.m["b"].t.a[0] (protected)`, "module.mm.t.a")(s.List(t.Context(), "module.mm", `module.m["b"].t.a`))
	expect(`module.m["a"].t.a[0]`)(s.Show(t.Context(), `module.m["a"].t.a[0]`))
	_, err := s.Remove(t.Context(), "module.m", "", true)
	workspacetest.WantError(t, err, "is in flight")
	expect(`Settled the update of module.m["a"].t.a[1].`)(s.Settle(t.Context(), `module.m["a"].t.a[1]`, ""))
	_, err = s.Remove(t.Context(), "module.m", "", false)
	workspacetest.WantError(t, err, "is protected")
	expect(`Forgot module.m["a"].t.a[0]. The real object was not deleted.`)(s.Remove(t.Context(), "module.m", "", true))
	expect("module.mm.t.a")(s.List(t.Context()))
}
