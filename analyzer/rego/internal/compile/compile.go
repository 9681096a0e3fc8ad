package compile

import (
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/opa"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/rewrite"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Packages compiles packages, whose rules see data under `data`. The error lists every problem that was found.
func Packages(packages []*load.Package, data resource.Value) (*Program, error) {
	return compileForm(packages, data, form{})
}

// Precompiled is Packages for rules that OPA's compiler has checked and rewritten already, and that do not use `with`.
func Precompiled(packages []*load.Package, data resource.Value) (*Program, error) {
	return compileForm(packages, data, form{precompiled: true})
}

// form says how to compile. byKey is as in rewrite.Options.
type form struct{ precompiled, byKey bool }

// remainingStages are the stages of OPA's compiler that precompiled rules still need: those that index the rules or compare them
// with a run's data, and the one that the guards are added after.
var remainingStages = []ast.StageID{
	ast.StageSetModuleTree, ast.StageSetRuleTree, ast.StageCheckRuleConflicts, ast.StageCheckDeprecatedBuiltins, ast.StageBuildRuleIndices,
}

func compileForm(packages []*load.Package, data resource.Value, f form) (*Program, error) {
	store, err := opa.NewStore(data)
	if err != nil {
		return nil, err
	}
	p := &Program{Store: store, Policies: policiesOf(packages)}
	policyOf := policiesByFile(packages)
	isDeny := func(rule *ast.Rule) bool {
		return policyOf[rule.Module.Package.Location.File] != nil && astutil.RuleName(rule) == load.DenyRule
	}

	var errs []error
	var rewritten rewrite.Result
	checkRefs := func(c *ast.Compiler) {
		if f.precompiled {
			return
		}
		for _, file := range slices.Sorted(maps.Keys(c.Modules)) {
			errs = append(errs, load.CheckRefs(c.Modules[file], policyOf[file], c.RuleTree, data))
			ast.WalkWiths(c.Modules[file], func(*ast.With) bool { p.ReplacesInput = true; return true })
		}
	}
	addGuards := func(c *ast.Compiler) {
		rewritten, err = rewrite.Modules(c, rewrite.Options{IsDeny: isDeny, ReplacesInput: p.ReplacesInput, ByKey: f.byKey})
		errs = append(errs, err)
	}
	// An indexed comprehension is evaluated once for all its uses, which would hide reads.
	skipped := []ast.StageID{ast.StageBuildComprehensionIndices, ast.StageBuildRequiredCapabilities}
	if f.precompiled {
		skipped = slices.DeleteFunc(ast.AllStages(), func(id ast.StageID) bool { return slices.Contains(remainingStages, id) })
	}
	p.Compiler = opa.NewCompiler().
		WithPathConflictsCheck(store.Has).
		WithSkipStages(skipped...).
		WithStageAfterID(ast.StageSetRuleTree, stage(checkRefs)).
		WithStageAfterID(ast.StageCheckDeprecatedBuiltins, stage(addGuards))
	if p.Compiler.Compile(load.Modules(packages)); p.Compiler.Failed() {
		errs = append(errs, opa.Diagnostics(p.Compiler.Errors, ""))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}

	opa.CorrectEarlyExit(p.Compiler)
	if rewritten.Widened {
		if err := checkStillAcyclic(p.Compiler); err != nil {
			return nil, err
		}
	}
	p.Wrapped, p.Original = rewritten.Wrapped, rewritten.Original
	if rewritten.LooksUpKeys && !f.byKey {
		p.ByKey = sync.OnceValues(func() (*Program, error) {
			return compileForm(packages, data, form{precompiled: f.precompiled, byKey: true})
		})
	}
	return p, nil
}

// stage returns a compiler stage that never stops the compiler, so that OPA's own errors are reported beside the stage's.
func stage(run func(*ast.Compiler)) ast.CompilerStageDefinition {
	return ast.CompilerStageDefinition{Name: "codeinfra", MetricName: "codeinfra", Stage: func(c *ast.Compiler) *ast.Error {
		run(c)
		return nil
	}}
}

func policiesOf(packages []*load.Package) map[string]*Policy {
	byName := map[string]*Policy{}
	for _, pkg := range packages {
		if pkg.Policy != nil {
			byName[pkg.Policy.Name] = &Policy{Policy: pkg.Policy, Rules: map[string]*ast.Term{
				load.DenyRule:      ast.NewTerm(pkg.RuleRef(load.DenyRule)),
				load.RemediateRule: ast.NewTerm(pkg.RuleRef(load.RemediateRule)),
			}}
		}
	}
	return byName
}

// policiesByFile has nil for a file of a library.
func policiesByFile(packages []*load.Package) map[string]*analyzer.Policy {
	byFile := map[string]*analyzer.Policy{}
	for _, pkg := range packages {
		for _, module := range pkg.Modules {
			byFile[module.Package.Location.File] = pkg.Policy
		}
	}
	return byFile
}

// checkStillAcyclic refuses a rule with a reference such as `data.lib[name].x` that itself lies under data.lib. The rewrite
// evaluates all of data.lib for that reference, which makes the rule recursive.
func checkStillAcyclic(compiler *ast.Compiler) error {
	graph := ast.NewGraph(compiler.Modules, func(ref ast.Ref) []*ast.Rule {
		return compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{IncludeHiddenModules: true})
	})
	if _, acyclic := graph.Sort(); acyclic {
		return nil
	}
	return diag.Errorf(diag.Pack, diag.Position{}, "a rule looks up packages under data by a variable, and is among them").
		WithHint("name the package, or move the rule out of the packages that it looks up")
}
