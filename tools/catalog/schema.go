package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
)

// provider is one version of a provider.
type provider struct {
	name, version string
	schemas       map[schemaName]*valueType
}

type schemaName struct {
	mode catalog.Mode
	name string
}

// valueType is a type, in the codes that analyzer/catalog/format.go describes.
type valueType struct {
	// code is the letters of the collections, followed by that of a primitive unless there are attributes.
	code string
	// attributes are those of the object inside the collections. Only an object has a map here.
	attributes map[string]*attribute
}

type attribute struct {
	*valueType
	flags              string
	minItems, maxItems int
}

type printedProvider struct {
	Config      printed            `json:"provider"`
	Resources   map[string]printed `json:"resource_schemas"`
	DataSources map[string]printed `json:"data_source_schemas"`
}

// printed is a schema, block, attribute or nested type, as `providers schema -json` prints it.
type printed struct {
	Attributes map[string]printed `json:"attributes"`
	BlockTypes map[string]printed `json:"block_types"`
	Block      *printed           `json:"block"`
	NestedType *printed           `json:"nested_type"`
	Type       json.RawMessage    `json:"type"`
	Nesting    string             `json:"nesting_mode"`
	MinItems   int                `json:"min_items"`
	MaxItems   int                `json:"max_items"`
	Required   bool               `json:"required"`
	Optional   bool               `json:"optional"`
	Computed   bool               `json:"computed"`
	Sensitive  bool               `json:"sensitive"`
	WriteOnly  bool               `json:"write_only"`
	Deprecated bool               `json:"deprecated"`
}

func (p printedProvider) convert(name, version string) (provider, error) {
	converted := provider{name: name, version: version, schemas: map[schemaName]*valueType{}}
	for mode, schemas := range map[catalog.Mode]map[string]printed{
		catalog.ProviderConfig: {name: p.Config}, catalog.Resource: p.Resources, catalog.DataSource: p.DataSources,
	} {
		for name, schema := range schemas {
			t, err := cmp.Or(schema.Block, &printed{}).object("single")
			if err != nil {
				return provider{}, fmt.Errorf("%s: %w", name, err)
			}
			converted.schemas[schemaName{mode, name}] = t
		}
	}
	return converted, nil
}

var nestingCodes = map[string]string{"single": "", "group": "", "list": "L", "set": "S", "map": "M"}

func (p *printed) object(nesting string) (*valueType, error) {
	code, known := nestingCodes[nesting]
	if !known {
		return nil, fmt.Errorf("unknown nesting mode %q", nesting)
	}
	t := &valueType{code: code, attributes: map[string]*attribute{}}
	for _, members := range []map[string]printed{p.Attributes, p.BlockTypes} {
		for name, member := range members {
			inner, err := member.valueType()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			if err := t.add(name, &attribute{inner, member.flags(), member.MinItems, member.MaxItems}); err != nil {
				return nil, err
			}
		}
	}
	return t, nil
}

func (t *valueType) add(name string, a *attribute) error {
	if name == "" || strings.ContainsAny(name, ": \t\n") {
		return fmt.Errorf("the format cannot hold the name %q", name)
	}
	t.attributes[name] = a
	return nil
}

func (p *printed) valueType() (*valueType, error) {
	switch {
	case p.Block != nil:
		return p.Block.object(p.Nesting)
	case p.NestedType != nil:
		return p.NestedType.object(p.NestedType.Nesting)
	}
	var t cty.Type
	if err := t.UnmarshalJSON(p.Type); err != nil {
		return nil, err
	}
	return fromCty(t, "")
}

func (p *printed) flags() string {
	var flags []byte
	for i, set := range []bool{
		p.Block != nil, p.NestedType != nil, p.Nesting == "group", p.Required, p.Optional, p.Computed,
		p.Sensitive, p.WriteOnly, p.Deprecated || p.Block != nil && p.Block.Deprecated,
	} {
		if set {
			flags = append(flags, "BNGrocswd"[i])
		}
	}
	return string(flags)
}

// fromCty converts a type that lies inside some collections.
func fromCty(t cty.Type, collections string) (*valueType, error) {
	switch {
	case t == cty.String, t == cty.Number, t == cty.Bool, t == cty.DynamicPseudoType:
		return &valueType{code: collections + t.FriendlyName()[:1]}, nil
	case t.IsListType():
		return fromCty(t.ElementType(), collections+"L")
	case t.IsSetType():
		return fromCty(t.ElementType(), collections+"S")
	case t.IsMapType():
		return fromCty(t.ElementType(), collections+"M")
	case !t.IsObjectType():
		return nil, fmt.Errorf("the format cannot hold a %s", t.FriendlyName())
	}
	object := &valueType{code: collections, attributes: map[string]*attribute{}}
	for name, of := range t.AttributeTypes() {
		inner, err := fromCty(of, "")
		if err != nil {
			return nil, err
		}
		if err := object.add(name, &attribute{valueType: inner}); err != nil {
			return nil, err
		}
	}
	return object, nil
}
