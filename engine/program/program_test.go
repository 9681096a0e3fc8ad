package program

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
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

// must is for steps that only prepare a test.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func write(t testing.TB, dir, name, text string) {
	t.Helper()
	file := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func folder(t testing.TB, program string) string {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, FileName, program)
	return dir
}

func object(name string, v resource.Value) resource.Value {
	return resource.Map(resource.Field{Name: name, Value: v})
}

var unknown = resource.Unknown(resource.Pending{})

func TestDemo(t *testing.T) {
	source := must(Load(folder(t, demo), LoadOptions{}))
	equal(t, *source.Describe().Resources[1], Resource{Name: "note", Type: "local_file", Provider: "local", Dependencies: []string{"mode"}})
	e := source.Evaluate()
	mode, note := must(e.Expand("mode"))[0], must(e.Expand("note"))[0]
	equal(t, must(e.Desire(mode)).Inputs.String(), `{"max":644,"min":640}`)

	e.Publish(mode, object("result", unknown))
	desired := must(e.Desire(note))
	permission, _ := desired.Inputs.Field("file_permission")
	equal(t, permission.Pending().WaitsFor, []string{"random_integer.mode.result"})
	equal(t, desired.Origins, map[string]Origin{"file_permission": {Sources: []Reference{{mode, resource.Path{resource.Key("result")}}}}})

	e.Publish(mode, object("result", resource.Int(642)))
	equal(t, must(e.Desire(note)).Inputs.String(), `{"content":"hello","file_permission":"0642","filename":"dev.txt"}`)
	e.Publish(plan.Address{Type: "local_file", Name: "note"}, object("content_sha256", resource.String("abc")))
	equal(t, must(e.Outputs()).String(), `{"digest":"abc"}`)
}
