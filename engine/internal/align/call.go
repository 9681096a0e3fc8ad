package align

import (
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
)

// Call is the plan.Config of the step of a component's call.
type Call struct {
	Evaluation program.Evaluation
	Address    plan.Address
	// Planned has the step's properties.
	Planned resource.Value
}

// Assigns reports whether the call has a value at a path.
func (c *Call) Assigns(path resource.Path) plan.Answer {
	if v, _ := path.Get(c.Planned); v.IsNull() {
		return plan.No
	}
	return plan.Yes
}

// Origin says that a value may come from anywhere, since no link leads from a call.
func (*Call) Origin(resource.Path) plan.Origin { return plan.Origin{Anything: true} }

// Locate returns where the call sets an input or, for any other path, where the call is.
func (c *Call) Locate(path resource.Path) (plan.Location, bool) {
	switch {
	case len(path) > 0 && path[0].Name() == "arguments":
		path = path[1:]
	case len(path) > 1 && path[0].Name() == "instances":
		path = path[2:]
	default:
		path = nil
	}
	return locate(c.Evaluation, c.Address, path)
}

// locate returns where a property is written, with the calls that lead there.
func locate(evaluation program.Evaluation, address plan.Address, path resource.Path) (plan.Location, bool) {
	at, calls := evaluation.Locate(address, path), program.StepsOf(address.Module)
	at.Module = address.Module
	for i := range calls {
		instance := calls[:i+1].String()
		call := evaluation.Locate((&program.Call{Name: plan.WithoutKeys(instance)}).Address(), nil)
		at.Chain = append(at.Chain, plan.Place{File: call.File, Line: call.Line, Call: instance})
	}
	return at, at.Line > 0
}
