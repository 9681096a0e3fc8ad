package main

import (
	"github.com/spf13/pflag"

	"github.com/codeinfra/codeinfra/internal/app"
)

func addStateFlags(flags *pflag.FlagSet, options *app.StateOptions) {
	flags.StringVar(&options.Stack, "stack", "dev", "the `NAME` of the stack")
	// The variable is not the flag's default, which --help would print with its password.
	flags.Var(pathFlag("URL", func(url string) { options.Backend = url }),
		"backend", "where the state is: postgres://... (default: $"+app.BackendVariable+", or else files in .codeinfra)")
}
