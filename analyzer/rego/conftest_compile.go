package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"
)

// conftestBuiltins are those that conftest adds to OPA's. They are declared here, and never run.
var conftestBuiltins = []*ast.Builtin{
	{Name: "parse_config", Decl: types.NewFunction(types.Args(types.S, types.S), types.A)},
	{Name: "parse_config_file", Decl: types.NewFunction(types.Args(types.S), types.A)},
	{Name: "parse_combined_config_files", Decl: types.NewFunction(types.Args(types.A), types.A)},
}

// compileConftest compiles a folder for some of its rules. A built-in that is missing
// or refused here does no harm in a rule that those cannot reach, such as a test.
func compileConftest(modules map[string]*ast.Module, chosen []conftestRule) (*ast.Compiler, error) {
	compileWith := func(capabilities *ast.Capabilities) *ast.Compiler {
		compiler := ast.NewCompiler().WithCapabilities(capabilities)
		compiler.Compile(modules)
		return compiler
	}
	compiler := compileWith(plainCapabilities(ast.RegoV0))
	if compiler.Failed() {
		all := ast.CapabilitiesForThisVersion(ast.CapabilitiesRegoVersion(ast.RegoV0))
		all.AllowNet, all.Builtins = []string{}, slices.Concat(all.Builtins, conftestBuiltins)
		if compiler = compileWith(all); !compiler.Failed() {
			dropUnreachable(modules, compiler, chosen)
			compiler = compileWith(plainCapabilities(ast.RegoV0))
		}
	}
	if compiler.Failed() {
		return nil, faultsOf(compiler.Errors, "")
	}
	return compiler, nil
}

// dropUnreachable takes the modules that compiled was given.
func dropUnreachable(modules map[string]*ast.Module, compiled *ast.Compiler, chosen []conftestRule) {
	reached, places := map[*ast.Rule]bool{}, map[sourcePlace]bool{}
	var reach func(*ast.Rule)
	reach = func(rule *ast.Rule) {
		for ; rule != nil && !reached[rule]; rule = rule.Else {
			reached[rule], places[placeOf(rule.Location)] = true, true
			for dependency := range compiled.Graph.Dependencies(rule) {
				reach(dependency.(*ast.Rule))
			}
		}
	}
	for _, rule := range chosen {
		for _, name := range []string{rule.name, exceptionRule} {
			for _, definition := range compiled.GetRulesWithPrefix(rule.namespace.Append(ast.StringTerm(name))) {
				reach(definition)
			}
		}
	}
	for _, module := range modules {
		module.Rules = slices.DeleteFunc(module.Rules, func(rule *ast.Rule) bool { return !places[placeOf(rule.Location)] })
	}
}
