package expr

import (
	"math/big"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// IsList reports whether v is a tuple, a list or a set, and is known and not null.
func IsList(v cty.Value) bool {
	t := v.Type()
	return v.IsKnown() && !v.IsNull() && (t.IsTupleType() || t.IsListType() || t.IsSetType())
}

// IsMap reports whether v is an object or a map, and is known and not null.
func IsMap(v cty.Value) bool {
	return v.IsKnown() && !v.IsNull() && (v.Type().IsObjectType() || v.Type().IsMapType())
}

// KindOf describes the kind of a known value for a message, such as "a list".
func KindOf(v cty.Value) string {
	switch {
	case v.IsNull():
		return "null"
	case IsList(v):
		return "a list"
	case IsMap(v):
		return "a map"
	default:
		return "a " + v.Type().FriendlyName()
	}
}

// primitive converts a known value to a string, a number or a bool without marks. A value with a spelling converts to
// that string.
func primitive(v cty.Value, want cty.Type) (cty.Value, *Failure) {
	if text := markOf[spelling](v); text != "" && want == cty.String {
		return cty.StringVal(string(text)), nil
	}
	if v.IsKnown() && !v.IsNull() && v.Type().IsPrimitiveType() {
		if converted, err := convert.Convert(Unmarked(v), want); err == nil && inRange(converted) {
			return converted, nil
		}
	}
	return null, Failf("expected a %s, and got %s", want.FriendlyName(), KindOf(v)).decidedBy(v)
}

// WholeNumber converts a known value to an int.
func WholeNumber(v cty.Value) (int, *Failure) {
	number, problem := primitive(v, cty.Number)
	if problem != nil {
		return 0, problem
	}
	n, accuracy := number.AsBigFloat().Int64()
	if accuracy != big.Exact || int64(int(n)) != n {
		return 0, Failf("expected a whole number").decidedBy(v)
	}
	return int(n), nil
}

const (
	outOfRange = "the number is out of range"
	// maxExponent keeps a number such as 1e999999999 from being written out.
	maxExponent = 4096
)

// inRange is false only for a number that is infinite, or too long to write out.
func inRange(v cty.Value) bool {
	if !v.IsKnown() || v.IsNull() || v.Type() != cty.Number {
		return true
	}
	number := Unmarked(v).AsBigFloat()
	exponent := number.MantExp(nil)
	return !number.IsInf() && max(exponent, -exponent) <= maxExponent
}

// plain returns a known value without any mark, its lists as tuples and its maps
// as objects, so that values with the same data have the same type.
func plain(v cty.Value) cty.Value { return rebuild(v, Unmarked) }

// rebuild is plain, except that leaf converts each string, number and bool.
func rebuild(v cty.Value, leaf func(cty.Value) cty.Value) cty.Value {
	switch {
	case v.IsNull():
		return null
	case IsList(v):
		items := Unmarked(v).AsValueSlice()
		for i, item := range items {
			items[i] = rebuild(item, leaf)
		}
		return cty.TupleVal(items)
	case IsMap(v):
		fields := Unmarked(v).AsValueMap()
		for name, field := range fields {
			fields[name] = rebuild(field, leaf)
		}
		return cty.ObjectVal(fields)
	default:
		return leaf(v)
	}
}
