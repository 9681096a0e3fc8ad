package main

import (
	"bufio"
	"context"
	"os"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/stackstate"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/interrupt"
	"github.com/codeinfra/codeinfra/internal/printer"
	"github.com/codeinfra/codeinfra/internal/seal"
)

func addStateFlags(flags *pflag.FlagSet, options *stackstate.Options) {
	flags.StringVar(&options.Stack, "stack", "dev", "the `NAME` of the stack")
	addBackendFlag(flags, &options.Backend)
}

func addBackendFlag(flags *pflag.FlagSet, backend *string) {
	// The variable is not the flag's default, which --help would print with its password.
	flags.Var(flagvalue.Text("URL", backend),
		"backend", "where the state is: postgres://..., s3://... or local (default: $"+stackstate.BackendVariable+
			", or else what the stack's file or the program names, or else local)")
}

// stateWork is the work of a command on a state. It returns the lines to print.
type stateWork func(ctx context.Context, state stackstate.State, arguments []string) ([]string, error)

// onState makes a command work on a state of the program in the working folder, which must exist.
func onState(command *cobra.Command, work stateWork) *cobra.Command {
	return onAnyState(command, func(ctx context.Context, state stackstate.State, arguments []string) ([]string, error) {
		if err := state.Require(ctx); err != nil {
			return nil, err
		}
		return work(ctx, state, arguments)
	})
}

// onAnyState is onState for a command that may create the state.
func onAnyState(command *cobra.Command, work stateWork) *cobra.Command {
	var options stackstate.Options
	addStateFlags(command.Flags(), &options)
	command.RunE = func(command *cobra.Command, arguments []string) error {
		return runOnState(command, options, arguments, work)
	}
	return command
}

func runOnState(command *cobra.Command, options stackstate.Options, arguments []string, work stateWork) error {
	description, err := runtimes.Describe(".")
	if err != nil {
		return err
	}
	state, err := options.Of(".", description)
	if err != nil {
		return err
	}
	// An interrupt must not end the process while it has a lock, which in S3 would stay.
	ctx, stop := interrupt.Context(command.Context())
	defer stop()
	context.AfterFunc(ctx, stop) // A second interrupt does end it.
	lines, err := work(ctx, state, arguments)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	for _, line := range lines {
		_, _ = out.WriteString(printer.Printable(line) + "\n") // Flush reports it.
	}
	return out.Flush()
}

func stateCommand() *cobra.Command {
	return group("state", "Look at and repair what a stack has deployed",
		stateListCommand(), stateShowCommand(), stateExportCommand(), stateRestoreCommand(),
		stateMoveCommand(), stateRemoveCommand(), stateSettleCommand(), stateImportCommand(), stateRotateKeyCommand(), stateUnlockCommand())
}

func stateListCommand() *cobra.Command {
	return onState(&cobra.Command{
		Use: "list [ADDRESS...]", Short: "List the resources, and the operations in flight", Args: cobra.ArbitraryArgs,
		Example: "  codeinfra state list --stack prod\n  codeinfra state list module.site",
	}, func(ctx context.Context, state stackstate.State, arguments []string) ([]string, error) {
		return state.List(ctx, arguments...)
	})
}

func stateShowCommand() *cobra.Command {
	return onState(&cobra.Command{
		Use: "show ADDRESS", Short: "Show a resource, with its secrets masked", Args: oneArgument("the resource's address"),
		Example: "  codeinfra state show aws_s3_bucket.logs",
	}, func(ctx context.Context, state stackstate.State, arguments []string) ([]string, error) {
		return state.Show(ctx, arguments[0])
	})
}

func stateExportCommand() *cobra.Command {
	return onState(&cobra.Command{
		Use: "export", Short: "Print the state as it is stored, with its secrets encrypted", Args: cobra.NoArgs,
		Example: "  codeinfra state export --stack prod > backup.json",
	}, func(ctx context.Context, state stackstate.State, _ []string) ([]string, error) {
		stored, err := state.Export(ctx)
		if err != nil {
			return nil, err
		}
		return nil, printer.WriteJSON(os.Stdout, jsontext.Value(stored))
	})
}

func stateRestoreCommand() *cobra.Command {
	return onAnyState(&cobra.Command{
		Use: "restore FILE", Short: "Store an exported state in a backend where the stack has no objects",
		Args:    oneArgument("the exported state"),
		Example: "  codeinfra state restore backup.json --stack prod --backend postgres://deploy@db.example.com/state",
	}, func(ctx context.Context, state stackstate.State, arguments []string) ([]string, error) {
		return state.Restore(ctx, arguments[0])
	})
}

func stateMoveCommand() *cobra.Command {
	return onState(&cobra.Command{
		Use: "mv FROM TO", Short: "Give an instance, a resource or a component another address",
		Example: `  codeinfra state mv aws_s3_bucket.pages module.site.aws_s3_bucket.pages
  codeinfra state mv 'module.site[0]' 'module.site["eu"]'`,
		Args: func(command *cobra.Command, arguments []string) error {
			if len(arguments) == 2 {
				return nil
			}
			return diag.Errorf(diag.Config, diag.Position{}, "expected two addresses, and got %d", len(arguments)).
				WithHint("usage: %s", command.UseLine())
		},
	}, func(ctx context.Context, state stackstate.State, arguments []string) ([]string, error) {
		return state.Move(ctx, arguments[0], arguments[1])
	})
}

func stateRotateKeyCommand() *cobra.Command {
	return onAnyState(&cobra.Command{
		Use: "rotate-key", Short: "Encrypt the secrets of the state and of the stack's file with a new key", Args: cobra.NoArgs,
		Long: `Encrypt the secrets of the state and of the stack's file with a new key. Give the present key as
usual, and the new one in ` + seal.NewPassphraseVariable + ` or ` + seal.NewKeyFileVariable + `.
If the command is interrupted, run it again.`,
		Example: "  CODEINFRA_NEW_KEY_FILE=new.key codeinfra state rotate-key --stack prod",
	}, func(ctx context.Context, state stackstate.State, _ []string) ([]string, error) {
		return state.RotateKey(ctx)
	})
}

func stateUnlockCommand() *cobra.Command {
	return onAnyState(&cobra.Command{
		Use: "unlock ID", Short: "Clear the lock that a killed run left in S3", Args: oneArgument("the lock's id"),
		Example: "  codeinfra state unlock 6JQ2XKZ7TM4WBN5RDY3HCVLAFE --stack prod",
	}, func(ctx context.Context, state stackstate.State, arguments []string) ([]string, error) {
		return state.Unlock(ctx, arguments[0])
	})
}

func addDeposedFlag(flags *pflag.FlagSet, deposed *string) {
	flags.Var(flagvalue.Text("KEY", deposed), "deposed", "an object that has been replaced and not deleted yet")
}

func stateRemoveCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "rm ADDRESS", Short: "Forget a resource or a component, and delete nothing", Args: oneArgument("the resource's address"),
		Example: "  codeinfra state rm aws_s3_bucket.logs",
	}
	var deposed string
	addDeposedFlag(command.Flags(), &deposed)
	force := command.Flags().Bool("force", false, "forget it even if it is protected")
	return onState(command, func(ctx context.Context, state stackstate.State, arguments []string) ([]string, error) {
		return state.Remove(ctx, arguments[0], deposed, *force)
	})
}

func stateSettleCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "settle ADDRESS", Short: "Clear an operation in flight, once you have checked the real object",
		Args:    oneArgument("the resource's address"),
		Example: "  codeinfra state settle aws_s3_bucket.logs",
	}
	var deposed string
	addDeposedFlag(command.Flags(), &deposed)
	return onState(command, func(ctx context.Context, state stackstate.State, arguments []string) ([]string, error) {
		return state.Settle(ctx, arguments[0], deposed)
	})
}

func stateImportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "import --from FILE",
		Short:   "Adopt the resources of a Terraform or OpenTofu state file",
		Example: "  codeinfra state import --from terraform.tfstate",
		Args:    cobra.NoArgs,
	}
	var file string
	command.Flags().Var(flagvalue.Text("FILE", &file), "from", "the state file, of version 4")
	_ = command.MarkFlagRequired("from") // It fails only for a flag that does not exist.
	return onAnyState(command, func(ctx context.Context, state stackstate.State, _ []string) ([]string, error) {
		return state.Import(ctx, file)
	})
}

func outputCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "output [NAME]",
		Short:   "Print a stack's outputs, or one of them",
		Example: "  codeinfra output\n  codeinfra output password --show-secrets",
		Args:    cobra.MaximumNArgs(1),
	}
	format := formats.Text
	command.Flags().Var(flagvalue.Choice(&format, formats.Text, formats.JSON), "format", "what to print")
	showSecrets := command.Flags().Bool("show-secrets", false, "print secrets in the clear")
	return onState(command, func(ctx context.Context, state stackstate.State, arguments []string) ([]string, error) {
		var name *string
		if len(arguments) > 0 {
			name = &arguments[0]
		}
		switch value, err := state.Output(ctx, name, *showSecrets); {
		case err != nil:
			return nil, err
		case format == formats.JSON:
			return nil, printer.WriteJSON(os.Stdout, value)
		case name == nil:
			return stackstate.Assignments("", value), nil
		case value.Kind() == resource.KindString && !value.IsSecret():
			return []string{value.Text()}, nil
		default:
			return []string{value.String()}, nil
		}
	})
}
