package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/codeinfra/codeinfra/engine/convert"
	"github.com/codeinfra/codeinfra/internal/interrupt"
	"github.com/codeinfra/codeinfra/internal/seal"
)

func convertCommand() *cobra.Command {
	var request convert.Request
	command := &cobra.Command{
		Use:   "convert DIR --out DIR",
		Short: "Turn Terraform or OpenTofu source into a program",
		Long: `Turn the root module in DIR into a program, and each module that it calls into a component. What cannot
be converted is named with its position, and then nothing is written. The source is not changed.
Afterwards, "codeinfra state import" adopts the state.`,
		Example: `  codeinfra convert infra --out program
  codeinfra convert infra --out program --stack prod --var-file infra/prod.tfvars`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, arguments []string) (err error) {
			if request.Out == "" {
				return errors.New("give --out DIR, the new folder for the program")
			}
			if request.Keys, err = seal.FromEnvironment(); err != nil {
				return err
			}
			request.Dir, request.Environment = arguments[0], os.Environ()
			ctx, stop := interrupt.Context(command.Context())
			defer stop()
			result, err := convert.Run(ctx, request)
			if err != nil {
				return err
			}
			return result.WriteText(command.OutOrStdout(), request.Out)
		},
	}
	flags := command.Flags()
	flags.StringVar(&request.Out, "out", "", "the `DIR` to make, which must not exist")
	flags.StringVar(&request.Stack, "stack", "", "give the variables' values to the stack of this `NAME` (default: the workspace, or dev)")
	flags.StringArrayVar(&request.VariableFiles, "var-file", nil, "read the variables' values from this `FILE` too (repeatable)")
	return command
}
