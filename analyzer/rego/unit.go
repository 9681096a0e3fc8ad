package rego

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/codeinfra/codeinfra/internal/diag"
)

// TestOptions say how unit tests run.
type TestOptions struct {
	Chosen  func(at diag.Position, name string) bool
	Now     time.Time
	Timeout time.Duration
}

// TestResult is the outcome of one unit test.
type TestResult struct {
	Name string
	At   diag.Position
	// Failure is lines that say why it failed; there are none if it passed.
	Failure []string
	// Denied has each policy that a test which passed has evaluated, and whether it ever objected.
	Denied map[string]bool
}

// testProgram is a pack with its tests. Their input has no pending values, so the rules
// need no guards: they run as plain Rego, where `with` can replace data and functions.
type testProgram struct {
	pack     *Pack
	options  TestOptions
	compiler *ast.Compiler
	builtins map[string]*topdown.Builtin
	// denies has the policy of each deny rule.
	denies map[sourcePlace]string
}

// RunTests runs the rules named test_* in files. The pack must not be Verified.
func (p *Pack) RunTests(ctx context.Context, files []File, options TestOptions) ([]TestResult, error) {
	modules, tests, err := parseTests(files)
	if err != nil {
		return nil, err
	}
	program := &testProgram{pack: p, options: options, builtins: testBuiltins(), denies: map[sourcePlace]string{}}
	if err := program.compile(modules); err != nil {
		return nil, err
	}
	var results []TestResult
	for _, test := range tests {
		if options.Chosen(positionOf(test.Location), ruleName(test)) {
			result, err := supervise(ctx, options.Timeout, nil, func() TestResult { return program.run(ctx, test) })
			if err != nil {
				result = TestResult{Name: ruleName(test), At: positionOf(test.Location), Failure: []string{err.Error()}}
			}
			results = append(results, result)
		}
	}
	return results, context.Cause(ctx)
}

func parseTests(files []File) (modules []*ast.Module, tests []*ast.Rule, err error) {
	var faults []error
	defined := map[string]bool{}
	for _, file := range files {
		module, err := ast.ParseModuleWithOpts(file.Name, file.Text, ast.ParserOptions{RegoVersion: ast.RegoV2, Capabilities: capabilities()})
		if err != nil {
			faults = append(faults, faultsOf(err, file.Name))
			continue
		}
		modules = append(modules, module)
		for _, rule := range module.Rules {
			name, at := ruleName(rule), positionOf(rule.Location)
			switch path := module.Package.Path.String() + "." + name; {
			case !strings.HasPrefix(name, "test_"):
			case len(rule.Head.Args) > 0 || len(rule.Head.Ref()) > 1 || rule.Head.RuleKind() != ast.SingleValue:
				faults = append(faults, diag.Errorf(diag.Pack, at, "test %s cannot have arguments or keys", name).WithHint("use `every` to go over a table"))
			case defined[path]:
				faults = append(faults, diag.Errorf(diag.Pack, at, "test %s is defined twice, so either would pass for both", name))
			default:
				defined[path], tests = true, append(tests, rule)
			}
		}
	}
	return modules, tests, errors.Join(faults...)
}

func (t *testProgram) compile(tests []*ast.Module) error {
	modules := map[string]*ast.Module{standInFile: standInModule()}
	for name, module := range t.pack.modules() {
		modules[name] = withStandIns(module)
	}
	for _, module := range tests {
		modules[module.Package.Location.File] = withRealisticInput(withStandIns(module), t.defaultsFor(module))
	}
	for _, pkg := range t.pack.packages {
		for _, rule := range pkg.rules(denyRule) {
			t.denies[placeOf(rule.Location)] = pkg.policy.Name
		}
	}
	allowed := *capabilities()
	allowed.Builtins = slices.Clone(allowed.Builtins)
	for builtin := range maps.Values(t.builtins) {
		allowed.Builtins = append(allowed.Builtins, builtin.Decl)
	}
	t.compiler = ast.NewCompiler().WithDefaultRegoVersion(ast.RegoV2).WithCapabilities(&allowed).WithEnablePrintStatements(true)
	if t.compiler.Compile(modules); t.compiler.Failed() {
		for _, fault := range t.compiler.Errors {
			fault.Message = strings.ReplaceAll(fault.Message, standInPrefix, "")
		}
		return faultsOf(t.compiler.Errors, "")
	}
	correctEarlyExit(t.compiler)
	return nil
}

func (t *testProgram) run(ctx context.Context, test *ast.Rule) TestResult {
	watch := &testWatch{program: t, test: test, denied: map[string]bool{}}
	name := ruleName(test)
	body := ast.NewBody(ast.Equality.Expr(ast.NewTerm(resultVar), ast.NewTerm(test.Module.Package.Path.Append(ast.StringTerm(name)))))
	limit := new(newDeadline(ctx, t.options.Timeout))
	answers, err := topdown.NewQuery(body).
		WithCompiler(t.compiler).WithStore(t.pack.program.store).WithTransaction(t.pack.program.snapshot).
		WithInput(realisticInput(ast.ObjectTerm(), t.defaultsFor(test.Module))).
		WithBuiltins(t.builtins).WithStrictBuiltinErrors(true).WithIndexing(false).
		WithQueryTracer(watcher(watch.note)).WithQueryTracer(t.pack.coverage).WithPrintHook(watch).
		WithTime(t.options.Now).WithSeed(rand.NewChaCha8([32]byte{})).
		WithCancel(limit).
		Run(ctx)
	result := TestResult{Name: name, At: positionOf(test.Location)}
	switch {
	case topdown.IsCancel(err):
		result.Failure = []string{limit.exceeded().Error()}
	case err != nil:
		result.Failure = []string{watch.describeError(err)}
	case len(answers) == 0:
		result.Failure = watch.explain()
	case !answers[0][resultVar].Equal(ast.InternedTerm(true)):
		result.Failure = []string{fmt.Sprintf("its value is %s, and not true", answers[0][resultVar])}
	default:
		result.Denied = watch.denied
		return result
	}
	result.Failure = append(result.Failure, watch.printed...)
	return result
}
