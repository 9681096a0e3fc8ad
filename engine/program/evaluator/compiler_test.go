package evaluator

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"go.yaml.in/yaml/v3"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/internal/diag"
)

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		body string
		line int
		want string
	}{
		{"output: {}", 5, `did you mean "outputs"?`},
		{"formatVersion: 2", 5, "formatVersion 2 is not supported"},
		{"  a: {type: t_a, propertys: {}}", 5, `did you mean "properties"?`},
		{"  a: {}", 5, `"a" has no type`},
		{"  a: {type: t_a, properties: [1]}", 5, "expected a mapping"},
		{"  a: {type: t_a, count: 1, forEach: [a]}", 5, "both count and forEach"},
		{"  a: {type: aws_a}", 5, `there is no provider "aws"`},
		{"  each: {type: t_a}", 5, "is reserved"},
		{"  a.b: {type: t_a}", 5, "cannot be a name"},
		{"  a: {type: t_a}\n  a: {type: t_a}", 6, "given twice"},
		{"  a: {type: t_a}\ndata:\n  a: {type: t_a}", 7, "resource at line 5"},
		{"  a: {type: t_a, options: {protekt: true}}", 5, `did you mean "protect"?`},
		{"  a: {type: t_a, options: {protect: maybe}}", 5, "true or false"},
		{"  a: {type: t_a, options: {provider: tt}}", 5, `unknown provider "tt"`},
		{"  a: {type: t_a, options: {ignoreChanges: ['a[']}}", 5, "invalid property path"},
		{"  a: {type: t_a, options: {customTimeouts: {create: soon}}}", 5, "expected a duration"},
		{"  a: {type: t_a, options: {aliases: [a]}}", 5, "own name"},
		{"  a: {type: t_a, options: {aliases: [o]}}\n  b: {type: t_a, options: {aliases: [o]}}", 6, `already an alias of "a"`},
		{"  web: {type: t_a}\n  b: {type: t_a, options: {dependsOn: [wev]}}", 6, `did you mean "web"?`},
		{"  web: {type: t_a}\n  b: {type: t_a, options: {parent: '${web.id}'}}", 6, "write web"},
		{"data:\n  a: {type: t_a, options: {protect: true}}", 6, "a data source cannot"},
		{"  web: {type: t_a}\noutputs:\n  x: |\n    one\n    ${wev.id}", 9, `did you mean "web"?`},
		{"  web: {type: t_a}\noutputs:\n  x: ${t_a.web.id}", 7, "by its name alone"},
		{"  web: {type: t_a}\noutputs:\n  x: ${data.web.id}", 7, `unknown data source "web"`},
		{"outputs:\n  x: ${config.emv}", 6, `did you mean "env"?`},
		{"outputs:\n  x: ${stack.nmae}", 6, `did you mean "name"?`},
		{"outputs:\n  x: ${uper(1)}", 6, `did you mean "upper"?`},
		{"outputs:\n  x: ${upper()}", 6, "too few arguments"},
		{"outputs:\n  x: ${uuid()}", 6, "on every run"},
		{"outputs:\n  x: echo ${SOME_VARIABLE}", 6, "write $${"},
		{"outputs:\n  x: ${1 +}", 6, "invalid expression"},
		{"outputs:\n  x: ${each.key}", 6, "that has forEach"},
		{"  a: {type: t_a, count: '${count.index}'}", 5, "that has count"},
		{"  a: {type: t_a, options: {parent: a}}", 5, "cycle: a -> a"},
		{
			"  z: {type: t_a, options: {dependsOn: a}}\n  a: {type: t_a, properties: {x: '${b.id}'}}\n" +
				"  b: {type: t_a, options: {dependsOn: a}}",
			6,
			"cycle: a -> b -> a",
		},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, err := describe(folder(t, header+c.body))
			contains(t, err, c.want)
			if errs := diag.Split(err); len(errs) == 1 {
				equal(t, errs[0].At, diag.Position{File: program.FileName, Line: c.line})
				equal(t, errs[0].Source, strings.Split(header+c.body, "\n")[c.line-1])
			} else {
				t.Errorf("want one error, got %v", err)
			}
		})
	}
}

func TestErrorsInProvidersAndConfig(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "has no name",
		"name: a::b":                  "cannot be a program's name",
		"name: p\nproviders: {t: {}}": "has no source",
		"name: p\nproviders: {t: {source: ../t}}":                                                "not a provider's address",
		"name: p\nproviders: {t: {source: x/t, version: new}}":                                   "not a version constraint",
		"name: p\nproviders: {a: {source: x/t}, b: {source: x/t}}\nresources: {r: {type: t_a}}":  "one of: a, b",
		"name: p\nproviders: {t: {source: x/t, config: {x: '${r.id}'}}}\ndata: {r: {type: t_a}}": "r -> provider t -> r",
		"name: p\nconfig: {a: {type: strng}}":                                                    `did you mean "string"?`,
		"name: p\nconfig: {a: {type: number, default: x}}":                                       "must be a number",
		"name: p\nconfig: {a: {default: '${config.a}'}}":                                         "only to stack and path",
	} {
		_, err := describe(folder(t, text))
		contains(t, err, want)
	}
	_, err := describe(t.TempDir())
	contains(t, err, "there is no")
}

func TestLineWithSecretIsNotQuoted(t *testing.T) {
	for _, body := range []string{
		"config:\n  a:\n    type: number\n    secret: true\n    default: hunter2",
		"outputs:\n  x: ${uper(secret(\"hunter2\"))}",
	} {
		_, err := describe(folder(t, "name: p\n"+body))
		if shown := fmt.Sprintf("%+v", *diag.Split(err)[0]); strings.Contains(shown, "hunter2") {
			t.Error(shown)
		}
	}
}

const everyOption = `formatVersion: 1
name: full
description: Every key.
providers:
  t: {source: x/t}
  east: {source: x/t, config: {token: "${login.token}"}}
  other: {source: example.com/x/u, version: ">= 1, < 2"}
config:
  required: {type: list, secret: true, description: A list.}
resources:
  child:
    type: t_b
    forEach: [a]
    options: {parent: "${base}", retainOnDelete: false, import: "id-${each.key}"}
  base:
    type: t_a
    options:
      provider: east
      protect: true
      retainOnDelete: true
      deleteBeforeReplace: false
      deletedWith: data.login
      dependsOn: ["${login}"]
      ignoreChanges: [tags.Name]
      replaceOnChanges: size
      additionalSecretOutputs: ["keys[*]"]
      aliases: [old, 'older["a"]', "t_a.oldest[0]"]
      customTimeouts: {create: 10m}
  foreign: {type: u_a, count: 2, options: {parent: base}}
data:
  login: {type: t_login}
outputs:
  token: ${data.login.token}
`

func TestOptions(t *testing.T) {
	source := must(load(folder(t, everyOption), Loader{Config: map[string]string{"required": "[]"}}))
	description, login, base := source.Describe(), "data.t_login.login", "t_a.base"
	equal(t, *description.Providers[1], program.Provider{Name: "east", Source: "x/t", Dependencies: []string{login}})
	for i, want := range []program.Resource{
		{Name: login, Provider: "t"},
		{
			Name: base, Provider: "east", Dependencies: []string{login}, Protect: true, RetainOnDelete: true, DeletedWith: login,
			Aliases: []plan.Address{
				{Type: "t_a", Name: "old"},
				{Type: "t_a", Name: "older", Key: `["a"]`},
				{Type: "t_a", Name: "oldest", Key: "[0]"},
			},
		},
		{Name: "t_b.child", Provider: "east", Dependencies: []string{login, base}, Parent: base, Protect: true},
		{Name: "u_a.foreign", Provider: "other", Dependencies: []string{base}, Parent: base, Protect: true, RetainOnDelete: true},
	} {
		want.Address, _ = program.ParseAddress(want.Name)
		equal(t, *description.Resources[i], want)
	}
	paths := func(text string) []resource.Path { return []resource.Path{must(resource.ParsePath(text))} }
	equal(t, must(source.Evaluate(nil).Desire(description.Resources[1].Address)).Options, program.Options{
		Protect: true, RetainOnDelete: true, DeleteBeforeReplace: new(false),
		IgnoreChanges: paths("tags.Name"), ReplaceOnChanges: paths("size"), AdditionalSecretOutputs: paths("keys[*]"),
		Timeouts: map[resource.Action]time.Duration{resource.Create: 10 * time.Minute},
	})
}

func validate(schema, text string) error {
	var document any
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return err
	}
	return jsonschema.MustCompile("../../../schemas/" + schema + ".v1.schema.json").Validate(document)
}

const everyKeyOfCalls = header + `  c:
    component: ./c
    name: d
    options: {providers: {t: t}, dependsOn: [a], protect: "${true}", retainOnDelete: true, aliases: [old]}
  a: {type: t_a, options: {customTimeouts: "${{}}"}, preconditions: [{condition: true, message: m}]}
runtime: yaml
conversions: terraform
moved: [{from: t_a.b, to: t_a.a}]
`

func TestSchema(t *testing.T) {
	equal(t, validate("program", demo), nil)
	equal(t, validate("program", everyOption), nil)
	for _, text := range []string{header + sites, site, logs, calledComponent, everyKeyOfCalls} {
		equal(t, validate("program", text), nil)
	}
	must(describe(tree(t, strings.TrimPrefix(everyKeyOfCalls, header), "c", "")))
	contains(t, validate("program", header+"  c: {component: ./c, options: {parent: a}}"), "parent")
	contains(t, validate("program", strings.Replace(everyOption, "protect:", "protekt:", 1)), "protekt")
}

func TestManualAndSchemaAreComplete(t *testing.T) {
	manual := string(must(os.ReadFile("../../../docs/programs.md")))
	schema := string(must(os.ReadFile("../../../schemas/program.v1.schema.json")))
	for _, name := range slices.Concat(resourceOptions, callOptions) {
		if !strings.Contains(manual, "`"+name+"`") || !strings.Contains(schema, `"`+name+`"`) {
			t.Errorf("the manual or the schema lacks the option %s", name)
		}
	}
}
