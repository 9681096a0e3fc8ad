package convert

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// maxNesting limits how deep expressions and blocks nest, since the size of indented text grows with its square.
const maxNesting = 500

// argument translates the whole expression of an argument, and notes the files and the values that it names.
func (t *translator) argument(x hclsyntax.Expression) *value {
	t.findFiles(x)
	t.noteUses(x)
	return t.value(x)
}

// commented returns the entry for what the source has at a range, with its comments.
func (t *translator) commented(key string, r hcl.Range, translate func() *value) *entry {
	e := &entry{key: key, at: t.position(r)}
	if t.inTemplate > 0 { // A template's expressions stay on one line, so their comments go to the entry around it.
		e.value = translate()
		return e
	}
	e.above = t.comments.above(r)
	e.value = translate()
	e.above, e.beside = append(e.above, t.comments.within(r)...), t.comments.beside(r)
	return e
}

// nested runs translate one level deeper, unless that is past the limit.
func (t *translator) nested(r hcl.Range, translate func() *value) *value {
	if t.depth == maxNesting {
		t.refuse(r, "this is nested past the limit of %d levels", maxNesting).pastLimit()
		return word("null")
	}
	t.depth++
	defer func() { t.depth-- }()
	return translate()
}

// value translates an expression that stands alone, into plain YAML as far as it can.
func (t *translator) value(x hclsyntax.Expression) *value {
	switch x := x.(type) {
	case *hclsyntax.TemplateWrapExpr:
		t.inTemplate++
		defer func() { t.inTemplate-- }()
		return t.value(x.Wrapped)
	case *hclsyntax.UnaryOpExpr:
		if number, isLiteral := x.Val.(*hclsyntax.LiteralValueExpr); isLiteral && x.Op == hclsyntax.OpNegate &&
			number.Val.Type() == cty.Number && number.Val.AsBigFloat().Sign() > 0 {
			return constant(number.Val.Negate())
		}
	}
	return t.operand(x)
}

// expression translates an expression that is a part of another. The tree has the source's parentheses, so none are added.
func (t *translator) expression(x hclsyntax.Expression) string { return t.operand(x).hcl() }

func (t *translator) operand(x hclsyntax.Expression) *value {
	return t.nested(x.StartRange(), func() *value {
		switch x := x.(type) {
		case *hclsyntax.LiteralValueExpr:
			return constant(x.Val)
		case *hclsyntax.TemplateExpr:
			return t.template(x)
		case *hclsyntax.TupleConsExpr:
			return t.tuple(x.Exprs, x.SrcRange)
		case *hclsyntax.ObjectConsExpr:
			return t.object(x)
		default:
			return expression(t.computed(x))
		}
	})
}

func (t *translator) computed(x hclsyntax.Expression) string {
	switch x := x.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return t.reference(x.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return t.source(x.Source) + steps(x.Traversal)
	case *hclsyntax.IndexExpr:
		return t.source(x.Collection) + "[" + t.expression(x.Key) + "]"
	case *hclsyntax.SplatExpr:
		return t.source(x.Source) + "[*]" + t.expression(x.Each)
	case *hclsyntax.AnonSymbolExpr:
		return ""
	case *hclsyntax.ParenthesesExpr:
		return "(" + t.tuple([]hclsyntax.Expression{x.Expression}, x.SrcRange).items("") + ")"
	case *hclsyntax.TemplateWrapExpr:
		return `"${` + t.value(x).hcl() + `}"`
	case *hclsyntax.UnaryOpExpr:
		return operator(x.Op) + t.expression(x.Val)
	case *hclsyntax.BinaryOpExpr:
		return t.expression(x.LHS) + " " + operator(x.Op) + t.space(x.LHS, x.RHS) + t.expression(x.RHS)
	case *hclsyntax.ConditionalExpr:
		return t.expression(x.Condition) + t.space(x.Condition, x.TrueResult) + "? " + t.expression(x.TrueResult) +
			t.space(x.TrueResult, x.FalseResult) + ": " + t.expression(x.FalseResult)
	case *hclsyntax.FunctionCallExpr:
		return t.call(x)
	case *hclsyntax.ForExpr:
		return t.loop(x)
	default:
		t.refuse(x.Range(), "this kind of expression cannot be converted")
		return "null"
	}
}

func operator(op *hclsyntax.Operation) string {
	return map[*hclsyntax.Operation]string{
		hclsyntax.OpLogicalOr: "||", hclsyntax.OpLogicalAnd: "&&", hclsyntax.OpLogicalNot: "!",
		hclsyntax.OpEqual: "==", hclsyntax.OpNotEqual: "!=", hclsyntax.OpGreaterThan: ">", hclsyntax.OpGreaterThanOrEqual: ">=",
		hclsyntax.OpLessThan: "<", hclsyntax.OpLessThanOrEqual: "<=", hclsyntax.OpAdd: "+", hclsyntax.OpSubtract: "-",
		hclsyntax.OpMultiply: "*", hclsyntax.OpDivide: "/", hclsyntax.OpModulo: "%", hclsyntax.OpNegate: "-",
	}[op]
}

// space returns a line break if the source has one between two operands, and otherwise a space.
func (t *translator) space(left, right hclsyntax.Expression) string {
	if t.inTemplate == 0 && right.StartRange().Start.Line > left.Range().End.Line {
		return "\n"
	}
	return " "
}

// source translates what an index, an attribute or a splat is applied to. A splat there is of the older kind, which
// ends at a bracket: a.*.b[0] is the first b, while a[*].b[0] is the first item of each b.
func (t *translator) source(x hclsyntax.Expression) string {
	splat, isSplat := x.(*hclsyntax.SplatExpr)
	if !isSplat {
		return t.expression(x)
	}
	return t.expression(splat.Source) + ".*" + strings.NewReplacer("[", ".", "]", "").Replace(t.expression(splat.Each))
}

// steps returns the attributes and the indexes of a traversal.
func steps(traversal hcl.Traversal) string {
	var out strings.Builder
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			out.WriteString(step.Name)
		case hcl.TraverseAttr:
			out.WriteString("." + step.Name)
		case hcl.TraverseIndex:
			out.WriteString("[" + constant(step.Key).hcl() + "]")
		}
	}
	return out.String()
}

// collection returns a list or a map for the brackets at a range, with the comments that end it.
func (t *translator) collection(of kind, r hcl.Range) *value {
	if t.inTemplate > 0 {
		return &value{kind: of, oneLine: true}
	}
	return &value{kind: of, oneLine: r.Start.Line == r.End.Line, below: t.comments.below(r)}
}

// tuple translates the items between the brackets at a range. They stay on one line unless one starts a line.
func (t *translator) tuple(items []hclsyntax.Expression, r hcl.Range) *value {
	list, line := t.collection(kindList, r), r.Start.Line
	list.oneLine = true
	for _, item := range items {
		at := item.Range()
		list.add(t.commented("", at, func() *value { return t.value(item) }))
		list.oneLine, line = list.oneLine && (at.Start.Line == line || t.inTemplate > 0), at.End.Line
	}
	return list
}

// object gives a YAML map only if the keys are constant and distinct, since in HCL the last of two equal keys wins.
func (t *translator) object(x *hclsyntax.ObjectConsExpr) *value {
	object, seen, isPlain := t.collection(kindMap, x.SrcRange), map[string]bool{}, true
	for _, item := range x.Items {
		key, isConstant := constantKey(item.KeyExpr)
		if !isConstant {
			key = t.expression(item.KeyExpr.(*hclsyntax.ObjectConsKeyExpr).Wrapped)
		}
		r := hcl.RangeBetween(item.KeyExpr.Range(), item.ValueExpr.Range())
		object.add(t.commented(key, r, func() *value { return t.value(item.ValueExpr) })).isComputed = !isConstant
		isPlain, seen[key] = isPlain && isConstant && !seen[key] && len(key) <= maxFlowWidth, true
	}
	if !isPlain {
		return expression(object.hcl())
	}
	return object
}

func constantKey(x hclsyntax.Expression) (string, bool) {
	key := x.(*hclsyntax.ObjectConsKeyExpr)
	if name := hcl.ExprAsKeyword(key.Wrapped); name != "" && !key.ForceNonLiteral {
		return name, true
	}
	return constantText(key.Wrapped)
}

// constantText returns the text of a string without interpolations.
func constantText(x hclsyntax.Expression) (string, bool) {
	template, isTemplate := x.(*hclsyntax.TemplateExpr)
	if !isTemplate {
		return "", false
	}
	var all string
	for _, piece := range template.Parts {
		text, isText := literalText(piece)
		if all += text; !isText {
			return "", false
		}
	}
	return all, true
}

func (t *translator) call(x *hclsyntax.FunctionCallExpr) string {
	arguments := t.tuple(x.Args, hcl.RangeBetween(x.OpenParenRange, x.CloseParenRange))
	if x.ExpandFinal {
		last := arguments.entries[len(arguments.entries)-1]
		last.value = expression(last.value.hcl() + "...")
	}
	return t.function(x) + "(" + arguments.items(",") + ")"
}

func (t *translator) loop(x *hclsyntax.ForExpr) string {
	header, unbind := t.bindLoop(x)
	defer unbind()
	open, end, first, text := "[", "]", x.ValExpr, ""
	if x.KeyExpr != nil {
		open, end, first, text = "{", "}", x.KeyExpr, t.expression(x.KeyExpr)+" => "
	}
	text = header + " :" + t.space(x.CollExpr, first) + text + t.expression(x.ValExpr)
	if x.Group {
		text += "..."
	}
	if x.CondExpr != nil {
		text += t.space(x.ValExpr, x.CondExpr) + "if " + t.expression(x.CondExpr)
	}
	if t.inTemplate == 0 && x.CollExpr.StartRange().Start.Line > x.SrcRange.Start.Line {
		text = "\n" + indented(text, 2) + "\n"
	}
	return open + text + end
}
