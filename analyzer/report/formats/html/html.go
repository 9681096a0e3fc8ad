// Package html writes a report as one page that loads no other file. Its Content Security Policy allows only its own style and
// script.
//
// This package is not part of the promised Go API, and may change in any release.
package html

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// Format is the report format "html".
type Format struct{}

// reportStart matches the start of a file in this format.
var reportStart = regexp.MustCompile(`(?s)\A\s*<!DOCTYPE html>.*codeinfra policy report</title>`)

// Recognize reports whether a file that starts and ends with these bytes was written in this format.
func (Format) Recognize(start, _ []byte) bool { return reportStart.Match(start) }

var (
	//go:embed page.html
	pageTemplate string
	//go:embed style/*.css script/*.js
	pageFiles embed.FS
)

// The style and the script are each joined from their files in this order. The files of the script share one scope.
var (
	styleFiles  = []string{"theme.css", "page.css", "overview.css", "lists.css", "tables.css", "narrow.css", "print.css"}
	scriptFiles = []string{
		"elements.js", "data.js", "history.js", "list.js", "findings.js", "controls.js", "tables.js", "keyboard.js", "page.js",
	}
)

func joinFiles(folder string, names []string) string {
	var all strings.Builder
	for _, name := range names {
		text, _ := pageFiles.ReadFile(folder + "/" + name) // A test compares the names with the embedded files.
		all.Write(text)
	}
	return singleSpaced(all.String())
}

var parsedPage = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"plural": words.Plural, "words": spaced, "printable": printer.Printable}
	return template.Must(template.New("page").Funcs(functions).Parse(singleSpaced(pageTemplate)))
})

// singleSpaced removes carriage returns and tabs from an embedded file, since Write would turn them into escapes.
var singleSpaced = strings.NewReplacer("\r", "", "\t", " ").Replace

// spaced turns an identifier such as "not-covered" into text.
func spaced(identifier string) string { return strings.ReplaceAll(identifier, "-", " ") }

// Write writes one page that needs no other file. The verdict and the summary are in its
// markup. What grows with the plan is in it as JSON, which its script shows a page at a time.
func (Format) Write(w io.Writer, r *report.Report, _ bool) error {
	frameworks := pageFrameworks(r)
	data, err := scriptJSON(newPageData(r, frameworks))
	if err != nil {
		return err
	}
	style, script := joinFiles("style", styleFiles), joinFiles("script", scriptFiles)
	policy := fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
		hashSource(style), hashSource(script))
	var page strings.Builder
	err = parsedPage().Execute(&page, struct {
		overview
		SecurityPolicy string
		Style          template.CSS
		Script, Data   template.JS
	}{
		newOverview(r, frameworks),
		policy,
		template.CSS(style), template.JS(script), template.JS(data),
	})
	if err != nil {
		return err
	}
	// Escaping the whole page leaves no field by which a control character could get in.
	out := printer.New(w, false)
	for line := range strings.Lines(page.String()) {
		out.Line(printer.Plain("%s", strings.TrimSuffix(line, "\n")))
	}
	return out.Flush()
}

// hashSource returns the source expression with which a Content Security Policy allows one inline style or script.
func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// scriptJSON returns JSON that has no "<" to end its script element with, and no control character.
func scriptJSON(data pageData) (string, error) {
	var text strings.Builder
	err := printer.EncodeJSON(&text, data, jsontext.EscapeForHTML(true))
	return text.String(), err
}
