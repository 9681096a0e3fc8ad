// Package gating runs Terraform, OpenTofu or Terragrunt behind the gate. It is the work of `gate`.
//
// The tool applies a private copy of the plan that was checked, and reaches every provider through the gate's relay. A
// plan that uses a provider which the relay does not cover is refused.
package gating

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/cmd/internal/attestation"
	"github.com/codeinfra/codeinfra/cmd/internal/cachedir"
	"github.com/codeinfra/codeinfra/cmd/internal/check"
	"github.com/codeinfra/codeinfra/cmd/internal/packs"
	"github.com/codeinfra/codeinfra/engine/gate"
	"github.com/codeinfra/codeinfra/engine/gate/tfcli"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/provider/relay"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/interrupt"
)

// Request is what `gate` is asked. Of Check.Input only MaxBytes is used, because the plan comes from Command.
type Request struct {
	Check       check.Request
	Command     *tfcli.Command
	Attestation attestation.Options
	// ProviderLog, if set, takes the providers' own logs.
	ProviderLog io.Writer
	// Preview is shown the check of the plan, before the user is asked to approve it.
	Preview func(*report.Report) error
}

// gating is one gated apply, with everything that it has opened.
type gating struct {
	Request
	loaded    *packs.Loaded
	providers []tfcli.Provider
	saved     *tfcli.Plan
	// judged and gate are set once the plan is judged.
	judged *report.Run
	gate   *gate.Gate
	// began means that the tool was told to apply. onlyToolFailed means that it then failed, behind the relay, and no policy objected.
	began, onlyToolFailed bool
}

// Run checks a tool's plan and, unless that is blocked, has the tool apply it with each
// change judged on its way to the provider. Whatever goes wrong is in the report.
func Run(ctx context.Context, request Request) *report.Report {
	request.Check.Selection.NotePlan(request.Command.PlanFile(), request.Command.Dir)
	return (&gating{Request: request}).runAndReport(ctx)
}

func (g *gating) runAndReport(ctx context.Context) *report.Report {
	err := g.run(ctx)
	if g.saved != nil {
		err = errors.Join(err, g.saved.Close())
	}
	if err = errors.Join(err, g.loaded.Close()); g.judged == nil {
		return report.OfError(g.Check.Now, err)
	}
	g.judged.Err = err
	return report.Build(*g.judged)
}

func (g *gating) run(ctx context.Context) (err error) {
	if g.loaded, err = g.Check.Load(ctx); err != nil {
		return err
	}
	signed, err := g.Attestation.Required(ctx, g.Command.PlanFile(), "save one with `plan -out=FILE`, and give it to `apply`")
	if err != nil {
		return err
	}
	if g.providers, err = g.Command.Providers(); err != nil {
		return err
	}
	if g.saved, err = g.Command.Plan(ctx); err != nil {
		return err
	}
	if err := g.checkAttestation(signed); err != nil {
		return err
	}
	if err := g.check(ctx); err != nil || g.judged.Result.Refused() {
		return err
	}
	if checked := report.Build(*g.judged); g.saved.WillAsk(len(checked.Changes)+len(checked.Outputs) > 0) {
		if err := g.Preview(checked); err != nil {
			return err
		}
	}
	if err := g.saved.Approve(ctx); err != nil {
		return err
	}
	return g.apply(ctx)
}

// check judges the plan, and sets up the gate for it. It handles signals itself, because no tool is running that would
// end on them.
func (g *gating) check(ctx context.Context) error {
	ctx, release := interrupt.Context(ctx)
	defer release()
	limit := g.Check.Input.MaxBytes
	g.Check.Input = g.saved.Request()
	g.Check.Input.MaxBytes = limit
	prepared, err := g.Check.Prepare(ctx, g.loaded, true)
	if problem, ok := errors.AsType[*diag.Error](err); ok && problem.At.File == g.saved.Path {
		problem.At.File = g.saved.Name
	}
	if err != nil {
		return err
	}
	in := prepared.Input
	if pack := g.loaded.NeedingDocument(); pack != nil {
		message := fmt.Sprintf("Pack %s is a conftest folder, which judges the plan's JSON alone, "+
			"and none of the values that arrive during the apply.", pack.Info.Name)
		in.Plan.Notices = append(in.Plan.Notices, plan.Notice{Code: "plan-only", Message: message})
	}
	gate, err := gate.New(ctx, prepared.Pipeline, in.Plan, explainRefusals)
	if err != nil {
		return err
	}
	if err := errors.Join(g.loaded.RefuseNeverApplied(gate.Checked), g.refuseUngatedProviders(in.Plan), context.Cause(ctx)); err != nil {
		return err
	}
	g.judged = new(prepared.Run(gate.Checked))
	// The report names a file of the user's, and not the private copy that was read.
	g.judged.File = cmp.Or(g.Command.PlanFile(), filepath.Join(g.Command.Dir, ".terraform.lock.hcl"))
	if g.judged.Input.File = ""; g.Command.PlanFile() != "" {
		g.judged.Input.File = filepath.Base(g.Command.PlanFile())
	}
	g.gate, g.judged.Gate = gate, describeGate(gate, g.Command)
	return nil
}

// refuseUngatedProviders fails if the plan uses a provider that the relay will not stand in for. The tool would
// silently start that provider itself.
func (g *gating) refuseUngatedProviders(proposed *plan.Plan) error {
	covered := []string{gate.BuiltinProvider}
	for _, p := range g.providers {
		covered = append(covered, p.Source)
	}
	for _, step := range proposed.Steps {
		if source := step.Provider.Source; !slices.Contains(covered, source) {
			return diag.Errorf(diag.Config, diag.Position{},
				"the plan uses the provider %s, which is not in the lock file, so its calls would not pass the gate", source).
				WithHint("run `%s init` in the configuration's folder, and plan again", g.Command.Tool)
		}
	}
	return nil
}

// apply has the tool apply the plan through the relay, and puts the outcome into judged.
func (g *gating) apply(ctx context.Context) error {
	var launches []provider.Launch
	for _, p := range g.providers {
		launch := provider.Launch{Source: p.Source, Executable: p.Executable, Checksum: p.Checksum, Dir: g.Command.Dir, Log: g.ProviderLog}
		launch.CacheDir = cachedir.Schemas()
		launches = append(launches, launch)
	}
	run := g.judged.Gate
	server, err := relay.Listen(ctx, launches, g.gate.Admit)
	if err != nil {
		return err
	}
	g.began = true
	exit, err := g.saved.Apply(ctx, server.Environment())
	if err != nil {
		return errors.Join(err, server.Close())
	}
	closing := server.Close()
	outcome := g.gate.Finish(ctx, exit.Status == 0 && !exit.Interrupted, server.Configured)
	run.Outcome = &report.GateOutcome{ExitStatus: exit.Status, Resolutions: outcome.Resolutions, Guessed: outcome.Guessed}
	g.judged.Plan, g.judged.Result = outcome.Plan, outcome.Result
	if exit.Status != 0 {
		g.judged.Fixed = nil // They were found on the plan, which the tool has not carried out in full.
	}
	g.judged.Status = func(step *plan.Step) string { return string(outcome.Statuses[step]) }
	usedRelay := len(g.providers) == 0 ||
		slices.ContainsFunc(g.providers, func(p tfcli.Provider) bool { return server.Configured(p.Source) })
	g.onlyToolFailed = exit.Status != 0 && usedRelay && outcome.Err == nil && closing == nil && !outcome.Result.Refused()
	return errors.Join(outcome.Err, closing, toolFailure(run.Tool, exit, outcome))
}

// checkAttestation fails unless signed is nil or approves the private copy of the plan, which is what the tool applies.
func (g *gating) checkAttestation(signed *attestation.Signed) error {
	if signed == nil {
		return nil
	}
	digest, err := attestation.DigestOfFile(g.saved.Path)
	if err != nil {
		return err
	}
	return signed.Approves(digest, g.loaded, g.Check.Stack, g.Check.Now)
}
