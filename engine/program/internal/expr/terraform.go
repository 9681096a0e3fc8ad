package expr

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// dispatchTerraform is dispatch for a Scope with Terraform set. HCL computes each node from operands without marks, and
// the marks are put back afterwards.
//
// As in HCL, a failure comes with a value. It has the type that the result would have had, as far as that is known, and
// a conditional converts its other branch to that type.
func (s Scope) dispatchTerraform(e hclsyntax.Expression) (cty.Value, *Failure) {
	switch e := e.(type) {
	case *hclsyntax.ParenthesesExpr, *hclsyntax.TemplateWrapExpr:
		return s.dispatch(e)
	case *hclsyntax.TupleConsExpr:
		items, problem := s.evaluateAll(e.Exprs)
		return cty.TupleVal(items), problem
	case *hclsyntax.ObjectConsExpr:
		return s.typedObject(e)
	case *hclsyntax.TemplateExpr:
		return s.typedTemplate(e)
	case *hclsyntax.UnaryOpExpr:
		operand := s.operand(e.Val)
		return typedOperation(&hclsyntax.UnaryOpExpr{Op: e.Op, Val: operand}, e.Op, operand)
	case *hclsyntax.BinaryOpExpr:
		left, right := s.operand(e.LHS), s.operand(e.RHS)
		return typedOperation(&hclsyntax.BinaryOpExpr{Op: e.Op, LHS: left, RHS: right}, e.Op, left, right)
	case *hclsyntax.ConditionalExpr:
		return s.typedConditional(e)
	case *hclsyntax.SplatExpr:
		return s.typedSplat(e)
	case *hclsyntax.ForExpr:
		return s.typedLoop(e)
	}
	v, problem := s.dispatch(e)
	if problem != nil {
		return cty.DynamicVal, problem
	}
	return v, nil
}

// evaluateAll evaluates every expression, also after a failure, and returns the first failure.
func (s Scope) evaluateAll(expressions []hclsyntax.Expression) (values []cty.Value, first *Failure) {
	for _, e := range expressions {
		v, problem := s.evaluate(e)
		if values = append(values, v); first == nil {
			first = problem
		}
	}
	return values, first
}

// operand is an evaluated expression, which HCL sees without its marks.
type operand struct {
	hclsyntax.Expression
	value   cty.Value
	problem *Failure
}

func (s Scope) operand(e hclsyntax.Expression) *operand {
	v, problem := s.evaluate(e)
	return &operand{e, v, problem}
}

func (o *operand) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return bare(o.value), o.problem.diagnostics()
}

// callback is an expression that HCL has us evaluate, once for each element of a loop or a splat.
type callback struct {
	hclsyntax.Expression
	evaluate func(*hcl.EvalContext) (cty.Value, *Failure)
}

func (c *callback) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	v, problem := c.evaluate(ctx)
	return v, problem.diagnostics()
}

// diagnostics carries a failure through HCL, from which computeNode takes it back. f may be nil.
func (f *Failure) diagnostics() hcl.Diagnostics {
	if f == nil {
		return nil
	}
	return hcl.Diagnostics{{Severity: hcl.DiagError, Extra: f}}
}

// computeNode has HCL compute a node whose children are operands or callbacks. The detail of HCL's own error may quote
// a key, so it is left out if one of the inputs holds a secret.
func computeNode(node hclsyntax.Expression, inputs func() taint) (v cty.Value, problem *Failure) {
	defer func() {
		if recover() != nil { // cty panics on some types that it cannot unify.
			v, problem = cty.DynamicVal, &Failure{Message: "the types of the values do not fit together", secret: inputs().secret}
		}
	}()
	v, diagnostics := node.Value(nil)
	if !diagnostics.HasErrors() {
		return v, nil
	}
	for _, diagnostic := range diagnostics {
		if carried, ok := diagnostic.Extra.(*Failure); ok {
			return v, carried
		}
	}
	problem = &Failure{Message: strings.ToLower(diagnostics[0].Summary), secret: inputs().secret}
	if !problem.secret {
		problem.Hint = diagnostics[0].Detail
	}
	return v, problem
}

func taintOfOperands(operands ...*operand) (t taint) {
	for _, o := range operands {
		t.add(o.value)
		t.secret = t.secret || o.problem != nil && o.problem.secret
	}
	return t
}

// typedIndex is index, except that a set has no items by position, and an unknown item has its type.
func typedIndex(collection, key cty.Value) (cty.Value, *Failure) {
	if collection.Type().IsSetType() {
		return null, Failf("a set has no attributes, and no items by position").WithHint("use tolist(), or a for expression")
	}
	v, problem := index(collection, key)
	if problem != nil || collection.IsKnown() && key.IsKnown() {
		return v, problem
	}
	typed, diagnostics := hcl.Index(Unmarked(collection), Unmarked(key), nil)
	if diagnostics.HasErrors() {
		return null, Failf("the %s has no such attribute or item", collection.Type().FriendlyName()).decidedBy(collection, key)
	}
	return withMarksOf(bare(typed), v), nil
}

func (s Scope) typedObject(e *hclsyntax.ObjectConsExpr) (cty.Value, *Failure) {
	operands, n := objectOperands(e), len(e.Items)
	keys, problem := s.evaluateAll(operands[:n])
	if problem != nil {
		return cty.DynamicVal, problem
	}
	values, failed := s.evaluateAll(operands[n:])
	v, problem := buildMap(keys, values, keepLast)
	if problem != nil {
		return cty.DynamicVal, problem
	}
	return v, failed
}

// typedTemplate gives an unknown string what HCL knows of it: that it is not null, and how it starts.
func (s Scope) typedTemplate(e *hclsyntax.TemplateExpr) (cty.Value, *Failure) {
	v := null
	values, problem := s.evaluateAll(e.Parts)
	if problem == nil {
		v, problem = joinText(values)
	}
	if problem == nil && v.IsKnown() {
		return v, nil
	}
	t, parts := taintOf(values...), make([]hclsyntax.Expression, len(e.Parts))
	for i, part := range e.Parts {
		parts[i] = &operand{Expression: part, value: withTextFor(values[i], cty.String)}
	}
	v, _ = computeNode(&hclsyntax.TemplateExpr{Parts: parts}, func() taint { return t }) // It fails only where joinText has.
	return t.mark(v), problem
}

func typedOperation(node hclsyntax.Expression, op *hclsyntax.Operation, operands ...*operand) (cty.Value, *Failure) {
	if op == hclsyntax.OpEqual || op == hclsyntax.OpNotEqual {
		if a, b := operands[0], operands[1]; a.problem == nil && b.problem == nil && isNullAndKnown(a.value, b.value) {
			return operate(op, a.value, b.value)
		}
	}
	for i, parameter := range op.Impl.Params() {
		if o := operands[i]; parameter.Type == cty.Number && o.problem == nil && o.value.IsKnown() {
			if _, problem := primitive(o.value, cty.Number); problem != nil { // It also refuses a string such as "1e999999999".
				return cty.UnknownVal(op.Type), problem
			}
		}
	}
	t := taintOfOperands(operands...)
	v, problem := computeNode(node, func() taint { return t })
	if problem != nil {
		problem.secret = t.secret
	}
	return t.mark(v), problem
}

// typedConditional converts the chosen branch to a type that both branches have. As in Terraform, the result is secret
// if either branch as a whole is.
func (s Scope) typedConditional(e *hclsyntax.ConditionalExpr) (cty.Value, *Failure) {
	condition, chosen, other := s.operand(e.Condition), s.operand(e.TrueResult), s.operand(e.FalseResult)
	node := &hclsyntax.ConditionalExpr{Condition: condition, TrueResult: chosen, FalseResult: other}
	given := []*operand{new(*condition), new(*chosen), new(*other)}
	inputs := func() taint { return taintOfOperands(given...) }
	truth, undecided := primitive(condition.value, cty.Bool)
	if undecided != nil || condition.problem != nil {
		v, problem := computeNode(node, inputs)
		return inputs().mark(v), problem
	}
	if truth.False() {
		chosen, other = other, chosen
	}
	v, problem := chosen.value, chosen.problem
	if needsConversion(v.Type(), other.value.Type()) {
		other.value = cty.UnknownVal(other.value.Type()).WithSameMarks(other.value) // Only its type counts.
		v, problem = computeNode(node, inputs)
		v = withMarksOf(v, chosen.value)
	}
	return secretIf(isSecret(condition.value) || isSecret(other.value), v), problem.decidedBy(condition.value)
}

// needsConversion is false for the common pairs of types in which the chosen branch is sure to stay as it is.
func needsConversion(chosen, other cty.Type) bool {
	isEmpty := chosen.IsListType() && other.Equals(cty.EmptyTuple) || chosen.IsMapType() && other.Equals(cty.EmptyObject)
	return other != cty.DynamicPseudoType && !chosen.Equals(other) && (!isEmpty || !chosen.ElementType().IsPrimitiveType())
}

// typedSplat gives a list for a list or a set, and a tuple for anything else.
func (s Scope) typedSplat(e *hclsyntax.SplatExpr) (cty.Value, *Failure) {
	source, problem := s.evaluate(e.Source)
	if problem != nil {
		return cty.DynamicVal, problem
	}
	s.Cache = nil
	node := &hclsyntax.SplatExpr{Source: &hclsyntax.LiteralValueExpr{Val: Unmarked(source)}, Item: new(hclsyntax.AnonSymbolExpr)}
	node.Each = &callback{e.Each, func(ctx *hcl.EvalContext) (cty.Value, *Failure) {
		item, _ := node.Item.Value(ctx)
		s.item = partOf(source, item)
		return s.evaluate(e.Each)
	}}
	v, problem := computeNode(&withContext{node}, func() taint { return taintOf(source) })
	if !v.IsKnown() || !source.IsKnown() {
		s.item = taintOf(source).unknownValue()
		return taintOf(s.unknownResult(taintOf(source), e.Each)).mark(bare(v)), problem
	}
	return secretIf(isSecret(source), v), problem
}

// withContext evaluates a node in a context of its own, which a splat needs to hold its current item.
type withContext struct{ hclsyntax.Expression }

func (w *withContext) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return w.Expression.Value(new(hcl.EvalContext))
}

func (s Scope) typedLoop(e *hclsyntax.ForExpr) (cty.Value, *Failure) {
	collection, problem := s.evaluate(e.CollExpr)
	if problem != nil {
		return cty.DynamicVal, problem
	}
	// shape is the taint of what decides which elements the result has.
	shape := taint{secret: isSecret(collection)}
	bound := func(ctx *hcl.EvalContext) Scope {
		key, value := ctx.Variables[e.KeyVar], partOf(collection, ctx.Variables[e.ValVar])
		if e.KeyVar != "" {
			key = partOf(collection, key)
		}
		return s.with(e, key, value)
	}
	node := *e
	node.CollExpr = &hclsyntax.LiteralValueExpr{Val: Unmarked(collection)}
	node.ValExpr = &callback{e.ValExpr, func(ctx *hcl.EvalContext) (cty.Value, *Failure) { return bound(ctx).evaluate(e.ValExpr) }}
	if e.KeyExpr != nil {
		node.KeyExpr = &callback{e.KeyExpr, func(ctx *hcl.EvalContext) (cty.Value, *Failure) {
			key, problem := bound(ctx).evaluate(e.KeyExpr)
			shape.add(key)
			return bare(withTextFor(key, cty.String)), problem
		}}
	}
	if e.CondExpr != nil {
		checked := false // HCL first checks the condition's type, for no element in particular.
		node.CondExpr = &callback{e.CondExpr, func(ctx *hcl.EvalContext) (cty.Value, *Failure) {
			condition, problem := bound(ctx).evaluate(e.CondExpr)
			if checked || condition.IsKnown() {
				shape.add(condition)
			}
			checked = true
			return bare(condition), problem
		}}
	}
	v, problem := computeNode(&node, func() taint { return shape })
	if problem != nil {
		problem.secret = problem.secret || shape.secret
	} else if !v.IsKnown() {
		shape.add(s.unknownLoop(e, collection))
		return shape.unknownValue(), nil
	}
	return secretIf(shape.secret, v), problem
}
