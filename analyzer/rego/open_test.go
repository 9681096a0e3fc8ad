package rego_test

import (
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/rego/internal/regotest"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
)

func TestWhatAnOpenMapOmitsIsPending(t *testing.T) {
	block := valuetest.Parse(`{"ssl": "off", "unset": null}`).AsOpen()
	properties := resource.Map(
		resource.Field{Name: "settings", Value: resource.List(block)},
		resource.Field{Name: "tags", Value: valuetest.Parse(`{"team": "a"}`)},
	).AsOpen()
	for want, bodies := range map[string][]string{
		"undecided": {
			`not input.properties.settings[0].https`, `BLOCK; not b.https`, `BLOCK; not b.unset`,
			`BLOCK; b.https`, `BLOCK; not b.inner[0].on`, `p := input.properties; not p.zone`,
			`p := input.properties; not p.settings[0].https`, `every b in input.properties.settings { not b.https }`,
			`object.get(input.properties, "zone", 1) == 1`, `object.get(input.properties, ["settings", 0, "https"], 1) == 1`,
			`BLOCK; not "https" in object.keys(b)`, `not "zone" in object.keys(input.properties)`, `BLOCK; not true in b`,
			`BLOCK; count(b) == 1`, `count(input.properties) == 2`, `BLOCK; b == {"ssl": "off"}`, `BLOCK; b != {"ssl": "off", "on": true}`,
			`BLOCK; some k, _ in b; k == "https"`, `BLOCK; every v in b { v == "off" }`, `BLOCK; {"ssl": _} = b`,
			`walk(input.properties, [_, true])`, `BLOCK; object.filter(b, ["https"]) == {}`, `BLOCK; not object.remove(b, ["ssl"]).https`,
			`BLOCK; not object.union(b, {"a": 1}).https`, `BLOCK; not contains(json.marshal(b), "https")`,
			`not codeinfra.is_set("settings.https")`, `codeinfra.has_attribute("settings[0].https")`, `codeinfra.has_attribute("zone")`,
			`not "https" in codeinfra.keys("settings[0]")`, `BLOCK; not b.https with input.name as "y"`,
		},
		"fail": {
			`input.properties.settings[0].ssl == "off"`, `BLOCK; b.ssl == "off"`, `BLOCK; object.get(b, "ssl", "on") == "off"`,
			`BLOCK; "off" in b`, `BLOCK; "ssl" in object.keys(b)`, `BLOCK; count(b) > 0`, `BLOCK; b != {"ssl": "on"}`,
			`walk(input.properties, [_, "off"])`, `count(input.properties.settings) == 1`, `not input.properties.settings[1]`,
			`not input.properties.tags.owner`, `input.properties.tags == {"team": "a"}`, `codeinfra.keys("tags") == {"team"}`,
		},
		"pass": {`BLOCK; b.ssl == "on"`, `BLOCK; b == {}`, `BLOCK; not b.https; b.ssl == "on"`, `input.properties.tags.owner`},
	} {
		for _, body := range bodies {
			body = strings.Replace(body, "BLOCK", "some b in input.properties.settings", 1)
			module := regotest.Header + `deny contains "no" if {` + body + "}"
			pack := regotest.Configured(t, module, nil)
			evaluation := regotest.Analyze(t, pack, properties)
			if regotest.Verdict(evaluation) != want {
				t.Errorf("%s: got %s, want %s", body, regotest.Describe(evaluation), want)
			}
			regotest.ExpectSameOnOPA(t, pack, module, map[*resource.Value]string{&properties: regotest.Describe(evaluation)})
		}
	}
}
