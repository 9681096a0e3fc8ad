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
