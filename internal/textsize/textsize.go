// Package textsize measures a text in the units that a parser's memory grows with. Parsers take
// hundreds of bytes for a token of one byte, so a limit on bytes alone cannot be both safe and generous.
// Each measure is one pass, and counts the insides of strings and comments too.
package textsize

import (
	"strings"
	"unicode/utf8"
)

// Tokens counts each word, each number, and each other character but a space or a tab.
func Tokens(text []byte) int {
	count, inWord, inNumber := 0, false, false
	for _, r := range string(text) {
		isLetter, isDigit := r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z', '0' <= r && r <= '9'
		if inWord && (isLetter || isDigit) || inNumber && isDigit {
			continue
		}
		if inWord, inNumber = isLetter, isDigit; r != ' ' && r != '\t' {
			count++
		}
	}
	return count
}

// Entries counts the marks that start a key, an item or a collection in YAML or JSON. Each makes three values at most.
func Entries(text []byte) int {
	count := 0
	for i, b := range text {
		switch b {
		case ',', '[', '{':
			count++
		case '-', '?', ':':
			endsWord := i+1 == len(text) || text[i+1] <= ' ' || text[i+1] >= utf8.RuneSelf
			// Between brackets, a colon needs no space after a quoted key or a collection.
			if endsWord || b == ':' && i > 0 && (text[i-1] <= ' ' || strings.IndexByte(`"']}`, text[i-1]) >= 0) {
				count++
			}
		}
	}
	return count
}
