package program

import (
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

// builtin is a function. Its arguments come with their marks.
type builtin struct {
	least, most int
	call        func(scope, []cty.Value) (cty.Value, *failure)
}

// many is the most arguments of a function that takes any number.
const many = 1 << 30

func checkCall(e *hclsyntax.FunctionCallExpr) *failure {
	f, found := builtins[e.Name]
	switch {
	case slices.Contains([]string{"uuid", "timestamp", "plantimestamp", "bcrypt"}, e.Name):
		return failf("there is no function %s, since it would give a new value on every run", e.Name).
			withHint("use a resource of the random or the time provider")
	case !found:
		return failUnknown("function", e.Name, slices.Collect(maps.Keys(builtins)))
	case e.ExpandFinal && f.call == nil:
		return failf("the arguments of %s cannot be expanded", e.Name)
	case e.ExpandFinal:
		return nil
	default:
		return f.checkCount(e.Name, len(e.Args))
	}
}

func (f builtin) checkCount(name string, n int) *failure {
	switch {
	case n < f.least:
		return failf("too few arguments for %s: it needs %d, and got %d", name, f.least, n)
	case n > f.most:
		return failf("too many arguments for %s: it takes %d, and got %d", name, f.most, n)
	default:
		return nil
	}
}

func (s scope) call(e *hclsyntax.FunctionCallExpr) (cty.Value, *failure) {
	if problem := checkCall(e); problem != nil {
		return null, problem
	}
	switch e.Name {
	case "try":
		return s.try(e.Args)
	case "can":
		return s.can(e.Args[0]), nil
	}
	return s.apply(func(args []cty.Value) (cty.Value, *failure) {
		if !e.ExpandFinal {
			return s.invoke(e.Name, args)
		}
		last := args[len(args)-1]
		if !last.IsKnown() {
			return taintOf(args...).pending(), nil
		}
		items, problem := itemsOf(last)
		if problem != nil {
			return null, problem.decidedBy(last)
		}
		v, problem := s.invoke(e.Name, append(args[:len(args)-1], items...))
		return secretIf(isSecret(last), v), problem.decidedBy(last)
	}, e.Args...)
}

// invoke drops the words of a failure if any argument holds a secret.
func (s scope) invoke(name string, args []cty.Value) (cty.Value, *failure) {
	f := builtins[name]
	if problem := f.checkCount(name, len(args)); problem != nil {
		return null, problem
	}
	if !s.left.affords(name, args) {
		return null, tooMuchWork()
	}
	v, problem := f.call(s, args)
	switch {
	case problem == nil:
		return v, nil
	case taintOf(args...).secret && !problem.secret:
		return null, &failure{message: name + " failed; the reason is not shown, since an argument is secret", secret: true}
	default:
		problem.message = name + ": " + problem.message
		return null, problem
	}
}

func (s scope) try(candidates []hclsyntax.Expression) (cty.Value, *failure) {
	var last *failure
	secret := false
	for i, candidate := range candidates {
		v, problem := s.evaluate(candidate)
		if problem != nil {
			last, secret = problem, secret || problem.secret
			continue
		}
		if t := taintOf(v); t.unsure && i < len(candidates)-1 {
			v = s.undecided(t, candidates[i+1:]...)
		}
		return secretIf(secret, v), nil
	}
	last.message, last.secret = "try: every argument failed, the last with: "+last.message, secret
	return null, last
}

func (s scope) can(e hclsyntax.Expression) cty.Value {
	v, problem := s.evaluate(e)
	if problem != nil {
		return secretIf(problem.secret, cty.False)
	}
	t := taintOf(v)
	if t.unsure {
		return t.pending()
	}
	return secretIf(t.secret, cty.True)
}

// computed makes a function whose result is unknown, or secret, if any part of
// an argument is. compute sees no marks but spellings.
func computed(least, most int, compute func(scope, []cty.Value) (cty.Value, error)) builtin {
	return builtin{least, most, func(s scope, args []cty.Value) (cty.Value, *failure) {
		t := taintOf(args...)
		if t.unknown {
			return t.pending(), nil
		}
		v, err := compute(s, keepingSpellings(cty.TupleVal(args)).AsValueSlice())
		if err != nil {
			return null, failf("%v", err)
		}
		return secretIf(t.secret, v), nil
	}}
}

// library makes a builtin of one of cty's functions.
func library(f function.Function) builtin {
	least, most := len(f.Params()), len(f.Params())
	if f.VarParam() != nil {
		most = many
	}
	return computed(least, most, func(_ scope, args []cty.Value) (cty.Value, error) { return callLibrary(f, args...) })
}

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
