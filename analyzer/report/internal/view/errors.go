package view

import (
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// errorText returns an error of the run on one line, with its position and its hint.
func errorText(e report.Error) string {
	return (&diag.Error{At: diag.Position{File: e.File, Line: e.Line}, Message: e.Message, Hint: e.Hint}).Error()
}

// codeSuffix returns what follows the message of an error or a notice, so that the reader can look it up in the manual.
func codeSuffix(code string) string {
	if code == "" {
		return ""
	}
	return " [" + code + "]"
}

// PrintErrors prints each error and its code on a line of its own, followed by the line of source and the stack that it is about.
func PrintErrors(p printer.Printer, errors []report.Error) {
	for _, e := range errors {
		p.Line(printer.Red.Bold().Of("error: "), printer.Plain("%s%s", errorText(e), codeSuffix(string(e.Code))))
		if e.Source != "" {
			p.Line(printer.Faint.Of("    %d | ", e.Line), printer.Plain("%s", e.Source))
		}
		if e.Stack != "" {
			p.Line(printer.Faint.Of("    in the stack %s", e.Stack))
		}
	}
}
