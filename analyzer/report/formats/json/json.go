// Package json writes the whole report as JSON, which schemas/report.v1.schema.json describes and report.Read reads back.
//
// This package is not part of the promised Go API, and may change in any release.
package json

import (
	"bufio"
	"io"
	"regexp"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// Format is the report format "json".
type Format struct{}

// reportStart matches the start of a file in this format.
var reportStart = regexp.MustCompile(`\A\s*\{\s*(?:"version":\s*\d+,\s*)?"result":\s*"(?:allowed|blocked|error)"`)

// Recognize reports whether a file that starts and ends with these bytes was written in this format.
func (Format) Recognize(start, _ []byte) bool { return reportStart.Match(start) }

// Write writes the whole report.
func (Format) Write(w io.Writer, r *report.Report, _ bool) error {
	rows := &rowWriter{out: bufio.NewWriterSize(w, 64<<10), indent: -1}
	if err := printer.EncodeJSON(rows, r, jsontext.WithIndent("  ")); err != nil {
		return err
	}
	_ = rows.out.WriteByte('\n') // Flush reports it.
	return rows.out.Flush()
}
