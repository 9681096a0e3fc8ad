package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pack/policyset"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/packs"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// flagError words an error in a flag, with a suggestion for a misspelt name.
func flagError(command *cobra.Command, err error) error {
	problem := diag.Errorf(diag.Config, diag.Position{}, "%v", err)
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok && invalid.GetFlag().Name == "config" {
		problem.Message = fmt.Sprintf("invalid --config: %v", invalid.Unwrap()) // The value may be a secret.
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		problem.Hint = diag.Suggest("--"+unknown.GetSpecifiedName(), names)
	}
	return problem
}

// oneArgument is cobra.ExactArgs(1) with a message that says what the argument is.
func oneArgument(what string) cobra.PositionalArgs {
	return func(command *cobra.Command, arguments []string) error {
		if len(arguments) == 1 {
			return nil
		}
		return diag.Errorf(diag.Config, diag.Position{}, "expected one argument, %s, and got %d", what, len(arguments)).
			WithHint("usage: %s", command.UseLine())
	}
}

// addSetFlags adds the flags that choose a policy set.
func addSetFlags(flags *pflag.FlagSet, selection *packs.Selection) {
	flags.Var(flagvalue.Text("REF", &selection.PolicySet), "policy-set", "the policy set that chooses packs, levels and settings")
	flags.BoolVar(&selection.Offline, "offline", false, "take published packs, sets, waivers and data from the cache alone")
}

// addPackFlags adds the flags that choose packs, waivers and baselines.
func addPackFlags(flags *pflag.FlagSet, selection *packs.Selection) {
	addSetFlags(flags, selection)
	flags.Var(flagvalue.List("REF", &selection.Packs),
		"pack", "a pack to run: a folder, an archive, builtin:NAME or oci://HOST/NAME:VERSION; "+
			"repeatable (default: policyset.yaml, or else every built-in pack)")
	flags.Var(flagvalue.List("FILE", &selection.PackConfigs),
		"policy-pack-config", "Pulumi's JSON settings for a Pulumi pack; one for each that --pack names, in order")
	flags.Var(flagvalue.List("REF", &selection.Waivers), "waivers", "a list of waivers: a file or oci://HOST/NAME:VERSION; repeatable")
	addBaselineFlags(flags, selection)
}

func addBaselineFlags(flags *pflag.FlagSet, selection *packs.Selection) {
	flags.Var(flagvalue.List("REF", &selection.Baselines),
		"baseline", "a policy set that all else can only tighten; repeatable, and "+packs.BaselineVariable+" applies too")
	flags.Var(flagvalue.Once("FILE", &selection.BaselineKey),
		"baseline-key", "the public key that must have signed the baseline (default: "+packs.BaselineKeyVariable+")")
}

func addLabelFlag(flags *pflag.FlagSet, stack *analyzer.Stack) {
	stack.Labels = map[string]string{}
	flags.Var(flagvalue.Pairs(stack.Labels), "label", "a label for the policy set's overrides and input.stack.labels; repeatable")
}

func addStackFlags(flags *pflag.FlagSet, stack *analyzer.Stack) {
	flags.StringVar(&stack.Project, "project", stack.Project, "the `NAME` that policies see as input.stack.project")
	flags.StringVar(&stack.Name, "stack", stack.Name, "the `NAME` that policies see as input.stack.name")
	addLabelFlag(flags, stack)
}

// addStrictnessFlags adds the flags that make more than a failed policy block a change.
func addStrictnessFlags(flags *pflag.FlagSet, selection *packs.Selection) {
	flags.Var(flagvalue.Choice(&selection.Undecided, pipeline.Warn, pipeline.Block),
		"undecided", `what an undecided mandatory policy does; "block" makes it exit 1`)
	flags.Var(flagvalue.List("GLOB", &selection.Coverage),
		"require-coverage", "fail if no policy looks at a resource of such a type; repeatable")
}

// addJudgingFlags adds the flags of the commands that evaluate policies.
func addJudgingFlags(flags *pflag.FlagSet, selection *packs.Selection, timeout *time.Duration) {
	flags.Var(flagvalue.Choice(&selection.Block, policyset.BlockAll, policyset.BlockIntroduced),
		"block", `which findings block; with "introduced", those that exist without the change do not`)
	addStrictnessFlags(flags, selection)
	flags.Var(flagvalue.Duration(timeout, "30s").WithDefault(pipeline.DefaultTimeout.String()),
		"timeout", "the time limit for one policy on one resource")
}

func addFrameworkFlag(flags *pflag.FlagSet, names *[]string) {
	flags.Var(flagvalue.List("NAME", names), "framework", "show the controls of a compliance framework, such as aws-fsbp; repeatable")
}
