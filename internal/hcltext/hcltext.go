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
	// maxDepth counts brackets, and the operators of one expression, since each is a level of its tree.
	maxDepth = 10_000
	// maxBytes limits the text.
	maxBytes = 16 << 20
	// maxTokens limits textsize.Tokens, which is known before the lexer has taken any memory.
	maxTokens = 3_000_000

	maxNumberBytes    = 1000
	maxExponentDigits = 4
)

// The limits of a Budget. Here a token is the lexer's, so a comment, or a line of a string, is one.
const (
	maxTotalBytes  = 256 << 20
	maxTotalTokens = 5_000_000
)

// Budget limits texts that are in memory together, such as the files of a configuration. Its zero value is ready to use.
type Budget struct {
	bytes, tokens int
	// uncounted are the files whose tokens are not in tokens yet, and atMost bounds their number.
	uncounted [][]byte
	atMost    int
}

// ParseConfig is Budget.ParseConfig for a file that stands alone.
func ParseConfig(text []byte, name string) (*hcl.File, hcl.Diagnostics) {
	return new(Budget).ParseConfig(text, name)
}

// ParseConfig is hclsyntax.ParseConfig for a whole file. Within a long template, columns and the ranges of directives are approximate.
func (b *Budget) ParseConfig(text []byte, name string) (*hcl.File, hcl.Diagnostics) {
	if file := b.parseAtOnce(text, name); file != nil {
		return file, nil
	}
	short, diags := b.prepare(hclsyntax.LexConfig, text, name)
	if diags.HasErrors() {
		return nil, diags
	}
	file, diags := hclsyntax.ParseConfig(short.text, name, hcl.InitialPos)
	if !diags.HasErrors() {
		short.restore(file.Body.(*hclsyntax.Body))
	}
	file.Bytes = text
	return file, diags
}

// parseAtOnce parses a valid file that is plainly within the limits, without lexing it a second time for them. It returns nil
// for any other file.
func (b *Budget) parseAtOnce(text []byte, name string) *hcl.File {
	atMost := len(text) + 1 // Only the last token is empty.
	if atMost > maxTokens || b.tokens+b.atMost+atMost > maxTotalTokens || b.bytes+len(text) > maxTotalBytes ||
		!boundsOf(text).areWithinLimits() {
		return nil
	}
	file, diags := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	if len(diags) > 0 {
		return nil
	}
	b.bytes, b.uncounted, b.atMost = b.bytes+len(text), append(b.uncounted, text), b.atMost+atMost
	return file
}

// ParseTemplate is hclsyntax.ParseTemplate for a whole text.
func ParseTemplate(text []byte) (hclsyntax.Expression, hcl.Diagnostics) {
	if len(text) <= longTemplate { // It is too short to pass a limit on size.
		return hclsyntax.ParseTemplate(text, "", hcl.InitialPos)
	}
	short, diags := new(Budget).prepare(hclsyntax.LexTemplate, text, "")
	if diags.HasErrors() {
		return nil, diags
	}
	template, diags := hclsyntax.ParseTemplate(short.text, "", hcl.InitialPos)
	if !diags.HasErrors() {
		short.restore(template)
	}
	return template, diags
}

type lexer func([]byte, string, hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// prepare checks a text against the limits, and returns the form of it that is safe to give the parser.
func (b *Budget) prepare(lex lexer, text []byte, name string) (*shortened, hcl.Diagnostics) {
	if diags := b.spendBytes(text); diags.HasErrors() {
		return nil, diags
	}
	tokens, diags := lex(text, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, diags
	}
	if diags := b.spendTokens(len(tokens)); diags.HasErrors() {
		return nil, diags
	}
	n := nesting{open: []level{{itemsAreLines: true}}}
	for _, token := range tokens {
		if n.add(token); n.depth > maxDepth {
			return nil, pastLimit(token.Range.Ptr(), "it is nested past the limit of %d levels", maxDepth)
		}
		if token.Type == hclsyntax.TokenNumberLit && isTooLong(token.Bytes) {
			return nil, numberTooLong(token.Range.Ptr())
		}
	}
	return shorten(text, tokens)
}

func (b *Budget) spendBytes(text []byte) hcl.Diagnostics {
	switch b.bytes += len(text); {
	case len(text) > maxBytes:
		return pastLimit(nil, "it is larger than the limit of %d MiB", maxBytes>>20)
	case b.bytes > maxTotalBytes:
		return pastLimit(nil, "with it, the configuration is larger than the limit of %d MiB", maxTotalBytes>>20)
	case len(text) > maxTokens && textsize.Tokens(text) > maxTokens:
		return pastLimit(nil, "it has more than the limit of %d tokens", maxTokens)
	}
	return nil
}

func (b *Budget) spendTokens(count int) hcl.Diagnostics {
	if b.tokens+b.atMost+count > maxTotalTokens {
		for _, text := range b.uncounted {
			tokens, _ := hclsyntax.LexConfig(text, "", hcl.InitialPos) // It has been parsed without a problem.
			b.tokens += len(tokens)
		}
		b.uncounted, b.atMost = nil, 0
	}
	if b.tokens += count; b.tokens > maxTotalTokens {
		return pastLimit(nil, "with it, the configuration has more than the limit of %d tokens", maxTotalTokens)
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
func IsPastLimit(diags hcl.Diagnostics) bool {
	return slices.ContainsFunc(diags, func(diagnostic *hcl.Diagnostic) bool { return diagnostic.Extra == limitMark{} })
}
