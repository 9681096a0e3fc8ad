package expr

import (
	"cmp"
	"encoding/json"
	"math/big"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/internal/asset"
)

// Constant converts a value that is written in a program. It fails on a number that is out of range.
func Constant(v resource.Value) (cty.Value, *Failure) {
	converted := Import(v, program.Reference{})
	if !inRange(converted) {
		return converted, Failf(outOfRange)
	}
	return converted, nil
}

// Import converts v for use in expressions. at says where v is, and becomes the origin of the unknowns in it.
func Import(v resource.Value, at program.Reference) cty.Value {
	return importAs(v, at, cty.DynamicPseudoType, false)
}

// importAs converts v to the type t where it fits. Inside a secret it marks nothing, since the secret's mark covers that.
func importAs(v resource.Value, at program.Reference, t cty.Type, inSecret bool) cty.Value {
	converted := cty.NullVal(t)
	switch {
	case v.IsUnknown():
		converted = cty.UnknownVal(t).WithSameMarks(Unknown(at))
	case v.Kind() == resource.KindBool:
		converted = cty.BoolVal(v.IsTrue())
	case v.Kind() == resource.KindString:
		converted = cty.StringVal(v.Text())
	case v.Kind() == resource.KindNumber:
		var err error
		if converted, err = cty.ParseNumberVal(v.Text()); err != nil {
			// Only an exponent that is too large can fail, and inRange refuses infinity later.
			converted = cty.PositiveInfinity
		}
	case v.Kind() == resource.KindList:
		items := make([]cty.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = importAs(item, at.Child(resource.Index(i)), typeOfPart(t, resource.Index(i)), v.IsSecret())
		}
		converted = sequenceOf(items, t)
	case v.HasFields():
		fields := make(map[string]cty.Value, v.Len())
		for name, field := range v.Fields() {
			fields[name] = importAs(field, at.Child(resource.Key(name)), typeOfPart(t, resource.Key(name)), v.IsSecret())
		}
		converted = mappingOf(fields, t)
	}
	return secretIf(v.IsSecret() && !inSecret, withSpelling(converted, v.Spelling()))
}

// exporter holds what Export collects besides the value.
type exporter struct {
	origins map[string]program.Origin
	problem *Failure
}

// Export converts the result of an expression, in which an asset becomes its path. It also returns the origin of each
// unknown, by its path as text. It fails on a number that is out of range.
func Export(v cty.Value) (resource.Value, map[string]program.Origin, *Failure) {
	e := exporter{origins: map[string]program.Origin{}}
	return e.value(v, nil), e.origins, e.problem
}

func (e *exporter) value(v cty.Value, at resource.Path) resource.Value {
	converted := e.unmarked(v, at)
	if text := markOf[spelling](v); text != "" {
		converted = converted.WithSpelling(string(text))
	}
	if isSecret(v) {
		return converted.AsSecret()
	}
	return converted
}

// unmarked converts v without its own secret mark and spelling, which value adds.
func (e *exporter) unmarked(v cty.Value, at resource.Path) resource.Value {
	if !v.IsKnown() {
		from := cmp.Or(markOf[*origin](v), new(origin))
		e.origins[at.String()] = program.Origin{Sources: from.sources, Exact: from.exact && !from.collection}
		waitsFor := make([]string, len(from.sources))
		for i, source := range from.sources {
			waitsFor[i] = source.String()
		}
		return resource.Unknown(resource.Pending{WaitsFor: waitsFor})
	}
	if stored := markOf[*asset.Asset](v); stored != nil {
		return resource.String(stored.Path)
	}
	marked := v
	switch v = Unmarked(v); {
	case v.IsNull():
		return resource.Null()
	case IsList(v):
		items := make([]resource.Value, v.LengthInt())
		for i, item := range partsOf(marked) {
			items[i] = e.value(item, append(at, resource.Index(i)))
		}
		return resource.List(items...)
	case IsMap(v):
		fields := make([]resource.Field, 0, v.LengthInt())
		for key, field := range v.Elements() {
			fields = append(fields, resource.Field{Name: key.AsString(), Value: e.value(field, append(at, resource.Key(key.AsString())))})
		}
		return resource.Map(fields...)
	case v.Type() == cty.Bool:
		return resource.Bool(v.True())
	case v.Type() == cty.String:
		return resource.String(v.AsString())
	case !inRange(v):
		e.problem = Failf(outOfRange)
		return resource.Null()
	default:
		return resource.Number(json.Number(numberText(v.AsBigFloat())))
	}
}

// numberText writes a number in full, without an exponent.
func numberText(number *big.Float) string {
	if n, accuracy := number.Int64(); accuracy == big.Exact {
		return strconv.FormatInt(n, 10)
	}
	return number.Text('f', -1)
}
