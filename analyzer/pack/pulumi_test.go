package pack_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pack"
	"github.com/codeinfra/codeinfra/internal/diag"
)

func pulumiFile(t *testing.T, name, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestPulumiConfig(t *testing.T) {
	const entries = "{\n\t\"all\": \"advisory\",\n\t\"b\": {\"enforcementLevel\": \"remediate\", \"most\": 2}\n}"
	for text, want := range map[string]string{
		entries: `a advisory, b remediate {"most":2}`,
		`{"version": 2, "policies": ` + entries + `}`:   `a advisory, b remediate {"most":2}`,
		`{"all": "mandatory", "b": {"most": 2}}`:        `a mandatory, b mandatory {"most":2}`,
		`{"a": "mandatry"}`:                             `unknown level`,
		`{"all": {"most": 2}}`:                          `all can only have`,
		`{"environments": ["team/prod"]}`:               `environments are not supported`,
		`{"version": 2, "environments": ["team/prod"]}`: `environments are not supported`,
		`{"version": 2, "exceptions": {"E": {}}}`:       `exceptions are not supported`,
		`{"version": 3}`:                                `version 3 is not supported`,
	} {
		chosen, err := pack.ReadPulumiConfig(pulumiFile(t, "config.json", text), []analyzer.Policy{{Name: "a", Level: analyzer.Disabled}, {Name: "b"}})
		got := fmt.Sprintf("a %s, b %s %s", chosen["a"].Level, chosen["b"].Level, chosen["b"].Config)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s", text, got)
		}
	}
}

func TestPulumiPackThatCannotStart(t *testing.T) {
	for manifest, want := range map[string]string{
		"runtime: nodejs": "npm install",
		"runtime: {name: python, options: {virtualenv: venv}}": "python -m venv",
		"runtime: opa":       "unknown runtime",
		"runtime: codeinfra": "needs CodeinfraPolicy.yaml",
		"version: 1.0.0":     "runtime must be given",
	} {
		_, err := pack.Load(t.Context(), filepath.Dir(pulumiFile(t, "PulumiPolicy.yaml", manifest)), pack.Options{})
		if faults := diag.Split(err); len(faults) != 1 || !strings.Contains(faults[0].Message+faults[0].Hint, want) {
			t.Errorf("%s gives %v", manifest, err)
		}
	}
}
