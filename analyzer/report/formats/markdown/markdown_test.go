package markdown

import (
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/reporttest"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
)

func TestOnlyUrgentSectionsAreOpen(t *testing.T) {
	reporttest.ExpectInOrder(t, reporttest.Written(t, Format{}.Write, reporttest.Blocked()),
		"## codeinfra: BLOCKED\n", "### Blocking (1)", "- **fail** `t.blocking`: not encrypted\n", "at `infra/main.tf:3`",
		"  ```diff\n  - encrypted = false\n  + encrypted = true\n  ```\n", "### Undecided (1)", "Waits for `t.key.id`",
		"<details><summary><b>Advisory (1)</b>", "<details><summary><b>Remediated or waived (2)</b>")
}

func TestManyFindingsAreFoldedByPolicy(t *testing.T) {
	r := reporttest.Many()
	r.Findings[5].Address = "@team <b>"
	folded := reporttest.Written(t, Format{}.Write, r)
	reporttest.ExpectInOrder(t, folded, "### Blocking (1)", "```diff", "### Undecided (1)", "<details><summary><b>Advisory (13)</b>",
		"- **high** `acme/encrypted` (1): `t.advisory`\n",
		"- **low** `acme/tagged` (12): `@team <b>`, `t.untagged[1]`, `t.untagged[2]`, and 9 more\n", "`--verbose` shows")
	verbose := reporttest.Written(t, Format{Display: view.Display{Verbose: true}}.Write, r)
	if strings.Contains(folded, "has no tags") || strings.Count(verbose, "has no tags") != 12 {
		t.Errorf("folded:\n%s\nverbose:\n%s", folded, verbose)
	}
}

func TestALargeReportKeepsItsLimitAndCaveats(t *testing.T) {
	r := reporttest.Blocked()
	r.Findings = slices.Repeat(r.Findings, 100)
	control := report.Control{ID: "A", Title: "A control", Status: report.ControlFailed, Partial: true}
	r.Compliance = []report.Framework{
		{ID: "own", Title: "<b> @team\n# x", Requested: true, Incomplete: true, Controls: slices.Repeat([]report.Control{control}, 300)},
	}
	var out strings.Builder
	if err := (Format{Display: view.Display{Verbose: true}}).WriteWithin(&out, r, MinLimit); err != nil || out.Len() > MinLimit {
		t.Fatal(err, out.Len())
	}
	reporttest.ExpectInOrder(t, out.String(), "### Blocking (100)", "`t.blocking`", "of these 100 are left out for lack of room",
		"### Undecided (100)", "100 of these 100 are left out", "`<b> @team\\n#`")
	reporttest.ExpectInOrder(t, out.String(), r.Compliance[0].Caveats()...)
}

func TestTheUsersTextIsNeverMarkup(t *testing.T) {
	for text, want := range map[string]string{
		"plain words, (and) it's fine.":        "plain words, (and) it's fine.",
		"ask @octocat #1 now":                  "ask `@octocat #1` now",
		"see www.example.com":                  "see `www.example.com`",
		"add aws:SourceVpce. Or a_b, or ../..": "add `aws:SourceVpce`. Or `a_b`, or `../..`",
		"<b> **x**":                            "`<b> **x**`",
		"a `b` ``c":                            "a ``` `b` ``c ```",
		"x\n# h":                               "`x\\n#` h",
	} {
		if got := prose(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}
