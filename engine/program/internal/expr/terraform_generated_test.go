package expr

import (
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
	"github.com/codeinfra/codeinfra/internal/hclfunc/hcltest"
)

var (
	seed  = flag.Uint64("seed", 18, "the seed of the generated expressions")
	count = flag.Int("expressions", 2000, "how many expressions to generate")
)

// moreForms are those in which types, sets and failed branches matter most.
var moreForms = map[string][]string{
	"S": {
		`yamlencode(<A>)`, `(<B> ? <A> : <A>)`, `(<B> ? "${<L>[9]}-" : <N>)`, `(<B> ? null : <S>)`, `lookup(<M>, <S>, null)`,
		`lookup(<M>, "a")`, `templatestring("$${a}/%%{ for v in b ~} $${v} %%{~ endfor }", { a = <S>, b = <L> })`,
		`templatestring("$${a}", { a = <A> })`, `"%%{a} ${~ <S> ~} $${b}"`, `element(concat(<L>, [""]), <N>)`,
		`templatefile("list.tftpl", { items = <L> })`, `coalesce(<A>, <A>, <S>)`, `one(<L>[*])`, `<L>["0"]`, `ephemeralasnull(<S>)`,
		"(<<-EOT\n    a ${<S>}\n    %{ if <B> ~}\n      b\n    %{ endif ~}\n  EOT\n)", `format("%v", <A>)`, `<M>[<N>]`,
	},
	"N": {`(<N> / 4)`, `(<N> % <N>)`, `sum(<L>)`, `length(<A>)`, `signum(<N>)`, `(<B> ? <N> : null)`, `min(<L>...)`, `(<A> - 1)`},
	"B": {
		`(<A> && <B>)`, `(<B> || <A>)`, `(<M> == <M>)`, `contains(<L>, <A>)`, `alltrue(<L>)`, `(length(<L>) > 0)`, `can(<L>[0])`,
		`(<S> ? <B> : <S>)`, `(<S> != null)`, `can([for v in <L> : v if <A>])`,
	},
	"L": {
		`(<B> ? [<A>] : <L>)`, `(<B> ? [<L>[9], 1] : <L>)`, `(<B> ? [for v in <L> : v.a] : <L>)`, `(<B> ? null : <L>)`, `<A>[*]`,
		`<L>[*]`, `<L>[*].a`, `toset([<M>, <M>])[*].a`, `tolist([<M>, <M>]).*.a`, `toset([<S>, <S>, <S>])`, `tolist([<A>, <A>])`,
		`setproduct(<L>, <L>)`, `setsubtract(<L>, <L>)`, `chunklist(<L>, 2)`, `flatten([<A>, <A>])`, `flatten(<L>)`, `range(<N>)`,
		`[for k, v in <A> : [k, v]]`, `concat([<M>], [for v in <L> : { a = v }])`, `yamldecode(yamlencode(<L>))`,
	},
	"M": {
		`(<B> ? { a = <A> } : {})`, `(<B> ? { a = <L>[9], b = <A> } : <M>)`, `merge(<M>, <A>)`, `merge([for v in <L> : { (v) = v }]...)`,
		`{ for k, v in <L> : v => k... }`, `{ for k, v in <L> : k => v if <B> }`, `tomap({ a = <A>, b = <A> })`,
		`transpose({ a = <L> })`, `var.rules[0]`, `yamldecode("a: 1.30\nteam: yes")`,
	},
}

const listTemplate = "%{ for k, v in items ~}\n${k}=${v} %%{x}\n%{ endfor ~}\n"

func generate(stream uint64, operands map[string][]string) []string {
	g := hcltest.Generator{Rand: rand.New(rand.NewPCG(*seed, stream)), Operands: operands, Forms: moreForms}
	expressions := make([]string, *count)
	if testing.Short() {
		expressions = expressions[:*count/10]
	}
	for i := range expressions {
		expressions[i] = g.Any()
	}
	return expressions
}

// terraformScope has the generator's variables, and a folder with its template.
func terraformScope(t *testing.T) Scope {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, "list.tftpl", listTemplate)
	s, variables := Scope{Files: NewFiles(dir), Terraform: true}, map[string]cty.Value{}
	for _, v := range hcltest.Variables {
		variables[v.Name] = converted(t, s, v.Constraint, v.Value)
	}
	s.Locals = globals()
	s.Locals["var"] = cty.ObjectVal(variables)
	return s
}

func converted(t *testing.T, s Scope, constraint, expression string) cty.Value {
	t.Helper()
	v, problem := convertTo(t, s, constraint, expression)
	if problem != nil {
		t.Fatalf("%s as %s: %+v", expression, constraint, problem)
	}
	return v
}

func convertTo(t *testing.T, s Scope, constraint, expression string) (cty.Value, *Failure) {
	t.Helper()
	of, problem := ParseType(constraint)
	if problem != nil {
		t.Fatalf("%s: %+v", constraint, problem)
	}
	v, problem := s.Evaluate(parsed(t, expression))
	if problem != nil {
		t.Fatalf("%s: %+v", expression, problem)
	}
	return of.Convert(v)
}

func parsed(t *testing.T, expression string) *Template {
	t.Helper()
	template, problem := Parse("${" + expression + "}")
	if problem != nil {
		t.Fatalf("%s: %+v", expression, problem)
	}
	return template
}

// hiddenOperands refer to the attributes of x, which are unknown or secret.
var hiddenOperands = map[string][]string{
	"S": {"x.s"}, "N": {"x.n"}, "B": {"x.b"}, "L": {"x.list", "x.set", `toset([x.s, "a"])`, `tolist([x.s, "a"])`}, "M": {"x.map"},
}

// withX binds x to one of two objects, after change has been applied to each attribute.
func withX(t *testing.T, s Scope, which int, change func(name string, v cty.Value) cty.Value) Scope {
	t.Helper()
	fields := converted(t, s, "object({s=string, n=number, b=bool, list=list(string), set=set(string), map=map(string)})", []string{
		`{s = "hunter2", n = 1, b = true, list = ["hunter2", "a"], set = ["hunter2"], map = {a = "hunter2", hunter2 = "1"}}`,
		`{s = "1", n = 0, b = false, list = [], set = ["a", "1"], map = {team = "b"}}`,
	}[which]).AsValueMap()
	for name, field := range fields {
		fields[name] = change(name, field)
	}
	s.Locals = maps.Clone(s.Locals)
	s.Locals["x"] = cty.ObjectVal(fields)
	return s
}

func unchanged(_ string, v cty.Value) cty.Value { return v }

// A preview knows all that HCL would, says what each unknown waits for, and is not contradicted by the apply.
func TestTerraformUnknownsAreSound(t *testing.T) {
	s := terraformScope(t)
	preview := withX(t, s, 0, func(name string, v cty.Value) cty.Value {
		return cty.UnknownVal(v.Type()).WithSameMarks(Unknown(program.Reference{Address: plan.Address{Type: "t_a", Name: name}}))
	})
	applies := []Scope{withX(t, s, 0, unchanged), withX(t, s, 1, unchanged)}
	inHCL := &hcl.EvalContext{Functions: hclfunc.Table(hclfunc.OpenTofu, nil), Variables: bare(cty.ObjectVal(preview.Locals)).AsValueMap()}
	inHCL.Functions["try"], inHCL.Functions["can"] = tryfunc.TryFunc, tryfunc.CanFunc
	pending := 0
	for _, text := range generate(1, hiddenOperands) {
		template := parsed(t, text)
		v, problem := preview.Evaluate(template)
		if problem != nil {
			continue
		}
		exported, origins, _ := Export(v)
		for path, from := range origins {
			if len(from.Sources) == 0 {
				t.Errorf("%s\nwaits for nothing at %q", text, path)
			}
		}
		if exported.HasUnknown() {
			pending++
			if theirs, problems := template.plainHCL.Value(inHCL); !problems.HasErrors() && theirs.IsWhollyKnown() && !lacksInHCL(text) {
				t.Errorf("%s\nis %#v, and for HCL %#v", text, v, theirs)
			}
		}
		for _, apply := range applies {
			final, problem := apply.Evaluate(template)
			if problem == nil && (!final.IsWhollyKnown() || !agree(bare(v), bare(final))) && !hclContradictsItself(template, inHCL, v) {
				t.Errorf("%s\nis %#v, and later %#v", text, v, final)
			}
		}
	}
	if pending < *count/100 {
		t.Errorf("only %d results are unknown", pending)
	}
}

func lacksInHCL(text string) bool {
	return slices.ContainsFunc([]string{"template", "sensitive", "ephemeral"}, func(s string) bool { return strings.Contains(text, s) })
}

// hclContradictsItself reports whether HCL's preview is v too, or cannot be had. HCL converts no branch while the other
// has no type, and a loop over a set takes the unknowns last.
func hclContradictsItself(template *Template, ctx *hcl.EvalContext, v cty.Value) bool {
	theirs, problems := template.plainHCL.Value(ctx)
	return theirs.RawEquals(bare(v)) || problems.HasErrors() && problems[0].Summary == "Call to unknown function"
}

// agree reports whether two values have the same data where both are known.
func agree(planned, final cty.Value) bool {
	switch {
	case !planned.IsKnown() || !final.IsKnown() || planned.Type().IsSetType() && !planned.IsWhollyKnown():
		return true
	case IsList(planned) && IsList(final):
		return slices.EqualFunc(planned.AsValueSlice(), final.AsValueSlice(), agree)
	case IsMap(planned) && IsMap(final):
		return maps.EqualFunc(planned.AsValueMap(), final.AsValueMap(), agree)
	default:
		return planned.RawEquals(final) || planned.IsNull() && final.IsNull()
	}
}

// What can be seen of a result, or of a failure, does not depend on the values of secrets, and a mark changes no value.
func TestTerraformSecretsStaySecret(t *testing.T) {
	s := terraformScope(t)
	hide := func(_ string, v cty.Value) cty.Value { return secretIf(true, v) }
	one, other, open := withX(t, s, 0, hide), withX(t, s, 1, hide), withX(t, s, 0, unchanged)
	secrets := 0
	for _, text := range generate(2, hiddenOperands) {
		template := parsed(t, text)
		a, problem := one.Evaluate(template)
		want, wantProblem := open.Evaluate(template)
		if (problem == nil) != (wantProblem == nil) || !bare(a).RawEquals(bare(want)) {
			t.Errorf("%s\nis %#v, and without secrets %#v", text, a, want)
		}
		if problem != nil {
			if strings.Contains(strings.ToLower(problem.Message+problem.Hint), "hunter2") {
				t.Errorf("%s\nfails with %+v", text, problem)
			}
			continue
		}
		shown, _, _ := Export(a)
		if shown.HasSecret() {
			secrets++
		}
		if b, problem := other.Evaluate(template); problem == nil && !agree(withoutSecrets(a), withoutSecrets(b)) {
			t.Errorf("%s\nshows %#v for one secret, and %#v for another", text, a, b)
		}
	}
	if secrets < *count/100 {
		t.Errorf("only %d results are secret", secrets)
	}
}

// withoutSecrets puts an unknown in place of each secret.
func withoutSecrets(v cty.Value) cty.Value {
	if isSecret(v) {
		return cty.DynamicVal
	}
	return hclfunc.MapElements(v, withoutSecrets)
}
