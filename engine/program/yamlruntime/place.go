package yamlruntime

import (
	"strings"
	"unicode/utf8"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// place implements definition.Place and definition.Hider.
type place struct {
	text *sourceText
	node yamldoc.Node
}

func (t *sourceText) place(node yamldoc.Node) definition.Place { return place{t, node} }

func (p place) Position(line int) diag.Position { return p.node.PositionOfLine(line) }
func (p place) Quote(err *diag.Error)           { p.text.quote(err) }
func (p place) Location() plan.Location         { return p.text.maskedSpan(p.node) }
func (p place) IsBlock() bool                   { return p.node.IsBlock() }

func (p place) Hide() { p.text.hidden = append(p.text.hidden, p.node) }

// maskedSpan is span with the secrets in the line masked, and with the node's range if that is known.
func (t *sourceText) maskedSpan(node yamldoc.Node) plan.Location {
	at := t.span(node)
	line := t.secrets().masked(at.Line, secret.Line{Text: at.Text, Start: at.Start, End: at.End})
	if line.Text == at.Text { // The range of a masked line would give away the length of its secret.
		at.Range = exactRange(node, at)
	}
	at.Text, at.Start, at.End = line.Text, line.Start, line.End
	return at
}

// exactRange returns the range of a node, given its span. The range is zero unless the spanned text is the whole node,
// which it is not for a value that has an anchor or goes on in the next line.
func exactRange(node yamldoc.Node, span plan.Location) plan.Range {
	written := span.Text[span.Start:span.End]
	alone := yamldoc.Parse([]byte(written), diag.Position{}, diag.Input)
	if written == "" || node.IsBlock() || strings.ContainsAny(written[:1], "&*!|>") ||
		!alone.Root().Value().Equal(node.Value()) || alone.Err() != nil {
		return plan.Range{}
	}
	start := plan.Position{Line: span.Line, Column: node.Column()}
	return plan.Range{Start: start, End: plan.Position{Line: span.Line, Column: start.Column + utf8.RuneCountInString(written)}}
}

// span returns the line on which a node starts, and the part of it that the node covers. The line is not masked.
func (t *sourceText) span(node yamldoc.Node) plan.Location {
	at := node.Position()
	text := t.line(at.Line)
	characters := []rune(text)
	start := len(string(characters[:min(node.Column()-1, len(characters))]))
	rest := strings.TrimRight(text[start:], " \t")
	length := delimitedLength(rest)
	if node.Exists() && !node.IsMapping() && !node.IsSequence() && node.Text() != "" && strings.HasPrefix(rest, node.Text()) {
		length = len(node.Text())
	}
	return plan.Location{File: t.file, Line: at.Line, Text: text, Start: start, End: start + length}
}

// delimitedLength returns the length of the quoted or bracketed value that text starts with, or else of text.
func delimitedLength(text string) int {
	if strings.IndexAny(text, `"'[{`) != 0 {
		return len(text)
	}
	depth, quote := 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote == '"' && c == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
		if depth == 0 && quote == 0 {
			return i + 1
		}
	}
	return len(text)
}
