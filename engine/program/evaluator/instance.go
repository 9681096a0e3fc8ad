package evaluator

import (
	"slices"

	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// instance names one instance of a component. Its address identifies it.
type instance struct {
	*component
	// caller is nil for the program.
	caller *instance
	// key is that of the call's instance, such as [0], or empty.
	key     string
	address string
}

// child returns an instance of a call in at.
func (at *instance) child(call *declaration, key string) *instance {
	return &instance{call.callee, at, key, program.JoinModules(at.address, "module."+call.Address.Name+key)}
}

// anyInstance returns the instance without keys, which is the only one unless a call has count or forEach.
func anyInstance(m *component) *instance { return instanceAt(m, m.address) }

// instanceAt returns the instance of m that has an address, which without its keys must be m's. It need not exist.
func instanceAt(m *component, address string) *instance {
	if m.call == nil {
		return &instance{component: m}
	}
	calls := m.callers()
	slices.Reverse(calls)
	at := &instance{component: calls[0].owner}
	for i, step := range program.StepsOf(address) {
		at = at.child(calls[i], step.Key)
	}
	return at
}

// instancesOf returns all instances of a component.
func (p pass) instancesOf(m *component) ([]*instance, *diag.Error) {
	if m.call == nil {
		return []*instance{{component: m}}, nil
	}
	callers, err := p.instancesOf(m.call.owner)
	var all []*instance
	for _, at := range callers {
		x := p.expansion(m.call, at)
		if x.err != nil {
			return nil, x.err
		}
		if len(all)+len(x.keys) > maxInstances {
			return nil, tooManyInstances(m.call)
		}
		for _, key := range x.keys {
			all = append(all, at.child(m.call, key.text))
		}
	}
	return all, err
}

func tooManyInstances(d *declaration) *diag.Error {
	err := errorAt(d.at, "", expr.Failf("%s has more than the limit of %d instances in all", d.Name, maxInstances))
	err.Code = diag.Limit
	return err
}

// exists reports whether the calls around an instance have the instances that its address names.
func (p pass) exists(at *instance) (bool, *diag.Error) {
	if at.caller == nil {
		return true, nil
	}
	if exists, err := p.exists(at.caller); !exists {
		return false, err
	}
	x := p.expansion(at.call, at.caller)
	_, exists := x.variables[at.key]
	return exists, x.err
}

// requireInstance returns an error unless a declaration has an instance with the key.
func (p pass) requireInstance(d *declaration, at *instance, key string) *diag.Error {
	x := p.expansion(d, at)
	if _, exists := x.variables[key]; x.err == nil && !exists {
		return undeclared("instance", d.address(at, key).String())
	}
	return x.err
}
