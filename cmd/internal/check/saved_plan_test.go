package check_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/input"
	"github.com/codeinfra/codeinfra/analyzer/input/planfile"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/cmd/internal/check"
)

const repository = "../../../"

var header = planfile.Header{Project: "shop", Stack: "prod", Lineage: "l", Serial: 3, ProgramDigest: "sha256:0"}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t *testing.T, dir, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func checkWith(t *testing.T, request check.Request, references ...string) *report.Report {
	t.Helper()
	request.Selection.Packs = references
	r := check.Plans(t.Context(), request, check.Inputs{Plans: []string{request.Input.Path}})
	if r.Result == report.Errored {
		t.Fatalf("%v", r.Errors)
	}
	return r
}

// outcomes returns a line for each finding of r. It leaves out the pairs of policy and resource that, in the saved plan,
// read a redacted value or a partly known string. The engine has no such strings, so a saved plan cannot store them.
func outcomes(r, saved *report.Report, original *plan.Plan) []string {
	isPartlyKnown := func(f report.Finding) bool {
		path, _ := resource.ParsePath(f.Path)
		return f.Status == "undecided" && slices.ContainsFunc(original.Steps, func(step *plan.Step) bool {
			v, _ := path.Get(step.Properties())
			return step.Address.String() == f.Address && v.Pending().Pattern != ""
		})
	}
	var lines []string
	for _, f := range r.Findings {
		readsSecret := slices.ContainsFunc(saved.Findings, func(other report.Finding) bool {
			return other.Policy == f.Policy && other.Address == f.Address &&
				(strings.Contains(other.Message, "a saved plan does not hold") || isPartlyKnown(other))
		})
		if readsSecret {
			continue
		}
		line := fmt.Sprintf("%s %s %s %s: %s", f.Policy, f.Address, f.Status, f.Path, f.Message)
		if f.Location != nil {
			line += fmt.Sprintf(" at %s:%d", f.Location.File, f.Location.Line)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestRoundTripKeepsVerdicts(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks ten plans against the built-in pack")
	}
	const shop, references = repository + "examples/shop/", repository + "e2e/testdata/references/"
	for name, request := range map[string]input.Request{
		"create":                    {Path: shop + "create.plan.json", SourceDir: shop + "v1"},
		"change":                    {Path: shop + "change.plan.json", SourceDir: shop + "v2"},
		"state":                     {Path: shop + "state.json"},
		"references":                {Path: references + "plan.json", SourceDir: references + "src"},
		"references without source": {Path: references + "plan.json"},
	} {
		t.Run(name, func(t *testing.T) {
			path := save(t, must(input.Read(t.Context(), request)).Plan)
			again := must(input.Read(t.Context(), request)).Plan
			if !bytes.Equal(must(os.ReadFile(path)), must(planfile.Encode(header, again))) {
				t.Error("the same input gives another file")
			}
			if difference := must(must(planfile.Read(path)).Differs(header, again)); difference != "" {
				t.Errorf("the same input differs: %s", difference)
			}
			packs := []string{"builtin:aws", references + "pack"}
			original := checkWith(t, check.Request{Input: request}, packs...)
			saved := checkWith(t, check.Request{Input: input.Request{Path: path}}, packs...)
			want, got := outcomes(original, saved, again), outcomes(saved, saved, again)
			t.Logf("%d bytes; %d of %d findings compared", len(must(os.ReadFile(path))), len(want), len(original.Findings))
			if len(want) < len(original.Findings)*9/10 || len(want) == 0 {
				t.Errorf("only %d of %d findings can be compared", len(want), len(original.Findings))
			}
			for _, line := range slices.Concat(want, got) {
				if slices.Contains(want, line) != slices.Contains(got, line) {
					t.Errorf("original %t, saved %t: %s", slices.Contains(want, line), slices.Contains(got, line), line)
				}
			}
		})
	}
}

func TestCheckTakesTheStackFromTheHeader(t *testing.T) {
	pack := t.TempDir()
	write(t, pack, "CodeinfraPolicy.yaml", []byte("{name: test, version: 1.0.0, runtime: rego}"))
	write(t, pack, "p.rego", []byte("# METADATA\n# custom: {kind: provider}\npackage test.p\n"+
		`deny contains concat("/", [input.stack.project, input.stack.name, input.properties.config.region])`))
	config := resource.Map(resource.Field{Name: "region", Value: resource.String("eu")})
	demo := plan.NewProviderStep("demo", plan.Provider{Name: "demo"}, resource.String("1.0.0"), config)
	path := save(t, &plan.Plan{Mode: plan.ModeNormal, Providers: []*plan.Step{demo}})
	for want, stack := range map[string]analyzer.Stack{"shop/prod/eu": {}, "shop/dev/eu": {Name: "dev"}} {
		r := checkWith(t, check.Request{Input: input.Request{Path: path}, Stack: stack}, pack)
		if len(r.Findings) != 1 || r.Findings[0].Message != want {
			t.Errorf("%+v, expected %s", r.Findings, want)
		}
		if r.Input.Format != "codeinfra-plan" || r.Input.Source != filepath.Dir(path) {
			t.Errorf("%+v", r.Input)
		}
	}
}

// save writes a plan as `preview --out` does, and returns the file. The file must fit the schema, and must not hold the
// password of the example plans.
func save(t *testing.T, p *plan.Plan) string {
	t.Helper()
	content := must(planfile.Encode(header, p))
	if bytes.Contains(content, []byte("Canary-Pw-7f3a9c1e-FAKE")) {
		t.Error("the file holds the password")
	}
	var document any
	if err := json.Unmarshal(content, &document); err != nil {
		t.Fatal(err)
	}
	if err := must(jsonschema.Compile(repository + "schemas/plan.v2.schema.json")).Validate(document); err != nil {
		t.Errorf("%#v", err)
	}
	return write(t, t.TempDir(), "saved", content)
}
