package program

import (
	"encoding/base64"
	"errors"
	"hash"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/yamldoc"
)

// textual makes a function of n strings.
func textual(n int, compute func(scope, []string) (cty.Value, error)) builtin {
	return computed(n, n, func(s scope, args []cty.Value) (cty.Value, error) {
		texts := make([]string, n)
		for i, arg := range args {
			text, problem := primitive(arg, cty.String)
			if problem != nil {
				return null, errors.New(problem.message)
			}
			texts[i] = text.AsString()
		}
		return compute(s, texts)
	})
}

func transform(change func(string) string) builtin {
	return textual(1, func(_ scope, args []string) (cty.Value, error) { return cty.StringVal(change(args[0])), nil })
}

func predicate(holds func(string, string) bool) builtin {
	return textual(2, func(_ scope, args []string) (cty.Value, error) { return cty.BoolVal(holds(args[0], args[1])), nil })
}

func hashed(newHash func() hash.Hash, encode func([]byte) string) func(string) string {
	return func(text string) string {
		h := newHash()
		h.Write([]byte(text))
		return encode(h.Sum(nil))
	}
}

func conversion(to cty.Type) builtin {
	return computed(1, 1, func(_ scope, args []cty.Value) (cty.Value, error) { return convertArgument(args[0], to) })
}

// primitives reads a list whose items all convert to one type.
func primitives(list cty.Value, want cty.Type) ([]cty.Value, error) {
	items, problem := itemsOf(list)
	for i := 0; problem == nil && i < len(items); i++ {
		items[i], problem = primitive(items[i], want)
	}
	if problem != nil {
		return nil, errors.New(problem.message)
	}
	return items, nil
}

// quantifier makes the function that gives decisive if any item is that, and otherwise its opposite.
func quantifier(decisive bool) builtin {
	return computed(1, 1, func(_ scope, args []cty.Value) (cty.Value, error) {
		items, err := primitives(args[0], cty.Bool)
		return cty.BoolVal(slices.ContainsFunc(items, cty.BoolVal(decisive).RawEquals) == decisive), err
	})
}

func sum(_ scope, args []cty.Value) (cty.Value, error) {
	items, err := primitives(args[0], cty.Number)
	total := cty.MustParseNumberVal("0") // At the full precision, unlike cty.Zero.
	for _, item := range items {
		total = total.Add(item)
	}
	return total, err
}

func indexOf(_ scope, args []cty.Value) (cty.Value, error) {
	items, problem := itemsOf(plain(args[0]))
	if problem != nil {
		return null, errors.New(problem.message)
	}
	i := slices.IndexFunc(items, plain(args[1]).RawEquals)
	if i < 0 {
		return null, errors.New("the list has no such item")
	}
	return cty.NumberIntVal(int64(i)), nil
}

// replace takes a pattern between slashes as a regular expression.
func replace(_ scope, args []cty.Value) (cty.Value, error) {
	if args[1].Type() == cty.String {
		if old := args[1].AsString(); len(old) > 1 && strings.HasPrefix(old, "/") && strings.HasSuffix(old, "/") {
			return callLibrary(stdlib.RegexReplaceFunc, args[0], cty.StringVal(old[1:len(old)-1]), args[2])
		}
	}
	return callLibrary(stdlib.ReplaceFunc, args...)
}

func base64Decode(_ scope, args []string) (cty.Value, error) {
	decoded, err := base64.StdEncoding.DecodeString(args[0])
	if err != nil {
		return null, err
	}
	if !utf8.Valid(decoded) {
		return null, errors.New("the result is not UTF-8 text")
	}
	return cty.StringVal(string(decoded)), nil
}

func yamlDecode(_ scope, args []string) (cty.Value, error) {
	document := yamldoc.Parse([]byte(args[0]), diag.Position{File: "line"}, diag.Input)
	return fromValue(speltValue(document.Root()), Reference{}), document.Err()
}

func yamlEncode(_ scope, args []cty.Value) (cty.Value, error) {
	v, _, problem := export(args[0])
	if problem != nil {
		return null, errors.New(problem.message)
	}
	text, err := yamldoc.Encode(v)
	return cty.StringVal(string(text)), err
}
