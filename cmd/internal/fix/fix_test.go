package fix

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/codeinfra/codeinfra/cmd/internal/check"
	"github.com/codeinfra/codeinfra/cmd/internal/exit"
	"github.com/codeinfra/codeinfra/cmd/internal/workspacetest"
)

var (
	must  = workspacetest.Must
	write = workspacetest.Write
	read  = workspacetest.Read
)

// policy returns a policy of the pack acme on queues, whose fix sets an attribute if a condition holds.
func policy(name, condition, attribute, value string) string {
	return "# METADATA\n# title: T\n# description: D\n# custom: {level: mandatory, fix: F, types: [aws_sqs_queue, acme_thing]}\n" +
		"package acme." + name + "\n\ndeny contains {\"message\": \"m\", \"path\": \"" + attribute + "\"} if " + condition +
		"\n\nremediate contains {\"op\": \"add\", \"path\": \"/" + attribute + "\", \"value\": " + value + "} if count(deny) > 0\n"
}

// enter starts a test in a new repository, with a pack that wants the delay_seconds of a queue to be at least 5.
func enter(t *testing.T) {
	t.Helper()
	workspacetest.Enter(t)
	must(t, os.Remove("acme/encrypted.rego"))
	write(t, "acme/delay.rego", policy("delay", "not input.properties.delay_seconds >= 5", "delay_seconds", "5"))
	git(t, ".", "", "init", "-q")
}

func git(t *testing.T, dir, stdin string, arguments ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "git", arguments...)
	command.Dir, command.Stdin = dir, strings.NewReader(stdin)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s\n%s", arguments, err, output, stdin)
	}
}

func requestFor(paths ...string) Request {
	r := Request{Paths: paths, Check: check.Request{Now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}}
	if _, err := os.Stat("policyset.yaml"); err != nil {
		r.Check.Selection.Packs = []string{"./acme"}
	}
	return r
}

func run(t *testing.T, request Request) (*Result, string) {
	t.Helper()
	result, err := Run(t.Context(), request)
	must(t, err)
	var summary strings.Builder
	must(t, result.WriteSummary(&summary, false))
	return result, summary.String()
}

// Each archive in testdata is a repository. In its files, [[old|new]] marks what the fix changes, and all else must stay. Its
// comment may have lines "path: PATH" and "policy: NAME", and has lines "says: TEXT" for what the summary must hold.
func TestArchives(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	must(t, err)
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		must(t, err)
		t.Run(filepath.Base(name), func(t *testing.T) {
			enter(t)
			for _, file := range archive.Files {
				write(t, file.Name, side(string(file.Data), 0))
			}
			said := map[string][]string{}
			for line := range strings.Lines(string(archive.Comment)) {
				key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
				said[key] = append(said[key], value)
			}
			request := requestFor(said["path"]...)
			request.Policies = said["policy"]
			_, summary := run(t, request)
			for _, text := range said["says"] {
				if !strings.Contains(summary, text) {
					t.Errorf("the summary lacks %q:\n%s", text, summary)
				}
			}
			if said["path"] == nil || filepath.Ext(said["path"][0]) != ".json" {
				if again, _ := run(t, request); len(again.files) > 0 {
					t.Errorf("a second run changed %v", again.files)
				}
			}
			for _, file := range archive.Files {
				if got := read(t, file.Name); got != side(string(file.Data), 1) {
					t.Errorf("%s is\n%s\nafter\n%s", file.Name, got, summary)
				}
			}
		})
	}
}

// side returns a text with the old or the new side of each [[old|new]].
func side(text string, n int) string {
	before, rest, isMarked := strings.Cut(text, "[[")
	if !isMarked {
		return text
	}
	both, after, _ := strings.Cut(rest, "]]")
	return before + strings.Split(both, "|")[n] + side(after, n)
}

const slowQueue = "resource \"aws_sqs_queue\" \"a\" {\n  delay_seconds = 1\n}\n"

func TestTwoPoliciesThatWantOnePlaceDoNotTakeTurns(t *testing.T) {
	enter(t)
	write(t, "acme/exact.rego", policy("exact", "input.properties.delay_seconds != 2", "delay_seconds", "2"))
	write(t, "main.tf", slowQueue)
	result, summary := run(t, requestFor())
	again, _ := run(t, requestFor())
	if got := read(t, "main.tf"); got != strings.Replace(slowQueue, "1", "5", 1) || result.Status() != exit.Blocked ||
		len(again.files) > 0 || !strings.Contains(summary, "would bring a finding of acme/delay") {
		t.Errorf("got\n%s%s", got, summary)
	}
}

func TestAFixThatIsLeftDoesNotHoldUpAnotherAtItsPlace(t *testing.T) {
	enter(t)
	write(t, "acme/broken.rego", policy("broken", "true", "delay_seconds", "2"))
	write(t, "main.tf", slowQueue)
	if _, summary := run(t, requestFor()); read(t, "main.tf") != strings.Replace(slowQueue, "1", "5", 1) ||
		!strings.Contains(summary, "the finding would remain") {
		t.Error(summary)
	}
}

func TestThePolicyFlagNarrows(t *testing.T) {
	enter(t)
	write(t, "acme/size.rego", policy("size", "input.properties.max_message_size != 2048", "max_message_size", "2048"))
	write(t, "main.tf", slowQueue)
	request := requestFor()
	request.Policies = []string{"dealy"}
	_, err := Run(t.Context(), request)
	workspacetest.WantError(t, err, "dealy")
	request.Policies = []string{"delay"}
	if result, _ := run(t, request); read(t, "main.tf") != strings.Replace(slowQueue, "1", "5", 1) || result.Status() != 0 {
		t.Errorf("got the status %d and\n%s", result.Status(), read(t, "main.tf"))
	}
}

func TestALinkOutOfTheRepositoryIsNotFollowed(t *testing.T) {
	enter(t)
	outside := filepath.Join(t.TempDir(), "main.tf")
	write(t, outside, slowQueue)
	must(t, os.Symlink(outside, "main.tf"))
	if _, summary := run(t, requestFor()); read(t, outside) != slowQueue || !strings.Contains(summary, "outside the repository") {
		t.Error(summary)
	}
}

func TestABrokenRootIsAnErrorAndHoldsBackSharedModules(t *testing.T) {
	enter(t)
	write(t, "a/main.tf", slowQueue+`module "m" { source = "../m" }`)
	write(t, "b/main.tf", "resource {")
	write(t, "m/main.tf", slowQueue)
	result, err := Run(t.Context(), requestFor())
	workspacetest.WantError(t, err, "invalid HCL")
	if result == nil || !strings.Contains(read(t, "a/main.tf"), "= 5") || read(t, "m/main.tf") != slowQueue {
		t.Errorf("got %+v", result)
	}
}

func TestOtherRootsAreNotAllReadAgainForEachFixOfASharedModule(t *testing.T) {
	enter(t)
	for i := range 100 {
		write(t, fmt.Sprintf("r%d/main.tf", i), `module "m" { source = "../m" }`)
	}
	allocations := func(queues int) float64 {
		var module strings.Builder
		for i := range 8 {
			delay := 5
			if i < queues {
				delay = 1
			}
			fmt.Fprintf(&module, "resource \"aws_sqs_queue\" \"q%d\" { delay_seconds = %d }\n", i, delay)
		}
		write(t, "m/main.tf", module.String())
		return testing.AllocsPerRun(1, func() {
			if _, summary := run(t, requestFor("r0")); !strings.Contains(summary, "the root module r1, which was not named") {
				t.Error(summary)
			}
		})
	}
	if one, eight := allocations(1), allocations(8); eight > 2*one {
		t.Errorf("one fix takes %.0f allocations, and eight take %.0f", one, eight)
	}
}

func TestGitAppliesThePatchAndItShowsNoSecret(t *testing.T) {
	const secret = "hunter2-Zx81-sample"
	files := map[string]string{
		"a b/crlf é.tf": "\uFEFFresource \"aws_sqs_queue\" \"crlf\" {\r\n  delay_seconds = [[1|5]]\r\n}",
		"a b/main.tf": "variable \"key\" {\n  sensitive = true\n  default = \"" + secret + "\"\n}\n" +
			"resource \"aws_sqs_queue\" \"near\" {\n  delay_seconds = [[1|5]]\n}\n" +
			"resource \"aws_sqs_queue\" \"after\" {\n  name = \"" + secret + "\"\n[[|\n  delay_seconds = 5\n]]}\n" +
			"resource \"aws_sqs_queue\" \"before\" {\n  delay_seconds = 1\n  name = \"" + secret + "\"\n}\n",
	}
	for _, from := range []string{".", "a b"} {
		t.Run(from, func(t *testing.T) {
			enter(t)
			for name, text := range files {
				write(t, name, side(text, 0))
			}
			top, _ := os.Getwd()
			t.Chdir(from)
			request := requestFor()
			request.Diff, request.Check.Selection.Packs = true, []string{filepath.Join(top, "acme")}
			result, summary := run(t, request)
			if strings.Contains(result.Patch+summary, secret) || !strings.Contains(summary, "would have to show a line with a secret") {
				t.Errorf("got\n%s%s", result.Patch, summary)
			}
			git(t, ".", result.Patch, "apply")
			for name, text := range files {
				if got := read(t, filepath.Join(top, name)); got != side(text, 1) {
					t.Errorf("%s is\n%s", name, got)
				}
			}
		})
	}
}

func TestSuggestionsCountColumnsAsEditorsDo(t *testing.T) {
	enter(t)
	const text = "\uFEFF# é\r\nresource \"aws_sqs_queue\" \"a\" { /*😀é*/ delay_seconds = 1 }\r\n"
	write(t, "infra/main.tf", text)
	r := check.Plans(t.Context(), requestFor().Check, check.Inputs{Amend: Suggest})
	if len(r.Findings) != 1 || len(r.Findings[0].Replacements) != 1 || read(t, "infra/main.tf") != text {
		t.Fatalf("got %+v", r)
	}
	got := r.Findings[0].Replacements[0]
	if cmp.Or(got.StartLine-2, got.StartColumn-56, got.EndLine-2, got.EndColumn-57) != 0 || got.Text != "5" ||
		got.RepositoryPath != "infra/main.tf" {
		t.Errorf("got %+v", got)
	}
}
