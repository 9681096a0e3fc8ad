//go:build realtools

package expr

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/codeinfra/codeinfra/internal/hclfunc/hcltest"
)

func runTofu(t *testing.T, dir string, arguments ...string) []byte {
	t.Helper()
	var problems strings.Builder
	command := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("CODEINFRA_TOOLS"), "bin", "tofu"), arguments...)
	command.Dir, command.Stderr = dir, &problems
	command.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE="+os.DevNull)
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %.3000s", err, problems.String())
	}
	return out
}

// valuesInTofu has tofu plan the expressions, after the declarations, and returns their values. One that tofu leaves
// unknown, as it does for some arguments that are null, is cty.DynamicVal.
func valuesInTofu(t *testing.T, dir, declarations string, expressions []string) []cty.Value {
	t.Helper()
	// One output holds them all, since tofu takes quadratic time over many.
	write(t, dir, "main.tf", declarations+"output \"all\" {\n  sensitive = true\n  value = [\n"+strings.Join(expressions, ",\n")+"]\n}\n")
	runTofu(t, dir, "plan", "-out", "plan.bin", "-no-color")
	var planned struct {
		Values struct {
			Outputs struct {
				All struct{ Type, Value jsontext.Value }
			}
		} `json:"planned_values"`
		Changes struct {
			All struct {
				Unknown jsontext.Value `json:"after_unknown"`
			}
		} `json:"output_changes"`
	}
	if err := json.Unmarshal(runTofu(t, dir, "show", "-json", "plan.bin"), &planned, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatal(err)
	}
	if all := planned.Values.Outputs.All; all.Type != nil {
		return must(ctyjson.Unmarshal(all.Value, must(ctyjson.UnmarshalType(all.Type)))).AsValueSlice()
	}
	var unknowns []jsontext.Value
	if err := json.Unmarshal(planned.Changes.All.Unknown, &unknowns); err != nil {
		t.Fatal(err)
	}
	known := make([]string, len(expressions))
	for i, marks := range unknowns {
		if known[i] = expressions[i]; strings.Contains(string(marks), "true") {
			known[i] = `"(unknown)"`
		}
	}
	values := valuesInTofu(t, dir, declarations, known)
	for i := range values {
		if known[i] != expressions[i] {
			values[i] = cty.DynamicVal
		}
	}
	return values
}

// Each generated expression has the value and the type that tofu gives it, or is an error for both.
func TestRealTofuComputesTheSame(t *testing.T) {
	s, declarations := terraformScope(t), ""
	for _, v := range hcltest.Variables {
		declarations += fmt.Sprintf("variable %q {\n  type = %s\n  default = %s\n}\n", v.Name, v.Constraint, v.Value)
	}
	expressions := append(generate(3, nil), `abspath("a/../b")`, `pathexpand("~/a")`, `pathexpand("~a")`, `pathexpand("a/~")`,
		`issensitive([sensitive(1)])`, `issensitive(true ? 1 : sensitive(2))`, `issensitive(nonsensitive([sensitive(1)])[0])`)
	for i, text := range expressions {
		expressions[i] = `try([` + text + `], "error")`
	}
	failures, unknowns := 0, 0
	for i, want := range valuesInTofu(t, s.Files.dir, declarations, expressions) {
		got, problem := s.Evaluate(parsed(t, expressions[i]))
		switch {
		case !want.IsKnown():
			unknowns++
		case problem != nil || !bare(got).RawEquals(want):
			t.Errorf("%s\nis       %#v %+v\nand for tofu %#v", expressions[i], bare(got), problem, want)
		case want.Type() == cty.String:
			failures++
		}
	}
	t.Logf("of %d expressions, %d are errors, and tofu leaves %d unknown", len(expressions), failures, unknowns)
	if failures == 0 || failures > len(expressions)*2/3 || unknowns > len(expressions)/20 {
		t.Error("too few were compared")
	}
}

// A value converts to a constraint as it does for a module's variable.
func TestRealTofuConvertsTheSame(t *testing.T) {
	s := terraformScope(t)
	cases := [][2]string{
		{`list(any)`, `[1, "a", true]`}, {`set(string)`, `[2, "10", 2]`}, {`map(any)`, `{a = [1], b = ["x", 2]}`}, {`any`, `toset([1])`},
		{`number`, `"1.50"`}, {`bool`, `"true"`}, {`list(string)`, `null`}, {`tuple([string, any])`, `[1, {a = null}]`},
		{`object({a = string})`, `{a = 1, extra = 2}`}, {`set(object({a = optional(number, 1)}))`, `[{}, {a = 1}, {a = "2"}]`},
		{`map(object({a = optional(object({b = optional(list(number), ["1"])}), {})}))`, `{x = {}, y = {a = {b = null}}, z = null}`},
		{`list(object({a = optional(any), b = optional(set(string))}))`, `[{a = 1}, {a = "x", b = [1]}]`},
	}
	var declarations, module, outputs string
	var expressions []string
	for i, c := range cases {
		module += fmt.Sprintf("variable \"v%d\" { type = %s }\noutput \"v%[1]d\" { value = var.v%[1]d }\n", i, c[0])
		outputs += fmt.Sprintf("  v%d = %s\n", i, c[1])
		expressions = append(expressions, fmt.Sprintf("module.m.v%d", i))
	}
	declarations = "module \"m\" {\n  source = \"./m\"\n" + outputs + "}\n"
	write(t, s.Files.dir, "m/main.tf", module)
	write(t, s.Files.dir, "main.tf", declarations)
	runTofu(t, s.Files.dir, "get")
	for i, want := range valuesInTofu(t, s.Files.dir, declarations, expressions) {
		if got := converted(t, s, cases[i][0], cases[i][1]); !got.RawEquals(want) {
			t.Errorf("%s\nis       %#v\nand for tofu %#v", cases[i], got, want)
		}
	}
}
