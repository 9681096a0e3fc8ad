package deploy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/input/planfile"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/progress"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/cmd/internal/attestation"
	"github.com/codeinfra/codeinfra/cmd/internal/cachedir"
	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/packs"
	"github.com/codeinfra/codeinfra/cmd/internal/providers"
	"github.com/codeinfra/codeinfra/cmd/internal/stackstate"
	"github.com/codeinfra/codeinfra/engine"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/seal"
)

// Options are what `preview`, `up`, `destroy` and `refresh` are asked.
type Options struct {
	engine.Request
	State     stackstate.Options
	Providers providers.Options
	Selection packs.Selection
	// Config has the values of --config, which override those of the stack's file.
	Config   map[string]string
	Labels   map[string]string
	Parallel int
	// Timeout limits one policy on one resource.
	Timeout time.Duration
	Now     time.Time
	// SaveTo is where a preview writes its plan, and Saved the saved plan that an apply must match.
	SaveTo, Saved string
	Attestation   attestation.Options
	// ProviderLog, if set, takes the providers' own logs.
	ProviderLog io.Writer

	// approve is shown the preview, and returns nil to have it applied. Without it, nothing is applied.
	approve func(preview *report.Report) error
	// observe, if set, is called as each step of an apply starts and ends. Secrets in the address are masked.
	observe func(progress.Step)
}

// deployment is one run, with everything that it has opened.
type deployment struct {
	Options
	loaded *packs.Loaded
	store  *state.Store
	others *stackstate.OtherStacks
	engine *engine.Engine
	// saved is the plan that Saved names, if any.
	saved *planfile.File
	// judged has the verdicts of the preview, and later those of the apply. status is set once there was an apply.
	judged *engine.Judgement
	status func(*plan.Step) string
}

// run previews a program and, if that is approved, applies it. Whatever goes wrong is in the report.
func run(ctx context.Context, request Options) *report.Report {
	d := &deployment{Options: request}
	err := d.open(ctx)
	if err == nil {
		err = d.run(ctx)
	}
	if err = errors.Join(err, d.close()); d.judged == nil {
		return report.OfError(request.Now, err)
	}
	return d.report(err)
}

// open loads the packs and the program, opens the state and finds the providers. close must be called even if it fails.
func (d *deployment) open(ctx context.Context) (err error) {
	if d.SaveTo != "" {
		if err := DiscardSavedPlan(d.SaveTo); err != nil {
			return err
		}
	}
	d.Selection.Stack, d.Selection.Now = analyzer.Stack{Name: d.State.Stack, Labels: d.Labels}, d.Now
	d.Selection.NotePlan(d.Saved, "")
	if d.loaded, err = d.Selection.Load(ctx); err != nil {
		return err
	}
	if err := errors.Join(d.loaded.RefuseForEngine(), state.CheckStackName(d.State.Stack), d.readSavedPlan()); err != nil {
		return err
	}
	keys, err := seal.FromEnvironment()
	if err != nil {
		return err
	}
	stacks := func(name, backend string) (resource.Value, error) { return d.others.Outputs(ctx, name, backend) }
	source, err := runtimes.Load(ctx, ".", runtimes.Options{
		Stack: d.State.Stack, Config: d.Config, Keys: keys, Stacks: stacks, CacheDir: cachedir.Optional(), Log: os.Stderr,
	})
	if err != nil {
		return err
	}
	described := source.Describe()
	d.others = d.State.OtherStacks(".", described)
	if err := d.checkAttestation(ctx, described.Name); err != nil {
		return err
	}
	location, err := d.State.Location(".", described)
	if err == nil && d.Mode != plan.ModeNormal {
		err = state.Require(ctx, location)
	}
	if err != nil {
		return err
	}
	if d.store, err = state.Open(ctx, location); err != nil {
		return err
	}
	d.engine = &engine.Engine{
		Program: source, Packs: d.loaded.Packs, PolicyTimeout: d.Timeout, Now: d.Now, Parallel: d.Parallel,
		Stack: analyzer.Stack{Project: described.Name, Name: d.State.Stack, Labels: d.Labels},
	}
	d.engine.OnlyIntroduced = d.loaded.OnlyIntroduced()
	d.engine.Waivers = pipeline.NewWaivers(d.loaded.Waivers, d.engine.Stack, clock.Expiry(d.Now))
	d.engine.Plugins, err = d.plugins(ctx, described.Providers)
	return err
}

func (d *deployment) close() error {
	var errs []error
	if d.engine != nil {
		errs = append(errs, d.engine.Close())
	}
	if d.store != nil {
		errs = append(errs, d.store.Close())
	}
	if d.loaded != nil {
		errs = append(errs, d.loaded.Close())
	}
	return errors.Join(errs...)
}

// run previews the change and, if it is allowed and approved, applies it. The engine's own errors are in judged.
func (d *deployment) run(ctx context.Context) error {
	proposal := d.engine.Preview(ctx, d.store.Snapshot(), d.Request)
	d.judged = &proposal.Judgement
	if proposal.Err == nil {
		err := errors.Join(d.loaded.RefuseUnchecked(proposal.Plan, proposal.Sees), d.loaded.RefuseNeverApplied(proposal.Result))
		if err != nil {
			return err
		}
		if err := d.saveOrCompare(proposal); err != nil {
			return err
		}
	}
	if d.approve == nil || !proposal.Allowed() {
		return nil
	}
	if holder := proposal.NeedsKey(); holder != "" && !d.store.CanStoreSecrets() {
		return fmt.Errorf("%s holds a secret: %w", holder, seal.ErrNoKey)
	}
	if err := d.approve(d.report(nil)); err != nil {
		return err
	}
	if d.observe != nil {
		masker := secret.NewMasker(proposal.Plan.Secrets...)
		d.engine.Observe = func(event engine.Event) { d.observe(progress.NewStep(event.Step, string(event.Status), masker)) }
	}
	outcome := d.engine.Apply(ctx, proposal, d.store)
	d.judged, d.status = &outcome.Judgement, func(step *plan.Step) string { return string(outcome.Statuses[step]) }
	return nil
}

// report builds the report of the run so far, with err as a further error.
func (d *deployment) report(err error) *report.Report {
	described := d.engine.Program.Describe()
	run := report.Run{
		Sources:    d.loaded.Sources,
		Waivers:    d.engine.Waivers,
		Fixed:      d.judged.Fixed,
		Time:       d.Now,
		Plan:       d.judged.Plan,
		Packs:      d.loaded.Packs,
		Result:     d.judged.Result,
		Sees:       d.judged.Sees,
		Err:        errors.Join(d.judged.Err, err),
		Input:      report.Input{Format: "codeinfra-program", Digest: described.Digest},
		File:       program.FileName,
		Deployment: &report.Deployment{Project: described.Name, Stack: d.State.Stack, Applied: d.status != nil},
		Status:     d.status,
		Frameworks: d.loaded.Frameworks,
	}
	built := report.Build(run)
	for _, notice := range d.loaded.Notices {
		built.Notices = append(built.Notices, report.Notice(notice))
	}
	for _, message := range stackstate.RecoveryMessages(d.store) {
		built.Notices = append(built.Notices, report.Notice{Code: "state-recovered", Message: message})
	}
	return built
}
