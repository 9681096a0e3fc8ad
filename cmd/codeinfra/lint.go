package main

import (
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/cmd/internal/authoring"
	"github.com/codeinfra/codeinfra/cmd/internal/exit"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/terminal"
	"github.com/codeinfra/codeinfra/internal/printer"
)

func lintCommand() *cobra.Command {
	request, format := authoring.LintRequest{Packs: []string{"."}}, formats.Text
	command := &cobra.Command{
		Use:   "lint [DIR|builtin:NAME ...]",
		Short: "Find mistakes in a pack, such as an attribute that no provider has",
		Long: `Check the metadata and settings of packs, and their types and attributes against the
schemas of real providers. With no argument, the pack is the working folder.

Exit status: 0 clean or only warnings, 1 errors (or warnings, with --strict), 2 could not lint.`,
		Example: `  tofu providers schema -json > schema.json && codeinfra policy lint ./policies --schema schema.json
  codeinfra policy lint ./policies --plugin-dir .terraform/providers --strict`,
		RunE: func(command *cobra.Command, arguments []string) error {
			if len(arguments) > 0 {
				request.Packs = arguments
			}
			result, err := authoring.Lint(command.Context(), request)
			switch {
			case err != nil:
			case format == formats.JSON:
				err = printer.WriteJSON(os.Stdout, result)
			default:
				err = result.WriteText(os.Stdout, terminal.HasColour(os.Stdout))
			}
			if err == nil && result.Failed() {
				return exit.Blocked
			}
			return err
		},
	}
	addSchemaFlags(command.Flags(), &request.Schemas)
	command.Flags().BoolVar(&request.Strict, "strict", false, "exit 1 on a warning too")
	command.Flags().Var(flagvalue.Choice(&format, formats.Text, formats.JSON), "format", "what to print")
	return command
}

func addSchemaFlags(flags *pflag.FlagSet, schemas *authoring.SchemaOptions) {
	flags.Var(flagvalue.List("FILE", &schemas.Files),
		"schema", `the output of "tofu providers schema -json", to check types and attributes against; repeatable`)
	flags.Var(flagvalue.List("BINARY", &schemas.Binaries),
		"provider", "a provider's executable, to ask for its schema; repeatable")
	flags.Var(flagvalue.List("DIR", &schemas.PluginDirs),
		"plugin-dir", "a folder in which to find the providers of the pack's types; repeatable")
}
