package printer

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// Style is the parameters of an ANSI colour sequence. The empty Style is plain text.
type Style string

// The styles.
const (
	Bold    Style = "1"
	Faint   Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// Bold returns the same colour in bold.
func (s Style) Bold() Style { return Bold + ";" + s }

// Span is a part of a line, in one style.
type Span struct {
	style Style
	text  string
}

// Of returns formatted text in this style.
func (s Style) Of(format string, args ...any) Span { return Span{s, fmt.Sprintf(format, args...)} }

// Plain returns formatted text without a style.
func Plain(format string, args ...any) Span { return Style("").Of(format, args...) }

// Printer writes lines for people, and passes every part of them through Printable. It buffers them until Flush. Copies of a
// Printer share that buffer.
type Printer struct {
	out    *bufio.Writer
	colour bool
	width  int
}

// New returns a Printer. It ignores styles unless colour is set.
func New(w io.Writer, colour bool) Printer { return Printer{bufio.NewWriter(w), colour, defaultWidth} }

// WithWidth returns a copy for a terminal with that many columns. A width of 0 stands for no terminal, and changes nothing.
func (p Printer) WithWidth(columns int) Printer {
	if columns > 0 {
		p.width = columns
	}
	return p
}

// Width returns the number of columns that a line should keep to.
func (p Printer) Width() int { return p.width }

// Line writes the parts and a newline. Flush reports any error.
func (p Printer) Line(parts ...Span) {
	var line strings.Builder
	for _, part := range parts {
		if text := Printable(part.text); p.colour && part.style != "" {
			fmt.Fprintf(&line, "\x1b[%sm%s\x1b[0m", part.style, text)
		} else {
			line.WriteString(text)
		}
	}
	// Parts that are harmless by themselves can join into a command.
	_, _ = p.out.WriteString(escapeLogCommands(line.String()))
	_ = p.out.WriteByte('\n')
}

// defaultWidth is the width of output that is not for a terminal, and the widest that Paragraph fills on one.
const defaultWidth = 100

// Paragraph writes text after a label, wrapped between words. The lines after the first are indented by the width of the label.
func (p Printer) Paragraph(label Span, text string) {
	indent := utf8.RuneCountInString(label.text)
	for source := range strings.Lines(text) {
		line := ""
		for word := range strings.FieldsSeq(source) {
			if line != "" && indent+len(line)+1+len(word) > min(p.width, defaultWidth) {
				p.Line(label, Plain("%s", line))
				label, line = Plain("%*s", indent, ""), ""
			}
			line = strings.TrimPrefix(line+" "+word, " ")
		}
		p.Line(label, Plain("%s", line))
		label = Plain("%*s", indent, "")
	}
}

// Flush writes what is buffered, and returns the first error of any write.
func (p Printer) Flush() error { return p.out.Flush() }
