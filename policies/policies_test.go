package policies_test

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pack"
	"github.com/codeinfra/codeinfra/analyzer/policytest"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// TestBuiltinPacks loads each pack from its folder, which compiles and checks
// all of it. The embedded copy relies on that, and compiles only what a run needs.
func TestBuiltinPacks(t *testing.T) {
	for _, reference := range pack.Builtins() {
		dir := strings.TrimPrefix(reference, "builtin:")
		t.Run(dir, func(t *testing.T) {
			t.Parallel()
			result, err := policytest.Run(t.Context(), dir, policytest.Options{Now: time.Now()})
			if err != nil {
				t.Fatal(err)
			}
			if result.Failed() {
				t.Error("tests failed", result.WriteText(t.Output(), false))
			}
			for _, policy := range result.Policies {
				if unseen := policy.Unseen(); len(unseen) > 0 {
					t.Errorf("%s needs a case for each of %q", policy.Name, unseen)
				}
			}
		})
	}
}

func TestBuiltinDescriptions(t *testing.T) {
	for _, reference := range pack.Builtins() {
		loaded, err := pack.Load(t.Context(), reference, pack.Options{})
		if err != nil {
			t.Fatal(err)
		}
		info, err := loaded.GetAnalyzerInfo(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		compareWithFolder(t, info)
		for _, policy := range info.Policies {
			t.Run(info.Name+"/"+policy.Name, func(t *testing.T) { checkDescription(t, policy) })
			// Inside Pulumi, one enabled policy on actions or on declarations keeps its whole pack from loading.
			isUnsupported := len(policy.Actions) > 0 || policy.Kind.SeesDeclarations()
			if isUnsupported && info.Name != "governance" && policy.Level != analyzer.Disabled {
				t.Errorf("%s cannot run inside Pulumi", policy.File)
			}
		}
	}
}

// compareWithFolder checks that the embedded pack, of which a run reads only the metadata, has the same policies as a
// full load of its folder.
func compareWithFolder(t *testing.T, embedded analyzer.Info) {
	t.Helper()
	loaded, err := pack.Load(t.Context(), embedded.Name, pack.Options{})
	if err != nil {
		t.Fatal(err)
	}
	whole, err := loaded.GetAnalyzerInfo(t.Context())
	if err != nil || len(whole.Policies) != len(embedded.Policies) {
		t.Fatalf("%s has %d policies, and %d when embedded: %v", whole.Name, len(whole.Policies), len(embedded.Policies), err)
	}
	for _, policy := range whole.Policies {
		policy.File = "builtin:" + policy.File
		if !slices.ContainsFunc(embedded.Policies, func(other analyzer.Policy) bool { return reflect.DeepEqual(policy, other) }) {
			t.Errorf("%s has other metadata when it is embedded", policy.File)
		}
	}
}

// TestEachBuiltinPolicyCompilesAlone checks that each policy is compiled with all the libraries that it needs.
func TestEachBuiltinPolicyCompilesAlone(t *testing.T) {
	t.Parallel()
	for _, reference := range pack.Builtins() {
		loaded, err := pack.Load(t.Context(), reference, pack.Options{})
		if err != nil {
			t.Fatal(err)
		}
		info, _ := loaded.GetAnalyzerInfo(t.Context()) // It cannot fail for Rego.
		for _, policy := range info.Policies {
			config := analyzer.Config{Policies: map[string]resource.Value{policy.Name: resource.Map()}, Timeout: time.Second}
			if err := loaded.Configure(t.Context(), config); err != nil {
				t.Errorf("%s: %v", policy.File, err)
			}
		}
	}
}

func checkDescription(t *testing.T, policy analyzer.Policy) {
	t.Helper()
	if policy.Title == policy.Name || policy.Description == "" || policy.Fix == "" || policy.Severity == "" {
		t.Error("a built-in policy needs a title, a description, a fix and a severity")
	}
	if grave := policy.Severity == analyzer.High || policy.Severity == analyzer.Critical; policy.Level.Blocks() && !grave {
		t.Errorf("severity %s at level %q: only a high or critical policy blocks by default", policy.Severity, policy.Level)
	}
	if required, _ := policy.ConfigSchema.Field("required"); required.Len() > 0 && policy.Level != analyzer.Disabled {
		t.Error("a policy that needs a team's own settings is disabled until it has them")
	}
	if want := strings.ReplaceAll(policy.Name, "-", "_") + ".rego"; filepath.Base(policy.File) != want {
		t.Errorf("it is in %s, not in %s", policy.File, want)
	}
}
