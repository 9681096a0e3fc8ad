// Package expr evaluates Terraform expressions in which some values are not known yet.
//
// hcl and cty do the computing: each node of an expression is evaluated by its own code, on operands that
// this package has prepared. What is added is what they lack: where an unknown value comes from, and what
// is known of it. Where a result would depend on an unknown, it is unknown too, and never a guess.
//
// A value from this package has these invariants:
//
//   - An unknown has exactly one mark, its *Origin. A known string that was read from a resource may have one too.
//   - A string that is partly known is a known cty string with a placeholder for each unknown part, so
//     that templates and the functions that move values about keep it. See Evaluator.Parts.
//   - A container has no mark but Unordered, Untyped and MaybeSet.
//
// The package is no part of the promised Go API, and may change.
package expr

import (
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Scope gives names their values. Nothing in it has to come from a plan.
type Scope interface {
	// Lookup returns the value of the first steps of a reference, and how many steps that took.
	// If use names an attribute, the instances of a resource or a module need have no other.
	Lookup(reference hcl.Traversal, use Use) (v cty.Value, steps int)
	// Shared returns where to keep the results of expressions that mention only these
	// root names, if other instances of the same block would compute them again; or nil.
	Shared(roots []string) Results
}

// Use is what an expression goes on to take from a whole resource or module.
type Use struct {
	// Attribute is empty if that is not known.
	Attribute string
	// Indexed means that an index comes before the attribute, and not a splat.
	Indexed bool
}

// Results holds evaluations for reuse.
type Results map[hclsyntax.Expression]result

type result struct {
	value    cty.Value
	problems hcl.Diagnostics
	mayFail  bool
}

// Evaluator evaluates the expressions of one configuration. It is not safe for concurrent use.
type Evaluator struct {
	functions map[string]function.Function
	left      Budget

	// origins are those that have a placeholder, by its number.
	origins  []*Origin
	formulas map[string]*Origin
	patterns map[string]*regexp.Regexp
	roots    map[hclsyntax.Expression][]string
	// templates are parsed once, by their text.
	templates map[string]hclsyntax.Expression
	// mayFail is set by an operation on an unknown, which could turn out to be an error once that is known.
	mayFail bool
	depth   int
}

// New returns an evaluator with a table of functions. try, can and the template functions are its own.
func New(functions map[string]function.Function, budget Budget) *Evaluator {
	return &Evaluator{
		functions: functions, left: budget, formulas: map[string]*Origin{}, patterns: map[string]*regexp.Regexp{},
		roots: map[hclsyntax.Expression][]string{}, templates: map[string]hclsyntax.Expression{},
	}
}

// Value evaluates an expression. If that fails, the value is an unknown that may be anything.
func (e *Evaluator) Value(x hclsyntax.Expression, scope Scope) (v cty.Value, problems hcl.Diagnostics) {
	outer := e.mayFail
	defer func() {
		// cty panics on a value that it does not expect, which only one that stands for an unknown can be.
		if e.mayFail = outer; recover() != nil || problems.HasErrors() {
			v = Anything()
		}
	}()
	return frame{e, scope}.evaluate(x, nil)
}

// frame is an evaluation in one scope. The variables of `for` expressions are in the hcl.EvalContext beside it.
type frame struct {
	*Evaluator
	scope Scope
}

func (f frame) evaluate(expression hclsyntax.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if !f.left.Spend(1) {
		return f.giveUp(), nil
	}
	switch x := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		return Literal(x.Val), nil
	case *hclsyntax.ParenthesesExpr:
		return f.evaluate(x.Expression, ctx)
	case *hclsyntax.TemplateWrapExpr:
		return f.evaluate(x.Wrapped, ctx)
	case *hclsyntax.AnonSymbolExpr:
		return x.Value(ctx)
	case *hclsyntax.ScopeTraversalExpr:
		return f.reference(x, Use{}, ctx)
	case *hclsyntax.RelativeTraversalExpr:
		return f.relative(x, ctx)
	case *hclsyntax.IndexExpr:
		return f.index(x, Use{}, ctx)
	case *hclsyntax.SplatExpr:
		if _, isOfName := x.Source.(*hclsyntax.ScopeTraversalExpr); !isOfName {
			return f.splat(x, ctx)
		}
		return f.once(x, ctx, func() (cty.Value, hcl.Diagnostics) { return f.splat(x, ctx) })
	case *hclsyntax.TemplateExpr:
		return f.template(x, ctx)
	case *hclsyntax.TemplateJoinExpr:
		return f.templateLoop(x, ctx)
	case *hclsyntax.TupleConsExpr:
		return f.tuple(x, ctx)
	case *hclsyntax.ObjectConsExpr:
		return f.object(x, ctx)
	case *hclsyntax.ConditionalExpr:
		return f.conditional(x, ctx)
	case *hclsyntax.BinaryOpExpr:
		return f.binary(x, ctx)
	case *hclsyntax.UnaryOpExpr:
		return f.unary(x, ctx)
	case *hclsyntax.ForExpr:
		return f.once(x, ctx, func() (cty.Value, hcl.Diagnostics) { return f.loop(x, ctx) })
	case *hclsyntax.FunctionCallExpr:
		return f.once(x, ctx, func() (cty.Value, hcl.Diagnostics) { return f.call(x, ctx) })
	default:
		return f.giveUp(), nil
	}
}

// giveUp returns the result of an evaluation that is past a limit.
func (e *Evaluator) giveUp() cty.Value {
	e.mayFail = true
	return Anything()
}

// once evaluates an expression a single time for all instances of a block, if it cannot
// tell them apart. Without it, `values(a.b)[count.index]` would take quadratic time.
func (f frame) once(x hclsyntax.Expression, ctx *hcl.EvalContext, compute func() (cty.Value, hcl.Diagnostics)) (cty.Value, hcl.Diagnostics) {
	if f.scope.Shared(nil) == nil {
		return compute()
	}
	roots, isListed := f.roots[x]
	if !isListed {
		for _, reference := range x.Variables() {
			roots = append(roots, reference.RootName())
		}
		f.roots[x] = roots
	}
	shared := f.scope.Shared(roots)
	if shared == nil || slices.ContainsFunc(roots, func(root string) bool { _, isBound := bound(ctx, root); return isBound }) {
		return compute()
	}
	r, isKnown := shared[x]
	if !isKnown {
		r = f.watching(compute)
		shared[x] = r
	}
	f.mayFail = f.mayFail || r.mayFail
	return r.value, r.problems
}

// watching evaluates, and says whether that alone may fail.
func (e *Evaluator) watching(compute func() (cty.Value, hcl.Diagnostics)) (r result) {
	outer := e.mayFail
	e.mayFail = false
	r.value, r.problems = compute()
	r.mayFail, e.mayFail = e.mayFail, outer
	return r
}

func bound(ctx *hcl.EvalContext, name string) (cty.Value, bool) {
	for ; ctx != nil; ctx = ctx.Parent() {
		if v, found := ctx.Variables[name]; found {
			return v, true
		}
	}
	return cty.NilVal, false
}

// operand stands in a copy of a node for one of its children, so that hcl evaluates the node and this package the child.
type operand struct {
	hclsyntax.Expression
	value func(*hcl.EvalContext) (cty.Value, hcl.Diagnostics)
}

// Value implements hcl.Expression.
func (o operand) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) { return o.value(ctx) }

// evaluated is an operand whose value is at hand.
func evaluated(x hclsyntax.Expression, v cty.Value, problems hcl.Diagnostics) operand {
	return operand{x, func(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) { return v, problems }}
}

func literal(v cty.Value) hclsyntax.Expression { return &hclsyntax.LiteralValueExpr{Val: v} }

func failure(x hcl.Expression, summary string) hcl.Diagnostics {
	return hcl.Diagnostics{{Severity: hcl.DiagError, Summary: summary, Subject: x.Range().Ptr()}}
}
