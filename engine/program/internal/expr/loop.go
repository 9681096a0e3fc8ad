package expr

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// splat evaluates x[*].y. A value that is not a list counts as a list of one, and null as an empty list.
func (s Scope) splat(e *hclsyntax.SplatExpr) (cty.Value, *Failure) {
	source, problem := s.evaluate(e.Source)
	if problem != nil {
		return null, problem
	}
	s.Cache = nil
	var items []cty.Value
	switch {
	case !source.IsKnown():
		s.item = taintOf(source).unknownValue()
		return s.unknownResult(taintOf(source), e.Each), nil
	case IsList(source):
		items = partsOf(source)
	case !source.IsNull():
		items = []cty.Value{source}
	}
	for i, item := range items {
		s.item = secretIf(isSecret(source), item)
		if items[i], problem = s.evaluate(e.Each); problem != nil {
			return null, problem
		}
	}
	return secretIf(isSecret(source), cty.TupleVal(items)), nil
}

// loop evaluates a for expression.
func (s Scope) loop(e *hclsyntax.ForExpr) (cty.Value, *Failure) {
	collection, problem := s.evaluate(e.CollExpr)
	switch {
	case problem != nil:
		return null, problem
	case !collection.IsKnown():
		return s.unknownLoop(e, collection), nil
	case !IsList(collection) && !IsMap(collection):
		return null, Failf("for needs a list or a map, and got %s", KindOf(collection)).decidedBy(collection)
	}
	result := loopResult{shape: taint{secret: isSecret(collection)}}
	for key, value := range Unmarked(collection).Elements() {
		if problem := result.add(s.with(e, partOf(collection, key), partOf(collection, value)), e); problem != nil {
			problem.secret = problem.secret || result.shape.secret
			return null, problem
		}
	}
	return result.value(e)
}

// unknownLoop returns the unknown result of a for expression, which waits for its collection and for what its body uses.
func (s Scope) unknownLoop(e *hclsyntax.ForExpr, collection cty.Value) cty.Value {
	t := taintOf(collection)
	return s.with(e, t.unknownValue(), t.unknownValue()).unknownResult(t, e.CondExpr, e.KeyExpr, e.ValExpr)
}

// loopResult collects the keys and values that a for expression produces.
type loopResult struct {
	keys, values []cty.Value
	// shape is the taint of the collection and the conditions, which decide what elements the result has.
	shape taint
}

// add evaluates one iteration, whose variables are bound in s.
func (r *loopResult) add(s Scope, e *hclsyntax.ForExpr) *Failure {
	if e.CondExpr != nil {
		condition, problem := s.evaluate(e.CondExpr)
		if problem != nil {
			return problem
		}
		if !condition.IsKnown() {
			r.shape.add(s.unknownResult(taintOf(condition), e.KeyExpr, e.ValExpr))
			return nil
		}
		r.shape.add(condition)
		if truth, problem := primitive(condition, cty.Bool); problem != nil || truth.False() {
			return problem
		}
	}
	if e.KeyExpr != nil {
		key, problem := s.evaluate(e.KeyExpr)
		if problem != nil {
			return problem
		}
		r.keys = append(r.keys, key)
	}
	value, problem := s.evaluate(e.ValExpr)
	r.values = append(r.values, value)
	return problem
}

func (r *loopResult) value(e *hclsyntax.ForExpr) (cty.Value, *Failure) {
	if r.shape.unknown {
		r.shape.add(slices.Concat(r.keys, r.values)...)
		return r.shape.unknownValue(), nil
	}
	if e.KeyExpr == nil {
		return secretIf(r.shape.secret, cty.TupleVal(r.values)), nil
	}
	onDuplicate := refuseDuplicates
	if e.Group {
		onDuplicate = groupDuplicates
	}
	v, problem := buildMap(r.keys, r.values, onDuplicate)
	return secretIf(r.shape.secret, v), problem
}
