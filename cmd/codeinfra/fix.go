package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/fix"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/terminal"
)

func fixCommand() *cobra.Command {
	var request fix.Request
	command := &cobra.Command{
		Use:   "fix [PATH...]",
		Short: "Write the policies' fixes into the HCL",
		Long: `Write the policies' fixes into the HCL, check again, and say what was fixed, what was left
and why. PATH is a folder (by default the working folder), a .tf file, or a plan, whose source
is then fixed. A fix that could replace an object is written only if a plan shows that the
object is new.

Exit status: 0 no blocking finding is left, 1 one is left, 2 anything else went wrong.`,
		Example: `  codeinfra policy fix
  codeinfra policy fix envs/prod --policy kms-key-rotation --diff > fix.patch
  tofu plan -out plan.bin && codeinfra policy fix plan.bin`,
		RunE: func(command *cobra.Command, arguments []string) (err error) {
			if request.Check.Now, err = clock.Now(); err != nil {
				return err
			}
			request.Paths, request.Check.Input.Stdin = arguments, os.Stdin
			result, err := fix.Run(command.Context(), request)
			if result == nil {
				return err
			}
			console := os.Stdout
			if request.Diff {
				console = os.Stderr
				_, unwritten := io.WriteString(os.Stdout, result.Patch)
				err = errors.Join(err, unwritten)
			}
			if err = errors.Join(err, result.WriteSummary(console, terminal.HasColour(console))); err != nil {
				return err
			}
			return result.Status()
		},
	}
	flags, checked := command.Flags(), &request.Check
	flags.BoolVar(&request.Diff, "diff", false, "print a patch for git apply, and write no file")
	flags.Var(flagvalue.List("POLICY", &request.Policies), "policy", "fix only the findings of this policy; repeatable")
	flags.Var(flagvalue.Text("DIR", &checked.Input.SourceDir), "source", "the folder of the plan's HCL (default: the plan's own folder)")
	addVariableFlags(flags, &checked.Input)
	addPackFlags(flags, &checked.Selection)
	addStackFlags(flags, &checked.Stack)
	addJudgingFlags(flags, &checked.Selection, &checked.Timeout)
	return command
}
