package syntax

import (
	"encoding/json"
	"math/big"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/expr"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Literal converts data to the value that an HCL literal of it has: lists become tuples, and maps become objects.
func Literal(v resource.Value) cty.Value {
	switch v.Kind() {
	case resource.KindNull:
		return cty.NullVal(cty.DynamicPseudoType)
	case resource.KindBool:
		return cty.BoolVal(v.IsTrue())
	case resource.KindNumber:
		if number, err := cty.ParseNumberVal(v.Text()); err == nil {
			return number
		}
	case resource.KindString:
		return expr.Literal(cty.StringVal(v.Text()))
	case resource.KindList:
		var items []cty.Value
		for _, item := range v.Items() {
			items = append(items, Literal(item))
		}
		return cty.TupleVal(items)
	case resource.KindMap:
		fields := map[string]cty.Value{}
		for name, field := range v.Fields() {
			fields[name] = Literal(field)
		}
		return cty.ObjectVal(fields)
	default:
	}
	return expr.Anything()
}

// maxExponent bounds the binary exponent of a number, whose decimal digits could otherwise fill the memory.
const maxExponent = 1024

// Data converts a value to data, and drops its marks. Strings must not hold the placeholders of package expr. A number
// that is infinite or out of range becomes unknown.
func Data(v cty.Value) resource.Value {
	v, _ = v.Unmark()
	switch t := v.Type(); {
	case v.IsNull():
		return resource.Null()
	case !v.IsKnown():
		return resource.Unknown(resource.Pending{})
	case t == cty.Bool:
		return resource.Bool(v.True())
	case t == cty.Number:
		if exponent := v.AsBigFloat().MantExp(nil); exponent > maxExponent || exponent < -maxExponent || v.AsBigFloat().IsInf() {
			return resource.Unknown(resource.Pending{})
		}
		return resource.Number(json.Number(decimal(v.AsBigFloat())))
	case t == cty.String:
		return resource.String(v.AsString())
	case t.IsObjectType() || t.IsMapType():
		var fields []resource.Field
		for name, field := range v.Elements() {
			fields = append(fields, resource.Field{Name: name.AsString(), Value: Data(field)})
		}
		return resource.Map(fields...)
	default:
		var items []resource.Value
		for _, item := range v.Elements() {
			items = append(items, Data(item))
		}
		return resource.List(slices.Clip(items)...)
	}
}

// decimal returns the shortest decimal form of a number. The search for that is slow, and a small integer needs none.
func decimal(number *big.Float) string {
	if n, accuracy := number.Int64(); accuracy == big.Exact && n > 0 && number.MantExp(nil) <= int(number.Prec()) {
		return strconv.FormatInt(n, 10)
	}
	return number.Text('f', -1)
}

// ConstantText returns the text of a constant string or number. For any other expression, or nil, it returns "".
func ConstantText(expression hcl.Expression) string {
	if expression == nil {
		return ""
	}
	v, _ := expression.Value(nil)
	return Data(v).Text()
}
