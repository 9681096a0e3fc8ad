package evaluator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// node is anything that can depend on something, or be depended on.
type node struct {
	// label names the node in the message about a cycle, which points at the first such node's place. Most have none.
	label string
	at    definition.Place
	// resource is set if the node is a resource or a data source.
	resource *declaration
	// startOf is set to a call if the node is the start of its component, which all in it and all users of its outputs depend on.
	startOf *declaration
	// isIndirect means that a data source which reaches a resource through this node need not wait for it to be read.
	isIndirect bool
	// isMethod means that the node stands for a method, which has no result of its own.
	isMethod bool
	// uses are the nodes that it depends on, and users those whose results it makes stale.
	uses, users []*node
	// compute is set if the node's result is a value.
	compute func(pass, *instance) (cty.Value, *diag.Error)
}

// use records that n depends on other nodes. It skips nil.
func (n *node) use(others ...*node) {
	for _, other := range others {
		if other == nil {
			continue
		}
		// A resource's value changes only when it is published.
		if n.uses = append(n.uses, other); n.resource == nil {
			other.users = append(other.users, n)
		}
	}
}

// useAll is use for expressions.
func (n *node) useAll(expressions ...*expression) {
	for _, x := range expressions {
		if x != nil {
			n.use(&x.node)
		}
	}
}

// newRoot returns the node of a local or an output.
func (c *compiler) newRoot(label string, at definition.Place) *node {
	n := &node{label: label, at: at, isIndirect: true}
	c.roots = append(c.roots, n)
	return n
}

// computeFrom makes the node's value that of an expression.
func (n *node) computeFrom(x *expression) {
	n.useAll(x)
	n.compute = func(p pass, at *instance) (cty.Value, *diag.Error) { return p.evaluate(x, at, at.address, nil) }
}

// refuseCycles adds the last edges to the graph, and records an error if it has a cycle.
func (c *compiler) refuseCycles() {
	visited := map[*declaration]bool{}
	for _, d := range c.declared {
		d.inheritRemovalOptions(visited)
	}
	c.refuseCyclesFrom(c.roots)
}

// refuseCyclesFrom records an error for the first cycle that it reaches from the nodes.
func (c *compiler) refuseCyclesFrom(nodes []*node) {
	const open, closed = 1, 2
	state := map[*node]uint8{}
	var stack []*node
	var findsCycle func(*node) bool
	findsCycle = func(n *node) bool {
		switch state[n] {
		case closed:
			return false
		case open:
			c.failCycle(stack[slices.Index(stack, n):])
			return true
		}
		state[n], stack = open, append(stack, n)
		found := slices.ContainsFunc(n.uses, findsCycle)
		state[n], stack = closed, stack[:len(stack)-1]
		return found
	}
	_ = slices.ContainsFunc(nodes, findsCycle)
}

func (c *compiler) failCycle(cycle []*node) {
	var labels []string
	at := c.root.definition.At
	for _, n := range cycle {
		if n.label == "" {
			continue
		}
		if labels = append(labels, n.label); len(labels) == 1 {
			at = n.at
		}
	}
	if len(labels) == 0 { // The count of a call refers to that call, which has no outputs.
		labels, at = []string{"count or forEach"}, cmp.Or(cycle[0].at, at)
	}
	c.failf(at, "dependency cycle: %s -> %s", strings.Join(labels, " -> "), labels[0])
}

// reach finds the resources that nodes depend on through nodes that are no resources.
type reach struct {
	// leadsOn records whether any resource is reached through a node, so that a search skips most locals and inputs.
	leadsOn map[*node]bool
}

func (r reach) isWorthVisiting(n *node) bool {
	leadsOn, found := r.leadsOn[n]
	if !found {
		leadsOn = n.resource != nil || slices.ContainsFunc(n.uses, r.isWorthVisiting)
		r.leadsOn[n] = leadsOn
	}
	return leadsOn
}

// resources returns the resources among the nodes and behind them, sorted by their keys.
func (r reach) resources(nodes []*node, onlyDirect bool) (found []*declaration) {
	seen := map[*node]bool{}
	for pending := slices.Clone(nodes); len(pending) > 0; {
		n := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[n] || !r.isWorthVisiting(n) || onlyDirect && n.isIndirect {
			continue
		}
		if seen[n] = true; n.resource != nil {
			found = append(found, n.resource)
		} else {
			pending = append(pending, n.uses...)
		}
	}
	slices.SortFunc(found, func(a, b *declaration) int { return strings.Compare(a.label, b.label) })
	return found
}

// callReach finds the calls that nodes depend on through nodes that are no resources. It records whether a node leads to any.
type callReach map[*node]bool

func (r callReach) isWorthVisiting(n *node) bool {
	leadsOn, found := r[n]
	if !found {
		leadsOn = n.resource == nil && (n.startOf != nil || slices.ContainsFunc(n.uses, r.isWorthVisiting))
		r[n] = leadsOn
	}
	return leadsOn
}

// names returns the sorted names of the calls behind the nodes.
func (r callReach) names(nodes ...*node) []string {
	var calls []*declaration
	for n := range graph.Closure(nodes, func(n *node) []*node {
		if r.isWorthVisiting(n) {
			return n.uses
		}
		return nil
	}) {
		if n.startOf != nil {
			calls = append(calls, n.startOf)
		}
	}
	return sortedNames(calls)
}

func sortedNames(declarations []*declaration) (all []string) {
	for _, d := range declarations {
		all = append(all, d.Name)
	}
	slices.Sort(all)
	return all
}

// order fills description.Resources so that each resource comes after its dependencies, and otherwise as written.
func (c *compiler) order() {
	r, calls, visited := reach{map[*node]bool{}}, callReach{}, map[*declaration]bool{}
	var visit func(*declaration)
	visit = func(d *declaration) {
		if visited[d] || d.isCall() {
			return
		}
		visited[d] = true
		dependencies := r.resources(d.uses, false)
		for _, dependency := range dependencies {
			visit(dependency)
		}
		d.Dependencies, d.RemovalDependencies = sortedNames(dependencies), sortedNames(r.resources(d.computedRemovalOptions(), false))
		if d.Calls = calls.names(d.uses...); d.Address.Data {
			d.ReadsAfter = sortedNames(r.resources(d.uses, len(d.preconditions)+len(d.postconditions) == 0))
		}
		c.description.Resources = append(c.description.Resources, &d.Resource)
	}
	for _, d := range c.declared {
		visit(d)
	}
	for _, p := range c.providers {
		p.Dependencies, p.Calls = sortedNames(r.resources(p.uses, false)), calls.names(&p.node, p.owner.start)
	}
	for _, call := range c.description.Calls {
		d := c.declarations[call.Name]
		used := []*node{d.callee.instances}
		for _, given := range d.inputs {
			used = append(used, &given.value.node)
		}
		call.Dependencies = sortedNames(r.resources(used, false))
	}
}
