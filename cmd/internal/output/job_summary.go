package output

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/analyzer/report/formats/markdown"
)

// jobSummaryLimit is the size in bytes that GitHub accepts for the summary of one step. It drops a larger summary
// whole.
const jobSummaryLimit = 1 << 20

const jobSummaryVariable = "GITHUB_STEP_SUMMARY"

// appendJobSummary adds the report to the job summary, if the run is a step of GitHub Actions. A summary has room for
// every finding in full.
func appendJobSummary(result *report.Report, display formats.Display) error {
	path := os.Getenv(jobSummaryVariable)
	if path == "" {
		return nil
	}
	room := jobSummaryLimit - len("\n")
	if info, err := os.Stat(path); err == nil {
		room -= int(info.Size())
	}
	if room < markdown.MinLimit {
		fmt.Fprintln(os.Stderr, "warning: the job summary is full, so this report is not in it")
		return nil
	}
	display.Verbose = true
	return appendToJobSummary(path, func(w io.Writer) error {
		_, err := io.WriteString(w, "\n")
		return errors.Join(err, markdown.Format{Display: display}.WriteWithin(w, result, room))
	})
}

func appendToJobSummary(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err == nil {
		err = errors.Join(write(file), file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write the job summary: %w", err)
	}
	return nil
}
