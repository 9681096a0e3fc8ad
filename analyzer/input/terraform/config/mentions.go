package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

const dependsOn = "depends_on"

// ofBlock returns the nodes that a block mentions, at any depth. The block may be nil.
func (m *calledModule) ofBlock(block *sourceBlock) []node {
	if block == nil {
		return nil
	}
	return m.ofBody(block.body)
}

func (m *calledModule) ofBody(body *hclsyntax.Body) []node {
	var all []node
	for _, attribute := range body.Attributes {
		all = append(all, m.ofAttribute(attribute)...)
	}
	for _, nested := range body.Blocks {
		all = append(all, m.ofBody(nested.Body)...)
	}
	return all
}

func (m *calledModule) ofAttribute(attribute *hclsyntax.Attribute) []node {
	all := m.ofExpression(attribute.Expr)
	if listed, isList := attribute.Expr.(*hclsyntax.TupleConsExpr); isList && attribute.Name == dependsOn {
		for _, item := range listed.Exprs {
			r := parseReference(dottedName(item))
			if r.root == "module" {
				r.keys = r.keys[:min(len(r.keys), 1)]
			}
			all = append(all, m.ofReference(r)...)
		}
	}
	return all
}

func (m *calledModule) ofExpression(expression hclsyntax.Expression) []node {
	if expression == nil {
		return nil
	}
	var all []node
	for _, traversal := range expression.Variables() {
		all = append(all, m.ofReference(referenceOf(traversal))...)
	}
	// OpenTofu configures a provider before it calls provider::NAME[::ALIAS]::FUNCTION.
	_ = hclsyntax.VisitAll(expression, func(n hclsyntax.Node) hcl.Diagnostics {
		if function, isCall := n.(*hclsyntax.FunctionCallExpr); isCall {
			if parts := strings.Split(function.Name, "::"); len(parts) > 2 {
				all = append(all, node{in: m, kind: providerNode, name: strings.Join(parts[1:len(parts)-1], ".")})
			}
		}
		return nil
	})
	return all
}

// ofReference takes any other name, such as each.key, for a resource that has no block and so no edges.
func (m *calledModule) ofReference(r reference) []node {
	if len(r.keys) == 0 {
		return nil
	}
	name, rest := r.keys[0].Text(), r.keys[1:]
	switch {
	case r.root == "var":
		return []node{{in: m, kind: variableNode, name: name}}
	case r.root == "local":
		return []node{{in: m, kind: localNode, name: name}}
	case r.root == "module":
		return m.ofCalled(name, rest)
	case (r.root == "data" || r.root == "resource") && len(rest) > 0:
		return []node{{in: m, resource: resourceName{r.root == "data", name, rest[0].Text()}}}
	case (r.root == "ephemeral" || r.root == "action") && len(rest) > 0:
		return []node{{in: m, kind: transientNode, name: r.root + "." + name + "." + rest[0].Text()}}
	default:
		return []node{{in: m, resource: resourceName{false, r.root, name}}}
	}
}

// ofCalled returns the output of a called module that keys select, or else all of the module.
func (m *calledModule) ofCalled(name string, keys []resource.Value) []node {
	called := m.children[name]
	if called == nil {
		return nil
	}
	if written := called.call.source; len(keys) > 0 && (written.attribute(byCount) != nil || written.attribute(byForEach) != nil) {
		keys = keys[1:]
	}
	if len(keys) > 0 {
		return []node{{in: called, kind: outputNode, name: keys[0].Text()}}
	}
	all := []node{{in: called, kind: moduleNode}}
	for output := range called.Outputs {
		all = append(all, node{in: called, kind: outputNode, name: output})
	}
	return all
}

// fromCall returns what some arguments and nested blocks of the call of m mention.
func (m *calledModule) fromCall(names ...string) []node {
	switch {
	case m.parent == nil:
		return nil
	case m.call.source == nil:
		return []node{{in: m.parent, kind: moduleNode}}
	}
	var all []node
	for _, name := range names {
		if attribute := m.call.source.body.Attributes[name]; attribute != nil {
			all = append(all, m.parent.ofAttribute(attribute)...)
		}
	}
	for _, nested := range m.call.source.body.Blocks {
		if slices.Contains(names, nested.Type) {
			all = append(all, m.parent.ofBody(nested.Body)...)
		}
	}
	return all
}

// ofProvided is ofBlock for a block that a provider serves.
func (m *calledModule) ofProvided(block *sourceBlock, resourceType string) []node {
	if block == nil {
		return nil
	}
	implied, _, _ := strings.Cut(resourceType, "_")
	return append(m.ofBlock(block), node{in: m, kind: providerNode, name: cmp.Or(dottedName(block.attribute("provider")), implied)})
}

// ofProvider returns what a provider's block mentions, and the configuration that is passed or inherited for it.
func (m *calledModule) ofProvider(name string) []node {
	block := m.source.providers[name]
	all := m.ofBlock(block)
	// A block with no arguments only says that a configuration is expected.
	if m.parent == nil || len(all) > 0 {
		return all
	}
	if m.call.source != nil {
		if passed, isMap := m.call.source.attribute("providers").(*hclsyntax.ObjectConsExpr); isMap {
			for _, item := range passed.Items {
				if dottedName(item.KeyExpr) == name {
					return append(m.parent.ofExpression(item.ValueExpr), node{in: m.parent, kind: providerNode, name: dottedName(item.ValueExpr)})
				}
			}
		}
	}
	return []node{{in: m.parent, kind: providerNode, name: name}}
}

// dottedName reads a name such as aws.west up to its first index, or the same in the quotes of Terraform 0.11.
func dottedName(expression hclsyntax.Expression) string {
	switch x := expression.(type) {
	case *hclsyntax.ObjectConsKeyExpr:
		return dottedName(x.Wrapped)
	case *hclsyntax.IndexExpr:
		return dottedName(x.Collection)
	case *hclsyntax.ScopeTraversalExpr:
		name := x.Traversal.RootName()
		for _, step := range x.Traversal[1:] {
			attribute, isName := step.(hcl.TraverseAttr)
			if !isName {
				break
			}
			name += "." + attribute.Name
		}
		return name
	case *hclsyntax.TemplateExpr:
		return constantText(x)
	default:
		return ""
	}
}
