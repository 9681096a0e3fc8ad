package rego

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego/coverage"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/compile"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/eval"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/identity"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/precompiled"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/trace"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// File is one Rego module. Name is what messages call it.
type File struct {
	Name string
	Text string
}

// Source is the content of a pack.
type Source struct {
	// Info is the pack's manifest. Load replaces its Policies with those that it finds.
	Info analyzer.Info
	// Digest identifies the pack's content in reports.
	Digest  string
	Modules []File
	// Data is the map that policies see under `data`.
	Data resource.Value
	// Builtin means that the pack is embedded in this program, whose tests have checked it.
	Builtin bool
	// Precompiled, if it is set, is what Precompile returned. Load then reads only the policies' metadata from it, and Configure
	// just the rules that it needs. It is ignored if it was made from other content.
	Precompiled string
}

// Pack is a loaded Rego pack. After Configure, it is safe for concurrent evaluations.
type Pack struct {
	source Source
	// precompiled is nil unless the source's was usable. packages is then nil, and program has just the policies that Configure
	// has named.
	precompiled *precompiled.Pack
	packages    []*load.Package
	program     *compile.Program
	// written returns the packages as they were written, at least for the configured policies.
	written func() ([]*load.Package, error)
	// traceable returns the pack with a program that knows its source's names and lines.
	traceable func() (*Pack, error)
	// coverage is nil unless Cover was called.
	coverage *coverage.Recorder
	shared   *shared

	// Configure sets these fields.
	config     analyzer.Config
	evaluators *eval.Pool
}

// shared is the work that a pack and its copies do once for all stacks.
type shared struct {
	idle eval.Idle
	// program is the latest that was made of a precompiled pack's policies. mutex guards it.
	mutex   sync.Mutex
	program *compile.Program
}

var _ analyzer.Analyzer = (*Pack)(nil)

// Load reads a pack's policies. The error lists every problem that was found in them.
func Load(source Source) (p *Pack, err error) {
	p = &Pack{source: source, shared: &shared{}}
	p.written = func() ([]*load.Package, error) { return p.packages, nil }
	p.traceable = func() (*Pack, error) { return p, nil }
	if p.precompiled, err = precompiled.Open(source.Precompiled, source.key()); err != nil {
		return nil, err
	} else if p.precompiled != nil {
		p.source.Info.Policies = p.precompiled.Policies
		return p, nil
	}
	if p.packages, err = load.Parse(load.WithSharedLibrary(loadFiles(source.Modules))); err == nil {
		err = load.Check(p.packages)
	}
	if err == nil {
		p.program, err = compile.Packages(p.packages, source.Data)
	}
	if err != nil {
		return nil, err
	}
	p.source.Info.Policies = nil
	for _, pkg := range p.packages {
		if pkg.Policy != nil {
			p.source.Info.Policies = append(p.source.Info.Policies, *pkg.Policy)
		}
	}
	return p, nil
}

func loadFiles(files []File) []load.File {
	converted := make([]load.File, len(files))
	for i, file := range files {
		converted[i] = load.File(file)
	}
	return converted
}

// Copy returns a pack with the same rules, which can be configured for another stack and evaluate at the same time as p.
func (p *Pack) Copy() analyzer.Analyzer {
	copied := *p
	copied.config, copied.evaluators = analyzer.Config{}, nil
	copied.traceable = func() (*Pack, error) { return &copied, nil }
	return &copied
}

// Name implements analyzer.Analyzer.
func (p *Pack) Name() string { return p.source.Info.Name }

// Source returns what the pack was loaded from.
func (p *Pack) Source() Source { return p.source }

// GetAnalyzerInfo implements analyzer.Analyzer.
func (p *Pack) GetAnalyzerInfo(context.Context) (analyzer.Info, error) {
	info := p.source.Info
	info.LaterConditions = p.laterConditions
	return info, nil
}

// GetPluginInfo implements analyzer.Analyzer.
func (p *Pack) GetPluginInfo(context.Context) (analyzer.PluginInfo, error) {
	return analyzer.PluginInfo{Runtime: "rego", Digest: p.source.Digest}, nil
}

// Configure implements analyzer.Analyzer.
func (p *Pack) Configure(_ context.Context, config analyzer.Config) error {
	if config.Timeout <= 0 {
		return errors.New("evaluations need a time limit")
	}
	if p.precompiled != nil {
		if err := p.configurePrecompiled(config); err != nil {
			return err
		}
	}
	config.Now = cmp.Or(config.Now, time.Now())
	options := eval.Options{Program: p.program, Config: config, Coverage: p.coverageTracer(), Idle: &p.shared.idle}
	if config.AddressViews {
		packages, err := p.written()
		if err != nil {
			return err
		}
		if options.Identity, err = identity.Analyze(packages, !config.Stack.Variables.HasUnknown()); err != nil {
			return err
		}
	}
	p.config, p.evaluators = config, eval.NewPool(options)
	return nil
}

// Remediate implements analyzer.Analyzer.
func (p *Pack) Remediate(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return p.evaluate(ctx, load.RemediateRule, nil, requests)
}

// Analyze implements analyzer.Analyzer.
func (p *Pack) Analyze(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return p.evaluate(ctx, load.DenyRule, nil, requests)
}

// AnalyzeStack implements analyzer.Analyzer.
func (p *Pack) AnalyzeStack(ctx context.Context, stack *plan.Plan, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return p.evaluate(ctx, load.DenyRule, stack, requests)
}

// Close implements analyzer.Analyzer.
func (p *Pack) Close() error { return nil }

func (p *Pack) evaluate(ctx context.Context, rule string, stack *plan.Plan, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	for _, request := range requests {
		if !p.isConfigured(request.Policy) {
			return nil, fmt.Errorf("policy %q is not configured", request.Policy)
		}
	}
	if len(requests) == 0 {
		return nil, nil
	}
	return p.evaluators.Evaluate(ctx, rule, stack, requests)
}

func (p *Pack) isConfigured(policy string) bool {
	_, configured := p.config.Policies[policy]
	return configured && p.program.Policies[policy] != nil
}

// Trace evaluates a configured policy once more, and returns lines that say how far each of its rules got and what they read.
// The lines hold no secret, nor anything computed from one. It returns nil for a policy that is not configured.
func (p *Pack) Trace(ctx context.Context, stack *plan.Plan, request analyzer.Request) []string {
	if !p.isConfigured(request.Policy) {
		return nil
	}
	traced, err := p.traceable()
	if err != nil {
		return []string{err.Error()}
	}
	return trace.Explain(ctx, traced.evaluators, load.Modules(traced.packages), stack, request)
}
