package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/codeinfra/codeinfra/cmd/internal/stackstate"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
)

func stackCommand() *cobra.Command {
	return group("stack", "List and remove the stacks of a program", stackListCommand(), stackRemoveCommand())
}

func stackListCommand() *cobra.Command {
	var backend string
	command := &cobra.Command{
		Use: "ls", Aliases: []string{"list"}, Short: "List the stacks, with the number of objects that each has", Args: cobra.NoArgs,
		Example: "  codeinfra stack ls",
		RunE: func(command *cobra.Command, _ []string) error {
			description, err := runtimes.Describe(".")
			if err != nil {
				return err
			}
			return stackstate.ListStacks(command.Context(), os.Stdout, ".", description, backend)
		},
	}
	addBackendFlag(command.Flags(), &backend)
	return command
}

func stackRemoveCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "rm NAME", Short: "Delete the state of a stack that has no objects", Args: oneArgument("the stack's name"),
		Example: "  codeinfra stack rm review-42",
	}
	var options stackstate.Options
	addBackendFlag(command.Flags(), &options.Backend)
	force := command.Flags().Bool("force", false, "forget its objects and operations in flight, and delete none of them")
	command.RunE = func(command *cobra.Command, arguments []string) error {
		options.Stack = arguments[0]
		return runOnState(command, options, nil, func(ctx context.Context, state stackstate.State, _ []string) ([]string, error) {
			return state.RemoveStack(ctx, *force)
		})
	}
	return command
}
