package convert

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
)

// imports turns import blocks into the import options of their resources.
func (t *translator) imports(blocks []*hclsyntax.Block) {
	byResource := map[syntax.ResourceName][]*hclsyntax.Block{}
	for _, block := range blocks {
		t.allowOnly(block.Body, "an import block", "to", "id", "provider", syntax.ForEach)
		target, _ := importTarget(block)
		name := syntax.ResourceName{Name: attributeAt(target, 1)}
		if len(target) == 2 {
			name.Type = target.RootName()
		}
		switch {
		case block.Body.Attributes["identity"] != nil:
		case t.module.Resources[name] == nil || t.folder != ".":
			t.refuse(block.TypeRange, "only an import into a resource of the root module can be converted").
				hint("apply the import first, and then delete the block")
		case block.Body.Attributes["id"] == nil:
			t.refuse(block.TypeRange, "the import block has no id")
		default:
			byResource[name] = append(byResource[name], block)
		}
	}
	byAddress := func(a, b syntax.ResourceName) int { return strings.Compare(addressOf(a), addressOf(b)) }
	for _, name := range slices.SortedFunc(maps.Keys(byResource), byAddress) {
		t.declarations[addressOf(name)].options.add(withoutGap(t.importOption(name, byResource[name])))
	}
}

// importTarget returns the `to` of an import block without its last key, and that key or nil.
func importTarget(block *hclsyntax.Block) (hcl.Traversal, hclsyntax.Expression) {
	switch to := syntax.Argument(block.Body, "to").(type) {
	case *hclsyntax.IndexExpr:
		target, _ := hcl.AbsTraversalForExpr(to.Collection) // Anything else names no resource of this module.
		return target, to.Key
	case *hclsyntax.ScopeTraversalExpr:
		last := len(to.Traversal) - 1
		if index, hasKey := to.Traversal[last].(hcl.TraverseIndex); hasKey {
			return to.Traversal[:last], &hclsyntax.LiteralValueExpr{Val: index.Key, SrcRange: index.SrcRange}
		}
		return to.Traversal, nil
	default:
		return nil, nil
	}
}

// importOption returns the id of a single resource, or an expression that looks up the id of each instance by its key.
func (t *translator) importOption(name syntax.ResourceName, blocks []*hclsyntax.Block) *entry {
	declared, instance := t.module.Resources[name], ""
	if declared.Attribute(syntax.Count) != nil {
		instance = "tostring(count.index)"
	} else if declared.Attribute(syntax.ForEach) != nil {
		instance = "each.key"
	}
	ids := newList()
	for _, block := range blocks {
		_, key := importTarget(block)
		id, forEach := syntax.Argument(block.Body, "id"), syntax.Argument(block.Body, syntax.ForEach)
		ids.add(t.commented("import", block.Range(), func() *value {
			switch {
			case instance == "" && key == nil && forEach == nil && len(blocks) == 1:
				return t.value(id)
			case instance == "" || key == nil:
				t.refuse(block.TypeRange, "this import cannot be converted").
					hint("write one block for a single resource, and give a key for one with count or for_each")
				return word("null")
			case forEach == nil:
				return expression("{" + t.computedKey(key) + " = " + t.value(id).hcl() + "}")
			}
			pair := func() string { return t.expression(key) + " => " + t.value(id).hcl() }
			references := append(key.Variables(), id.Variables()...)
			return expression("{" + t.iterate("each", "item", t.argument(forEach).hcl(), references, pair) + "}")
		}))
	}
	e := *ids.entries[0]
	if instance == "" {
		return &e
	}
	all := e.value.text
	if len(blocks) > 1 {
		ids.entries[0].above, e.beside = nil, ""
		for _, id := range ids.entries {
			withoutGap(id)
		}
		all = "merge(" + ids.items(",") + ")"
	}
	e.value = expression("lookup(" + all + ", " + instance + ", null)")
	return &e
}

// computedKey returns an expression as the key of an object, where a bare name would stand for itself.
func (t *translator) computedKey(x hclsyntax.Expression) string {
	key := t.value(x)
	if key.kind == kindExpression {
		return "(" + key.text + ")"
	}
	return key.hcl()
}
