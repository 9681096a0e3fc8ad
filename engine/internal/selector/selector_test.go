package selector

import (
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/internal/diag"
)

var instance = plan.Address{Type: "item", Name: "web", Key: "[1]"}

func TestHas(t *testing.T) {
	for selector, want := range map[string]bool{
		"web": true, "item.web": true, "web[1]": true, "item.web[1]": true,
		"web[0]": false, "we": false, "item": false, "other.web": false,
	} {
		if got := (List{selector}).Has(instance); got != want {
			t.Errorf("%s: got %t", selector, got)
		}
	}
	if !(List{"web[0]"}).WithoutKeys().Has(instance) {
		t.Error("without its key, a selector must name every instance")
	}
}

func TestHasInComponents(t *testing.T) {
	inside := plan.Address{Module: `module.a["x.y"].module.b[0]`, Type: "item", Name: "web"}
	for selector, want := range map[string]bool{
		"module.a": true, `module.a["x.y"]`: true, "module.a.module.b[0]": true, "module.a.module.b.item.web": true, inside.String(): true,
		"web": false, "item.web": false, `module.a["x"]`: false, "module.b": false, "module.a.item.web": false, "module.a[": false,
		"module.a.module.b.data.item.web": false, "module.a.module.b.module.c": false, "": false,
	} {
		if got := (List{selector}).Has(inside); got != want {
			t.Errorf("%s: got %t", selector, got)
		}
	}
}

func TestCheckNamesEachSelectorThatMatchesNothing(t *testing.T) {
	problems := diag.Split(List{"web", "wbe", "web[7]"}.Check("--target", []plan.Address{instance}))
	if len(problems) != 2 || !strings.Contains(problems[0].Message, "--target wbe") || !strings.Contains(problems[0].Hint, "web") {
		t.Errorf("got %v", problems)
	}
}
