package report

import (
	"bufio"
	"fmt"
	"io"
	"unicode/utf16"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// WriteJSON writes a value as indented JSON that is safe to print on a terminal.
func WriteJSON[T any](w io.Writer, value T) error {
	out := bufio.NewWriter(w)
	err := json.MarshalWrite(controlEscaper{out}, value, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	_ = out.WriteByte('\n') // Flush reports it.
	return out.Flush()
}

// controlEscaper escapes the control characters that JSON allows in the clear.
// The encoder writes whole tokens, so no character is split between two writes.
type controlEscaper struct{ out *bufio.Writer }

func (e controlEscaper) Write(text []byte) (int, error) {
	written := 0
	for i, r := range string(text) {
		if r >= 0x7f && isControl(r) {
			_, _ = e.out.Write(text[written:i]) // A bufio.Writer repeats its error below.
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(e.out, `\u%04x`, unit)
			}
			written = i + len(string(r))
		}
	}
	_, err := e.out.Write(text[written:])
	return len(text), err
}
