package evaluator

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// tree writes a program, whose text follows the header, and then each pair of a component's folder and its text.
func tree(t testing.TB, body string, components ...string) string {
	t.Helper()
	dir := folder(t, header+body)
	for pair := range slices.Chunk(components, 2) {
		write(t, dir, path.Join(pair[0], program.FileName), pair[1])
	}
	return dir
}

// testHost gives every provider the function upper, and name, which returns the provider's name.
type testHost struct{}

func (testHost) Functions(provider string) (map[string]function.Function, error) {
	name := function.New(&function.Spec{
		Type: function.StaticReturnType(cty.String),
		Impl: func([]cty.Value, cty.Type) (cty.Value, error) { return cty.StringVal(provider), nil },
	})
	return map[string]function.Function{"upper": stdlib.UpperFunc, "name": name}, nil
}

func (testHost) TypeOf(string) cty.Type { return cty.DynamicPseudoType }

// deployed is the result of deploy.
type deployed struct {
	program.Evaluation
	desired map[string]*program.Desired
	outputs resource.Value
}

// deploy takes a program through its instances as the engine does. Each has its inputs as attributes, and an id: unknown
// in a preview, and otherwise its address.
func deploy(source program.Source, isPreview bool) (*deployed, error) {
	return deployWithIDs(source, func(address plan.Address) resource.Value {
		if isPreview {
			return unknown
		}
		return resource.String(address.String())
	})
}

func deployWithIDs(source program.Source, idOf func(plan.Address) resource.Value) (*deployed, error) {
	d := &deployed{Evaluation: source.Evaluate(testHost{}), desired: map[string]*program.Desired{}}
	for _, r := range source.Describe().Resources {
		addresses, err := d.Expand(r.Name)
		if err != nil {
			return nil, err
		}
		for _, address := range addresses {
			desired, err := d.Desire(address)
			if err != nil {
				return nil, err
			}
			d.desired[address.String()] = desired
			d.Publish(address, resource.Overlay(desired.Inputs, object("id", idOf(address))))
			if err := d.CheckPostconditions(address); err != nil {
				return nil, err
			}
		}
	}
	var err error
	d.outputs, err = d.Outputs()
	return d, err
}

func apply(dir string) (*deployed, error) {
	source, err := load(dir, Loader{})
	if err != nil {
		return nil, err
	}
	return deploy(source, false)
}

func dependencies(description *program.Description) map[string]string {
	all := map[string]string{}
	for _, r := range description.Resources {
		all[r.Name] = strings.Join(r.Dependencies, " ")
	}
	return all
}

const site = `config:
  name: {type: string}
  sizes: {type: "list(object({n = optional(number, 7)}))", default: [{}]}
locals: {full: "${config.name}@${path.component}"}
resources:
  bucket: {type: t_bucket, name: this, properties: {name: "${full}", size: "${config.sizes[0].n}"}}
  policy: {type: t_policy, name: this, count: 0}
  logs: {component: ../logs, count: 2, properties: {of: "${bucket.id}/${count.index}"}}
outputs:
  id: ${bucket.id}
  policy: ${try(policy[0].id, null)}
  logs: ${logs[*].of}
`

const logs = `config: {of: {}}
resources: {file: {type: t_file, properties: {of: "${config.of}"}}}
outputs: {of: "${file.of}"}
`

const sites = `  site: {component: ./parts/site, forEach: [eu, 'a"].b'], properties: {name: "${prefix}-${each.key}"}}
  user: {type: t_a, properties: {x: "${site.eu.id}"}}
locals: {prefix: "${config.env}"}
outputs: {eu: "${site.eu}"}`

func TestNestedComponents(t *testing.T) {
	source := must(load(tree(t, sites, "parts/site", site, "parts/logs", logs), Loader{}))
	equal(t, dependencies(source.Describe()), map[string]string{
		"module.site.t_bucket.this": "", "module.site.t_policy.this": "", "t_a.user": "module.site.t_bucket.this",
		"module.site.module.logs.t_file.file": "module.site.t_bucket.this",
	})
	equal(t, source.Describe().Calls, []*program.Call{
		{Name: "module.site", Source: "./parts/site"},
		{Name: "module.site.module.logs", Source: "../logs", Dependencies: []string{"module.site.t_bucket.this"}},
	})
	calls := map[string]string{}
	for _, r := range source.Describe().Resources {
		calls[r.Name] = strings.Join(r.Calls, " ")
	}
	equal(t, calls, map[string]string{
		"module.site.t_bucket.this": "module.site", "module.site.t_policy.this": "module.site", "t_a.user": "module.site",
		"module.site.module.logs.t_file.file": "module.site module.site.module.logs",
	})

	const bucket, odd = `module.site["eu"].t_bucket.this`, `module.site["a\"].b"]`
	applied := must(deploy(source, false))
	equal(t, len(applied.desired), 7)
	equal(t, applied.desired[bucket].Inputs.String(), `{"name":"dev-eu@parts/site","size":7}`)
	of, _ := applied.desired[odd+".module.logs[1].t_file.file"].Inputs.Field("of")
	equal(t, of.Text(), odd+".t_bucket.this/1")
	equal(t, applied.outputs.String(), fmt.Sprintf(`{"eu":{"id":%q,"logs":[%q,%q],"policy":null}}`, bucket, bucket+"/0", bucket+"/1"))
	given, _ := applied.CallInputs("module.site").Field(`module.site["eu"]`)
	equal(t, given.String(), `{"name":"dev-eu"}`)

	address, _ := program.ParseAddress(bucket)
	equal(t, must(deploy(source, true)).desired["t_a.user"].Origins, map[string]program.Origin{
		"x": {Sources: []program.Reference{{Address: address, Path: resource.Path{resource.Key("id")}}}, Exact: true},
	})
	at := applied.Locate(address, resource.Path{resource.Key("name")})
	equal(t, fmt.Sprint(at.File, ":", at.Line, " ", at.Text[at.Start:at.End]), `parts/site/Codeinfra.yaml:6 "${full}"`)
	equal(t, applied.Locate(source.Describe().Calls[1].Address(), nil).Line, 8)
}

func TestTwoComponentsFeedEachOther(t *testing.T) {
	const part = `config: {peer: {}}
resources: {group: {type: t_group}, rule: {type: t_rule, properties: {peer: "${config.peer}"}}}
outputs: {group: "${group.id}", rule: "${rule.id}"}`
	const calls = "  a: {component: ./c, properties: {peer: '${b[0].%s}'}}\n" +
		"  b: {component: ./c, count: 1, properties: {peer: '${a.%[1]s}'}}"
	applied := must(apply(tree(t, fmt.Sprintf(calls, "group"), "c", part)))
	equal(t, applied.desired["module.a.t_rule.rule"].Inputs.String(), `{"peer":"module.b[0].t_group.group"}`)
	_, err := describe(tree(t, fmt.Sprintf(calls, "rule"), "c", part))
	contains(t, err, "module.a.rule -> module.a.config.peer -> module.b.outputs.rule -> module.b.rule -> ")
}

func TestDependenciesThroughCalls(t *testing.T) {
	description := must(describe(tree(t, `  first: {type: t_a}
  size: {type: t_a}
  given: {type: t_a}
  c: {component: ./c, count: "${size.n}", properties: {x: "${given.id}"}, options: {dependsOn: first}}
  last: {type: t_a, options: {dependsOn: c}}
  constant: {type: t_a, properties: {x: "${c[0].one}"}}`, "c", `config: {x: {}}
resources: {r: {type: t_a}}
data:
  plain: {type: t_a, properties: {x: "${config.x}", y: "${r.id}"}}
  checked: {type: t_a, properties: {x: "${config.x}"}, preconditions: [{condition: true, message: m}]}
outputs: {one: 1}`)))
	equal(t, dependencies(description), map[string]string{
		"t_a.first": "", "t_a.size": "", "t_a.given": "", "t_a.constant": "t_a.first t_a.size", "module.c.t_a.r": "t_a.first t_a.size",
		"module.c.data.t_a.plain":   "module.c.t_a.r t_a.first t_a.given t_a.size",
		"module.c.data.t_a.checked": "t_a.first t_a.given t_a.size",
		"t_a.last":                  "module.c.data.t_a.checked module.c.data.t_a.plain module.c.t_a.r t_a.first t_a.size",
	})
	readsAfter := map[string]string{}
	for _, r := range description.Resources {
		if r.Address.Data {
			readsAfter[r.Address.Name] = strings.Join(r.ReadsAfter, " ")
		}
	}
	equal(t, readsAfter, map[string]string{"plain": "module.c.t_a.r t_a.first", "checked": "t_a.first t_a.given t_a.size"})
}

func TestValuesFollowALaterPublish(t *testing.T) {
	e := must(load(tree(t, `  a: {type: t_a}
  c: {component: ./c, forEach: "${a.all}", properties: {x: "${each.value}${id}"}}
locals: {id: "${a.id}"}
outputs: {c: "${c}"}`, "c", "config: {x: {}}\nlocals: {y: '${config.x}'}\noutputs: {y: '${y}'}"), Loader{})).Evaluate(nil)
	equal(t, must(e.Outputs()).String(), `{"c":"(known after apply)"}`)
	for published, want := range map[string]string{
		`{"id": "1", "all": {"k": "v"}}`: `{"c":{"k":{"y":"v1"}}}`,
		`{"id": "2", "all": {"k": "w"}}`: `{"c":{"k":{"y":"w2"}}}`,
		`{"id": "2", "all": {}}`:         `{"c":{}}`,
	} {
		e.Publish(plan.Address{Type: "t_a", Name: "a"}, must(resource.ParseJSON([]byte(published))))
		equal(t, must(e.Outputs()).String(), want)
	}
}

func TestInputs(t *testing.T) {
	for _, c := range []struct{ declared, given, want string }{
		{"{}", "{x: [1]}", "[1]"},
		{"{type: string}", "{x: 1.30}", `"1.30"`},
		{"{type: number}", "{x: '2'}", "2"},
		{"{type: 'set(string)'}", "{x: [b, a, b]}", `["a","b"]`},
		{"{default: '${path.component}'}", "{}", `"c"`},
		{"{default: 1}", "{x: null}", "null"},
		{"{default: null}", "{}", "null"},
		{"{default: 1, nullable: false}", "{x: null}", "1"},
		{"{secret: true}", "{x: hunter2}", `"(sensitive)"`},
		{"{type: 'map(string)'}", "{x: {a: '${config.password}', b: 1}}", `{"a":"(sensitive)","b":"1"}`},
		{"{nullable: false}", "{x: null}", "Codeinfra.yaml:5: module.c: the input x cannot be null"},
		{"{type: list}", "{x: {}}", "Codeinfra.yaml:5: module.c: the input x must be a list"},
		{"{type: number}", "{x: '${config.password}'}", "the reason is not shown"},
		{"{type: number, secret: true}", "{x: hunter2}", "the input x must be a number"},
		{"{secret: true}", "{x: hunter2, y: 1}", `unknown input of c "y"`},
		{"{default: }", "{}", `the component c needs the input "x"`},
		{"{type: 'list(number)', default: [a]}", "{}", `c/Codeinfra.yaml:1: the default of "x" must be a list(number)`},
		{"{type: 'list(strng)'}", "{x: []}", "invalid type"},
	} {
		t.Run(c.declared+c.given, func(t *testing.T) {
			applied, err := apply(tree(t, "  c: {component: ./c, properties: "+c.given+"}\noutputs: {x: '${c.x}'}",
				"c", "config: {x: "+c.declared+"}\noutputs: {x: '${config.x}'}"))
			if err == nil {
				equal(t, applied.outputs.String(), `{"x":`+c.want+"}")
				return
			}
			contains(t, err, c.want)
			showsNoSecret(t, err)
		})
	}
}

func showsNoSecret(t *testing.T, err error) {
	t.Helper()
	for _, err := range diag.Split(err) {
		if shown := fmt.Sprintf("%+v", *err); strings.Contains(shown, "hunter2") {
			t.Error(shown)
		}
	}
}

func TestConfigWithConstraints(t *testing.T) {
	dir := folder(t, `name: p
config:
  zones: {type: "list(object({name = string, size = optional(number, 1)}))"}
  free: {type: any, default: null}
  size: {type: number, default: 1, validations: [{condition: "${config.size <= length(config.zones)}", message: too large}]}
outputs: {all: "${[config.zones, config.free]}"}`)
	write(t, dir, devFile, "config: {zones: [{name: 1.30}]}")
	for flag, want := range map[string]string{
		"size=1":         `{"all":[[{"name":"1.30","size":1}],null]}`,
		"free=1":         `{"all":[[{"name":"1.30","size":1}],"1"]}`,
		"free=[1]":       `{"all":[[{"name":"1.30","size":1}],[1]]}`,
		"zones=[{n: 1}]": `the config "zones" must be a list(object({name=string,size=number})), and the value from --config is not`,
		"size=2":         "Codeinfra.yaml:5: config.size is not valid: too large",
	} {
		name, value, _ := strings.Cut(flag, "=")
		source, err := load(dir, Loader{Config: map[string]string{name: value}})
		var outputs resource.Value
		if err == nil {
			outputs, err = source.Evaluate(nil).Outputs()
		}
		if err == nil {
			equal(t, outputs.String(), want)
		} else {
			contains(t, err, want)
		}
	}
}

func TestConditions(t *testing.T) {
	const (
		validated = "config:\n  x: {validations: [{condition: '${config.x == \"ok\"}', message: 'got ${config.x}'}]}\n"
		plain     = "config: {x: {}}\nresources:\n  r:\n    type: t_a\n    count: 1\n    properties: {x: '${config.x}'}\n"
	)
	for component, want := range map[string]string{
		validated: "c/Codeinfra.yaml:2: module.c: config.x is not valid: got t_a.a; it is set at Codeinfra.yaml:6",
		validated + "resources: {r: {type: t_a, properties: {x: '${try(config.x, 1)}'}}}": "config.x is not valid",
		strings.Replace(validated, "{validations", "{secret: true, validations", 1):       "its message cannot be shown",
		plain + "    preconditions: [{condition: '${config.x == \"ok\"}', message: 'no ${count.index}'}]": "c/Codeinfra.yaml:7: " +
			"module.c.t_a.r[0]: a precondition fails: no 0",
		plain + "    postconditions: [{condition: '${self.x == \"ok\"}', message: '${self.id}'}]": "postcondition fails: module.c.t_a",
		plain + "    postconditions: [{condition: '${self.id}', message: m}]":                     "must be true or false, and is a string",
	} {
		source := must(load(tree(t, "  a: {type: t_a}\n  c: {component: ./c, properties: {x: '${a.id}'}}", "c", component), Loader{}))
		if _, err := deploy(source, true); err != nil {
			t.Errorf("a condition that is unknown must pass: %v", err)
		}
		_, err := deploy(source, false)
		contains(t, err, want)
	}
}

func TestErrorsInComponents(t *testing.T) {
	for _, c := range []struct{ body, component, want string }{
		{"  c: {component: ./d}", "", "Codeinfra.yaml:5: there is no d/Codeinfra.yaml"},
		{"  c: {component: /c}", "", "a relative path"},
		{"  c: {component: ./c, type: t_a}", "", "both a type and a component"},
		{"  c: {component: ./c}", "resources: {up: {component: ..}}", "c/Codeinfra.yaml:1: a component cannot call itself: . -> c -> ."},
		{"  c: {component: ./c}", "\nresource: {}", `c/Codeinfra.yaml:2: unknown key "resource"`},
		{"  c: {component: ./c}", "outputs: {x: '${config.env}'}", `c/Codeinfra.yaml:1: unknown config "env"`},
		{"  c: {component: ./c}", "outputs: {'${1}': 1}", "must be written out"},
		{"  c: {component: ./c}", "runtime: rust", `unknown runtime "rust"`},
		{"  c: {component: ./c}", "runtime: go\nlocals: {}", "the code declares the locals"},
		{"  c: {component: ./c, properties: '${{}}'}", "", "must be written out"},
		{"  c: {component: ./c}\noutputs: {x: '${c.ulr}'}", "outputs: {url: 1}", `Codeinfra.yaml:6: unknown output of c "ulr"`},
		{"  c: {component: ./c}\noutputs: {x: '${c::url()}'}", "", "has no methods"},
		{"  c: {component: ./c, count: '${length(c)}'}", "", "dependency cycle"},
		{"  c: {component: ./c, options: {ignoreChanges: a}}", "", "a component's call cannot have the option ignoreChanges"},
		{"  c: {component: ./c}\n  a: {type: t_a, options: {parent: c}}", "", `"c" is a component`},
		{"  c: {component: ./c, count: -1}", "", "count must be a whole number"},
		{"  a: {type: t_a}\n  b: {type: t_a, name: a}", "", `t_a.a is also the address of "a" at line 5`},
		{"  a: {type: t_a}\nlocals: {a: 1}", "", `"a" is also the name of the local at line 6`},
		{"locals: {a: '${b}', b: '${a}'}", "", "dependency cycle: a -> b -> a"},
		{"locals: {a: '${[][0]}'}\noutputs: {x: '${try(a, 1)}'}", "", "Codeinfra.yaml:5: "},
		{"locals: {a: 1}\noutputs: {x: '${local.a}'}", "", "A local is referred to by its name alone"},
		{"outputs: {x: '${self.id}'}", "", "only in a postcondition"},
		{"  a: {type: t_a, preconditions: [{condition: a > 1, message: m}]}", "", "write an expression inside"},
		{"  a: {type: t_a, preconditions: [{condition: true}]}", "", "expected the keys condition and message"},
		{"moved: [{from: a, to: t_a.b}]", "", "expected the address"},
		{"moved: [{from: module.a, to: t_a.b}]", "", "only to a resource"},
		{"moved: [{from: t_b.a, to: t_a.b}]", "", "cannot change the type"},
		{"outputs: {x: '${provider::u::upper(1)}'}", "", `unknown provider "u"`},
		{"outputs: {x: '${try(provider::t::uper(1), 1)}'}", "", `did you mean "upper"?`},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, err := apply(tree(t, c.body, "c", c.component))
			contains(t, err, c.want)
		})
	}
}

func TestProvidersOfComponents(t *testing.T) {
	const root = "name: p\nproviders: {t: {source: x/t, version: '>= 1'}, west: {source: x/t}}\nresources:\n  c: {component: ./c%s}"
	const user = "\nresources: {r: {type: t_a, properties: {x: '${provider::t::name()}'}}}"
	for _, c := range []struct{ call, component, want string }{
		{"", user, "t x/t >= 1"},
		{"", "providers: {t: {source: example.com/x/t, version: '< 3'}}" + user, "t x/t >= 1, < 3"},
		{", options: {providers: {t: west}}", user, "west x/t "},
		{", options: {providers: {t: west}}", "resources: {inner: {component: ../inner}}", "west x/t "},
		{", options: {providers: {t: west}}", "providers: {t: {source: x/t, version: '2'}}" + user, "west x/t 2"},
		{"", "providers: {t: {source: x/t, config: {}}}" + user, "module.c.t x/t "},
		{"", "providers: {u: {source: x/u}}\nresources: {r: {type: u_a, properties: {x: '${provider::u::name()}'}}}", "u x/u "},
		{", count: 1", "providers: {t: {source: x/t, config: {}}}", "cannot have a config"},
		{", options: {providers: {tt: west}}", user, `unknown provider of c "tt"`},
		{", options: {providers: {t: west}}", "providers: {t: {source: x/t, config: {}}}", `configures its provider "t" itself`},
		{"", "providers: {replica: {source: x/t}}", `needs the provider "replica"`},
		{"", "providers: {t: {source: y/t}}", `needs y/t as its provider "t", and gets x/t`},
	} {
		t.Run(c.want, func(t *testing.T) {
			dir := tree(t, "", "c", c.component, "inner", user)
			write(t, dir, program.FileName, fmt.Sprintf(root, c.call))
			source, err := load(dir, Loader{})
			if err != nil {
				contains(t, err, c.want)
				return
			}
			description := source.Describe()
			p := description.Providers[slices.IndexFunc(description.Providers, func(p *program.Provider) bool {
				return p.Name == description.Resources[0].Provider
			})]
			equal(t, p.Name+" "+p.Source+" "+p.Version, c.want)
			applied := must(deploy(source, false))
			equal(t, slices.Collect(maps.Values(applied.desired))[0].Inputs.String(), `{"x":"`+p.Name+`"}`)
			equal(t, must(applied.ProviderConfig(p.Name)).String(), "{}")
		})
	}
}

func TestMovesAndAliasesOfCalls(t *testing.T) {
	description := must(describe(tree(t, "  c: {component: ./c, forEach: [a], options: {aliases: [old, {a: 'older[0]'}]}}",
		"c", "moved: [{from: 't_a.a[0]', to: module.d.t_a.b}]")))
	var got []string
	for _, move := range description.Moves {
		got = append(got, fmt.Sprint(move.Module, "|", move.From.Module, "|", move.To.Module, "|", move.At.File, ":", move.At.Line))
	}
	equal(t, got, []string{
		"|module.old|module.c|Codeinfra.yaml:5", `|module.older[0]|module.c["a"]|Codeinfra.yaml:5`, "module.c||module.d|c/Codeinfra.yaml:1",
	})
}

func TestSecretsThroughComponents(t *testing.T) {
	applied := must(apply(tree(t, `  c: {component: ./c, properties: {x: hunter2, y: "${config.password}"}}
outputs: {x: "${c.x}", y: "${c.y}"}`, "c", `config: {x: {secret: true}, y: {}}
locals: {shown: "${nonsensitive(length(config.y))}"}
outputs: {x: "${config.x}", y: "${shown}"}`)))
	equal(t, applied.outputs.String(), `{"x":"(sensitive)","y":7}`)
	equal(t, applied.MarkedOutputs().String(), `{"x":"(sensitive)","y":"(sensitive)"}`)
	equal(t, applied.CallInputs("module.c").String(), `{"module.c":{"x":"(sensitive)","y":"(sensitive)"}}`)
	if line := applied.Locate(plan.Address{Type: "module", Name: "c"}, nil).Text; line == "" || strings.Contains(line, "hunter2") {
		t.Errorf("the call's line is %q", line)
	}
}

func TestDigestCoversComponents(t *testing.T) {
	digestOf := func(component string) string {
		return must(load(tree(t, "  c: {component: ./c}", "c", component), Loader{})).Describe().Digest
	}
	equal(t, digestOf("# a"), digestOf("# a"))
	equal(t, digestOf("# a") == digestOf("# b"), false)
}

func TestLimitsOfComponents(t *testing.T) {
	chain := func(depth int, text string) string {
		var files []string
		for i := range depth {
			files = append(files, fmt.Sprint("c", i), fmt.Sprintf(text, i+1))
		}
		return tree(t, "  c: {component: ./c0}", append(files, fmt.Sprint("c", depth), "")...)
	}
	must(describe(chain(maxDepth-1, "resources: {a: {component: ../c%d}}")))
	_, err := describe(chain(maxDepth, "resources: {a: {component: ../c%d}}"))
	contains(t, err, "deeper than the limit")
	if testing.Short() {
		return
	}
	_, err = describe(chain(maxDepth-1, "resources: {a: {component: ../c%d}, b: {component: ../c%[1]d}}"))
	contains(t, err, "passes the limit")
	doubling := fmt.Sprintf("outputs: {x: '${l60}'}\nlocals:\n  l0: %s\n", strings.Repeat("x", 64_000))
	for i := range 60 {
		doubling += fmt.Sprintf("  l%d: ['${l%d}', '${l%[2]d}']\n", i+1, i)
	}
	_, err = apply(tree(t, doubling))
	contains(t, err, "more than the limit")
}

func TestPathAsAWholeHasOnlyRoot(t *testing.T) {
	applied, err := apply(tree(t, "  c: {component: ./c}\noutputs: {whole: '${path}', own: '${path.component}', c: '${c.x}'}",
		"c", `outputs: {x: '${path["component"]}'}`))
	if err != nil {
		t.Fatal(err)
	}
	equal(t, applied.outputs.String(), `{"c":"c","own":".","whole":{"root":"."}}`)
}
