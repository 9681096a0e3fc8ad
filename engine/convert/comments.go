package convert

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
)

// comments holds the comments of a module, by the file name in a range, and gives each out once.
type comments map[string]*fileComments

type fileComments struct {
	text []byte
	all  []*comment
	// before has the comments on lines of their own, by the start of the next token. after has the others, by the end of
	// the token that they follow.
	before, after map[int][]*comment
}

type comment struct {
	start int
	// lines each start with "#". They are nil once the comment has been given out.
	lines []string
}

func commentsOf(m *loader.Module) comments {
	all := comments{}
	for _, body := range m.Bodies {
		name := body.SrcRange.Filename
		f := &fileComments{text: m.Text(name), before: map[int][]*comment{}, after: map[int][]*comment{}}
		if all[name] = f; !loader.IsJSON(name) {
			tokens, _ := hclsyntax.LexConfig(f.text, name, hcl.InitialPos) // The file has been parsed.
			f.collect(tokens)
		}
	}
	return all
}

func (f *fileComments) collect(tokens hclsyntax.Tokens) {
	var waiting []*comment
	follows := -1
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenComment:
			c := &comment{token.Range.Start.Byte, commentLines(string(token.Bytes))}
			if f.all = append(f.all, c); follows >= 0 {
				f.after[follows] = append(f.after[follows], c)
			} else {
				waiting = append(waiting, c)
			}
			if bytes.HasSuffix(token.Bytes, []byte("\n")) {
				follows = -1
			}
		case hclsyntax.TokenNewline:
			follows = -1
		case hclsyntax.TokenComma:
		default:
			if len(waiting) > 0 {
				f.before[token.Range.Start.Byte], waiting = waiting, nil
			}
			opens := []hclsyntax.TokenType{hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen}
			if follows = token.Range.End.Byte; slices.Contains(opens, token.Type) {
				follows = -1
			}
		}
	}
}

// commentLines turns a comment of any of HCL's three kinds into lines that start with "#".
func commentLines(text string) []string {
	if rest, isLine := strings.CutPrefix(text, "//"); isLine {
		text = "#" + rest
	}
	if strings.HasPrefix(text, "#") {
		return []string{commentLine(text)}
	}
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(strings.Trim(text[1:len(text)-1], "*"))) {
		lines = append(lines, commentLine("# "+strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line)+" ", "* "))))
	}
	return lines
}

// commentLine replaces the characters that YAML refuses, or would take for the end of the comment.
func commentLine(text string) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text), " ")
}

// blankBefore returns one blank line if the source has any before an offset.
func (f *fileComments) blankBefore(offset int) []string {
	before := f.text[:min(offset, len(f.text))]
	if bytes.Count(before[len(bytes.TrimRight(before, " \t\r\n")):], []byte("\n")) > 1 {
		return []string{""}
	}
	return nil
}

func (f *fileComments) take(found []*comment) (lines []string) {
	for _, c := range found {
		if c.lines != nil {
			lines, c.lines = append(append(lines, f.blankBefore(c.start)...), c.lines...), nil
		}
	}
	return lines
}

// above returns the comments and the blank lines that lead up to a range.
func (c comments) above(r hcl.Range) []string {
	f := c[r.Filename]
	if f == nil {
		return nil
	}
	return append(f.take(f.before[r.Start.Byte]), f.blankBefore(r.Start.Byte)...)
}

// below returns the comments that lead up to the bracket at the end of a range.
func (c comments) below(r hcl.Range) []string {
	r.Start.Byte = max(r.End.Byte-1, 0)
	return withoutTrailingBlanks(c.above(r))
}

// beside returns the comment that follows a range on its last line.
func (c comments) beside(r hcl.Range) string {
	f := c[r.Filename]
	if f == nil {
		return ""
	}
	return strings.Join(f.take(f.after[r.End.Byte]), " ")
}

// within returns the comments in a range that have found no place of their own.
func (c comments) within(r hcl.Range) []string {
	f := c[r.Filename]
	if f == nil {
		return nil
	}
	from := func(offset int) int {
		return sort.Search(len(f.all), func(i int) bool { return f.all[i].start >= offset })
	}
	return withoutLeadingBlanks(f.take(f.all[from(r.Start.Byte):from(max(r.Start.Byte, r.End.Byte))]))
}

// rest returns the comments of a file that have not been given out.
func (c comments) rest(file string) []string { return c[file].take(c[file].all) }
