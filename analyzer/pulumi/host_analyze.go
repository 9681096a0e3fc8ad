package pulumi

import (
	"context"
	"slices"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// question is one call that analyzes, which can be made for any set of policies.
type question struct {
	// steps are the resources that the call carries.
	steps []*plan.Step
	// byURN is nil unless the call is about the stack.
	byURN map[string]*plan.Step
	call  func(context.Context) (*pulumirpc.AnalyzeResponse, error)
}

// Analyze calls the pack once for the adjacent requests of a step.
func (h *host) Analyze(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	evaluations := make([]analyzer.Evaluation, 0, len(requests))
	for len(requests) > 0 && ctx.Err() == nil {
		step := requests[0].Step
		count := slices.IndexFunc(requests, func(r analyzer.Request) bool { return r.Step != step })
		if count < 0 {
			count = len(requests)
		}
		wire := requestOf(h.resourceOf(step, withoutInternal(step.Properties())))
		evaluations = append(evaluations, h.ask(ctx, policiesOf(requests[:count]), question{
			steps: []*plan.Step{step},
			call:  func(ctx context.Context) (*pulumirpc.AnalyzeResponse, error) { return h.pack.Analyze(ctx, wire) },
		})...)
		requests = requests[count:]
	}
	return evaluations, ctx.Err()
}

// AnalyzeStack shows the pack every resource that exists after the change.
func (h *host) AnalyzeStack(ctx context.Context, proposed *plan.Plan, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	wire := &pulumirpc.AnalyzeStackRequest{}
	q := question{
		byURN: map[string]*plan.Step{},
		call:  func(ctx context.Context) (*pulumirpc.AnalyzeResponse, error) { return h.pack.AnalyzeStack(ctx, wire) },
	}
	for _, step := range slices.Concat(proposed.Steps, proposed.Untouched) {
		if step.Remains() {
			one := h.resourceOf(step, withoutInternal(withOutputs(step)))
			wire.Resources, q.steps, q.byURN[one.Urn] = append(wire.Resources, one), append(q.steps, step), step
		}
	}
	return h.ask(ctx, policiesOf(requests), q), ctx.Err()
}

func policiesOf(requests []analyzer.Request) []string {
	names := make([]string, len(requests))
	for i, request := range requests {
		names[i] = request.Policy
	}
	return names
}

// ask returns one evaluation for each policy. One policy that throws fails the
// whole call, and one may report under another name; then each is asked alone.
func (h *host) ask(ctx context.Context, policies []string, q question) []analyzer.Evaluation {
	var response *pulumirpc.AnalyzeResponse
	// As all are mandatory to the pack, an advisory can only be its word on an unknown.
	err := h.with(ctx, policies, pulumirpc.EnforcementLevel_MANDATORY, len(q.steps), func(ctx context.Context) (err error) {
		response, err = q.call(ctx)
		return err
	})
	stray := func(d *pulumirpc.AnalyzeDiagnostic) bool { return !slices.Contains(policies, d.GetPolicyName()) }
	evaluations := make([]analyzer.Evaluation, len(policies))
	switch {
	case len(policies) > 1 && (err != nil || slices.ContainsFunc(response.GetDiagnostics(), stray)):
		for i := range policies {
			evaluations[i] = h.ask(ctx, policies[i:i+1], q)[0]
		}
	case err != nil:
		evaluations[0].Err = err
	default:
		for _, diagnostic := range response.GetDiagnostics() {
			h.record(&evaluations[max(0, slices.Index(policies, diagnostic.GetPolicyName()))], diagnostic, q)
		}
		for i, policy := range policies {
			evaluations[i].NotApplicable = slices.ContainsFunc(response.GetNotApplicable(), func(n *pulumirpc.PolicyNotApplicable) bool {
				return n.GetPolicyName() == policy
			})
		}
	}
	return evaluations
}

func (h *host) record(evaluation *analyzer.Evaluation, diagnostic *pulumirpc.AnalyzeDiagnostic, q question) {
	offender, steps := q.byURN[diagnostic.GetUrn()], q.steps
	path, unknown := unknownIn(diagnostic.GetMessage())
	if !unknown || diagnostic.GetEnforcementLevel() != pulumirpc.EnforcementLevel_ADVISORY {
		evaluation.Violations = append(evaluation.Violations, analyzer.Violation{Message: h.secrets.mask(violationText(diagnostic)), Step: offender})
		return
	}
	if offender != nil {
		steps = []*plan.Step{offender}
	}
	evaluation.Reads = append(evaluation.Reads, readsOf(path, steps)...)
}
