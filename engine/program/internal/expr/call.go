package expr

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

// builtin is a function of the language. Its arguments arrive with their marks. call is nil for try and can.
type builtin struct {
	minArgs, maxArgs int
	call             func(Scope, []cty.Value) (cty.Value, *Failure)
}

// variadic is the maxArgs of a function that takes any number of arguments.
const variadic = 1 << 30

// checkCall checks the function's name and the number of arguments, which needs no values.
func checkCall(e *hclsyntax.FunctionCallExpr) *Failure {
	f, found := builtins[e.Name]
	switch {
	case isHostFunction(e.Name):
		return nil
	case slices.Contains([]string{"uuid", "timestamp", "plantimestamp", "bcrypt"}, e.Name):
		return Failf("there is no function %s, since it would give a new value on every run", e.Name).
			WithHint("use a resource of the random or the time provider")
	case !found:
		return FailUnknown("function", e.Name, slices.Collect(maps.Keys(builtins)))
	case e.ExpandFinal && f.call == nil:
		return Failf("the arguments of %s cannot be expanded", e.Name)
	case e.ExpandFinal:
		return nil
	default:
		return f.checkCount(e.Name, len(e.Args))
	}
}

func (f builtin) checkCount(name string, n int) *Failure {
	switch {
	case n < f.minArgs:
		return Failf("too few arguments for %s: it needs %d, and got %d", name, f.minArgs, n)
	case n > f.maxArgs:
		return Failf("too many arguments for %s: it takes %d, and got %d", name, f.maxArgs, n)
	default:
		return nil
	}
}

func (s Scope) call(e *hclsyntax.FunctionCallExpr) (cty.Value, *Failure) {
	if problem := checkCall(e); problem != nil {
		return null, problem
	}
	switch e.Name {
	case "try":
		return s.try(e.Args)
	case "can":
		return s.can(e.Args[0]), nil
	}
	return s.apply(func(args []cty.Value) (cty.Value, *Failure) {
		if !e.ExpandFinal {
			return s.invoke(e.Name, args)
		}
		last := args[len(args)-1]
		if !last.IsKnown() {
			return taintOf(args...).unknownValue(), nil
		}
		items, problem := itemsOf(last)
		if problem != nil {
			return null, problem.decidedBy(last)
		}
		v, problem := s.invoke(e.Name, append(args[:len(args)-1], items...))
		return secretIf(isSecret(last), v), problem.decidedBy(last)
	}, e.Args...)
}

// invoke calls a function on evaluated arguments. If one of them holds a secret, it replaces the message of a failure,
// which may quote the secret.
func (s Scope) invoke(name string, args []cty.Value) (cty.Value, *Failure) {
	f := s.function(name)
	if problem := f.checkCount(name, len(args)); problem != nil {
		return null, problem
	}
	if !s.budget.allowsCall(name, args) {
		return null, budgetExceeded()
	}
	v, problem := f.call(s, args)
	if problem == nil {
		return v, nil
	}
	named := *problem
	if named.Message = name + ": " + problem.Message; taintOf(args...).secret && !problem.secret {
		named = Failure{Message: name + " failed; the reason is not shown, since an argument is secret", secret: true, fatal: problem.fatal}
	}
	if named.fatal && !s.fatal.fatal {
		*s.fatal = named
	}
	return null, &named
}

// function returns the function of a name that checkCall has accepted.
func (s Scope) function(name string) builtin {
	if isHostFunction(name) {
		return builtin{0, variadic, func(s Scope, args []cty.Value) (cty.Value, *Failure) {
			if s.Host == nil {
				return null, Failf("the function cannot be called here").Fatal()
			}
			return s.Host(name, args)
		}}
	}
	if s.Terraform {
		if f, found := typedBuiltins()[name]; found {
			return f
		}
	}
	return builtins[name]
}

func isHostFunction(name string) bool { return name == "stackOutputs" || strings.Contains(name, "::") }

// CallFunction calls a provider's function on the arguments that Scope.Host got. The result waits for what they wait
// for, and is secret if any part of one is. An error of f that is no function.ArgError is fatal.
func CallFunction(f function.Function, args []cty.Value) (cty.Value, *Failure) {
	if problem := library(f).checkCount("the function", len(args)); problem != nil {
		return null, problem
	}
	v, err := callTyped(f, args)
	if err == nil {
		return taintOf(args...).mark(v), nil
	}
	if _, refused := errors.AsType[function.ArgError](err); refused {
		return null, Failf("%v", err)
	}
	return null, Failf("%v", err).Fatal()
}

// try returns the first candidate that does not fail. If that is an unknown which may still fail, the result also waits
// for the later candidates.
func (s Scope) try(candidates []hclsyntax.Expression) (cty.Value, *Failure) {
	var last *Failure
	secret := false
	for i, candidate := range candidates {
		v, problem := s.evaluate(candidate)
		if problem != nil {
			last, secret = problem, secret || problem.secret
			continue
		}
		if t := taintOf(v); t.mayFail && i < len(candidates)-1 {
			v = s.unknownResult(t, candidates[i+1:]...)
		}
		return secretIf(secret, v), nil
	}
	last.Message, last.secret = "try: every argument failed, the last with: "+last.Message, secret
	return null, last
}

// can reports whether e evaluates without failing. The answer is unknown if e is an unknown that may still fail.
func (s Scope) can(e hclsyntax.Expression) cty.Value {
	v, problem := s.evaluate(e)
	if problem != nil {
		return secretIf(problem.secret, cty.False)
	}
	t := taintOf(v)
	if t.mayFail {
		return t.mark(cty.UnknownVal(cty.Bool))
	}
	return secretIf(t.secret, cty.True)
}

// computed makes a function whose result is unknown, or secret, if any part of an argument is. compute gets known
// arguments whose only marks are spellings.
func computed(minArgs, maxArgs int, compute func(Scope, []cty.Value) (cty.Value, error)) builtin {
	return builtin{minArgs, maxArgs, func(s Scope, args []cty.Value) (cty.Value, *Failure) {
		t := taintOf(args...)
		if t.unknown {
			return t.unknownValue(), nil
		}
		v, err := compute(s, keepingSpellings(cty.TupleVal(args)).AsValueSlice())
		if err != nil {
			return null, Failf("%v", err)
		}
		return secretIf(t.secret, v), nil
	}}
}

// library makes a computed builtin from a cty function.
func library(f function.Function) builtin {
	minArgs, maxArgs := len(f.Params()), len(f.Params())
	if f.VarParam() != nil {
		maxArgs = variadic
	}
	return computed(minArgs, maxArgs, func(_ Scope, args []cty.Value) (cty.Value, error) { return callLibrary(f, args...) })
}

// callLibrary converts known arguments to the types of f's parameters, and calls f.
func callLibrary(f function.Function, args ...cty.Value) (cty.Value, error) {
	parameters := f.Params()
	for i, arg := range args {
		parameter := f.VarParam()
		if i < len(parameters) {
			parameter = &parameters[i]
		}
		var err error
		if args[i], err = convertArgument(arg, parameter.Type); err != nil {
			return null, function.NewArgErrorf(i, "argument %d: %v", i+1, err)
		}
		if !inRange(args[i]) {
			return null, errors.New(outOfRange)
		}
	}
	v, err := f.Call(args)
	if _, panicked := errors.AsType[function.PanicError](err); panicked {
		return null, errors.New("there is no result for these arguments")
	}
	if err == nil && !v.IsWhollyKnown() {
		return null, errors.New("an argument is null") // cty takes a null without a type for an unknown.
	}
	return v, err
}

// convertArgument uses the spellings in an argument where strings are wanted.
func convertArgument(arg cty.Value, want cty.Type) (cty.Value, error) {
	if want == cty.String || want.Equals(cty.List(cty.String)) {
		return convert.Convert(spellingsAsText(arg), want)
	}
	return convert.Convert(plain(arg), want)
}
