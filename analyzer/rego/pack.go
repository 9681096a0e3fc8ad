package rego

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego/coverage"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/compile"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/eval"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/identity"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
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
	// Verified means that the pack is known to compile, as a built-in one is. Load then reads only the policies' metadata, and
	// Configure parses and compiles just the policies that it is given.
	Verified bool
	// Index, if it is set, is what EncodeIndex returned for a verified pack. It saves parsing the metadata that it has.
	Index []byte
}

// Pack is a loaded Rego pack. After Configure, it is safe for concurrent evaluations.
type Pack struct {
	source Source
	// outlines is set only for a verified pack. Its packages and program then have just the policies that Configure has named,
	// and are nil before that.
	outlines []*load.Outline
	packages []*load.Package
	program  *compile.Program
	// coverage is nil unless Cover was called.
	coverage *coverage.Recorder

	// Configure sets these fields.
	config     analyzer.Config
	evaluators *eval.Pool
}

var _ analyzer.Analyzer = (*Pack)(nil)

// Load reads a pack's policies. The error lists every problem that was found in them.
func Load(source Source) (p *Pack, err error) {
	p = &Pack{source: source}
	files := load.WithSharedLibrary(loadFiles(source.Modules))
	p.source.Info.Policies = nil
	add := func(policy *analyzer.Policy) {
		if policy != nil {
			p.source.Info.Policies = append(p.source.Info.Policies, *policy)
		}
	}
	if source.Verified {
		var index load.Index
		if source.Index != nil {
			if index, err = load.DecodeIndex(source.Index); err != nil {
				return nil, err
			}
		}
		p.outlines, err = load.Outlines(files, index)
		p.source.Info.Policies = make([]analyzer.Policy, 0, len(p.outlines))
		for _, outline := range p.outlines {
			add(outline.Policy)
		}
		return p, err
	}
	if p.packages, err = load.Parse(files); err == nil {
		err = load.Check(p.packages)
	}
	if err == nil {
		p.program, err = compile.Packages(p.packages, source.Data)
	}
	if err != nil {
		return nil, err
	}
	for _, pkg := range p.packages {
		add(pkg.Policy)
	}
	return p, nil
}

// EncodeIndex returns Source.Index for the modules of a verified pack.
func EncodeIndex(modules []File) ([]byte, error) { return load.EncodeIndex(loadFiles(modules)) }

func loadFiles(files []File) []load.File {
	converted := make([]load.File, len(files))
	for i, file := range files {
		converted[i] = load.File(file)
	}
	return converted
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
func (p *Pack) Configure(_ context.Context, config analyzer.Config) (err error) {
	if config.Timeout <= 0 {
		return errors.New("evaluations need a time limit")
	}
	if p.source.Verified {
		if err := p.compilePolicies(slices.Collect(maps.Keys(config.Policies))); err != nil {
			return err
		}
	}
	config.Now = cmp.Or(config.Now, time.Now())
	options := eval.Options{Program: p.program, Config: config, Coverage: p.coverageTracer()}
	if config.AddressViews {
		if options.Identity, err = identity.Analyze(p.packages, !config.Stack.Variables.HasUnknown()); err != nil {
			return err
		}
	}
	p.config, p.evaluators = config, eval.NewPool(options)
	return nil
}

// compilePolicies parses and compiles the named policies of a verified pack, unless the program has them all already.
func (p *Pack) compilePolicies(names []string) (err error) {
	if !slices.ContainsFunc(names, func(name string) bool { return p.program == nil || p.program.Policies[name] == nil }) {
		return nil
	}
	if p.packages, err = load.ParseWanted(p.outlines, func(name string) bool { return slices.Contains(names, name) }); err != nil {
		return err
	}
	p.program, err = compile.VerifiedPackages(p.packages, p.source.Data)
	return err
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
	return trace.Explain(ctx, p.evaluators, load.Modules(p.packages), stack, request)
}
