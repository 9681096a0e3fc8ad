package evaluator

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program/config"
)

var unquoted = []string{
	"1.30", "8.0", "010", "-010", "1e3", "1234e10", "0x1F", "0o17", "0b11", "1_000", "+15555550100", ".5", "5.", "-0",
	"123456789012345678901234567890", "2027-03-01", "2027-03-01T10:00:00Z", "True", "FALSE", "true", "42",
}

// asString is what a provider's string attribute takes from an input.
func asString(v resource.Value) string {
	if v.Kind() == resource.KindBool {
		return cmp.Or(v.Spelling(), fmt.Sprint(v.IsTrue()))
	}
	return cmp.Or(v.Spelling(), v.Text())
}

func inputsOf(t *testing.T, dir string, options Loader) (resource.Value, error) {
	t.Helper()
	e := must(load(dir, options)).Evaluate(nil)
	desired, err := e.Desire(must(e.Expand("p_thing.r"))[0])
	if err != nil {
		return resource.Null(), err
	}
	return desired.Inputs, nil
}

const spellingProgram = `name: demo
providers:
  p: {source: acme/p, config: {region: TEXT}}
config:
  fallback: {default: TEXT}
  file: {default: TEXT}
  flag: {default: TEXT}
  set: {default: TEXT}
  list: {type: list}
  map: {default: {k: TEXT}}
resources:
  r:
    type: p_thing
    forEach: {only: TEXT}
    properties:
      direct: TEXT
      nested: {list: [{k: TEXT}]}
      sources: ["${config.fallback}", "${config.file}", "${config.flag}", "${config.set}",
        "${config.list[0]}", "${config.map.k}", "${each.value}"]
      template: '${""}${config.fallback}'
      directive: "%{ for v in config.list }${v}%{ endfor }"
      functions:
        - ${tostring(config.fallback)}
        - ${join("", config.list)}
        - ${format("%s", config.fallback)}
        - ${formatlist("%s", config.list)}
        - ${trimspace(config.fallback)}
        - ${replace(config.fallback, "@", "")}
        - ${basename(config.fallback)}
        - ${sort(config.list)}
        - ${lookup(merge(config.map), "k", "")}
        - ${flatten(concat(config.list))}
        - ${coalesce(null, sensitive(config.fallback))}
        - ${keys(zipmap(config.list, [0]))}
        - ${yamldecode("TEXT")}
`

func TestUnquotedTextIsKeptAsWritten(t *testing.T) {
	for _, text := range unquoted {
		dir := folder(t, strings.ReplaceAll(spellingProgram, "TEXT", text))
		write(t, dir, "Codeinfra.dev.yaml", "config: {file: "+text+"}")
		for name, value := range map[string]string{"set": text, "list": "[" + text + "]"} {
			read := func(bool) (string, error) { return value, nil }
			must(loaderOf(dir).SetConfig(t.Context(), config.Assignment{Name: name, Read: read}))
		}
		options := Loader{Config: map[string]string{"flag": text}}
		settings := must(must(load(dir, options)).Evaluate(nil).ProviderConfig("p"))
		leaves := 0
		var check func(resource.Value, resource.Path)
		check = func(v resource.Value, at resource.Path) {
			for segment, child := range v.Children() {
				check(child, at.Append(segment))
			}
			if v.Len() > 0 {
				return
			}
			if leaves++; asString(v) != text {
				t.Errorf("%s is written as %s, and becomes %s", at, text, asString(v))
			}
		}
		check(resource.List(must(inputsOf(t, dir, options)), settings), nil)
		equal(t, leaves, 25)
	}
}

func TestANumberWithASpellingIsStillANumber(t *testing.T) {
	for expression, want := range map[string]string{
		`[config.v + 1, -config.v, max(config.v, 0), sum([config.v]), tonumber(config.v)]`: `[2.5,-1.5,1.5,1.5,1.5]`,
		`[config.v == 1.5, contains([1.5], config.v), index([0, 1.5], config.v)]`:          `[true,true,1]`,
		`[format("%.1f", config.v), format("%d", config.hex), jsonencode(config.v)]`:       `["1.5","31","1.5"]`,
		`[config.on ? 1 : 0, !config.on, config.on && true, alltrue([config.on])]`:         `[1,false,true,true]`,
		`[yamlencode([config.v]), "n${config.typed}", "n${config.v * 1}"]`:                 `["- 1.50\n","n1000","n1.5"]`,
		`toset([config.v, 1.5])`: "1.50 is written without quotes",
		`distinct([[config.v]])`: "1.50 is written without quotes",
	} {
		inputs, err := inputsOf(t, folder(t, `name: demo
providers: {p: {source: acme/p}}
config: {v: {default: 1.50}, hex: {default: 0x1F}, on: {default: True}, typed: {type: number, default: 1e3}}
resources:
  r: {type: p_thing, properties: {x: '${`+expression+`}'}}`), Loader{})
		if got, _ := inputs.Field("x"); got.String() != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %s, %v; want %s", expression, got, err, want)
		}
	}
}

func TestOutputsKeepTheirDigits(t *testing.T) {
	outputs := must(must(load(folder(t, "name: demo\noutputs: {a: [1.30], b: 0x1F}"), Loader{})).Evaluate(nil).Outputs())
	equal(t, outputs.String(), `{"a":[1.30],"b":31}`)
}
