package app

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/input"
	"github.com/codeinfra/codeinfra/internal/report"
)

// CheckRequest is what `policy check` is asked.
type CheckRequest struct {
	Input     input.Request
	Selection Selection
	Stack     analyzer.Stack
	Timeout   time.Duration
	Now       time.Time
	Progress  func(done, total int)
}

// Check judges a plan or a state. Whatever goes wrong is in the report.
func Check(ctx context.Context, request CheckRequest) *report.Report {
	loaded, err := request.Selection.load(ctx)
	var result *report.Report
	if err == nil {
		result, err = check(ctx, request, loaded)
	}
	if err = errors.Join(err, loaded.close()); err != nil {
		return report.OfError(request.Now, err)
	}
	return result
}

func check(ctx context.Context, request CheckRequest, loaded *loadedPacks) (*report.Report, error) {
	in, err := input.Read(ctx, request.Input)
	if err != nil {
		return nil, err
	}
	if err := loaded.refuseOtherTools(); err != nil {
		return nil, err
	}
	in.Plan.Notices = append(in.Plan.Notices, loaded.notices...)
	stack := request.Stack
	stack.Project, stack.Name = cmp.Or(stack.Project, in.Project), cmp.Or(stack.Name, in.Stack)
	stack.Variables, stack.DryRun = in.Plan.Variables, true
	p, err := pipeline.New(ctx, loaded.packs, pipeline.Options{
		Stack: stack, Secrets: in.Plan.Secrets, Types: typesIn(in.Plan), Timeout: request.Timeout, Now: request.Now, Progress: request.Progress,
	})
	if err != nil {
		return nil, err
	}
	result, err := p.Check(ctx, in.Plan)
	if err != nil {
		return nil, err
	}
	return report.Build(report.Run{
		Time: request.Now, Plan: in.Plan, Packs: loaded.packs, Result: result, Sees: p.Sees,
		Input: report.Input{Format: in.Format, ToolVersion: in.ToolVersion, Digest: in.Digest, Source: in.SourceDir},
	}), nil
}

// typesIn never returns nil, which would mean every type.
func typesIn(p *plan.Plan) []string {
	types := map[string]bool{}
	for _, step := range p.Steps {
		types[step.Address.Type] = true
	}
	return slices.AppendSeq([]string{}, maps.Keys(types))
}

// refuseOtherTools stops a chosen pack whose types are all Pulumi's, such as
// aws:s3/bucket:Bucket, from passing a Terraform plan unseen.
func (l *loadedPacks) refuseOtherTools() error {
	for _, p := range l.packs {
		couldApply := slices.ContainsFunc(p.Policies, func(policy *pipeline.Policy) bool {
			return len(policy.Types) == 0 || slices.ContainsFunc(policy.Types, func(t string) bool { return !strings.Contains(t, ":") })
		})
		if !couldApply && !l.byDefault {
			return diag.Errorf(diag.Config, diag.Position{}, "every type in pack %s is Pulumi's, and the input is Terraform's", p.Info.Name).
				WithHint("type names are not translated between tools")
		}
	}
	return nil
}
