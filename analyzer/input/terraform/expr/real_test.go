//go:build realtools

package expr_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/expr"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
	"github.com/codeinfra/codeinfra/internal/hclfunc/hcltest"
)

// On known values, each generated expression has the value and the type that the tool gives it, or is an error for both.
func TestRealToolsComputeTheSame(t *testing.T) {
	for name, tool := range map[string]hclfunc.Tool{"tofu": hclfunc.OpenTofu, "terraform": hclfunc.Terraform} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expressions, all := plannedExpressions(t, name)
			e := expr.New(hclfunc.Table(tool, nil), 1<<40)
			scope := expr.Variables{"var": declared(t, e)}
			var types [2]jsontext.Value
			var elementTypes []jsontext.Value
			if json.Unmarshal(all.Type, &types) != nil || json.Unmarshal(types[1], &elementTypes) != nil ||
				len(all.Value) != len(expressions) {
				t.Fatalf("the output is no tuple of %d", len(expressions))
			}
			errors := 0
			for i, text := range expressions {
				got, _ := e.Value(parse(t, text), scope)
				want := decode(t, all.Value[i], elementTypes[i])
				// Whether && and || discard an error depends on the version of the tool, so try cannot tell.
				if !got.RawEquals(want) && (!e.IsPending(got) || !strings.Contains(text, "&&") && !strings.Contains(text, "||")) {
					t.Errorf("%s\nis %#v\nand for the tool %#v", text, got, want)
				}
				if string(all.Value[i]) == `"error"` {
					errors++
				}
			}
			if errors == 0 || errors > len(expressions)/2 {
				t.Errorf("%d of %d expressions are errors", errors, len(expressions))
			}
		})
	}
}

// plannedExpressions generates expressions, and returns those that the tool knows in its plan, with their values.
func plannedExpressions(t *testing.T, tool string) ([]string, output) {
	t.Helper()
	g := hcltest.Generator{Rand: rand.New(rand.NewPCG(*seed, 2))}
	expressions := make([]string, *count/2)
	for i := range expressions {
		expressions[i] = fmt.Sprintf(`try([%s], "error")`, g.Any())
	}
	all := plannedOutput(t, tool, expressions)
	// Terraform leaves a few to the apply, and then gives no type for the others.
	if all.Type == nil {
		var known []string
		for i, text := range expressions {
			if !strings.Contains(string(all.unknown[i]), "true") {
				known = append(known, text)
			}
		}
		if expressions = known; len(known) < *count/2*9/10 {
			t.Fatalf("the tool knows only %d values", len(known))
		}
		all = plannedOutput(t, tool, expressions)
	}
	return expressions, all
}

type output struct {
	Type  jsontext.Value
	Value []jsontext.Value
	// unknown has the marks of each element, if any is unknown.
	unknown []jsontext.Value
}

func plannedOutput(t *testing.T, tool string, expressions []string) output {
	t.Helper()
	var configuration string
	for _, v := range hcltest.Variables {
		configuration += fmt.Sprintf("variable %q {\n  type = %s\n  default = %s\n}\n", v.Name, v.Constraint, v.Value)
	}
	// One output holds them all, since the tools take quadratic time over many.
	configuration += "output \"all\" {\n  sensitive = true\n  value = [\n" + strings.Join(expressions, ",\n") + "]\n}\n"
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(configuration), 0o600); err != nil {
		t.Fatal(err)
	}
	var shown []byte
	for _, arguments := range [][]string{{"plan", "-out", "plan.bin", "-no-color"}, {"show", "-json", "plan.bin"}} {
		var problems strings.Builder
		command := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("CODEINFRA_TOOLS"), "bin", tool), arguments...)
		command.Dir, command.Stderr = dir, &problems
		command.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE="+os.DevNull)
		var err error
		if shown, err = command.Output(); err != nil {
			t.Fatalf("%v: %.3000s", err, problems.String())
		}
	}
	var planned struct {
		Values  struct{ Outputs struct{ All output } } `json:"planned_values"`
		Changes struct {
			All struct {
				Unknown jsontext.Value `json:"after_unknown"`
			}
		} `json:"output_changes"`
	}
	if err := json.Unmarshal(shown, &planned, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatal(err)
	}
	all := planned.Values.Outputs.All
	_ = json.Unmarshal(planned.Changes.All.Unknown, &all.unknown) // With none, it is false.
	return all
}

func decode(t *testing.T, value, typeText jsontext.Value) cty.Value {
	t.Helper()
	valueType, err := ctyjson.UnmarshalType(typeText)
	if err != nil {
		t.Fatal(err)
	}
	v, err := ctyjson.Unmarshal(value, valueType)
	if err != nil {
		t.Fatal(err)
	}
	return v
}
