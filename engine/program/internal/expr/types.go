package expr

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/internal/asset"
	"github.com/codeinfra/codeinfra/internal/hcltext"
)

// Type is one of Terraform's type constraints, with the defaults of its optional attributes.
type Type struct {
	of       cty.Type
	defaults *typeexpr.Defaults
}

// ParseType parses a constraint such as list(object({name = string, size = optional(number, 1)})).
func ParseType(text string) (*Type, *Failure) {
	syntax, problems := hcltext.ParseTemplate([]byte("${" + text + "\n}"))
	wrapped, alone := syntax.(*hclsyntax.TemplateWrapExpr)
	if problems.HasErrors() || !alone {
		return nil, Failf("invalid type").WithHint("write a type such as string, list(number) or object({name = string})")
	}
	of, defaults, problems := typeexpr.TypeConstraintWithDefaults(wrapped.Wrapped)
	if problems.HasErrors() {
		return nil, Failf("invalid type").WithHint(problems[0].Detail)
	}
	return &Type{of, defaults}, nil
}

// String returns the constraint without its defaults.
func (t *Type) String() string { return typeexpr.TypeString(t.of) }

// Kind returns the kind of the type's values, or KindNull for any.
func (t *Type) Kind() resource.Kind {
	switch {
	case t.of == cty.DynamicPseudoType:
		return resource.KindNull
	case t.of == cty.String:
		return resource.KindString
	case t.of == cty.Number:
		return resource.KindNumber
	case t.of == cty.Bool:
		return resource.KindBool
	case t.of.IsMapType() || t.of.IsObjectType():
		return resource.KindMap
	default:
		return resource.KindList
	}
}

// Convert fills in the defaults and converts v, as Terraform does with a variable's value. Each part keeps its marks,
// and a null stays null.
func (t *Type) Convert(v cty.Value) (cty.Value, *Failure) {
	if t.of == cty.DynamicPseudoType {
		return v, nil
	}
	v = withTextFor(v, t.of)
	converted, err := t.convert(bare(v))
	switch {
	case err == nil:
		return withMarksOf(converted, v), nil
	case taintOf(v).secret:
		return null, Failf("expected %s; the reason is not shown, since it is secret", t.of.FriendlyNameForConstraint()).decidedBy(v)
	}
	if inside, ok := errors.AsType[cty.PathError](err); ok && len(inside.Path) > 0 {
		return null, Failf("at %s: %v", pathText(inside.Path), err)
	}
	return null, Failf("%v", err)
}

func (t *Type) convert(v cty.Value) (converted cty.Value, err error) {
	defer func() {
		if recover() != nil { // cty panics on some types that it cannot unify.
			err = errors.New("the types of the items do not fit together")
		}
	}()
	if t.defaults != nil {
		v = t.defaults.Apply(v)
	}
	if converted, err = convert.Convert(v, t.of); err == nil && !inRange(converted) {
		err = errors.New(outOfRange)
	}
	return converted, err
}

func pathText(path cty.Path) string {
	var text strings.Builder
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			text.WriteString("." + step.Name)
		case cty.IndexStep:
			if key, problem := primitive(step.Key, cty.String); problem == nil && step.Key.Type() == cty.Number {
				fmt.Fprintf(&text, "[%s]", key.AsString())
			} else if problem == nil {
				fmt.Fprintf(&text, "[%q]", key.AsString())
			}
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// withTextFor prepares v for a conversion. Where the type wants a string, a spelling becomes its text and an asset its
// path. Where it wants a number or a bool, the spelling is dropped.
func withTextFor(v cty.Value, want cty.Type) cty.Value {
	if want == cty.DynamicPseudoType || !hasText(v) {
		return v
	}
	stored, text := markOf[*asset.Asset](v), markOf[spelling](v)
	switch {
	case stored != nil && want == cty.String:
		return secretIf(isSecret(v), cty.StringVal(stored.Path))
	case text != "" && want == cty.String:
		return secretIf(isSecret(v), cty.StringVal(string(text)))
	case text != "":
		return secretIf(isSecret(v), Unmarked(v))
	case IsList(v):
		items := partsOf(v)
		for i, item := range items {
			items[i] = withTextFor(item, typeOfPart(want, resource.Index(i)))
		}
		return cty.TupleVal(items).WithSameMarks(v)
	default:
		fields := Unmarked(v).AsValueMap()
		for name, field := range fields {
			fields[name] = withTextFor(field, typeOfPart(want, resource.Key(name)))
		}
		return cty.ObjectVal(fields).WithSameMarks(v)
	}
}

// hasText reports whether v is or holds an asset, or a value with a spelling.
func hasText(v cty.Value) bool {
	if markOf[*asset.Asset](v) != nil || markOf[spelling](v) != "" {
		return true
	}
	if IsList(v) || IsMap(v) {
		for _, part := range Unmarked(v).Elements() {
			if hasText(part) {
				return true
			}
		}
	}
	return false
}

// typeOfPart returns the type of an item or a field, or the dynamic type if t has no such part.
func typeOfPart(t cty.Type, at resource.Segment) cty.Type {
	switch i, isIndex := at.Position(); {
	case t.IsCollectionType():
		return t.ElementType()
	case t.IsTupleType() && isIndex && i < t.Length():
		return t.TupleElementType(i)
	case t.IsObjectType() && t.HasAttribute(at.Name()):
		return t.AttributeType(at.Name())
	default:
		return cty.DynamicPseudoType
	}
}

// ImportTyped is Import for a value whose type a provider's schema gives. A part that does not fit its type is as
// Import makes it.
func ImportTyped(v resource.Value, at program.Reference, t cty.Type) cty.Value {
	return importAs(v, at, t, false)
}

// sequenceOf returns a list or a set if t is one and the items have one type, and otherwise a tuple.
func sequenceOf(items []cty.Value, t cty.Type) cty.Value {
	switch {
	case !t.IsListType() && !t.IsSetType() || !cty.CanListVal(items):
		return cty.TupleVal(items)
	case t.IsListType() && len(items) == 0:
		return cty.ListValEmpty(t.ElementType())
	case t.IsListType():
		return cty.ListVal(items)
	case len(items) == 0:
		return cty.SetValEmpty(t.ElementType())
	default:
		marked := cty.TupleVal(items)
		return withMarksOf(cty.SetVal(bare(marked).AsValueSlice()), marked)
	}
}

// mappingOf returns a map if t is one and the fields have one type, and otherwise an object.
func mappingOf(fields map[string]cty.Value, t cty.Type) cty.Value {
	switch {
	case !t.IsMapType() || !cty.CanMapVal(fields):
		return cty.ObjectVal(fields)
	case len(fields) == 0:
		return cty.MapValEmpty(t.ElementType())
	default:
		return cty.MapVal(fields)
	}
}
