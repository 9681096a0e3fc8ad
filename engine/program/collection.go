package program

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

func traverse(v cty.Value, steps hcl.Traversal) (cty.Value, *failure) {
	for _, step := range steps {
		var problem *failure
		if v, problem = index(v, stepKey(step)); problem != nil {
			return null, problem
		}
	}
	return v, nil
}

// index selects an item or a field, in constant time.
func index(collection, key cty.Value) (cty.Value, *failure) {
	secret := isSecret(collection) || isSecret(key)
	var v cty.Value
	var problem *failure
	switch {
	case !key.IsKnown():
		return taintOf(collection, key).pending(), nil
	case !collection.IsKnown():
		v = insideUnknown(collection, key)
	case isList(collection):
		v, problem = listItem(bare(collection), key)
	case isMap(collection):
		v, problem = mapField(bare(collection), key)
	default:
		problem = failf("%s has no attributes or items", kindOf(collection))
	}
	switch {
	case problem == nil:
		return secretIf(secret, v), nil
	case secret:
		return null, &failure{message: "there is no such attribute or item, and the key or the collection is secret", secret: true}
	default:
		return null, problem
	}
}

// insideUnknown lengthens the path of an exact origin. A secret key stays out of it, since paths are shown.
func insideUnknown(unknown, key cty.Value) cty.Value {
	from := markOf[*origin](unknown)
	if !from.exact || isSecret(key) {
		return taintOf(unknown).pending()
	}
	var segment resource.Segment
	if key.Type() == cty.String && !key.IsNull() {
		segment = resource.Key(key.AsString())
	} else if i, problem := wholeNumber(key); problem == nil && i >= 0 {
		segment = resource.Index(i)
	} else {
		return taintOf(unknown).pending()
	}
	source := from.sources[0]
	if from.collection {
		source.Address.Key = instanceKey(segment)
	} else {
		source = source.inside(segment)
	}
	return cty.DynamicVal.Mark(&origin{sources: []Reference{source}, exact: true, assumed: true})
}

func listItem(list, key cty.Value) (cty.Value, *failure) {
	i, problem := wholeNumber(key)
	switch {
	case problem != nil:
		return null, failf("a list has no attributes").withHint("select an item with [0], or all of them with [*]")
	case i < 0 || i >= list.LengthInt():
		return null, failf("a list of %d has no item %d", list.LengthInt(), i)
	case list.Type().IsSetType():
		return list.AsValueSlice()[i], nil
	default:
		return list.Index(cty.NumberIntVal(int64(i))), nil
	}
}

func mapField(fields, key cty.Value) (cty.Value, *failure) {
	name, problem := primitive(key, cty.String)
	if problem != nil {
		return null, problem
	}
	if v, found := findField(fields, name); found {
		return v, nil
	}
	return null, failUnknown("attribute", name.AsString(), slices.Collect(maps.Keys(fields.AsValueMap())))
}

// findField takes a map and a string, both without marks of their own.
func findField(fields, name cty.Value) (cty.Value, bool) {
	switch t := fields.Type(); {
	case t.IsObjectType() && t.HasAttribute(name.AsString()):
		return fields.GetAttr(name.AsString()), true
	case t.IsMapType() && fields.HasIndex(name).True():
		return fields.Index(name), true
	default:
		return null, false
	}
}

// repeats says what becomes of a key that is given more than once.
type repeats int

const (
	refuseRepeats repeats = iota
	keepLast
	groupRepeats
)

// buildMap pairs keys with values. A secret key makes the whole map secret.
func buildMap(keys, values []cty.Value, onRepeat repeats) (cty.Value, *failure) {
	t := taintOf(keys...)
	if t.unknown {
		t.add(values...)
		return t.pending(), nil
	}
	fields, groups := make(map[string]cty.Value, len(keys)), map[string][]cty.Value{}
	for i, key := range keys {
		text, problem := primitive(key, cty.String)
		if problem != nil {
			return null, problem
		}
		name := text.AsString()
		switch _, repeated := fields[name]; {
		case onRepeat == groupRepeats:
			groups[name] = append(groups[name], values[i])
		case repeated && onRepeat == refuseRepeats && t.secret:
			return null, failf("a key is given twice").decidedBy(keys...)
		case repeated && onRepeat == refuseRepeats:
			return null, failf("the key %q is given twice", name)
		default:
			fields[name] = values[i]
		}
	}
	for name, group := range groups {
		fields[name] = cty.TupleVal(group)
	}
	return secretIf(t.secret, cty.ObjectVal(fields)), nil
}

func (s scope) object(e *hclsyntax.ObjectConsExpr) (cty.Value, *failure) {
	n := len(e.Items)
	operands := make([]hclsyntax.Expression, 2*n)
	for i, item := range e.Items {
		operands[i], operands[n+i] = item.KeyExpr, item.ValueExpr
		if key, ok := item.KeyExpr.(*hclsyntax.ObjectConsKeyExpr); ok {
			operands[i] = key.Wrapped
			if name := hcl.ExprAsKeyword(key.Wrapped); name != "" && !key.ForceNonLiteral {
				operands[i] = &hclsyntax.LiteralValueExpr{Val: cty.StringVal(name)}
			}
		}
	}
	return s.apply(func(v []cty.Value) (cty.Value, *failure) { return buildMap(v[:n], v[n:], keepLast) }, operands...)
}

func (s scope) splat(e *hclsyntax.SplatExpr) (cty.Value, *failure) {
	source, problem := s.evaluate(e.Source)
	if problem != nil {
		return null, problem
	}
	s.shared = nil
	var items []cty.Value
	switch {
	case !source.IsKnown():
		s.item = taintOf(source).pending()
		return s.undecided(taintOf(source), e.Each), nil
	case isList(source):
		items = bare(source).AsValueSlice()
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

func (s scope) loop(e *hclsyntax.ForExpr) (cty.Value, *failure) {
	collection, problem := s.evaluate(e.CollExpr)
	switch {
	case problem != nil:
		return null, problem
	case !collection.IsKnown():
		t := taintOf(collection)
		return s.with(e, t.pending(), t.pending()).undecided(t, e.CondExpr, e.KeyExpr, e.ValExpr), nil
	case !isList(collection) && !isMap(collection):
		return null, failf("for needs a list or a map, and got %s", kindOf(collection)).decidedBy(collection)
	}
	secret := isSecret(collection)
	result := loopResult{shape: taint{secret: secret}}
	for key, value := range bare(collection).Elements() {
		if problem := result.add(s.with(e, secretIf(secret, key), secretIf(secret, value)), e); problem != nil {
			problem.secret = problem.secret || result.shape.secret
			return null, problem
		}
	}
	return result.value(e)
}

// loopResult gathers what a for expression gives.
type loopResult struct {
	keys, values []cty.Value
	// shape is what decides which elements there are.
	shape taint
}

func (r *loopResult) add(s scope, e *hclsyntax.ForExpr) *failure {
	if e.CondExpr != nil {
		condition, problem := s.evaluate(e.CondExpr)
		if problem != nil {
			return problem
		}
		if !condition.IsKnown() {
			r.shape.add(s.undecided(taintOf(condition), e.KeyExpr, e.ValExpr))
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

func (r *loopResult) value(e *hclsyntax.ForExpr) (cty.Value, *failure) {
	if r.shape.unknown {
		r.shape.add(slices.Concat(r.keys, r.values)...)
		return r.shape.pending(), nil
	}
	if e.KeyExpr == nil {
		return secretIf(r.shape.secret, cty.TupleVal(r.values)), nil
	}
	onRepeat := refuseRepeats
	if e.Group {
		onRepeat = groupRepeats
	}
	v, problem := buildMap(r.keys, r.values, onRepeat)
	return secretIf(r.shape.secret, v), problem
}
