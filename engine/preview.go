package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/align"
	"github.com/codeinfra/codeinfra/engine/internal/live"
	"github.com/codeinfra/codeinfra/engine/internal/moved"
	"github.com/codeinfra/codeinfra/engine/internal/scope"
	"github.com/codeinfra/codeinfra/engine/internal/selector"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// Proposal is a judged preview.
type Proposal struct {
	Judgement
	// Lineage and Serial are those of the state that it was made from.
	Lineage string
	Serial  uint64

	request Request
	// snapshot is the state after writtenMoves.
	snapshot     *state.Snapshot
	writtenMoves moved.Result
	// items has an item for each of the plan's steps, in the same order.
	items []*item
	// gone are stored objects that no longer exist, and that nothing asks for.
	gone []*item
	// untouched are the values that stand for the instances that the run leaves alone.
	untouched map[plan.Address]resource.Value
	// leftAlone are the stored objects that the run has no step for.
	leftAlone []*state.Resource
	// expanded are the resources whose instances were worked out, even if there are none.
	expanded map[string]bool
	// checksInputs means that the apply must check the program's inputs. A partial run need not if the preview cannot evaluate them.
	checksInputs bool
	// types are the resource types in the program and in the state.
	types []string
	// index, nameIndex and links are what the preview's policies saw, and what the apply's session starts from.
	index     *live.Latest
	nameIndex *align.Names
	links     *live.Links
}

// Allowed reports whether the proposal may be applied.
func (p *Proposal) Allowed() bool { return p.Err == nil && !p.Result.Refused() }

// previewer is a run that changes nothing.
type previewer struct {
	*run
	*Proposal
	// unclaimed are the stored objects that no instance of the program has turned out to be.
	unclaimed map[state.ID]*state.Resource
	// storedAs has the stored objects by resource name.
	storedAs map[string][]*state.Resource
	// included has, by name, the resources that the targets depend on, as selectors for their instances. It is nil without targets.
	included map[string]selector.List
	// changing holds the scope.Names of the instances that change, and replaced the addresses of the single objects that a replace deletes.
	changing, replaced map[string]bool
	moves              moves
	// refreshed has a refreshResult by state.ID, so that planning again reads nothing twice.
	refreshed *sync.Map
	// alwaysNeeded returns the resources whose values a run needs even if it does not plan them.
	alwaysNeeded func() map[string]bool
}

// Preview works out the steps from a state to the program, and judges them. It
// makes no call that changes anything.
func (e *Engine) Preview(ctx context.Context, snapshot *state.Snapshot, request Request) *Proposal {
	entries := e.Program.Describe().Moves
	if len(snapshot.InFlight) > 0 { // An operation is settled under the address that it began with.
		entries = nil
	}
	written, err := moved.Apply(entries, snapshot)
	p := e.newPreviewer(ctx, written, request)
	p.moves, p.refreshed = moves{map[plan.Address]move{}, map[state.ID]bool{}}, &sync.Map{}
	if err = errors.Join(err, p.checkInFlight()); err == nil {
		p.pipeline, err = p.newPipeline(ctx, true, p.types, p.secrets)
	}
	if err == nil {
		complete := p.planSteps(ctx)
		// A move changes the values that other resources see, and so may bring more moves to light.
		for complete && request.Mode == plan.ModeNormal && p.findMoves(ctx) {
			next := e.newPreviewer(ctx, written, request)
			next.moves, next.refreshed, next.pipeline = p.moves, p.refreshed, p.pipeline
			p = next
			complete = p.planSteps(ctx)
		}
		err = p.finish(ctx, complete)
	}
	p.noteError(err)
	p.Plan.Secrets, p.Result, p.Err = p.secrets, &p.result, p.err(ctx)
	return p.Proposal
}

func (e *Engine) newPreviewer(ctx context.Context, written moved.Result, request Request) *previewer {
	steps, names, snapshot := &live.Latest{}, align.NewNames(), written.Snapshot
	p := &previewer{
		run: e.newRun(ctx, steps, names, written),
		Proposal: &Proposal{
			Judgement: Judgement{
				Plan: &plan.Plan{Mode: request.Mode, Variables: e.Program.Describe().Config},
				Sees: func(*plan.Step) bool { return false },
			},
			Lineage: snapshot.Lineage, Serial: snapshot.Serial, request: request, snapshot: snapshot, writtenMoves: written,
			untouched: map[plan.Address]resource.Value{}, expanded: map[string]bool{},
			index: steps, nameIndex: names, links: live.NewLinks(),
		},
		unclaimed: map[state.ID]*state.Resource{}, storedAs: map[string][]*state.Resource{},
		changing: map[string]bool{}, replaced: map[string]bool{},
	}
	p.savedOrder = request.DeletesFirst
	p.alwaysNeeded = sync.OnceValue(p.neededUnplanned)
	p.load()
	return p
}

// planSteps reports whether every step could be planned.
func (p *previewer) planSteps(ctx context.Context) bool {
	return p.walkProgram(func(declared *program.Resource) bool { return p.planResource(ctx, declared) }) && p.planRest(ctx)
}

// finish checks the steps as a whole, and judges them.
func (p *previewer) finish(ctx context.Context, complete bool) error {
	p.Sees = p.pipeline.Sees
	p.spreadCreateFirst()
	for _, it := range p.items {
		p.noteError(p.withAddress(it.id.Address, p.checkProtection(it)))
	}
	if complete {
		p.noteError(errors.Join(p.checkGone(), p.offerMoves(), p.checkWrittenMoves(ctx)))
	}
	p.assemble()
	if stopped := len(p.errs) > 0 || ctx.Err() != nil; stopped {
		return nil
	}
	if !complete {
		p.Plan.Incomplete = true
		p.Plan.Notices = append(p.Plan.Notices, plan.Notice{
			Code: "incomplete",
			Message: "A policy refused a provider's configuration or a read, " +
				"so what needs it was not planned, and stack policies did not run.",
		})
	} else if err := errors.Join(p.checkSelectors(), p.planOutputs()); err != nil {
		return err
	}
	return p.judge(ctx, complete)
}

// load indexes the state, notes its secrets, and works out what the targets depend on.
func (p *previewer) load() {
	types := map[string]bool{}
	p.noteSecrets(p.Plan.Variables, p.snapshot.Outputs)
	for i := range p.snapshot.Resources {
		stored := &p.snapshot.Resources[i]
		p.unclaimed[stored.ID], types[stored.Address.Type] = stored, true
		name := program.NameOf(stored.Address)
		p.storedAs[name] = append(p.storedAs[name], stored)
		p.noteSecrets(stored.Value)
	}
	for _, declared := range p.declared {
		types[declared.Address.Type] = true
	}
	p.types = slices.AppendSeq([]string{}, maps.Keys(types))
	if len(p.request.Targets) > 0 {
		p.included = p.dependenciesOfTargets()
	}
}

// dependenciesOfTargets returns the value of included. A target in one instance of a component needs nothing in the others.
func (p *previewer) dependenciesOfTargets() map[string]selector.List {
	type instances struct{ name, selector string }
	dependencies := func(of instances) (all []instances) {
		for _, name := range p.dependencies(of.name) {
			all = append(all, instances{name, scope.Name(name, of.selector)})
		}
		return all
	}
	var needed []instances
	for _, target := range p.request.Targets {
		whole := selector.List{target}.WithoutKeys()
		for name, declared := range p.declared {
			if whole.Has(declared.Address) {
				needed = append(needed, dependencies(instances{name, target})...)
			}
		}
	}
	included := map[string]selector.List{}
	for reached := range graph.Closure(needed, dependencies) {
		included[reached.name] = append(included[reached.name], reached.selector)
	}
	return included
}

// checkInFlight refuses to plan on a state that may be wrong. A refresh can find out how any operation but a create went.
func (p *previewer) checkInFlight() error {
	var errs []error
	for _, operation := range p.snapshot.InFlight {
		inFlight := diag.Errorf(diag.Other, diag.Position{},
			"an earlier run ended with the %s of %s in flight", operation.Action, operation.Address)
		switch {
		case operation.Action == resource.Create:
			errs = append(errs, inFlight.WithHint(
				"look whether the object exists, run `codeinfra state settle '%s'`, and if it does, adopt it with the import option",
				operation.Address))
		case p.request.Mode != plan.ModeRefreshOnly:
			errs = append(errs, inFlight.WithHint("`codeinfra refresh` finds out how it went"))
		}
	}
	return errors.Join(errs...)
}

// checkSelectors refuses a --target or a --replace that names nothing.
func (p *previewer) checkSelectors() error {
	var planned, replaceable []plan.Address
	for _, it := range slices.Concat(p.items, p.gone) {
		if planned = append(planned, it.id.Address); it.declared != nil && !it.id.Address.Data {
			replaceable = append(replaceable, it.id.Address)
		}
		if it.stored != nil {
			planned = append(planned, it.stored.Address)
		}
	}
	return errors.Join(
		selector.List(p.request.Targets).Check("--target", planned),
		selector.List(p.request.Replace).Check("--replace", replaceable),
	)
}

// add records an item that has been planned.
func (p *previewer) add(it *item) {
	p.steps.Put(it.previewed.Step)
	p.names.Add(it.previewed.Step)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.items = append(p.items, it)
	if step := it.previewed.Step; it.declared != nil {
		if step.Action != resource.NoOp && step.Action != resource.Import && it.read.IsNull() {
			for _, name := range scope.Names(it.id.Address) {
				p.changing[name] = true
			}
		}
		p.replaced[it.id.Address.String()] = deletesOld(step)
	}
}

// anyOf reports whether one of the named resources, as an item sees them, is in a set that add fills.
func (p *previewer) anyOf(set map[string]bool, it *item, names ...string) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.ContainsFunc(names, func(name string) bool { return set[scope.Name(name, it.id.Address.Module)] })
}

// assemble puts the plan in an order that does not depend on timing.
func (p *previewer) assemble() {
	slices.SortFunc(p.items, compareItems)
	changes := false
	for position, it := range p.items {
		it.position = position
		step := it.previewed.Step
		p.Plan.Steps = append(p.Plan.Steps, step)
		changes = changes || step.Action != resource.NoOp && it.read.IsNull() || step.Options.PreviousAddress != ""
	}
	for _, it := range slices.SortedFunc(slices.Values(slices.Concat(p.items, p.gone)), compareItems) {
		if drift := driftOf(it); drift != nil {
			p.Plan.Drift = append(p.Plan.Drift, drift)
		}
	}
	for _, id := range slices.SortedFunc(maps.Keys(p.unclaimed), state.ID.Compare) {
		step := p.unchangedStep(p.unclaimed[id])
		p.Plan.Untouched = append(p.Plan.Untouched, step)
		if p.steps.Put(step); id.Deposed == "" {
			p.leftAlone = append(p.leftAlone, p.unclaimed[id])
		}
	}
	slices.SortFunc(p.providerSteps, func(a, b *plan.Step) int { return strings.Compare(a.Address.String(), b.Address.String()) })
	p.Plan.Providers = p.providerSteps
	if !changes && len(p.errs) == 0 && !p.result.Refused() {
		p.Plan.Notices = append(p.Plan.Notices, plan.Notice{Code: "no-changes", Message: "The plan has no changes to resources."})
	}
	if p.Plan.Incomplete = len(p.request.Targets) > 0; p.Plan.Incomplete {
		p.Plan.Notices = append(p.Plan.Notices, plan.Notice{
			Code: "incomplete", Message: "The plan is incomplete (--target), so stack policies saw only part of the stack.",
		})
	}
}

// unchangedStep returns a no-op step for a stored object.
func (r *run) unchangedStep(stored *state.Resource) *plan.Step {
	return &plan.Step{
		Address: stored.Address, Action: resource.NoOp, ModuleSource: r.sourceOf(stored.Address.Module),
		Options:  plan.Options{Deposed: stored.Deposed, PreviousAddress: r.previousAddress(stored, stored.Address)},
		Provider: r.describeProvider(stored.Provider), Values: plan.Fixed(stored.Value, stored.Value),
	}
}

// judge runs the resource policies on the plan and, if it is complete, the stack policies.
func (p *previewer) judge(ctx context.Context, complete bool) error {
	if err := p.pipeline.AnalyzePrior(ctx, p.Plan); err != nil {
		return err
	}
	var subjects []pipeline.Subject
	for _, it := range p.items {
		if it.read.IsNull() { // A read that has happened was judged before it.
			subjects = append(subjects, it.previewed.Subject)
		}
	}
	result, err := p.pipeline.Analyze(ctx, append(subjects, live.Subjects(p.Plan.Declarations)...))
	if err != nil {
		return err
	}
	if p.noteResult(markObserved(p.request.Mode, result)); !complete {
		return nil
	}
	p.Plan.Watch(p.links.Note)
	if result, err = p.pipeline.AnalyzeStack(ctx, p.Plan); err != nil {
		return err
	}
	p.noteResult(markObserved(p.request.Mode, result))
	p.Fixed = p.pipeline.Fixed(&p.result)
	return nil
}

// markObserved keeps the verdicts of a refresh from blocking it: the state must be
// able to follow what exists, however bad that is.
func markObserved(mode plan.Mode, result *pipeline.Result) *pipeline.Result {
	for i := range result.Verdicts {
		result.Verdicts[i].Observed = mode == plan.ModeRefreshOnly
	}
	return result
}
