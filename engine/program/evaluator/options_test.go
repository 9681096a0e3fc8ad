package evaluator

import (
	"fmt"
	"testing"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
)

func TestComputedOptions(t *testing.T) {
	applied := must(apply(tree(t, `  a:
    type: t_a
    count: 2
    options:
      protect: ${count.index == 1}
      deleteBeforeReplace: "${count.index == 1 ? false : null}"
      ignoreChanges: ["tags.${config.env}"]
      customTimeouts: {create: "${count.index + 1}m", delete: null}`)))
	paths := []resource.Path{{resource.Key("tags"), resource.Key("dev")}}
	equal(t, applied.desired["t_a.a[0]"].Options,
		program.Options{IgnoreChanges: paths, Timeouts: map[resource.Action]time.Duration{resource.Create: time.Minute}})
	equal(t, applied.desired["t_a.a[1]"].Options, program.Options{
		Protect: true, DeleteBeforeReplace: new(false), IgnoreChanges: paths,
		Timeouts: map[resource.Action]time.Duration{resource.Create: 2 * time.Minute},
	})
}

func TestOptionsMustBeVisible(t *testing.T) {
	for option, want := range map[string]string{
		`protect: "${a.id == 1}"`:                "the option protect is not known until apply: it waits for t_a.a.id",
		`protect: "${config.password != 1}"`:     "the option protect cannot be secret",
		`protect: "${null}"`:                     "expected true or false",
		`retainOnDelete: "${config.env}"`:        "expected true or false",
		`ignoreChanges: [x, "${a.id}"]`:          "the option ignoreChanges is not known",
		`ignoreChanges: ["${config.password}["]`: "the option ignoreChanges cannot be secret",
	} {
		_, err := deploy(must(load(tree(t, "  a: {type: t_a}\n  b: {type: t_a, options: {"+option+"}}"), Loader{})), true)
		contains(t, err, "Codeinfra.yaml:6: t_a.b: "+want)
		showsNoSecret(t, err)
	}
}

func TestRemoval(t *testing.T) {
	source := must(load(tree(t, `  flag: {type: t_a}
  always: {component: ./c, count: 1, options: {protect: true}}
  byConfig: {component: ./c, count: 1, options: {protect: '${config.env == "dev"}'}}
  byKey: {component: ./c, count: 2, options: {protect: "${count.index == 1}"}}
  byFlag: {component: ./c, options: {protect: "${flag.on}"}}
  parent: {type: t_a, count: 2, options: {protect: "${count.index == 1}"}}
  child: {type: t_a, options: {parent: parent}}`,
		"c", "resources: {r: {type: t_a}, own: {type: t_a, options: {protect: false}}}"), Loader{}))
	e := source.Evaluate(nil)
	_, err := e.Removal(plan.Address{Module: "module.byFlag", Type: "t_a", Name: "r"})
	contains(t, err, "is not known")
	e.Publish(plan.Address{Type: "t_a", Name: "flag"}, object("on", resource.Bool(true)))
	for text, want := range map[string]string{
		"module.always[9].t_a.r": "true", "module.always[0].t_a.own": "false", "module.byConfig[9].t_a.r": "true",
		"module.byKey[0].t_a.r": "false", "module.byKey[1].t_a.r": "true", "module.byKey[2].t_a.r": "no value",
		"module.byFlag.t_a.r": "true", "t_a.parent[0]": "false", "t_a.parent[2]": "no value", "t_a.child": "true", "t_a.flag": "false",
	} {
		address, _ := program.ParseAddress(text)
		got := "no value"
		if protect := must(e.Removal(address)).Protect; protect != nil {
			got = fmt.Sprint(*protect)
		}
		equal(t, text+" "+got, text+" "+want)
	}
	for _, r := range source.Describe().Resources {
		equal(t, r.Protect, r.Name == "module.always.t_a.r")
		equal(t, len(r.RemovalDependencies) > 0, r.Name == "module.byFlag.t_a.r")
	}
}
