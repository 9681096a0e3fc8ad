package expr

import (
	"reflect"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/codeinfra/codeinfra/internal/hclfunc"
)

// structural makes a function that rearranges elements without looking into them, so each element keeps its own secret
// mark and its exact origin. arrange gets known arguments, whose elements may be unknown.
func structural(minArgs, maxArgs int, arrange func([]cty.Value) (cty.Value, *Failure)) builtin {
	return builtin{minArgs, maxArgs, func(_ Scope, args []cty.Value) (cty.Value, *Failure) {
		if slices.ContainsFunc(args, isPending) {
			return taintOf(args...).unknownValue(), nil
		}
		v, problem := arrange(args)
		return secretIf(slices.ContainsFunc(args, isSecret), v), problem
	}}
}

// opaqueElement is the type of a capsule that wraps an element, so that a cty function can neither convert it nor touch
// its marks.
var opaqueElement = cty.Capsule("element", reflect.TypeFor[cty.Value]())

// withOpaqueElements makes a structural builtin from a shared function, by wrapping the elements of its arguments.
func withOpaqueElements(f function.Function) builtin {
	counts := library(f)
	return structural(counts.minArgs, counts.maxArgs, func(args []cty.Value) (cty.Value, *Failure) {
		prepared := make([]cty.Value, len(args))
		for i, arg := range args {
			prepared[i] = hclfunc.MapElements(arg, func(element cty.Value) cty.Value { return cty.CapsuleVal(opaqueElement, &element) })
		}
		v, err := callLibrary(f, prepared...)
		if err != nil {
			return null, Failf("%v", err)
		}
		if v.Type() == opaqueElement {
			return unwrapElement(v), nil
		}
		return hclfunc.MapElements(v, unwrapElement), nil
	})
}

func unwrapElement(v cty.Value) cty.Value {
	if v.Type() == opaqueElement {
		return *v.EncapsulatedValue().(*cty.Value)
	}
	return v
}

func expected(what string, got cty.Value) *Failure {
	return Failf("expected %s, and got %s", what, KindOf(got))
}

// itemsOf returns the items of a list, each marked secret if the list is.
func itemsOf(v cty.Value) ([]cty.Value, *Failure) {
	if !IsList(v) {
		return nil, expected("a list", v)
	}
	items := partsOf(v)
	for i, item := range items {
		items[i] = secretIf(isSecret(v), item)
	}
	return items, nil
}

func sensitive(_ Scope, args []cty.Value) (cty.Value, *Failure) { return secretIf(true, args[0]), nil }

func nonsensitive(s Scope, args []cty.Value) (cty.Value, *Failure) {
	if s.KeepSecrets {
		return args[0], nil
	}
	return withoutSecretMarks(args[0]), nil
}

// withoutSecretMarks removes the secret marks at every depth, and keeps all other marks.
func withoutSecretMarks(v cty.Value) cty.Value {
	v, marks := v.Unmark()
	if IsList(v) && !v.Type().IsSetType() {
		items := v.AsValueSlice()
		for i, item := range items {
			items[i] = withoutSecretMarks(item)
		}
		v = cty.TupleVal(items)
	} else if IsMap(v) {
		fields := v.AsValueMap()
		for name, field := range fields {
			fields[name] = withoutSecretMarks(field)
		}
		v = cty.ObjectVal(fields)
	}
	return withAllButSecret(v, marks)
}

// isSensitive is unknown for an unknown that is not secret, since its value may turn out to be.
func isSensitive(_ Scope, args []cty.Value) (cty.Value, *Failure) {
	if !args[0].IsKnown() && !isSecret(args[0]) {
		return taintOf(args[0]).mark(cty.UnknownVal(cty.Bool)), nil
	}
	return cty.BoolVal(isSecret(args[0])), nil
}

// ephemeralAsNull changes nothing, since no value of a program is ephemeral.
func ephemeralAsNull(_ Scope, args []cty.Value) (cty.Value, *Failure) { return args[0], nil }

func coalesce(_ Scope, args []cty.Value) (cty.Value, *Failure) {
	for i, arg := range args {
		switch {
		case !arg.IsKnown():
			return taintOf(args...).unknownValue(), nil
		case !arg.IsNull() && !Unmarked(arg).RawEquals(cty.StringVal("")):
			return secretIf(slices.ContainsFunc(args[:i], isSecret), arg), nil
		}
	}
	return null, Failf("every argument is null or empty")
}

func lookup(_ Scope, args []cty.Value) (cty.Value, *Failure) {
	fields, key := args[0], args[1]
	switch {
	case !fields.IsKnown() || !key.IsKnown():
		return taintOf(args...).unknownValue(), nil
	case !IsMap(fields):
		return null, expected("a map", fields)
	}
	name, problem := primitive(key, cty.String)
	if problem != nil {
		return null, problem
	}
	if _, found := findField(Unmarked(fields), name); found || len(args) == 2 {
		return index(fields, key)
	}
	return secretIf(isSecret(fields) || isSecret(key), args[2]), nil
}

// flatten gives an unknown if an item is unknown and may itself be a list.
func flatten(_ Scope, args []cty.Value) (cty.Value, *Failure) {
	if args[0].IsKnown() && !IsList(args[0]) {
		return null, expected("a list", args[0])
	}
	var flat []cty.Value
	secret := false
	var gather func(cty.Value)
	gather = func(v cty.Value) {
		if !IsList(v) {
			flat = append(flat, v)
			return
		}
		secret = secret || isSecret(v)
		for _, item := range partsOf(v) {
			gather(item)
		}
	}
	if gather(args[0]); slices.ContainsFunc(flat, mayBeList) {
		return taintOf(args...).unknownValue(), nil
	}
	return secretIf(secret, cty.TupleVal(flat)), nil
}

func mayBeList(v cty.Value) bool {
	t := v.Type()
	return !v.IsKnown() && !t.IsPrimitiveType() && !t.IsObjectType() && !t.IsMapType()
}

func length(args []cty.Value) (cty.Value, *Failure) {
	if IsList(args[0]) || IsMap(args[0]) { // A call of a cty function would walk it, in search of marks.
		return cty.NumberIntVal(int64(Unmarked(args[0]).LengthInt())), nil
	}
	n, err := sharedFunctions["length"].Call([]cty.Value{Unmarked(args[0])})
	if err != nil {
		return null, expected("a list, a map or a string", args[0])
	}
	return n, nil
}

func element(args []cty.Value) (cty.Value, *Failure) {
	if !IsList(args[0]) {
		return null, expected("a list", args[0])
	}
	n := Unmarked(args[0]).LengthInt()
	if n == 0 {
		return null, Failf("the list is empty")
	}
	i, problem := WholeNumber(args[1])
	if problem != nil {
		return null, problem
	}
	return index(args[0], cty.NumberIntVal(int64((i%n+n)%n)))
}

func coalesceList(args []cty.Value) (cty.Value, *Failure) {
	for _, arg := range args {
		if arg.IsNull() {
			continue
		}
		if items, problem := itemsOf(arg); problem != nil || len(items) > 0 {
			return arg, problem
		}
	}
	return null, Failf("every list is empty")
}

func zipMap(args []cty.Value) (cty.Value, *Failure) {
	keys, problem := itemsOf(args[0])
	if problem != nil {
		return null, problem
	}
	values, problem := itemsOf(args[1])
	if problem != nil {
		return null, problem
	}
	if len(keys) != len(values) {
		return null, Failf("there are %d keys and %d values", len(keys), len(values))
	}
	return buildMap(keys, values, keepLast)
}

func toList(args []cty.Value) (cty.Value, *Failure) {
	if args[0].IsNull() {
		return null, nil
	}
	items, problem := itemsOf(args[0])
	return cty.TupleVal(items), problem
}

func toMap(args []cty.Value) (cty.Value, *Failure) {
	if args[0].IsNull() {
		return null, nil
	}
	if !IsMap(args[0]) {
		return null, expected("a map", args[0])
	}
	return cty.ObjectVal(Unmarked(args[0]).AsValueMap()), nil
}
