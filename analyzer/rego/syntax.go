package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/rego/internal/input"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/opa"
)

// Syntax is a pack as its author wrote it, for tools that read rules and do not run them.
type Syntax struct {
	Files []File
	// Compiler has the rules with references resolved, calls unnested and bodies in a safe order.
	Compiler *ast.Compiler
	// Packages has the path of each policy's package, by the policy's name.
	Packages map[string]ast.Ref
	// ResourceFields are the fields that `input`, or a resource that a link led to, can have.
	ResourceFields []string
}

// Syntax returns the pack's rules for analysis. The error lists every problem of the pack, even of one that was loaded precompiled.
func (p *Pack) Syntax() (*Syntax, error) {
	if source := p.source; p.precompiled != nil {
		source.Precompiled = ""
		whole, err := Load(source)
		if err != nil {
			return nil, err
		}
		return whole.Syntax()
	}
	s := &Syntax{Files: p.source.Modules, Packages: map[string]ast.Ref{}}
	s.ResourceFields = slices.Concat(input.ResourceFields, input.SharedFields, []string{"id"})
	for _, pkg := range p.packages {
		if pkg.Policy != nil {
			s.Packages[pkg.Policy.Name] = pkg.Path
		}
	}
	s.Compiler = opa.NewCompiler().WithOnlyStagesUpTo(ast.StageCheckSafetyRuleBodies)
	if s.Compiler.Compile(load.Modules(p.packages)); s.Compiler.Failed() {
		return nil, opa.Diagnostics(s.Compiler.Errors, "")
	}
	return s, nil
}
