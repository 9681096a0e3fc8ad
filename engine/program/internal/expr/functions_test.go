package expr

import (
	"os"
	"strings"
	"testing"
)

func TestSharedFunctionsFollowTheRulesOfPrograms(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"site/a.html", "site/more/b.html", ".codeinfra/assets/c.html"} {
		write(t, dir, name, "text")
	}
	for expression, want := range map[string]string{
		`fileset(".", "**/*.html")`:   `["site/a.html", "site/more/b.html"]`,
		`fileset("missing", "*")`:     `[]`,
		`fileexists("missing")`:       `false`,
		`try(filesha1("missing"), 1)`: `1`, `cidrsubnets("10.0.0.0/16", 8, 4)`: `["10.0.0.0/24", "10.0.16.0/20"]`,
		`can(cidrsubnet("10.0.0.0/16", 8, -1))`: `false`, `sum([])`: `0`, `signum(-0.5)`: `-1`,
		// Items keep their types, their spellings and their own secrecy.
		`concat(split(",", "a"), range(1))`:            `["a", 0]`,
		`concat(toset(["a"]), [null])`:                 `["a", null]`,
		`merge({a = 1}, null, {b = "x"})`:              `{a = 1, b = "x"}`,
		`tostring(one(values(yamldecode("a: 1.30"))))`: `"1.30"`, `transpose(yamldecode("a: [1.30]"))`: `{"1.30" = ["a"]}`,
		`element(reverse([secret(1), one.id, 2]), 0)`: `2`, `length([secret(1), one.id])`: `2`, `keys({a = secret(1)})`: `["a"]`,
	} {
		if got := valueOf(t, dir, "${"+expression+"}"); got.IsSecret() || !got.Equal(valueOf(t, dir, "${"+want+"}")) {
			t.Errorf("%s gives %s, and not %s", expression, got, want)
		}
	}
}

func TestManualListsEveryFunction(t *testing.T) {
	manual := string(must(os.ReadFile("../../../../docs/expressions.md")))
	for name := range builtins {
		if !strings.Contains(manual, "`"+name+"`") && !strings.Contains(manual, "`"+name+"(") {
			t.Errorf("the manual lacks the function %s", name)
		}
	}
}
