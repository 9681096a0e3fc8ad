package evaluator

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// dataHost gives every resource the attributes of terraform_data that take any type.
type dataHost struct{ testHost }

func (dataHost) TypeOf(string) cty.Type {
	return cty.Object(map[string]cty.Type{"input": cty.DynamicPseudoType, "output": cty.DynamicPseudoType})
}

func TestTerraformDataGivesBackTheTypeOfItsInput(t *testing.T) {
	source := must(load(folder(t, `name: p
conversions: terraform
providers: {terraform: {source: terraform.io/builtin/terraform}}
resources:
  a: {type: terraform_data, properties: {input: {s: '${toset(["x"])}', l: '${tolist(["x"])}'}}}
outputs:
  keys: '${[for k, v in a.output.s : k]}'
  same: '${a.input.l == tolist(["x"])}'`), Loader{}))
	e := source.Evaluate(dataHost{})
	address := must(e.Expand("terraform_data.a"))[0]
	inputs := must(e.Desire(address)).Inputs
	input, _ := inputs.Field("input")
	e.Publish(address, resource.Overlay(inputs, object("output", input)))
	equal(t, must(e.Outputs()).String(), `{"keys":["x"],"same":true}`)
}
