package config

import (
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/expr"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// environment gives names their values for one instance of a block.
type environment struct {
	*scope
	// block is nil in locals and outputs.
	block    *Block
	instance resource.Value
	bindings *binding
}

// binding is the iterator of a dynamic block, or a provisioner's self.
type binding struct {
	name  string
	value value
	typed func() cty.Value
	// isSensitive, if set, reports whether it is taken from something sensitive.
	isSensitive func() bool
	// repetition is the for_each that an iterator is over, and key that of its element.
	repetition *written
	key        string
	outer      *binding
}

func (s *scope) environment(block *Block, key resource.Value) *environment {
	return &environment{scope: s, block: block, instance: key}
}

func (e *environment) with(b binding) *environment {
	inner := *e
	b.outer, inner.bindings = e.bindings, &b
	return &inner
}

// withSelf binds the object that a provisioner belongs to.
func (e *environment) withSelf(self value) *environment {
	return e.with(binding{name: "self", value: self, typed: sync.OnceValue(func() cty.Value { return e.lift(self) })})
}

func (e *environment) bound(name string) *binding {
	b := e.bindings
	for b != nil && b.name != name {
		b = b.outer
	}
	return b
}

func referenceOf(traversal hcl.Traversal) reference {
	var r reference
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			r.root = step.Name
		case hcl.TraverseAttr:
			r.keys = append(r.keys, resource.String(step.Name))
		case hcl.TraverseIndex:
			r.keys = append(r.keys, dataFrom(step.Key))
		}
	}
	return r
}

func descend(v value, keys []resource.Value) value {
	for _, key := range keys {
		v = child(v, key)
	}
	return v
}

// resolve follows a reference without its types, which is all that one in plan JSON allows.
func (e *environment) resolve(r reference) value {
	if b := e.bound(r.root); b != nil {
		return descend(b.value, r.keys)
	}
	if len(r.keys) == 0 {
		return e.unreadable()
	}
	name, rest := r.keys[0].Text(), r.keys[1:]
	switch {
	case r.root == "var":
		return descend(e.variable(name), rest)
	case r.root == "local":
		return descend(e.local(name), rest)
	case r.root == "module":
		return descend(e.called(name), rest)
	case r.root == "count" || r.root == "each" && name == "key":
		return known{e.instance}
	case r.root == "each":
		return descend(e.eachValue(), rest)
	case r.root == "path" && name == "root":
		return known{resource.String(".")}
	case r.root == "path" && name == "module" && e.module.source != nil:
		return known{resource.String(e.module.source.dir)}
	case slices.Contains([]string{"path", "terraform", "tofu"}, r.root):
		return derived(e.address + r.root + "." + name)
	case r.root == "data" && len(rest) > 0:
		return descend(e.resource(resourceName{true, name, rest[0].Text()}), rest[1:])
	default:
		return descend(e.resource(resourceName{false, r.root, name}), rest)
	}
}

func (e *environment) eachValue() value {
	if e.block == nil {
		return e.unreadable()
	}
	repetition := e.repetition(e.block)
	element := child(repetition, e.instance)
	_, isMissing := element.(missing)
	// A set holds its own keys, and a key is always known.
	if data, isData := dataOf(plain(repetition)); isMissing || isData && data.Kind() == resource.KindList {
		return known{e.instance}
	}
	if l, isList := repetition.(*list); isList && l.isSet {
		return known{e.instance}
	}
	return element
}

// body returns the arguments and nested blocks of the environment's block.
func (e *environment) body() *object {
	if e.block.source == nil {
		return e.bodyFromJSON(e.block.expressions())
	}
	return e.bodyFromSource(e.block.source.body)
}

func (e *environment) bodyFromSource(source *hclsyntax.Body) *object {
	body := &object{fields: make(map[string]*slot, len(source.Attributes))}
	for name, attribute := range source.Attributes {
		body.fields[name] = e.lazily(attribute.Expr)
	}
	for _, first := range source.Blocks {
		name := blockName(first)
		if body.fields[name] == nil {
			body.fields[name] = &slot{at: first.DefRange(), compute: func() value { return e.nestedBlocks(source, name) }}
		}
		if forEach := first.Body.Attributes[byForEach]; isDynamic(first) && forEach != nil {
			body.fields[name].repetition = &written{expression: forEach.Expr, in: e}
		}
	}
	return body
}

func (e *environment) nestedBlocks(source *hclsyntax.Body, name string) *list {
	blocks := &list{blocks: true}
	for _, block := range source.Blocks {
		switch {
		case blockName(block) != name:
		case isDynamic(block):
			e.expandDynamic(block, blocks)
		default:
			blocks.items = append(blocks.items, &slot{at: block.DefRange(), value: e.bodyFromSource(block.Body)})
		}
	}
	return blocks
}

func (e *environment) expandDynamic(block *hclsyntax.Block, into *list) {
	forEach := block.Body.Attributes["for_each"]
	at := slices.IndexFunc(block.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == "content" })
	if forEach == nil || at < 0 {
		return
	}
	iterator := blockName(block)
	if named := block.Body.Attributes["iterator"]; named != nil {
		iterator = hcl.ExprAsKeyword(named.Expr)
	}
	repetition := &written{expression: forEach.Expr, in: e}
	isSensitive := sync.OnceValue(func() bool { return e.isSensitive(forEach.Expr) })
	add := func(key, element cty.Value) {
		pair := cty.ObjectVal(map[string]cty.Value{"key": key, "value": element})
		inner := e.with(binding{
			name: iterator, value: e.describe(pair, nil), typed: func() cty.Value { return pair },
			isSensitive: isSensitive, repetition: repetition, key: dataFrom(key).Text(),
		})
		into.items = append(into.items, &slot{at: block.DefRange(), value: inner.bodyFromSource(block.Body.Blocks[at].Body)})
	}
	all := repetition.typed()
	bare, _ := all.Unmark()
	if !bare.IsKnown() || bare.IsNull() || !bare.CanIterateElements() {
		some := e.expressions.Derived(all)
		add(some, some)
		into.repeated = true
		return
	}
	for key, element := range bare.Elements() {
		// The key of a set's element is the element, and that of a list's its position.
		if key.Type() == cty.Number && (all.HasMark(expr.MaybeSet) || all.HasMark(expr.Unordered)) {
			key = e.expressions.Derived(element)
		}
		add(key, element)
	}
}
