package config

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// markedAttributes evaluates arguments for which the plan has no sensitive marks. Each part that is computed from a
// sensitive value is marked secret.
func (e *environment) markedAttributes(attributes hclsyntax.Attributes) resource.Value {
	fields := make([]resource.Field, 0, len(attributes))
	for name, attribute := range attributes {
		fields = append(fields, resource.Field{Name: name, Value: e.marked(toData(e.lazily(attribute.Expr).get()), attribute.Expr)})
	}
	return resource.Map(fields...)
}

// marked marks the parts of an expression's value that are computed from a sensitive value. It looks into tuple and
// object constructors, and otherwise marks the whole.
func (e *environment) marked(v resource.Value, expression hclsyntax.Expression) resource.Value {
	if !e.isSensitive(expression) {
		return v
	}
	parts := map[resource.Segment]hclsyntax.Expression{}
	switch x := expression.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		if original, isKnown := e.markedPart(syntax.ReferenceOf(x.Traversal)); isKnown {
			return withMarksOf(v, original)
		}
	case *hclsyntax.TupleConsExpr:
		for i, item := range x.Exprs {
			parts[resource.Index(i)] = item
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range x.Items {
			parts[resource.Key(syntax.ConstantText(item.KeyExpr))] = item.ValueExpr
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

// markedPart returns the part of a local, a module's argument or each.value that a reference selects, with its secrets
// marked. It is for source with no plan, whose resources would otherwise be secret wherever they take one attribute
// from an object that has a password in another. It reports false beside a plan, and for other references.
func (e *environment) markedPart(r syntax.Reference) (part resource.Value, isKnown bool) {
	if e.expander == nil || len(r.Keys) == 0 || e.bound(r.Root) != nil {
		return part, false
	}
	name, keys := r.Keys[0].Text(), r.Keys[1:]
	var whole *slot
	switch {
	case r.Root == "local" && e.module.HCL != nil && e.module.HCL.Locals[name] != nil:
		name, whole = "local."+name, e.moduleEnvironment().lazily(e.module.HCL.Locals[name])
	case r.Root == "var" && e.parent != nil && !e.module.Variables[name].Sensitive:
		name, whole = "var."+name, e.arguments().fields[name]
	case r.Root == "each" && name == "value" && e.block != nil && !e.instanceKey.IsNull():
		name, whole, keys = fmt.Sprintf("each %p", e.block), e.repetitionSlot(e.block), slices.Concat([]resource.Value{e.instanceKey}, keys)
	}
	if whole == nil {
		return part, false
	}
	part, isKnown = dataOf(e.memoize("marked "+name, func() value { return known{whole.marked()} }))
	for _, key := range keys {
		if part.IsSecret() {
			break
		}
		part, _ = resource.Path{resource.Key(key.Text())}.Get(part)
	}
	return part, isKnown
}

// withMarksOf marks the parts of v that are secret in the value that it was converted from. The conversion to a set may
// reorder a list, so one secret element marks them all.
func withMarksOf(v, original resource.Value) resource.Value {
	switch {
	case !original.HasSecret():
		return v
	case original.IsSecret() || v.Kind() != resource.KindMap:
		return v.AsSecret()
	}
	return v.MapChildren(func(s resource.Segment, field resource.Value) resource.Value {
		from, _ := original.Field(s.Name())
		return withMarksOf(field, from)
	})
}

// markedJSON is markedAttributes for the expressions of plan JSON.
func (e *environment) markedJSON(expressions resource.Value) resource.Value {
	return toData(e.bodyFromJSON(expressions)).MapChildren(func(s resource.Segment, v resource.Value) resource.Value {
		if expression, _ := expressions.Field(s.Name()); e.isSensitiveJSON(expression) {
			return v.AsSecret()
		}
		return v
	})
}

// isSensitive reports whether an expression, which may be nil, refers to a sensitive value or calls sensitive.
func (e *environment) isSensitive(expression hclsyntax.Expression) bool {
	if expression == nil {
		return false
	}
	found := slices.ContainsFunc(expression.Variables(), func(t hcl.Traversal) bool {
		r := syntax.ReferenceOf(t)
		return e.leadsToSecret(r) && e.selectsSecret(r, syntax.SelectedAttribute(expression, t))
	})
	return found || slices.Contains(syntax.FunctionCalls(expression), "sensitive")
}

// selectsSecret narrows leadsToSecret for a reference to all instances of a resource or a module call, of which an
// expression takes one attribute, as aws_db_instance.a[*].id does. For anything else it is true.
func (e *environment) selectsSecret(r syntax.Reference, attribute string) bool {
	if attribute == "" || len(r.Keys) != 1 || e.bound(r.Root) != nil {
		return true
	}
	name, key := r.Keys[0].Text(), resource.String(attribute)
	if c := e.module.Calls[name]; r.Root == "module" && c != nil && c.Repeats() {
		return e.hasSensitiveOutput(name, []resource.Value{resource.Null(), key})
	}
	declared := e.module.Resource(syntax.ResourceName{Type: r.Root, Name: name})
	return declared == nil || !declared.Repeats() || e.memoizeBool("sensitive "+r.Root+"."+name+"[*]."+attribute, func() bool {
		return slices.ContainsFunc(e.inputs.instances(e.scope, declared), func(i *Instance) bool {
			v, _ := i.Object.RawAttribute(attribute)
			return v.HasSecret()
		})
	})
}

func (e *environment) isSensitiveJSON(expression resource.Value) bool {
	references, _ := expression.Field("references")
	return slices.ContainsFunc(wholeReferences(references), e.leadsToSecret)
}

// leadsToSecret reports whether the value of a reference is, holds or is computed from a sensitive value.
func (e *environment) leadsToSecret(r syntax.Reference) bool {
	if !e.mayLeadToSecret(r) {
		return false
	}
	part, isKnown := e.markedPart(r)
	return !isKnown || part.HasSecret()
}

// mayLeadToSecret is leadsToSecret, but takes a variable, a local or each.value as a whole.
func (e *environment) mayLeadToSecret(r syntax.Reference) bool {
	if b := e.bound(r.Root); b != nil {
		return b.isSensitive != nil && b.isSensitive() || holdsSecret(e.resolve(r))
	}
	if len(r.Keys) == 0 {
		return false
	}
	name := r.Keys[0].Text()
	switch r.Root {
	case "var":
		return e.module.Variables[name].Sensitive || e.parent != nil && e.memoizeBool("sensitive var."+name, func() bool {
			return e.parent.environment(&e.call.Block, e.key).isSensitiveArgument(name)
		})
	case "local":
		return e.module.HCL != nil && e.memoizeBool("sensitive local."+name, func() bool {
			return e.moduleEnvironment().isSensitive(e.module.HCL.Locals[name])
		})
	case "each":
		return name == "value" && e.block != nil && e.memoizeBool(fmt.Sprintf("sensitive each %p", e.block), func() bool {
			outside := e.moduleEnvironment()
			return outside.isSensitiveJSON(e.block.ForEach.Value()) ||
				e.block.HCL != nil && outside.isSensitive(e.block.HCL.Attribute(syntax.ForEach))
		})
	case "module":
		return e.hasSensitiveOutput(name, r.Keys[1:])
	default:
		return e.memoizeBool(fmt.Sprintf("sensitive %s%q", r.Root, r.KeyTexts()), func() bool { return holdsSecret(e.resolve(r)) })
	}
}

// isSensitiveArgument reports whether an argument of the environment's block, a module call, is sensitive.
func (e *environment) isSensitiveArgument(name string) bool {
	if e.block.HCL != nil {
		return e.isSensitive(e.block.HCL.Attribute(name))
	}
	expression, _ := e.block.ParsedExpressions().Field(name)
	return e.isSensitiveJSON(expression)
}

// hasSensitiveOutput reports whether an output is sensitive in any instance of a module call. keys follow the call's
// name in a reference. If they select no output, all outputs count.
func (s *scope) hasSensitiveOutput(name string, keys []resource.Value) bool {
	c := s.module.Calls[name]
	if c == nil {
		return false
	}
	if c.Repeats() && len(keys) > 0 {
		keys = keys[1:]
	}
	for output, declared := range c.Module.Outputs {
		selected := len(keys) == 0 || keys[0].Text() == output
		if selected && (declared.Sensitive || s.memoizeBool("sensitive module."+name+"."+output, func() bool {
			// This creates the call's instances.
			s.callOutputs(name)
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
	e := s.moduleEnvironment()
	if source := s.module.HCL; source != nil && source.Outputs[name] != nil {
		return e.isSensitive(source.Outputs[name].Attribute("value"))
	}
	return e.isSensitiveJSON(s.module.Outputs[name].Expression.Value())
}

func (s *scope) memoizeBool(name string, compute func() bool) bool {
	holds, _ := scalar(s.memoize(name, func() value { return known{resource.Bool(compute())} }))
	return holds.IsTrue()
}

// holdsSecret reports whether a resource, a part of one, or a collection of them has a secret in it.
func holdsSecret(v value) bool {
	if data, isData := dataOf(v); isData {
		return data.Any(resource.Value.IsSecret)
	}
	if some, isOpaque := v.(*opaque); isOpaque {
		return slices.ContainsFunc(some.from, func(a attribute) bool { return holdsSecret(a) })
	}
	elements, _ := elementsOf(v)
	return slices.ContainsFunc(elements, holdsSecret)
}

// marked returns the slot's value as data. Each part that is computed from a sensitive value is marked secret.
func (s *slot) marked() resource.Value {
	if s.written != nil {
		return s.written.in.marked(toData(s.get()), s.written.expression)
	}
	// The slot holds nested blocks, or parts of a value that the plan has already marked.
	return toData(s.get()).MapChildren(func(key resource.Segment, part resource.Value) resource.Value {
		if inner := slotAt(s.get(), key); inner != nil {
			return inner.marked()
		}
		return part
	})
}

// Variables returns a map of the root variables, in which the sensitive ones are marked secret.
func (e *Evaluator) Variables() resource.Value {
	variables := e.inputs.variables()
	if e.expander != nil {
		variables = e.declaredVariables()
	}
	return variables.MapChildren(func(s resource.Segment, v resource.Value) resource.Value {
		if e.root.module.Variables[s.Name()].Sensitive {
			return v.AsSecret()
		}
		return v
	})
}

// declaredVariables returns the root variables that a plan would record: each with its given value, or else its default,
// or else pending.
func (e *Evaluator) declaredVariables() resource.Value {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	var fields []resource.Field
	for _, name := range slices.Sorted(maps.Keys(e.root.module.Variables)) {
		v, isGiven := e.inputs.variables().Field(name)
		if !isGiven {
			v = toData(e.root.variable(name))
		}
		fields = append(fields, resource.Field{Name: name, Value: v})
	}
	return resource.Map(fields...)
}

// Secrets returns the values and defaults of the sensitive variables of every module, and the credentials in variables
// and locals whose names suggest one.
func (e *Evaluator) Secrets() []resource.Value {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	var secrets []resource.Value
	e.root.eachExisting(func(s *scope) {
		for name, variable := range s.module.Variables {
			if !variable.Sensitive {
				secrets = appendCredentials(secrets, name, s.variable)
				continue
			}
			secrets = append(secrets, variable.Default.AsSecret())
			secrets = append(secrets, toData(soleValue(s.variable(name))).WithoutUnknowns().AsSecret())
		}
		if s.module.HCL != nil {
			for _, name := range slices.Sorted(maps.Keys(s.module.HCL.Locals)) {
				secrets = appendCredentials(secrets, name, s.local)
			}
		}
	})
	return secrets
}

// appendCredentials appends the credentials in a variable or a local. It evaluates that only if its name suggests one.
func appendCredentials(secrets []resource.Value, name string, evaluate func(name string) value) []resource.Value {
	if !secret.NamesCredential(name) {
		return secrets
	}
	v := toData(soleValue(evaluate(name))).WithoutUnknowns()
	return append(secrets, secret.DistinctiveCredentials(resource.Map(resource.Field{Name: name, Value: v}))...)
}
