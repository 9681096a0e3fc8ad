package main

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/deploy"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/output"
	"github.com/codeinfra/codeinfra/engine"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// deployFlags are the flags of the engine's commands.
type deployFlags struct {
	deploy.Options
	output.Destinations
	// applies is false for preview.
	applies bool
	// yes, refresh and destroy are the flags of those names.
	yes, refresh, destroy bool
}

func previewCommand() *cobra.Command {
	f := &deployFlags{}
	command := f.command(plan.ModeNormal, &cobra.Command{
		Use: "preview", Short: "Show and judge what \"up\" would do, changing nothing",
		Long:    `Plan the program in the working folder, show each step, and judge it by the policies. Nothing is changed.`,
		Example: "  codeinfra preview --stack prod\n  codeinfra preview --pack ./policies --out plan.json",
	})
	command.Flags().Var(flagvalue.Text("FILE", &f.SaveTo), "out", `save the plan, for "policy check" and "up --plan"`)
	command.Flags().BoolVar(&f.destroy, "destroy", false, "preview a destroy")
	return command
}

func upCommand() *cobra.Command {
	f := &deployFlags{applies: true}
	command := f.command(plan.ModeNormal, &cobra.Command{
		Use: "up", Short: "Deploy Codeinfra.yaml, with every step judged before its provider acts",
		Long: `Preview the program in the working folder, ask for approval, and deploy it. Each step is judged
again on its real values, and refused before its provider acts.`,
		Example: "  codeinfra up --stack prod --pack ./policies\n  codeinfra up --plan plan.json",
	})
	command.Flags().Var(flagvalue.Text("FILE", &f.Saved), "plan", "apply a saved plan without asking, if it is still what a preview gives")
	addAttestationFlags(command.Flags(), &f.Attestation)
	for _, inPlan := range []string{"target", "replace", "refresh"} {
		command.MarkFlagsMutuallyExclusive("plan", inPlan)
	}
	return command
}

func destroyCommand() *cobra.Command {
	return (&deployFlags{applies: true}).command(plan.ModeDestroy, &cobra.Command{
		Use: "destroy", Short: "Delete a stack's resources, with every delete judged first",
		Example: "  codeinfra destroy --stack dev --yes",
	})
}

func refreshCommand() *cobra.Command {
	return (&deployFlags{applies: true}).command(plan.ModeRefreshOnly, &cobra.Command{
		Use: "refresh", Short: "Bring the state up to date with what exists, changing no resource",
		Example: "  codeinfra refresh --yes",
	})
}

// command completes one of the engine's commands with the flags that they share.
func (f *deployFlags) command(mode plan.Mode, command *cobra.Command) *cobra.Command {
	f.Mode, f.refresh = mode, true
	f.addTo(command.Flags())
	command.Args, command.RunE = cobra.NoArgs, func(command *cobra.Command, _ []string) error { return f.run(command.Context()) }
	command.Long = cmp.Or(command.Long, command.Short+".") + "\n\nExit status: 0 allowed, 1 blocked by policy, 2 anything else went wrong."
	return command
}

func (f *deployFlags) addTo(flags *pflag.FlagSet) {
	addPackFlags(flags, &f.Selection)
	addJudgingFlags(flags, &f.Selection, &f.Timeout)
	addFrameworkFlag(flags, &f.Selection.Frameworks)
	addStateFlags(flags, &f.State)
	addProviderFlags(flags, &f.Providers)
	addReportFlags(flags, &f.Destinations)
	f.Labels, f.Config = map[string]string{}, map[string]string{}
	flags.Var(flagvalue.Pairs(f.Labels), "label", "a label that policies see in input.stack.labels; repeatable")
	flags.Var(flagvalue.Pairs(f.Config), "config", "a configuration value, over that of the stack's file; repeatable")
	flags.Var(flagvalue.List("ADDRESS", &f.Targets), "target", "limit the run to a resource or a component, and what it needs; repeatable")
	flags.IntVar(&f.Parallel, "parallel", engine.DefaultParallel, "run at most `N` steps at once")
	flags.BoolVarP(&f.yes, "yes", "y", false, "do not ask before changing anything")
	if f.Mode != plan.ModeRefreshOnly {
		flags.BoolVar(&f.refresh, "refresh", true, "ask the providers what exists before planning; --refresh=false skips that")
	}
	if f.Mode == plan.ModeNormal {
		flags.Var(flagvalue.List("ADDRESS", &f.Replace), "replace", "replace a resource even if nothing calls for it; repeatable")
	}
}

func (f *deployFlags) run(ctx context.Context) (err error) {
	if f.Parallel < 1 {
		return errors.New("--parallel must be at least 1")
	}
	if f.Now, err = clock.Now(); err != nil {
		return err
	}
	if err := f.PrepareCheck(f.Saved, f.Selection.PolicySet, f.Attestation.File, f.Attestation.Key); err != nil {
		return err
	}
	if err := f.CheckOtherOutput("--out", f.SaveTo); err != nil {
		return f.Deliver(report.OfError(f.Now, err))
	}
	if f.SkipRefresh = !f.refresh; f.destroy {
		f.Mode = plan.ModeDestroy
	}
	if os.Getenv("CODEINFRA_PROVIDER_LOG") != "" {
		f.ProviderLog = printer.NewLogWriter(os.Stderr)
	}
	console := deploy.Console{Out: f.Console(), Display: f.Display, Applies: f.applies, Yes: f.yes}
	return f.Deliver(console.Run(ctx, f.Options))
}
