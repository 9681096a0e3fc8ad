package config

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// markedAttributes evaluates arguments that no plan marks, and makes a secret of each part that is made from one.
func (e *environment) markedAttributes(attributes hclsyntax.Attributes) resource.Value {
	fields := make([]resource.Field, 0, len(attributes))
	for name, attribute := range attributes {
		fields = append(fields, resource.Field{Name: name, Value: e.marked(settled(e.lazily(attribute.Expr).get()), attribute.Expr)})
	}
	return resource.Map(fields...)
}

func (e *environment) marked(v resource.Value, expression hclsyntax.Expression) resource.Value {
	if !e.isSensitive(expression) {
		return v
	}
	parts := map[resource.Segment]hclsyntax.Expression{}
	switch x := expression.(type) {
	case *hclsyntax.TupleConsExpr:
		for i, item := range x.Exprs {
			parts[resource.Index(i)] = item
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range x.Items {
			parts[resource.Key(constantText(item.KeyExpr))] = item.ValueExpr
			if e.isSensitive(item.KeyExpr) {
				return v.AsSecret()
			}
		}
	}
	if len(parts) == 0 || len(parts) != v.Len() || parts[resource.Key("")] != nil {
		return v.AsSecret()
	}
	return v.MapChildren(func(s resource.Segment, part resource.Value) resource.Value { return e.marked(part, parts[s]) })
}

// markedJSON is markedAttributes for the expressions of plan JSON.
func (e *environment) markedJSON(expressions resource.Value) resource.Value {
	return settled(e.bodyFromJSON(expressions)).MapChildren(func(s resource.Segment, v resource.Value) resource.Value {
		if expression, _ := expressions.Field(s.Name()); e.isSensitiveJSON(expression) {
			return v.AsSecret()
		}
		return v
	})
}

// isSensitive reports whether an expression, which may be nil, mentions anything sensitive.
func (e *environment) isSensitive(expression hclsyntax.Expression) bool {
	if expression == nil {
		return false
	}
	found := slices.ContainsFunc(expression.Variables(), func(t hcl.Traversal) bool { return e.leadsToSecret(referenceOf(t)) })
	_ = hclsyntax.VisitAll(expression, func(n hclsyntax.Node) hcl.Diagnostics {
		function, isCall := n.(*hclsyntax.FunctionCallExpr)
		found = found || isCall && function.Name == "sensitive"
		return nil
	})
	return found
}

func (e *environment) isSensitiveJSON(expression resource.Value) bool {
	references, _ := expression.Field("references")
	return slices.ContainsFunc(wholeReferences(references), e.leadsToSecret)
}

func (e *environment) leadsToSecret(r reference) bool {
	if b := e.bound(r.root); b != nil {
		return b.isSensitive != nil && b.isSensitive() || holdsSecret(e.resolve(r))
	}
	if len(r.keys) == 0 {
		return false
	}
	name := r.keys[0].Text()
	switch r.root {
	case "var":
		return e.module.Variables[name].Sensitive || e.parent != nil && e.rememberFact("sensitive var."+name, func() bool {
			return e.parent.environment(&e.call.Block, e.key).isSensitiveArgument(name)
		})
	case "local":
		return e.module.source != nil && e.rememberFact("sensitive local."+name, func() bool {
			return e.environment(nil, resource.Null()).isSensitive(e.module.source.locals[name])
		})
	case "each":
		return name == "value" && e.block != nil && e.rememberFact(fmt.Sprintf("sensitive each %p", e.block), func() bool {
			outside := e.environment(nil, resource.Null())
			return outside.isSensitiveJSON(e.block.ForEach.Value()) || e.block.source != nil && outside.isSensitive(e.block.source.attribute(byForEach))
		})
	case "module":
		return e.hasSensitiveOutput(name, r.keys[1:])
	default:
		return e.rememberFact(fmt.Sprintf("sensitive %s%q", r.root, textsOf(r.keys)), func() bool { return holdsSecret(e.resolve(r)) })
	}
}

// isSensitiveArgument is asked of the environment of a module call.
func (e *environment) isSensitiveArgument(name string) bool {
	if e.block.source != nil {
		return e.isSensitive(e.block.source.attribute(name))
	}
	expression, _ := e.block.expressions().Field(name)
	return e.isSensitiveJSON(expression)
}

// hasSensitiveOutput looks at the output that keys select, or else at all, in every instance of a call.
func (s *scope) hasSensitiveOutput(name string, keys []resource.Value) bool {
	c := s.module.Calls[name]
	if c == nil {
		return false
	}
	if c.repeats() && len(keys) > 0 {
		keys = keys[1:]
	}
	for output, declared := range c.Module.Outputs {
		selected := len(keys) == 0 || keys[0].Text() == output
		if selected && (declared.Sensitive || s.rememberFact("sensitive module."+name+"."+output, func() bool {
			s.called(name) // makes the instances
			for _, instance := range s.children[name] {
				if instance.isSensitiveOutput(output) {
					return true
				}
			}
			return false
		})) {
			return true
		}
	}
	return false
}

func (s *scope) isSensitiveOutput(name string) bool {
	e := s.environment(nil, resource.Null())
	if source := s.module.source; source != nil && source.outputs[name] != nil {
		return e.isSensitive(source.outputs[name].attribute("value"))
	}
	return e.isSensitiveJSON(s.module.Outputs[name].Expression.Value())
}

func (s *scope) rememberFact(name string, compute func() bool) bool {
	holds, _ := scalar(s.remember(name, func() value { return known{resource.Bool(compute())} }))
	return holds.IsTrue()
}

// holdsSecret looks into a resource, a part of one, or a collection of them.
func holdsSecret(v value) bool {
	if data, isData := dataOf(v); isData {
		return data.Any(resource.Value.IsSecret)
	}
	elements, _ := elementsOf(v)
	return slices.ContainsFunc(elements, holdsSecret)
}

func textsOf(keys []resource.Value) []string {
	texts := make([]string, len(keys))
	for i, key := range keys {
		texts[i] = key.Text()
	}
	return texts
}

// marked returns the value of a slot as data, with a secret for each part that is made from one.
func (s *slot) marked() resource.Value {
	if s.written != nil {
		return s.written.in.marked(settled(s.get()), s.written.expression)
	}
	// These are nested blocks, or parts of a value that the plan marks.
	return settled(s.get()).MapChildren(func(key resource.Segment, part resource.Value) resource.Value {
		if inner := slotAt(s.get(), key); inner != nil {
			return inner.marked()
		}
		return part
	})
}
