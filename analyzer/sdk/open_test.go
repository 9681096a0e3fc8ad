package sdk_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/input"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
	"github.com/codeinfra/codeinfra/analyzer/sdk"
)

// The types are outside the catalogue. The twin's policy "rotation" follows kms_key_id, and reads enable_key_rotation there.
func TestRuntimesAgreeOnWhatALinkedResourceOmits(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "main.tf"), []byte(`
resource "other_key" "omits" { kms_key_id = [] }
resource "other_disk" "a" { kms_key_id = other_key.omits.id }`), 0o600))
	in, err := input.Read(t.Context(), input.Request{Path: dir})
	must(t, err)
	for name, a := range runtimes(t) {
		var statuses []string
		for _, f := range reportOf(t, a, in, pipeline.Settings{}).Findings {
			if f.Policy == "rotation" {
				statuses = append(statuses, string(f.Status))
			}
		}
		if !slices.Equal(statuses, []string{"undecided"}) {
			t.Errorf("%s: got %q, want one undecided finding", name, statuses)
		}
	}
}

func TestWhatABlockOmitsIsPending(t *testing.T) {
	block := valuetest.Parse(`{"ssl": "off"}`).AsOpen()
	properties := resource.Map(resource.Field{Name: "settings", Value: resource.List(block)}).AsOpen()
	step := &plan.Step{Address: plan.Address{Type: "other_site", Name: "a"}, Values: plan.Fixed(resource.Null(), properties)}
	type row struct {
		holds     func(r *sdk.Resource, block sdk.Value) bool
		isPending bool
	}
	isTrue := func(v sdk.Value) bool { return v.Equals(true) }
	for name, c := range map[string]row{
		"written":   {func(_ *sdk.Resource, b sdk.Value) bool { return b.Get("ssl").Text() == "off" }, false},
		"differs":   {func(_ *sdk.Resource, b sdk.Value) bool { return !b.Equals(map[string]string{"ssl": "on"}) }, false},
		"omitted":   {func(_ *sdk.Resource, b sdk.Value) bool { return !b.Get("https").Bool() }, true},
		"top level": {func(r *sdk.Resource, _ sdk.Value) bool { return !r.Properties().Key("zone").Exists() }, true},
		"fields":    {func(_ *sdk.Resource, b sdk.Value) bool { return !b.Fields().Any(isTrue) }, true},
		"equals":    {func(_ *sdk.Resource, b sdk.Value) bool { return b.Equals(map[string]string{"ssl": "off"}) }, true},
		"has more":  {func(_ *sdk.Resource, b sdk.Value) bool { return !b.Equals(map[string]string{"ssl": "off", "a": "b"}) }, true},
		"decode":    {func(_ *sdk.Resource, b sdk.Value) bool { b.Decode(&struct{}{}); return true }, true},
		"keys": {func(r *sdk.Resource, _ sdk.Value) bool {
			return !r.Keys("settings[0]").Any(func(key string) bool { return key == "https" })
		}, true},
	} {
		a := sdk.Pack{Name: "p", Version: "1.0.0", Policies: []sdk.AnyPolicy{simple{Name: "p", Analyze: func(r *sdk.Resource, _ none) {
			denyIf(c.holds(r, r.Get("settings[0]")), r.Deny, "no")
		}}}}.Analyzer()
		must(t, a.Configure(t.Context(), analyzer.Config{Policies: map[string]resource.Value{"p": {}}, Timeout: time.Minute}))
		got, err := a.Analyze(t.Context(), []analyzer.Request{{Policy: "p", Step: step}})
		must(t, err)
		if e := got[0]; e.Err != nil || len(e.Reads) > 0 != c.isPending || len(e.Violations) > 0 == c.isPending {
			t.Errorf("%s: got %+v", name, e)
		}
	}
}
