// Package lockfile reads the dependency lock file of Terraform and OpenTofu.
package lockfile

import (
	"errors"
	"io/fs"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"

	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/hcltext"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// Name is what the file is called, in a root module and in a binary plan.
const Name = ".terraform.lock.hcl"

// Provider is one locked provider. Source is its full address.
type Provider struct {
	Source  string   `hcl:"source,label"`
	Version string   `hcl:"version"`
	Hashes  []string `hcl:"hashes,optional"`
	Rest    hcl.Body `hcl:",remain"`
}

// Read returns the providers that a folder locks; none if it has no lock file.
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
	file, faults := hcltext.ParseConfig(text, Name)
	if !faults.HasErrors() {
		faults = gohcl.DecodeBody(file.Body, nil, &lock)
	}
	if faults.HasErrors() {
		return nil, diag.Errorf(diag.Input, diag.Position{}, "cannot read the lock file: %v", faults)
	}
	return lock.Providers, nil
}
