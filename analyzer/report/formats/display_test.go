package formats

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/reporttest"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
)

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomReport returns a report on one stack. Each finding has an address and a message that no other has.
func randomReport(random *rand.Rand, stack string) *report.Report {
	r := reporttest.Allowed()
	r.StackName = stack
	for i := range oneOf(random, 0, 3, 10, 11, 40) {
		f := report.Finding{
			Pack: "acme", Policy: oneOf(random, "encrypted", "tagged"), Address: fmt.Sprintf("t.%s%02d", stack, i),
			Message: fmt.Sprintf("message %s%02d", stack, i), Severity: oneOf(random, analyzer.Severities()...),
			Status: oneOf(random, pipeline.Fail, pipeline.Fail, pipeline.Undecided, pipeline.Waived, pipeline.Remediated, pipeline.Error),
			Level:  oneOf(random, analyzer.Advisory, analyzer.Mandatory), Origin: oneOf(random, report.Introduced, report.Existing),
		}
		f.Blocks = f.Level.Blocks() && (f.Status == pipeline.Fail || f.Status == pipeline.Undecided) && random.IntN(2) == 0
		if f.Status == pipeline.Error {
			r.Result = report.Errored
		} else if f.Blocks && r.Result == report.Allowed {
			r.Result = report.Blocked
		}
		r.Findings = append(r.Findings, f)
	}
	return r
}

func TestNoDisplayChangesAVerdictOrAFormatForPrograms(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		r := randomReport(random, "a")
		if random.IntN(3) == 0 {
			r = report.Join([]*report.Report{r, randomReport(random, "b")})
		}
		display := Display{
			Verbose: random.IntN(2) == 0, OnlyBlocking: random.IntN(3) == 0, Width: oneOf(random, 0, 1, 80),
			MinSeverity: oneOf(random, append(analyzer.Severities(), "")...),
		}
		verdict := view.VerdictLine(r)
		for _, name := range Names() {
			got := reporttest.Written(t, func(w io.Writer, r *report.Report, colour bool) error {
				return WriteWith(w, name, r, colour, display)
			}, r)
			switch name {
			case Text:
				expectUrgentFindings(t, got, r, display)
				if !strings.HasSuffix("\n"+got, "\n"+verdict+"\n") {
					t.Fatalf("%+v: %q is not the last line of\n%s", display, verdict, got)
				}
			case "markdown":
				expectUrgentFindings(t, got, r, display)
				if !strings.HasPrefix(got, "## codeinfra: "+strings.Replace(verdict, ": ", "\n\n", 1)) {
					t.Fatalf("%+v: %q does not start\n%s", display, verdict, got)
				}
			default:
				if got != reporttest.Written(t, table(Display{})[name].Write, r) {
					t.Fatalf("%+v changes the format %s", display, name)
				}
			}
		}
	}
}

// expectUrgentFindings expects in full each finding that stops the run, and all that are not hidden if the display is verbose. It
// expects a heading that counts every mandatory verdict that is undecided.
func expectUrgentFindings(t *testing.T, text string, r *report.Report, display Display) {
	t.Helper()
	showsAll := display.Verbose && !display.OnlyBlocking && display.MinSeverity == ""
	for _, f := range r.Findings {
		if (f.Blocks || f.Status == pipeline.Error || showsAll) && !strings.Contains(text, f.Message) {
			t.Fatalf("%+v leaves %+v out of\n%s", display, f, text)
		}
	}
	if n := r.Count(report.Finding.MayBlockLater); n > 0 && !strings.Contains(text, fmt.Sprintf("Undecided (%d)", n)) {
		t.Fatalf("%+v hides some of %d undecided verdicts in\n%s", display, n, text)
	}
}
