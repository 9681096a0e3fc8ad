package engine_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// components are those that the cases below can call. Each takes a name and a value.
var components = map[string]string{
	"site": `
  base: {type: cloud_volume, properties: {key: '${config.name}', value: '${config.value}'}}
  top: {type: cloud_volume, properties: {key: 'on-${base.id}', value: v}}
outputs: {id: '${base.id}'}`,
	"one": `
  base: {type: cloud_volume, properties: {key: '${config.name}', value: '${config.value}'}}`,
	"rider": `
  base: {type: cloud_volume, properties: {key: '${config.name}', value: '${config.value}'}}
  rider: {type: cloud_file, properties: {key: '${config.name}', value: v}, options: {deletedWith: base}}`,
	"outer": `
  inner: {component: ../one, count: 1, properties: {name: '${config.name}', value: '${config.value}'}}`,
	"renamed": `
  disk: {type: cloud_volume, properties: {key: '${config.name}', value: '${config.value}'}}
moved: [{from: cloud_volume.base, to: cloud_volume.disk}]`,
	"aliased": `
  disk: {type: cloud_volume, properties: {key: '${config.name}', value: '${config.value}'}, options: {aliases: [base]}}`,
	"guarded": `
  base: {type: cloud_volume, properties: {key: '${config.name}', value: v}, options: {protect: '${config.name == "a"}'}}`,
	"paired": `
  base: {type: cloud_volume, properties: {key: '${config.name}', value: v}}
  same: {type: cloud_file, properties: {key: shared, value: v}}`,
	"passing": `
  base: {type: cloud_volume, properties: {key: '${config.name}', value: v}}
outputs: {value: '${config.value}', id: '${base.id}'}`,
	"empty": ` {}
outputs: {value: '${config.value}'}`,
	"checked": `
  base:
    type: cloud_volume
    properties: {key: '${config.name}', value: v}
    postconditions: [{condition: '${self.id == "other"}', message: the id is wrong}]
  top: {type: cloud_volume, properties: {key: 'on-${base.id}', value: v}}`,
}

func writeComponent(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Join(dir, name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, name, "Codeinfra.yaml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func stackWithComponents(t *testing.T, packs []*pipeline.Pack) *stack {
	t.Helper()
	s := newStack(t, packs)
	for name, resources := range components {
		writeComponent(t, s.dir, name, "config: {name: {}, value: {default: v}}\nresources:"+resources)
	}
	return s
}

// each calls a component for each entry of a map from names to values.
func each(call, component, entries string, more ...string) string {
	return call + ": {component: ./" + component + ", forEach: {" + entries + "}, " +
		"properties: {name: '${each.key}', value: '${each.value}'}, " + strings.Join(more, ", ") + "}"
}

// single calls a component once, with the name a.
func single(call, component string, more ...string) string {
	return call + ": {component: ./" + component + ", properties: {name: a}, " + strings.Join(more, ", ") + "}"
}

// withMoves returns a resource followed by the program's moved section. Each move is "FROM TO".
func withMoves(resource string, moves ...string) []string {
	resource += "\nmoved:"
	for _, move := range moves {
		from, to, _ := strings.Cut(move, " ")
		resource += "\n- {from: '" + from + "', to: '" + to + "'}"
	}
	return []string{resource}
}

func tryComponentChanges(t *testing.T, changes map[string]change) {
	t.Helper()
	packs := noBadValues(t)
	for name, c := range changes {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := stackWithComponents(t, packs)
				if err := s.run(engine.Request{}, c.before...); err != nil {
					t.Fatal(err)
				}
				if s.expect(c); c.failure == "" && len(c.request.Targets) == 0 && c.request.Mode == "" {
					s.expect(change{after: c.after})
				}
			})
		})
	}
}

func TestInstancesOfAComponentAreIndependent(t *testing.T) {
	two, other := []string{each("m", "site", "a: v, b: v")}, declare("other", "setting", "k", "v")
	riders, guarded := []string{each("m", "rider", "a: v, b: v")}, []string{each("m", "guarded", "a: v, b: v")}
	tryComponentChanges(t, map[string]change{
		"one is replaced": {
			before: two, after: []string{each("m", "site", "a: w, b: v")},
			calls: `delete m["a"].top, delete m["a"].base, create m["a"].base, create m["a"].top`,
		},
		"one is removed": {before: two, after: []string{each("m", "site", "a: v")}, calls: `delete m["b"].top, delete m["b"].base`},
		"the call is removed": {
			before: []string{single("m", "site"), other, declare("user", "volume", "u", "${m.id}")}, after: []string{other},
			calls: "delete m.top + delete user, delete m.base",
		},
		"one is targeted": {
			before: []string{other}, after: two, request: engine.Request{Targets: []string{`module.m["b"].cloud_volume.top`}},
			calls: `create m["b"].base, create m["b"].top`,
		},
		"one is destroyed": {
			before: two, after: two, request: engine.Request{Mode: plan.ModeDestroy, Targets: []string{`module.m["b"].cloud_volume.base`}},
			calls: `delete m["b"].top, delete m["b"].base`,
		},
		"a bare name selects nothing inside": {
			before: two, after: two, request: engine.Request{Replace: []string{"base"}}, failure: "names no resource",
		},
		"deletedWith replaces in one": {
			before: riders, after: []string{each("m", "rider", "a: w, b: v")},
			calls: `delete m["a"].rider, delete m["a"].base, create m["a"].base, create m["a"].rider`,
		},
		"deletedWith spares a delete in one": {before: riders, after: []string{each("m", "rider", "b: v")}, calls: `delete m["a"].base`},
		"one is protected and another removed": {
			before: guarded, after: []string{each("m", "guarded", "a: v")}, calls: `delete m["b"].base`,
		},
		"protection outlives the instance": {before: guarded, after: []string{each("m", "guarded", "b: v")}, failure: "it is protected"},
		"protection outlives the call":     {before: guarded, after: []string{other}, failure: "it is protected"},
		"new protection stops a destroy": {
			before: []string{each("m", "one", "a: v")}, after: guarded, request: engine.Request{Mode: plan.ModeDestroy},
			failure: "it is protected",
		},
		"a call's protection is inherited": {
			before: []string{single("m", "outer", "options: {protect: true}")}, after: []string{other}, failure: "it is protected",
		},
		"a late postcondition stops dependants": {
			before: []string{other}, after: []string{other, single("m", "checked")}, calls: "create m.base", failure: "the id is wrong",
		},
	})
}

func TestMovesBetweenComponents(t *testing.T) {
	flat, one, two := declare("x", "volume", "a", "v"), single("m", "one"), each("m", "one", "a: v, b: v")
	tryComponentChanges(t, map[string]change{
		"into one":       {before: []string{flat}, after: withMoves(one, "cloud_volume.x module.m.cloud_volume.base")},
		"out of one":     {before: []string{one}, after: withMoves(flat, "module.m.cloud_volume.base cloud_volume.x")},
		"inside each":    {before: []string{two}, after: []string{each("m", "renamed", "a: v, b: v")}},
		"alias in each":  {before: []string{two}, after: []string{each("m", "aliased", "a: v, b: v")}},
		"alias of call":  {before: []string{two}, after: []string{each("n", "one", "a: v, b: v", "options: {aliases: [m]}")}},
		"count is added": {before: []string{single("m", "site")}, after: []string{single("m", "site", "count: 1")}},
		"a chain": {
			before: []string{one}, after: withMoves(each("o", "renamed", "a: v"), `module.n module.o["a"]`, "module.m module.n"),
		},
		"a call into a call": {before: []string{one}, after: withMoves(single("o", "outer"), "module.m module.o.module.inner[0]")},
		"and then replaced": {
			before: []string{single("m", "site")}, after: withMoves(each("n", "site", "a: w"), `module.m module.n["a"]`),
			calls: `delete n["a"].top, delete n["a"].base, create n["a"].base, create n["a"].top`,
		},
		"and then destroyed": {
			before: []string{single("m", "site")}, after: withMoves(single("n", "site"), "module.m module.n"),
			request: engine.Request{Mode: plan.ModeDestroy}, calls: "delete n.top, delete n.base",
		},
		"a renamed call is offered": {
			before: []string{single("m", "outer")}, after: []string{single("n", "outer")},
			failure: "`moved: [{from: 'module.m', to: 'module.n'}]`",
		},
		"a wrapped resource is offered": {
			before: []string{flat}, after: []string{one}, failure: "{from: 'cloud_volume.x', to: 'module.m.cloud_volume.base'}",
		},
		"a protected object to a misspelt key": {
			before: []string{declare("x", "volume", "x", "v", "options: {protect: true}"), two},
			after:  withMoves(two, `cloud_volume.x module.m["c"].cloud_volume.base`), failure: "it is protected",
		},
		"a cycle": {
			before: []string{one}, after: withMoves(flat, "module.m module.n", "module.n module.m"), failure: "cycle",
		},
		"from an instance that stays": {
			before: []string{each("m", "one", "a: v")}, after: withMoves(two, `module.m["a"] module.m["b"]`), failure: "still declares it",
		},
		"from one that stays to one in use": {
			before: []string{flat, declare("y", "volume", "b", "v")}, failure: "still declares it",
			after: append([]string{declare("x", "volume", "b", "w")},
				withMoves(declare("y", "volume", "c", "v"), "cloud_volume.y cloud_volume.x")...),
		},
		"through one that stays": {
			before: []string{one}, failure: "still declares it",
			after: append([]string{each("n", "one", "b: v")}, withMoves(single("o", "one"), "module.m module.n", "module.n module.o")...),
		},
		"from one that stays outside the targets": {
			before: []string{flat, each("m", "one", "b: v")}, request: engine.Request{Targets: []string{"module.m"}},
			after:   append([]string{flat}, withMoves(each("m", "one", "b: v"), "cloud_volume.x cloud_volume.y")...),
			failure: "still declares it",
		},
		"from one that stays in a refresh": {
			before: []string{flat}, after: withMoves(flat, "cloud_volume.x cloud_volume.y"),
			request: engine.Request{Mode: plan.ModeRefreshOnly}, failure: "still declares it",
		},
		"to an address in use": {
			before: []string{two}, after: withMoves(each("m", "one", "b: v"), `module.m["a"] module.m["b"]`), failure: "has another object",
		},
	})
}

func TestAMoveShowsInThePlanAndKeepsTheOrderOfDeletes(t *testing.T) {
	s, user := stackWithComponents(t, noBadValues(t)), declare("user", "volume", "u", "${m.id}")
	s.expect(change{after: []string{single("m", "site"), user}, calls: "create m.base, create m.top + create user"})
	// The run leaves user out, so only the move can tell it where its dependency has gone.
	after := append([]string{declare("user", "volume", "u", "${n.id}")}, withMoves(single("n", "site"), "module.m module.n")...)
	s.expect(change{after: after, request: engine.Request{Targets: []string{"module.n"}}})
	if got := s.previewed.Steps[0].Options.PreviousAddress; got != "module.m.cloud_volume.base" {
		t.Errorf("the step comes from %q", got)
	}
	if got := s.Snapshot().Resources[0].Dependencies; !slices.Equal(got, []string{"module.n.cloud_volume.base"}) {
		t.Errorf("user depends on %q", got)
	}
}

func TestAModulePolicyJudgesLateInputs(t *testing.T) {
	packs := packOf(t, `# METADATA
# title: No second object
# custom: {kind: module}
package test.p
deny contains "bad" if { input.properties.source == "./one"; input.properties.arguments.value in {"id-2", "bad"} }`)
	call := func(value string) string {
		return "m: {component: ./one, properties: {name: a, value: '" + value + "'}}"
	}
	source := func(key string) string { return declare("source", "volume", key, "v") }
	const refused = "refused by a policy"
	s := stackWithComponents(t, packs)
	s.expect(change{after: []string{source("s"), call("bad")}, failure: refused})
	s.expect(change{after: []string{source("s"), call("${source.id}")}, calls: "create source, create m.base"})
	// The call may yet be refused, so the object in it is not deleted ahead of its input.
	s.expect(change{after: []string{source("t"), call("${source.id}")}, failure: refused})
	s.expect(change{after: []string{source("s"), call("bad")}, request: engine.Request{Mode: plan.ModeDestroy},
		calls: "delete m.base, delete source"})

	s = stackWithComponents(t, packs)
	late := []string{declare("first", "volume", "f", "v"), declare("source", "volume", "s", "${first.id}"), call("${source.id}")}
	s.expect(change{after: late, calls: "create first, create source", failure: refused})
	step := s.previewed.Steps[2]
	if at, _ := step.Config.Locate(nil); step.ModuleSource != "./one" || at.File != "one/Codeinfra.yaml" ||
		!slices.Equal(at.Chain, []plan.Place{{File: "Codeinfra.yaml", Line: 6, Call: "module.m"}}) {
		t.Errorf("%s is from %q, at %+v", step.Address, step.ModuleSource, at)
	}
}

func TestADataSourceWaitsOnlyForItsOwnInstance(t *testing.T) {
	s := stackWithComponents(t, noBadValues(t))
	writeComponent(t, s.dir, "reader", `config: {name: {}, value: {}}
resources: {base: {type: cloud_volume, properties: {key: '${config.name}', value: '${config.value}'}}}
data:
  direct: {type: cloud_lookup, properties: {key: '${base.key}'}}
  input: {type: cloud_lookup, properties: {key: '${config.value}'}}`)
	resources := func(value string) []string {
		return []string{declare("source", "volume", "s", value), each("m", "reader", "a: "+value+", b: '${source.key}'")}
	}
	if err := cmp.Or(s.run(engine.Request{}, resources("v")...), s.run(engine.Request{}, resources("w")...)); err != nil {
		t.Fatal(err)
	}
	var deferred []string
	for _, step := range s.previewed.Steps {
		if step.Address.Data && step.Reason != "" {
			deferred = append(deferred, step.Address.String())
		}
	}
	if !slices.Equal(deferred, []string{`module.m["a"].data.cloud_lookup.direct`}) {
		t.Errorf("deferred: %q", deferred)
	}
}

// counted calls a component once for each of the names, which are single letters.
func counted(component, names string) []string {
	return []string{fmt.Sprintf(`m: {component: ./%s, count: %d, properties: {name: '${substr("%s", count.index, 1)}'}}`,
		component, len(names), names)}
}

func TestTheInstancesOfACountedCallShift(t *testing.T) {
	tryComponentChanges(t, map[string]change{
		"the first is removed": {before: counted("site", "abc"), after: counted("site", "bc"), calls: "delete m[0].top, delete m[0].base"},
		"one is put in front":  {before: counted("site", "ab"), after: counted("site", "zab"), calls: "create m[0].base, create m[0].top"},
		"two swap":             {before: counted("site", "ab"), after: counted("site", "ba")},
		"a call inside":        {before: counted("outer", "ab"), after: counted("outer", "b"), calls: "delete m[0].inner[0].base"},
		"with a needless move": {
			before: counted("one", "ab"), after: withMoves(counted("one", "b")[0], "module.m[1] module.m[0]"), calls: "delete m[0].base",
		},
	})
}

func TestAnObjectThatIsAlikeInAllInstancesShiftsWithItsOwn(t *testing.T) {
	s := stackWithComponents(t, noBadValues(t))
	if err := s.run(engine.Request{}, counted("paired", "abc")...); err != nil {
		t.Fatal(err)
	}
	s.expect(change{after: counted("paired", "cab")})
	from := map[string]string{"module.m[0]": "module.m[2]", "module.m[1]": "module.m[0]", "module.m[2]": "module.m[1]"}
	for _, step := range s.previewed.Steps {
		if !strings.HasPrefix(step.Options.PreviousAddress, from[step.Address.Module]) {
			t.Errorf("%s comes from %q", step.Address, step.Options.PreviousAddress)
		}
	}
}

// followAdvice runs the `state mv` commands in the hints of an error, and returns the moved entries in them, as withMoves takes them.
func (s *stack) followAdvice(refusal error) (moves []string) {
	for _, problem := range diag.Split(refusal) {
		for _, entry := range regexp.MustCompile(`from: '(.*?)', to: '(.*?)'`).FindAllStringSubmatch(problem.Hint, -1) {
			moves = append(moves, entry[1]+" "+entry[2])
		}
		for _, command := range regexp.MustCompile(`state mv '(.*?)' '(.*?)'`).FindAllStringSubmatch(problem.Hint, -1) {
			from, _ := program.ParseAddress(command[1])
			to, _ := program.ParseAddress(command[2])
			has := func(address plan.Address) bool {
				return slices.ContainsFunc(s.Snapshot().Resources, func(r state.Resource) bool { return r.Address == address })
			}
			if !has(from) || has(to) || s.Record(s.Snapshot().Move(map[state.ID]plan.Address{{Address: from}: to})) != nil {
				s.Fatalf("%s fails", command[0])
			}
		}
	}
	return moves
}

func TestEveryOfferedMoveWorks(t *testing.T) {
	packs, flat := noBadValues(t), declare("x", "volume", "a", "v")
	call := func(call, component, name string) string {
		return call + ": {component: ./" + component + ", properties: {name: " + name + "}}"
	}
	both := []string{call("m", "one", "a"), call("n", "one", "b")}
	for name, c := range map[string]change{
		"a renamed call": {before: []string{call("m", "paired", "a")}, after: []string{call("n", "paired", "a")}},
		"a swap":         {before: both, after: []string{call("m", "one", "b"), call("n", "one", "a")}},
		"a successor":    {before: both, after: []string{call("m", "one", "b")}, calls: "delete m.base_old"},
		"the old address is taken": {
			before: both[:1], after: []string{call("m", "one", "z"), call("n", "one", "a")}, calls: "create m.base",
		},
		"out of an address in use": {before: both[:1], after: []string{call("m", "one", "z"), flat}, calls: "create m.base"},
		"keys for indexes":         {before: counted("one", "ab"), after: []string{each("m", "one", "a: v, b: v")}},
		"a call that stays": {
			before: []string{call("m", "paired", "a")}, after: []string{call("m", "rest", "a"), call("n", "one", "a")},
		},
		"a call that is split": {
			before: []string{call("m", "paired", "a")}, after: []string{call("o", "rest", "a"), call("n", "one", "a")},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := stackWithComponents(t, packs)
			writeComponent(t, s.dir, "rest",
				"config: {name: {}}\nresources: {same: {type: cloud_file, properties: {key: shared, value: v}}}")
			if err := s.run(engine.Request{}, c.before...); err != nil {
				t.Fatal(err)
			}
			refusal := s.run(engine.Request{}, c.after...)
			if refusal == nil {
				t.Fatal("no move is offered")
			}
			if moves, last := s.followAdvice(refusal), len(c.after)-1; len(moves) > 0 {
				c.after = slices.Concat(c.after[:last], withMoves(c.after[last], moves...))
			}
			s.expect(c)
			s.expect(change{after: c.after})
		})
	}
}

func TestALateInputThatNothingInsideUses(t *testing.T) {
	packs := packOf(t, `# METADATA
# title: No second object
# custom: {kind: module}
package test.p
deny contains "bad" if input.properties.arguments.value == "id-2"`)
	const refused = "refused by a policy"
	call := func(call, component, value string) string {
		return call + ": {component: ./" + component + ", properties: {name: " + call + ", value: '" + value + "'}}"
	}
	old, source := declare("old", "file", "o", "v"), declare("source", "volume", "s", "v")
	user := declare("user", "volume", "u", "${m.value}")
	for name, c := range map[string]change{
		"stops what is inside":   {after: []string{source, call("m", "passing", "${source.id}")}, failure: refused},
		"stops the output's use": {after: []string{source, call("m", "empty", "${source.id}"), user}, failure: refused},
		"stops the deletes":      {after: []string{source, call("m", "empty", "${source.id}")}, failure: refused},
		"stops another call's resources": {
			after: []string{source, call("m", "empty", "${source.id}"), call("n", "one", "x${m.value}")}, failure: refused,
		},
		"passes": {
			after: []string{source, call("m", "passing", "x${source.id}"), user},
			calls: "create source, create m.base + create user, delete old",
		},
		"comes from the call itself": {
			after: []string{call("m", "passing", "${m.id}"), user}, calls: "create m.base", failure: refused,
		},
		"passes between two calls that feed each other": {
			after: []string{call("m", "passing", "x${n.id}"), call("n", "passing", "x${m.id}")},
			calls: "create m.base + create n.base, delete old",
		},
		"fails a validation": {after: []string{source, call("m", "validated", "${source.id}")}, failure: "not the second"},
		"fails a validation in a targeted run": {
			after: []string{source, call("m", "validated", "${source.id}")}, request: engine.Request{Targets: []string{"source", "old"}},
			failure: "not the second",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := stackWithComponents(t, packs)
			writeComponent(t, s.dir, "validated",
				`config: {name: {}, value: {validations: [{condition: '${config.value != "id-2"}', message: not the second}]}}`)
			s.expect(change{after: []string{old}, calls: "create old"})
			c.calls = cmp.Or(c.calls, "create source")
			s.expect(c)
		})
	}
	t.Run("keeps a user of an output from being deleted early", func(t *testing.T) {
		s, rest := stackWithComponents(t, packs), []string{call("m", "empty", "${source.id}"), user}
		s.expect(change{after: append(rest, source), calls: "create source, create user"})
		s.expect(change{after: append(rest, declare("source", "volume", "t", "v")), failure: refused})
	})
}
