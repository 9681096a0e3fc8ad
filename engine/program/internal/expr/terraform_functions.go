package expr

import (
	"errors"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/codeinfra/codeinfra/internal/hclfunc"
)

// terraformBuiltins makes the functions that take the place of the builtins of the same names, in a Scope with
// Terraform set.
func terraformBuiltins() map[string]builtin {
	table := map[string]builtin{"nonsensitive": {1, 1, shallowNonsensitive}}
	tofu := hclfunc.Table(hclfunc.OpenTofu, nil)
	for name, f := range sharedFunctions {
		if name == "contains" || name == "signum" { // These fail where OpenTofu's do, since try turns that into a value.
			f = tofu[name]
		}
		table[name] = typed(name, f)
	}
	for _, name := range []string{"format", "formatlist"} {
		table[name] = formatting(table[name])
	}
	for _, name := range []string{
		"coalescelist", "concat", "element", "flatten", "keys", "length", "lookup", "merge", "one", "reverse", "slice", "tolist", "tomap",
		"values", "zipmap",
	} {
		table[name] = markedLike(builtins[name], table[name])
	}
	table["toset"] = markedLike(builtins["tolist"], table["toset"])
	for _, name := range []string{"element", "length"} {
		table[name] = unlessIndexable(builtins[name], table[name])
	}
	table["lookup"] = narrowed(table["lookup"])
	return table
}

// typed makes a builtin that gives f's own result, also for unknown arguments. It is secret if any part of an argument is.
func typed(name string, shared function.Function) builtin {
	return builtin{builtins[name].minArgs, builtins[name].maxArgs, func(s Scope, args []cty.Value) (cty.Value, *Failure) {
		f := shared
		if strings.HasPrefix(name, "file") {
			f = s.Files.functions[name]
		}
		t := taintOf(args...)
		v, err := callTyped(f, args)
		switch {
		case err != nil:
			return null, Failf("%v", err)
		case !t.unknown && !v.IsWhollyKnown():
			return null, Failf("an argument is null") // cty takes a null without a type for an unknown.
		}
		return t.mark(v), nil
	}}
}

// callTyped converts the arguments as HCL does, and calls f without their marks.
func callTyped(f function.Function, args []cty.Value) (v cty.Value, err error) {
	errNoResult := errors.New("there is no result for these arguments")
	defer func() {
		if recover() != nil { // cty panics on some types that it cannot unify.
			err = errNoResult
		}
	}()
	parameters, converted := f.Params(), make([]cty.Value, len(args))
	for i, arg := range args {
		parameter := f.VarParam()
		if i < len(parameters) {
			parameter = &parameters[i]
		}
		if converted[i], err = convert.Convert(bare(withTextFor(arg, parameter.Type)), parameter.Type); err != nil {
			return null, function.NewArgErrorf(i, "argument %d: %v", i+1, err)
		}
		if !inRange(converted[i]) {
			return null, errors.New(outOfRange)
		}
	}
	v, err = f.Call(converted)
	if _, panicked := errors.AsType[function.PanicError](err); panicked {
		return null, errNoResult
	}
	return v, err
}

// markedLike is for a function that only rearranges elements. f gives the result, and each element has the marks that
// it has in the result of guide, which arranges them in the same way without converting them.
func markedLike(guide, f builtin) builtin {
	return builtin{f.minArgs, f.maxArgs, func(s Scope, args []cty.Value) (cty.Value, *Failure) {
		v, problem := f.call(s, args)
		if problem != nil {
			return null, problem
		}
		if marked, problem := guide.call(s, args); problem == nil {
			return withMarksOf(bare(v), marked), nil
		}
		return v, nil
	}}
}

// unlessIndexable uses quick, which takes constant time, where it gives the same result as f.
func unlessIndexable(quick, f builtin) builtin {
	return builtin{f.minArgs, f.maxArgs, func(s Scope, args []cty.Value) (cty.Value, *Failure) {
		if first := args[0]; (IsList(first) || IsMap(first)) && !first.Type().IsSetType() && args[len(args)-1].IsKnown() {
			return quick.call(s, args)
		}
		return f.call(s, args)
	}}
}

// narrowed gives lookup only the entry that it asks for, so that it does not walk the whole map.
func narrowed(f builtin) builtin {
	return builtin{f.minArgs, f.maxArgs, func(s Scope, args []cty.Value) (cty.Value, *Failure) {
		name, problem := primitive(args[1], cty.String)
		if problem != nil || !IsMap(args[0]) {
			return f.call(s, args)
		}
		var fields cty.Value
		switch v, found := findField(Unmarked(args[0]), name); {
		case found && args[0].Type().IsMapType():
			fields = cty.MapVal(map[string]cty.Value{name.AsString(): v})
		case found:
			fields = cty.ObjectVal(map[string]cty.Value{name.AsString(): v})
		case args[0].Type().IsMapType():
			fields = cty.MapValEmpty(args[0].Type().ElementType())
		default:
			fields = cty.EmptyObjectVal
		}
		return f.call(s, append([]cty.Value{secretIf(isSecret(args[0]), fields)}, args[1:]...))
	}}
}

// shallowNonsensitive leaves the secrets inside a value secret, as Terraform's does.
func shallowNonsensitive(s Scope, args []cty.Value) (cty.Value, *Failure) {
	if s.KeepSecrets {
		return args[0], nil
	}
	v, marks := args[0].Unmark()
	return withAllButSecret(v, marks), nil
}
