package output

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/analyzer/report/testreport"
	"github.com/codeinfra/codeinfra/cmd/internal/clock"
)

// errUnfinished is the error in a report file until the run ends. It stays there if the run is killed.
var errUnfinished = errors.New("the run has not finished")

// DeliveryError is a failure to write a finished report to some destination. The copies that were written stay as they
// are.
type DeliveryError struct{ error }

// Unwrap returns the failure.
func (e DeliveryError) Unwrap() []error { return []error{e.error} }

// FailedCheck returns the report of a check, a gated apply or a deployment that failed with err.
func FailedCheck(err error) Report {
	at, clockErr := clock.Now()
	if clockErr != nil {
		at = time.Now()
	}
	return checkReport{report: report.OfError(at, err)}
}

// FailedTests returns the report of a `policy test` that failed with err.
func FailedTests(err error) Report {
	return testReport{&testreport.Report{Errors: report.OfError(time.Time{}, err).Errors}}
}

// Invalidate writes failure over an earlier report in the file that a value of --output names. It leaves alone whatever
// prepare would have refused to overwrite. It reports no error, because the run has already failed and says why.
func Invalidate(value string, allowed []formats.Name, failure Report, inputs []string) {
	name, path, _ := strings.Cut(value, "=")
	file := reportFile{formats.Name(name), path}
	if slices.Contains(allowed, file.format) && !file.isStream() && checkOutputPath("", path, inputs) == nil {
		_ = file.write(failure)
	}
}
