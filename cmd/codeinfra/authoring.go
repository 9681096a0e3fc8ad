package main

import (
	"cmp"
	"errors"
	"os"
	"regexp"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/analyzer/report/testreport"
	"github.com/codeinfra/codeinfra/cmd/internal/authoring"
	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/exit"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/output"
	"github.com/codeinfra/codeinfra/cmd/internal/scaffold"
	"github.com/codeinfra/codeinfra/cmd/internal/terminal"
	"github.com/codeinfra/codeinfra/internal/printer"
)

func newCommand() *cobra.Command {
	request := scaffold.Request{Runtime: scaffold.Rego}
	command := &cobra.Command{
		Use:   "new NAME",
		Short: "Make a pack with a policy, a fix, settings and tests",
		Long:  "Make a pack that passes its tests as it is. No file is ever overwritten.",
		Example: `  codeinfra policy new acme
  codeinfra policy new acme --runtime go --dir policies/acme --sdk ~/src/codeinfra`,
		Args: oneArgument("the pack's name"),
		RunE: func(command *cobra.Command, arguments []string) error {
			if request.SDK != "" && request.Runtime != scaffold.Go {
				return errors.New("--sdk needs --runtime go")
			}
			request.Name, request.SDK = arguments[0], cmp.Or(request.SDK, os.Getenv("CODEINFRA_SDK"))
			return authoring.NewPack(command.Context(), request, os.Stdout)
		},
	}
	flags := command.Flags()
	flags.Var(flagvalue.Choice(&request.Runtime, scaffold.Rego, scaffold.Go), "runtime", "the language of the policies")
	flags.Var(flagvalue.Text("DIR", &request.Dir), "dir", "the pack's folder (default: NAME)")
	flags.Var(flagvalue.Text("PATH", &request.SDK),
		"sdk", "a checkout of codeinfra for a Go pack to build against (default: CODEINFRA_SDK, or else this release)")
	return command
}

func testCommand() *cobra.Command {
	var request authoring.TestRequest
	var destinations output.Destinations
	command := &cobra.Command{
		Use:   "test [DIR]",
		Short: "Run the tests of a pack",
		Long: `Run the cases in a pack's *_test.yaml files, and the test_* rules in its *_test.rego files.
DIR is the pack's folder, by default the working one.

Exit status: 0 passed, 1 a test failed, 2 anything else went wrong or there is no test.`,
		Example: `  codeinfra policy test ./acme --coverage
  codeinfra policy test --run 'ebs_volume.*pending'
  codeinfra policy test ./acme --strict --min-coverage 90 --output junit=tests.xml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) (err error) {
			if request.Now, err = clock.Now(); err != nil {
				return err
			}
			if len(arguments) > 0 {
				request.Dir = arguments[0]
			}
			if err := destinations.PrepareTests(); err != nil {
				return err
			}
			result, err := authoring.Test(command.Context(), request)
			if err != nil {
				result = &testreport.Report{Errors: report.OfError(request.Now, err).Errors}
			}
			return destinations.DeliverTests(result)
		},
	}
	flags := command.Flags()
	flags.Var(flagvalue.Func("REGEX", func(text string) (err error) {
		request.Only, err = regexp.Compile(text)
		return err
	}), "run", `run only the tests whose "FILE: NAME" matches`)
	flags.BoolVar(&request.Coverage, "coverage", false, "show the lines of Rego, or the outcomes of Go policies, that no test reached")
	flags.Var(flagvalue.Func("PERCENT", func(text string) (err error) {
		if request.MinCoverage, err = strconv.ParseFloat(text, 64); err == nil && request.MinCoverage >= 0 && request.MinCoverage <= 100 {
			return nil
		}
		return errors.New("expected a number from 0 to 100")
	}), "min-coverage", "fail with less coverage than this")
	flags.BoolVar(&request.Strict, "strict", false, "fail if there is a policy that no test makes fail")
	addOutputFlags(flags, &destinations, formats.TestNames())
	command.MarkFlagsMutuallyExclusive("run", "strict")
	return command
}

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
