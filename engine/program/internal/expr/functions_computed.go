package expr

import (
	"errors"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/internal/yamlfield"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// textual makes a computed builtin that takes one string.
func textual(compute func(Scope, string) (cty.Value, error)) builtin {
	return computed(1, 1, func(s Scope, args []cty.Value) (cty.Value, error) {
		text, problem := primitive(args[0], cty.String)
		if problem != nil {
			return null, errors.New(problem.Message)
		}
		return compute(s, text.AsString())
	})
}

func toString(_ Scope, args []cty.Value) (cty.Value, error) {
	return callLibrary(sharedFunctions["tostring"], spellingsAsText(args[0]))
}

func transpose(_ Scope, args []cty.Value) (cty.Value, error) {
	return callLibrary(sharedFunctions["transpose"], spellingsAsText(args[0]))
}

// sum starts from a zero of full precision, so that an empty list has a sum too.
func sum(_ Scope, args []cty.Value) (cty.Value, error) {
	items, problem := itemsOf(args[0])
	if problem != nil {
		return null, errors.New(problem.Message)
	}
	return callLibrary(sharedFunctions["sum"], cty.TupleVal(append([]cty.Value{cty.MustParseNumberVal("0")}, items...)))
}

func yamlDecode(_ Scope, text string) (cty.Value, error) {
	document := yamldoc.Parse([]byte(text), diag.Position{File: "line"}, diag.Input)
	return Import(yamlfield.Value(document.Root()), program.Reference{}), document.Err()
}

func yamlEncode(_ Scope, args []cty.Value) (cty.Value, error) {
	v, _, problem := Export(args[0])
	if problem != nil {
		return null, errors.New(problem.Message)
	}
	text, err := yamldoc.Encode(v)
	return cty.StringVal(string(text)), err
}
