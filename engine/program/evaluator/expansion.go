package evaluator

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// maxInstances turns a mistaken count into an error before it exhausts memory.
const maxInstances = 1_000_000

// instanceKey is an index or a key of forEach. It is zero for a declaration with neither.
type instanceKey struct {
	segment resource.Segment
	// text is the key in an address, such as [0].
	text string
}

func keyOf(segment resource.Segment) instanceKey {
	return instanceKey{segment, program.InstanceKey(segment)}
}

// expansion says which instances a declaration has in one instance of its component.
type expansion struct {
	// keys are the instances' indexes or sorted keys.
	keys []instanceKey
	// variables holds the value of count or each, by the text of the key.
	variables map[string]cty.Value
	// err says why there are no instances. If that is an unknown, unknown waits for the same.
	err     *diag.Error
	unknown cty.Value
}

var singleInstance = &expansion{keys: []instanceKey{{}}, variables: map[string]cty.Value{"": cty.EmptyObjectVal}}

func (x *expansion) isUnknown() bool { return !x.unknown.IsNull() }

func (x *expansion) isEmpty() bool { return x.err == nil && len(x.keys) == 0 }

func (x *expansion) add(key instanceKey, variable map[string]cty.Value) {
	x.keys, x.variables[key.text] = append(x.keys, key), cty.ObjectVal(variable)
}

// expansion evaluates a declaration's count or forEach.
func (p pass) expansion(d *declaration, at *instance) *expansion {
	if !d.isRepeated() {
		return singleInstance
	}
	p.keepsSecrets = false // The keys may come from nonsensitive.
	x, _ := remember(p, d.expansion, at, func() (*expansion, *diag.Error) { return p.expand(d, at), nil })
	return x
}

func (p pass) expand(d *declaration, at *instance) *expansion {
	x := &expansion{variables: map[string]cty.Value{}}
	written, fill := d.count, x.fillCount
	if written == nil {
		written, fill = d.forEach, x.fillEach
	}
	v, err := p.evaluate(written, at, at.address, nil)
	if err != nil {
		return &expansion{err: err}
	}
	if d.count != nil && d.owner.definition.TerraformConversions && v.IsKnown() {
		v = expr.Unmarked(v) // The tools take a sensitive count, as in `count = var.password == null ? 0 : 1`.
	}
	if problem := fill(v); problem != nil {
		return &expansion{err: errorAt(written.at, at.address, problem), unknown: x.unknown}
	}
	return x
}

// requireVisible is expr.RequireVisible, and also records an unknown.
func (x *expansion) requireVisible(what string, v cty.Value) *expr.Failure {
	if !v.IsKnown() || v.Type().IsSetType() && !v.IsWhollyKnown() {
		x.unknown = expr.UnknownFrom(v)
	}
	return expr.RequireVisible(what, v)
}

func (x *expansion) fillCount(v cty.Value) *expr.Failure {
	if problem := x.requireVisible("count", v); problem != nil {
		return problem
	}
	n, problem := expr.WholeNumber(v)
	if problem != nil || n < 0 || n > maxInstances {
		return expr.Failf("count must be a whole number from 0 to %d", maxInstances)
	}
	for i := range n {
		x.add(keyOf(resource.Index(i)), map[string]cty.Value{"index": cty.NumberIntVal(int64(i))})
	}
	return nil
}

func (x *expansion) fillEach(v cty.Value) *expr.Failure {
	if problem := x.requireVisible("forEach", v); problem != nil {
		return problem
	}
	if !expr.IsList(v) && !expr.IsMap(v) {
		return expr.Failf("forEach must be a map or a list of strings, and is %s", expr.KindOf(v))
	}
	for key, value := range expr.Unmarked(v).Elements() {
		if expr.IsList(v) {
			if problem := x.requireVisible("an item of forEach", value); problem != nil {
				return problem
			}
			if key = value; key.IsNull() || key.Type() != cty.String {
				return expr.Failf("forEach must be a map or a list of strings, and has %s in it", expr.KindOf(key))
			}
		}
		name := keyOf(resource.Key(key.AsString()))
		if _, repeated := x.variables[name.text]; repeated {
			return expr.Failf("forEach has %q twice", key.AsString()).WithHint("use distinct()")
		}
		x.add(name, map[string]cty.Value{"key": key, "value": value})
	}
	slices.SortFunc(x.keys, func(a, b instanceKey) int { return strings.Compare(a.segment.Name(), b.segment.Name()) })
	return nil
}

// collect returns what a reference to a declaration sees: its one value, a list for count, or a map for forEach.
func (d *declaration) collect(keys []instanceKey, values []cty.Value) cty.Value {
	switch {
	case d.count != nil:
		return cty.TupleVal(values)
	case d.forEach == nil:
		return values[0]
	}
	fields := make(map[string]cty.Value, len(keys))
	for i, key := range keys {
		fields[key.segment.Name()] = values[i]
	}
	return cty.ObjectVal(fields)
}
