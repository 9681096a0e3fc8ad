package evaluator

import (
	"cmp"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/definition"
)

// declaration is a resource, a data source or a call, in one component. An expression is nil if it is not given.
//
// A resource's node has the value that references see. A call's node has no value, and uses everything in the component.
type declaration struct {
	program.Resource
	node
	written *definition.Resource
	owner   *component

	count, forEach *expression
	// expansion is the node whose result says which instances exist.
	expansion *node
	// follows are the nodes of dependsOn.
	follows []*node
	// protect and retainOnDelete are the declaration's own until the compiler has added the inherited ones.
	protect, retainOnDelete *removalOption

	// These are for resources and data sources.
	properties, importID          *expression
	preconditions, postconditions []condition
	provider                      *providerInstance
	parent                        *declaration
	// options has the options that are constant, and computedOptions the others, by name.
	options         program.Options
	computedOptions map[string]*expression

	// These are for calls.
	callee *component
	inputs map[string]givenInput
	passed map[string]passedProvider
	views  map[string]*view
	// methods has the node of each method that the caller uses, by name.
	methods map[string]*method
}

// givenInput is one property of a call.
type givenInput struct {
	nameAt definition.Place
	value  *expression
}

func (d *declaration) key() string      { return d.written.Key.Text }
func (d *declaration) isCall() bool     { return d.written.Component.Text != "" }
func (d *declaration) isRepeated() bool { return d.written.Count != nil || d.written.ForEach != nil }

// address returns the address of one instance, in an instance of its component.
func (d *declaration) address(at *instance, key string) plan.Address {
	address := d.Address
	address.Module, address.Key = at.address, key
	return address
}

// declare gives a resource or a call its address, and makes it known in its component.
func (c *compiler) declare(m *component, r *definition.Resource) {
	d := &declaration{written: r, owner: m, expansion: &node{}}
	d.Address = plan.Address{Module: m.address, Data: r.Data, Type: r.Type.Text, Name: cmp.Or(r.Name.Text, r.Key.Text)}
	d.label, d.at = m.label(r.Key.Text), r.Key.At
	if r.Name.Text != "" {
		c.checkName(r.Name)
	}
	switch {
	case d.isCall() && r.Type.Text != "":
		c.failf(d.at, "%q has both a type and a component", d.key()).withHint("keep one")
	case d.isCall():
		d.Address.Type = "module"
	case r.Type.Text == "":
		c.failf(d.at, "%q has no type", d.key())
	case !hclsyntax.ValidIdentifier(r.Type.Text):
		c.failf(r.Type.At, "%q is not a resource type", r.Type.Text).withHint("write the provider's name for it, such as aws_s3_bucket")
	}
	if d.Name = d.Address.String(); !d.isCall() {
		d.resource, d.compute = d, d.publishedValue
	}
	if other := c.declarations[d.Name]; other != nil {
		c.failf(d.at, "%s is also the address of %q at %s", d.Name, other.key(), lineOf(other.at, d.at))
	}
	c.declarations[d.Name], m.declarations[d.key()] = d, d
	c.declared, m.declared, c.roots = append(c.declared, d), append(m.declared, d), append(c.roots, &d.node)
}

func (c *compiler) compileDeclaration(d *declaration) {
	r, outside := d.written, referenceScope{owner: d.owner}
	d.count, d.forEach = c.compileOptional(r.Count, outside), c.compileOptional(r.ForEach, outside)
	if d.count != nil && d.forEach != nil {
		c.failf(r.ForEach.At, "%q has both count and forEach", d.key()).withHint("keep one")
	}
	d.expansion.useAll(d.count, d.forEach)
	d.use(d.expansion, d.owner.start)
	// A resource that is not expanded has a value all the same if its count or forEach is empty.
	d.expansion.users = append(d.expansion.users, &d.node)
	inside := referenceScope{owner: d.owner, count: d.count != nil, each: d.forEach != nil}
	c.compileOptions(d, inside)
	if d.isCall() {
		if len(r.Preconditions)+len(r.Postconditions) > 0 {
			c.failf(d.at, "a component's call cannot have conditions").withHint("use validations on the component's inputs")
		}
		d.inputs = map[string]givenInput{}
		for _, entry := range c.entries("a component's inputs", r.Properties) {
			d.inputs[entry.Name.Text] = givenInput{entry.Name.At, c.compileExpression(entry.Value, inside)}
		}
		return
	}
	d.properties = c.compileMap(r.Properties, inside)
	d.useAll(d.properties)
	d.preconditions = c.compileConditions(r.Preconditions, inside, &d.node)
	inside.bound = []string{"self"}
	d.postconditions = c.compileConditions(r.Postconditions, inside, &d.node)
}
