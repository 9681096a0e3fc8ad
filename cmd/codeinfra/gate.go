package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/exit"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/gating"
	"github.com/codeinfra/codeinfra/cmd/internal/output"
	"github.com/codeinfra/codeinfra/engine/gate/terragrunt"
	"github.com/codeinfra/codeinfra/engine/gate/tfcli"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/printer"
)

func gateCommand() *cobra.Command {
	var request gating.Request
	var destinations output.Destinations
	var socket string
	command := &cobra.Command{
		Use:   "gate [flags] -- TOOL apply|destroy [ARGUMENTS]",
		Short: "Stop a bad change inside a Terraform or OpenTofu apply",
		Long: `Check the plan, and then let the tool apply it with codeinfra between it and its providers.
Each create, update and delete is judged on its real values, and refused before the provider acts.
TOOL is tofu, terraform or terragrunt.

Exit status: 0 allowed, 1 blocked by policy, 2 anything else went wrong.`,
		Example: `  codeinfra gate -- tofu apply plan.bin
  codeinfra gate --pack ./policies -- terraform -chdir=infra apply
  codeinfra gate --output json=report.json -- tofu apply -auto-approve
  codeinfra gate -- terragrunt run --all -- apply`,
		RunE: func(command *cobra.Command, arguments []string) (err error) {
			if len(arguments) == 0 {
				return diag.Errorf(diag.Config, diag.Position{}, "expected the tool's command").
					WithHint("such as: codeinfra gate -- tofu apply plan.bin")
			}
			if request.Check.Now, err = clock.Now(); err != nil {
				return err
			}
			if socket != "" {
				return gateUnit(command.Context(), socket, arguments, request, destinations.Display)
			}
			inputs := []string{request.Check.Selection.PolicySet, request.Attestation.File, request.Attestation.Key}
			if err := destinations.PrepareCheck(inputs...); err != nil {
				return err
			}
			return destinations.Deliver(runGate(command.Context(), arguments, request, &destinations))
		},
	}
	flags := command.Flags()
	flags.SetInterspersed(false)
	addPackFlags(flags, &request.Check.Selection)
	addAttestationFlags(flags, &request.Attestation)
	addStackFlags(flags, &request.Check.Stack)
	addReportFlags(flags, &destinations)
	addJudgingFlags(flags, &request.Check.Selection, &request.Check.Timeout)
	addFrameworkFlag(flags, &request.Check.Selection.Frameworks)
	flags.Var(flagvalue.Size(&request.Check.Input.MaxBytes, "1GiB"), "max-input-size", "the largest plan that is read")
	flags.StringVar(&socket, gating.UnitFlag, "", "")
	flags.Lookup(gating.UnitFlag).Hidden = true
	return command
}

// runGate runs the user's command, and returns the report for the destinations.
func runGate(ctx context.Context, arguments []string, request gating.Request, destinations *output.Destinations) (result *report.Report) {
	console := destinations.Console()
	streams := tfcli.Streams{In: os.Stdin, Out: console, Err: os.Stderr}
	if terragrunt.IsProgram(arguments[0]) {
		// The flags do not mix with the arguments, so they are all that comes before them, less the command's name and a "--".
		flags := slices.Clone(os.Args[1 : len(os.Args)-len(arguments)])
		at := slices.Index(flags, "gate")
		if flags = slices.Delete(flags, at, at+1); len(flags) > 0 && flags[len(flags)-1] == "--" {
			flags = flags[:len(flags)-1]
		}
		result = gating.RunTerragrunt(ctx, request.Check, flags, arguments, streams)
		if slices.Contains(arguments, "-json") && destinations.Format == formats.Text {
			console, destinations.Out = os.Stderr, os.Stderr
		}
	} else {
		if err := completeGate(&request, "", arguments, streams, destinations.Display); err != nil {
			return report.OfError(request.Check.Now, err)
		}
		if request.Command.WritesJSON() && destinations.Format == formats.Text {
			console, destinations.Out = os.Stderr, os.Stderr
		}
		result = gating.Run(ctx, request)
	}
	if result.Gate != nil {
		fmt.Fprint(console, "\n")
	}
	return result
}

// completeGate adds the tool's command to a request. start is as for tfcli.ParseIn.
func completeGate(request *gating.Request, start string, arguments []string, streams tfcli.Streams, display formats.Display) (err error) {
	if os.Getenv("CODEINFRA_PROVIDER_LOG")+os.Getenv("TF_LOG")+os.Getenv("TF_LOG_PROVIDER") != "" {
		request.ProviderLog = printer.NewLogWriter(os.Stderr)
	}
	request.Preview = func(checked *report.Report) error {
		fmt.Fprint(streams.Out, "\n")
		return output.Show(streams.Out, checked, display)
	}
	request.Command, err = tfcli.ParseIn(start, arguments, streams)
	return err
}

// gateUnit stands in for the tool of one of Terragrunt's units. It always returns an exit.Status, so that the report files are left
// to the process that runs Terragrunt.
func gateUnit(ctx context.Context, socket string, arguments []string, request gating.Request, display formats.Display) error {
	result, err := gating.StandIn(ctx, socket, arguments, request, func(request *gating.Request, dir string) error {
		return completeGate(request, dir, arguments, tfcli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}, display)
	})
	if err != nil {
		output.PrintErrors(report.OfError(request.Check.Now, err).Errors)
		return exit.Error
	}
	if result.Result != report.Allowed {
		fmt.Fprintf(os.Stderr, "codeinfra: the result of this unit is %q; the report follows when Terragrunt has ended\n", result.Result)
	}
	return exit.Status(result.ExitCode())
}
