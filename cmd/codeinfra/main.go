// Command codeinfra decides whether an infrastructure change may happen.
//
// This package has only the cobra commands: each reads its flags, makes one call to a package under cmd/internal, and
// prints the result. It exits with 0 only if the change is allowed or the command succeeded.
package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/cmd/internal/exit"
	"github.com/codeinfra/codeinfra/cmd/internal/output"
	"github.com/codeinfra/codeinfra/internal/diag"
	_ "github.com/codeinfra/codeinfra/internal/heap" // It sets the pace of garbage collection.
)

func main() { os.Exit(int(exit.ForTerragrunt(run()))) }

// run runs the command that the arguments name, and returns its exit status.
func run() exit.Status {
	// A closed pipe is then an error from a write, and ends in status 2 like any other.
	signal.Ignore(syscall.SIGPIPE)
	command, out := commandFor(os.Args[0]), &checkedWriter{Writer: os.Stdout}
	command.SetOut(out)
	executed, err := command.ExecuteContextC(context.Background())
	err = cmp.Or(err, out.failure)
	if status, done := errors.AsType[exit.Status](err); done || err == nil {
		return status
	}
	if _, delivered := errors.AsType[output.DeliveryError](err); !delivered && executed != nil {
		invalidateOutputs(executed, os.Args[1:], err)
	}
	output.PrintErrors(report.OfError(time.Time{}, err).Errors)
	return exit.Error
}

// checkedWriter keeps the first error of a write, which cobra does not return when it prints help.
type checkedWriter struct {
	io.Writer
	failure error
}

// Write hides the error from cobra, which would print it a second time.
func (w *checkedWriter) Write(text []byte) (int, error) {
	if w.failure == nil {
		_, w.failure = w.Writer.Write(text)
	}
	return len(text), nil
}

func rootCommand() *cobra.Command {
	policy := group("policy", "Check source and plans; write, test and publish policy packs")
	policy.Example = "  codeinfra policy check\n  codeinfra policy explain aws/ebs-volume-encrypted\n  codeinfra policy new acme"
	addJob(policy, "Check, and act on the findings",
		checkCommand(), fixCommand(), waiveCommand(), migrateCommand(), reportCommand(), verifyAttestationCommand())
	addJob(policy, "See and pin the policies in use",
		listCommand(), explainCommand(), frameworksCommand(), effectiveConfigCommand(), lockCommand())
	addJob(policy, "Write a pack", newCommand(), testCommand(), lintCommand(), diffCommand())
	addJob(policy, "Share a pack", packCommand(), publishCommand(), pullCommand(), versionsCommand(), keygenCommand(), verifyCommand())

	root := group("codeinfra", "Decide whether an infrastructure change may happen")
	root.Long = `codeinfra decides whether an infrastructure change may happen. To start, run "codeinfra policy check" in a folder
of Terraform or OpenTofu source. It needs no settings, plan or credentials.

Exit status: 0 allowed, 1 blocked by policy, 2 anything else went wrong. The word in brackets after an error or a note is its code,
which the manual's page on troubleshooting explains.`
	root.Example = "  codeinfra policy check\n  codeinfra policy fix\n  codeinfra gate -- tofu apply plan.bin"
	addJob(root, "Judge what Terraform, OpenTofu or Pulumi does", policy, gateCommand(), pulumiCommand())
	addJob(root, "Deploy with codeinfra's own engine", previewCommand(), upCommand(), destroyCommand(), refreshCommand(), convertCommand())
	addJob(root, "Manage the engine's stacks", stackCommand(), configCommand(), outputCommand(), stateCommand(), providersCommand())
	root.AddCommand(versionCommand())
	setHelp(root)
	root.Version = version()
	root.SetVersionTemplate("codeinfra {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(flagError)
	addCompletions(root)
	return root
}

// group returns a command that only holds others. Run by itself, or with a
// misspelt subcommand, it fails: in CI, exit status 0 means "allowed".
func group(name, summary string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use: name, Short: summary, Args: cobra.ArbitraryArgs,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(command *cobra.Command, arguments []string) error {
			var names []string
			for _, known := range command.Commands() {
				if known.IsAvailableCommand() {
					names = append(names, known.Name())
				}
			}
			if len(arguments) > 0 {
				unknown := diag.Unknown(diag.Config, diag.Position{}, "command", arguments[0], names)
				unknown.Hint = cmp.Or(suggestGroup(command, arguments[0]), unknown.Hint)
				return unknown
			}
			command.PrintErr(command.UsageString())
			return exit.Error
		},
	}
	command.AddCommand(commands...)
	if len(commands) > 0 {
		command.Example, _, _ = strings.Cut(commands[0].Example, "\n")
	}
	return command
}

// suggestGroup returns a hint that names the commands one level further down that have a name, or "" if there are none.
func suggestGroup(parent *cobra.Command, name string) string {
	var paths []string
	for _, child := range parent.Commands() {
		for _, command := range child.Commands() {
			if command.Name() == name && command.IsAvailableCommand() {
				paths = append(paths, `"`+command.CommandPath()+`"`)
			}
		}
	}
	if len(paths) == 0 {
		return ""
	}
	return "did you mean " + strings.Join(paths, " or ") + "?"
}
