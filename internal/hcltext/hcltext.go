// Package hcltext parses HCL within limits. HCL's parser has none: it overflows the stack on deep nesting,
// takes hundreds of bytes for a token, and is quadratic in the length of a template or a number.
package hcltext

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/internal/textsize"
)

// The limits of one file or template.
const (
	// MaxDepth counts brackets, and the operators of one expression, since each is a level of its tree.
	MaxDepth = 10_000
	// MaxBytes limits the text.
	MaxBytes = 16 << 20
	// MaxTokens limits textsize.Tokens, which is known before the lexer has taken any memory.
	MaxTokens = 3_000_000

	maxNumberBytes    = 1000
	maxExponentDigits = 4
)

// The limits of a Budget. Here a token is the lexer's, so a comment, or a line of a string, is one.
const (
	MaxTotalBytes  = 256 << 20
	MaxTotalTokens = 5_000_000
)

// Budget limits texts that are in memory together, such as the files of a configuration. Its zero value is ready to use.
type Budget struct{ bytes, tokens int }

// ParseConfig is Budget.ParseConfig for a file that stands alone.
func ParseConfig(text []byte, name string) (*hcl.File, hcl.Diagnostics) {
	return new(Budget).ParseConfig(text, name)
}

// ParseConfig is hclsyntax.ParseConfig for a whole file. Within a long template, columns and the ranges of directives are approximate.
func (b *Budget) ParseConfig(text []byte, name string) (*hcl.File, hcl.Diagnostics) {
	short, problems := b.prepare(hclsyntax.LexConfig, text, name)
	if problems.HasErrors() {
		return nil, problems
	}
	file, problems := hclsyntax.ParseConfig(short.text, name, hcl.InitialPos)
	if !problems.HasErrors() {
		short.restore(file.Body.(*hclsyntax.Body))
	}
	file.Bytes = text
	return file, problems
}

// ParseTemplate is hclsyntax.ParseTemplate for a whole text.
func ParseTemplate(text []byte) (hclsyntax.Expression, hcl.Diagnostics) {
	if len(text) <= longTemplate { // It is too short to pass a limit on size.
		return hclsyntax.ParseTemplate(text, "", hcl.InitialPos)
	}
	short, problems := new(Budget).prepare(hclsyntax.LexTemplate, text, "")
	if problems.HasErrors() {
		return nil, problems
	}
	template, problems := hclsyntax.ParseTemplate(short.text, "", hcl.InitialPos)
	if !problems.HasErrors() {
		short.restore(template)
	}
	return template, problems
}

type lexer func([]byte, string, hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// prepare holds a text to the limits, and returns what to give the parser.
func (b *Budget) prepare(lex lexer, text []byte, name string) (*shortened, hcl.Diagnostics) {
	if problems := b.spendBytes(text); problems.HasErrors() {
		return nil, problems
	}
	tokens, problems := lex(text, name, hcl.InitialPos)
	if problems.HasErrors() {
		return nil, problems
	}
	if problems := b.spendTokens(len(tokens)); problems.HasErrors() {
		return nil, problems
	}
	n := nesting{open: []level{{itemsAreLines: true}}}
	for _, token := range tokens {
		if n.take(token); n.depth > MaxDepth {
			return nil, pastLimit(token.Range.Ptr(), "it is nested past the limit of %d levels", MaxDepth)
		}
		if token.Type == hclsyntax.TokenNumberLit && isTooLong(token.Bytes) {
			return nil, numberTooLong(token.Range.Ptr())
		}
	}
	return shorten(text, tokens)
}

func (b *Budget) spendBytes(text []byte) hcl.Diagnostics {
	switch b.bytes += len(text); {
	case len(text) > MaxBytes:
		return pastLimit(nil, "it is larger than the limit of %d MiB", MaxBytes>>20)
	case b.bytes > MaxTotalBytes:
		return pastLimit(nil, "with it, the configuration is larger than the limit of %d MiB", MaxTotalBytes>>20)
	case len(text) > MaxTokens && textsize.Tokens(text) > MaxTokens:
		return pastLimit(nil, "it has more than the limit of %d tokens", MaxTokens)
	}
	return nil
}

func (b *Budget) spendTokens(count int) hcl.Diagnostics {
	if b.tokens += count; b.tokens > MaxTotalTokens {
		return pastLimit(nil, "with it, the configuration has more than the limit of %d tokens", MaxTotalTokens)
	}
	return nil
}

func numberTooLong(at *hcl.Range) hcl.Diagnostics {
	return pastLimit(at, "a number is past the limit of %d digits, or of %d in its exponent", maxNumberBytes, maxExponentDigits)
}

func isTooLong(number []byte) bool {
	e := bytes.IndexAny(number, "eE")
	return len(number) > maxNumberBytes || e >= 0 && len(bytes.TrimLeft(number[e+1:], "+-0")) > maxExponentDigits
}

// limitMark is the Extra of a diagnostic about a limit.
type limitMark struct{}

func pastLimit(at *hcl.Range, format string, args ...any) hcl.Diagnostics {
	return hcl.Diagnostics{{Severity: hcl.DiagError, Subject: at, Summary: fmt.Sprintf(format, args...), Extra: limitMark{}}}
}

// IsPastLimit reports whether a text was refused for its size. Such a text may well be valid.
func IsPastLimit(problems hcl.Diagnostics) bool {
	return slices.ContainsFunc(problems, func(problem *hcl.Diagnostic) bool { return problem.Extra == limitMark{} })
}
