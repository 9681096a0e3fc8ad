package main

import (
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/cmd/internal/attestation"
	"github.com/codeinfra/codeinfra/cmd/internal/deploy"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/output"
)

// addOutputFlags adds --format and --output, each of which takes one of allowed.
func addOutputFlags(flags *pflag.FlagSet, destinations *output.Destinations, allowed []formats.Name) {
	destinations.Format = formats.Text
	flags.Var(flagvalue.Choice(&destinations.Format, allowed...), "format", "what to print")
	flags.Var(flagvalue.Func("FORMAT=PATH", func(text string) error { return destinations.AddFile(text, allowed) }),
		"output", "also write the report to a file, in any of the formats; repeatable")
}

// addReportFlags adds the flags of a command that judges: where its report goes, and how much of it people are shown.
func addReportFlags(flags *pflag.FlagSet, destinations *output.Destinations) {
	addOutputFlags(flags, destinations, formats.Names())
	display := &destinations.Display
	flags.BoolVar(&display.Verbose, "verbose", false, "show every finding in full, and fold none")
	flags.BoolVar(&display.OnlyBlocking, "only-blocking", false, "show only errors, what blocks, and undecided mandatory policies")
	flags.Var(flagvalue.Choice(&display.MinSeverity, analyzer.Severities()...),
		"min-severity", "hide less severe findings, but never one that --only-blocking shows")
}

// invalidateOutputs cleans up after a command that failed before it had a report. It writes the failure over each
// earlier report, and removes an earlier attestation or saved plan, but spares every file that the command would have
// spared. It parses the arguments again, because the command stopped at the first wrong one.
func invalidateOutputs(command *cobra.Command, arguments []string, failure error) {
	allowed, result := formats.Names(), output.FailedCheck(failure)
	if command.Name() == "test" {
		allowed, result = formats.TestNames(), output.FailedTests(failure)
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.AddFlagSet(command.Flags())
	// The run has failed already, and says why, so further errors are not reported.
	_ = flags.ParseAll(arguments, func(flag *pflag.Flag, value string) error {
		switch {
		case flag.Name == "attest":
			_ = attestation.Signing{File: value}.Discard()
		case flag.Name == "out" && command.Name() == "preview":
			_ = deploy.DiscardSavedPlan(value)
		case flag.Name == "output":
			output.Invalidate(value, allowed, result, arguments)
		}
		return nil
	})
}
