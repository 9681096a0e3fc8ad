package install

import (
	"slices"
	"strings"
	"testing"
)

func TestParseSource(t *testing.T) {
	for source, want := range map[string]string{
		"random": "hashicorp/random", "Acme/Demo": "acme/demo", "Example.com:8443/a/b-c": "example.com:8443/a/b-c", "example.com:443/a/b": "example.com/a/b",
	} {
		expect(t, must(ParseSource(source)).String(), want)
	}
	for _, source := range []string{"", "..", "a/..", "../a/b", "./a/b", "/a/b", "a//b", `a\b`, "a/b/c/d", "a b", "u@h/a/b", "h/a/b?x", "a/b\n"} {
		_, err := ParseSource(source)
		expectError(t, err, "is not the source of a provider")
	}
}

func TestConstraints(t *testing.T) {
	all := strings.Fields("0.9.0 1.0.0 1.2.0 1.2.5 1.10.0 2.0.0-rc.1 2.0.0")
	for text, want := range map[string]string{
		"":                     "0.9.0 1.0.0 1.2.0 1.2.5 1.10.0 2.0.0",
		"~> 1":                 "1.0.0 1.2.0 1.2.5 1.10.0",
		"~> 1.2":               "1.2.0 1.2.5 1.10.0",
		"~>1.2.0":              "1.2.0 1.2.5",
		"1.2":                  "1.2.0",
		"> 1.0, <= 2, !=1.2.5": "1.2.0 1.10.0 2.0.0",
		"< 1":                  "0.9.0",
		">= 2.0.0-rc.1":        "2.0.0",
		"= 2.0.0-rc.1, > 1":    "2.0.0-rc.1",
		"2.0.0-rc.1, < 1":      "",
	} {
		c, ok := parseConstraint(text)
		got := slices.DeleteFunc(slices.Clone(all), func(v string) bool { return !c.allows(version(v)) })
		if !ok || strings.Join(got, " ") != want {
			t.Errorf("%q allows %v, want %s", text, got, want)
		}
	}
	for _, text := range []string{"latest", "^1.0", "1.0,", "1.2.3.4", ">= 1 < 2", "1.0.0-../x"} {
		failToFind(t, newFinder(t, t.TempDir()), demo, text, "is not a version constraint")
	}
}
