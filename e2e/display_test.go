package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
)

func TestTheShopsOutputIsShortAndEndsWithEveryBlocker(t *testing.T) {
	t.Parallel()
	in := invocation{dir: inRepository("examples/shop")}
	for _, input := range [][]string{{"v1"}, {"create.plan.json", "--source", "v1"}} {
		saved := filepath.Join(t.TempDir(), "report.json")
		got := in.run(t, slices.Concat([]string{"policy", "check", "--output", "json=" + saved}, input)...)
		if n := strings.Count(got.stdout, "\n"); got.status != 1 || n > 210 {
			t.Errorf("%s: exit status %d, and %d lines", input, got.status, n)
		}
		r, err := report.Read(strings.NewReader(string(read(t, saved))))
		if err != nil {
			t.Fatal(err)
		}
		blocking := r.Count(func(f report.Finding) bool { return f.Blocks })
		before, end, _ := strings.Cut(got.stdout, fmt.Sprintf("\nBlocking (%d)\n", blocking))
		if strings.Count(end, "\n  fail: ") != blocking || strings.Contains(end, "advisory") {
			t.Errorf("%s does not end with its %d blockers alone:\n%s", input, blocking, end)
		}
		for _, f := range r.Findings {
			rule := f.Pack + "/" + f.Policy
			_, block, _ := strings.Cut(end, "\n"+f.Address)
			if f.Blocks && !strings.Contains(block, "  fail: "+f.Message+"\n    "+rule) || !f.Blocks && !strings.Contains(before, rule) {
				t.Errorf("%s lacks %s on %s", input, rule, f.Address)
			}
		}
	}
}

func TestDisplayFlagsChangeOnlyWhatPeopleAreShown(t *testing.T) {
	t.Parallel()
	run := func(arguments ...string) (got outcome, programs, people string) {
		in := invocation{dir: t.TempDir()}
		for _, format := range []string{"json", "sarif", "junit", "markdown"} {
			arguments = append(arguments, "--output", format+"=out."+format)
		}
		got = in.run(t, slices.Concat([]string{"policy", "check", shop("create.plan.json")}, arguments)...)
		file := func(format string) string { return string(read(t, filepath.Join(in.dir, "out."+format))) }
		return got, file("json") + file("sarif") + file("junit"), file("markdown")
	}
	lastLine := func(text string) string { return text[strings.LastIndex(strings.TrimSpace(text), "\n"):] }
	plain, plainPrograms, plainComment := run()
	for _, flag := range []string{"--verbose", "--only-blocking", "--min-severity=critical"} {
		got, programs, comment := run(flag)
		if got.status != plain.status || lastLine(got.stdout) != lastLine(plain.stdout) || programs != plainPrograms {
			t.Errorf("%s changes the exit status, the verdict or a format for programs", flag)
		}
		if got.stdout == plain.stdout || comment == plainComment {
			t.Errorf("%s has no effect on the text or on the comment", flag)
		}
	}
}

func TestAFailureOnAPartlyKnownDocumentDoesNotCallItUnknown(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "main.tf", `resource "random_pet" "name" {}
resource "aws_iam_policy" "admin" {
  policy = jsonencode({ Statement = [
    { Effect = "Allow", Action = "*", Resource = "*" },
    { Effect = "Allow", Action = "s3:GetObject", Resource = "arn:aws:s3:::${random_pet.name.id}/*" },
  ] })
}`)
	printed, _ := invocation{}.command(t, "policy", "check", dir, "--only-blocking").Output()
	text := string(printed)
	if !strings.Contains(text, "fail: policy allows every action") || strings.Contains(text, "known after apply") {
		t.Errorf("got\n%s", text)
	}
	if !strings.Contains(text, "No policy is specific to random_pet.name") {
		t.Errorf("the note on the resource that only general policies saw is missing from\n%s", text)
	}
}

func TestErrorsOfTheRunComeJustBeforeTheVerdict(t *testing.T) {
	t.Parallel()
	broken := write(t, t.TempDir(), "broken/plan.json", "{")
	merged, _ := invocation{}.command(t, "policy", "check", broken, shop("create.plan.json")).CombinedOutput()
	all := strings.Split(strings.TrimSpace(string(merged)), "\n")
	end := all[len(all)-3:]
	if !strings.HasPrefix(end[0], "error: "+broken) || !strings.Contains(end[1], "in the stack ") || !strings.HasPrefix(end[2], "ERROR: ") {
		t.Errorf("the output ends with %q", end)
	}
}

func TestOnlyPoliciesThatGaveAVerdictHaveTheirProseInTheReport(t *testing.T) {
	t.Parallel()
	// Most policies that judge the shop have nothing to judge in the first stack.
	r := judge(t, inRepository("examples/quickstart/plan.json"), shop("create.plan.json"))
	for _, pack := range r.Packs {
		for _, p := range pack.Policies {
			if judged := p.Counts != (report.Counts{}); (p.Description != "") != judged || (p.Fix != "") != judged {
				t.Errorf("%s/%s has the counts %+v, the description %q and the fix %q", pack.Name, p.Name, p.Counts, p.Description, p.Fix)
			}
		}
	}
}
