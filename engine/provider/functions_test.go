package provider_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/provider/internal/providertest"
)

func TestFunctions(t *testing.T) {
	inBothProtocols(t, func(t *testing.T, f providertest.Fixture) {
		functions, err := f.Functions(t.Context())
		providertest.Check(t, err)
		words, text := functions["words"], cty.StringVal
		got, err := words.Call([]cty.Value{text("b a"), text("a"), text("c")})
		if want := cty.SetVal([]cty.Value{text("a"), text("b"), text("c")}); err != nil || !got.RawEquals(want) {
			t.Errorf("got %#v, %v", got, err)
		}
		got, err = words.Call([]cty.Value{cty.UnknownVal(cty.String)})
		if err != nil || !got.RawEquals(cty.UnknownVal(cty.Set(cty.String))) {
			t.Errorf("an unknown gives %#v, %v", got, err)
		}
		_, err = words.Call([]cty.Value{text("a"), text("no!")})
		if _, refused := errors.AsType[function.ArgError](err); !refused || err.Error() != "argument 2: no! is not a word" {
			t.Errorf("a refusal is %#v", err)
		}
		_, err = words.Call([]cty.Value{text("crash hunter2")})
		if _, refused := errors.AsType[function.ArgError](err); refused || err == nil || !strings.Contains(err.Error(), "crashed") {
			t.Errorf("a crash is %#v", err)
		}
		if err := f.Stop(t.Context()); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the next call fails with %v", err)
		}
	})
}

func TestTypeOf(t *testing.T) {
	f := startDemo(t)
	got, err := f.TypeOf(provider.Schema{Type: "demo_lookup", Data: true})
	if want := cty.Object(map[string]cty.Type{"name": cty.String, "id": cty.String, "value": cty.String}); err != nil || !got.Equals(want) {
		t.Errorf("got %#v, %v", got, err)
	}
	if _, err := f.TypeOf(provider.Schema{Type: "demo_lookup"}); err == nil {
		t.Error("an unknown resource type has a type")
	}
}
