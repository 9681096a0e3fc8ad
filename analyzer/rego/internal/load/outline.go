package load

import (
	"errors"
	"regexp"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Outline is a file of a verified pack, of which only the package line and the metadata have been read. Parsing hundreds of
// policies would take longer than most checks, which need few of them.
type Outline struct {
	name string
	// path is the package's path, without "data.".
	path string
	// line is the number of the package line, and body is the text below it.
	line int
	body string
	// key is the policy's key in an Index.
	key string
	// Policy is nil if the file is a library.
	Policy *analyzer.Policy
}

var commentMark = regexp.MustCompile(`(?m)^#`)

// Outlines reads the top of each file. It relies on each policy being one file, with its METADATA right above the package line.
// The tests of the built-in packs check that, by comparing the result with a full load. index may be nil.
func Outlines(files []File, index Index) ([]*Outline, error) {
	outlines := make([]*Outline, len(files))
	var errs []error
	for i, file := range files {
		var header string
		if !strings.HasPrefix(file.Text, "package ") {
			header = file.Text[:strings.Index(file.Text, "\npackage ")+1]
		}
		packageLine, body, _ := strings.Cut(file.Text[len(header):], "\n")
		o := &Outline{name: file.Name, path: strings.TrimPrefix(packageLine, "package "), line: strings.Count(header, "\n") + 1, body: body}
		if above, metadata, isPolicy := strings.Cut(header, "# METADATA\n"); isPolicy {
			o.key = indexKey(file.Text[:len(header)+len(packageLine)])
			if o.Policy = index[o.key]; o.Policy == nil {
				start := diag.Position{File: file.Name, Line: strings.Count(above, "\n") + 2}
				document := yamldoc.Parse([]byte(commentMark.ReplaceAllString(strings.TrimSuffix(metadata, "\n"), "")), start, diag.Pack)
				segment := o.path[strings.LastIndexByte(o.path, '.')+1:]
				fields := document.Root().Fields("metadata key", metadataKeys...)
				o.Policy, _ = readPolicy(fields, segment, diag.Position{File: file.Name, Line: o.line})
				errs = append(errs, document.Err())
			}
			o.Policy.File, o.Policy.Remediates = file.Name, strings.Contains(body, "\n"+RemediateRule+" contains ")
		}
		outlines[i] = o
	}
	return outlines, errors.Join(errs...)
}
