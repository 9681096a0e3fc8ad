package policies_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pack"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/internal/policytest"
)

// TestBuiltinPacks loads each pack from its folder, which compiles and checks
// all of it. The embedded copy relies on that, and compiles only what a run needs.
func TestBuiltinPacks(t *testing.T) {
	for _, reference := range pack.Builtins() {
		loaded, err := pack.Load(t.Context(), strings.TrimPrefix(reference, "builtin:"), pack.Options{})
		if err != nil {
			t.Fatal(err)
		}
		info, err := loaded.GetAnalyzerInfo(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, policy := range info.Policies {
			t.Run(info.Name+"/"+policy.Name, func(t *testing.T) {
				checkDescription(t, policy)
				runCases(t, loaded, policy)
			})
		}
	}
}

func checkDescription(t *testing.T, policy analyzer.Policy) {
	t.Helper()
	if policy.Title == policy.Name || policy.Description == "" || policy.Fix == "" || policy.Severity == "" {
		t.Error("a built-in policy needs a title, a description, a fix and a severity")
	}
	if grave := policy.Severity == analyzer.High || policy.Severity == analyzer.Critical; grave != (policy.Level == analyzer.Mandatory) {
		t.Errorf("severity %s at level %q: high and critical policies are mandatory, and no others", policy.Severity, policy.Level)
	}
	if want := strings.ReplaceAll(policy.Name, "-", "_") + ".rego"; filepath.Base(policy.File) != want {
		t.Errorf("it is in %s, not in %s", policy.File, want)
	}
}

func runCases(t *testing.T, loaded analyzer.Analyzer, policy analyzer.Policy) {
	t.Helper()
	file := strings.TrimSuffix(policy.File, ".rego") + "_test.yaml"
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	cases, err := policytest.Parse(text, file)
	if err != nil {
		t.Fatal(err)
	}
	expected := map[pipeline.Status]bool{}
	for _, c := range cases {
		expected[c.Expect] = true
		if err := c.Run(t.Context(), loaded, policy.Name); err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
	}
	if !expected[pipeline.Pass] || !expected[pipeline.Fail] {
		t.Error("a built-in policy needs a passing and a failing case")
	}
}
