package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// remoteAnalyzer is an Analyzer in another process, for which each call is costly.
type remoteAnalyzer interface {
	// AnalyzeEachStack is AnalyzeStack with a plan for each request.
	AnalyzeEachStack(context.Context, []*plan.Plan, []analyzer.Request) ([]analyzer.Evaluation, error)
}

// call is one of an Analyzer's evaluating methods.
type call func(context.Context, []analyzer.Request) ([]analyzer.Evaluation, error)

// evaluate calls a method of the pack, and returns one evaluation for each request. If the call fails, panics or gives
// the wrong number of answers, every evaluation holds that error.
func (pack *Pack) evaluate(ctx context.Context, method call, requests []analyzer.Request) []analyzer.Evaluation {
	if len(requests) == 0 {
		return nil
	}
	evaluations, err := callRecovering(ctx, method, requests)
	if err == nil && len(evaluations) != len(requests) {
		err = fmt.Errorf("it answered %d of %d requests", len(evaluations), len(requests))
	}
	if err != nil {
		broken := analyzer.Evaluation{Err: fmt.Errorf("pack %s failed: %w", pack.Info.Name, err)}
		return slices.Repeat([]analyzer.Evaluation{broken}, len(requests))
	}
	return evaluations
}

func callRecovering(ctx context.Context, method call, requests []analyzer.Request) (_ []analyzer.Evaluation, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %s", strings.TrimSpace(fmt.Sprint(cause)))
		}
	}()
	return method(ctx, requests)
}

// evaluateStack is evaluate for stack policies.
func (pack *Pack) evaluateStack(ctx context.Context, stack *plan.Plan, requests []analyzer.Request) []analyzer.Evaluation {
	return pack.evaluate(ctx, func(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
		return pack.analyzer.AnalyzeStack(ctx, stack, requests)
	}, requests)
}
