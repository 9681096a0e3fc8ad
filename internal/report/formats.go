package report

import (
	"io"
	"maps"
	"slices"
)

// Format is a way to write a report.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
)

var writers = map[Format]func(r *Report, w io.Writer, colour bool) error{
	Text: (*Report).WriteText,
	JSON: func(r *Report, w io.Writer, _ bool) error { return WriteJSON(w, r) },
}

// Formats returns every format.
func Formats() []Format { return slices.Sorted(maps.Keys(writers)) }

// Write writes the report in one of Formats. Only Text has colour.
func (r *Report) Write(w io.Writer, format Format, colour bool) error {
	return writers[format](r, w, colour)
}
