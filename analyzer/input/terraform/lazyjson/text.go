package lazyjson

import (
	"iter"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Text is the text of one JSON value. The zero Text is an absent value. Any other must come from a decoder.
type Text struct{ text string }

// UnmarshalJSONFrom keeps the text of the decoder's next value.
func (t *Text) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	value, err := decoder.ReadValue()
	if err == nil {
		t.text = string(value)
	}
	return err
}

// TextOf returns a copy of a value that a decoder has read.
func TextOf(value jsontext.Value) Text { return Text{string(value)} }

// String returns the text as it is written.
func (t Text) String() string { return t.text }

// Exists reports whether the value is present. A null is present.
func (t Text) Exists() bool { return t.text != "" }

// Len returns the length of the text in bytes.
func (t Text) Len() int { return len(t.text) }

// IsObject reports whether t is an object.
func (t Text) IsObject() bool { return t.Exists() && t.text[0] == '{' }

// MayHoldTrue reports false only if neither t nor any value inside it is true. It may report true for a string with
// that word.
func (t Text) MayHoldTrue() bool { return strings.Contains(t.text, "true") }

// Members yields the members of an object in the order in which they are written. Any other value has none.
func (t Text) Members() iter.Seq2[string, Text] {
	return func(yield func(string, Text) bool) {
		if !t.IsObject() {
			return
		}
		for c := (cursor{t.text, 1}); c.advance() != '}'; {
			name := c.string()
			c.advance()
			if !yield(name, Text{c.skip()}) {
				return
			}
		}
	}
}

// Member returns the last member of an object with a name, or the zero Text.
func (t Text) Member(wanted string) (found Text) {
	for name, member := range t.Members() {
		if name == wanted {
			found = member
		}
	}
	return found
}

// cursor is a position in valid JSON.
type cursor struct {
	text string
	at   int
}

// advance moves past white space and separators, and returns the first byte of the next token.
func (c *cursor) advance() byte {
	for {
		if b := c.text[c.at]; b > ' ' && b != ',' && b != ':' {
			return b
		}
		c.at++
	}
}

// skip moves past the value at the cursor, and returns its text.
func (c *cursor) skip() string {
	start := c.at
	switch c.text[start] {
	case '"':
		c.skipString()
	case '{', '[':
		c.skipContainer()
	default:
		for c.at < len(c.text) && !endsLiteral(c.text[c.at]) {
			c.at++
		}
	}
	return c.text[start:c.at]
}

func endsLiteral(b byte) bool { return b == ',' || b == '}' || b == ']' || b <= ' ' }

func (c *cursor) skipContainer() {
	for depth := 0; ; {
		switch c.text[c.at] {
		case '"':
			c.skipString()
			continue
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if c.at++; depth == 0 {
			return
		}
	}
}

// skipString moves past the string at the cursor, and reports whether it has an escape sequence.
func (c *cursor) skipString() (hasEscapes bool) {
	text, i := c.text, c.at+1
	for ; text[i] != '"'; i++ {
		if text[i] == '\\' {
			hasEscapes, i = true, i+1
		}
	}
	c.at = i + 1
	return hasEscapes
}

// string moves past the string at the cursor, and returns its content.
func (c *cursor) string() string {
	start := c.at
	if !c.skipString() {
		return c.text[start+1 : c.at-1]
	}
	content, _ := jsontext.AppendUnquote(make([]byte, 0, c.at-start), c.text[start:c.at]) // The decoder has checked it.
	return string(content)
}
