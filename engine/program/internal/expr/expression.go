package expr

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// evaluate returns the value of e. A failure gets the line of the innermost expression that failed.
func (s Scope) evaluate(e hclsyntax.Expression) (cty.Value, *Failure) {
	v, problem := s.Cache.evaluate(s, e)
	if problem == nil && !inRange(v) {
		problem = Failf(outOfRange).decidedBy(v)
	}
	if problem == nil {
		return v, nil
	}
	if problem.Line == 0 {
		problem.Line = e.Range().Start.Line
	}
	return v, problem
}

// compute evaluates e without looking it up in the cache, and charges the budget for it.
func (s Scope) compute(e hclsyntax.Expression) (v cty.Value, problem *Failure) {
	if !s.budget.isExceeded() && !s.fatal.fatal {
		if s.Terraform {
			v, problem = s.dispatchTerraform(e)
		} else if v, problem = s.dispatch(e); problem != nil {
			v = null
		}
		s.budget.charge(e, v)
	}
	switch {
	case s.fatal.fatal:
		return cty.DynamicVal, new(*s.fatal)
	case s.budget.isExceeded():
		return cty.DynamicVal, budgetExceeded()
	default:
		return v, problem
	}
}

func (s Scope) dispatch(e hclsyntax.Expression) (cty.Value, *Failure) {
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		return e.Val, nil
	case *hclsyntax.ParenthesesExpr:
		return s.evaluate(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return s.evaluate(e.Wrapped)
	case *hclsyntax.AnonSymbolExpr:
		return s.item, nil
	case *hclsyntax.ScopeTraversalExpr:
		return s.variable(e)
	case *hclsyntax.RelativeTraversalExpr:
		return s.apply(func(v []cty.Value) (cty.Value, *Failure) { return s.traverse(v[0], e.Traversal) }, e.Source)
	case *hclsyntax.IndexExpr:
		return s.apply(func(v []cty.Value) (cty.Value, *Failure) { return s.index(v[0], v[1]) }, e.Collection, e.Key)
	case *hclsyntax.TupleConsExpr:
		return s.apply(func(v []cty.Value) (cty.Value, *Failure) { return cty.TupleVal(v), nil }, e.Exprs...)
	case *hclsyntax.ObjectConsExpr:
		return s.object(e)
	case *hclsyntax.TemplateExpr:
		return s.apply(joinText, e.Parts...)
	case *hclsyntax.TemplateJoinExpr:
		return s.apply(joinLoop, e.Tuple)
	case *hclsyntax.UnaryOpExpr:
		return s.apply(func(v []cty.Value) (cty.Value, *Failure) { return operate(e.Op, v...) }, e.Val)
	case *hclsyntax.BinaryOpExpr:
		return s.binary(e)
	case *hclsyntax.ConditionalExpr:
		return s.conditional(e)
	case *hclsyntax.SplatExpr:
		return s.splat(e)
	case *hclsyntax.ForExpr:
		return s.loop(e)
	case *hclsyntax.FunctionCallExpr:
		return s.call(e)
	default:
		return null, Failf("this kind of expression is not supported")
	}
}

// apply evaluates the operands, and combines them.
func (s Scope) apply(combine func([]cty.Value) (cty.Value, *Failure), operands ...hclsyntax.Expression) (cty.Value, *Failure) {
	values := make([]cty.Value, len(operands))
	for i, operand := range operands {
		var problem *Failure
		if values[i], problem = s.evaluate(operand); problem != nil {
			return null, problem
		}
	}
	return combine(values)
}

// unknownResult returns an unknown that depends on t and on the candidates: expressions that may or may not be
// evaluated once the values are known. A candidate that fails is therefore not an error yet.
func (s Scope) unknownResult(t taint, candidates ...hclsyntax.Expression) cty.Value {
	for _, candidate := range candidates {
		if candidate == nil {
			continue
		}
		v, problem := s.evaluate(candidate)
		t.add(v)
		t.secret = t.secret || problem != nil && problem.secret
	}
	return t.unknownValue()
}

// joinText concatenates the parts of a template.
func joinText(parts []cty.Value) (cty.Value, *Failure) {
	var text strings.Builder
	for _, part := range parts {
		if !part.IsKnown() {
			continue
		}
		piece, problem := primitive(part, cty.String)
		if problem != nil {
			problem.Message = KindOf(part) + " cannot be put into a string"
			return null, problem
		}
		text.WriteString(piece.AsString())
	}
	t := taintOf(parts...)
	if t.unknown {
		return t.unknownValue(), nil
	}
	return secretIf(t.secret, cty.StringVal(text.String())), nil
}

// joinLoop concatenates the results of a %{for} directive.
func joinLoop(v []cty.Value) (cty.Value, *Failure) {
	if !v[0].IsKnown() {
		return v[0], nil
	}
	text, problem := joinText(Unmarked(v[0]).AsValueSlice())
	return secretIf(isSecret(v[0]), text), problem
}

// binary evaluates an operator. && and || skip the right operand if the left one decides the result.
func (s Scope) binary(e *hclsyntax.BinaryOpExpr) (cty.Value, *Failure) {
	left, problem := s.evaluate(e.LHS)
	if problem != nil {
		return null, problem
	}
	if e.Op == hclsyntax.OpLogicalAnd || e.Op == hclsyntax.OpLogicalOr {
		if !left.IsKnown() {
			return s.unknownResult(taintOf(left), e.RHS), nil
		}
		if Unmarked(left).RawEquals(cty.BoolVal(e.Op == hclsyntax.OpLogicalOr)) {
			return left, nil
		}
	}
	right, problem := s.evaluate(e.RHS)
	if problem != nil {
		return null, problem.decidedBy(left)
	}
	return operate(e.Op, left, right)
}

// operate applies a unary or binary operator to evaluated operands.
func operate(op *hclsyntax.Operation, operands ...cty.Value) (cty.Value, *Failure) {
	equality := op == hclsyntax.OpEqual || op == hclsyntax.OpNotEqual
	if equality && isNullAndKnown(operands[0], operands[1]) {
		// What is inside a value has no bearing on whether it is null.
		return secretIf(isSecret(operands[0]) || isSecret(operands[1]), cty.BoolVal(op == hclsyntax.OpNotEqual)), nil
	}
	t := taintOf(operands...)
	switch {
	case t.unknown:
		return t.unknownValue(), nil
	case equality:
		return secretIf(t.secret, cty.BoolVal(plain(operands[0]).RawEquals(plain(operands[1])) == (op == hclsyntax.OpEqual))), nil
	}
	converted := make([]cty.Value, len(operands))
	for i, parameter := range op.Impl.Params() {
		var problem *Failure
		if converted[i], problem = primitive(operands[i], parameter.Type); problem != nil {
			return null, problem
		}
	}
	if (op == hclsyntax.OpDivide || op == hclsyntax.OpModulo) && converted[1].AsBigFloat().Sign() == 0 {
		return null, Failf("division by zero").decidedBy(operands...)
	}
	result, err := op.Impl.Call(converted)
	if err != nil {
		return null, Failf("the operation has no result").decidedBy(operands...)
	}
	return secretIf(t.secret, result), nil
}

// isNullAndKnown reports whether one of the values is null, and the other is known and not null.
func isNullAndKnown(a, b cty.Value) bool {
	return a.IsKnown() && b.IsKnown() && a.IsNull() != b.IsNull()
}

// conditional evaluates only the chosen branch, so the other one's type and secrets do not affect the result.
func (s Scope) conditional(e *hclsyntax.ConditionalExpr) (cty.Value, *Failure) {
	condition, problem := s.evaluate(e.Condition)
	if problem != nil {
		return null, problem
	}
	if !condition.IsKnown() {
		return s.unknownResult(taintOf(condition), e.TrueResult, e.FalseResult), nil
	}
	truth, problem := primitive(condition, cty.Bool)
	if problem != nil {
		return null, problem
	}
	branch := e.FalseResult
	if truth.True() {
		branch = e.TrueResult
	}
	v, problem := s.evaluate(branch)
	return secretIf(isSecret(condition), v), problem.decidedBy(condition)
}
