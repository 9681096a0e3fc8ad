package convert

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// part is a piece of a template: literal text, or a whole ${...} or %{...}.
type part struct {
	text       string
	isSequence bool
}

// template translates a string. Strip markers and a heredoc's indentation are already applied to its literal parts.
func (t *translator) template(x *hclsyntax.TemplateExpr) *value {
	t.inTemplate++
	defer func() { t.inTemplate-- }()
	parts := t.parts(nil, x)
	if len(parts) == 1 && parts[0].isSequence {
		// An interpolation that stands alone is not converted to a string, and this one was.
		parts = append(parts, part{`${""}`, true})
	}
	return &value{kind: kindTemplate, parts: parts}
}

func (t *translator) parts(parts []part, x *hclsyntax.TemplateExpr) []part {
	for _, piece := range x.Parts {
		text, isText := literalText(piece)
		switch last := len(parts) - 1; {
		case !isText:
			parts = t.sequence(parts, piece)
		case last >= 0 && !parts[last].isSequence:
			parts[last].text += text
		case text != "":
			parts = append(parts, part{text: text})
		}
	}
	return parts
}

func literalText(x hclsyntax.Expression) (string, bool) {
	if x, isLiteral := x.(*hclsyntax.LiteralValueExpr); isLiteral && x.Val.Type() == cty.String && !x.Val.IsNull() {
		return x.Val.AsString(), true
	}
	return "", false
}

// sequence appends an interpolation, or a directive with its content.
func (t *translator) sequence(parts []part, x hclsyntax.Expression) []part {
	directive := func(text string) { parts = append(parts, part{"%{ " + text + " }", true}) }
	switch x := x.(type) {
	case *hclsyntax.TemplateJoinExpr:
		loop := x.Tuple.(*hclsyntax.ForExpr)
		header, unbind := t.bindLoop(loop)
		defer unbind()
		directive(header)
		parts = t.parts(parts, loop.ValExpr.(*hclsyntax.TemplateExpr))
		directive("endfor")
		return parts
	case *hclsyntax.ConditionalExpr:
		then, isThenText := x.TrueResult.(*hclsyntax.TemplateExpr)
		otherwise, isElseText := x.FalseResult.(*hclsyntax.TemplateExpr)
		// The directive and the operator have the same tree, but only the operator starts with its condition.
		if isThenText && isElseText && x.SrcRange.Start.Byte < x.Condition.Range().Start.Byte {
			directive("if " + t.expression(x.Condition))
			parts = t.parts(parts, then)
			if rest := t.parts(nil, otherwise); len(rest) > 0 {
				directive("else")
				parts = append(parts, rest...)
			}
			directive("endif")
			return parts
		}
	}
	return append(parts, part{"${" + t.expression(x) + "}", true})
}

// bareTemplate returns a template as a string of a program.
func bareTemplate(parts []part) string {
	if len(parts) == 1 && !strings.Contains(parts[0].text, "${") && !strings.Contains(parts[0].text, "%{") {
		return parts[0].text
	}
	// Only a quoted template has escapes for such characters.
	if slices.ContainsFunc(parts, func(p part) bool { return !isPrintable(p.text) }) {
		return "${" + quotedTemplate(parts) + "}"
	}
	return joinParts(parts, func(r rune, isAmbiguous bool) string {
		if isAmbiguous {
			return `${"` + string(r) + `"}`
		}
		return string(r)
	})
}

// quotedTemplate returns a template as a string inside an expression.
func quotedTemplate(parts []part) string {
	return `"` + joinParts(parts, func(r rune, isAmbiguous bool) string {
		switch i := strings.IndexRune("\"\\\n\r\t", r); {
		case i >= 0:
			return `\` + `"\nrt`[i:i+1]
		case !isAmbiguous && unicode.IsPrint(r):
			return string(r)
		case r > 0xFFFF:
			return fmt.Sprintf(`\U%08x`, r)
		default:
			return fmt.Sprintf(`\u%04x`, r)
		}
	}) + `"`
}

// joinParts writes the sequences as they are, and each literal character through escape. That is told of each "$" and
// "%" which could be read as the start of a sequence or of an escape.
func joinParts(parts []part, escape func(r rune, isAmbiguous bool) string) string {
	var out strings.Builder
	for i, p := range parts {
		if p.isSequence {
			out.WriteString(p.text)
			continue
		}
		for rest := p.text; rest != ""; {
			plain := rest
			if at := strings.IndexAny(rest, "$%"); at >= 0 {
				plain = rest[:at]
			}
			after := strings.TrimLeft(rest[len(plain):], "$%")
			signs := rest[len(plain) : len(rest)-len(after)]
			for _, r := range plain {
				out.WriteString(escape(r, false))
			}
			isAmbiguous := strings.HasPrefix(after, "{") || after == "" && i < len(parts)-1
			if rest = after; len(signs) == 1 && strings.HasPrefix(after, "{") {
				signs, isAmbiguous = signs+signs, false
			}
			for _, r := range signs {
				out.WriteString(escape(r, isAmbiguous))
			}
		}
	}
	return out.String()
}

// isPrintable reports whether text can stand in a file without escapes.
func isPrintable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' })
}
