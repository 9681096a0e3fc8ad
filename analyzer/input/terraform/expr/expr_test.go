package expr_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/expr"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
	"github.com/codeinfra/codeinfra/internal/hclfunc/hcltest"
)

var (
	seed  = flag.Uint64("seed", 14, "the seed of the generated expressions")
	count = flag.Int("expressions", 4000, "how many expressions to generate")
)

func parse(t *testing.T, text string) hclsyntax.Expression {
	t.Helper()
	x, problems := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	if problems.HasErrors() {
		t.Fatal(text, problems)
	}
	return x
}

func newEvaluator(tool hclfunc.Tool) *expr.Evaluator {
	return expr.New(hclfunc.Table(tool, nil), 100_000)
}

func declared(t *testing.T, e *expr.Evaluator) cty.Value {
	t.Helper()
	values := map[string]cty.Value{}
	for _, v := range hcltest.Variables {
		constraint, defaults, _ := typeexpr.TypeConstraintWithDefaults(parse(t, v.Constraint))
		given, _ := e.Value(parse(t, v.Value), expr.Variables{})
		values[v.Name] = e.Convert(given, constraint, defaults)
	}
	return cty.ObjectVal(values)
}

// unknowns are what an expression may refer to that is not known yet, each with values that it can take.
var unknowns = []struct {
	name, kind string
	t          cty.Type
	origin     expr.Origin
	values     []string
}{
	{
		"arn", "S", cty.String, expr.Origin{Shape: expr.Shape{Prefix: "arn:", Rest: `[\w:]+`, Plain: true, Sample: "arn:x"}},
		[]string{`"arn:aws:s3:::b"`, `"arn:a_X_a"`},
	},
	{"id", "S", cty.String, expr.Origin{Shape: expr.Shape{Rest: `\w+`, Plain: true}}, []string{`"a"`, `"1"`, `"true"`, `"zb"`}},
	{"text", "S", cty.String, expr.Origin{}, []string{`"a"`, `""`, `"1"`, `"\", \"x\": \"/"`, `"_X"`, `"{}"`}},
	{"optional", "S", cty.String, expr.Origin{MaybeNull: true}, []string{`"a"`, `""`, `tostring(null)`}},
	{"port", "N", cty.Number, expr.Origin{}, []string{`0`, `1`, `22`}},
	{"flag", "B", cty.Bool, expr.Origin{}, []string{`true`, `false`}},
	{
		"list", "L", cty.List(cty.String), expr.Origin{MaybeNull: true},
		[]string{`tolist(["a"])`, `tolist(["b", "a", "b"])`, `slice(tolist(["a"]), 0, 0)`},
	},
	{"untyped", "A", cty.DynamicPseudoType, expr.Origin{MaybeNull: true}, []string{`"a"`, `1`, `["a"]`, `{ a = "x" }`, `null`}},
}

// pendingScope gives each of unknowns a new origin, whose formula is its name.
func pendingScope(t *testing.T, e *expr.Evaluator) expr.Variables {
	t.Helper()
	scope := expr.Variables{"var": declared(t, e)}
	for _, u := range unknowns {
		origin := u.origin
		origin.Formula = u.name
		scope[u.name] = e.Unknown(&origin, u.t)
	}
	return scope
}

// Whatever the unknowns turn out to be, hcl gives a value that has all that was known of it, and an error stays one.
func TestWhatIsKnownHoldsForAnyFilling(t *testing.T) {
	g := hcltest.Generator{Rand: rand.New(rand.NewPCG(*seed, 1)), Operands: map[string][]string{}}
	plain := &hcl.EvalContext{Functions: maps.Clone(hclfunc.Table(hclfunc.OpenTofu, nil))}
	plain.Functions["try"], plain.Functions["can"] = tryfunc.TryFunc, tryfunc.CanFunc
	plain.Functions["sensitive"] = stdlib.MakeToFunc(cty.DynamicPseudoType)
	choices := map[string][]cty.Value{}
	for _, u := range unknowns {
		g.Operands[u.kind] = append(g.Operands[u.kind], u.name)
		for _, text := range u.values {
			v, _ := parse(t, text).Value(plain)
			choices[u.name] = append(choices[u.name], v)
		}
	}
	e := expr.New(plain.Functions, 1<<40)
	scope := pendingScope(t, e)
	decided, failures, rounds := 0, 0, *count
	if testing.Short() {
		rounds /= 10
	}
	for range rounds {
		text := g.Any()
		x := parse(t, text)
		got, problems := e.Value(x, scope)
		if got.IsKnown() && slices.ContainsFunc(x.Variables(), func(r hcl.Traversal) bool { return r.RootName() != "var" }) {
			decided++
		}
		for range 6 {
			plain.Variables = map[string]cty.Value{"var": scope["var"]}
			for _, u := range unknowns {
				plain.Variables[u.name] = choices[u.name][g.IntN(len(u.values))]
			}
			want, failed := x.Value(plain)
			if !failed.HasErrors() && (problems.HasErrors() || !(filling{e, plain.Variables}).fits(got, want, true)) {
				t.Errorf("%s\nis %#v %v\nand with its unknowns filled, %#v", text, got, problems, want)
				if failures++; failures > 5 {
					t.FailNow()
				}
				break
			}
			if isKnown := !problems.HasErrors() && !e.IsPending(got); failed.HasErrors() && isKnown && !mentionsUnknown(x) {
				t.Fatalf("%s is %#v, and for hcl an error: %v", text, got, failed)
			}
		}
	}
	if decided < rounds/10 {
		t.Errorf("only %d expressions with an unknown kept anything known", decided)
	}
}

func mentionsUnknown(x hclsyntax.Expression) bool {
	return slices.ContainsFunc(x.Variables(), func(r hcl.Traversal) bool { return r.RootName() != "var" })
}

type filling struct {
	*expr.Evaluator
	values map[string]cty.Value
}

// fits reports whether a real value is one that a partly known one allows.
func (f filling) fits(partial, actual cty.Value, isTyped bool) bool {
	bare, _ := partial.Unmark()
	if origin := f.OriginOf(partial); origin != nil && f.values[origin.Formula] != cty.NilVal &&
		!actual.IsNull() && actual.Type().Equals(f.values[origin.Formula].Type()) {
		return actual.RawEquals(f.values[origin.Formula])
	}
	switch t := bare.Type(); {
	case !bare.IsKnown():
		return !actual.IsNull() || f.OriginOf(partial).MaybeNull
	case bare.IsNull() || actual.IsNull():
		return bare.IsNull() && actual.IsNull()
	case t == cty.String && actual.Type() == cty.String:
		return f.fitsText(f.PartsOf(bare.AsString()), actual.AsString())
	case t.IsPrimitiveType() || actual.Type().IsPrimitiveType():
		// In a container whose type is not known, the tool may turn a number or a boolean into a string.
		return bare.RawEquals(actual) || !isTyped && actual.Type() == cty.String
	}
	isTyped = isTyped && !partial.HasMark(expr.Untyped)
	t, theirs := bare.Type(), actual.Type()
	if isTyped && (t.IsListType() != theirs.IsListType() || t.IsSetType() != theirs.IsSetType() || t.IsMapType() != theirs.IsMapType()) {
		return false
	}
	these, those := bare.AsValueSlice(), actual.AsValueSlice()
	fits := func(a, b cty.Value) bool { return f.fits(a, b, isTyped) }
	if partial.HasMark(expr.Unordered) {
		return !slices.ContainsFunc(these, func(a cty.Value) bool {
			return !slices.ContainsFunc(those, func(b cty.Value) bool { return fits(a, b) })
		}) &&
			!slices.ContainsFunc(those, func(b cty.Value) bool {
				return !slices.ContainsFunc(these, func(a cty.Value) bool { return fits(a, b) })
			})
	}
	if t.IsMapType() || t.IsObjectType() {
		return (theirs.IsMapType() || theirs.IsObjectType()) && maps.EqualFunc(bare.AsValueMap(), actual.AsValueMap(), fits)
	}
	return slices.EqualFunc(these, those, fits)
}

func (f filling) fitsText(parts []expr.Part, actual string) bool {
	if document, ok := f.Document(parts); ok && slices.ContainsFunc(parts, func(p expr.Part) bool { return p.Origin != nil }) {
		decoded, err := stdlib.JSONDecode(cty.StringVal(actual))
		if err != nil || !f.fits(document, decoded, false) {
			return false
		}
	}
	return regexp.MustCompile(`\A` + expr.Pattern(parts) + `\z`).MatchString(actual)
}

// show writes a value with each unknown as its formula in angle brackets, or as a question mark.
func show(e *expr.Evaluator, v cty.Value) string {
	name := func(origin *expr.Origin) string {
		switch {
		case origin.Document != cty.NilVal:
			return "json" + show(e, origin.Document)
		case len(origin.Operands) == 0 && !origin.Anything:
			return "<" + origin.Formula + ">"
		}
		return "?"
	}
	var parts []string
	switch bare, _ := v.Unmark(); {
	case !bare.IsKnown():
		return name(e.OriginOf(v))
	case bare.IsNull():
		return "null"
	case bare.Type() == cty.String:
		for _, part := range e.PartsOf(bare.AsString()) {
			if parts = append(parts, part.Text); part.Origin != nil {
				parts = append(parts, name(part.Origin))
			}
		}
		return strings.Join(parts, "")
	case bare.Type() == cty.Bool:
		return fmt.Sprint(bare.True())
	case bare.Type() == cty.Number:
		return bare.AsBigFloat().String()
	default:
		for _, element := range bare.Elements() {
			parts = append(parts, show(e, element))
		}
		return "(" + strings.Join(parts, " ") + ")"
	}
}

func TestKnownPartsAreKept(t *testing.T) {
	for text, want := range map[string]string{
		`"${arn}/*"`:                                       "<arn>/*",
		`join("", [id])`:                                   "<id>",
		`format("%s", id)`:                                 "<id>",
		`formatlist("%s/32", [id, "a"])`:                   "(<id>/32 a/32)",
		`[for v in [id] : "${v}-x"]`:                       "(<id>-x)",
		`merge(var.tags, { b = port })`:                    "(x <port> 7)",
		`distinct(["0.0.0.0/0", "${id}/32"])`:              "(0.0.0.0/0 <id>/32)",
		`compact(flatten([[arn, ""], null]))`:              "(<arn>)",
		`coalesce("", arn, "x")`:                           "<arn>",
		`try({ a = port }.b, { a = port })`:                "(<port>)",
		`lookup({ a = port, b = 1 }, "b", 2)`:              "1",
		`arn == "*" || id == "" || arn == null`:            "false",
		`contains([id, "a"], "a")`:                         "true",
		`jsonencode({ a = "*", r = [arn, port] })`:         "json(* (<arn> <port>))",
		`jsondecode("{\"r\": \"${arn}/*\", \"e\": 1}")`:    "(1 <arn>/*)",
		`replace("in _X_/*", "_X_", arn)`:                  "in <arn>/*",
		`replace(jsonencode(["_X_/*", port]), "_X_", arn)`: "json(<arn>/* ?)",
		`templatestring("$${a}:$${b}", { a = id, b = 1 })`: "<id>:1",
		`jsondecode("{\"r\": \"${text}\"}")`:               "?",
		`compact([text])`:                                  "?",
		`length(toset([id, "a"]))`:                         "?",
		`tolist(toset([id, arn]))[0]`:                      "?",
		`try(list[0], "none")`:                             "?",
		`id == "a"`:                                        "?",
		`upper(id)`:                                        "?",
		`provider::aws::arn_parse(arn)`:                    "?",
		`try(provider::aws::arn_parse("x"), "a guess")`:    "?",
		`"\uFDD0\uFDE1\uFDD1"`:                             "?",
		`jsondecode("[\"\\uFDD0\\uFDE1\\uFDD1\", \"a\"]")`: "(? a)",
	} {
		e := newEvaluator(hclfunc.OpenTofu)
		if v, problems := e.Value(parse(t, text), pendingScope(t, e)); show(e, v) != want || problems.HasErrors() {
			t.Errorf("%s is %s, and not %s: %v", text, show(e, v), want, problems)
		}
	}
}

func TestWhatWouldTakeTooMuchIsUnknown(t *testing.T) {
	if testing.Short() {
		t.Skip("each expression uses up a budget")
	}
	doubling := `["x"]`
	for range 40 {
		doubling = `[for v in [` + doubling + `] : [v, v]][0]`
	}
	for _, text := range []string{
		doubling,
		`setproduct(range(1000), range(1000), range(1000))`,
		`format("%999999999s", "a")`,
		`indent(999999999, "a\nb")`,
		`[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]]`,
		`pow(10, 300) * 1e4000 * 1e4000`,
		`templatestring(t, { t = t })`,
	} {
		e := newEvaluator(hclfunc.OpenTofu)
		scope := expr.Variables{"t": cty.StringVal(`${templatestring(t, { t = t })}${templatestring(t, { t = t })}`)}
		if v, _ := e.Value(parse(t, text), scope); !e.IsPending(v) {
			t.Errorf("%.60s is known", text)
		}
	}
}

func TestConvertTakesAType(t *testing.T) {
	e := newEvaluator(hclfunc.Terraform)
	if v, problems := e.Value(parse(t, `convert([2, 1, 2], set(string)) == toset(["1", "2"])`), expr.Variables{}); !v.RawEquals(cty.True) {
		t.Errorf("got %#v %v", v, problems)
	}
}
