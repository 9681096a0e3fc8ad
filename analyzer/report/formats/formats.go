package formats

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats/csv"
	"github.com/codeinfra/codeinfra/analyzer/report/formats/github"
	"github.com/codeinfra/codeinfra/analyzer/report/formats/gitlab"
	"github.com/codeinfra/codeinfra/analyzer/report/formats/html"
	"github.com/codeinfra/codeinfra/analyzer/report/formats/json"
	"github.com/codeinfra/codeinfra/analyzer/report/formats/junit"
	"github.com/codeinfra/codeinfra/analyzer/report/formats/markdown"
	"github.com/codeinfra/codeinfra/analyzer/report/formats/sarif"
	"github.com/codeinfra/codeinfra/analyzer/report/formats/text"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
	"github.com/codeinfra/codeinfra/analyzer/report/testreport"
)

// Format is one way to write a report.
type Format interface {
	// Write writes the report, and does not change it. colour says that w is a terminal that takes ANSI colours.
	//
	// The report may be that of a run that failed, with Errors and little else, and the output must not look like a pass then.
	// Text from the report has no secrets, but is the user's: it must go through printer.Printable or printer.WriteJSON.
	Write(w io.Writer, r *report.Report, colour bool) error
	// Recognize reports whether Write wrote the file whose first and last 8 KiB are given. --output overwrites only a file that
	// is recognized, so it must be true of all that Write writes, and of nothing that a user would mind losing.
	Recognize(start, end []byte) bool
}

// Name is what --format and --output call a format.
type Name string

// The names that commands refer to. A format needs no constant here.
const (
	Text   Name = "text"
	JSON   Name = "json"
	GitHub Name = "github"
	SARIF  Name = "sarif"
)

// Display says how much the formats for people show. The zero value is the default. The formats for programs never see it.
type Display = view.Display

// table returns every format.
func table(display Display) map[Name]Format {
	return map[Name]Format{
		"csv":      csv.Format{},
		"github":   github.Format{},
		"gitlab":   gitlab.Format{},
		"html":     html.Format{},
		"json":     json.Format{},
		"junit":    junit.Format{},
		"markdown": markdown.Format{Display: display},
		SARIF:      sarif.Format{},
		"text":     text.Format{Display: display},
	}
}

// Names returns the name of every format, sorted.
func Names() []Name { return slices.Sorted(maps.Keys(table(Display{}))) }

// Write writes a report in the named format, with the default Display.
func Write(w io.Writer, name Name, r *report.Report, colour bool) error {
	return WriteWith(w, name, r, colour, Display{})
}

// WriteWith writes a report in the named format.
func WriteWith(w io.Writer, name Name, r *report.Report, colour bool, display Display) error {
	format, known := table(display)[name]
	if !known {
		return fmt.Errorf("there is no report format %q", name)
	}
	return format.Write(w, r, colour)
}

// sampleBytes is how much of each end of a file Recognize reads.
const sampleBytes = 8 << 10

// Recognize reports whether a file of the given size holds a report or the results of a pack's tests, in any format.
func Recognize(file io.ReaderAt, size int64) (bool, error) {
	start, startErr := io.ReadAll(io.NewSectionReader(file, 0, sampleBytes))
	end, endErr := io.ReadAll(io.NewSectionReader(file, max(0, size-sampleBytes), sampleBytes))
	if err := errors.Join(startErr, endErr); err != nil {
		return false, err
	}
	for _, format := range table(Display{}) {
		if format.Recognize(start, end) {
			return true, nil
		}
	}
	return testreport.Recognize(start, end), nil
}
