package program

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/seal"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

const (
	// FileName is the program's file.
	FileName = "Codeinfra.yaml"
	// DefaultStack is the stack when none is named.
	DefaultStack = "dev"
)

// LoadOptions choose a stack's configuration.
type LoadOptions struct {
	// Stack is DefaultStack if it is empty.
	Stack string
	// Config holds the values of --config, by name.
	Config map[string]string
	// Keys are needed only if a secret of the stack's file is used.
	Keys seal.Keys
}

// Describe parses and checks the program in dir. It reads no configuration,
// and leaves Config and Digest empty.
func Describe(dir string) (*Description, error) {
	p, err := read(dir)
	if err != nil {
		return nil, err
	}
	return &p.description, nil
}

// Load reads the program in dir with the configuration of a stack.
func Load(dir string, options LoadOptions) (Source, error) {
	s, file, err := open(dir, options.Stack)
	if err != nil {
		return nil, err
	}
	settings, err := s.settings(file, options.Config)
	if err != nil {
		return nil, err
	}
	config, err := s.configure(settings, file, options.Keys)
	if err != nil {
		return nil, err
	}
	s.description.Config, s.description.Digest = config, digest(s.text.whole, file.text, settings)
	s.globals["config"] = fromValue(config, Reference{})
	return s, nil
}

// source is a program and what every evaluation of it shares.
type source struct {
	*program
	files   *files
	globals map[string]cty.Value
}

func (s *source) Describe() *Description { return &s.description }

// open returns a source that has no configuration yet, and the stack's file.
func open(dir, stack string) (*source, *stackFile, error) {
	if stack == "" {
		stack = DefaultStack
	}
	p, err := read(dir)
	if err != nil {
		return nil, nil, err
	}
	file, err := readStackFile(dir, stack)
	if err != nil {
		return nil, nil, err
	}
	return &source{p, newFiles(dir), map[string]cty.Value{
		"stack": cty.ObjectVal(map[string]cty.Value{"name": cty.StringVal(stack), "project": cty.StringVal(p.description.Name)}),
		// Providers run in the program's folder, and state must not depend on where that is.
		"path": cty.ObjectVal(map[string]cty.Value{"root": cty.StringVal(".")}),
	}}, file, nil
}

func read(dir string) (*program, error) {
	text, err := textfile.Read(os.DirFS(filepath.Clean(dir)), FileName, filepath.Join(dir, FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.Errorf(diag.Input, diag.Position{}, "there is no %s", filepath.Join(dir, FileName)).
			WithHint("run the command in the program's folder")
	}
	if err != nil {
		return nil, err
	}
	return parse(text)
}
