package expr

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
)

func TestExpressions(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.txt", "hi")
	write(t, dir, "t.tpl", "%{ for n in names ~}\n${n};\n%{~ endfor } %{x}")
	for _, c := range [][2]string{
		{`$${a} %{http_code} $%{a} 100%${1} %%{ if }`, `"${a} %{http_code} $%{a} 100%1 %{ if }"`},
		{`%{ if config.env == "dev" }d%{ else }p%{ endif }${"%{z}"}`, `"d%{z}"`},
		{
			`${[one.big + 1, 9007199254740993, 0.1, 7 / 2, -7 % 2, !true]}`,
			`[123456789012345678901234567891.5,9007199254740993,0.1,3.5,-1,false]`,
		},
		{`${true ? {a = 1} : {b = [2]}}`, `{"a":1}`},
		{`${[null != null && null.a, true || 1, one != null, split(",", "a") == ["a"]]}`, `[false,true,true,true]`},
		{`${[many[*].name, many.*.name, none[*].id, one[*].name, null[*]]}`, `[["n","n"],["n","n"],[],["n"],[]]`},
		{`${[{a = [{b = 1}, {b = 2}]}][*].a[*].b}`, `[[1,2]]`},
		{`${{for i, v in ["a", "b", "a", "c"] : v => i... if v != "c"}}`, `{"a":[0,2],"b":[1]}`},
		{`${[for one in toset(["b", "a", "b"]) : one]}`, `["a","b"]`},
		{`${{(config.env) = 1, env = 2}}`, `{"dev":1,"env":2}`},
		{`${[length(many), length("héé"), length(keys(one)), max([1, 5]...), sum([0.1, "2"])]}`, `[2,3,4,5,2.1]`},
		{
			`${[try(one.nope, "d"), can(one.nope), can(one.id), lookup({}, "a", null), coalesce("", null, "c"), one([])]}`,
			`["d",false,true,null,"c",null]`,
		},
		{
			`${[element([1, 2], 3), slice([1, 2, 3], 1, 2), reverse([1, 2]), flatten([[1, [2]], 3]), coalescelist([], [1])]}`,
			`[2,[2],[2,1],[1,2,3],[1]]`,
		},
		{
			`${[merge({a = 1}, null, {a = "x", b = 2}), zipmap(["k"], [1]), values({b = 1, a = 2}), concat([1], ["a"])]}`,
			`[{"a":"x","b":2},{"k":1},[2,1],[1,"a"]]`,
		},
		{
			`${[alltrue([]), anytrue([false, true]), contains(["a"], "a"), index([1, 2], 2), startswith("ab", "a")]}`,
			`[true,true,true,1,true]`,
		},
		{`${[tonumber("1"), tostring(null), distinct([1, 1])]}`, `[1,null,[1]]`},
		{
			`${[replace("a.b", ".", "-"), replace("a1", "/[0-9]/", "x"), format("%02d", 3), join("-", [1, "a"]), urlencode("a b&")]}`,
			`["a-b","ax","03","1-a","a+b%26"]`,
		},
		{
			`${[cidrsubnet("10.1.2.3/16", 8, 2), cidrhost("10.0.0.0/24", -2), cidrnetmask("10.0.0.0/12")]}`,
			`["10.1.2.0/24","10.0.0.254","255.240.0.0"]`,
		},
		{`${cidrsubnet("fd00::/56", 8, 255)}`, `"fd00:0:0:ff::/64"`},
		{
			`${[md5(""), base64decode(base64encode("é")), substr(sha256("abc"), 0, 8)]}`,
			`["d41d8cd98f00b204e9800998ecf8427e","é","ba7816bf"]`,
		},
		{`${jsonencode({a = [1, null], b = jsondecode("{\"c\":null}")})}`, `"{\"a\":[1,null],\"b\":{\"c\":null}}"`},
		{`${yamldecode(yamlencode({a = ["1", 1, "no", " x\ny", null, {}]}))}`, `{"a":["1",1,"no"," x\ny",null,{}]}`},
		{
			`${[file("${path.root}/a.txt"), filebase64("a.txt"), fileexists("b"), filesha256("a.txt") == sha256("hi")]}`,
			`["hi","aGk=",false,true]`,
		},
		{`${templatefile("t.tpl", {names = ["a", "b"]})}`, `"a;b; %{x}"`},
		{`${merge({a = 1}, {b = config.password})}`, `{"a":1,"b":"(sensitive)"}`},
		{`${[false ? config.password : "open", nonsensitive({a = config.password})]}`, `["open",{"a":"hunter2"}]`},
	} {
		equal(t, valueOf(t, dir, c[0]).String(), c[1])
	}
}

func TestEvaluationErrors(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "self.tpl", `${templatefile("self.tpl", {})}`)
	write(t, dir, "t.tpl", "\n${nmae}")
	for template, want := range map[string]string{
		`${one.nmae}`:                          `unknown attribute "nmae"; did you mean "name"?`,
		`${many.name}`:                         "with [*]",
		`${many[2]}`:                           "a list of 2 has no item 2",
		`a${[1]}`:                              "a list cannot be put into a string",
		`${1 / 0}`:                             "division by zero",
		`a${1e99999999}`:                       outOfRange,
		`${log(-1, 2)}`:                        "log: ",
		`${file("absent")}`:                    "cannot read absent",
		`${cidrsubnet("10.0.0.0/16", 2, 4)}`:   "2 bits cannot number the subnet 4",
		`${{for v in [1, 1] : v => v}}`:        "given twice",
		`${templatefile("self.tpl", {})}`:      "nested more than",
		`${templatefile("t.tpl", {name = 1})}`: `t.tpl:2: unknown variable "nmae"; did you mean "name"?`,
	} {
		_, err := evaluateProperty(dir, template)
		contains(t, err, want)
	}
}

func TestOrigins(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "t.tpl", "${a}")
	for template, want := range map[string]string{
		`${one.id}`:     "x = t_a.one.id",
		`${many[*].id}`: "x[0] = t_a.many[0].id; x[1] = t_a.many[1].id",
		`${{for i, m in many : i => m.id if i > 0}}`: "x.1 = t_a.many[1].id",
		`${true ? one.id : ghost.id}`:                "x = t_a.one.id",
		`${ghost.rule[0].port}`:                      "x = t_a.ghost.rule[0].port",
		`${ghosts["a"].id}`:                          `x = t_a.ghosts["a"].id`,
		`${element(concat([1], many[*].id), 2)}`:     "x = t_a.many[1].id",
		`${lookup(merge({a = one.id}), "a", 1)}`:     "x = t_a.one.id",
		`${try(one.nope, sensitive(one.id), 1)}`:     "x = t_a.one.id",
		`${try(ghost.nope, one.id)}`:                 "x ~ t_a.ghost.nope t_a.one.id",
		`${coalesce(one.id, "a")}`:                   "x ~ t_a.one.id",
		`${one.id}${one.id}`:                         "x ~ t_a.one.id",
		`${one.id + 1}`:                              "x ~ t_a.one.id",
		`${upper(one.id)}`:                           "x ~ t_a.one.id",
		`${jsondecode(one.id).a}`:                    "x ~ t_a.one.id",
		`${jsonencode(many[*].id)}`:                  "x ~ t_a.many[0].id t_a.many[1].id",
		`${one.id == "" ? many[0].id : 1}`:           "x ~ t_a.one.id t_a.many[0].id",
		`${{(one.id) = 1}}`:                          "x ~ t_a.one.id",
		`${[for v in ghost.list : one.id]}`:          "x ~ t_a.ghost.list t_a.one.id",
		`${ghost.list[*].id}`:                        "x ~ t_a.ghost.list",
		`${ghost.map[config.password]}`:              "x ~ t_a.ghost.map",
		`${templatefile("t.tpl", {a = one.id})}`:     "x ~ t_a.one.id",
	} {
		desired := must(evaluateProperty(dir, template))
		var got []string
		for _, path := range slices.Sorted(maps.Keys(desired.Origins)) {
			from := desired.Origins[path]
			v, _ := must(resource.ParsePath(path)).Get(desired.Inputs)
			equal(t, fmt.Sprint(v.Pending().WaitsFor), fmt.Sprint(from.Sources))
			got = append(got, path+map[bool]string{true: " = ", false: " ~ "}[from.Exact]+strings.Join(v.Pending().WaitsFor, " "))
		}
		equal(t, template+": "+strings.Join(got, "; "), template+": "+want)
	}
}

func TestSecretsFlow(t *testing.T) {
	dir := t.TempDir()
	for _, expression := range []string{
		`"a${S}"`, `S == "" ? 1 : 2`, `{(S) = 1}`, `{hunter2 = 1}[S]`, `[for c in split("", S) : 1]`, `[for v in [1] : v if S != ""]`,
		`try(tonumber(S), 0)`, `can(tonumber(S))`, `can({}[S])`, `try(S == "" ? 1 : [][0], 0)`, `lookup({}, S, 1)`, `S != "" || true`,
		`"%{ for c in split("", S) }a%{ endfor }"`, `secret([{a = 1}])[*].a`, `max(secret([1])...)`, `length(secret([]))`,
		`one.token`, `upper(one.token)`, `"${one.id}${S}"`, `one.id ? S : 1`, `[for v in one.id : S]`, `{(one.id) = S}`,
		`[S][one.id]`, `jsonencode([one.id, [S]])`, `secret(ghost).id`, `flatten([one.id, S])`,
	} {
		if v := valueOf(t, dir, "${"+strings.ReplaceAll(expression, "S", "config.password")+"}"); !v.IsSecret() {
			t.Errorf("%s gives %s, which is not secret", expression, v)
		}
	}
}

// TestEveryFunctionKeepsSecrets calls each function with random operands, of which one is secret or unknown.
func TestEveryFunctionKeepsSecrets(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "hunter2", "text")
	s := Scope{fatal: new(Failure), budget: new(budget(maxWork)), Files: NewFiles(dir)}
	operands := []string{
		`"hunter2"`, `"hunter2"`, `"(hunter2"`, `"%hunter2"`, `"10.0.0.0/16"`, `"aGk="`, `"2020-01-01T00:00:00Z"`, `"1h"`, `"."`,
		`0`, `1`, `2`, `10`, `true`, `null`,
		`[]`, `[1]`, `["hunter2"]`, `["hunter2", "hunter2"]`, `[true, null]`, `[["hunter2"]]`, `{}`, `{hunter2 = "hunter2"}`,
	}
	// These take arguments that chance seldom gives.
	fitting := map[string][]string{
		"base64gunzip": {`base64gzip("hunter2")`}, "textencodebase64": {`"hunter2"`, `"UTF-16"`}, "textdecodebase64": {`"aGk="`, `"UTF-8"`},
		"uuidv5": {`"dns"`, `"hunter2"`}, "matchkeys": {`["hunter2"]`, `[1]`, `[1]`}, "cidrcontains": {`"10.0.0.0/16"`, `"10.0.0.1"`},
		"timecmp":    {`"2020-01-01T00:00:00Z"`, `"2020-01-01T00:00:00Z"`},
		"slice":      {`["hunter2"]`, `0`, `1`},
		"cidrsubnet": {`"10.0.0.0/16"`, `8`, `1`},
		"timeadd":    {`"2020-01-01T00:00:00Z"`, `"1h"`}, "formatdate": {`"YYYY"`, `"2020-01-01T00:00:00Z"`}, "parseint": {`"10"`, `10`},
	}
	s.Locals = Import(object("later", unknown.AsSecret()), program.Reference{}).AsValueMap()
	rounds := 300
	if testing.Short() {
		rounds = 20
	}
	random := rand.New(rand.NewPCG(1, 2))
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(builtins)), func(name string) bool {
		return name == "nonsensitive" || name == "issensitive"
	})
	for _, name := range names {
		f, results := builtins[name], 0
		for range rounds {
			args := make([]string, max(1, f.minArgs+random.IntN(min(f.maxArgs-f.minArgs, 1)+1)))
			for i := range args {
				args[i] = operands[random.IntN(len(operands))]
			}
			if fitting[name] != nil && random.IntN(4) == 0 {
				args = slices.Clone(fitting[name])
			}
			chosen := random.IntN(len(args))
			if slices.Contains([]string{"try", "coalesce", "lookup"}, name) {
				chosen = 0 // They may leave a later operand unused.
			}
			if args[chosen] = "secret(" + args[chosen] + ")"; random.IntN(10) == 0 {
				args[chosen] = "later"
			}
			call := "${" + name + "(" + strings.Join(args, ", ") + ")}"
			template, _ := parseTemplate(call)
			if v, problem := s.evaluate(template); problem == nil {
				if results++; !isSecret(v) || !v.IsKnown() && markOf[*origin](v) == nil {
					t.Errorf("%s gives %#v", call, v)
				}
			} else if strings.Contains(problem.Message+problem.Hint, "hunter2") || !problem.secret {
				t.Errorf("%s fails with %+v", call, problem)
			}
		}
		if results == 0 && !testing.Short() && name != "assetArchive" && name != "rsadecrypt" {
			t.Errorf("%s never gave a result", name)
		}
	}
}
