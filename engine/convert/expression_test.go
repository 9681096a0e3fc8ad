package convert_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
)

var count = flag.Int("expressions", 500, "how many expressions to generate")

// generator makes expressions out of what is hard to carry into YAML, or to rename. Some are not valid.
type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) text(depth int, isQuoted bool) (text string) {
	for range g.IntN(5) {
		switch n := g.IntN(10); {
		case n == 0 && depth > 0:
			text += g.pick("${", "${~") + g.expression(depth-1) + g.pick("}", "~}")
		case n == 1 && depth > 0:
			text += g.pick("%{if true}", "%{~ if false ~}") + g.text(depth-1, isQuoted) + "%{else}" + g.text(depth-1, isQuoted) + "%{endif}"
		case n == 2 && depth > 0:
			text += "%{for a in local.list~}${a}" + g.text(depth-1, isQuoted) + "%{endfor}"
		case n < 5 && isQuoted:
			text += g.pick(`\n`, `\n`, `\r`, `\t`, `\"`, `\\`, `\u0024`, `\u0025`, `\u0085`, `\u2028`, `\ufeff`, `\u0000`, `\u00a0`)
		case n < 5:
			text += g.pick("\n", "\n", "\n  ", "\t", `"`, `\`)
		default:
			text += g.pick("$", "%", "{", "}", "$${", "%%{", " ", " ", "#", ":", "-", "'", "1", "0", ".", "e", "no", "null",
				"~", "é", "😀", "[", ",", "|", ">", "&", "*", "!", "?", "@", "`", "<<", "---", "${local.a}", "${var.a}")
		}
	}
	return text
}

func (g generator) expression(depth int) string {
	if depth == 0 {
		return g.pick("1.50", "-2", "true", "null", "local.a", "var.a", "local.config", "local.list", `"`+g.text(0, true)+`"`)
	}
	inner := func() string { return g.expression(g.IntN(depth)) }
	gap := func() string { return g.pick("", "", "\n", "\n\n", " # c: \u0085\n", " /* c\n*/ ", "\n// c\n") }
	key := func() string { return g.pick("a", "null", "(var.a)", `"`+g.text(0, true)+`"`) }
	name := g.pick("a", "config", "local_config", "list", "a_item")
	switch g.IntN(10) {
	case 0:
		return "[" + gap() + inner() + "," + gap() + inner() + gap() + "]"
	case 1:
		return "{" + gap() + key() + " = " + inner() + "," + gap() + key() + " = " + inner() + gap() + "}"
	case 2:
		return "[" + gap() + "for " + name + " in local.list :" + gap() + "[" + name + ", " + inner() + "]" + gap() + "]"
	case 3:
		return "{for " + name + ", v in local.list : v =>" + gap() + inner() + "..." + gap() + " if " + name + " >= 0}"
	case 4:
		return "(" + gap() + inner() + gap() + " == " + gap() + inner() + " ? " + gap() + inner() + " : " + inner() + gap() + ")"
	case 5:
		return "concat(" + gap() + "[" + inner() + "]," + gap() + "[[" + inner() + "]]..." + gap() + ")"
	case 6:
		return "[{a = [{a = [" + inner() + "]}]}]" + g.pick(".*", "[*]") + g.pick(".a", ".a.0", ".a[0]", ".a[*].a", ".a[0].*.a[0]")
	case 7:
		return "(" + g.pick("<<", "<<-") + "EOT\n" + g.text(depth, false) + "\nEOT\n)"
	default:
		return `"` + g.text(depth, true) + `"`
	}
}

// TestExpressionsKeepTheirValues compares what hcl makes of the source with what the engine makes of the program.
func TestExpressionsKeepTheirValues(t *testing.T) {
	scope := &hcl.EvalContext{Functions: hclfunc.Table(hclfunc.OpenTofu, nil), Variables: map[string]cty.Value{
		"var": cty.ObjectVal(map[string]cty.Value{"a": cty.StringVal("variable")}),
		"local": cty.ObjectVal(map[string]cty.Value{
			"a": cty.StringVal("local"), "config": cty.NumberIntVal(7),
			"list": cty.TupleVal([]cty.Value{cty.StringVal("x"), cty.StringVal("y")}),
		}),
	}}
	source := "variable \"a\" { default = \"variable\" }\nlocals {\na = \"local\"\nconfig = 7\nlist = [\"x\", \"y\"]\n}\n"
	var expressions, wanted []string
	for g := (generator{rand.New(rand.NewPCG(1, 2))}); len(expressions) < *count; {
		text := g.expression(g.IntN(4))
		if g.IntN(8) == 0 {
			text = g.pick("<<", "<<-") + "EOT\n" + g.text(2, false) + "\nEOT"
		}
		file, problems := hclsyntax.ParseConfig([]byte("value = "+text+"\n"), "", hcl.InitialPos)
		if problems.HasErrors() {
			continue
		}
		if v, problems := syntax.Argument(file.Body.(*hclsyntax.Body), "value").Value(scope); !problems.HasErrors() {
			source += fmt.Sprintf("output \"o%d\" {\nvalue = %s\n}\n", len(expressions), text)
			expressions, wanted = append(expressions, text), append(wanted, syntax.Data(v).String())
		}
	}
	r := request(t, files{"main.tf": source})
	written, _ := run(t, r)
	outputs := must(must(runtimes.Load(t.Context(), r.Out, runtimes.Options{})).Evaluate(nil).Outputs())
	for i, want := range wanted {
		if got, _ := outputs.Field(fmt.Sprint("o", i)); got.String() != want {
			t.Errorf("%s\ngives %s\nwant  %s", expressions[i], got, want)
		}
	}
	before := strings.Count(source, "# c") + strings.Count(source, "/* c") + strings.Count(source, "// c")
	if after := strings.Count(written["Codeinfra.yaml"], "# c"); after != before {
		t.Errorf("of %d comments, %d are left", before, after)
	}
}
