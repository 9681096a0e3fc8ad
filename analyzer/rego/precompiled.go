package rego

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/compile"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/precompiled"
)

// Precompile returns Source.Precompiled for a pack. It always compiles the source.
func Precompile(source Source) (string, error) {
	source.Precompiled = ""
	p, err := Load(source)
	if err != nil {
		return "", err
	}
	return precompiled.Write(p.packages, source.key())
}

// key identifies all the code that a pack's compiled rules come from.
func (s Source) key() string { return s.Digest + " " + load.SharedLibraryDigest() }

// configurePrecompiled makes the program of the policies that config names, unless the present one has them all.
func (p *Pack) configurePrecompiled(config analyzer.Config) error {
	wanted := func(policy string) bool { _, named := config.Policies[policy]; return named }
	p.written = sync.OnceValues(func() ([]*load.Package, error) { return load.Parse(load.WithSharedLibrary(p.filesOf(wanted))) })
	p.traceable = sync.OnceValues(func() (*Pack, error) {
		packages, err := p.written()
		fromSource := &Pack{source: p.source, packages: packages, written: p.written, shared: &shared{}}
		if err == nil {
			fromSource.program, err = compile.Packages(packages, p.source.Data)
		}
		if err == nil {
			err = fromSource.Configure(context.Background(), p.config)
		}
		return fromSource, err
	})
	p.shared.mutex.Lock()
	defer p.shared.mutex.Unlock()
	p.program = p.shared.program
	isMissing := func(policy string) bool { return p.program == nil || p.program.Policies[policy] == nil }
	if !slices.ContainsFunc(slices.Collect(maps.Keys(config.Policies)), isMissing) {
		return nil
	}
	packages, err := p.precompiled.Packages(wanted)
	if err == nil {
		p.program, err = compile.Precompiled(packages, p.source.Data)
	}
	p.shared.program = p.program
	return err
}

// filesOf returns the source files that the wanted policies of a precompiled pack need.
func (p *Pack) filesOf(wanted func(policy string) bool) []load.File {
	needed := p.precompiled.Files(wanted)
	return slices.DeleteFunc(loadFiles(p.source.Modules), func(file load.File) bool { return !needed[file.Name] })
}
