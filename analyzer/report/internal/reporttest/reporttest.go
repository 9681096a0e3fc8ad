// Package reporttest has the sample reports and the helpers that the tests of the formats share.
package reporttest

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Blocked returns a report with a finding of each status but "error". In the order of urgency, they are on t.blocking,
// t.undecided, t.advisory, t.remediated and t.waived. Each call returns a new report, which the test may change.
func Blocked() *report.Report {
	finding := func(name string, status pipeline.Status, level analyzer.Level) report.Finding {
		return report.Finding{
			Pack: "acme", Policy: "encrypted", Address: "t." + name, Action: resource.Create, Status: status, Level: level,
			Origin: report.Introduced, Severity: analyzer.High, Message: "not encrypted", Path: "encrypted", Fingerprint: name,
		}
	}
	blocking := finding("blocking", pipeline.Fail, analyzer.Mandatory)
	blocking.Blocks = true
	blocking.Fix = []report.Edit{{Path: "encrypted", Before: resource.Bool(false), After: resource.Bool(true)}}
	blocking.Location = &report.Location{
		File: "main.tf", Line: 3, Text: "  encrypted = false", Start: 14, End: 19, RepositoryPath: "infra/main.tf", RepositoryLine: 3,
	}
	undecided := finding("undecided", pipeline.Undecided, analyzer.Mandatory)
	undecided.WaitsFor = []string{"t.key.id"}
	waived := finding("waived", pipeline.Waived, analyzer.Mandatory)
	waived.Waiver = &report.WaiverDetails{Reason: "scratch data", Owner: "storage", Expires: "2104-01-01"}

	r := Allowed()
	r.Result = report.Blocked
	r.Findings = []report.Finding{
		finding("advisory", pipeline.Fail, analyzer.Advisory), blocking,
		finding("remediated", pipeline.Remediated, analyzer.Remediate), undecided, waived,
	}
	counts := report.Counts{Pass: 1, Fail: 2, Undecided: 1, Remediated: 1, Waived: 1}
	r.Summary, r.Packs[0].Policies[0].Counts = report.Summary{Resources: 6, Counts: counts, Introduced: 2}, counts
	return r
}

// Many returns Blocked with 12 more findings of the advisory policy acme/tagged, on t.untagged[0] and so on. That is enough for
// folding.
func Many() *report.Report {
	r := Blocked()
	for i := range 12 {
		r.Findings = append(r.Findings, report.Finding{
			Pack: "acme", Policy: "tagged", Address: fmt.Sprintf("t.untagged[%d]", i), Status: pipeline.Fail, Level: analyzer.Advisory,
			Origin: report.Introduced, Severity: analyzer.Low, Message: "has no tags",
		})
	}
	return r
}

// Allowed returns a report in which the policy acme/encrypted passes on one resource.
func Allowed() *report.Report {
	policy := report.Policy{
		Name: "encrypted", Title: "Volumes are encrypted", Level: analyzer.Mandatory, Severity: analyzer.High,
		Fix: "Set encrypted to true.", Counts: report.Counts{Pass: 1},
	}
	return &report.Report{
		Version: 1, Result: report.Allowed, Timestamp: timestamp,
		Summary: report.Summary{Resources: 1, Counts: policy.Counts},
		Input:   &report.Input{Format: "terraform-plan", Mode: plan.ModeNormal, Source: "infra", RepositoryPath: "infra/plan.json"},
		Packs:   []report.Pack{{Name: "acme", Version: "1.0.0", Runtime: "rego", Policies: []report.Policy{policy}}},
	}
}

// Failed returns the report of a run that ended with the error "the plan is unreadable" before it checked anything.
func Failed() *report.Report { return report.OfError(timestamp, errors.New("the plan is unreadable")) }

var timestamp = time.Date(2026, time.January, 2, 3, 4, 5, 0, time.UTC)

// Written returns what a format's Write method makes of a report, without colour.
func Written(t *testing.T, write func(io.Writer, *report.Report, bool) error, r *report.Report) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, r, false); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// ExpectInOrder fails the test unless the text contains each of the parts, one after another.
func ExpectInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Errorf("%q is missing or out of order in:\n%.4000s", part, text)
			return
		}
	}
}
