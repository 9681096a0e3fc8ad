package eval

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/compile"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/direct"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/guard"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/input"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/limits"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/marker"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/opa"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/partial"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/redact"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// evaluator runs one evaluation at a time. Its built-ins are bound to its own state, so that they reach it without a lookup.
type evaluator struct {
	options *Options
	// tracer, if set, watches every query.
	tracer topdown.QueryTracer

	markers     *marker.Tracker
	secrets     *redact.Redactor
	input       *input.Document
	guards      *guard.Runtime
	builtins    map[string]*topdown.Builtin
	interpreter *partial.Interpreter
	machine     *direct.Machine
	// prepared caches the direct query of each rule. It has nil for a rule that only OPA can run.
	prepared map[*ast.Term]*direct.Query
	// begun counts the evaluations that have started. The supervisor reads it from another goroutine.
	begun atomic.Int64
	// steps counts the expressions that were evaluated since the pool gave the evaluator out.
	steps int

	// These fields last for one evaluation.
	policy   *compile.Policy
	deadline limits.Deadline
	random   rand.ChaCha8
	// refined means that the answer is the interpreter's.
	refined bool
}

// newEvaluator returns an evaluator of the pool's program. With a tracer, it runs every rule on OPA's evaluator.
func (p *Pool) newEvaluator(tracer topdown.QueryTracer) *evaluator {
	program, config, traced := p.options.Program, &p.options.Config, tracer != nil
	e := &evaluator{options: &p.options, tracer: tracer, prepared: map[*ast.Term]*direct.Query{}}
	e.markers = marker.NewTracker()
	e.secrets = redact.New(p.masker, config.LateSecrets)
	e.input = input.New(input.Options{Config: config, Markers: e.markers, Secrets: e.secrets, Traced: traced})
	e.guards = guard.NewRuntime(e.markers, e.input, e.secrets)
	e.builtins = e.guards.Builtins(program.Wrapped, traced)
	e.interpreter = partial.New(partial.Options{
		Program: program, Markers: e.markers, Input: e.input, Secrets: e.secrets,
		Now: config.Now, Coverage: p.options.Coverage, Traced: traced,
	})
	e.machine = direct.New(direct.Program{
		Compiler: program.Compiler, Data: program.Store.Data(), Builtins: e.builtins,
		Getter: guard.Get.Key(), ConflictCheck: guard.Agrees.Key(), Log: readLog{e.markers}, Now: config.Now,
	})
	return e
}

// moveTo gives the evaluator the configuration of another pool, which has the same program and time. It keeps the rules that
// it has prepared, and nothing of the earlier stack. The built-ins hold pointers to the parts, so those change in place.
func (e *evaluator) moveTo(p *Pool) {
	e.options = &p.options
	*e.secrets = *redact.New(p.masker, p.options.Config.LateSecrets)
	e.input.Configure(&p.options.Config)
	e.interpreter.ForgetRuns()
}

// evaluateAll evaluates one batch. It stops early once the context is done.
func (e *evaluator) evaluateAll(ctx context.Context, rule string, stack *plan.Plan, requests []analyzer.Request) []analyzer.Evaluation {
	e.input.BeginBatch(stack)
	defer e.input.EndBatch()
	defer e.markers.EndBatch()
	evaluations := make([]analyzer.Evaluation, len(requests))
	for i, request := range requests {
		if ctx.Err() != nil {
			break
		}
		evaluations[i] = e.evaluate(ctx, rule, request)
	}
	return evaluations
}

func (e *evaluator) evaluate(ctx context.Context, rule string, request analyzer.Request) (evaluation analyzer.Evaluation) {
	e.begun.Add(1)
	if request.Remediate {
		rule = load.RemediateRule
	}
	e.policy = e.options.Program.Policies[request.Policy]
	if err := e.policy.Stopped(); err != nil {
		return analyzer.Evaluation{Err: err}
	}
	e.input.Begin(e.policy.Policy, request.Step)
	e.secrets.Begin(request.Step)
	e.guards.Reset()
	defer func() {
		if cause := recover(); cause != nil {
			evaluation = analyzer.Evaluation{Err: fmt.Errorf("the evaluation crashed: %v", cause)}
		}
		if evaluation.Err != nil {
			evaluation.Err = errors.New(e.redactText(evaluation.Err.Error()))
		}
	}()

	e.deadline = limits.NewDeadline(ctx, e.options.Config.Timeout)
	answers, err := e.answers(ctx, rule)
	e.steps += e.deadline.Polls()
	switch {
	case topdown.IsCancel(err) && ctx.Err() == nil:
		err = e.deadline.Err()
		e.policy.Stop(err)
	case err != nil:
		err = opa.DescribeError(err)
	case rule == load.DenyRule:
		evaluation.Violations, err = e.violations(answers)
	default:
		evaluation.Patch, evaluation.Companions, err = e.fix(answers)
	}
	if err != nil {
		return analyzer.Evaluation{Err: err}
	}
	if evaluation.Reads = e.markers.AllReads(); len(evaluation.Reads) > 0 && request.Step != nil {
		if tests := e.options.Identity[request.Policy]; tests != nil {
			evaluation.AddressView = tests.View(ctx, e.options.Program.Store, e.input.Field, e.options.Config.Timeout)
		}
	}
	return evaluation
}

// answers returns the elements of the current policy's deny or remediate rule, and leaves in the log what it waits for.
func (e *evaluator) answers(ctx context.Context, name string) ([]*ast.Term, error) {
	rule, issuedBefore := e.policy.Rules[name], len(e.markers.Issued())
	answers, err := e.runGuarded(ctx, rule)
	if err != nil {
		return nil, err
	}
	answers, e.refined, err = e.interpreter.Refine(ctx, partial.Guarded{
		Rule: rule, IsDeny: name == load.DenyRule, Answers: answers, Issued: e.markers.Issued()[issuedBefore:], Deadline: &e.deadline,
	})
	return answers, err
}

// redactMessage returns the message of a violation without secrets and markers.
func (e *evaluator) redactMessage(text string) string {
	return e.markers.ReplaceMarkers(e.secrets.Message(text), resource.UnknownText)
}

// redactText is redactMessage for an error, a path or an identity.
func (e *evaluator) redactText(text string) string {
	return e.secrets.Text(e.markers.ReplaceMarkers(text, resource.UnknownText))
}
