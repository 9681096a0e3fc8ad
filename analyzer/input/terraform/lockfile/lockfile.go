// Package lockfile reads the dependency lock file of Terraform and OpenTofu.
//
// A missing file locks nothing. A file that cannot be read or parsed is an error.
//
// This package is not part of the promised Go API, and may change in any release.
package lockfile

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"

	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
	"github.com/codeinfra/codeinfra/internal/hcltext"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// Name is the name of the lock file, both in a root module's folder and in a binary plan.
const Name = ".terraform.lock.hcl"

// Provider is one locked provider.
type Provider struct {
	// Source is the full address, such as "registry.opentofu.org/hashicorp/aws".
	Source  string `hcl:"source,label"`
	Version string `hcl:"version"`
	// Hashes are the accepted checksums, each with its scheme, such as "h1:" or "zh:".
	Hashes []string `hcl:"hashes,optional"`
	// Rest takes the arguments that are not read, such as constraints.
	Rest hcl.Body `hcl:",remain"`
}

// Read returns the providers in a folder's lock file. It returns none if there is no such file.
func Read(folder fs.FS) ([]Provider, error) {
	if _, err := fs.Stat(folder, Name); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	text, err := textfile.Read(folder, Name, Name)
	if err != nil {
		return nil, err
	}
	var lock struct {
		Providers []Provider `hcl:"provider,block"`
		Rest      hcl.Body   `hcl:",remain"`
	}
	file, problems := hcltext.ParseConfig(text, Name)
	if !problems.HasErrors() {
		problems = gohcl.DecodeBody(file.Body, nil, &lock)
	}
	if problems.HasErrors() {
		return nil, diag.Errorf(diag.Input, diag.Position{}, "cannot read the lock file: %v", problems)
	}
	return lock.Providers, nil
}

// ToolOf infers the tool from the lock file, in which each one names its own registry. Without one it is OpenTofu.
func ToolOf(locked []Provider) hclfunc.Tool {
	uses := func(host string) bool {
		return slices.ContainsFunc(locked, func(p Provider) bool { return strings.HasPrefix(p.Source, host) })
	}
	if uses("registry.terraform.io/") && !uses("registry.opentofu.org/") {
		return hclfunc.Terraform
	}
	return hclfunc.OpenTofu
}
