// Package e2e tests the built binary, as its users run it.
package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/codeinfra/codeinfra/analyzer/report"
)

// binaries is the folder that holds codeinfra.
var binaries string

func TestMain(m *testing.M) { os.Exit(buildAndRun(m)) }

func buildAndRun(m *testing.M) int {
	var err error
	if binaries, err = os.MkdirTemp("", "codeinfra-e2e"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaries)
	if output, err := exec.Command("go", "build", "-o", binaries, "../cmd/...").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "%s%v\n", output, err)
		return 1
	}
	return m.Run()
}

// sameGoFlags returns the variable with which codeinfra builds Go code as the tests were built, so that it compiles little
// anew. Left to itself, it would add -trimpath.
func sameGoFlags() string {
	flags := os.Getenv("GOFLAGS")
	if !strings.Contains(flags, "-trimpath") {
		flags += " -trimpath=false"
	}
	return "GOFLAGS=" + flags
}

// inRepository returns the absolute path of a file of the project.
func inRepository(path string) string {
	absolute, err := filepath.Abs(filepath.Join("..", path))
	if err != nil {
		panic(err)
	}
	return absolute
}

func shop(name string) string { return inRepository("examples/shop/" + name) }

// invocation is a run of codeinfra. Without a dir, it runs in an empty folder.
type invocation struct {
	dir   string
	stdin []byte
	env   []string
}

type outcome struct {
	status         int
	stdout, stderr string
}

func (in invocation) command(t *testing.T, arguments ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), filepath.Join(binaries, "codeinfra"), arguments...)
	if command.Dir = in.dir; in.dir == "" {
		command.Dir = t.TempDir()
	}
	command.Env = slices.Concat(os.Environ(), []string{"SOURCE_DATE_EPOCH=4224521600"}, in.env)
	command.Stdin = bytes.NewReader(in.stdin)
	return command
}

func (in invocation) run(t *testing.T, arguments ...string) outcome {
	t.Helper()
	command := in.command(t, arguments...)
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// check runs `policy check`, and checks its report against the schema and against the exit status.
func (in invocation) check(t *testing.T, arguments ...string) *report.Report {
	t.Helper()
	result := in.run(t, append([]string{"policy", "check", "--format", "json"}, arguments...)...)
	validate(t, "report", []byte(result.stdout))
	var r report.Report
	if err := json.Unmarshal([]byte(result.stdout), &r); err != nil {
		t.Fatalf("%v\n%s", err, result.stderr)
	}
	if want := map[report.Result]int{"allowed": 0, "blocked": 1, "error": 2}[r.Result]; result.status != want {
		t.Fatalf("the result is %s, but the exit status is %d", r.Result, result.status)
	}
	return &r
}

// judge is check for a run that must finish.
func (in invocation) judge(t *testing.T, arguments ...string) *report.Report {
	t.Helper()
	r := in.check(t, arguments...)
	if r.Result == report.Errored {
		t.Fatalf("%v %v", r.Errors, verdicts(r))
	}
	return r
}

func judge(t *testing.T, arguments ...string) *report.Report {
	t.Helper()
	return invocation{}.judge(t, arguments...)
}

// validate also refuses a field that the schema does not describe.
func validate(t *testing.T, schemaName string, document []byte) {
	t.Helper()
	text := read(t, inRepository("schemas/"+schemaName+".v1.schema.json"))
	strict := strings.ReplaceAll(string(text), `"required": [`, `"unevaluatedProperties": false, "required": [`)
	schema, err := jsonschema.CompileString(schemaName+".json", strict)
	if err != nil {
		t.Fatal(err)
	}
	var decoded any
	if err := json.Unmarshal(document, &decoded); err != nil {
		t.Fatalf("%v in %q", err, document)
	}
	if err := schema.Validate(decoded); err != nil {
		t.Fatalf("%#v", err)
	}
}

// verdicts returns "policy address status" for each finding, sorted.
func verdicts(r *report.Report) []string {
	var lines []string
	for _, f := range r.Findings {
		lines = append(lines, fmt.Sprintf("%s %s %s", f.Policy, f.Address, f.Status))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func hasNotice(r *report.Report, code string) bool {
	return slices.ContainsFunc(r.Notices, func(n report.Notice) bool { return n.Code == code })
}

// lines splits a block of text into its lines that are not blank, trimmed and sorted.
func lines(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			all = append(all, line)
		}
	}
	slices.Sort(all)
	return all
}

func expectLines(t *testing.T, got, want []string) {
	t.Helper()
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("missing: %s", line)
		}
	}
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("extra: %s", line)
		}
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// packOf returns a mandatory pack of one policy, "p".
func packOf(t *testing.T, custom, rules string) string {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, "CodeinfraPolicy.yaml", "{name: test, version: 1.0.0, runtime: rego, level: mandatory}")
	write(t, dir, "p.rego", "# METADATA\n# custom: {"+custom+"}\npackage test.p\n"+rules)
	return dir
}

// TestScripts runs testdata/scripts. In them, `status N COMMAND` expects an exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", binaries)
			env.Setenv("SHOP", shop(""))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(script *testscript.TestScript, _ bool, arguments []string) {
				status := 0
				if exit, failed := errors.AsType[*exec.ExitError](script.Exec(arguments[1], arguments[2:]...)); failed {
					status = exit.ExitCode()
				}
				if fmt.Sprint(status) != arguments[0] {
					script.Fatalf("exit status %d, expected %s", status, arguments[0])
				}
			},
		},
	})
}
