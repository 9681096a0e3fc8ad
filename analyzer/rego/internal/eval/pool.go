package eval

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/compile"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/identity"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/limits"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// Options say what a Pool evaluates, and how.
type Options struct {
	Program *compile.Program
	Config  analyzer.Config
	// Coverage, if set, watches every evaluation, all of which then run on OPA's evaluator.
	Coverage topdown.QueryTracer
	// Identity has the identity tests by policy name. It is empty unless the configuration asks for address views.
	Identity map[string]*identity.Tests
	// Idle, if not nil, has the evaluators that the pool shares with those of other configurations.
	Idle *Idle
}

// Pool evaluates requests on as many evaluators as it has concurrent callers.
type Pool struct {
	options Options
	masker  *secret.Masker
	steps   atomic.Int64
}

// Steps returns about how many expressions the pool has evaluated.
func (p *Pool) Steps() int { return int(p.steps.Load()) }

// Idle holds the evaluators that are not in use. It is not a sync.Pool, which would drop them with all the rules that they have
// prepared. Its zero value is empty.
type Idle struct {
	mutex      sync.Mutex
	evaluators []*evaluator
}

// NewPool returns a pool, which makes evaluators as they are needed.
func NewPool(options Options) *Pool {
	if options.Idle == nil {
		options.Idle = &Idle{}
	}
	return &Pool{options: options, masker: secret.NewMasker(options.Config.Secrets...)}
}

// Evaluate evaluates the rule, which is deny or remediate, for each request. Every request must name a policy of the program.
// The stack is nil unless they are stack policies. The error is the context's; that of a policy is in its evaluation.
func (p *Pool) Evaluate(ctx context.Context, rule string, stack *plan.Plan, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	e := p.take()
	first := e.begun.Load()
	evaluations, err := limits.Supervise(ctx, p.options.Config.Timeout, &e.begun, func() []analyzer.Evaluation {
		return e.evaluateAll(ctx, rule, stack, requests)
	})
	if err == nil {
		p.steps.Add(int64(e.steps))
		e.steps = 0
		p.options.Idle.put(e)
	}
	if err == nil || ctx.Err() != nil {
		return evaluations, context.Cause(ctx)
	}
	// The evaluator is stuck, and is abandoned. The limit becomes that policy's answer, and another evaluator starts over.
	stuck := requests[max(e.begun.Load()-first-1, 0)].Policy
	p.options.Program.Policies[stuck].Stop(err)
	return p.Evaluate(ctx, rule, stack, requests)
}

// take returns an evaluator that has the pool's configuration.
func (p *Pool) take() *evaluator {
	e := p.options.Idle.take()
	switch {
	case e == nil:
	case e.options == &p.options:
		return e
	case e.options.Program == p.options.Program && e.options.Config.Now == p.options.Config.Now && //nolint:staticcheck // Zones count.
		e.tracer == nil && p.options.Coverage == nil:
		e.moveTo(p)
		return e
	}
	return p.newEvaluator(p.options.Coverage)
}

// take returns nil if there is no evaluator.
func (i *Idle) take() *evaluator {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if len(i.evaluators) == 0 {
		return nil
	}
	e := i.evaluators[len(i.evaluators)-1]
	i.evaluators = i.evaluators[:len(i.evaluators)-1]
	return e
}

func (i *Idle) put(e *evaluator) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	i.evaluators = append(i.evaluators, e)
}
