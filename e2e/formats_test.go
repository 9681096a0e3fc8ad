package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// written is one run's report in every format.
type written struct {
	*report.Report
	text map[formats.Name]string
}

// logCommand is what a CI system would act on.
var logCommand = regexp.MustCompile(`(?m)##\w*\[|^\s*::\w+`)

// writeAll runs a command once, with no finding folded, and checks each format against the JSON.
func (in invocation) writeAll(t *testing.T, arguments ...string) written {
	t.Helper()
	dir, w := t.TempDir(), written{text: map[formats.Name]string{}}
	endOfFlags := slices.Index(append(arguments, "--"), "--")
	arguments = slices.Insert(slices.Clone(arguments), endOfFlags, "--verbose")
	for _, format := range formats.Names() {
		arguments = slices.Insert(arguments, endOfFlags, "--output", fmt.Sprintf("%s=%s", format, filepath.Join(dir, string(format))))
	}
	summary := write(t, dir, "summary", "earlier\n")
	in.env = append(in.env, "GITHUB_STEP_SUMMARY="+summary)
	got := in.run(t, arguments...)
	for _, format := range formats.Names() {
		w.text[format] = string(read(t, filepath.Join(dir, string(format))))
		if text := w.text[format]; text == "" || strings.Contains(text, "7f3a9c1e") || strings.ContainsAny(text, "\x1b\r\u009b\u202e") {
			t.Errorf("%s is empty, or has the canary or a control character", format)
		}
	}
	for format, text := range w.text {
		if command := logCommand.FindString(text); command != "" && (format != formats.GitHub || strings.HasPrefix(command, "#")) {
			t.Errorf("%s has the command %s", format, command)
		}
	}
	if command := logCommand.FindString(got.stderr); command != "" {
		t.Errorf("the errors have the command %s", command)
	}
	if err := json.Unmarshal([]byte(w.text[formats.JSON]), &w.Report); err != nil || got.status != w.ExitCode() {
		t.Fatalf("%v: %+v", err, got)
	}
	if len(w.Findings) < 1000 {
		validate(t, "report", []byte(w.text[formats.JSON]))
	}
	if text := string(read(t, summary)); len(text) > 1<<20 ||
		!strings.HasPrefix(text, "earlier\n\n## codeinfra: "+strings.ToUpper(string(w.Result))) {
		t.Errorf("the job summary has %d bytes: %.100s", len(text), text)
	}
	w.expectSameVerdict(t)
	return w
}

func (w written) expectSameVerdict(t *testing.T) {
	t.Helper()
	stopping := len(w.Errors)
	for _, f := range w.Findings {
		if f.Blocks || f.Status == "error" {
			stopping++
		}
	}
	for format, parse := range listParsers {
		items, stops, ids := parse(t, w.text[format]), 0, map[string]bool{}
		for _, item := range items {
			if item.stops {
				stops++
			}
			if item.id != "" && ids[item.id] {
				t.Errorf("%s has %s twice", format, item.id)
			}
			ids[item.id] = true
		}
		want := len(w.Findings) + len(w.Errors)
		if format == "sarif" || format == "gitlab" {
			want -= w.Summary.Waived
		}
		if len(items) != want || stops != stopping || (stops == 0) != (w.Result == report.Allowed) {
			t.Errorf("%s has %d items, of which %d stop the run; expected %d and %d", format, len(items), stops, want, stopping)
		}
	}
	markdown := w.text["markdown"]
	findings, _, _ := strings.Cut(markdown, "Covered controls")
	accounted := strings.Count(findings, "\n- **")
	for _, leftOut := range regexp.MustCompile(`\n\*(\d+) of these`).FindAllStringSubmatch(markdown, -1) {
		n, _ := strconv.Atoi(leftOut[1])
		accounted += n
	}
	if len(markdown) > 65_000 || accounted != len(w.Findings)+len(w.Errors) {
		t.Errorf("the Markdown has %d bytes, and accounts for %d findings", len(markdown), accounted)
	}
}

// planCreating returns a plan that creates an instance of t.n for each key, whose attribute v is that key.
func planCreating(keys ...string) []byte {
	var changes []string
	for _, key := range keys {
		quoted, _ := json.Marshal(key)
		changes = append(changes, fmt.Sprintf(
			`{"mode":"managed","type":"t","name":"n","index":%s,"change":{"actions":["create"],"after":{"v":%[1]s}}}`, quoted))
	}
	return []byte(`{"format_version":"1.2","planned_values":{},"resource_changes":[` + strings.Join(changes, ",") + `]}`)
}

func TestEveryFormatTellsTheSameVerdict(t *testing.T) {
	t.Parallel()
	leaky := packOf(t, "types: [aws_db_instance]", `deny contains sprintf("%v", [input.properties.password])
		remediate contains {"op": "add", "path": "/tags/p", "value": input.properties.password}`)
	for name, c := range map[string]struct {
		result    report.Result
		arguments []string
	}{
		"create":     {report.Blocked, []string{shop("create.plan.json"), "--source", shop("v1")}},
		"change":     {report.Blocked, []string{shop("change.plan.json"), "--source", shop("v2")}},
		"state":      {report.Blocked, []string{shop("state.json")}},
		"stacks":     {report.Blocked, []string{shop("create.plan.json"), shop("change.plan.json"), shop("destroy.plan.json")}},
		"leaky":      {report.Blocked, []string{shop("create.plan.json"), "--source", shop("v1"), "--pack", leaky}},
		"empty":      {report.Allowed, []string{"-"}},
		"no file":    {report.Errored, []string{"::error::##[error]missing.json"}},
		"one of two": {report.Errored, []string{"missing.json", shop("destroy.plan.json")}},
		"broken": {
			report.Errored, []string{
				shop("create.plan.json"), "--pack", packOf(t, "types: [aws_vpc]", `deny contains "x" if to_number(input.type)`),
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if w := (invocation{stdin: planCreating()}).writeAll(t,
				append([]string{"policy", "check"}, c.arguments...)...); w.Result != c.result {
				t.Errorf("got %s: %v", w.Result, w.Errors)
			}
		})
	}
}

func numbered(n int) []string {
	keys := make([]string, n)
	for i := range keys {
		keys[i] = strconv.Itoa(i)
	}
	return keys
}

func TestFormatsOnTenThousandResources(t *testing.T) {
	t.Parallel()
	pack := packOf(t, "", `deny contains "every one of these resources is wrong, and the message is not short"`)
	w := invocation{stdin: planCreating(numbered(10_000)...)}.writeAll(t, "policy", "check", "-", "--pack", pack)
	if markdown := w.text["markdown"]; len(w.Findings) != 10_000 ||
		!strings.Contains(markdown, "### Blocking (10000)") || len(markdown) < 55_000 {
		t.Errorf("%d findings: %.300s", len(w.Findings), markdown)
	}
}

func TestSARIFKeepsToGitHubsLimits(t *testing.T) {
	t.Parallel()
	controls := `{own: ["` + strings.Join(numbered(30), `", "`) + `"]}`
	pack := packOf(t, "controls: "+controls, `deny contains sprintf("%d", [i]) if some i in numbers.range(1, 251)`)
	got := invocation{stdin: planCreating(numbered(100)...)}.run(t, "policy", "check", "-", "--pack", pack, "--format", "sarif")
	run := decodeSARIF(t, got.stdout).Runs[0]
	if tags := run.Tool.Driver.Rules[0].Properties.Tags; len(run.Results) != 25_000 || len(tags) != 20 ||
		!strings.Contains(got.stdout, "least urgent 100 findings") {
		t.Errorf("%d results, tags %v", len(run.Results), tags)
	}
}

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	texts := []string{
		`<script>alert(1)</script><img src=x></details>`,
		"**b** [l](https://example.com) ![i](x) www.example.com a@example.com", "@octocat #1 :tada:",
		"` `` ``` x", "a | b", "x\n::error::y%0A,z", "\n# h\n```\n<b>", "=SUM(A1)", " +1", "\t-1", "a;=1",
		"\x1b[2J\r\u009b\u202e", `]]>&amp;"'`, "{0}",
		"##[error]x", "###vso[task.complete]", "##teamcity[buildProblem]", "::stop-commands::x",
	}
	pack := packOf(t, "level: remediate", `deny contains {"message": input.properties.v, "path": "v"}
		remediate contains {"op": "add", "path": "/w", "value": input.properties.v}`)
	w := invocation{stdin: planCreating(texts...)}.writeAll(t, "policy", "check", "-", "--pack", pack)
	shown, prose := renderMarkdown(t, w.text["markdown"])
	if strings.ContainsAny(prose, "@#<|") {
		t.Errorf("outside code, the Markdown has %s", prose)
	}
	messages := map[formats.Name][]listed{"markdown": {{message: shown}}}
	for format, parse := range listParsers {
		messages[format] = parse(t, w.text[format])
	}
	for format, items := range messages {
		for _, text := range texts {
			want := strings.TrimSpace(printer.Printable(text))
			switch format {
			case "sarif":
				want = strings.NewReplacer("](", "] (", "{0}", "{{0}}").Replace(want)
			case "csv":
				want = strings.Replace(want, ";=", ";'=", 1)
			}
			if !slices.ContainsFunc(items, func(item listed) bool { return strings.Contains(item.message, want) }) {
				t.Errorf("%s lost %q", format, want)
			}
		}
	}
	if strings.Contains(w.text["html"], "<script>alert") {
		t.Error("the HTML has the script")
	}
}

func TestWhatDoesNotBlockIsNoPassEither(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "policyset.yaml", fmt.Sprintf("packs: [{source: 'builtin:aws', policies: {all: advisory}}]\nwaivers: [%s]",
		waiverOf("aws/ebs-volume-encrypted", "aws_ebs_volume.scratch", "2104-01-01")))
	w := invocation{dir: dir}.writeAll(t, "policy", "check", shop("create.plan.json"), "--source", shop("v1"))
	if s := w.Summary; w.Result != report.Allowed || s.Waived != 1 || s.Undecided == 0 || s.Fail == 0 {
		t.Fatalf("got %+v %v", s, w.Errors)
	}
	for format, want := range map[formats.Name]string{
		"junit": fmt.Sprintf(`failures="0" errors="0" skipped="%d"`, len(w.Findings)), "sarif": "Left out: 1 waived finding.",
		"markdown": "Waits for `", "csv": ",r,o,2104-01-01,", formats.GitHub: "::notice ",
	} {
		if !strings.Contains(w.text[format], want) {
			t.Errorf("%s lacks %s", format, want)
		}
	}
}

func TestFindingsHaveAPlaceInTheRepository(t *testing.T) {
	t.Parallel()
	const resource = `{"mode":"managed","type":"t","name":"n"}`
	var changes, calls []string
	for name, source := range map[string]string{"local": "./local", "remote": "a/b/c", "absent": "d/e/f"} {
		changes = append(changes, `{"module_address":"module.`+name+
			`","mode":"managed","type":"t","name":"n","change":{"actions":["create"],"after":{}}}`)
		calls = append(calls, fmt.Sprintf(`%q:{"source":%q,"module":{"resources":[%s]}}`, name, source, resource))
	}
	files := map[string]string{
		"plan.json": `{"format_version":"1.2","resource_changes":[` + strings.Join(changes, ",") + `],
			"configuration":{"root_module":{"module_calls":{` + strings.Join(calls, ",") + `}}}}`,
		"main.tf": "module \"local\" { source = \"./local\" }\nmodule \"remote\" { source = \"a/b/c\" }\n" +
			"module \"absent\" { source = \"d/e/f\" }\n",
		"local/main.tf":                     "\n\n\nresource \"t\" \"n\" {}\n",
		".terraform/modules/remote/main.tf": "resource \"t\" \"n\" {}\n",
		".terraform/modules/modules.json":   `{"Modules":[{"Key":"remote","Source":"a/b/c","Dir":".terraform/modules/remote"}]}`,
	}
	pack := packOf(t, "", `deny contains "no"`)
	const cache = "unit/.terragrunt-cache/h1/h2"
	for _, c := range []struct {
		dir   string
		extra []string
		want  string
	}{
		{"my infra", []string{".git"}, "my%20infra/main.tf:3 my%20infra/local/main.tf:4 my%20infra/main.tf:2"},
		{"infra", nil, "infra/main.tf:3 infra/local/main.tf:4 infra/main.tf:2"},
		{cache, []string{".git", cache + "/.git"}, "unit/terragrunt.hcl:1 unit/terragrunt.hcl:1 unit/terragrunt.hcl:1"},
		{cache, []string{".git", "unit/main.tf"}, "unit/main.tf:3 unit/main.tf:1 unit/main.tf:2"},
	} {
		root := t.TempDir()
		for name, text := range files {
			write(t, filepath.Join(root, c.dir), name, text)
		}
		in := invocation{dir: filepath.Join(root, c.dir), env: []string{"GITHUB_WORKSPACE=" + root}}
		for _, name := range c.extra {
			write(t, root, name, "")
			in.env = nil
		}
		var places []string
		for _, item := range parseSARIF(t, in.run(t, "policy", "check", "plan.json", "--pack", pack, "--format", "sarif").stdout) {
			places = append(places, item.place)
		}
		if got := strings.Join(places, " "); got != c.want {
			t.Errorf("in %s with %v: got %s", c.dir, c.extra, got)
		}
	}
	root := t.TempDir()
	write(t, root, "out/plan.json", string(planCreating("a")))
	if got := (invocation{dir: root}).run(t, "policy", "check", "out/plan.json", "--pack", pack, "--format",
		"github"); !strings.HasPrefix(got.stdout, "::error file=out/plan.json,line=1,") {
		t.Errorf("got %+v", got)
	}
}

func TestTheJobSummaryStaysWithinItsLimit(t *testing.T) {
	t.Parallel()
	for free, grows := range map[int]bool{9000: true, 100: false} {
		summary := write(t, t.TempDir(), "summary", strings.Repeat("x", 1<<20-free))
		got := invocation{env: []string{"GITHUB_STEP_SUMMARY=" + summary}}.run(t, "policy", "check",
			shop("create.plan.json"), "--format", "github")
		if info, err := os.Stat(summary); err != nil || info.Size() > 1<<20 || info.Size() > int64(1<<20-free) != grows ||
			got.status != 1 || grows == strings.Contains(got.stderr, "is full") {
			t.Errorf("with %d bytes free: %v %s", free, info, got.stderr)
		}
	}
}

// expectRefusalInEachFormat runs a command whose step demo_item.late is refused during the apply.
func (in invocation) expectRefusalInEachFormat(t *testing.T, command string, rest ...string) {
	t.Helper()
	pack := acmePack(t, "demo_item", `deny contains "the value is bad" if input.properties.value == "bad"`)
	set := write(t, t.TempDir(), "policyset.yaml", "packs: [{source: "+pack+", policies: {p: mandatory}}]")
	w := in.writeAll(t, append([]string{command, "--policy-set", set, "--framework", "acme"}, rest...)...)
	expectLines(t, verdicts(w.Report), []string{"p demo_item.late fail"})
	expectLines(t, controlLines(w.Report, "acme"), lines("1.10 failed\n2 failed\n3 not-covered"))
}

func TestFormatsOfADeployment(t *testing.T) {
	s := newDemoStack(t)
	s.declare(`source: outcome: bad`, `late: value: "${source.result}"`)
	s.expectRefusalInEachFormat(t, "up", "--yes")
}
