package evaluator

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
)

// valueTree is a definition's value with its templates parsed.
type valueTree struct {
	written *definition.Value
	// items are the values of a list or a map. For a map, keys has the key of each.
	keys, items []*valueTree
	template    *expr.Template
	constant    cty.Value
}

// evaluate returns the value with its templates evaluated in s, or else a failure and the place that it is about.
func (t *valueTree) evaluate(s expr.Scope) (cty.Value, definition.Place, *expr.Failure) {
	switch kind := t.written.Kind; {
	case t.template != nil:
		v, problem := s.Evaluate(t.template)
		return v, t.written.At, problem
	case kind != definition.List && kind != definition.Map:
		return t.constant, nil, nil
	}
	values := make([]cty.Value, 0, len(t.keys)+len(t.items))
	for _, part := range slices.Concat(t.keys, t.items) {
		v, at, problem := part.evaluate(s)
		if problem != nil {
			return cty.NilVal, at, problem
		}
		values = append(values, v)
	}
	if t.written.Kind == definition.List {
		return cty.TupleVal(values), nil, nil
	}
	v, problem := expr.NewMap(values[:len(t.keys)], values[len(t.keys):])
	return v, t.written.At, problem
}

// kindOf returns the kind of a value as it is written, in which a template counts as a string.
func kindOf(v *definition.Value) resource.Kind {
	switch v.Kind {
	case definition.Template:
		return resource.KindString
	case definition.List:
		return resource.KindList
	case definition.Map:
		return resource.KindMap
	default:
		return v.Constant.Kind()
	}
}

// wordOf returns the text of a template or of a scalar, and "" for any other value and for a secret.
func wordOf(v *definition.Value) string {
	if v.Constant.IsSecret() {
		return ""
	}
	return cmp.Or(v.Text, v.Constant.Text())
}

// spread returns a constant list or map as a List or a Map of constants, and any other value as it is.
func spread(v *definition.Value) *definition.Value {
	kind := kindOf(v)
	if v.Kind != definition.Constant || v.Constant.IsSecret() || kind != resource.KindList && kind != resource.KindMap {
		return v
	}
	spreadOut := &definition.Value{Kind: definition.List, At: v.At}
	if kind == resource.KindMap {
		spreadOut.Kind = definition.Map
	}
	for segment, child := range v.Constant.Children() {
		if spreadOut.Items = append(spreadOut.Items, &definition.Value{At: v.At, Constant: child}); kind == resource.KindMap {
			spreadOut.Keys = append(spreadOut.Keys, &definition.Value{At: v.At, Constant: resource.String(segment.Name())})
		}
	}
	return spreadOut
}

// itemsOf returns the items of a list. Anything else counts as a list of one.
func itemsOf(v *definition.Value) []*definition.Value {
	if v = spread(v); v.Kind == definition.List {
		return v.Items
	}
	return []*definition.Value{v}
}
