package testprovider

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func (demo) Functions(context.Context) []func() function.Function {
	return []func() function.Function{func() function.Function { return words{} }}
}

// words is the function that gives the set of the words in its arguments. It refuses a word with a "!" by quoting it,
// and panics on the word "crash".
type words struct{}

func (words) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "words"
}

func (words) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Parameters:        []function.Parameter{function.StringParameter{Name: "text"}},
		VariadicParameter: function.StringParameter{Name: "more"},
		Return:            function.SetReturn{ElementType: types.StringType},
	}
}

func (words) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var text string
	var more []string
	if resp.Error = req.Arguments.Get(ctx, &text, &more); resp.Error != nil {
		return
	}
	all := []string{}
	for i, argument := range append([]string{text}, more...) {
		for word := range strings.FieldsSeq(argument) {
			if word == "crash" {
				panic("asked to crash by " + argument)
			}
			if strings.Contains(word, "!") {
				resp.Error = function.NewArgumentFuncError(int64(i), word+" is not a word")
				return
			}
			all = append(all, word)
		}
	}
	slices.Sort(all)
	resp.Error = resp.Result.Set(ctx, slices.Compact(all))
}
