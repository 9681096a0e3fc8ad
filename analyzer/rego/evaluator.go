package rego

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/direct"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// evaluator runs one query at a time. Its built-ins are bound to it, so that
// they reach its state without a lookup.
type evaluator struct {
	pack      *Pack
	builtins  map[string]*topdown.Builtin
	settings  map[string]*ast.Term
	converter converter

	// tracer, if set, watches every query.
	tracer topdown.QueryTracer

	machine *direct.Machine
	// prepared has nil for a rule that only OPA can run.
	prepared map[*ast.Term]*direct.Query
	// operators has what the interpreter found out about each call.
	operators map[*ast.Expr]*operator
	// idleRuns has, by rule, the checks of the interpreter's latest runs that changed nothing.
	idleRuns map[*ast.Term][][]func() bool
	// begun counts evaluations.
	begun atomic.Int64

	secrets knownSecrets

	// These last for one batch of requests.
	tracker
	stack     *plan.Plan // nil outside AnalyzeStack
	terms     map[termKey]*ast.Term
	parts     map[termKey]*part
	byAddress map[string]*plan.Step
	// viewed has the last evaluation that looked at each step. The judged step is there only for a trace.
	viewed map[*plan.Step]int64

	// These last for one evaluation.
	input input
	limit deadline
	// defers means that the evaluation is direct, and so can be given a part.
	defers bool
	// reconsidered means that the answer is the interpreter's.
	reconsidered bool
	// derived are the strings that the policy computed from secrets.
	derived []resource.Value
	random  rand.ChaCha8
}

func newEvaluator(pack *Pack) *evaluator {
	e := &evaluator{
		pack: pack, builtins: map[string]*topdown.Builtin{}, tracer: pack.coverage,
		settings: map[string]*ast.Term{}, prepared: map[*ast.Term]*direct.Query{}, operators: map[*ast.Expr]*operator{},
		idleRuns: map[*ast.Term][][]func() bool{},
	}
	e.converter = converter{markers: &e.tracker, keys: map[string]*ast.Term{}}
	e.forgetBatch()
	e.addGuards()
	e.addGuardedBuiltins()
	e.addLibrary()
	e.machine = direct.New(direct.Program{
		Compiler: pack.program.compiler, Data: pack.program.data, Builtins: e.builtins, Getter: guardGet.key(),
		ConflictCheck: guardAgrees.key(), Log: readLog{&e.tracker}, Now: pack.config.Now,
	})
	return e
}

// evaluateAll stops short once the context is done.
func (e *evaluator) evaluateAll(ctx context.Context, rule string, stack *plan.Plan, requests []analyzer.Request) []analyzer.Evaluation {
	e.stack = stack
	defer e.forgetBatch()
	evaluations := make([]analyzer.Evaluation, len(requests))
	for i, request := range requests {
		if ctx.Err() != nil {
			break
		}
		evaluations[i] = e.evaluate(ctx, rule, request)
	}
	return evaluations
}

func (e *evaluator) forgetBatch() {
	e.stack, e.markers, e.input = nil, nil, input{}
	e.terms, e.parts = emptied(e.terms), emptied(e.parts)
	e.byAddress, e.viewed, e.inside = emptied(e.byAddress), emptied(e.viewed), emptied(e.inside)
}

// emptied does not use a large map again, since each clearing would cost as much as it once held.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	const large = 1024
	if m == nil || len(m) > large {
		return map[K]V{}
	}
	clear(m)
	return m
}

func (e *evaluator) evaluate(ctx context.Context, rule string, request analyzer.Request) (said analyzer.Evaluation) {
	e.begun.Add(1)
	policy := e.pack.program.policies[request.Policy]
	// A policy that has met a limit once would cost as much again for every resource.
	if stopped := policy.stopped.Load(); stopped != nil {
		return analyzer.Evaluation{Err: *stopped}
	}
	e.input = input{evaluator: e, policy: policy, step: request.Step}
	e.startOver()
	e.derived = nil
	defer func() {
		if cause := recover(); cause != nil {
			said = analyzer.Evaluation{Err: fmt.Errorf("the evaluation crashed: %v", cause)}
		}
		if said.Err != nil {
			said.Err = errors.New(e.showable(said.Err.Error()))
		}
	}()

	e.limit = newDeadline(ctx, e.pack.config.Timeout)
	limit, earlierMarkers := &e.limit, len(e.markers)
	answers, err := e.elementsOf(ctx, policy.rules[rule], limit)
	if err == nil {
		answers, err = e.reconsider(ctx, rule, answers, e.markers[earlierMarkers:])
	}
	switch {
	case topdown.IsCancel(err) && ctx.Err() == nil:
		err = policy.stop(limit.exceeded())
	case err != nil:
		err = describeFailure(err)
	case rule == denyRule:
		said.Violations, err = e.violations(answers)
	default:
		said.Patch, err = e.patch(answers)
	}
	if err != nil {
		return analyzer.Evaluation{Err: err}
	}
	if said.Reads = e.allReads(); len(said.Reads) > 0 {
		said.AddressView = e.addressView(ctx)
	}
	return said
}

// elementsOf evaluates a rule that builds a set: directly if it can, and else with OPA.
func (e *evaluator) elementsOf(ctx context.Context, rule *ast.Term, limit *deadline) ([]*ast.Term, error) {
	query, tried := e.prepared[rule]
	if !tried {
		query = e.machine.Prepare(rule.Value.(ast.Ref))
		e.prepared[rule] = query
	}
	if e.defers = query != nil && e.tracer == nil; e.defers {
		if set, finished := query.Run(ctx, limit); finished {
			return set.Value.(ast.Set).Slice(), nil
		}
		e.startOver()
		e.defers = false
	}
	answers, err := e.askOPA(ctx, e.pack.program, rule, limit)
	if err != nil {
		return e.retryByKey(ctx, rule, limit, err)
	}
	return answers, nil
}

const resultVar = ast.Var("result")

func (e *evaluator) askOPA(ctx context.Context, program *program, rule *ast.Term, limit *deadline) ([]*ast.Term, error) {
	// Random built-ins repeat, so that the same input gives the same report.
	e.random.Seed([32]byte{})
	// The index skips rules, so with it the two evaluators would not read the same pending values.
	query := topdown.NewQuery(ast.NewBody(ast.Equality.Expr(ast.NewTerm(resultVar), rule))).WithIndexing(false).
		WithCompiler(program.compiler).WithStore(program.store).WithTransaction(program.snapshot).
		WithBuiltins(e.builtins).WithStrictBuiltinErrors(true).
		WithVirtualCache(newReplayingCache(&e.tracker, rule.Value.(ast.Ref))).WithMetrics(metrics.NoOp()).
		WithTime(e.pack.config.Now).WithSeed(&e.random).WithQueryTracer(e.tracer).
		WithCancel(limit)
	if program.replacesInput {
		query = query.WithInput(e.input.whole())
	}
	var answers []*ast.Term
	err := query.Iter(ctx, func(result topdown.QueryResult) error {
		answers = result[resultVar].Value.(ast.Set).Slice()
		return nil
	})
	return answers, err
}

func describeFailure(err error) error {
	failure, ok := errors.AsType[*topdown.Error](err)
	if !ok {
		return err
	}
	// Further lines list values, cut short where a mask would not recognise them.
	message, _, _ := strings.Cut(failure.Message, ":\n")
	if failure.Location == nil {
		return errors.New(message)
	}
	return fmt.Errorf("%s: %s", positionOf(failure.Location), message)
}
