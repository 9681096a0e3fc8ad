// Package regotest has the helpers with which the tests of the Rego runtime load a policy and evaluate it.
package regotest

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego"
	"github.com/codeinfra/codeinfra/analyzer/rego/coverage"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/policies"
)

// Header starts a module that defines the policy "p".
const Header = "# METADATA\n# title: A test\npackage test.p\n\n"

// Configured loads and configures a pack of one module, which defines the policy "p". change, if not nil, edits the
// configuration.
func Configured(t *testing.T, module string, change func(*analyzer.Config)) *rego.Pack {
	t.Helper()
	pack, err := rego.Load(rego.Source{Modules: []rego.File{{Name: "p.rego", Text: module}}})
	if err != nil {
		t.Fatalf("%v\n%s", err, module)
	}
	configure(t, pack, change)
	return pack
}

func configure(t *testing.T, pack *rego.Pack, change func(*analyzer.Config)) {
	t.Helper()
	config := analyzer.Config{Policies: map[string]resource.Value{"p": resource.Map()}, Timeout: time.Minute}
	if change != nil {
		change(&config)
	}
	if err := pack.Configure(t.Context(), config); err != nil {
		t.Fatal(err)
	}
}

// StepOf returns a step that creates a resource with the given properties.
func StepOf(kind, name string, properties resource.Value) *plan.Step {
	values := inParts{plan.Fixed(resource.Null(), properties)}
	return &plan.Step{Address: plan.Address{Type: kind, Name: name}, Action: resource.Create, Values: values}
}

// inParts gives single attributes, as the values of a real plan do.
type inParts struct{ plan.Values }

func (v inParts) HasParts() bool { return v.Planned().Kind() == resource.KindMap }

func (v inParts) PlannedAttribute(name string) (resource.Value, bool) {
	return resource.Path{resource.Key(name)}.Get(v.Planned())
}

// Analyze evaluates the policy "p" on the resource thing.x.
func Analyze(t *testing.T, pack *rego.Pack, properties resource.Value) analyzer.Evaluation {
	t.Helper()
	evaluation, err := pack.Analyze(t.Context(), []analyzer.Request{{Policy: "p", Step: StepOf("thing", "x", properties)}})
	if err != nil {
		t.Fatal(err)
	}
	return evaluation[0]
}

// Verdict returns "pass", "fail", "undecided", or "error: " and the error's text.
func Verdict(evaluation analyzer.Evaluation) string {
	switch {
	case evaluation.Err != nil:
		return "error: " + evaluation.Err.Error()
	case len(evaluation.Violations) > 0:
		return "fail"
	case len(evaluation.Reads) > 0:
		return "undecided"
	default:
		return "pass"
	}
}

// Messages returns the message of each violation.
func Messages(evaluation analyzer.Evaluation) []string {
	var messages []string
	for _, violation := range evaluation.Violations {
		messages = append(messages, violation.Message)
	}
	return messages
}

// Describe returns the verdict, the messages and the paths that were read, in a form that tests can compare.
func Describe(evaluation analyzer.Evaluation) string {
	var read []string
	for _, r := range evaluation.Reads {
		read = append(read, r.Path.String())
	}
	return fmt.Sprintf("%s %q, reading %q", Verdict(evaluation), Messages(evaluation), read)
}

// ExpectSameOnOPA checks that OPA's evaluator says of each value what direct records, in the form of Describe. It turns on
// coverage, which makes the pack run on OPA's evaluator from then on. module is shown in failures.
func ExpectSameOnOPA(t *testing.T, pack *rego.Pack, module string, direct map[*resource.Value]string) {
	t.Helper()
	pack.Cover(coverage.NewRecorder())
	configure(t, pack, nil)
	for planned, evaluation := range direct {
		if byOPA := Describe(Analyze(t, pack, *planned)); evaluation != byOPA {
			t.Errorf("%s on %s, but OPA's evaluator says %s\n%s", evaluation, planned, byOPA, module)
		}
	}
}

// BuiltinPackages parses the built-in pack in a folder of the policies.
func BuiltinPackages(t *testing.T, dir string) []*load.Package {
	t.Helper()
	var files []load.File
	err := fs.WalkDir(policies.Files, dir, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".rego") {
			return err
		}
		text, err := policies.Files.ReadFile(name)
		files = append(files, load.File{Name: name, Text: string(text)})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	packages, err := load.Parse(load.WithSharedLibrary(files))
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

// SkipIfShort skips a test of generated policies under -short.
func SkipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("generated policies take minutes under the race detector, and share nothing between goroutines")
	}
}
