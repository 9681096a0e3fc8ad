package text

import (
	"regexp"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/reporttest"
)

func TestTextOrderAndColour(t *testing.T) {
	summary := report.Summary{Resources: 4, Counts: report.Counts{Fail: 3, Undecided: 1}}
	r := &report.Report{Result: report.Blocked, Summary: summary, Findings: []report.Finding{
		{Address: "a.advice", Status: pipeline.Fail, Level: analyzer.Advisory, Severity: analyzer.Critical},
		{Address: "b.open", Status: pipeline.Undecided, Level: analyzer.Mandatory},
		{Address: "c.high", Status: pipeline.Fail, Level: analyzer.Mandatory, Severity: analyzer.High, Blocks: true},
		{Address: "d.critical", Status: pipeline.Fail, Level: analyzer.Mandatory, Severity: analyzer.Critical, Blocks: true},
	}}
	var plain, coloured strings.Builder
	if (Format{}).Write(&plain, r, false) != nil || (Format{}).Write(&coloured, r, true) != nil {
		t.Fatal("cannot write")
	}
	order := regexp.MustCompile(`(?s)^Advisory \(1\).*a\.advice.*Undecided \(1\).*b\.open.*Blocking \(2\).*d\.critical.*c\.high.*` +
		`\nBLOCKED: 2 blocking; 3 fail, 1 undecided \(1 mandatory\), 0 pass on 4 resources\n$`)
	if !order.MatchString(plain.String()) {
		t.Errorf("got\n%s", plain.String())
	}
	stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured.String(), "")
	if stripped != plain.String() || stripped == coloured.String() {
		t.Errorf("colour must add colour and nothing else:\n%q", coloured.String())
	}
}

func TestAFindingShowsItsLineAndItsFix(t *testing.T) {
	text := reporttest.Written(t, Format{}.Write, reporttest.Blocked())
	reporttest.ExpectInOrder(t, text, "    waiver: scratch data (storage, until 2104-01-01)\n", `t.blocking  create
  fail: not encrypted
    acme/encrypted, high, mandatory, at infra/main.tf:3
    3 |   encrypted = false
      |               ^^^^^
    to fix: Set encrypted to true.
    - encrypted = false
    + encrypted = true

BLOCKED: `)
}

func TestFindingsThatWaitForTheSameValueAreGrouped(t *testing.T) {
	r := reporttest.Blocked()
	other := r.Findings[3]
	other.Address, other.Message = "t.other", "kms is not known yet (it waits for t.key.id)"
	r.Findings = append(r.Findings, other)
	reporttest.ExpectInOrder(t, reporttest.Written(t, Format{}.Write, r),
		"Undecided (2)", "Waiting for t.key.id  2 verdicts\n", "undecided: t.undecided: ", "undecided: t.other: kms is not known yet\n")
}

func TestErrorsAndNoticesEndWithTheirCodes(t *testing.T) {
	r := reporttest.Blocked()
	r.Notices = []report.Notice{{Code: "no-source", Message: "There is no HCL."}}
	r.Errors = []report.Error{{Code: "pack", Message: "there is no pack", Hint: "correct the path"}}
	reporttest.ExpectInOrder(t, reporttest.Written(t, Format{}.Write, r),
		"note: There is no HCL. [no-source]\n", "error: there is no pack; correct the path [pack]\n")
}

func TestErrorsThatWereShownAreNotRepeated(t *testing.T) {
	r := reporttest.Failed()
	r.ErrorsShown = true
	if got := reporttest.Written(t, Format{}.Write, r); got != "ERROR: nothing was checked\n" {
		t.Errorf("got %q", got)
	}
}
