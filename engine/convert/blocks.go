package convert

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
)

// loaderPlaceholder is the function with which the loader marks a member that may be either an argument or blocks.
const loaderPlaceholder = "codeinfra::unknown"

// member is an argument of a body, or all its nested blocks of one type.
type member struct {
	name      string
	at        hcl.Range
	attribute *hclsyntax.Attribute
	blocks    []*hclsyntax.Block
}

// members returns what a body has, in the order of the source.
func (t *translator) members(body *hclsyntax.Body) []*member {
	var all []*member
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		all = append(all, &member{name: name, at: body.Attributes[name].SrcRange, attribute: body.Attributes[name]})
	}
	byType := map[string]*member{}
	for _, block := range body.Blocks {
		name := syntax.BlockName(block)
		if byType[name] == nil {
			byType[name] = &member{name: name, at: block.Range()}
			all = append(all, byType[name])
		}
		byType[name].blocks = append(byType[name].blocks, block)
	}
	slices.SortStableFunc(all, func(a, b *member) int { return t.compare(a.at, b.at) })
	return all
}

// compare orders ranges as the tool reads them.
func (t *translator) compare(a, b hcl.Range) int {
	return cmp.Or(cmp.Compare(t.fileOrder[a.Filename], t.fileOrder[b.Filename]), cmp.Compare(a.Start.Byte, b.Start.Byte))
}

// attribute translates an argument into an entry with a key.
func (t *translator) attribute(key string, a *hclsyntax.Attribute) *entry {
	return t.commented(key, a.SrcRange, func() *value { return t.argument(a.Expr) })
}

// property translates a member of a body that a provider defines. schema is that body's, and is nil if the catalogue
// lacks it.
func (t *translator) property(m *member, schema *catalog.Type) *entry {
	listed := schema.Attribute(m.name)
	if m.attribute == nil {
		return t.nestedBlocks(m, listed)
	}
	a := *m.attribute
	// JSON's blocks and objects become the same maps, so it does not matter which this is, unless it is dynamic.
	if call, isCall := a.Expr.(*hclsyntax.FunctionCallExpr); isCall && call.Name == loaderPlaceholder && len(call.Args) == 1 &&
		loader.IsJSON(a.NameRange.Filename) && !hasSpecialMember(call.Args[0]) {
		a.Expr = call.Args[0]
	}
	if listed != nil && (listed.Sensitive || listed.WriteOnly) {
		defer t.into(sensitiveArgument)()
	}
	return t.attribute(m.name, &a)
}

// hasSpecialMember reports whether a JSON value has a member that means one thing in a block and another in an object.
func hasSpecialMember(x hclsyntax.Expression) (found bool) {
	visit(x, func(key *hclsyntax.ObjectConsKeyExpr) {
		name, _ := constantKey(key)
		found = found || name == "dynamic" || name == "//"
	})
	return found
}

// visit calls each for every node of the type T, outer ones first.
func visit[T hclsyntax.Node](root hclsyntax.Node, each func(T)) {
	_ = hclsyntax.VisitAll(root, func(node hclsyntax.Node) hcl.Diagnostics { // It returns only what this does.
		if wanted, isWanted := node.(T); isWanted {
			each(wanted)
		}
		return nil
	})
}

// content translates the body of a nested block.
func (t *translator) content(block *hclsyntax.Block, listed *catalog.Attribute) *value {
	if len(block.Labels) > 0 {
		t.refuse(block.TypeRange, "a nested block with a label cannot be converted")
	}
	var schema *catalog.Type
	if listed != nil {
		schema = cmp.Or(listed.Type.Element, listed.Type)
	}
	return t.nested(block.TypeRange, func() *value {
		content := t.collection(kindMap, block.Range())
		for _, m := range t.members(block.Body) {
			content.add(t.property(m, schema))
		}
		return content
	})
}

// nestedBlocks translates the blocks of one type. The engine takes a map for a list of one block, and such a list for a
// single block, so the result is right where the catalogue does not list the type too.
func (t *translator) nestedBlocks(m *member, listed *catalog.Attribute) *entry {
	if slices.ContainsFunc(m.blocks, syntax.IsDynamic) {
		return t.dynamicBlocks(m, listed)
	}
	translate := func(key string, block *hclsyntax.Block) *entry {
		return t.commented(key, block.Range(), func() *value { return t.content(block, listed) })
	}
	if len(m.blocks) == 1 && (listed == nil || listed.MaxItems == 1 || listed.Type.Kind == catalog.Object) {
		return translate(m.name, m.blocks[0])
	}
	e := &entry{key: m.name, value: newList(), above: t.comments.above(m.at), at: t.position(m.at)}
	for _, block := range m.blocks {
		e.value.add(translate("", block))
	}
	return e
}

// dynamicBlocks translates blocks of which some are dynamic, into one expression.
func (t *translator) dynamicBlocks(m *member, listed *catalog.Attribute) *entry {
	groups := newList()
	var lengths []string
	for _, block := range m.blocks {
		groups.add(t.commented("", block.Range(), func() *value {
			if !syntax.IsDynamic(block) {
				return expression("[" + t.content(block, listed).hcl() + "]")
			}
			loop, collection := t.dynamicBlock(block, listed)
			lengths = append(lengths, "length("+collection+")")
			return expression("[" + loop + "]")
		}))
	}
	first := groups.entries[0]
	e, text := &entry{key: m.name, above: first.above, at: first.at}, first.value.text
	if first.above = nil; len(m.blocks) > 1 {
		text = "concat(" + groups.items(",") + ")"
	} else {
		e.beside = first.beside
	}
	switch {
	case listed != nil && listed.Type.Kind == catalog.Object:
		text = "one(" + text + ")"
	case len(lengths) == len(m.blocks) && (listed == nil || !listed.Block):
		// Some attributes may be written as blocks, as a security group's rules may. No block then leaves the attribute
		// unset, where an empty list would remove what exists.
		text = strings.Join(lengths, " + ") + " == 0 ? null : " + text
	}
	e.value = expression(text)
	return e
}

// dynamicBlock returns the loop for a dynamic block, without its brackets, and the collection that it goes over.
func (t *translator) dynamicBlock(block *hclsyntax.Block, listed *catalog.Attribute) (loop, collection string) {
	t.allowOnly(block.Body, "a dynamic block", syntax.ForEach, "iterator", "content")
	forEach, contents := syntax.Argument(block.Body, syntax.ForEach), syntax.BlocksIn(block.Body, "content")
	iterator := block.Labels[0]
	if named := syntax.Argument(block.Body, "iterator"); named != nil {
		iterator = hcl.ExprAsKeyword(named)
	}
	if forEach == nil || len(contents) != 1 || iterator == "" {
		t.refuse(block.TypeRange, "a dynamic block takes for_each, one content block and, as its iterator, a single name")
		return "", ""
	}
	var references []hcl.Traversal
	visit(contents[0].Body, func(a *hclsyntax.Attribute) { references = append(references, a.Expr.Variables()...) })
	collection = t.argument(forEach).hcl()
	inLoop := collection
	if _, hasColon := forEach.(*hclsyntax.ConditionalExpr); hasColon {
		inLoop = "(" + collection + ")"
	}
	return t.iterate(iterator, iterator, inLoop, references, func() string { return t.content(contents[0], listed).hcl() }), collection
}

// allowOnly refuses every member of a body but the named ones. what names the body.
func (t *translator) allowOnly(body *hclsyntax.Body, what string, allowed ...string) {
	for _, m := range t.members(body) {
		if !slices.Contains(allowed, m.name) {
			t.refuse(m.at, "%s in %s cannot be converted", m.name, what).hint(alternatives[m.name])
		}
	}
}

// alternatives has advice for some of what a program lacks, by its name in the source.
var alternatives = map[string]string{
	"provisioner":          "run the command outside the deployment, or use a provider's resource that does its work",
	"replace_triggered_by": "use `codeinfra up --replace`, or a property that forces a replace",
	"enabled":              "use count, and a moved block",
	"check":                "make it a postcondition, or a policy",
	"precondition":         "move it to a resource, or to a variable's validation",
	"ephemeral":            "use a data source or a resource, whose secrets the state encrypts",
	"identity":             "give the object's id",
}
