package evaluator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/config"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/seal"
)

// Loader loads the program in one folder.
type Loader struct {
	Dir string
	// Stack is the stack's name. Empty means program.DefaultStack.
	Stack string
	// Config holds the values of --config, by name.
	Config map[string]string
	// Keys are needed only if a secret of the stack's file is used.
	Keys seal.Keys
	// Stacks answers stackOutputs. Only an evaluation calls it, and it may be nil.
	Stacks program.StackReader
	// Read reads the Codeinfra.yaml of a folder that is relative to Dir. Its error for a missing file is fs.ErrNotExist.
	Read func(dir, folder string) (*definition.Definition, error)
	// Runtimes makes the runtimes that a definition may name.
	Runtimes map[string]func() definition.Runtime
}

// source implements program.Source. It holds what all evaluations of a program share.
type source struct {
	description program.Description
	root        *component
	// declarations has the resources, data sources and calls of all components, by their addresses without keys.
	declarations map[string]*declaration
	// providers has the instances of providers, by their names in the description.
	providers map[string]*providerInstance
	// outputs is nil if the program has none.
	outputs *expression
	files   *expr.Files
	stack   string
	stacks  program.StackReader
}

func (s *source) Describe() *program.Description { return &s.description }

// Describe reads and checks the program without a stack's configuration, and leaves Config and Digest empty. It runs no code, so
// of a program or component with another runtime it has only what Codeinfra.yaml says.
func (l Loader) Describe() (*program.Description, error) {
	c, err := l.check()
	if err != nil {
		return nil, err
	}
	return &c.description, nil
}

// Load reads the program with the configuration of the stack, and runs the code of its runtimes.
func (l Loader) Load(ctx context.Context) (program.Source, error) {
	c, err := l.start()
	if err != nil {
		return nil, err
	}
	resolved, configErr := c.resolveConfig()
	if c.runsCode = configErr == nil; c.runsCode {
		c.description.Config = resolved.Values
	}
	// An error in the program comes first, since it may be why the configuration does not fit.
	c.compile(ctx)
	closeErr := c.closeRuntimes()
	if err := cmp.Or(c.report(), configErr, closeErr); err != nil {
		return nil, err
	}
	var text strings.Builder
	text.WriteString(c.root.definition.Digest)
	for _, digest := range c.digests {
		fmt.Fprintf(&text, "\x00%d:%s", len(digest), digest)
	}
	c.description.Digest = resolved.Digest([]byte(text.String()))
	return c.source, nil
}

// ListConfig returns every name that the program declares, sorted, with its value for the stack. It decrypts nothing, and a
// missing value is not an error.
func (l Loader) ListConfig() ([]config.Setting, error) {
	c, file, err := l.openConfig()
	if err != nil {
		return nil, err
	}
	settings, errs := file.List(c.configDeclarations())
	return settings, c.reportConfig(errs)
}

// SetConfig stores a value, for a name that the program declares, in the stack's file. See config.File.Set.
func (l Loader) SetConfig(ctx context.Context, a config.Assignment) (config.Setting, error) {
	c, file, err := l.openConfig()
	if err != nil {
		return config.Setting{}, err
	}
	return file.Set(ctx, c.configDeclarations(), a)
}

func (l Loader) openConfig() (*compiler, *config.File, error) {
	c, err := l.check()
	if err != nil {
		return nil, nil, err
	}
	file, err := config.ReadFile(l.Dir, c.stack)
	return c, file, err
}

// check compiles the program without running code.
func (l Loader) check() (*compiler, error) {
	c, err := l.start()
	if err != nil {
		return nil, err
	}
	c.compile(context.Background())
	return c, c.report()
}

// start reads the program's own file, and compiles no more than its config section.
func (l Loader) start() (*compiler, error) {
	d, err := l.Read(l.Dir, ".")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.Errorf(diag.Input, diag.Position{}, "there is no %s", filepath.Join(l.Dir, program.FileName)).
			WithHint("run the command in the program's folder")
	}
	if err != nil {
		return nil, err
	}
	c := newCompiler(l, &source{
		description:  program.Description{Name: d.Name, Backend: d.Backend, Config: resource.Null()},
		declarations: map[string]*declaration{}, providers: map[string]*providerInstance{},
		files: expr.NewFiles(l.Dir), stack: cmp.Or(l.Stack, program.DefaultStack), stacks: l.Stacks,
	})
	if d.Name == "" {
		c.failf(d.At, "the program has no name").withHint("add a line such as `name: demo`")
	}
	c.root = c.newComponent(d, ".", nil)
	return c, nil
}

func (c *compiler) resolveConfig() (*config.Resolved, error) {
	if err := c.report(); err != nil {
		return nil, err
	}
	file, err := config.ReadFile(c.loader.Dir, c.stack)
	if err != nil {
		return nil, err
	}
	resolved, errs := file.Resolve(c.configDeclarations(), c.loader.Config, c.loader.Keys)
	return resolved, c.reportConfig(errs)
}

// reportConfig joins errors about the stack's configuration, some of which point at the program's file.
func (c *compiler) reportConfig(errs []*diag.Error) error {
	for _, err := range errs {
		c.root.definition.At.Quote(err)
	}
	return definition.JoinErrors(errs)
}
