package pipeline

import (
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Restoring turns the permit for an object to have some values into one that brings it back
// to those values from found, which is null if the object is gone. A removal's covers nothing.
func (p Permit) Restoring(found resource.Value) Permit {
	if p.step == nil || p.step.Action.Removes() {
		return Permit{}
	}
	step := *p.step
	step.Action, step.Values = resource.Update, plan.Fixed(found, p.step.Values.Planned())
	if found.IsNull() {
		step.Action = resource.Create
	}
	return Permit{&step}
}
