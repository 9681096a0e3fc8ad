package source

import (
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/decl"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/lockfile"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/planned"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// newPredictor returns the predictor for the versions of the providers that a configuration runs with.
func newPredictor(declared *decl.Config, locked []lockfile.Provider, environment []string) terraform.Predictor {
	majors := map[string]int{}
	for source, constraints := range declared.Constraints {
		version := ""
		if at := slices.IndexFunc(locked, func(p lockfile.Provider) bool { return p.Source == source }); at >= 0 {
			version = locked[at].Version
		}
		majors[source] = planned.Major(path.Base(source), version, constraints...)
	}
	return func(step *plan.Step, written, providerArguments resource.Value) terraform.Prediction {
		kind := step.Address.Type
		if step.Address.Data {
			schema, _ := catalog.Lookup(catalog.DataSource, kind)
			read := func() resource.Value { return withUnknownResults(conform(written, schema.Type), schema.Type) }
			return terraform.Prediction{Planned: read, Raw: read}
		}
		schema, _ := catalog.Lookup(catalog.Resource, kind)
		configured := conform(written, schema.Type)
		provider := planned.Provider{Config: providerArguments, Major: majors[step.Provider.Source], Environment: environment}
		return terraform.Prediction{
			Planned: func() resource.Value { return planned.ForPolicies(kind, configured, provider) },
			Raw:     func() resource.Value { return planned.ForReferences(kind, configured, provider) },
		}
	}
}

// withUnknownResults makes every attribute of a data source unknown that its block does not set. t may be nil.
func withUnknownResults(configured resource.Value, t *catalog.Type) resource.Value {
	if t == nil {
		return configured
	}
	fields := make([]resource.Field, len(t.Attributes))
	for i, attribute := range t.Attributes {
		v, _ := configured.Field(attribute.Name)
		if v.IsEmpty() {
			v = resource.Unknown(resource.Pending{MaybeUnset: true})
		}
		fields[i] = resource.Field{Name: attribute.Name, Value: v}
	}
	return resource.Map(fields...)
}

// conform converts a written value to its type in a provider's schema, as the tool does before it asks the provider.
// A value that does not fit is pending, because the type may be another in the version of the provider that is really used.
func conform(v resource.Value, t *catalog.Type) resource.Value {
	if t == nil {
		return withoutSchema("", v)
	}
	if t.Kind == catalog.Dynamic || v.IsNull() {
		return v
	}
	converted, fits := convertTo(v, t)
	if !fits {
		converted = ofAnotherType
	}
	if v.IsSecret() {
		return converted.AsSecret()
	}
	return converted
}

var ofAnotherType = resource.Unknown(resource.Pending{MaybeUnset: true, WaitsFor: []string{"a value of the attribute's type"}})

var primitiveTypes = map[catalog.Kind]cty.Type{catalog.String: cty.String, catalog.Number: cty.Number, catalog.Bool: cty.Bool}

func convertTo(v resource.Value, t *catalog.Type) (converted resource.Value, fits bool) {
	primitive, isPrimitive := primitiveTypes[t.Kind]
	switch kind := v.Kind(); {
	case t.Kind == catalog.String && (kind == resource.KindString || v.IsUnknown()):
		return v, true
	case v.IsUnknown():
		return resource.Unknown(v.Pending().WithoutText()), true
	case isPrimitive:
		typed, err := convert.Convert(syntax.Literal(v), primitive)
		if err != nil {
			return v, false
		}
		return syntax.Data(typed), true
	case t.Kind == catalog.Object && kind == resource.KindList:
		// A block that cannot repeat is an object in a plan.
		block, _ := v.Item(0)
		return conform(block, t), v.Len() <= 1
	case t.Kind == catalog.Object:
		return v.MapChildren(func(s resource.Segment, field resource.Value) resource.Value {
			if attribute := t.Attribute(s.Name()); attribute != nil {
				return conform(field, attribute.Type)
			}
			return field
		}), kind == resource.KindMap
	case t.Kind == catalog.Map && kind != resource.KindMap, t.Kind != catalog.Map && kind != resource.KindList:
		return v, false
	}
	v = v.MapChildren(func(_ resource.Segment, element resource.Value) resource.Value { return conform(element, t.Element) })
	if t.Kind == catalog.Set {
		return withoutDuplicates(v), true
	}
	return v, true
}

// withoutDuplicates keeps the first of the equal elements of a set. Those with a pending part may differ, and all stay.
func withoutDuplicates(set resource.Value) resource.Value {
	if set.Len() < 2 {
		return set
	}
	var elements []resource.Value
	met := map[string]bool{}
	for _, element := range set.Items() {
		var text strings.Builder
		if writeValue(&text, element); !met[text.String()] || element.HasUnknown() {
			met[text.String()], elements = true, append(elements, element)
		}
	}
	return resource.List(elements...)
}
