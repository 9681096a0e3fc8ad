package text

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/reporttest"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
)

func shown(t *testing.T, display view.Display, r *report.Report) string {
	t.Helper()
	return reporttest.Written(t, Format{display}.Write, r)
}

func TestWhatDoesNotBlockIsFoldedBeforeWhatDoes(t *testing.T) {
	reporttest.ExpectInOrder(t, shown(t, view.Display{}, reporttest.Many()), `Remediated or waived (2)
  high acme/encrypted (2, 1 remediated, 1 waived): t.remediated, t.waived

Advisory (13): these do not block
  high acme/encrypted (1): t.advisory
  low  acme/tagged (12): t.untagged[0], t.untagged[1], t.untagged[2], +9

note: --verbose shows the folded findings in full.

Undecided (1): `, "  undecided: not encrypted\n", "Blocking (1)", "+ encrypted = true\n\nBLOCKED: ")
}

func TestDisplayChoices(t *testing.T) {
	for _, c := range []struct {
		display      view.Display
		want, absent string
	}{
		{view.Display{Verbose: true}, "t.untagged[11]\n  fail: has no tags\n", "note:"},
		{view.Display{OnlyBlocking: true}, "note: --only-blocking hides 15 findings.\n\nUndecided (1)", "Advisory"},
		{view.Display{MinSeverity: analyzer.High}, "t.advisory  create\n  fail: not encrypted", "untagged"},
		{view.Display{MinSeverity: analyzer.Critical}, "note: --min-severity critical hides 15 findings.\n\nUndecided (1)", "t.waived"},
		{view.Display{MinSeverity: analyzer.Low}, "acme/tagged (12)", "hides"},
	} {
		if got := shown(t, c.display, reporttest.Many()); !strings.Contains(got, c.want) || strings.Contains(got, c.absent) {
			t.Errorf("%+v gives\n%s", c.display, got)
		}
	}
}

func TestFoldedUndecidedVerdictsSayWhatTheyWaitFor(t *testing.T) {
	r := reporttest.Blocked()
	r.Result, r.Findings = report.Allowed, slices.Repeat(r.Findings[3:4], 11)
	reporttest.ExpectInOrder(t, shown(t, view.Display{OnlyBlocking: true}, r),
		"they have not passed\n  high acme/encrypted (11): t.undecided\n  waiting for t.key.id\n\nALLOWED: ", "(11 mandatory)")
	r.Findings[0].WaitsFor = []string{"var.key"}
	reporttest.ExpectInOrder(t, shown(t, view.Display{}, r), "waiting for t.key.id, var.key; --var or --var-file gives")
}

func TestAFoldedLineNamesFirstWhatTheChangeIntroduces(t *testing.T) {
	r := reporttest.Many()
	for i := range r.Findings[:len(r.Findings)-1] {
		r.Findings[i].Origin = report.Existing
	}
	r.Summary.Existing = 13
	reporttest.ExpectInOrder(t, shown(t, view.Display{}, r), "acme/tagged (12, 1 introduced): t.untagged[11], t.untagged[0], ")
}

func TestFoldedLinesFitATerminal(t *testing.T) {
	r := reporttest.Many()
	long := strings.Repeat("module.é.", 20) + "t.last"
	r.Findings[5].Address = long
	reporttest.ExpectInOrder(t, shown(t, view.Display{}, r), "acme/tagged (12): "+long+", +11\n")
	for _, width := range []int{72, 80, 132} {
		body, _, _ := strings.Cut(shown(t, view.Display{Width: width}, r), "BLOCKED")
		reporttest.ExpectInOrder(t, body, "acme/tagged (12): …", ".t.last, +11\n", "at infra/main.tf:3\n")
		for line := range strings.SplitSeq(body, "\n") {
			if utf8.RuneCountInString(line) > width {
				t.Errorf("wider than %d: %s", width, line)
			}
		}
	}
}

func TestSeveralStacksEndWithWhatStopsTheRun(t *testing.T) {
	broken, blocked, advised := reporttest.Blocked(), reporttest.Blocked(), reporttest.Many()
	broken.Result, broken.Findings = report.Errored, broken.Findings[:1]
	broken.Findings[0].Status = pipeline.Error
	blocked.Input.Source = "envs/b"
	blocked.Gate = &report.Gate{TargetCommand: "tofu apply -target=t.key"}
	advised.Result, advised.Findings = report.Allowed, advised.Findings[5:]
	broken.StackName, blocked.StackName, advised.StackName = "a", "b", "c"
	reporttest.ExpectInOrder(t, shown(t, view.Display{}, report.Join([]*report.Report{broken, blocked, advised})),
		"== Stack a\n\nERROR: ", "== Stack b\n\nBLOCKED: ", "== Stack c\n\nALLOWED: ", "== All 3 stacks",
		"acme/tagged (12): t.untagged[0] in c, ", "Undecided (1)", "t.undecided in b", "Blocking (1)", "t.blocking in b  create",
		"at envs/b/main.tf:3", "Errors (1)", "t.advisory in a", "Nothing was applied in b.", "-target=t.key\n\nERROR: ")
}
