package expr

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// traverse applies a chain of attribute and index steps, such as .a[0], to v.
func (s Scope) traverse(v cty.Value, steps hcl.Traversal) (cty.Value, *Failure) {
	for _, step := range steps {
		var problem *Failure
		if v, problem = s.index(v, stepKey(step)); problem != nil {
			return null, problem
		}
	}
	return v, nil
}

func (s Scope) index(collection, key cty.Value) (cty.Value, *Failure) {
	if s.Terraform {
		return typedIndex(collection, key)
	}
	return index(collection, key)
}

// index selects an item or a field, in constant time. The result is secret if the collection or the key is.
func index(collection, key cty.Value) (cty.Value, *Failure) {
	secret := isSecret(collection) || isSecret(key)
	var v cty.Value
	var problem *Failure
	switch {
	case !key.IsKnown():
		return taintOf(collection, key).unknownValue(), nil
	case !collection.IsKnown():
		v = insideUnknown(collection, key)
	case IsList(collection):
		v, problem = listItem(collection, key)
	case IsMap(collection):
		v, problem = mapField(Unmarked(collection), key)
	default:
		problem = Failf("%s has no attributes or items", KindOf(collection))
	}
	switch {
	case problem == nil:
		return secretIf(secret, v), nil
	case secret:
		return null, &Failure{Message: "there is no such attribute or item, and the key or the collection is secret", secret: true}
	default:
		return null, problem
	}
}

// insideUnknown indexes an unknown. If its origin is exact, the result's origin is the same path with the key added. A
// secret key is left out, since paths are shown.
func insideUnknown(unknown, key cty.Value) cty.Value {
	from := markOf[*origin](unknown)
	if from == nil || !from.exact || isSecret(key) {
		return taintOf(unknown).unknownValue()
	}
	var segment resource.Segment
	if key.Type() == cty.String && !key.IsNull() {
		segment = resource.Key(key.AsString())
	} else if i, problem := WholeNumber(key); problem == nil && i >= 0 {
		segment = resource.Index(i)
	} else {
		return taintOf(unknown).unknownValue()
	}
	source := from.sources[0]
	if from.collection {
		source.Address.Key = program.InstanceKey(segment)
	} else {
		source = source.Child(segment)
	}
	return cty.DynamicVal.Mark(&origin{sources: []program.Reference{source}, exact: true, assumed: true})
}

func listItem(marked, key cty.Value) (cty.Value, *Failure) {
	list := Unmarked(marked)
	i, problem := WholeNumber(key)
	switch {
	case problem != nil:
		return null, Failf("a list has no attributes").WithHint("select an item with [0], or all of them with [*]")
	case i < 0 || i >= list.LengthInt():
		return null, Failf("a list of %d has no item %d", list.LengthInt(), i)
	case list.Type().IsSetType():
		return partsOf(marked)[i], nil
	default:
		return list.Index(cty.NumberIntVal(int64(i))), nil
	}
}

func mapField(fields, key cty.Value) (cty.Value, *Failure) {
	name, problem := primitive(key, cty.String)
	if problem != nil {
		return null, problem
	}
	if v, found := findField(fields, name); found {
		return v, nil
	}
	problem = Failf("unknown attribute %q", name.AsString())
	problem.laterHint = func() string { return diag.Suggest(name.AsString(), slices.Collect(maps.Keys(fields.AsValueMap()))) }
	return null, problem
}

// findField looks a name up in a map or an object. Neither argument may have marks of its own.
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

// duplicateKeys says what happens to a key that is given more than once.
type duplicateKeys int

const (
	refuseDuplicates duplicateKeys = iota
	keepLast
	groupDuplicates
)

// NewMap pairs keys with values, and fails on a key that is given twice. The map is unknown, or secret, if a key is.
func NewMap(keys, values []cty.Value) (cty.Value, *Failure) {
	return buildMap(keys, values, refuseDuplicates)
}

// buildMap pairs keys with values. An unknown key makes the whole map unknown, and a secret key makes it secret.
func buildMap(keys, values []cty.Value, onDuplicate duplicateKeys) (cty.Value, *Failure) {
	t := taintOf(keys...)
	if t.unknown {
		t.add(values...)
		return t.unknownValue(), nil
	}
	fields, groups := make(map[string]cty.Value, len(keys)), map[string][]cty.Value{}
	for i, key := range keys {
		text, problem := primitive(key, cty.String)
		if problem != nil {
			return null, problem
		}
		name := text.AsString()
		switch _, repeated := fields[name]; {
		case onDuplicate == groupDuplicates:
			groups[name] = append(groups[name], values[i])
		case repeated && onDuplicate == refuseDuplicates && t.secret:
			return null, Failf("a key is given twice").decidedBy(keys...)
		case repeated && onDuplicate == refuseDuplicates:
			return null, Failf("the key %q is given twice", name)
		default:
			fields[name] = values[i]
		}
	}
	for name, group := range groups {
		fields[name] = cty.TupleVal(group)
	}
	return secretIf(t.secret, cty.ObjectVal(fields)), nil
}

// object evaluates an expression such as {a = 1, (b) = 2}.
func (s Scope) object(e *hclsyntax.ObjectConsExpr) (cty.Value, *Failure) {
	n := len(e.Items)
	return s.apply(func(v []cty.Value) (cty.Value, *Failure) { return buildMap(v[:n], v[n:], keepLast) }, objectOperands(e)...)
}

// objectOperands returns an object's keys, and then its values. A bare name as a key is a string.
func objectOperands(e *hclsyntax.ObjectConsExpr) []hclsyntax.Expression {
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
	return operands
}
