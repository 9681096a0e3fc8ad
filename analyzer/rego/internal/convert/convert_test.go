package convert_test

import (
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/rego/internal/convert"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
)

func TestOnlyResourcesLoseTheirNulls(t *testing.T) {
	v := valuetest.Parse(`{"none": null, "list": [null, 300.0, 1.5], "secret": "!hunter2"}`)
	if got := convert.Data(v).String(); got != `{"list": [null, 300, 1.5], "none": null, "secret": "hunter2"}` {
		t.Errorf("as data: got %s", got)
	}
	if got := convert.New(nil, nil).Term(v).String(); got != `{"list": [null, 300, 1.5], "secret": "hunter2"}` {
		t.Errorf("as a resource: got %s", got)
	}
}

func TestAnUnknownIsGivenItsPath(t *testing.T) {
	converter := convert.New(func(path resource.Path, _ resource.Value) *ast.Term { return ast.StringTerm(path.String()) }, nil)
	got := converter.Term(valuetest.Parse(`[{"a": "?"}, "?"]`), resource.Key("rules")).String()
	if got != `[{"a": "rules[0].a"}, "rules[1]"]` {
		t.Errorf("got %s", got)
	}
}

func TestValue(t *testing.T) {
	isSecret := func(text string) bool { return text == "hunter2" }
	omit := func(term *ast.Term) bool { return term.Equal(ast.StringTerm("omitted")) }
	for term, want := range map[string]string{
		`{"a": [1, "omitted", "hunter2"], "b": {true}}`: `{"a":[1,"(sensitive)"],"b":[true]}`,
		`[{1: 2}]`: "a key must be a string, not a number",
	} {
		v, err := convert.Value(ast.MustParseTerm(term), isSecret, omit)
		got := v.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s", term, got)
		}
	}
}
