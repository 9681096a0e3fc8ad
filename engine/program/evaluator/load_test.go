package evaluator

import (
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
)

const demo = `name: demo
providers:
  random: {source: hashicorp/random, version: "~> 3.6"}
  local: {source: hashicorp/local}
config:
  env: {type: string, default: dev}
resources:
  mode:
    type: random_integer
    properties: {min: 640, max: 644}
  note:
    type: local_file
    properties: {filename: "${config.env}.txt", content: hello, file_permission: "0${mode.result}"}
    options: {protect: false}
outputs:
  digest: ${note.content_sha256}
`

func TestDemo(t *testing.T) {
	source := must(load(folder(t, demo), Loader{}))
	equal(t, *source.Describe().Resources[1], program.Resource{
		Name:         "local_file.note",
		Address:      plan.Address{Type: "local_file", Name: "note"},
		Provider:     "local",
		Dependencies: []string{"random_integer.mode"},
	})
	e := source.Evaluate(nil)
	mode, note := must(e.Expand("random_integer.mode"))[0], must(e.Expand("local_file.note"))[0]
	equal(t, must(e.Desire(mode)).Inputs.String(), `{"max":644,"min":640}`)

	e.Publish(mode, object("result", unknown))
	desired := must(e.Desire(note))
	permission, _ := desired.Inputs.Field("file_permission")
	equal(t, permission.Pending().WaitsFor, []string{"random_integer.mode.result"})
	equal(t, desired.Origins,
		map[string]program.Origin{
			"file_permission": {Sources: []program.Reference{{Address: mode, Path: resource.Path{resource.Key("result")}}}},
		})

	e.Publish(mode, object("result", resource.Int(642)))
	equal(t, must(e.Desire(note)).Inputs.String(), `{"content":"hello","file_permission":"0642","filename":"dev.txt"}`)
	e.Publish(plan.Address{Type: "local_file", Name: "note"}, object("content_sha256", resource.String("abc")))
	equal(t, must(e.Outputs()).String(), `{"digest":"abc"}`)
}
