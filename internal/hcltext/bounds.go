package hcltext

import (
	"bytes"
	"strings"
)

// bounds are upper bounds on what the lexer finds in a valid file, which cost far less than lexing it.
type bounds struct {
	// depth bounds nesting.depth, and literals the literal tokens of any one template.
	depth, literals int
	// longNumber is false if no number is too long.
	longNumber bool
}

func boundsOf(text []byte) bounds {
	b := bounds{depth: 1, literals: 1, longNumber: mayHaveLongNumber(text)}
	for _, c := range text {
		switch c {
		case ' ', '\n', '\r', '\t', '_', ',', ')', ']', '}':
		case '$', '%':
			b.depth, b.literals = b.depth+2, b.literals+2
		case '[':
			b.depth += 2
		default:
			if letter := c | 0x20; (letter < 'a' || letter > 'z') && !isDigit(c) {
				b.depth++
			}
		}
	}
	if _, heredocs, found := bytes.Cut(text, []byte("<<")); found {
		b.literals += bytes.Count(heredocs, []byte("\n"))
	}
	return b
}

// areWithinLimits reports whether the parser can be given the file as it is.
func (b bounds) areWithinLimits() bool {
	return b.depth <= maxDepth && b.literals <= longTemplate && !b.longNumber
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// mayHaveLongNumber tests each run of the bytes that a number can have, from its first digit on.
func mayHaveLongNumber(text []byte) bool {
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) {
			continue
		}
		start := i
		for i < len(text) && strings.IndexByte("0123456789.eE+-", text[i]) >= 0 {
			i++
		}
		run := text[start:i]
		if e := bytes.IndexAny(run, "eE"); len(run) > maxNumberBytes || e >= 0 && len(run[e+1:]) > maxExponentDigits {
			return true
		}
	}
	return false
}
