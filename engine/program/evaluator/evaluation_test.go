package evaluator

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
)

func evaluate(t testing.TB, body string) program.Evaluation {
	t.Helper()
	return must(load(folder(t, header+body), Loader{})).Evaluate(nil)
}

func TestForEach(t *testing.T) {
	e := evaluate(t, `  a: {type: t_a, forEach: [z, 'q"'], options: {import: "id-${each.value}"}}
  b: {type: t_a, forEach: "${a}", properties: {"${each.key}": "${each.value.id}"}}
outputs: {keys: "${keys(b)}"}`)
	a := must(e.Expand("t_a.a"))
	equal(t, fmt.Sprint(a), `[t_a.a["q\""] t_a.a["z"]]`)
	equal(t, must(e.Desire(a[1])).ImportID, "id-z")
	for _, address := range a {
		e.Publish(address, object("id", unknown))
	}
	b := must(e.Expand("t_a.b"))
	equal(t, must(e.Desire(b[1])).Origins,
		map[string]program.Origin{
			"z": {Sources: []program.Reference{{Address: a[1], Path: resource.Path{resource.Key("id")}}}, Exact: true},
		})
	equal(t, must(e.Outputs()).String(), `{"keys":["q\"","z"]}`)

	_, err := e.Desire(plan.Address{Type: "t_a", Name: "b", Key: `["other"]`})
	contains(t, err, "no instance")
}

func TestEachValueFollowsALaterPublish(t *testing.T) {
	e := evaluate(t, "  a: {type: t_a}\n  b: {type: t_a, forEach: {k: '${a.id}'}, properties: {x: '${each.value}'}}")
	a := must(e.Expand("t_a.a"))[0]
	e.Publish(a, object("id", unknown))
	b := must(e.Expand("t_a.b"))[0]
	e.Publish(a, object("id", resource.String("i")))
	equal(t, must(e.Desire(b)).Inputs.String(), `{"x":"i"}`)
}

func TestInstancesShareOnlyWhatIsTheSameForAll(t *testing.T) {
	e := evaluate(t, `  a: {type: t_a}
  b:
    type: t_a
    count: 2
    properties:
      x: ${[upper(a.id), max(count.index), [for v in [1, 2]:max(v, count.index)], [[1, 2]][*][abs(count.index)]]}`)
	a, b := must(e.Expand("t_a.a"))[0], must(e.Expand("t_a.b"))
	e.Publish(a, object("id", resource.String("i")))
	equal(t, must(e.Desire(b[0])).Inputs.String(), `{"x":["I",0,[1,2],[1]]}`)
	equal(t, must(e.Desire(b[1])).Inputs.String(), `{"x":["I",1,[1,2],[2]]}`)
	e.Publish(a, object("id", resource.String("j")))
	equal(t, must(e.Desire(b[1])).Inputs.String(), `{"x":["J",1,[1,2],[2]]}`)
}

func TestInstancesAndImportsMustBeVisible(t *testing.T) {
	for fields, want := range map[string]string{
		`count: "${a.n}"`:                         "count is not known until apply: it waits for t_a.a.n",
		`count: "${length(config.password)}"`:     "count cannot be secret",
		`count: 1.5`:                              "whole number",
		`count: -1`:                               "whole number",
		`forEach: ["${a.id}"]`:                    "an item of forEach is not known",
		`forEach: ["${config.password}"]`:         "cannot be secret",
		`forEach: {"${config.password}": 1}`:      "forEach cannot be secret",
		`forEach: [x, x]`:                         `has "x" twice`,
		`forEach: [1]`:                            "has a number in it",
		`forEach: x`:                              "is a string",
		`options: {import: "${a.id}"}`:            "the import id is not known",
		`options: {import: "${config.password}"}`: "the import id cannot be secret",
		`properties: "${a.all}"`:                  "the set of keys is not known",
		`properties: "${[1]}"`:                    "expected a map",
	} {
		e := evaluate(t, "  a: {type: t_a}\n  b: {type: t_a, "+fields+"}")
		addresses, err := e.Expand("t_a.b")
		if err == nil {
			_, err = e.Desire(addresses[0])
		}
		contains(t, err, program.FileName+":6: ")
		contains(t, err, want)
	}
}

func TestPublishWithoutExpand(t *testing.T) {
	e := evaluate(t, `  a: {type: t_a, count: 9}
  b: {type: t_a, forEach: [x]}
  c: {type: t_a, count: 1}
outputs: {a: '${a}', b: '${b}', c: '${c}'}`)
	for _, address := range []plan.Address{
		{Name: "a", Key: "[1]"}, {Name: "a", Key: `["k"]`}, {Name: "b", Key: `["k"]`}, {Name: "removed"},
	} {
		address.Type = "t_a"
		e.Publish(address, resource.Int(1))
	}
	equal(t, must(e.Outputs()).String(), `{"a":["(known after apply)",1],"b":{"k":1},"c":"(known after apply)"}`)
}

// A destroy expands nothing, and must still be able to configure a provider from such a list.
func TestResourceWithoutInstancesIsKnownWithoutExpand(t *testing.T) {
	e := evaluate(t, "  a: {type: t_a}\n  b: {type: t_a, count: '${a.n}'}\noutputs: {ids: '${b[*].id}'}")
	equal(t, must(e.Outputs()).String(), `{"ids":"(known after apply)"}`)
	e.Publish(plan.Address{Type: "t_a", Name: "a"}, object("n", resource.Int(0)))
	equal(t, must(e.Outputs()).String(), `{"ids":[]}`)
}

func TestProviderConfig(t *testing.T) {
	e := must(load(folder(t, everyOption), Loader{Config: map[string]string{"required": "[]"}})).Evaluate(nil)
	e.Publish(plan.Address{Data: true, Type: "t_login", Name: "login"}, object("token", resource.String("k")))
	equal(t, must(e.ProviderConfig("east")).String(), `{"token":"k"}`)
	equal(t, must(e.ProviderConfig("t")).String(), `{}`)
	equal(t, must(e.Outputs()).String(), `{"token":"k"}`)
}

func counted(n int) string {
	return fmt.Sprintf(`  other: {type: t_a, count: %d}
  user:
    type: t_a
    count: ${length(other)}
    properties: {x: '${other[count.index].id}', y: '${element(other[*].id, count.index)}'}`, n)
}

// called is counted with each instance in a component of its own, which the folder c holds.
func called(n int) string {
	return fmt.Sprintf(`  other: {component: ./c, count: %d, properties: {x: 1, y: 1}}
  user:
    component: ./c
    count: ${length(ids)}
    properties: {x: '${other[count.index].id}', y: '${element(ids, count.index)}${length(other[*].id)}'}
    options: {protect: '${count.index > 0}'}
locals: {ids: '${other[*].id}'}`, n)
}

const calledComponent = `config: {x: {type: string}, y: {validations: [{condition: '${config.y != ""}', message: m}]}}
resources:
  r: {type: t_a, properties: {x: '${config.x}', y: '${config.y}'}, postconditions: [{condition: '${self.id != ""}', message: m}]}
outputs: {id: '${r.id}'}`

// throughLocals is chained with a local between each resource and the next.
func throughLocals(n int) string {
	var resources, locals strings.Builder
	for i := range n {
		fmt.Fprintf(&resources, "  r%d: {type: t_a, properties: {x: '${l%[1]d}'}}\n", i)
		fmt.Fprintf(&locals, "  l%d: '${r%d.id}'\n", i+1, i)
	}
	return resources.String() + "locals:\n  l0: 1\n" + locals.String()
}

func chained(n int) string {
	var text strings.Builder
	text.WriteString("  r0: {type: t_a}\n")
	for i := 1; i < n; i++ {
		fmt.Fprintf(&text, "  r%d: {type: t_a, properties: {x: '${r%d.id}'}}\n", i, i-1)
	}
	return text.String()
}

// walk loads a program and takes the instances of each resource in parallel.
func walk(dir string) {
	source := must(load(dir, Loader{}))
	e := source.Evaluate(nil)
	for _, r := range source.Describe().Resources {
		var group sync.WaitGroup
		for _, address := range must(e.Expand(r.Name)) {
			group.Go(func() {
				must(e.Desire(address))
				e.Publish(address, object("id", unknown))
				must(0, e.CheckPostconditions(address))
			})
		}
		group.Wait()
	}
	must(e.Outputs())
}

func TestAllocationsGrowLinearly(t *testing.T) {
	if testing.Short() {
		t.Skip("evaluates thousands of resources")
	}
	for _, shape := range []func(int) string{counted, chained, called, throughLocals} {
		allocations := func(n int) float64 {
			dir := tree(t, shape(n), "c", calledComponent)
			return testing.AllocsPerRun(1, func() { walk(dir) })
		}
		if small, large := allocations(100), allocations(1000); large > 12*small {
			t.Errorf("ten times the program takes %.1f times the allocations", large/small)
		}
	}
}

func BenchmarkWalk(b *testing.B) {
	for name, shape := range map[string]func(int) string{"count": counted, "chain": chained, "call": called, "local": throughLocals} {
		for _, n := range []int{1000, 10000} {
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				dir := tree(b, shape(n), "c", calledComponent)
				for b.Loop() {
					walk(dir)
				}
			})
		}
	}
}

func TestFilesAreReadOnceARun(t *testing.T) {
	dir := folder(t, header+`outputs: {x: "${file(\"src/a\")}", y: "${fileArchive(\"src\")}"}`)
	write(t, dir, "src/a", "before")
	source := must(load(dir, Loader{}))
	before := must(source.Evaluate(nil).Outputs())
	write(t, dir, "src/a", "after")
	equal(t, must(source.Evaluate(nil).Outputs()).String(), before.String())
}

func TestErrorNamesTheLineAndTheInstance(t *testing.T) {
	e := evaluate(t, "  a: {type: t_a}\n  b: {type: t_a, count: 1, properties: {x: '${a.nmae}'}}")
	e.Publish(must(e.Expand("t_a.a"))[0], object("name", resource.String("n")))
	_, err := e.Desire(must(e.Expand("t_a.b"))[0])
	contains(t, err, `Codeinfra.yaml:6: t_a.b[0]: unknown attribute "nmae"; did you mean "name"?`)
}

func TestStackAndPathVariables(t *testing.T) {
	e := evaluate(t, "outputs: {x: '${stack.project}/${stack.name}/${path.root}'}")
	equal(t, must(e.Outputs()).String(), `{"x":"p/dev/."}`)
}
