package evaluator

import (
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// removalOption is protect or retainOnDelete as one declaration gives it. Its children, and all that is in a call, inherit it.
type removalOption struct {
	// node uses all that its evaluation needs. Its result is the value for the children of a resource.
	node
	name  string
	owner *declaration
	// computed is nil if the value is constant.
	computed *expression
	constant bool
}

func (c *compiler) compileRemovalOption(d *declaration, name string, v *definition.Value, inside referenceScope) *removalOption {
	o, x := &removalOption{name: name, owner: d}, c.compileExpression(v, inside)
	if x.isConstant {
		value := x.constantValue()
		if problem := requireBool(value); problem != nil {
			c.fail(v.At, problem)
		}
		o.constant = value.IsTrue()
		return o
	}
	o.computed = x
	if o.use(&x.node, d.owner.instances); x.usesInstance {
		o.use(d.expansion)
	}
	return o
}

// inheritRemovalOptions fills in the options that d does not give: from its parent, or else from the call around it.
func (d *declaration) inheritRemovalOptions(visited map[*declaration]bool) {
	if visited[d] {
		return
	}
	visited[d] = true
	for _, from := range []*declaration{d.parent, d.owner.call} {
		if from == nil {
			continue
		}
		if from.inheritRemovalOptions(visited); d.protect == nil {
			d.protect = from.protect
		}
		if d.retainOnDelete == nil {
			d.retainOnDelete = from.retainOnDelete
		}
	}
	d.Protect, d.RetainOnDelete = d.protect != nil && d.protect.constant, d.retainOnDelete != nil && d.retainOnDelete.constant
	d.use(d.computedRemovalOptions()...)
}

func (d *declaration) computedRemovalOptions() (nodes []*node) {
	for _, o := range []*removalOption{d.protect, d.retainOnDelete} {
		if o != nil && o.computed != nil {
			nodes = append(nodes, &o.node)
		}
	}
	return nodes
}

func (e *evaluation) Removal(address plan.Address) (program.Removal, error) {
	d := e.declarations[program.NameOf(address)]
	if d == nil || d.isCall() {
		return program.Removal{}, undeclared("resource", address.String())
	}
	removal, err := e.removal(d, instanceAt(d.owner, address.Module), address.Key)
	return removal, asError(err)
}

func (p pass) removal(d *declaration, at *instance, key string) (removal program.Removal, err *diag.Error) {
	if removal.Protect, err = p.removalOption(d.protect, d, at, key); err == nil {
		removal.RetainOnDelete, err = p.removalOption(d.retainOnDelete, d, at, key)
	}
	return removal, err
}

// removalOption returns the value of o for an instance of d. It returns nil if that needs an instance that does not exist.
func (p pass) removalOption(o *removalOption, d *declaration, at *instance, key string) (*bool, *diag.Error) {
	if o == nil || o.computed == nil {
		return new(o != nil && o.constant), nil
	}
	for at.component != o.owner.owner {
		at, key = at.caller, at.key
	}
	if exists, err := p.exists(at); !exists {
		return nil, err
	}
	if !o.computed.usesInstance {
		return p.evaluateRemovalOption(o, at, "")
	}
	x := p.expansion(o.owner, at)
	switch _, exists := x.variables[key]; {
	case x.err != nil:
		return nil, x.err
	case o.owner != d && !o.owner.isCall():
		// A child belongs to no one instance of its parent, so it has the option if any of those has.
		return remember(p, &o.node, at, func() (*bool, *diag.Error) {
			for _, key := range p.expansion(o.owner, at).keys {
				if v, err := p.evaluateRemovalOption(o, at, key.text); err != nil || *v {
					return v, err
				}
			}
			return new(false), nil
		})
	case !exists:
		return nil, nil
	}
	return p.evaluateRemovalOption(o, at, key)
}

func (p pass) evaluateRemovalOption(o *removalOption, at *instance, key string) (*bool, *diag.Error) {
	v, err := p.visibleOption(o.name, o.computed, o.owner, at, key)
	if err != nil {
		return nil, err
	}
	if problem := requireBool(v); problem != nil {
		return nil, errorAt(o.computed.at, o.owner.address(at, key).String(), problem)
	}
	return new(v.IsTrue()), nil
}
