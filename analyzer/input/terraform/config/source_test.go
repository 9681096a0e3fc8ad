package config

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-json-experiment/json"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/internal/hclfunc"
)

// sourceWith takes the name of each file, and then its text.
func sourceWith(namesAndTexts ...string) *Source {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return newSource("", files, files, "modules.json", func(_, _ string) fs.FS { return files })
}

func rootOf(t *testing.T, source *Source) *sourceModule {
	t.Helper()
	m, err := source.module(place{dir: "."}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTheEscapeBlockIsKeptApartFromMetaArguments(t *testing.T) {
	m := rootOf(t, sourceWith("main.tf", `
resource "t" "n" {
  count = "meta"
  _ {
    count    = "first"
    for_each = "argument"
    lifecycle { enabled = false }
  }
}`, "override.tf.json", `{"resource": {"t": {"n": {"_": {"count": "escaped"}}}}}`))
	block := m.resources[resourceName{false, "t", "n"}]
	if constantText(block.attribute(byCount)) != "meta" || block.attribute(byForEach) != nil || len(blocksIn(block.body, "lifecycle")) > 0 {
		t.Error("an escaped argument was taken for the language's own")
	}
	if constantText(argumentOf(block.body, byCount)) != "escaped" || constantText(argumentOf(block.body, byForEach)) != "argument" || argumentOf(block.body, "lifecycle") == nil {
		t.Error("the provider lacks an escaped argument")
	}
}

func TestAnOverrideOfATypeKeepsTheFirstDefaults(t *testing.T) {
	m := rootOf(t, sourceWith(
		"main.tf", `variable "v" { type = object({ a = optional(string, "first") }) }`,
		"override.tf", `variable "v" { type = object({ a = optional(string, "second"), b = optional(string, "second") }) }`))
	kind, defaults, _ := m.variable("v").constraint()
	if got := defaults.Apply(cty.EmptyObjectVal); !kind.HasAttribute("b") || !got.RawEquals(cty.ObjectVal(map[string]cty.Value{"a": cty.StringVal("first")})) {
		t.Errorf("got %#v of %#v", got, kind)
	}
}

func TestWithoutAPlanOnlyTheCatalogueTellsBlocksFromArguments(t *testing.T) {
	const body = `{"n": {"root_block_device": {"encrypted": true}, "tags": {"a": "b"}, "ami": "x"}}`
	m := rootOf(t, sourceWith("main.tf.json", `{"resource": {"aws_instance": `+body+`, "unlisted": `+body+`}}`))
	listed, unlisted := m.resources[resourceName{false, "aws_instance", "n"}], m.resources[resourceName{false, "unlisted", "n"}]
	if _, isMap := listed.attribute("tags").(*hclsyntax.ObjectConsExpr); !isMap || len(blocksIn(listed.body, "root_block_device")) != 1 {
		t.Error("the catalogue was not followed")
	}
	if v, _ := unlisted.attribute("root_block_device").Value(nil); v.IsKnown() || constantText(unlisted.attribute("ami")) != "x" {
		t.Error("only what may be a block must be unknown")
	}
}

func TestALineOfJSONIsShownOnlyIfItHasNoOtherMembers(t *testing.T) {
	m := rootOf(t, sourceWith("main.tf.json", `{"resource": {"t": {"n": {"first": 1,
  "alone": "${var.x}",
  "before": 1, "password": "hunter2", "after": 2
}}}}`))
	block := m.resources[resourceName{false, "t", "n"}]
	for name, want := range map[string]string{"first": "", "alone": `  "alone": "${var.x}",`, "before": "", "after": ""} {
		if at := m.location(block.attribute(name).Range()); at.Text != want || at.Line == 0 {
			t.Errorf("%s is at %+v", name, at)
		}
	}
}

func TestJSONThatThePlanWasNotMadeFromIsRefused(t *testing.T) {
	const planned = `{"root_module": {"resources": [{"mode": "managed", "type": "t", "name": "n", "expressions": {
		"a": {"constant_value": "${var.x}", "references": ["var.x"]}, "b": {"constant_value": ["$${x}"]}, "rule": [{"c": {"constant_value": 1}}]}}]}}`
	const written = `{"resource": {"t": {"n": {"a": "${var.x}", "b": ["$${x}"], "rule": {"c": 1}, "none": []}}}}`
	for edit, want := range map[[2]string]string{
		{"", ""}: "", {"var.x", "var.y"}: "another a", {"$${x}", "$${y}"}: "another b", {"1", "2"}: "another rule.c",
		{"var.x}", "var.x"}: "invalid HCL", {`"none": []`, `"a": 1`}: "Duplicate argument", {"}}}}", "}}}"}: "Invalid JSON", {`{"c": 1}`, "1"}: "An object",
	} {
		var declared Declared
		if err := json.Unmarshal([]byte(planned), &declared); err != nil {
			t.Fatal(err)
		}
		source := sourceWith("main.tf.json", strings.Replace(written, edit[0], edit[1], 1), "main.tofu.json", "not read")
		source.Tool = hclfunc.Terraform
		if _, err := declared.Attach(source); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("with %q: %v", edit, err)
		}
	}
}
