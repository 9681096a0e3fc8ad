// Package regopack is the runtime of packs that are written in Rego. It reads a folder's modules and data, and
// package rego compiles them. The pack's digest covers every file that is read.
//
// This package is not part of the promised Go API, and may change in any release.
package regopack

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pack/artifact"
	"github.com/codeinfra/codeinfra/analyzer/pack/runtimes"
	"github.com/codeinfra/codeinfra/analyzer/pack/runtimes/internal/regofiles"
	"github.com/codeinfra/codeinfra/analyzer/rego"
	"github.com/codeinfra/codeinfra/policies"
)

// Runtime is `runtime: rego`.
type Runtime struct{}

// Spec says that Rego is sandboxed: package rego leaves out the built-in functions that reach outside.
func (Runtime) Spec() runtimes.Spec { return runtimes.Spec{Name: "rego", Sandboxed: true} }

// Load compiles the folder. It reports the errors of all files, and not only the first.
func (Runtime) Load(_ context.Context, source runtimes.Source) (analyzer.Analyzer, error) {
	folder := source.Folder
	names, err := folder.Contents()
	if err != nil {
		return nil, err
	}
	read := folder.ReadText
	if source.Builtin {
		// Embedded files need neither decoding nor measuring against the limits.
		read = func(name string) ([]byte, error) { return fs.ReadFile(folder.FS, name) }
	}
	var files regofiles.Files
	var digest runtimes.Digest
	var errs []error
	for _, name := range names {
		text, err := read(name)
		digest.Add(name, text)
		switch {
		case err != nil || name == runtimes.ManifestName || runtimes.IsFramework(name):
		case source.Builtin && path.Ext(name) == ".rego":
			files.Modules = append(files.Modules, rego.File{Name: folder.DisplayName(name), Text: string(text)})
		case strings.EqualFold(path.Ext(name), ".rego"):
			err = files.AddModule(folder.DisplayName(name), text)
		default:
			err = files.AddData(name, folder.DisplayName(name), text)
		}
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	data, err := source.DataOver(files.Data())
	if err != nil {
		return nil, err
	}
	code := rego.Source{Info: source.Manifest.Info, Builtin: source.Builtin, Modules: files.Modules, Data: data, Digest: digest.String()}
	if source.Builtin {
		code.Precompiled = policies.Precompiled(source.Manifest.Name)
	}
	return regofiles.CompileInTime(folder.Name, func() (analyzer.Analyzer, error) { return rego.Load(code) })
}

// Bundle returns the files that Load reads.
func (Runtime) Bundle(_ context.Context, request runtimes.BundleRequest) ([]artifact.File, error) {
	names, err := request.Folder.Contents()
	if err != nil {
		return nil, err
	}
	return request.Folder.ArchiveFiles(names...)
}
