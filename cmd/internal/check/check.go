package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/input"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/roots"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/cmd/internal/cachedir"
	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/packs"
)

// Request says which input to check, against which packs, and for which stack.
type Request struct {
	Input     input.Request
	Selection packs.Selection
	// Stack is what policies see as input.stack. An empty project or name is taken from the input.
	Stack analyzer.Stack
	// Timeout limits one policy on one resource. Zero means the pipeline's default.
	Timeout time.Duration
	// Now is the time of the run.
	Now time.Time
	// Progress, if set, is called with the counts of evaluations. No two calls overlap.
	Progress func(done, total int)
	Trace    TraceRequest

	// OnRead, if set, is called for each input once it has been read, with the digest of its bytes and the stack that
	// policies see. No two calls overlap.
	OnRead func(asked Request, loaded *packs.Loaded, digest string, stack analyzer.Stack)

	// root is nil for a plan or a state.
	root *roots.Root
	// group is nil unless the stack is judged at the same time as others.
	group *pipeline.Group
}

// Load loads the selected packs for the stack and the time of the request. The result must be closed, even after an error.
func (r Request) Load(ctx context.Context) (*packs.Loaded, error) {
	r.Selection.Stack, r.Selection.Now = r.Stack, r.Now
	return r.Selection.Load(ctx)
}

// IsSource reports whether the request is for a root module that FindStacks has found, and not for a plan or a state.
func (r Request) IsSource() bool { return r.root != nil }

// Judged is the outcome for one stack. If Err is set, only Request is set with it.
type Judged struct {
	Request Request
	// Prepared has the input. Its Pipeline can evaluate policies only until the packs are configured for another stack.
	Prepared *Prepared
	Result   *pipeline.Result
	Report   *report.Report
	// Err says why the stack could not be judged. A policy that breaks is a finding instead.
	Err error
}

// judge reads the request's input, unless it is given one that was read ahead, and judges it.
func (r Request) judge(ctx context.Context, loaded *packs.Loaded, ahead *reading) *Judged {
	traced, err := r.Trace.policies(loaded)
	if err != nil {
		return &Judged{Request: r, Err: err}
	}
	if ahead == nil {
		ahead = r.read(ctx, loaded)
	}
	prepared, err := r.prepare(ctx, loaded, ahead, false)
	if err != nil {
		return &Judged{Request: r, Err: err}
	}
	result, err := prepared.Pipeline.Check(ctx, prepared.Input.Plan)
	if err == nil && prepared.Input.Types == plan.TerraformTypes {
		err = loaded.RefuseNeverApplied(result)
	}
	if err != nil {
		return &Judged{Request: r, Err: err}
	}
	built := report.Build(prepared.Run(result))
	r.Trace.write(ctx, traced, loaded, prepared.Input, result)
	return &Judged{Request: r, Prepared: prepared, Result: result, Report: built}
}

// Strictly returns the report for a caller that acts on the findings: a policy that breaks is an error.
func (j *Judged) Strictly() (*report.Report, error) {
	if j.Err != nil {
		return nil, j.Err
	}
	if i := slices.IndexFunc(j.Report.Findings, func(f report.Finding) bool { return f.Status == pipeline.Error }); i >= 0 {
		f := j.Report.Findings[i]
		return nil, fmt.Errorf("%s: policy %s/%s broke on %s: %s", j.Request.Input.Path, f.Pack, f.Policy, f.Address, f.Message)
	}
	return j.Report, nil
}

// Prepared is an input that has been read, with a pipeline that is configured for it.
type Prepared struct {
	Input    *input.Input
	Pipeline *pipeline.Pipeline

	request Request
	loaded  *packs.Loaded
}

// Run returns what report.Build needs to report a result of the pipeline.
func (p *Prepared) Run(result *pipeline.Result) report.Run {
	in, file := p.Input, p.request.Input.Path
	described := report.Input{
		Format: in.Format, ToolVersion: in.ToolVersion, Digest: in.Digest, Source: in.SourceDir,
		Project: cmp.Or(p.request.Stack.Project, in.Project), Stack: cmp.Or(p.request.Stack.Name, in.Stack),
	}
	if p.request.IsSource() {
		file = filepath.Join(file, p.request.root.File) // A code host cannot show a finding on a folder.
	} else if file != "-" {
		described.File = filepath.Base(file)
	}
	return report.Run{
		Time:       p.request.Now,
		File:       file,
		Input:      described,
		Plan:       in.Plan,
		Packs:      p.loaded.Packs,
		Sources:    p.loaded.Sources,
		Frameworks: p.loaded.Frameworks,
		Result:     result,
		Sees:       p.Pipeline.Sees,
		Waivers:    p.Pipeline.Waivers(),
		Fixed:      p.Pipeline.Fixed(result),
	}
}

// Prepare reads the input, and configures a pipeline for it. It fails if the packs could let a resource pass unjudged.
// With gated, the pipeline is that of a real apply from the start, because a policy that objected only during the apply
// could do so after a delete.
func (r Request) Prepare(ctx context.Context, loaded *packs.Loaded, gated bool) (*Prepared, error) {
	return r.prepare(ctx, loaded, r.read(ctx, loaded), gated)
}

// reading is an input that has been read, or the error that prevented it.
type reading struct {
	input *input.Input
	err   error
	// types are the resource types for which the packs are configured. They include those of the input.
	types []string
	// isCompared means that --since was given. earlier is then the root module at that commit, or nil if it had none to read.
	isCompared bool
	earlier    *input.Input
}

func (r Request) read(ctx context.Context, loaded *packs.Loaded) *reading {
	r.Input.KeepDocument = loaded.NeedingDocument() != nil
	in, err := input.Read(ctx, r.Input)
	if err != nil {
		return &reading{err: err}
	}
	if r.IsSource() {
		in.Plan.Notices = append(in.Plan.Notices, r.root.Notices...)
	}
	if in.Translate != nil && loaded.NeedTranslation(in.Types) {
		in.Translate(ctx, in.Plan, cachedir.Optional())
	}
	return &reading{input: in, types: typesIn(in.Plan)}
}

func (r Request) prepare(ctx context.Context, loaded *packs.Loaded, read *reading, gated bool) (*Prepared, error) {
	if read.err != nil {
		return nil, read.err
	}
	in := read.input
	if err := loaded.RefuseOtherTools(in.Types, in.Plan.Translated); err != nil {
		return nil, err
	}
	in.Plan.Notices = append(in.Plan.Notices, loaded.Notices...)
	stack := r.Stack
	stack.Project, stack.Name = cmp.Or(stack.Project, in.Project), cmp.Or(stack.Name, in.Stack)
	if r.OnRead != nil {
		r.OnRead(r, loaded, in.Digest, stack)
	}
	stack.Variables, stack.DryRun = in.Plan.Variables, !gated
	earlier, err := r.judgeEarlier(ctx, loaded, read)
	if err != nil {
		return nil, err
	}
	p, err := pipeline.New(ctx, loaded.Packs, pipeline.Options{
		Stack:          stack,
		Secrets:        in.Plan.Secrets,
		Types:          read.types,
		Family:         in.Types,
		Timeout:        r.Timeout,
		Now:            r.Now,
		Progress:       r.Progress,
		Waivers:        pipeline.NewWaivers(loaded.Waivers, stack, clock.Expiry(r.Now)),
		OnlyIntroduced: loaded.OnlyIntroduced(),
		Earlier:        earlier,
		LateSecrets:    gated,
		AddressViews:   gated,
		Group:          r.group,
	})
	if err != nil {
		return nil, err
	}
	return &Prepared{Input: in, Pipeline: p, request: r, loaded: loaded}, loaded.RefuseUnchecked(in.Plan, p.Sees)
}

// typesIn returns the resource types of a plan and its translation. It never returns nil, which the pipeline would take for
// every type.
func typesIn(p *plan.Plan) []string {
	types := map[string]bool{}
	for _, step := range p.Steps {
		if types[step.Address.Type] = true; step.Translated != nil {
			types[step.Translated.Address.Type] = true
		}
	}
	return slices.AppendSeq([]string{}, maps.Keys(types))
}
