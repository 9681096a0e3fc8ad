package config

import (
	"crypto/sha256"
	"io/fs"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/hcltext"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// sourceParser parses the files of a configuration within one budget. `init` downloads
// a module once for each call, so identical files are parsed, and counted, only once.
type sourceParser struct {
	budget hcltext.Budget
	parsed map[fileKey]sourceFile
}

type fileKey struct {
	name   string
	digest [sha256.Size]byte
}

// sourceFile must not be changed. Its ranges name the first of the identical files.
type sourceFile struct {
	text []byte
	body *hclsyntax.Body
}

func (p *sourceParser) read(files fs.FS, name, shownAs string, declared *module) (sourceFile, error) {
	text, err := textfile.Read(files, name, shownAs)
	if err != nil {
		return sourceFile{}, err
	}
	key := fileKey{name, sha256.Sum256(text)}
	if file, known := p.parsed[key]; known {
		return file, nil
	}
	body, problems := p.parse(text, shownAs, declared)
	for _, problem := range problems {
		if problem.Severity != hcl.DiagError {
			continue
		}
		at := diag.Position{File: shownAs}
		if problem.Subject != nil {
			at.Line = problem.Subject.Start.Line
		}
		if hcltext.IsPastLimit(problems) {
			return sourceFile{}, diag.Errorf(diag.Limit, at, "%s", problem.Summary).WithHint("move large data into files of their own, which `file` reads")
		}
		// The detail is left out: it may quote the source, and so a secret.
		return sourceFile{}, diag.Errorf(diag.Input, at, "invalid HCL: %s", problem.Summary)
	}
	if p.parsed == nil {
		p.parsed = map[fileKey]sourceFile{}
	}
	p.parsed[key] = sourceFile{text, body}
	return p.parsed[key], nil
}

func (p *sourceParser) parse(text []byte, name string, declared *module) (*hclsyntax.Body, hcl.Diagnostics) {
	if isJSON(name) {
		root, problems := p.budget.ParseJSON(text, name)
		if problems.HasErrors() {
			return nil, problems
		}
		reader := jsonReader{declared: declared}
		body := reader.file(root)
		return body, reader.problems
	}
	file, problems := p.budget.ParseConfig(text, name)
	if problems.HasErrors() {
		return nil, problems
	}
	return file.Body.(*hclsyntax.Body), nil
}
