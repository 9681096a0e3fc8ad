package json

import (
	"bufio"
	"bytes"
)

// rowIndent is the indentation of a policy, a control and an edit. Each of them is written on one line: a report lists hundreds
// of policies and controls, and a line for each of their fields would be a third of its bytes.
const rowIndent = 8

// rowWriter copies indented JSON, and joins the lines of each value that starts at rowIndent. No JSON string has a raw newline, so
// it changes only the space between tokens.
type rowWriter struct {
	out *bufio.Writer
	// indent counts the spaces after a newline that is not written yet. It is -1 within a line.
	indent int
	// last is the last byte that was written.
	last byte
}

func (w *rowWriter) Write(text []byte) (int, error) {
	for rest := text; len(rest) > 0; {
		if w.indent >= 0 {
			content := bytes.TrimLeft(rest, " ")
			w.indent += len(rest) - len(content)
			if rest = content; len(rest) == 0 {
				break
			}
			w.separate(rest[0])
		}
		line, next, ended := bytes.Cut(rest, []byte("\n"))
		if _, err := w.out.Write(line); err != nil {
			return 0, err
		}
		if len(line) > 0 {
			w.last = line[len(line)-1]
		}
		if rest, w.indent = next, -1; ended {
			w.indent = 0
		}
	}
	return len(text), nil
}

// separate writes what comes before a line that starts with first. A bufio.Writer repeats an error at its next write.
func (w *rowWriter) separate(first byte) {
	switch inRow := w.indent > rowIndent || w.indent == rowIndent && (first == '}' || first == ']'); {
	case !inRow:
		_, _ = w.out.WriteString("\n        "[:1+w.indent])
	case w.last == ',':
		_ = w.out.WriteByte(' ')
	}
}
