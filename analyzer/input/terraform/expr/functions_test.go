package expr_test

import (
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/expr"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
)

func TestAFunctionKeepsOnlyTheTextThatItCannotReach(t *testing.T) {
	e := newEvaluator(hclfunc.OpenTofu)
	scope := pendingScope(t, e)
	// Each unknown is written as "?".
	for text, want := range map[string]string{
		`replace("${id}-${id}", "a-a", "")`: "?",
		`trimspace(" <${text}> \n")`:        "<?>",
		`trimspace(" ${text}>")`:            "?",
		`chomp("${text}>\n")`:               "?>",
		`chomp("<${text}\n")`:               "?",
	} {
		v, problems := e.Value(parse(t, text), scope)
		parts := []expr.Part{{Origin: e.OriginOf(v)}}
		if v.IsKnown() {
			parts = e.PartsOf(v.AsString())
		}
		var got strings.Builder
		for _, part := range parts {
			if got.WriteString(part.Text); part.Origin != nil {
				got.WriteString("?")
			}
		}
		if problems.HasErrors() || got.String() != want {
			t.Errorf("%s is %q, and must be %q: %v", text, got.String(), want, problems)
		}
	}
}
