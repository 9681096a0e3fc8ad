package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/analyzer/report/listing"
	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/packs"
	"github.com/codeinfra/codeinfra/cmd/internal/terminal"
	"github.com/codeinfra/codeinfra/internal/printer"
)

func listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the policies that a check would run, at their effective levels",
		Example: "  codeinfra policy list\n  codeinfra policy list --pack ./policies --format json",
		Args:    cobra.NoArgs,
	}
	describe := func(command *cobra.Command, selection packs.Selection, _ []string) (*listing.Catalogue, error) {
		return packs.List(command.Context(), selection)
	}
	return describingCommand(command, (*listing.Catalogue).WriteList, describe)
}

func explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "explain NAME",
		Short:   "Describe a policy: why it matters, how to fix a violation, its settings",
		Example: "  codeinfra policy explain aws/ebs-volume-encrypted",
		Args:    oneArgument("the policy's name"),
	}
	describe := func(command *cobra.Command, selection packs.Selection, arguments []string) (*listing.Catalogue, error) {
		return packs.Explain(command.Context(), selection, arguments[0])
	}
	return describingCommand(command, (*listing.Catalogue).WriteDetails, describe)
}

// describingCommand completes a command that loads the chosen packs, and prints something about them.
func describingCommand[T any](
	command *cobra.Command,
	writeText func(T, io.Writer, bool) error,
	describe func(*cobra.Command, packs.Selection, []string) (T, error),
) *cobra.Command {
	var selection packs.Selection
	format := formats.Text
	addPackFlags(command.Flags(), &selection)
	addLabelFlag(command.Flags(), &selection.Stack)
	addStrictnessFlags(command.Flags(), &selection)
	command.Flags().Var(flagvalue.Choice(&format, formats.Text, formats.JSON), "format", "what to print")
	command.RunE = func(command *cobra.Command, arguments []string) (err error) {
		if selection.Now, err = clock.Now(); err != nil {
			return err
		}
		description, err := describe(command, selection, arguments)
		switch {
		case err != nil:
			return err
		case format == formats.JSON:
			return printer.WriteJSON(os.Stdout, description)
		default:
			return writeText(description, os.Stdout, terminal.HasColour(os.Stdout))
		}
	}
	return command
}

func frameworksCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "frameworks [NAME...]",
		Short:   "List the compliance frameworks, or one's controls with the policies that cover them",
		Example: "  codeinfra policy frameworks\n  codeinfra policy frameworks cis-aws-5.0 --pack ./policies",
		Args:    cobra.ArbitraryArgs,
	}
	describe := func(command *cobra.Command, selection packs.Selection, names []string) (*listing.FrameworkList, error) {
		return packs.ListFrameworks(command.Context(), selection, names)
	}
	return describingCommand(command, (*listing.FrameworkList).WriteText, describe)
}

func effectiveConfigCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "config",
		Short: "Print each effective setting, and where it came from",
		Example: `  codeinfra policy config --label env=prod
  codeinfra policy config --baseline oci://registry.example.com/baseline:^1 --format json`,
		Args: cobra.NoArgs,
	}
	describe := func(command *cobra.Command, selection packs.Selection, _ []string) (*listing.Effective, error) {
		return packs.EffectiveConfig(command.Context(), selection)
	}
	return describingCommand(command, (*listing.Effective).WriteText, describe)
}

func lockCommand() *cobra.Command {
	var selection packs.Selection
	var update bool
	command := &cobra.Command{
		Use:   "lock",
		Short: "Pin what the policy set takes from registries, in policyset.lock",
		Long: `Fetch and verify each published pack, baseline, list of waivers and data that the policy set
refers to, and write their digests beside it. Nothing is run. One lock serves every label.`,
		Example: "  codeinfra policy lock\n  codeinfra policy lock --update",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			file, pins, err := packs.LockPolicySet(command.Context(), selection, update)
			if err != nil {
				return err
			}
			var text strings.Builder
			for _, pin := range pins {
				fmt.Fprintf(&text, "%s  %s  %s\n", printer.Printable(pin.Ref), pin.Version, pin.Digest)
			}
			_, err = fmt.Printf("%sWrote %s\n", &text, printer.Printable(file))
			return err
		},
	}
	addSetFlags(command.Flags(), &selection)
	addLabelFlag(command.Flags(), &selection.Stack)
	command.Flags().BoolVar(&update, "update", false, "take the newest version that each reference allows")
	return command
}
