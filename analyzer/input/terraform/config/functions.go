package config

import (
	"bytes"
	"io/fs"
	"os"

	"github.com/zclconf/go-cty/cty/function"

	"github.com/codeinfra/codeinfra/internal/hclfunc"
	"github.com/codeinfra/codeinfra/internal/repository"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// functionsFor returns the functions of the tool that planned a configuration.
func functionsFor(declared *Declared) map[string]function.Function {
	if declared.Root == nil || declared.Root.source == nil {
		return hclfunc.Table(hclfunc.OpenTofu, nil)
	}
	source := declared.Root.source.tree
	return hclfunc.Table(source.Tool, source.files())
}

// files returns what the file functions may read, or nil.
func (s *Source) files() hclfunc.Files {
	if s.InPlan && !s.folderHasRootModule() {
		return nil
	}
	return hclfunc.Checkout(repository.Find(s.dir).Root(), s.dir)
}

// folderHasRootModule reports whether the folder has the same root module as the binary plan. In another
// folder, or at another commit, a file of the same name may not be the one that the tool read.
func (s *Source) folderHasRootModule() bool {
	inPlan := s.open("", ".")
	entries, err := fs.ReadDir(inPlan, ".")
	for _, entry := range entries {
		planned, _ := textfile.Read(inPlan, entry.Name(), "")
		if here, err := textfile.Read(os.DirFS(s.dir), entry.Name(), ""); err != nil || !bytes.Equal(here, planned) {
			return false
		}
	}
	return err == nil
}
