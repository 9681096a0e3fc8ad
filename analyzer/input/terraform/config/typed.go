package config

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/expr"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// partType returns the type of an element or an attribute, or nil if that is not known.
func partType(t *catalog.Type, s resource.Segment) *catalog.Type {
	if attribute := t.Attribute(s.Name()); attribute != nil {
		return attribute.Type
	}
	if t == nil {
		return nil
	}
	return t.Element
}

// catalogType returns the attribute's type, or nil if the catalogue lacks it.
func (a attribute) catalogType() *catalog.Type {
	t := a.instance.schema()
	for _, s := range a.path {
		t = partType(t, s)
	}
	return t
}

// ctyType converts a type of the catalogue, which may be nil. Objects become the dynamic type, because their attributes
// differ between versions of a provider.
func ctyType(t *catalog.Type) cty.Type {
	if t == nil {
		return cty.DynamicPseudoType
	}
	switch t.Kind {
	case catalog.String:
		return cty.String
	case catalog.Number:
		return cty.Number
	case catalog.Bool:
		return cty.Bool
	case catalog.List:
		return cty.List(ctyType(t.Element))
	case catalog.Set:
		return cty.Set(ctyType(t.Element))
	case catalog.Map:
		return cty.Map(ctyType(t.Element))
	default:
		return cty.DynamicPseudoType
	}
}

// typed returns the instance as an operand of HCL: an object with only the named attribute or, for "", with all.
func (i *Instance) typed(only string) cty.Value {
	whole := attribute{instance: i}
	if only == "" && i.evaluator.expander != nil && i.schema() == nil {
		return whole.withUnknownAttributes()
	} else if only == "" {
		return whole.typed(i.schema())
	}
	part, found := whole.child(resource.Key(only))
	v := expr.Anything()
	if found {
		v = part.typed(partType(i.schema(), resource.Key(only)))
	}
	return cty.ObjectVal(map[string]cty.Value{only: v})
}

// withUnknownAttributes returns an object of which, without a plan or a schema, it is not known which attributes it has.
// Those that are written can still be read by name.
func (a attribute) withUnknownAttributes() cty.Value {
	e := a.instance.evaluator
	return e.expressions.Unknown(&expr.Origin{Source: planSource{e, a}, Formula: a.name()}, cty.DynamicPseudoType)
}

// typed returns the planned value as an operand of HCL. t is its type in the provider's schema, or nil.
func (a attribute) typed(t *catalog.Type) cty.Value {
	data := a.planned()
	part := func(s resource.Segment, v resource.Value) cty.Value {
		return attribute{a.instance, a.path.Append(s), v}.typed(partType(t, s))
	}
	switch data.Kind() {
	case resource.KindUnknown:
		return a.unknown(t)
	case resource.KindNull:
		return cty.NullVal(ctyType(t))
	case resource.KindString:
		return expr.Read(data.Text(), planSource{a.instance.evaluator, a})
	case resource.KindList:
		var elements []cty.Value
		for s, element := range data.Children() {
			elements = append(elements, part(s, element))
		}
		return sequence(elements, t, data.HasUnknown())
	case resource.KindMap:
		if data.IsOpen() {
			return a.withUnknownAttributes()
		}
		fields := map[string]cty.Value{}
		for s, field := range data.Children() {
			fields[s.Name()] = part(s, field)
		}
		return mapping(fields, t, len(a.path) == 0)
	default:
		return syntax.Literal(data)
	}
}

// sequence builds the list or the set of a type. Where it cannot, it builds a tuple or a list with the marks of package
// expr that say what is not known about it.
func sequence(elements []cty.Value, t *catalog.Type, isPending bool) cty.Value {
	isSet := t != nil && t.Kind == catalog.Set
	var v cty.Value
	switch {
	case t == nil || t.Kind != catalog.List && !isSet || len(elements) > 0 && !cty.CanListVal(elements):
		v = cty.TupleVal(elements).Mark(expr.Untyped)
	case len(elements) == 0 && isSet:
		return cty.SetValEmpty(ctyType(t.Element))
	case len(elements) == 0:
		return cty.ListValEmpty(ctyType(t.Element))
	case !isSet:
		return cty.ListVal(elements)
	case isPending:
		v = cty.ListVal(elements).Mark(expr.Untyped)
	default:
		v, _ = cty.SetVal(elements).UnmarkDeep()
		return v
	}
	if isSet || t == nil || t.Kind == catalog.Dynamic {
		v = v.Mark(expr.MaybeSet)
	}
	if isSet && len(elements) > 1 {
		return v.Mark(expr.Unordered)
	}
	return v
}

// mapping builds the map or the object of a type. Where it cannot, it builds an object that is marked expr.Untyped.
func mapping(fields map[string]cty.Value, t *catalog.Type, isInstance bool) cty.Value {
	switch {
	case isInstance || t != nil && t.Kind == catalog.Object:
		return cty.ObjectVal(fields)
	case t == nil || t.Kind != catalog.Map || len(fields) > 0 && !cty.CanMapVal(fields):
		return cty.ObjectVal(fields).Mark(expr.Untyped)
	case len(fields) == 0:
		return cty.MapValEmpty(ctyType(t.Element))
	default:
		return cty.MapVal(fields)
	}
}

// unknown returns the value of an attribute that is unknown in the plan. Every call returns the same value, so that two
// references to the attribute are known to be equal.
func (a attribute) unknown(t *catalog.Type) cty.Value {
	e, name := a.instance.evaluator, a.name()
	if v, found := e.unknowns[name]; found {
		return v
	}
	origin := &expr.Origin{Source: planSource{e, a}, Formula: name, MaybeNull: true}
	// Working out the shape may refer to the attribute again, so the cache gets a value without a shape first.
	e.unknowns[name] = e.expressions.Unknown(origin, ctyType(t))
	if ctyType(t) == cty.String {
		if shape, isKnown := a.shape(); isKnown {
			origin.Shape, origin.MaybeNull = shape, false
			e.unknowns[name] = e.expressions.Unknown(origin, cty.String)
		}
	}
	return e.unknowns[name]
}

// planSource is the expr.Source of a value that does not come from HCL: an attribute, or a guess from plan JSON.
type planSource struct {
	evaluator *Evaluator
	value     value
}

// Part implements expr.Source.
func (s planSource) Part(key cty.Value) cty.Value {
	return s.evaluator.toCty(child(s.value, syntax.Data(key)))
}

// toCty returns a value that does not come from HCL as an operand of HCL.
func (e *Evaluator) toCty(v value) cty.Value {
	switch v := v.(type) {
	case known:
		switch v.Kind() {
		case resource.KindList:
			return syntax.Literal(v.Value).Mark(expr.Untyped).Mark(expr.MaybeSet)
		case resource.KindMap:
			return syntax.Literal(v.Value).Mark(expr.Untyped)
		default:
			return syntax.Literal(v.Value)
		}
	case attribute:
		return v.typed(v.catalogType())
	case missing:
		return expr.Anything()
	default:
		return e.expressions.Unknown(&expr.Origin{Source: planSource{e, v}, Formula: formulaOf(v), MaybeNull: true}, cty.DynamicPseudoType)
	}
}
