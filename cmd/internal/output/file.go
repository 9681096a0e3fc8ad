package output

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/analyzer/report/testreport"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Report is a report of any command.
type Report interface {
	Write(w io.Writer, format formats.Name, colour bool) error
}

// checkReport is the Report of a command that checks a plan.
type checkReport struct {
	report  *report.Report
	display formats.Display
}

func (r checkReport) Write(w io.Writer, format formats.Name, colour bool) error {
	return formats.WriteWith(w, format, r.report, colour, r.display)
}

// testReport is the Report of `policy test`.
type testReport struct{ report *testreport.Report }

func (r testReport) Write(w io.Writer, format formats.Name, colour bool) error {
	return formats.WriteTests(w, format, r.report, colour)
}

// reportFile is one --output.
type reportFile struct {
	format formats.Name
	path   string
}

// ownStream returns standard output or standard error if the path leads to it, as /dev/stdout does.
func (f reportFile) ownStream() *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		named, namedErr := os.Stat(f.path)
		open, openErr := stream.Stat()
		if namedErr == nil && openErr == nil && os.SameFile(named, open) {
			return stream
		}
	}
	return nil
}

// isStream reports whether what is written to the path cannot be taken back, as with a pipe or a device.
func (f reportFile) isStream() bool {
	info, err := os.Stat(f.path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir() || f.ownStream() != nil
}

// checkContent refuses a file that holds anything but a report.
func (f reportFile) checkContent() error {
	info, err := os.Stat(f.path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || f.isStream() {
		return nil // There is nothing to lose, and the write reports any error.
	}
	file, err := os.Open(f.path)
	if err != nil {
		return f.cannotWrite(err)
	}
	defer file.Close()
	switch isReport, err := formats.Recognize(file, info.Size()); {
	case err != nil:
		return f.cannotWrite(err)
	case !isReport:
		return diag.Errorf(diag.Config, diag.Position{File: f.path},
			"--output would overwrite this file, which is not a report of codeinfra").
			WithHint("choose another name, or remove it first")
	default:
		return nil
	}
}

// write replaces the file's content with a report. It checks the old content on every call, because an apply may have
// written a file of its own there since the run started.
func (f reportFile) write(result Report) error {
	if stream := f.ownStream(); stream != nil {
		return f.cannotWrite(result.Write(stream, f.format, false))
	}
	if err := f.checkContent(); err != nil {
		return err
	}
	file, err := os.Create(f.path)
	if err != nil {
		return f.cannotWrite(err)
	}
	if err = result.Write(file, f.format, false); err != nil {
		_ = file.Truncate(0) // Half a report could pass for a whole one. A device refuses this.
	}
	return f.cannotWrite(errors.Join(err, file.Close()))
}

func (f reportFile) cannotWrite(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write the %s report: %w", f.format, err)
}
