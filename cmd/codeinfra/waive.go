package main

import (
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/waive"
	"github.com/codeinfra/codeinfra/internal/printer"
)

func waiveCommand() *cobra.Command {
	var request waive.Request
	var expires, plan string
	w := &request.Waiver
	command := &cobra.Command{
		Use:   "waive (POLICY ADDRESS | --all [PATH...]) --reason TEXT --owner NAME --expires DATE",
		Short: "Add waivers to the policy set",
		Long: `Add a waiver of a policy at an address. With --all, --policy or --address, add one for each current
finding of some plans or folders, by default the working folder.`,
		Example: `  codeinfra policy waive ebs-volume-encrypted aws_ebs_volume.scratch \
    --reason "holds no data" --owner storage --expires 90d
  codeinfra policy waive acme/tags 'module.legacy.*' --plan plan.json \
    --reason "to be retired" --owner web --expires 2027-03-01
  codeinfra policy waive --all \
    --reason "from before the rollout" --owner platform --expires 90d
  codeinfra policy waive plan.json --policy CKV_AWS_17 \
    --address 'module.demo.*' --reason demo --owner web --expires 30d`,
		Args: func(_ *cobra.Command, arguments []string) error { return chooseFindings(&request, arguments, plan) },
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if request.Check.Now, err = clock.Now(); err != nil {
				return err
			}
			if w.Expires, err = waive.ParseExpiry(expires, clock.Expiry(request.Check.Now)); err != nil {
				return err
			}
			w.Project, w.Stack, request.Check.Input.Stdin = request.Check.Stack.Project, request.Check.Stack.Name, os.Stdin
			result, err := waive.Add(command.Context(), request)
			if err != nil {
				return err
			}
			p := printer.New(os.Stdout, false)
			for _, why := range result.Refused {
				p.Line(printer.Plain("Not waived: %s", why))
			}
			p.Line(printer.Plain("Waivers added to %s: %d, until %s.", result.File, result.Added, w.Expires.Format(time.DateOnly)))
			return p.Flush()
		},
	}
	flags := command.Flags()
	flags.StringVar(&w.Reason, "reason", "", "the `TEXT` that says why the finding is acceptable")
	flags.StringVar(&w.Owner, "owner", "", "the `NAME` of who answers for it")
	flags.StringVar(&expires, "expires", "", "its last day, as a `DATE` such as 2027-03-01, or in days from now, such as 90d")
	flags.Var(flagvalue.Func("ACTION", func(text string) error {
		action, err := flagvalue.Choose(text, resource.Actions())
		w.Actions = append(w.Actions, action)
		return err
	}), "action", "waive it only for this action; repeatable")
	flags.BoolVar(&w.OnlyUndecided, "only-undecided", false, "waive the undecided verdict, and not a fail")
	flags.Var(flagvalue.Text("HEX", &w.Fingerprint), "fingerprint", "bind it to one finding")
	flags.Var(flagvalue.Text("PLAN", &plan), "plan", "bind it to the findings of this plan, or folder of source")
	flags.BoolVar(&request.Bulk, "all", false, "waive every current finding")
	flags.Var(flagvalue.List("POLICY", &request.Policies), "policy", "waive the current findings of this policy; repeatable")
	flags.Var(flagvalue.List("GLOB", &request.Addresses), "address", "waive the current findings at these addresses; repeatable")
	addVariableFlags(flags, &request.Check.Input)
	flags.Var(flagvalue.Text("DIR", &request.Check.Input.SourceDir), "source", "the folder of that plan's HCL")
	flags.Var(flagvalue.Text("FILE", &request.List), "list", "add it to this list of waivers, and not to the policy set")
	addPackFlags(flags, &request.Check.Selection)
	addStackFlags(flags, &request.Check.Stack)
	flags.Lookup("project").Usage = "waive it only in the project of this `NAME`"
	flags.Lookup("stack").Usage = "waive it only in the stack of this `NAME`"
	command.MarkFlagsMutuallyExclusive("fingerprint", "plan")
	return command
}

// chooseFindings completes a request from the arguments and --plan.
func chooseFindings(request *waive.Request, arguments []string, plan string) error {
	if plan != "" {
		request.Paths = []string{plan}
	}
	request.Bulk = request.Bulk || len(request.Policies)+len(request.Addresses) > 0
	switch {
	case request.Bulk && request.Waiver.Fingerprint != "":
		return errors.New("--fingerprint is for one finding, and --all, --policy and --address are for many")
	case request.Bulk:
		if request.Paths = append(request.Paths, arguments...); len(request.Paths) == 0 {
			request.Paths = []string{"."}
		}
	case len(arguments) != 2:
		return errors.New("expected two arguments, a policy and an address, or else --all, --policy or --address")
	default:
		request.Policies, request.Addresses = arguments[:1], arguments[1:]
	}
	return nil
}
