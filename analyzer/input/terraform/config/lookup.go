package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/expr"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

var _ expr.Scope = (*environment)(nil)

// compute evaluates an expression. The tool has evaluated it without an error, so one here only makes it unknown.
func (e *environment) compute(expression hclsyntax.Expression) cty.Value {
	v, _ := e.expressions.Value(expression, e)
	return v
}

// Shared implements expr.Scope.
func (e *environment) Shared(roots []string) expr.Results {
	varies := func(root string) bool { return root == "count" || root == "each" || e.bound(root) != nil }
	if e.instance.IsNull() && e.bindings == nil || slices.ContainsFunc(roots, varies) {
		return nil
	}
	if e.shared == nil {
		e.shared = expr.Results{}
	}
	return e.shared
}

// Lookup implements expr.Scope.
func (e *environment) Lookup(traversal hcl.Traversal, use expr.Use) (cty.Value, int) {
	r := referenceOf(traversal)
	if b := e.bound(r.root); b != nil {
		return b.typed(), 1
	}
	if len(r.keys) == 0 {
		return e.lift(e.unreadable()), len(traversal)
	}
	name, rest := r.keys[0].Text(), r.keys[1:]
	switch {
	case r.root == "var":
		return e.typedVariable(name), 2
	case r.root == "local":
		return e.typedLocal(name), 2
	case r.root == "module":
		return e.typedCall(name, rest, use), 2
	case r.root == "count" || r.root == "each" && name == "key":
		return e.typedKey(), 2
	case r.root == "each":
		return e.typedEachValue(), 2
	case r.root == "path" || r.root == "terraform" || r.root == "tofu":
		return e.lift(e.resolve(reference{r.root, r.keys[:1]})), 2
	case (r.root == "data" || r.root == "resource") && len(rest) > 0:
		return e.typedResource(resourceName{r.root == "data", name, rest[0].Text()}, rest[1:], use), 3
	default:
		return e.typedResource(resourceName{false, r.root, name}, rest, use), 2
	}
}

// rememberTyped computes a value once.
func (s *scope) rememberTyped(name string, compute func() cty.Value) cty.Value {
	v, found := s.typed[name]
	if !found {
		if s.typed == nil {
			s.typed = map[string]cty.Value{}
		}
		// This is what a cycle finds. The tool would have refused one.
		s.typed[name] = expr.Anything()
		v = compute()
		s.typed[name] = v
	}
	return v
}

func (s *scope) typedVariable(name string) cty.Value {
	block := s.module.source.variable(name)
	if block == nil {
		return s.lift(s.variable(name))
	}
	return s.rememberTyped("var."+name, func() cty.Value {
		v, isGiven := s.givenVariable(name)
		if !isGiven && s.parent == nil && block.attribute("ephemeral") != nil {
			return s.lift(s.unreadable()) // No plan records its value.
		}
		root := s.environment(nil, resource.Null())
		isNullable := block.attribute("nullable") == nil || !root.compute(block.attribute("nullable")).RawEquals(cty.False)
		switch fallback := block.attribute("default"); {
		case fallback != nil && (!isGiven || v.IsNull() && !isNullable):
			v = root.compute(fallback)
		case !isGiven:
			return s.lift(s.unreadable())
		}
		return s.asDeclared(block, v)
	})
}

// asDeclared gives a value the type of a variable.
func (e *Evaluator) asDeclared(variable *sourceBlock, v cty.Value) cty.Value {
	if variable.attribute("type") == nil {
		return v
	}
	t, defaults, problems := variable.constraint()
	if problems.HasErrors() {
		return v // It is a type of Terraform 0.11, such as a bare "list".
	}
	return e.expressions.Convert(v, t, defaults)
}

// givenVariable returns the value that the plan records for a root variable, or the argument of the module's call.
func (s *scope) givenVariable(name string) (v cty.Value, isGiven bool) {
	if s.parent == nil {
		data, found := s.variables.Field(name)
		return literalOf(data), found
	}
	if argument := s.arguments().fields[name]; argument != nil {
		return s.typedSlot(argument), true
	}
	return cty.NilVal, false
}

func (s *scope) typedLocal(name string) cty.Value {
	if s.module.source == nil || s.module.source.locals[name] == nil {
		return s.lift(s.unreadable())
	}
	return s.rememberTyped("local."+name, func() cty.Value { return s.environment(nil, resource.Null()).compute(s.module.source.locals[name]) })
}

func (e *environment) typedKey() cty.Value {
	if e.instance.IsNull() {
		return e.lift(e.unreadable())
	}
	return literalOf(e.instance)
}

func (e *environment) typedEachValue() cty.Value {
	if e.block == nil || e.instance.IsNull() {
		return e.lift(e.unreadable())
	}
	all := e.typedSlot(e.repetitionSlot(e.block))
	bare, _ := all.Unmark()
	// A set holds its own keys, and a key is always known.
	if t := bare.Type(); t.IsSetType() || t.IsListType() || t.IsTupleType() {
		return e.typedKey()
	}
	if element, problems := hcl.Index(bare, e.typedKey(), nil); bare.IsKnown() && !problems.HasErrors() {
		return element
	}
	return e.expressions.Derived(all)
}

// usedAttribute returns the one attribute of a block's instances that a reference needs, or "". rest follows the block's name.
func usedAttribute(block *Block, rest []resource.Value, use expr.Use) string {
	switch {
	case !block.repeats() && len(rest) > 0:
		return rest[0].Text()
	case len(rest) > 1:
		return rest[1].Text()
	case len(rest) == 0 && (block.repeats() || !use.Indexed):
		return use.Attribute
	default:
		return ""
	}
}

// typedResource returns a resource's one instance, or the collection of its instances.
func (s *scope) typedResource(name resourceName, rest []resource.Value, use expr.Use) cty.Value {
	declared := s.module.resource(name)
	if declared == nil {
		return s.lift(s.unreadable())
	}
	only := usedAttribute(&declared.Block, rest, use)
	return s.rememberTyped(name.String()+"."+only, func() cty.Value {
		members := map[string]cty.Value{}
		for _, instance := range s.instances[declared] {
			members[instance.Key.Text()] = instance.typed(only)
		}
		return s.typedCollection(&declared.Block, members)
	})
}

// typedCall returns the outputs of a module's one instance, or the collection of its instances.
func (s *scope) typedCall(name string, rest []resource.Value, use expr.Use) cty.Value {
	c := s.module.Calls[name]
	if c == nil {
		return s.lift(s.unreadable())
	}
	only := usedAttribute(&c.Block, rest, use)
	return s.rememberTyped("module."+name+"."+only, func() cty.Value {
		if !s.instantiate(name) {
			return s.lift(s.unreadable())
		}
		members := map[string]cty.Value{}
		for key, instance := range s.children[name] {
			outputs := map[string]cty.Value{}
			for _, output := range instance.module.outputNames() {
				if only == "" || only == output {
					outputs[output] = instance.typedSlot(instance.output(output))
				}
			}
			members[key] = cty.ObjectVal(outputs)
		}
		return s.typedCollection(&c.Block, members)
	})
}

func (m *module) outputNames() []string {
	if m.source != nil {
		return slices.Sorted(maps.Keys(m.source.outputs))
	}
	return slices.Sorted(maps.Keys(m.Outputs))
}

// typedCollection arranges a block's instances, by key. One that the plan lacks, as after -target, is unknown.
func (s *scope) typedCollection(block *Block, members map[string]cty.Value) cty.Value {
	keys, isComplete := s.keysOf(block)
	if !isComplete && len(members) == 0 {
		return s.lift(s.unreadable())
	}
	for _, key := range keys {
		if _, found := members[key.Text()]; !found {
			members[key.Text()] = expr.Anything()
		}
	}
	switch block.repeatedBy() {
	case byForEach:
		return cty.ObjectVal(members)
	case byCount:
		var instances []cty.Value
		for found := 0; found < len(members) && len(instances) < maxInstances+len(members); {
			member, exists := members[resource.Int(int64(len(instances))).Text()]
			if found++; !exists {
				found, member = found-1, expr.Anything()
			}
			instances = append(instances, member)
		}
		return cty.TupleVal(instances)
	}
	if member, exists := members[""]; exists {
		return member
	}
	return cty.NullVal(cty.DynamicPseudoType) // It is not enabled.
}
