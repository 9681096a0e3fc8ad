package evaluator

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
)

// callHost answers a call in x of a function that is not the language's own.
func (p pass) callHost(x *expression, at *instance, name string, args []cty.Value) (cty.Value, *expr.Failure) {
	switch parts := strings.Split(name, "::"); {
	case p.isLoading:
		return expr.UnknownFrom(args...), nil
	case x.methods[name] != nil:
		return x.methods[name].invoke(p, at, args)
	case name == "stackOutputs" && p.stacks != nil:
		return p.stackOutputs(args)
	case p.host == nil:
		return cty.NilVal, expr.Failf("this command cannot call the function").Fatal()
	case len(parts) == 3 && parts[0] == "provider" && at.providers[parts[1]] != nil:
		return p.callProvider(at.providers[parts[1]], parts[2], args)
	default: // The compiler does not see the calls in a template file.
		return cty.NilVal, expr.Failf("there is no such function here").Fatal()
	}
}

func (p pass) callProvider(provider *providerInstance, name string, args []cty.Value) (cty.Value, *expr.Failure) {
	functions, err := p.host.Functions(provider.Name)
	if err != nil {
		return cty.NilVal, expr.Failf("%v", err).Fatal()
	}
	f, found := functions[name]
	if !found {
		return cty.NilVal, expr.FailUnknown("function of "+provider.Source, name, names(functions)).Fatal()
	}
	return expr.CallFunction(f, args)
}

const stackOutputsUsage = "stackOutputs takes the name of a stack and, optionally, a backend"

// stackOutputs returns another stack's outputs. Its failures are fatal: a state that cannot be read must not look like one that
// lacks an output, and a name that is known only at the apply would bring values that no preview showed.
func (p pass) stackOutputs(args []cty.Value) (cty.Value, *expr.Failure) {
	var texts [2]string
	if len(args) == 0 || len(args) > len(texts) {
		return cty.NilVal, expr.Failf(stackOutputsUsage).Fatal()
	}
	for i, arg := range args {
		var problem *expr.Failure
		if texts[i], problem = expr.VisibleString([...]string{"the stack's name", "the backend"}[i], arg); problem != nil {
			return cty.NilVal, problem.Fatal()
		}
	}
	outputs, err := p.stacks(texts[0], texts[1])
	if err != nil {
		return cty.NilVal, expr.Failf("%v", err).Fatal()
	}
	return expr.ImportStackOutputs(texts[0], outputs), nil
}
