package goruntime

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/engine/internal/language"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/lazy"
)

// templatePlace is the place of a template whose parts come from different lines of Go. Each part starts a line of the
// template, so that an error about that line points at the Go that made the part.
type templatePlace struct {
	definition.Line
	lines []definition.Line
}

func (p templatePlace) Position(line int) diag.Position {
	if line < 1 || line > len(p.lines) {
		return p.Line.Position(0)
	}
	return p.lines[line-1].Position(0)
}

// templateWriter writes an expression as HCL. Every name is checked and every string is escaped, so no data becomes syntax.
type templateWriter struct {
	*converter
	text strings.Builder
	// lines has the origin of each line of text.
	lines []definition.Line
}

// template returns the template that computes e, which is used at a place.
func (c *converter) template(e *language.Expression, at definition.Line) (string, definition.Place) {
	w := &templateWriter{converter: c, lines: []definition.Line{c.folder.line(e.GetAt(), at)}}
	w.text.WriteString("${")
	w.operand(e, w.lines[0])
	w.text.WriteString("}")
	return w.text.String(), templatePlace{at, w.lines}
}

// parameterName is the name of a method's argument inside the method.
func parameterName(i uint32) string { return fmt.Sprint("codeinfra_argument_", i) }

// write adds HCL that comes from one line of Go.
func (w *templateWriter) write(at definition.Line, text string) {
	w.text.WriteString(text)
	for range strings.Count(text, "\n") {
		w.lines = append(w.lines, at)
	}
}

// part writes e on lines of its own, where a line break is allowed.
func (w *templateWriter) part(e *language.Expression, around definition.Line) {
	at := w.folder.line(e.GetAt(), around)
	w.write(at, "\n")
	w.operand(e, at)
	w.write(around, "\n")
}

var functionName = lazy.Regexp(`^[\pL_][\pL\pN_-]*(::[\pL_][\pL\pN_-]*)*$`)

// operand writes e so that an attribute or an index may follow.
func (w *templateWriter) operand(e *language.Expression, at definition.Line) {
	switch kind := e.GetKind().(type) {
	case *language.Expression_Null:
		w.write(at, "(null)")
	case *language.Expression_Bool:
		w.write(at, "("+strconv.FormatBool(kind.Bool)+")")
	case *language.Expression_Number:
		w.write(at, "("+w.number(kind.Number, at).Text()+")")
	case *language.Expression_Text:
		w.write(at, quote(kind.Text))
	case *language.Expression_List_:
		w.list("[", kind.List.GetItems(), "]", at)
	case *language.Expression_Map_:
		w.write(at, "{")
		for _, key := range slices.Sorted(maps.Keys(kind.Map.GetItems())) {
			w.write(at, quote(key)+" = (")
			w.part(kind.Map.GetItems()[key], at)
			w.write(at, "), ")
		}
		w.write(at, "}")
	case *language.Expression_Variable:
		if !hclsyntax.ValidIdentifier(kind.Variable) {
			w.failf(at, "%q is not a valid name", kind.Variable)
		}
		w.write(at, kind.Variable)
	case *language.Expression_Argument:
		w.write(at, parameterName(kind.Argument))
	case *language.Expression_Attribute_:
		w.chained(kind.Attribute.GetOf(), at)
		if name := kind.Attribute.GetName(); hclsyntax.ValidIdentifier(name) {
			w.write(at, "."+name)
		} else {
			w.write(at, "["+quote(name)+"]")
		}
	case *language.Expression_Index_:
		w.chained(kind.Index.GetOf(), at)
		w.index(kind.Index.GetKey(), at)
	case *language.Expression_Function_:
		if !functionName().MatchString(kind.Function.GetName()) {
			w.failf(at, "%q is not a valid name of a function", kind.Function.GetName())
		}
		w.list(kind.Function.GetName()+"(", kind.Function.GetArguments(), ")", at)
	case *language.Expression_Formula_:
		w.formula(kind.Formula, at)
	default:
		w.failf(at, "a value is missing")
	}
}

// chained writes what an attribute or an index is taken from. A reference such as site.url stays in one piece, since that
// is how the evaluator sees which output is used.
func (w *templateWriter) chained(e *language.Expression, at definition.Line) {
	if e.GetFunction() == nil && e.GetFormula() == nil {
		w.operand(e, at)
		return
	}
	w.list("(", []*language.Expression{e}, ")", at)
}

// index writes a constant key without parentheses, which keeps it a part of the reference.
func (w *templateWriter) index(key *language.Expression, at definition.Line) {
	if number := key.GetNumber(); number != "" {
		w.write(at, "["+w.number(number, at).Text()+"]")
		return
	}
	w.list("[", []*language.Expression{key}, "]", at)
}

func (w *templateWriter) list(open string, items []*language.Expression, end string, at definition.Line) {
	w.write(at, open)
	for i, item := range items {
		if i > 0 {
			w.write(at, ",")
		}
		w.part(item, at)
	}
	w.write(at, end)
}

// formula writes a formula with each variable's value in the place of its name.
func (w *templateWriter) formula(formula *language.Expression_Formula, at definition.Line) {
	// The line break ends a comment or a heredoc.
	text, variables := formula.GetText()+"\n", formula.GetVariables()
	parsed, problems := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	if problems.HasErrors() {
		w.failf(at, "invalid expression: %s", strings.ToLower(problems[0].Summary))
		return
	}
	// A value that uses a name which a loop of the formula binds too is computed outside the formula, under another name.
	loops, renamed := loopVariables(parsed), map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if usesAny(variables[name], loops) {
			renamed[name] = fmt.Sprint("codeinfra_value_", len(w.lines))
			w.list("[for "+renamed[name]+" in [", []*language.Expression{variables[name]}, "] : ", at)
		}
	}
	uses, done := parsed.Variables(), 0
	slices.SortFunc(uses, func(a, b hcl.Traversal) int { return a.SourceRange().Start.Byte - b.SourceRange().Start.Byte })
	w.write(at, "(")
	for _, use := range uses {
		name, span := use.RootName(), use[0].SourceRange()
		w.write(at, text[done:span.Start.Byte])
		switch done = span.End.Byte; {
		case variables[name] == nil:
			w.errs = append(w.errs, diag.Unknown(diag.Input, at.Position(0), "variable", name, slices.Collect(maps.Keys(variables))))
		case renamed[name] != "":
			w.write(at, renamed[name])
		case variables[name].GetVariable() != "":
			w.operand(variables[name], at)
		default:
			w.list("(", []*language.Expression{variables[name]}, ")", at)
		}
	}
	w.write(at, text[done:]+")"+strings.Repeat("][0]", len(renamed)))
}

// loopVariables returns the names that the loops in an expression bind.
func loopVariables(parsed hclsyntax.Expression) map[string]bool {
	names := map[string]bool{}
	_ = hclsyntax.VisitAll(parsed, func(node hclsyntax.Node) hcl.Diagnostics { // It returns only what this does.
		if loop, isLoop := node.(*hclsyntax.ForExpr); isLoop {
			names[loop.KeyVar], names[loop.ValVar] = true, true
		}
		return nil
	})
	delete(names, "")
	return names
}

// usesAny reports whether e refers to one of the names.
func usesAny(e *language.Expression, names map[string]bool) bool {
	if e == nil || len(names) == 0 {
		return false
	}
	operands := slices.Concat(
		e.GetList().GetItems(), e.GetFunction().GetArguments(),
		slices.Collect(maps.Values(e.GetMap().GetItems())), slices.Collect(maps.Values(e.GetFormula().GetVariables())),
		[]*language.Expression{e.GetAttribute().GetOf(), e.GetIndex().GetOf(), e.GetIndex().GetKey()},
	)
	return names[e.GetVariable()] ||
		slices.ContainsFunc(operands, func(operand *language.Expression) bool { return usesAny(operand, names) })
}

// quote returns text as a string of HCL in which nothing is a template.
func quote(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, r := range text {
		if unicode.IsPrint(r) && !strings.ContainsRune(`"\$%`, r) {
			quoted.WriteRune(r)
		} else {
			fmt.Fprintf(&quoted, `\U%08X`, r)
		}
	}
	quoted.WriteByte('"')
	return quoted.String()
}
