package rego_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/rego"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/regotest"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
)

func sourceOf(digest, module string) rego.Source {
	return rego.Source{Digest: digest, Modules: []rego.File{{Name: "p.rego", Text: module}}, Data: resource.Map()}
}

func configuredFrom(t *testing.T, source rego.Source) *rego.Pack {
	t.Helper()
	pack, err := rego.Load(source)
	if err == nil {
		err = pack.Configure(t.Context(), analyzer.Config{Policies: map[string]resource.Value{"p": resource.Map()}, Timeout: time.Minute})
	}
	if err != nil {
		t.Fatal(err)
	}
	return pack
}

func TestPrecompiledPoliciesGiveTheSameAnswers(t *testing.T) {
	compared := 0
	for seed := range uint64(100) {
		w := &ruleWriter{Rand: rand.New(rand.NewPCG(seed, 3))}
		source := sourceOf("a", w.module())
		text, err := rego.Precompile(source)
		if err != nil {
			continue // Some generated policies are invalid, and some use `with`.
		}
		// Without its modules, the second pack can only run what is precompiled.
		written, stored := configuredFrom(t, source), configuredFrom(t, rego.Source{Digest: "a", Precompiled: text, Data: resource.Map()})
		for range 8 {
			planned := valuetest.RandomMap(w.Rand, 3, 0.15)
			got, want := regotest.Describe(regotest.Analyze(t, stored, planned)), regotest.Describe(regotest.Analyze(t, written, planned))
			if compared++; got != want {
				t.Fatalf("seed %d: %s and not %s on %s\n%s", seed, got, want, planned, source.Modules[0].Text)
			}
		}
	}
	if compared < 400 {
		t.Errorf("only %d answers were compared", compared)
	}
}

func TestPrecompiledRulesOfOtherContentAreIgnored(t *testing.T) {
	text, err := rego.Precompile(sourceOf("a", regotest.Header+`deny contains "old"`))
	if err != nil {
		t.Fatal(err)
	}
	changed := sourceOf("b", regotest.Header+`deny contains "new"`)
	changed.Precompiled = text
	if got := regotest.Messages(regotest.Analyze(t, configuredFrom(t, changed), resource.Map())); !reflect.DeepEqual(got, []string{"new"}) {
		t.Errorf("got %q", got)
	}
}

func TestAPrecompiledPolicyIsTracedWithItsOwnNames(t *testing.T) {
	source := sourceOf("a", regotest.Header+"deny contains \"big\" if {\n\tsize := input.properties.size\n\tsize > 5\n}")
	request := analyzer.Request{Policy: "p", Step: regotest.StepOf("thing", "a", valuetest.Parse(`{"size": 1}`))}
	want := configuredFrom(t, source).Trace(t.Context(), nil, request)
	source.Precompiled, _ = rego.Precompile(source)
	if got := configuredFrom(t, source).Trace(t.Context(), nil, request); len(want) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWithCannotBePrecompiled(t *testing.T) {
	_, err := rego.Precompile(sourceOf("a", regotest.Header+"x := input.name\ndeny contains y if y := x with input.name as \"a\""))
	if err == nil || !strings.Contains(err.Error(), "`with`") {
		t.Errorf("got %v", err)
	}
}
