package output

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/analyzer/report/formats/text"
	"github.com/codeinfra/codeinfra/analyzer/report/testreport"
	"github.com/codeinfra/codeinfra/cmd/internal/exit"
	"github.com/codeinfra/codeinfra/cmd/internal/terminal"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Destinations are the places to which a report goes. A command calls PrepareCheck or PrepareTests before its work, and
// Deliver or DeliverTests after it.
type Destinations struct {
	// Format is the format that is printed.
	Format formats.Name
	// Display applies to the formats for people, printed or in a file.
	Display formats.Display
	files   []reportFile
	// Out is where the report is printed; nil means standard output.
	Out *os.File
}

// PrepareCheck prepares the files for the report of a check, a gated apply or a deployment. It refuses a file that cannot be
// written, that is one of the run's inputs, or that holds anything but an earlier report.
func (d *Destinations) PrepareCheck(inputs ...string) error {
	return d.prepare(FailedCheck(errUnfinished), inputs)
}

// PrepareTests is PrepareCheck for the report of `policy test`.
func (d *Destinations) PrepareTests() error { return d.prepare(FailedTests(errUnfinished), nil) }

// prepare writes unfinished to each file before any work, so that not even a run that is killed leaves an old verdict.
func (d *Destinations) prepare(unfinished Report, inputs []string) error {
	for _, file := range d.files {
		if err := checkOutputPath("--output", file.path, inputs); err != nil {
			return err
		}
		if file.isStream() {
			continue
		}
		if err := file.write(unfinished); err != nil {
			return err
		}
	}
	if path := os.Getenv(jobSummaryVariable); path != "" && d.Has(formats.GitHub) {
		return appendToJobSummary(path, func(io.Writer) error { return nil })
	}
	return nil
}

// CheckOtherOutput checks the file that another flag will write. It refuses a reserved name, one of the inputs, and the
// file of a report. An empty path means that the flag was not given.
func (d *Destinations) CheckOtherOutput(flag, path string, inputs ...string) error {
	if path == "" {
		return nil
	}
	if slices.ContainsFunc(d.files, func(file reportFile) bool { return samePath(file.path, path) }) {
		return fmt.Errorf("%s and --output both name %s", flag, path)
	}
	return checkOutputPath(flag, path, inputs)
}

// Has reports whether a format is printed, or written to a file.
func (d *Destinations) Has(format formats.Name) bool {
	return d.Format == format || slices.ContainsFunc(d.files, func(f reportFile) bool { return f.format == format })
}

// Deliver writes the report to every destination. It returns the report's exit.Status, even if that is 0, or else a
// DeliveryError. Files are written after a failed run too, so that none is left from an earlier one.
func (d *Destinations) Deliver(result *report.Report) error {
	var failures []error
	for _, file := range d.files {
		failures = append(failures, file.write(checkReport{result, d.Display}))
	}
	if d.Has(formats.GitHub) {
		failures = append(failures, appendJobSummary(result, d.Display))
	}
	if err := errors.Join(append(failures, d.print(result))...); err != nil {
		return DeliveryError{err}
	}
	return exit.Status(result.ExitCode())
}

// print prints the report, and its errors to standard error.
func (d *Destinations) print(result *report.Report) error {
	shown, out := *result, cmp.Or(d.Out, os.Stdout)
	shown.ErrorsShown = true
	switch {
	case d.Format != formats.Text:
		PrintErrors(result.Errors)
		return formats.WriteWith(out, d.Format, &shown, terminal.HasColour(out), d.Display)
	case result.Input == nil && len(result.Stacks) == 0:
		PrintErrors(result.Errors)
		return nil
	case len(result.Errors) == 0:
		return Show(out, &shown, d.Display)
	}
	// The errors go just before the last line, which is the verdict, so that the findings do not scroll them away.
	var whole bytes.Buffer
	err := writeText(&whole, out, &shown, d.Display)
	verdictAt := bytes.LastIndexByte(bytes.TrimSuffix(whole.Bytes(), []byte("\n")), '\n') + 1
	_, bodyErr := out.Write(whole.Next(verdictAt))
	PrintErrors(result.Errors)
	_, verdictErr := whole.WriteTo(out)
	return cmp.Or(err, bodyErr, verdictErr)
}

// Show prints a report as text, in the colours and the width that out has.
func Show(out *os.File, result *report.Report, display formats.Display) error {
	return writeText(out, out, result, display)
}

// writeText writes to w the text that suits the stream out.
func writeText(w io.Writer, out *os.File, result *report.Report, display formats.Display) error {
	display.Width = terminal.Width(out)
	return formats.WriteWith(w, formats.Text, result, terminal.HasColour(out), display)
}

// DeliverTests is Deliver for the report of `policy test`. It returns nil if the tests passed.
func (d *Destinations) DeliverTests(result *testreport.Report) error {
	var failures []error
	for _, file := range d.files {
		failures = append(failures, file.write(testReport{result}))
	}
	PrintErrors(result.Errors)
	if len(result.Errors) == 0 || d.Format != formats.Text {
		failures = append(failures, formats.WriteTests(os.Stdout, d.Format, result, terminal.HasColour(os.Stdout)))
	}
	switch err := errors.Join(failures...); {
	case err != nil:
		return DeliveryError{err}
	case len(result.Errors) > 0:
		return exit.Error
	case result.Failed():
		return exit.Blocked
	default:
		return nil
	}
}

// PrintErrors prints errors to standard error.
func PrintErrors(errs []report.Error) {
	_ = text.WriteErrors(os.Stderr, errs, terminal.HasColour(os.Stderr)) // There is nowhere left to report it.
}

// AddFile adds the file that a value of --output names, in the form FORMAT=PATH. The format must be one of allowed.
func (d *Destinations) AddFile(value string, allowed []formats.Name) error {
	name, path, found := strings.Cut(value, "=")
	if !found || path == "" {
		return errors.New("expected FORMAT=PATH, such as json=report.json")
	}
	if slices.ContainsFunc(d.files, func(f reportFile) bool {
		return filepath.Clean(f.path) == filepath.Clean(path) || samePath(f.path, path)
	}) {
		return fmt.Errorf("%s is given twice", path)
	}
	if !slices.Contains(allowed, formats.Name(name)) {
		return errors.New(diag.Suggest(name, diag.Strings(allowed)))
	}
	d.files = append(d.files, reportFile{formats.Name(name), path})
	return nil
}

// Console returns the stream for text that is meant for people, such as previews and prompts. That is standard error when
// standard output carries a format for machines.
func (d *Destinations) Console() *os.File {
	if d.Format != formats.Text {
		return os.Stderr
	}
	return cmp.Or(d.Out, os.Stdout)
}
