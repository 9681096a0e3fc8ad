package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// merged lays a block of an override file over its base, which is nil for the first block of a name.
func (m *sourceModule) merged(base *sourceBlock, block *hclsyntax.Block) *sourceBlock {
	body := unescaped(block.Body)
	if base == nil {
		return &sourceBlock{header: block.DefRange(), body: body, module: m}
	}
	if block.Type == "variable" {
		base.overrideType(body)
	}
	base.body = overridden(base.body, body)
	return base
}

// cloned returns a body that may be changed. Other modules may share the parsed file.
func cloned(body *hclsyntax.Body) *hclsyntax.Body {
	own := *body
	own.Attributes, own.Blocks = hclsyntax.Attributes{}, slices.Clone(own.Blocks)
	maps.Copy(own.Attributes, body.Attributes)
	return &own
}

// overridden returns a body in which the override's arguments replace their namesakes, and its blocks
// all blocks of their type. The exception is lifecycle, whose arguments are replaced one by one.
func overridden(base, override *hclsyntax.Body) *hclsyntax.Body {
	body := cloned(base)
	maps.Copy(body.Attributes, override.Attributes)
	if empty, isMap := argumentOf(override, "providers").(*hclsyntax.ObjectConsExpr); isMap && len(empty.Items) == 0 && base.Attributes["providers"] != nil {
		body.Attributes["providers"] = base.Attributes["providers"]
	}
	body.Blocks = slices.DeleteFunc(body.Blocks, func(old *hclsyntax.Block) bool {
		return slices.ContainsFunc(override.Blocks, func(b *hclsyntax.Block) bool { return blockName(b) == blockName(old) })
	})
	for _, block := range override.Blocks {
		if old := blocksIn(base, "lifecycle"); block.Type == "lifecycle" && len(old) > 0 {
			both := *old[0]
			both.Body = overriddenLifecycle(old[0].Body, block.Body)
			block = &both
		}
		body.Blocks = append(body.Blocks, block)
	}
	return body
}

func overriddenLifecycle(base, override *hclsyntax.Body) *hclsyntax.Body {
	override = cloned(override)
	if listed, isList := argumentOf(override, "ignore_changes").(*hclsyntax.TupleConsExpr); isList && len(listed.Exprs) == 0 {
		delete(override.Attributes, "ignore_changes")
	}
	return overridden(base, override)
}

func argumentOf(body *hclsyntax.Body, name string) hclsyntax.Expression {
	if attribute := body.Attributes[name]; attribute != nil {
		return attribute.Expr
	}
	return nil
}

// constraint returns a variable's type, and the defaults of its optional attributes.
func (b *sourceBlock) constraint() (cty.Type, *typeexpr.Defaults, hcl.Diagnostics) {
	t, defaults, problems := typeexpr.TypeConstraintWithDefaults(b.attribute("type"))
	if b.firstDefaults != nil {
		defaults = *b.firstDefaults
	}
	return t, defaults, problems
}

// overrideType prepares a variable for an override of its type. The tools have already converted
// its default to the old type, and they keep the old type's defaults for optional attributes.
func (b *sourceBlock) overrideType(override *hclsyntax.Body) {
	if override.Attributes["type"] == nil {
		return
	}
	var defaults *typeexpr.Defaults
	if b.attribute("type") != nil {
		var t cty.Type
		t, defaults, _ = b.constraint() // The tools have accepted it, and a fault gives `any`.
		if fallback := b.body.Attributes["default"]; fallback != nil {
			v, problems := fallback.Expr.Value(nil)
			if defaults != nil {
				v = defaults.Apply(v)
			}
			if v, err := convert.Convert(v, t); err == nil && !problems.HasErrors() {
				converted := *fallback
				converted.Expr = &hclsyntax.LiteralValueExpr{Val: v, SrcRange: fallback.Expr.Range()}
				b.body = cloned(b.body)
				b.body.Attributes["default"] = &converted
			}
		}
	}
	b.firstDefaults = &defaults
}

// escapeBlock holds arguments for a provider or a module, even those that are named like a meta-argument.
const escapeBlock = "_"

// reserved are the names that may need the escape block.
var reserved = slices.Concat(resourceMeta, providerMeta)

// These start the keys, which no name can have, of an escaped argument with a reserved name and of the meta-argument of that name.
const (
	escapedPrefix = "escaped "
	metaPrefix    = "meta "
)

// unescaped moves the content of a body's escape block into it. Reserved names get escapedPrefix, so that overrides keep them apart.
func unescaped(body *hclsyntax.Body) *hclsyntax.Body {
	if !slices.ContainsFunc(body.Blocks, func(b *hclsyntax.Block) bool {
		return b.Type == escapeBlock || b.Type == "provisioner" && unescaped(b.Body) != b.Body
	}) {
		return body
	}
	own := cloned(body)
	own.Blocks = nil
	for _, block := range body.Blocks {
		switch block.Type {
		case "provisioner":
			provisioner := *block
			provisioner.Body = unescaped(block.Body)
			own.Blocks = append(own.Blocks, &provisioner)
		case escapeBlock:
			addEscaped(own, block.Body)
		default:
			own.Blocks = append(own.Blocks, block)
		}
	}
	return own
}

func addEscaped(to, escaped *hclsyntax.Body) {
	for name, attribute := range escaped.Attributes {
		if slices.Contains(reserved, name) {
			name = escapedPrefix + name
		}
		to.Attributes[name] = attribute
	}
	for _, block := range escaped.Blocks {
		if name := blockName(block); !slices.Contains(reserved, name) || isDynamic(block) {
			to.Blocks = append(to.Blocks, block)
		} else {
			// As a block, it would be taken for the language's own.
			operands := expressionsIn(block.Body)
			if earlier := argumentOf(to, escapedPrefix+name); earlier != nil {
				operands = append(operands, earlier)
			}
			to.Attributes[escapedPrefix+name] = &hclsyntax.Attribute{Name: name, Expr: unknownOf(block.DefRange(), operands...), SrcRange: block.Range()}
		}
	}
}

func expressionsIn(body *hclsyntax.Body) []hclsyntax.Expression {
	var all []hclsyntax.Expression
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		all = append(all, body.Attributes[name].Expr)
	}
	for _, block := range body.Blocks {
		all = append(all, expressionsIn(block.Body)...)
	}
	return all
}

// nameEscaped gives escaped arguments their own names once all overrides are in. A meta-argument of such a name moves to metaPrefix.
func (b *sourceBlock) nameEscaped() {
	for key, attribute := range b.body.Attributes {
		if name, isEscaped := strings.CutPrefix(key, escapedPrefix); isEscaped {
			b.body, b.escaped = cloned(b.body), append(b.escaped, name)
			if meta := b.body.Attributes[name]; meta != nil {
				b.body.Attributes[metaPrefix+name] = meta
			}
			b.body.Attributes[name] = attribute
			delete(b.body.Attributes, key)
		}
	}
}
