package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
	"github.com/codeinfra/codeinfra/engine/program"
)

// shown returns a result as JSON with its secrets masked, followed by the origin of each unknown, in which "=" means
// exact. For a failure, it returns "error: " and the text.
func shown(v cty.Value, problem *Failure) string {
	if problem != nil {
		return strings.TrimSpace("error: " + problem.Message + " " + problem.Hint)
	}
	exported, origins, _ := Export(v)
	var notes []string
	for path, from := range origins {
		notes = append(notes, fmt.Sprintf(" %s%s%v", path, map[bool]string{true: "=", false: "~"}[from.Exact], from.Sources))
	}
	slices.Sort(notes)
	return strings.NewReplacer(`"`+resource.SecretText+`"`, "SECRET", `"`+resource.UnknownText+`"`, "?").Replace(exported.String()) +
		strings.Join(notes, "")
}

func wantShown(t *testing.T, s Scope, cases map[string]string) {
	t.Helper()
	for expression, want := range cases {
		if got := shown(s.Evaluate(parsed(t, expression))); got != want {
			t.Errorf("%s\ngives %s\nwant  %s", expression, got, want)
		}
	}
}

// withGroup binds g to a resource that has its schema's types.
func withGroup(s Scope) Scope {
	texts := cty.Set(cty.String)
	schema := cty.Object(map[string]cty.Type{
		"id": cty.String, "zones": texts, "peers": texts, "ports": cty.List(cty.Number), "tags": cty.Map(cty.String),
		"rules": cty.Set(cty.Object(map[string]cty.Type{"from": cty.String})), "none": cty.List(cty.String), "keys": cty.List(cty.String),
	})
	value := valuetest.Parse(`{"id":"?","zones":["b","a"],"peers":["?","x"],"ports":[80],"tags":{},"rules":[{"from":"?"}],"none":null,
		"keys":["a","!hunter2"]}`)
	s.Locals["g"] = ImportTyped(value, program.Reference{Address: plan.Address{Type: "t", Name: "g"}}, schema)
	return s
}

func TestTerraformSeesTheTypesOfASchema(t *testing.T) {
	wantShown(t, withGroup(terraformScope(t)), map[string]string{
		`[for k, v in g.zones : k]`: `["a","b"]`, `g.zones == toset(["a", "b"])`: `true`, `g.ports == [80]`: `false`,
		`g.ports == tolist([80])`: `true`, `g.tags == {}`: `false`, `can(g.zones[0])`: `false`, `can(g.none[*])`: `false`,
		`true ? 1 : g.id`: `"1"`, `lookup(g.tags, "a", 1)`: `"1"`,
		// cty knows this much of values that are not known.
		`length(g.peers) > 0`: `true`, `"a-${g.id}" != ""`: `true`, `g.id == "a" && false`: `false`, `length(flatten([g.id, [1]]))`: `2`,
	})
}

func TestTerraformKeepsMarksOnTheirOwnParts(t *testing.T) {
	wantShown(t, withGroup(terraformScope(t)), map[string]string{
		`true ? [g.id, 1, sensitive(2)] : []`:         `[?,"1",SECRET] [0]=[t.g.id]`,
		`concat(tolist([g.id]), g.keys)`:              `[?,"a",SECRET] [0]=[t.g.id]`,
		`merge(g.tags, {a = g.id, b = sensitive(1)})`: `{"a":?,"b":SECRET} a=[t.g.id]`,
		`toset(["a", g.id])`:                          `["a",?] [1]=[t.g.id]`,
		`g.peers`:                                     `["x",?] [1]=[t.g.peers[0]]`,
		`g.rules[*].from`:                             `[?] [0]~[t.g.rules[0].from]`,
		`try(many[0].id, "")`:                         `? =[t_a.many[0].id]`,
		`element(concat(many[*].id, [""]), 1)`:        `? =[t_a.many[1].id]`,
		`upper(g.id)`:                                 `? ~[t.g.id]`,
		`g.id == "" ? one.id : "a"`:                   `? ~[t.g.id t_a.one.id]`,
		`[for p in g.ports : one.id if g.id == ""]`:   `? ~[t.g.id t_a.one.id]`,
		`keys({a = sensitive(1)})`:                    `["a"]`,
		`length(g.keys)`:                              `2`,
		`toset(g.keys)`:                               `SECRET`,
		`true ? 1 : sensitive(2)`:                     `SECRET`,
		`nonsensitive(sensitive(g.keys))`:             `["a",SECRET]`,
		`{for k in ["a", "a"] : sensitive(k) => 1}`:   `error: duplicate object key`,
	})
}

func TestASetWithAnUnknownIsNotVisible(t *testing.T) {
	peers := withGroup(terraformScope(t)).Locals["g"].GetAttr("peers")
	equal(t, RequireVisible("forEach", peers).Message, "forEach is not known until apply: it waits for t.g.peers[0]")
}

func TestTypedValuesReachOtherFiles(t *testing.T) {
	s := withGroup(terraformScope(t))
	s.Terraform = false
	wantShown(t, s, map[string]string{
		`g.peers[1]`: `? =[t.g.peers[0]]`, `length(g.peers)`: `? ~[t.g.peers[0]]`,
		`[for r in g.rules : r.from]`: `[?] [0]~[t.g.rules[0].from]`,
		`flatten([g.peers])`:          `["x",?] [1]=[t.g.peers[0]]`, `g.ports == [80]`: `true`,
		`"a${g.id}"`: `? ~[t.g.id]`, `true ? 1 : "a"`: `1`,
	})
}

func TestConvert(t *testing.T) {
	s := withGroup(terraformScope(t))
	s.Terraform = false // Its yamldecode gives spellings.
	for _, c := range [][3]string{
		{`list(object({a = string, b = optional(number, 1)}))`, `[{a = one.id}, {a = sensitive(1), b = "2", c = 3}]`,
			`[{"a":?,"b":1},{"a":SECRET,"b":2}] [0].a=[t_a.one.id]`},
		{`set(string)`, `yamldecode("[1.30, True]")`, `["1.30","True"]`},
		{`list(string)`, `ghost`, `? =[t_a.ghost]`},
		{`number`, `g.id`, `? ~[t.g.id]`},
		{`object({a = optional(string, "x")})`, `{a = sensitive(null)}`, `{"a":SECRET}`},
		{`map(object({a = number}))`, `{k = {a = "x"}}`, `error: at ["k"].a: a number is required`},
		{`map(number)`, `sensitive({hunter2 = "x"})`, `error: expected map of number; the reason is not shown, since it is secret`},
		{`number`, `"1e999999999"`, `error: ` + outOfRange},
	} {
		if got := shown(convertTo(t, s, c[0], c[1])); !strings.HasPrefix(got, c[2]) {
			t.Errorf("%s as %s\ngives %s\nwant  %s", c[1], c[0], got, c[2])
		}
	}
	for _, text := range []string{"", "strin", "list(", "optional(string)", `string}${number`, `object({a = optional(number, "x")})`} {
		if _, problem := ParseType(text); problem == nil {
			t.Errorf("%q is a type", text)
		}
	}
}

func TestHostFunctions(t *testing.T) {
	echo := function.New(&function.Spec{
		Params: []function.Parameter{{Name: "text", Type: cty.String}}, Type: function.StaticReturnType(cty.String),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			switch text := args[0].AsString(); {
			case strings.HasPrefix(text, "refuse"):
				return null, function.NewArgErrorf(0, "no %s", text)
			case strings.HasPrefix(text, "crash"):
				return null, errors.New("lost " + text)
			}
			return args[0], nil
		},
	})
	for _, terraform := range []bool{false, true} {
		s := terraformScope(t)
		s.Terraform, s.Host = terraform, func(_ string, args []cty.Value) (cty.Value, *Failure) { return CallFunction(echo, args) }
		const hidden = `error: provider::a::f failed; the reason is not shown, since an argument is secret`
		wantShown(t, s, map[string]string{
			`provider::a::f(1)`: `"1"`, `provider::a::f(one.id)`: `? ~[t_a.one.id]`, `provider::a::f(sensitive("a"))`: `SECRET`,
			`provider::a::f("refuse")`: `error: provider::a::f: no refuse`, `try(provider::a::f("refuse"), 1)`: `1`,
			`can(provider::a::f(null))`: `false`, `try(provider::a::f("crash"), 1)`: `error: provider::a::f: lost crash`,
			`provider::a::f(sensitive("refuse hunter2"))`: hidden, `can(provider::a::f(sensitive("crash hunter2")))`: hidden,
			`templatestring("$${provider::a::f(a)}", {a = "x"})`: `"x"`,
			`templatestring(sensitive("$${provider::a::f(\"crash hunter2\")}"), {})`: `error: a call in a template failed; ` +
				`the reason is not shown, since an argument is secret`,
			`try(templatestring("$${site::m()}", {}), 1)`: `error: site::m: the function cannot be called here ` +
				`give its result to the template as a variable`,
		})
	}
	template := parsed(t, "[site::m(1, 2), upper(\nstackOutputs(x...))]")
	equal(t, template.HostCalls(), []HostCall{{"site::m", 2, 1}, {"stackOutputs", -1, 2}})
	equal(t, len(template.CheckCalls()), 0)
}

func TestTerraformLimitsWork(t *testing.T) {
	const limit = "error: the expression builds more than the limit of 5000000 values"
	wantShown(t, terraformScope(t), map[string]string{
		`true ? 1 : length(setproduct(range(1000), range(1000), range(1000)))`: limit,
		`can(format("%999999999s", ""))`:                                       limit,
		`can("1e999999999" + 1)`:                                               `false`,
	})
}
