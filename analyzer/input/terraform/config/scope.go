package config

import (
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/decl"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/expr"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// scope is one instance of a module.
type scope struct {
	*Evaluator
	module  *decl.Module
	address string
	// parent and call are nil at the root. key is null for a call without count or for_each.
	parent *scope
	call   *decl.Call
	key    resource.Value

	// children has the module instances, by the name of the call and then by the key.
	children map[string]map[string]*scope
	// memo caches variables, locals, outputs and resources, by a name that memoize is given.
	memo map[string]*slot
	// shared holds the results of expressions that are the same for every instance of a block.
	shared expr.Results
	// typed is like memo, for values as operands of HCL.
	typed map[string]cty.Value
}

// child returns an instance of a called module, and creates it if needed. It returns nil if there is no such call.
func (s *scope) child(name string, key resource.Value) *scope {
	c := s.module.Calls[name]
	if c == nil {
		return nil
	}
	if existing := s.children[name][key.Text()]; existing != nil {
		return existing
	}
	address := "module." + name
	if s.address != "" {
		address = s.address + "." + address
	}
	created := &scope{Evaluator: s.Evaluator, module: c.Module, address: address + FormatKey(key), parent: s, call: c, key: key}
	if s.children == nil {
		s.children = map[string]map[string]*scope{}
	}
	if s.children[name] == nil {
		s.children[name] = map[string]*scope{}
	}
	s.children[name][key.Text()] = created
	return created
}

// FormatKey returns an instance key as an address writes it, with its brackets. For null it returns "".
func FormatKey(key resource.Value) string {
	switch key.Kind() {
	case resource.KindNumber:
		return "[" + key.Text() + "]"
	case resource.KindString:
		return "[" + strconv.Quote(key.Text()) + "]"
	default:
		return ""
	}
}

// memoize computes the value with a name only once.
func (s *scope) memoize(name string, compute func() value) value {
	if s.memo[name] == nil {
		if s.memo == nil {
			s.memo = map[string]*slot{}
		}
		s.memo[name] = &slot{compute: compute}
	}
	return s.memo[name].get()
}

// unreadable returns the value of an expression in this module that cannot be evaluated, usually because the HCL is not
// available. It may come from anything in the module, and from anything passed into it.
func (s *scope) unreadable() value {
	return s.memoize("unreadable", func() value {
		result := &opaque{hidden: []string{s.address}, maybeNull: true, needsSource: s.module.HCL == nil}
		if s.expander != nil && s.module.HCL == nil {
			result.needsSource, result.waitsFor = false, []string{"the source of " + syntax.WithoutInstanceKeys(s.address)}
		}
		if s.parent != nil {
			for _, name := range slices.Sorted(maps.Keys(s.module.Variables)) {
				result.include(s.variable(name), maxInputs)
			}
		}
		return result
	})
}

func (s *scope) variable(name string) value {
	return s.memoize("var."+name, func() value {
		if s.module.HCL.Variable(name) != nil {
			return s.describe(s.typedVariable(name), nil)
		}
		if s.parent == nil {
			if v, found := s.inputs.variables().Field(name); found {
				return known{v}
			}
		} else if argument := s.arguments().fields[name]; argument != nil {
			return argument.get()
		}
		if declared, found := s.module.Variables[name]; found {
			return known{declared.Default}
		}
		return s.unreadable()
	})
}

// arguments returns the body of the module block that created this instance.
func (s *scope) arguments() *object {
	body, ok := s.memoize("arguments", func() value { return s.parent.environment(&s.call.Block, s.key).body() }).(*object)
	if !ok {
		return &object{}
	}
	return body
}

func (s *scope) local(name string) value {
	return s.memoize("local."+name, func() value { return s.describe(s.typedLocal(name), nil) })
}

// outputs returns the module's outputs as an object.
func (s *scope) outputs() value {
	return s.memoize("outputs", func() value {
		e := s.moduleEnvironment()
		outputs := &object{fields: map[string]*slot{}}
		for _, name := range s.module.OutputNames() {
			if source := s.module.HCL; source != nil && source.Outputs[name].Attribute("value") != nil {
				outputs.fields[name] = e.lazily(source.Outputs[name].Attribute("value"))
			} else {
				outputs.fields[name] = &slot{compute: func() value { return e.fromJSON(s.module.Outputs[name].Expression.Value()) }}
			}
		}
		return outputs
	})
}

func (s *scope) output(name string) *slot { return s.outputs().(*object).fields[name] }

// resource returns a resource's one instance, or the collection of its instances.
func (s *scope) resource(name syntax.ResourceName) value {
	declared := s.module.Resource(name)
	if declared == nil {
		return s.unreadable()
	}
	return s.memoize(name.String(), func() value {
		members := map[string]*slot{}
		for _, instance := range s.inputs.instances(s, declared) {
			members[instance.Key.Text()] = slotOf(attribute{instance: instance})
		}
		return s.collection(&declared.Block, members)
	})
}

// callOutputs returns the outputs of a call's only instance, or the collection of the outputs of all its instances.
func (s *scope) callOutputs(name string) value {
	c := s.module.Calls[name]
	if c == nil {
		return s.unreadable()
	}
	return s.memoize("module."+name, func() value {
		if !s.instantiate(name) {
			return s.unreadable()
		}
		members := map[string]*slot{}
		for key, instance := range s.children[name] {
			members[key] = &slot{compute: instance.outputs}
		}
		return s.collection(&c.Block, members)
	})
}

// instantiate creates the instances of a module call. It reports false if nothing is known about which instances there
// are. A module instance without resources is not in the plan, so the keys come from count or for_each where possible.
func (s *scope) instantiate(name string) bool {
	keys, complete := s.keysOf(&s.module.Calls[name].Block)
	for _, key := range keys {
		s.child(name, key)
	}
	return complete || len(s.children[name]) > 0
}

// maxInstances bounds the instances that are created for a count and, where there is no plan, those of all blocks together.
const maxInstances = 100_000

// keysOf evaluates the instance keys of a block, and reports whether the list is complete. A block that is not repeated
// has the one key null, unless it is disabled.
func (s *scope) keysOf(block *decl.Block) (keys []resource.Value, complete bool) {
	if s.expander != nil {
		return s.expander.expansion(s, block).keys, true
	}
	if !block.Repeats() {
		if enabled := s.enabled(block); !enabled.RawEquals(cty.True) {
			return nil, enabled.IsKnown()
		}
		return []resource.Value{resource.Null()}, true
	}
	repetition := s.repetition(block)
	if count, isScalar := scalar(repetition); isScalar {
		n, err := strconv.Atoi(count.Text())
		for i := range min(n, maxInstances) {
			keys = append(keys, resource.Int(int64(i)))
		}
		return keys, err == nil
	}
	all, complete := entries(repetition)
	for key := range all {
		keys = append(keys, key)
	}
	return keys, complete
}

// enabled evaluates OpenTofu's `lifecycle { enabled }`, which plan JSON does not show.
func (s *scope) enabled(block *decl.Block) cty.Value {
	enabled := cty.True
	if block.HCL != nil {
		for _, lifecycle := range syntax.BlocksIn(block.HCL.Body, "lifecycle") {
			if condition := lifecycle.Body.Attributes["enabled"]; condition != nil {
				enabled = s.expressions.Convert(s.moduleEnvironment().compute(condition.Expr), cty.Bool, nil)
			}
		}
	}
	return enabled
}

// repetition returns the value of a block's count or for_each.
func (s *scope) repetition(block *decl.Block) value { return s.repetitionSlot(block).get() }

func (s *scope) repetitionSlot(block *decl.Block) *slot {
	at := blockInScope{s, block}
	if s.repetitions[at] != nil {
		return s.repetitions[at]
	}
	e, name, raw := s.moduleEnvironment(), block.RepeatedBy(), block.ForEach
	if name == syntax.Count {
		raw = block.Count
	}
	if block.HCL != nil && block.HCL.Attribute(name) != nil {
		s.repetitions[at] = e.lazily(block.HCL.Attribute(name))
	} else {
		s.repetitions[at] = &slot{compute: func() value { return e.fromJSON(raw.Value()) }}
	}
	return s.repetitions[at]
}

// collection arranges the instances of a block, given by their keys, as a reference to the block sees them: an object
// for for_each, a list for count, and otherwise the only instance.
func (s *scope) collection(block *decl.Block, members map[string]*slot) value {
	switch {
	case s.uncertain(block) != nil && members[""] != nil:
		return somePartOf(members[""].get())
	case block.RepeatedBy() == syntax.ForEach:
		return &object{fields: members}
	case block.Repeats():
		// After -target, some indexes have no instance in the plan.
		instances := &list{}
		for found := 0; found < len(members) && len(instances.items) < maxInstances+len(members); {
			member := members[strconv.Itoa(len(instances.items))]
			if member == nil {
				member = slotOf(missing{})
			} else {
				found++
			}
			instances.items = append(instances.items, member)
		}
		return instances
	case members[""] == nil:
		return missing{}
	default:
		return members[""].get()
	}
}

// eachInstance visits the module instances below s, including those that have no resources.
func (s *scope) eachInstance(visit func(*scope)) {
	for _, name := range slices.Sorted(maps.Keys(s.module.Calls)) {
		s.instantiate(name)
		for _, key := range slices.Sorted(maps.Keys(s.children[name])) {
			visit(s.children[name][key])
			s.children[name][key].eachInstance(visit)
		}
	}
}
