package evaluator

import (
	"context"
	"fmt"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program/definition"
)

// recorder is a runtime whose code declares one resource r, with all inputs as its properties, and has the method join.
type recorder struct{ log []string }

var codeLine = definition.Line{File: "c/main.go", Line: 7}

func template(text string) *definition.Value {
	return &definition.Value{Kind: definition.Template, At: codeLine, Text: text}
}

func (r *recorder) Run(ctx context.Context, request definition.Request) (*definition.Body, error) {
	return must(r.Construct(ctx, request)).Body(), nil
}

func (r *recorder) Construct(_ context.Context, request definition.Request) (definition.Component, error) {
	r.log = append(r.log, fmt.Sprint(request.Folder, " ", request.Address, " ", request.Config))
	return r, nil
}

func (*recorder) Body() *definition.Body {
	return &definition.Body{Resources: []*definition.Resource{{
		Key: definition.Name{Text: "r", At: codeLine}, Type: definition.Name{Text: "t_a", At: codeLine}, Properties: template("${config}"),
		Options: []definition.Entry{{
			Name:  definition.Name{Text: "ignoreChanges", At: codeLine},
			Value: &definition.Value{At: codeLine, Constant: resource.List(resource.String("x"))},
		}},
	}}}
}

func (r *recorder) Call(_ context.Context, name string, _ int) (*definition.Method, error) {
	if r.log = append(r.log, name); name != "join" {
		return nil, fmt.Errorf("there is no method %s", name)
	}
	return &definition.Method{Parameters: []string{"part"}, Value: template("${r.id}/${part}")}, nil
}

func (r *recorder) Close() error {
	r.log = append(r.log, "closed")
	return nil
}

func (r *recorder) loader(dir string) Loader {
	l := loaderOf(dir)
	l.Runtimes = map[string]func() definition.Runtime{"test": func() definition.Runtime { return r }}
	return l
}

const coded = "runtime: test\nconfig: {x: {}, y: {default: 1, validations: [{condition: '${config.y > 0}', message: too small}]}}"

func TestComponentOfAnotherRuntime(t *testing.T) {
	dir := tree(t, `  a: {type: t_a}
  one: {component: ./c, properties: {x: ["${name}", "${a.id}", "${config.password}"]}}
  many: {component: ./c, count: 2, properties: {x: "${count.index}", y: 2}}
  user: {type: t_a, properties: {x: "${[one::join(a.id), one::join(config.password)]}"}}
locals: {name: "${upper(config.env)}"}
outputs: {url: '${one::join("x")}'}`, "c", coded)
	r := &recorder{}
	must(r.loader(dir).Describe())
	equal(t, r.log, nil)
	source := must(r.loader(dir).Load(t.Context()))
	equal(t, r.log, []string{
		`c module.one {"x":["DEV","(known after apply)","(sensitive)"],"y":1}`, "join", `c module.many {"x":"(known after apply)","y":2}`,
		"closed",
	})
	equal(t, dependencies(source.Describe())["t_a.user"], "module.one.t_a.r t_a.a")
	applied := must(deploy(source, false))
	equal(t, applied.desired["module.many[1].t_a.r"].Inputs.String(), `{"x":1,"y":2}`)
	equal(t, applied.desired["t_a.user"].Inputs.String(), `{"x":["module.one.t_a.r/t_a.a","(sensitive)"]}`)

	one := must(applied.Expand("module.one.t_a.r"))[0]
	equal(t, must(applied.Outputs()).String(), `{"url":"module.one.t_a.r/x"}`)
	applied.Publish(one, object("id", resource.String("later")))
	equal(t, must(applied.Outputs()).String(), `{"url":"later/x"}`)
	equal(t, applied.Locate(one, resource.Path{resource.Key("x")}), codeLine.Location())
}

func TestProgramOfAnotherRuntime(t *testing.T) {
	r := &recorder{}
	l := r.loader(folder(t, "name: p\nproviders: {t: {source: x/t}, late: {source: x/t, config: {id: '${r.id}'}}}\n"+coded))
	equal(t, len(must(l.Describe()).Providers), 2)
	_, err := l.Load(t.Context())
	contains(t, err, `the config "x" has no value`)
	equal(t, r.log, nil)
	l.Config = map[string]string{"x": "v"}
	equal(t, must(l.Load(t.Context())).Describe().Providers[1].Dependencies, []string{"t_a.r"})
	equal(t, r.log, []string{`.  {"x":"v","y":1}`, "closed"})
}

func TestErrorsOfAnotherRuntime(t *testing.T) {
	const call = "  c: {component: ./c, properties: {x: 1}}\n"
	for body, want := range map[string]string{
		"  c: {component: ./c, properties: {x: 1, y: 0}}":                      "config.y is not valid: too small",
		"  c: {component: ./c, properties: {x: '${l}'}}\nlocals: {l: '${l}'}":  "dependency cycle: l -> l",
		"  c: {component: ./c, properties: {x: '${c::join(1)}'}}":              "dependency cycle",
		"  c: {component: ./c, count: 1}\noutputs: {x: '${c::join(1)}'}":       "its methods cannot be called",
		call + "outputs: {x: '${c::split(1)}'}":                                "Codeinfra.yaml:6: there is no method split",
		call + "outputs: {x: '${c::join()}'}":                                  "takes 1 arguments, and gets 0",
		call + "outputs: {x: '${try(c::join([]), 1)}'}":                        "c/main.go:7: ",
		call + "outputs: {x: '${c::join(1)}', y: '${c::join(config.env, 2)}'}": "gets 2 arguments here, and 1 at line 6",
	} {
		source, err := new(recorder).loader(tree(t, body, "c", coded)).Load(t.Context())
		if err == nil {
			_, err = deploy(source, false)
		}
		contains(t, err, want)
	}
}
