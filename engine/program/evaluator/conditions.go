package evaluator

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// condition is a validation, a precondition or a postcondition.
type condition struct{ test, message *expression }

// compileConditions compiles conditions, and makes user depend on what they refer to.
func (c *compiler) compileConditions(written []definition.Condition, scope referenceScope, user *node) (conditions []condition) {
	for _, w := range written {
		compiled := condition{c.compileExpression(w.Condition, scope), c.compileExpression(w.Message, scope)}
		if compiled.test.isConstant && kindOf(w.Condition) != resource.KindBool {
			c.failf(w.Condition.At, "a condition must be true or false").withHint("write an expression inside ${...}")
		}
		user.useAll(compiled.test, compiled.message)
		conditions = append(conditions, compiled)
	}
	return conditions
}

// check returns an error that starts with what, if the condition is false. One that is unknown passes.
func (c condition) check(what, subject string, evaluate evaluator) *diag.Error {
	v, err := evaluate(c.test)
	if err != nil {
		return err
	}
	if !v.IsKnown() {
		if problem := expr.RequireDecrypted(v); problem != nil {
			return errorAt(c.test.at, subject, problem)
		}
		return nil
	}
	switch holds, problem := expr.Truth(v); {
	case problem != nil:
		return errorAt(c.test.at, subject, expr.Failf("a condition must be true or false, and is %s", expr.KindOf(v)))
	case holds:
		return nil
	}
	text := "its message cannot be shown, since it is secret, not known yet or not a string"
	if message, err := evaluate(c.message); err == nil {
		if visible, problem := expr.VisibleString("the message", message); problem == nil {
			text = strings.TrimSpace(visible)
		}
	}
	return errorAt(c.test.at, subject, expr.Failf("%s: %s", what, text))
}

func (p pass) checkPreconditions(d *declaration, at *instance, key string) *diag.Error {
	for _, c := range d.preconditions {
		if err := c.check("a precondition fails", d.address(at, key).String(), func(x *expression) (cty.Value, *diag.Error) {
			return p.evaluateFor(x, d, at, key)
		}); err != nil {
			return err
		}
	}
	return nil
}

func (e *evaluation) CheckPostconditions(address plan.Address) error {
	d, at, err := e.resourceAt(address)
	if err != nil || len(d.postconditions) == 0 {
		return asError(err)
	}
	var v resource.Value
	var isPublished bool
	e.read(d, at, func(all *published) { v, isPublished = all.values[address.Key] })
	self := e.importInstance(d, at, address.Key, v, isPublished)
	var errs []*diag.Error
	for _, c := range d.postconditions {
		if err := c.check("a postcondition fails", address.String(), func(x *expression) (cty.Value, *diag.Error) {
			bound, err := e.instanceVariables(x, d, at, address.Key)
			if err != nil {
				return cty.NilVal, err
			}
			if bound == nil {
				bound = map[string]cty.Value{}
			}
			bound["self"] = self
			return e.evaluate(x, at, address.String(), bound)
		}); err != nil {
			errs = append(errs, new(*err))
		}
	}
	return definition.JoinErrors(errs)
}
