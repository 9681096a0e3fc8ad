// Package source reads one root module of Terraform or OpenTofu source into a plan.Plan, with no plan, tool, provider
// or network.
//
// Package config evaluates the HCL, and package planned says what a provider would make of it. This package supplies
// the root variables, and gives written values the shape that they have in a plan.
//
// The result never contradicts a plan of the same source: what only a plan can show is pending. What the tool would
// refuse, and would otherwise go unjudged, is an error with a position.
//
// This package is not part of the promised Go API, and may change in any release.
package source

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/input/format"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/decl"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/lockfile"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// formatName is the name of the format in reports.
const formatName = "terraform-source"

// Reader reads the folder of a root module.
type Reader struct{}

// Describe implements format.Reader. The format has no Name, because no file is of it.
func (Reader) Describe() format.Description { return format.Description{Types: plan.TerraformTypes} }

// Detect implements format.Reader. It accepts a folder that cannot be listed too, so that Read can say so.
func (Reader) Detect(file *format.File) bool { return file.IsDir && loader.MayHoldModule(file.Path) }

// Explain implements format.Reader.
func (Reader) Explain(*format.File) error { return nil }

// Read implements format.Reader.
func (Reader) Read(_ context.Context, file *format.File) (*format.Result, error) {
	if file.KeepDocument {
		return nil, format.Invalid("a conftest pack reads a plan's JSON, and source has none",
			"check a plan with that pack, or check the source with codeinfra packs only")
	}
	result, err := read(file.Path, file.Options)
	if located, ok := errors.AsType[*diag.Error](err); ok && located.At.File != "" && !filepath.IsAbs(located.At.File) {
		located.At.File = filepath.Join(file.Path, located.At.File)
	}
	return result, err
}

// read reads a root module. The file of an error is absolute, or relative to dir.
func read(dir string, options format.Options) (*format.Result, error) {
	source := loader.FromFolder(dir)
	source.Share(options.Parsed)
	locked, err := lockfile.Read(source.Root)
	if err != nil {
		return nil, err
	}
	source.Tool = lockfile.ToolOf(locked)
	declared, err := decl.Unplanned(source)
	if err != nil {
		return nil, err
	}
	variables, err := rootVariables(declared.Root.HCL, dir, options)
	if err != nil {
		return nil, err
	}
	built, err := terraform.BuildSource(declared, variables, newPredictor(declared, locked, options.Environment))
	if err != nil {
		return nil, err
	}
	digest, texts := sha256.New(), source.Texts()
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		fmt.Fprintf(digest, "%q %d\n%s", name, len(texts[name]), texts[name])
	}
	writeValue(digest, variables)
	return &format.Result{
		Plan: built, Format: formatName, SourceDir: dir, Digest: fmt.Sprintf("sha256:%x", digest.Sum(nil)),
	}, nil
}

// writeValue writes a text that differs for any two values, secret ones included.
func writeValue(to io.Writer, v resource.Value) {
	fmt.Fprintf(to, "%s %q %t %d\n", v.Kind(), v.Text(), v.IsTrue(), v.Len())
	for s, part := range v.Children() {
		fmt.Fprintf(to, "%q ", s.Name())
		writeValue(to, part)
	}
}
