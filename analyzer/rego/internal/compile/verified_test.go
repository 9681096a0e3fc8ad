package compile_test

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/rego/internal/compile"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/regotest"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/policies"
)

// A run parses only parts of a built-in pack, and compiles them with fewer stages. Neither may change a rule.
func TestShortcutsLeaveTheBuiltinRulesAsTheyAre(t *testing.T) {
	regotest.SkipIfShort(t)
	packs, _ := policies.Files.ReadDir(".")
	for _, pack := range packs {
		files := builtinFiles(t, pack.Name())
		whole, outlines := must(load.Parse(files)), must(load.Outlines(files, nil))
		wanted := must(load.ParseWanted(outlines, func(string) bool { return true }))
		written := rulesOf(load.Modules(whole))
		for place, rule := range rulesOf(load.Modules(wanted)) {
			if written[place] != rule {
				t.Errorf("%s is parsed as %s", place, rule)
			}
		}
		checked := rulesOf(must(compile.Packages(wanted, resource.Map())).Compiler.Modules)
		for place, rule := range rulesOf(must(compile.VerifiedPackages(wanted, resource.Map())).Compiler.Modules) {
			if checked[place] != rule {
				t.Errorf("%s is compiled as\n%s\nand not as\n%s", place, rule, checked[place])
			}
		}
		for _, o := range outlines {
			if o.Policy != nil {
				expectLibrariesSuffice(t, outlines, o.Policy.Name)
			}
		}
	}
}

// expectLibrariesSuffice compiles one policy with every check, which refuses a reference to a rule that was left out.
func expectLibrariesSuffice(t *testing.T, outlines []*load.Outline, policy string) {
	t.Helper()
	if alone := must(load.ParseWanted(outlines, func(name string) bool { return name == policy })); len(alone) > 1 {
		if _, err := compile.Packages(alone, resource.Map()); err != nil {
			t.Errorf("%s: %v", policy, err)
		}
	}
}

func builtinFiles(t *testing.T, pack string) (files []load.File) {
	t.Helper()
	err := fs.WalkDir(policies.Files, pack, func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".rego" && !strings.HasSuffix(name, "_test.rego") {
			files = append(files, load.File{Name: name, Text: string(must(policies.Files.ReadFile(name)))})
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("%s has %d files: %v", pack, len(files), err)
	}
	return load.WithSharedLibrary(files)
}

// rulesOf returns the text of each rule by its file and line.
func rulesOf(modules map[string]*ast.Module) map[string]string {
	rules := map[string]string{}
	for file, module := range modules {
		for _, rule := range module.Rules {
			rules[fmt.Sprint(file, ":", rule.Location.Row)] = rule.String()
		}
	}
	return rules
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
