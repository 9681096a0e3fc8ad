package program

import (
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/plan"
)

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]plan.Address{
		`t_a.r`:                           {Type: "t_a", Name: "r"},
		`data.t_a.r-1["a.b[0]"]`:          {Data: true, Type: "t_a", Name: "r-1", Key: `["a.b[0]"]`},
		`module.a[0].module.module`:       {Module: "module.a[0].module.module"},
		`module.a["x\""].t_a.module[012]`: {Module: `module.a["x\""]`, Type: "t_a", Name: "module", Key: "[12]"},
	} {
		if got, valid := ParseAddress(text); got != want || !valid {
			t.Errorf("%s: got %#v, %v", text, got, valid)
		}
	}
	for _, text := range []string{"", "r", "module", "module.a.r", "data.r", "t_a[0].r", "t_a.r.id", "t_a.r[0][1]", "t_a.r[1.5]"} {
		if got, valid := ParseAddress(text); valid {
			t.Errorf("%s: got %#v", text, got)
		}
	}
}

func TestNames(t *testing.T) {
	name := NameOf(plan.Address{Module: `module.a["x]"].module.b[0]`, Type: "t_a", Name: "r", Key: "[1]"})
	if name != "module.a.module.b.t_a.r" {
		t.Errorf("got the name %s", name)
	}
	for _, name := range []string{"module.a", "module.a.module.b", "module.a.module.module", "module.a.module.module.module.b"} {
		if got := (&Call{Name: name}).Address(); got.String() != name || got.Type != "module" || len(got.Name) > len("module") {
			t.Errorf("%s: got %#v", name, got)
		}
	}
}
