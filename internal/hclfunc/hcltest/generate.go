// Package hcltest generates HCL expressions, with which tests compare an evaluator with Terraform's and OpenTofu's.
//
// This package is not part of the promised Go API, and may change in any release.
package hcltest

import (
	"math/rand/v2"
	"regexp"
)

// Variables are what generated expressions refer to, as var.NAME.
var Variables = []struct{ Name, Constraint, Value string }{
	{"names", "list(string)", `["b", "a", "b", ""]`},
	{"no_names", "list(string)", `[]`},
	{"ports", "set(number)", `[443, 80, -5, 2.5]`},
	{"tags", "map(string)", `{ a = "x", team = 7 }`},
	{"no_tags", "map(string)", `{}`},
	{"settings", `object({ size = optional(number, 3), label = optional(string), extras = optional(list(string), ["e"]) })`, `{}`},
	{"rules", `list(object({ port = number, open = optional(bool, false) }))`, `[{ port = "22" }, { port = 80, open = "true" }]`},
	{"loose", "any", `{ a = [1, "two"], b = null }`},
	{"nothing", "string", `null`},
	{"stage", "string", `"prod-eu"`},
}

// forms has ways to write each kind of value. A kind in angle brackets stands for an expression of that kind.
// The first ones of each kind, up to the empty string, need no further expression.
var forms = map[string][]string{
	"S": {
		`"a"`, `""`, `"1"`, `"true"`, `"*"`, `"arn:aws:s3:::b"`, `var.stage`, `var.settings.label`, `var.nothing`, "",
		`"x-${<S>}"`, `"${<S>}/${<N>}"`, `"${<S>}${<B>}"`, `"%{for v in <L>}${v},%{endfor}"`, `"%{if <B>}y%{else}n%{endif}"`,
		`(<B> ? <S> : <S>)`, `(<B> ? <N> : <S>)`, `<L>[<N>]`, `<L>[0]`, `<M>["a"]`, `<M>[<S>]`, `<M>.team`, `try(<S>, <S>)`,
		`try(<L>[1], "none")`,
		`upper(<S>)`, `join("-", <L>)`, `join("", <L>)`, `format("%s:%v", <S>, <A>)`, `format("%5s|%d", <S>, <N>)`,
		`format("%s-%d", <S>, <N>)`, `format("%q", <S>)`,
		`replace(<S>, "a", <S>)`, `replace(<S>, "/a+/", "b")`, `replace(<S>, "_X_", <S>)`,
		`replace(jsonencode({ r = "_X_/*", s = <S> }), "_X_", <S>)`,
		`coalesce(<S>, <S>)`, `lookup(<M>, <S>, <S>)`, `element(<L>, <N>)`, `one(<L>)`, `tostring(<A>)`, `substr(<S>, 0, 3)`,
		`trimsuffix(<S>, "b")`,
		`jsonencode(<A>)`, `"{\"k\": \"${<S>}\", \"n\": ${<N>}, \"l\": ${jsonencode(<L>)}}"`, `jsondecode(jsonencode([<S>]))[0]`,
		`base64encode(<S>)`, `sensitive(<S>)`,
	},
	"N": {
		`0`, `1`, `2`, `-1`, `1.5`, `var.settings.size`, "",
		`(<N> + <N>)`, `(<N> * <S>)`, `-<N>`, `length(<L>)`, `length(<M>)`, `length(<S>)`, `(<B> ? <N> : <N>)`, `tonumber(<S>)`,
		`try(tonumber(<S>), 0)`,
		`index(<L>, <S>)`, `max(<N>, <N>)`, `max([<N>, 1]...)`, `var.rules[<N>].port`, `tolist(var.ports)[<N>]`,
	},
	"B": {
		`true`, `false`, `var.rules[1].open`, "",
		`(<A> == <A>)`, `(<S> == <S>)`, `(<S> != "")`, `(<L> == <L>)`, `(<L> != [])`, `(<M> == {})`, `(<A> == null)`,
		`(<N> < <N>)`, `!<B>`, `(<B> && <B>)`, `(<B> || <B>)`,
		`can(<A>)`, `contains(<L>, <S>)`, `startswith(<S>, "arn:")`, `anytrue([for v in <L> : v == <S>])`, `tobool(<S>)`,
		`(<B> ? <B> : <B>)`,
	},
	"L": {
		`[]`, `["a"]`, `var.names`, `var.no_names`, `var.ports`, `var.settings.extras`, `var.loose.a`, "",
		`[<S>]`, `[<S>, <S>]`, `[<S>, <A>]`, `(<B> ? <L> : <L>)`, `(<B> ? [<S>] : [])`, `concat(<L>, <L>)`, `tolist(<L>)`,
		`toset(<L>)`, `distinct(<L>)`, `compact(<L>)`,
		`flatten([<L>, <S>, [<L>]])`, `sort(<L>)`, `reverse(<L>)`, `slice(<L>, 0, 1)`, `values(<M>)`, `keys(<M>)`,
		`split("/", <S>)`, `coalescelist(<L>, <L>)`,
		`setunion(<L>, <L>)`, `formatlist("%s/32", <L>)`, `[for v in <L> : "${v}!"]`, `[for v in <L> : v if v != <S>]`,
		`[for k, v in <L> : k]`, `[for k, v in <M> : "${k}=${v}"]`,
		`<S>[*]`, `var.rules[*].port`, `[{ a = <S> }, { a = <S> }][*].a`, `try(<L>, [])`, `coalesce(<L>, <L>)`,
	},
	"M": {
		`{}`, `var.tags`, `var.no_tags`, "",
		`{ a = <S> }`, `{ a = <S>, team = <A> }`, `{ (<S>) = <S> }`, `merge(<M>, <M>)`, `tomap(<M>)`, `(<B> ? <M> : <M>)`,
		`zipmap(["a", "b"], [<S>, <S>])`, `zipmap(<L>, <L>)`,
		`{ for v in <L> : v => <S> }`, `{ for k, v in <M> : k => v if v != null }`, `{ for v in <L> : "a" => v... }`,
		`jsondecode("{\"a\": \"${<S>}\"}")`, `jsondecode(<S>)`,
	},
	"A": {`null`, `var.loose`, `var.settings`, "", `<S>`, `<S>`, `<N>`, `<B>`, `<L>`, `<M>`},
}

var nested = regexp.MustCompile(`<[A-Z]>`)

// Generator writes random expressions, many of which are errors. Their kinds are S, N, B, L, M and A: a string, a number,
// a bool, a list, a map and any of them.
type Generator struct {
	*rand.Rand
	// Operands has further operands, by kind.
	Operands map[string][]string
	// Forms has further forms, by kind, in which "<S>" stands for an expression of the kind S.
	Forms map[string][]string
}

func (g Generator) expression(kind string, depth int) string {
	all, simple := forms[kind], 0
	for all[simple] != "" {
		simple++
	}
	form := all[simple+1+g.IntN(len(all)-simple-1)]
	if more := g.Forms[kind]; len(more) > 0 && g.IntN(2) == 0 {
		form = more[g.IntN(len(more))]
	}
	if depth == 0 || g.IntN(5) == 0 {
		form = all[g.IntN(simple)]
		if more := g.Operands[kind]; len(more) > 0 && g.IntN(2) == 0 {
			form = more[g.IntN(len(more))]
		}
	}
	return nested.ReplaceAllStringFunc(form, func(kind string) string { return g.expression(kind[1:2], depth-1) })
}

// Any returns an expression of any kind.
func (g Generator) Any() string {
	return g.expression([]string{"S", "S", "N", "B", "B", "L", "L", "M"}[g.IntN(8)], 1+g.IntN(3))
}
