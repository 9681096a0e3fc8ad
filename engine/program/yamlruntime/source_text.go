package yamlruntime

import (
	"regexp"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/internal/diag"
)

var (
	// lineBreaks makes a newline of everything that the YAML parser counts as a line break.
	lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
	// writtenSecret matches a line that may have a literal secret: a call such as secret("..."), or a secret's default.
	writtenSecret = regexp.MustCompile(`\b(secret|sensitive)\(\s*(\\?"|[\d\[{])|\bdefault\b.*\bsecret\b|\bsecret\b.*\bdefault\b`)
	// plainReference matches a template that is a single reference, and so contains no literal.
	plainReference = regexp.MustCompile(`^\$\{\s*[A-Za-z_][\w.-]*(\[\d+\][\w.-]*)*\s*\}$`)
)

// sourceText is the text of one Codeinfra.yaml. It quotes lines for errors and locations, without their secrets.
type sourceText struct {
	// file is relative to the program's folder.
	file    string
	content []byte
	lines   []string
	// secretLines are the numbers of the lines that errors never quote: a secret's default, and the backend.
	secretLines map[int]bool
	// hidden are the values that a component takes as secret inputs.
	hidden []yamldoc.Node
	// secrets finds the literal secrets on its first call, since most runs quote no line.
	secrets func() *writtenSecrets
}

func newSourceText(file string, content []byte) *sourceText {
	lines := strings.Split(lineBreaks.Replace(string(content)), "\n")
	t := &sourceText{file: file, content: content, lines: lines, secretLines: map[int]bool{}}
	t.secrets = sync.OnceValue(func() *writtenSecrets { return findWrittenSecrets(t) })
	return t
}

func (t *sourceText) line(number int) string {
	if number < 1 || number > len(t.lines) {
		return ""
	}
	return t.lines[number-1]
}

// quote adds the source line to an error about the file, and masks literal secrets in the line and in the message.
func (t *sourceText) quote(err *diag.Error) {
	if err.At.File != t.file {
		return
	}
	if len(t.secrets().spans[err.At.Line]) > 0 {
		err.Message = t.secrets().masker.Mask(err.Message)
	}
	if line := t.line(err.At.Line); !t.secretLines[err.At.Line] && !writtenSecret.MatchString(line) {
		err.Source = t.secrets().masked(err.At.Line, secret.Line{Text: line}).Text
	}
}

// hideLines keeps the lines of a value from being quoted in errors.
func (t *sourceText) hideLines(secret yamldoc.Node) {
	t.secretLines[secret.Position().Line] = true
	for _, line := range secret.Lines() {
		t.secretLines[line] = true
	}
}
