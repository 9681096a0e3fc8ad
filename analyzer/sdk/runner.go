package sdk

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/plugin"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/internal/gobuild"
)

// runner is a Pack as an Analyzer.
type runner struct {
	info     analyzer.Info
	policies []AnyPolicy // in the order of info.Policies
	// err joins what is wrong with the policies' declarations.
	err error
	// setup is replaced whole, since a policy that has timed out may still run.
	setup atomic.Pointer[setup]
}

// setup is the state that Configure makes.
type setup struct {
	analyzer.Config
	policies map[string]*boundPolicy
	masker   *secret.Masker
	// resourceSchemas and dataSchemas cache a *catalog.Type by its name.
	resourceSchemas, dataSchemas sync.Map
}

// boundPolicy is a configured policy.
type boundPolicy struct {
	analyzer.Policy
	functions
	timedOut atomic.Bool
	// acceptedNames caches each unknownName that is not a misspelling, and linkCorrections a []linkCorrection for each
	// type and attribute.
	acceptedNames, linkCorrections sync.Map
}

var _ plugin.StackAnalyzer = (*runner)(nil)

func newRunner(pack Pack) *runner {
	info := analyzer.Info{Name: pack.Name, Version: pack.Version, Description: pack.Description, Level: pack.Level}
	r := &runner{info: info, policies: pack.Policies}
	for _, policy := range pack.Policies {
		declared, err := policy.describe()
		r.info.Policies, r.err = append(r.info.Policies, declared), errors.Join(r.err, err)
	}
	r.setup.Store(&setup{})
	return r
}

func (r *runner) Name() string { return r.info.Name }

func (r *runner) Close() error { return nil }

func (r *runner) GetAnalyzerInfo(context.Context) (analyzer.Info, error) { return r.info, r.err }

// GetPluginInfo identifies the program that the pack is linked into.
func (r *runner) GetPluginInfo(context.Context) (analyzer.PluginInfo, error) {
	digest, err := ownDigest()
	return analyzer.PluginInfo{Runtime: "go", Digest: digest}, err
}

var ownDigest = sync.OnceValues(func() (string, error) {
	executable, err := os.Executable()
	if err != nil {
		return "", err
	}
	return gobuild.Digest(executable)
})

func (r *runner) Configure(_ context.Context, config analyzer.Config) error {
	if r.err != nil {
		return r.err
	}
	if config.Timeout <= 0 {
		return errors.New("evaluations need a time limit")
	}
	s := &setup{Config: config, policies: map[string]*boundPolicy{}, masker: secret.NewMasker(config.Secrets...)}
	for i, declared := range r.info.Policies {
		if settings, wanted := config.Policies[declared.Name]; wanted {
			bound, err := r.policies[i].bind(settings)
			if err != nil {
				return err
			}
			s.policies[declared.Name] = &boundPolicy{Policy: declared, functions: bound}
		}
	}
	r.setup.Store(s)
	return nil
}

func (r *runner) Remediate(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return r.evaluateAll(ctx, evaluation{remediating: true}, requests)
}

func (r *runner) Analyze(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return r.evaluateAll(ctx, evaluation{}, requests)
}

func (r *runner) AnalyzeStack(ctx context.Context, stack *plan.Plan, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return r.AnalyzeRemoteStack(ctx, localStack{stack}, requests)
}

func (r *runner) AnalyzeRemoteStack(ctx context.Context, stack plugin.Stack, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return r.evaluateAll(ctx, evaluation{stack: stack}, requests)
}

// localStack is the plugin.Stack of a pack that runs in the host's process.
type localStack struct{ *plan.Plan }

func (s localStack) AllSteps() []*plan.Step { return s.Steps }

// evaluateAll runs a copy of blank for each request.
func (r *runner) evaluateAll(ctx context.Context, blank evaluation, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	blank.setup = r.setup.Load()
	evaluations := make([]analyzer.Evaluation, len(requests))
	for i, request := range requests {
		e := blank
		e.remediating = e.remediating || request.Remediate
		if e.policy, e.step = e.setup.policies[request.Policy], request.Step; e.policy == nil {
			return nil, fmt.Errorf("policy %q is not configured", request.Policy)
		}
		evaluations[i] = e.runWithTimeout(ctx)
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
	}
	return evaluations, nil
}

// runWithTimeout runs the evaluation in a goroutine. A goroutine cannot be stopped, so one that runs too long is
// abandoned.
func (e *evaluation) runWithTimeout(ctx context.Context) analyzer.Evaluation {
	// A policy that has run out of time once would cost the limit again for every resource.
	if !e.policy.timedOut.Load() {
		done := make(chan analyzer.Evaluation, 1)
		limit := time.NewTimer(e.setup.Timeout)
		defer limit.Stop()
		goOnWorker(func() { e.run(done) })
		select {
		case outcome := <-done:
			return outcome
		case <-ctx.Done():
			return analyzer.Evaluation{Err: context.Cause(ctx)}
		case <-limit.C:
			e.policy.timedOut.Store(true)
		}
	}
	return analyzer.Evaluation{Err: fmt.Errorf("the policy timed out: an evaluation ran past the limit of %s", e.setup.Timeout)}
}
