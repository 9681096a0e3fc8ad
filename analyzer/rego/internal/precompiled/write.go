package precompiled

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/opa"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Write compiles a pack and returns its stored form. It refuses a pack that would not be read back as it is.
func Write(packages []*load.Package, key string) (string, error) {
	compiler := opa.NewCompiler().WithOnlyStagesUpTo(ast.StageCheckDeprecatedBuiltins)
	if compiler.Compile(load.Modules(packages)); compiler.Failed() {
		return "", opa.Diagnostics(compiler.Errors, "")
	}
	var policies []string
	var definitions strings.Builder
	for _, pkg := range packages {
		if pkg.Policy != nil {
			if len(pkg.Modules) > 1 {
				return "", fmt.Errorf("the policy %s must be one file", pkg.Policy.Name)
			}
			metadata, err := json.Marshal(pkg.Policy, json.WithMarshalers(json.MarshalToFunc(writePath)),
				json.OmitZeroStructFields(true), json.Deterministic(true))
			if err != nil {
				return "", err
			}
			policies = append(policies, string(metadata)+"\n")
		}
		for _, module := range pkg.Modules {
			if err := writeDefinitions(&definitions, compiler, module.Package.Location.File); err != nil {
				return "", err
			}
		}
	}
	return fmt.Sprintf("%s\n%d\n%s%s", key, len(policies), strings.Join(policies, ""), &definitions), nil
}

func writePath(e *jsontext.Encoder, path resource.Path) error {
	return e.WriteToken(jsontext.String(path.String()))
}

func writeDefinitions(out *strings.Builder, compiler *ast.Compiler, file string) error {
	byName := map[string][]*ast.Rule{}
	for _, rule := range compiler.Modules[file].Rules {
		byName[nameOf(rule)] = append(byName[nameOf(rule)], rule)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		uses := map[string]bool{}
		var rules []*ast.Rule
		for _, rule := range byName[name] {
			for link := rule; link != nil; link = link.Else {
				for used := range compiler.Graph.Dependencies(link) {
					uses[nameOf(used.(*ast.Rule))] = true
				}
			}
			rules = append(rules, withOwnLocals(rule))
		}
		encoded, decoded := encodeRules(rules), &ast.Module{Package: compiler.Modules[file].Package}
		if err := decodeRules(encoded, decoded); err != nil || !slices.EqualFunc(rules, decoded.Rules, (*ast.Rule).Equal) {
			return fmt.Errorf("%s: the rule %s uses something that a built-in pack cannot, such as `with`", file, name)
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", name, file, strings.Join(slices.Sorted(maps.Keys(uses)), " "), encoded)
	}
	return nil
}

func nameOf(rule *ast.Rule) string {
	return rule.Module.Package.Path.String() + "." + astutil.RuleName(rule)
}

// withOwnLocals numbers a rule's generated variables from zero. OPA numbers them through the whole pack, so that a change of one
// policy would change every stored line after it.
func withOwnLocals(rule *ast.Rule) *ast.Rule {
	rule = rule.Copy()
	names := map[ast.Var]ast.Var{}
	_, _ = ast.TransformVars(rule, func(v ast.Var) (ast.Value, error) { // Only this function could fail.
		if !v.IsGenerated() {
			return v, nil
		}
		if names[v] == "" {
			names[v] = ast.Var(fmt.Sprintf("%s%d__", ast.LocalVarPrefix, len(names)))
		}
		return names[v], nil
	})
	return rule
}
