package main

import (
	"bytes"
	"errors"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/codeinfra/codeinfra/analyzer/input"
	"github.com/codeinfra/codeinfra/analyzer/input/format"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/cmd/internal/attestation"
	"github.com/codeinfra/codeinfra/cmd/internal/check"
	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/fix"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/output"
	"github.com/codeinfra/codeinfra/cmd/internal/terminal"
)

func checkCommand() *cobra.Command {
	var request check.Request
	var inputs check.Inputs
	var attesting attestation.Signing
	var destinations output.Destinations
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Check source, plans or states against policy packs",
		Long: `Check source, a plan or a state against policy packs. The policies are those that
policyset.yaml chooses, or else every built-in pack.

PATH is a folder (by default the working folder) or a .tf file, whose root modules are found and
checked without tofu or credentials. Or it is plan JSON, a binary plan, the output of "show -json"
for a state, or a state file; "-" is standard input. Each root module or plan is judged by itself.

The report ends with what blocks, in full, and the verdict. If there are many other findings, they
are folded into a line for each policy, and --verbose shows them in full.

Exit status: 0 allowed, 1 blocked by policy, 2 anything else went wrong.`,
		Example: `  codeinfra policy check
  codeinfra policy check envs/prod --var-file prod.tfvars --verbose
  codeinfra policy check --block introduced --since origin/main
  tofu plan -out plan.bin && codeinfra policy check plan.bin
  tofu show -json plan.bin | codeinfra policy check - --pack ./policies
  codeinfra policy check plan.json --source ./infra --undecided block
  codeinfra policy check envs/*/plan.bin --output html=report.html`,
		RunE: func(command *cobra.Command, arguments []string) (err error) {
			if err := discardAttestation(attesting, arguments, &destinations); err != nil {
				return err
			}
			if request.Now, err = clock.Now(); err != nil {
				return err
			}
			read := append([]string{request.Selection.PolicySet, attesting.Key}, arguments...)
			for _, variable := range request.Input.Variables {
				read = append(read, variable.File)
			}
			if err := destinations.PrepareCheck(read...); err != nil {
				return err
			}
			inputs.Plans, request.Input.Stdin = arguments, os.Stdin
			if destinations.Has(formats.SARIF) {
				inputs.Amend = fix.Suggest
			}
			progress := terminal.StartProgress(os.Stderr)
			request.Progress = progress.Update
			var traces bytes.Buffer
			request.Trace.Out, request.Trace.Colour = &traces, terminal.HasColour(os.Stderr)
			result := attesting.Check(command.Context(), request, inputs)
			progress.Stop()
			_, _ = traces.WriteTo(os.Stderr) // A trace never changes the status.
			return destinations.Deliver(result)
		},
	}
	flags := command.Flags()
	addPackFlags(flags, &request.Selection)
	addStackFlags(flags, &request.Stack)
	stack := flags.Lookup("stack")
	stack.Usage, stack.Value = stack.Usage+"; one for each plan, in order", flagvalue.Func("NAME", func(name string) error {
		inputs.Stacks = append(inputs.Stacks, name)
		return nil
	})
	addReportFlags(flags, &destinations)
	flags.Var(flagvalue.List("DIR", &inputs.Sources),
		"source", "the folder of the plan's HCL; one for each plan, in order (default: the plan's own folder, if its HCL matches)")
	addVariableFlags(flags, &request.Input)
	flags.Var(flagvalue.Text("GIT_REF", &inputs.Since), "since", "for source: findings that this commit also has count as existing")
	addJudgingFlags(flags, &request.Selection, &request.Timeout)
	addFrameworkFlag(flags, &request.Selection.Frameworks)
	flags.Var(flagvalue.Size(&request.Input.MaxBytes, "1GiB"), "max-input-size", "the largest input that is read")
	addAttestFlags(flags, &attesting)
	addTraceFlags(flags, &request.Trace)
	return command
}

func addTraceFlags(flags *pflag.FlagSet, trace *check.TraceRequest) {
	flags.Var(flagvalue.List("POLICY", &trace.Policies),
		"trace", "say on standard error why a policy gave its verdicts; repeatable")
	flags.Var(flagvalue.List("GLOB", &trace.Addresses), "trace-address", "trace only these addresses; repeatable")
}

// addVariableFlags adds --var and --var-file. They share one list, since the later of two values wins.
func addVariableFlags(flags *pflag.FlagSet, request *input.Request) {
	flags.Var(flagvalue.Func("NAME=VALUE", func(assignment string) error {
		request.Variables = append(request.Variables, format.Variable{Assignment: assignment})
		return nil // An error from here would quote the value, which may be a secret.
	}), "var", "for source: a value for a variable, in each root module that declares it; repeatable")
	flags.Var(flagvalue.Func("FILE", func(file string) error {
		if file == "" {
			return errors.New("expected a file")
		}
		request.Variables = append(request.Variables, format.Variable{File: file})
		return nil
	}), "var-file", "for source: a file of values for the variables of each root module; repeatable")
}

func reportCommand() *cobra.Command {
	var destinations output.Destinations
	var frameworks []string
	command := &cobra.Command{
		Use:   "report REPORT.json",
		Short: "Write a saved report again, in any format",
		Long: `Write a report that was saved as JSON again, in any format; "-" is standard input.

The exit status is that of the run that made it: 0 allowed, 1 blocked, 2 anything else.`,
		Example: `  codeinfra policy report report.json --verbose
  codeinfra policy report report.json --output html=report.html`,
		Args: oneArgument("the report"),
		RunE: func(_ *cobra.Command, arguments []string) error {
			// Reading comes first, since standard input may be one of the files.
			saved := check.SavedReport(arguments[0], os.Stdin)
			if err := destinations.PrepareCheck(arguments[0]); err != nil {
				return err
			}
			if err := saved.SelectFrameworks(frameworks); err != nil {
				return err
			}
			return destinations.Deliver(saved)
		},
	}
	addReportFlags(command.Flags(), &destinations)
	addFrameworkFlag(command.Flags(), &frameworks)
	return command
}
