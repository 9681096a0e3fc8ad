package tfcli

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mattn/go-shellwords"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700)); err != nil {
		t.Fatal(err)
	}
}

func read(path string) string {
	text, _ := os.ReadFile(path) // A missing file reads as empty.
	return string(text)
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

// scripted enters a new folder with the tool ./tool, which logs its runs to the output.
func scripted(t *testing.T, stdin string) Streams {
	t.Chdir(t.TempDir())
	write(t, "tool", `#!/bin/sh
[ "$1" = version ] && exit
echo "[$TF_CLI_ARGS$(printenv TF_CLI_ARGS_$1)] $*" | sed 's#/[^ ]*/tfplan#PLAN#'
for last; do :; done
case $1 in plan) echo PK > "${last#-out=}"; exit 2;; apply) cat;; esac
`)
	write(t, "saved", "PK")
	write(t, "in", stdin)
	streams := Streams{must(os.Open("in")), must(os.Create("out")), must(os.Create("err"))}
	t.Cleanup(func() { streams.In.Close(); streams.Out.Close(); streams.Err.Close() })
	return streams
}

func TestArgumentsReachTheirStage(t *testing.T) {
	for _, c := range []struct{ line, variable, value, want string }{
		{line: "apply -auto-approve --target a.b -var x=1 -backup=b -lock=false",
			want: "[] plan --target a.b -var x=1 -lock=false -detailed-exitcode -out=PLAN\n" +
				"[] apply -auto-approve -var x=1 -backup=b -lock=false PLAN\n"},
		{line: "apply saved -no-color", want: "[] apply -no-color PLAN\n"},
		{"destroy", "TF_CLI_ARGS_destroy", "-auto-approve -refresh=false",
			"[-refresh=false] plan -destroy -detailed-exitcode -out=PLAN\n[-auto-approve] apply PLAN\n"},
		{"apply -auto-approve", "TF_CLI_ARGS_plan", "-destroy", "[] plan -detailed-exitcode -out=PLAN\n[] apply -auto-approve PLAN\n"},
		{"apply", "TF_CLI_ARGS", "saved", "[] apply PLAN\n"},
	} {
		t.Run(c.line, func(t *testing.T) {
			streams := scripted(t, "")
			if c.variable != "" {
				t.Setenv(c.variable, c.value)
			}
			plan := must(must(Parse(strings.Fields("./tool "+c.line), streams)).Plan(t.Context()))
			defer os.RemoveAll(filepath.Dir(plan.Path))
			if mode := must(os.Stat(plan.Path)).Mode(); mode != 0o600 {
				t.Errorf("the plan has the mode %v", mode)
			}
			if err := plan.Approve(t.Context()); err != nil {
				t.Fatal(err)
			}
			must(plan.Apply(t.Context(), nil))
			if got := read("out"); got != c.want {
				t.Errorf("got\n%swant\n%s", got, c.want)
			}
		})
	}
}

func TestPromptLeavesTheRestOfTheInput(t *testing.T) {
	t.Setenv("TF_CLI_ARGS", "-auto-approve")
	plan := must(must(Parse([]string{"./tool", "apply", "-auto-approve=false"}, scripted(t, "yes\r\nrest\n"))).Plan(t.Context()))
	if err := plan.Approve(t.Context()); err != nil {
		t.Fatal(err)
	}
	must(plan.Apply(t.Context(), nil))
	if err := plan.Close(); err != nil || read(plan.Path) != "" || !strings.HasSuffix(read("out"), "PLAN\nrest\n") {
		t.Errorf("got %v and %q", err, read("out"))
	}
}

func TestRefusedCommands(t *testing.T) {
	streams := scripted(t, "")
	write(t, "cloud/.terraform/terraform.tfstate", `{"backend": {"type": "cloud"}}`)
	write(t, "respelt/.terraform/terraform.tfstate", `{"Backend": {"type": "local", "TYPE": "remote"}}`)
	write(t, "bookmark", `{"remote_plan_format": 1}`)
	for line, want := range map[string]string{
		"": "needs apply", "plan": "only apply", "-help": "only apply", "apply -help": "nothing to gate",
		"apply -vars=x=hunter2": "vars", "apply -var": "needs a value", "apply -lock=hunter2": "true or false",
		"apply a b": "one plan file", "apply a -lock": "before the plan", "destroy a": "no plan file",
		"apply -json": "approval", "apply -chdir=x": "right after", "apply missing": "no such file",
		"apply tool": "not a saved plan", "apply bookmark": "another machine", "-chdir=cloud apply": "another machine",
		"-chdir=respelt apply": "another machine",
	} {
		command, err := Parse(strings.Fields("./tool "+line), streams)
		if err == nil {
			_, err = command.Plan(t.Context())
		}
		if wantError(t, err, want); strings.Contains(fmt.Sprint(err), "hunter2") {
			t.Errorf("%v shows a value", err)
		}
	}
}

func TestNoArgumentIsLost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := slices.Sorted(maps.Keys(flags))
	values := []string{"a", "-json", "--", "x=a b", `a["it's"]`, "$HOME `x` \\n;|#", "é\n"}
	for range 500 {
		words := []string{"-auto-approve"}
		want := map[stage][]string{applying: {"-auto-approve"}}
		for range random.IntN(8) {
			name, value := names[random.IntN(len(names))], values[random.IntN(len(values))]
			use := []string{"--"[random.IntN(2):] + name}
			if flags[name].takesValue {
				use = [][]string{{use[0], value}, {use[0] + "=" + value}}[random.IntN(2)]
			}
			if words = append(words, use...); flags[name].stages&both == 0 {
				t.Fatalf("-%s goes nowhere", name)
			}
			for _, s := range []stage{planning, applying} {
				if flags[name].stages&s != 0 {
					want[s] = append(want[s], use...)
				}
			}
		}
		t.Setenv("TF_CLI_ARGS_apply", ShellJoin(words))
		command := must(Parse(append([]string{"tofu", "apply"}, words...), Streams{}))
		for s, want := range want {
			got, environment := command.arguments("apply", s)
			hidden := must(shellwords.Parse(strings.TrimPrefix(environment[0], "TF_CLI_ARGS=")))
			if !slices.Equal(got, want) || !slices.Equal(hidden, want) {
				t.Fatalf("%q gave %q and %q, want %q", words, got, hidden, want)
			}
		}
	}
}

func TestTargetedSurvivesAShell(t *testing.T) {
	command := must(Parse([]string{
		"tofu", "-chdir=my dir", "apply", "-var", "a=hunter2", "--var=b=hunter2", "-var-file=v", "-target", "x.y", "-json", "saved",
	}, Streams{}))
	got := must(exec.Command("sh", "-c", "printf '%s|' "+command.Targeted([]string{`a.b["it's $x"]`})).Output())
	if want := `tofu|-chdir=my dir|apply|-var|a=...|-var|b=...|-var-file=v|-target=a.b["it's $x"]|`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
