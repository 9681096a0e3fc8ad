package rego

import (
	"context"

	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/codeinfra/codeinfra/analyzer/rego/coverage"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
	"github.com/codeinfra/codeinfra/analyzer/rego/unittest"
)

// RunTests runs the rules named test_* in files against the pack, which must not be precompiled.
// An error means that the tests do not compile, or that the context is done.
func (p *Pack) RunTests(ctx context.Context, files []File, options unittest.Options) ([]unittest.Result, error) {
	pack := unittest.Pack{Packages: p.packages, Store: p.program.Store, Coverage: p.coverageTracer()}
	return unittest.Run(ctx, pack, loadFiles(files), options)
}

// Steps returns about how many expressions the pack has evaluated since Configure. Unlike time, it is the same in every run.
func (p *Pack) Steps() int { return p.evaluators.Steps() }

// Cover makes the pack report to recorder what its evaluations and unit tests run. It must be called before Configure.
func (p *Pack) Cover(recorder *coverage.Recorder) { p.coverage = recorder }

// Coverage returns what the recorder that Cover was given has seen of each of the pack's files. Cover must have been called.
func (p *Pack) Coverage() []coverage.File { return p.coverage.Files(load.Modules(p.packages)) }

// coverageTracer returns nil unless Cover was called.
func (p *Pack) coverageTracer() topdown.QueryTracer {
	if p.coverage == nil {
		return nil
	}
	return p.coverage.Tracer()
}
