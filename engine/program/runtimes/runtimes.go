// Package runtimes loads a program, whichever runtimes it and its components are written for. It has the table of runtimes,
// and is all that a command needs to call.
//
// This package is not part of the promised Go API, and may change in any release.
package runtimes

import (
	"context"
	"io"

	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/config"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/evaluator"
	"github.com/codeinfra/codeinfra/engine/program/goruntime"
	"github.com/codeinfra/codeinfra/engine/program/yamlruntime"
	"github.com/codeinfra/codeinfra/internal/seal"
)

// Options choose a stack's configuration.
type Options struct {
	// Stack is the stack's name. Empty means program.DefaultStack.
	Stack string
	// Config holds the values of --config, by name.
	Config map[string]string
	// Keys are needed only if a secret of the stack's file is used.
	Keys seal.Keys
	// Stacks answers stackOutputs. Only an evaluation calls it, and it may be nil.
	Stacks program.StackReader
	// CacheDir is where code is built.
	CacheDir string
	// Log gets the progress of builds, and what code prints. It may be nil.
	Log io.Writer
}

// table has the runtimes that Codeinfra.yaml may name besides yaml. One is made only if the program uses it.
func (o Options) table() map[string]func() definition.Runtime {
	return map[string]func() definition.Runtime{
		goruntime.Name: func() definition.Runtime { return goruntime.New(goruntime.Options{CacheDir: o.CacheDir, Log: o.Log}) },
	}
}

func (o Options) loader(dir string) evaluator.Loader {
	return evaluator.Loader{
		Dir: dir, Stack: o.Stack, Config: o.Config, Keys: o.Keys, Stacks: o.Stacks, Read: yamlruntime.Read, Runtimes: o.table(),
	}
}

// Load reads the program in dir with the configuration of a stack.
func Load(ctx context.Context, dir string, options Options) (program.Source, error) {
	return options.loader(dir).Load(ctx)
}

// Describe reads and checks the program in dir, without a stack. See evaluator.Loader.Describe.
func Describe(dir string) (*program.Description, error) { return Options{}.loader(dir).Describe() }

// ListConfig returns every name that the program in dir declares, sorted, with its value for a stack. It decrypts nothing, and
// a missing value is not an error.
func ListConfig(dir, stack string) ([]config.Setting, error) {
	return Options{Stack: stack}.loader(dir).ListConfig()
}

// SetConfig stores a value, for a name that the program in dir declares, in a stack's file. See config.File.Set.
func SetConfig(ctx context.Context, dir string, a config.Assignment) (config.Setting, error) {
	return Options{Stack: a.Stack}.loader(dir).SetConfig(ctx, a)
}
