package rego

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// program is compiled packages, ready for concurrent queries.
type program struct {
	compiler *ast.Compiler
	// data is what the store holds.
	data  ast.Value
	store storage.Store
	// snapshot is a read transaction that is never closed, since the store never changes.
	snapshot storage.Transaction
	policies map[string]*compiledPolicy
	// guarded are the built-ins that the rewritten rules call through a guard.
	guarded map[string]*ast.Builtin
	// overlaps serves the rewrite; see overlapsOf.
	overlaps map[string]overlaps
	// unguarded has the compiled body of each rule as it was before the rewrite.
	unguarded map[*ast.Rule]ast.Body
	// replacesInput means that some rule says `with`, so `input` must exist as a whole.
	replacesInput bool

	// byKey marks the second form of a program; see by_key.go. compileByKey returns that form, and is nil if it would be the same.
	byKey        bool
	compileByKey func() (*program, error)
}

type compiledPolicy struct {
	*analyzer.Policy
	rules   map[string]*ast.Term // references, by name
	stopped atomic.Pointer[error]
}

// stop makes a limit that the policy has met the answer to all later requests.
func (p *compiledPolicy) stop(cause error) error {
	p.stopped.Store(&cause)
	return cause
}

func compile(packages []*regoPackage, data resource.Value) (*program, error) {
	return compileForm(packages, data, false)
}

func compileForm(packages []*regoPackage, data resource.Value, byKey bool) (*program, error) {
	p := &program{byKey: byKey, overlaps: map[string]overlaps{}, policies: map[string]*compiledPolicy{}, guarded: map[string]*ast.Builtin{}}
	p.unguarded = map[*ast.Rule]ast.Body{}
	modules := map[string]*ast.Module{}
	policyOf := map[string]*analyzer.Policy{}
	for _, pkg := range packages {
		for _, module := range pkg.modules {
			modules[module.Package.Location.File], policyOf[module.Package.Location.File] = module, pkg.policy
		}
		if pkg.policy != nil {
			p.policies[pkg.policy.Name] = &compiledPolicy{Policy: pkg.policy, rules: map[string]*ast.Term{
				denyRule: pkg.reference(denyRule), remediateRule: pkg.reference(remediateRule),
			}}
		}
	}
	if err := p.loadData(data); err != nil {
		return nil, err
	}

	var faults []error
	eachModule := func(visit func(module *ast.Module, policy *analyzer.Policy) []error) ast.CompilerStageDefinition {
		return ast.CompilerStageDefinition{Name: "codeinfra", MetricName: "codeinfra", Stage: func(c *ast.Compiler) *ast.Error {
			for _, file := range slices.Sorted(maps.Keys(c.Modules)) {
				faults = append(faults, visit(c.Modules[file], policyOf[file])...)
			}
			return nil
		}}
	}
	widened, looksUpKeys := false, false
	p.compiler = ast.NewCompiler().
		WithDefaultRegoVersion(ast.RegoV2).
		WithCapabilities(capabilities()).
		WithPathConflictsCheck(storage.NonEmpty(context.Background(), p.store, p.snapshot)).
		// An indexed comprehension is evaluated once for all its uses, which would hide reads.
		WithSkipStages(ast.StageBuildComprehensionIndices, ast.StageBuildRequiredCapabilities).
		WithStageAfterID(ast.StageSetRuleTree, eachModule(func(module *ast.Module, policy *analyzer.Policy) []error {
			checker := refChecker{rules: p.compiler.RuleTree, data: data, policy: policy}
			for _, rule := range module.Rules {
				checker.check(rule)
			}
			ast.WalkWiths(module, func(*ast.With) bool { p.replacesInput = true; return true })
			return checker.faults
		})).
		WithStageAfterID(ast.StageCheckDeprecatedBuiltins, eachModule(func(module *ast.Module, policy *analyzer.Policy) []error {
			r := rewriter{program: p}
			eachRule(module, func(rule *ast.Rule) { r.rewriteRule(rule, policy != nil && ruleName(rule) == denyRule) })
			widened, looksUpKeys = widened || r.widened, looksUpKeys || r.looksUpKeys
			return r.faults
		}))
	if p.compiler.Compile(modules); p.compiler.Failed() {
		faults = append(faults, faultsOf(p.compiler.Errors, ""))
	} else {
		correctEarlyExit(p.compiler)
	}
	if len(faults) == 0 && widened {
		faults = append(faults, p.checkStillAcyclic())
	}
	if looksUpKeys && !byKey {
		p.compileByKey = sync.OnceValues(func() (*program, error) { return compileForm(packages, data, true) })
	}
	return p, errors.Join(faults...)
}

func (pkg *regoPackage) reference(rule string) *ast.Term {
	return ast.NewTerm(pkg.path.Append(ast.StringTerm(rule)))
}

func (p *program) loadData(data resource.Value) error {
	ctx := context.Background()
	p.store = inmem.NewWithOpts(inmem.OptReturnASTValuesOnRead(true), inmem.OptRoundTripOnWrite(false))
	if p.data = ast.NewObject(); data.Len() > 0 {
		p.data = dataTerm(data).Value
		if err := storage.WriteOne(ctx, p.store, storage.AddOp, storage.RootPath, p.data); err != nil {
			return err
		}
	}
	var err error
	p.snapshot, err = p.store.NewTransaction(ctx)
	return err
}

// checkStillAcyclic refuses a rule such as `data.lib[name].x` if it lies under
// data.lib itself: the rewrite evaluates all of data.lib first.
func (p *program) checkStillAcyclic() error {
	graph := ast.NewGraph(p.compiler.Modules, func(ref ast.Ref) []*ast.Rule {
		return p.compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{IncludeHiddenModules: true})
	})
	if _, acyclic := graph.Sort(); acyclic {
		return nil
	}
	return diag.Errorf(diag.Pack, diag.Position{}, "a rule looks up packages under data by a variable, and is among them").
		WithHint("name the package, or move the rule out of the packages that it looks up")
}
