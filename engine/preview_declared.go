package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/align"
	"github.com/codeinfra/codeinfra/engine/internal/compare"
	"github.com/codeinfra/codeinfra/engine/internal/parallel"
	"github.com/codeinfra/codeinfra/engine/internal/selector"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// planResource plans the instances of one of the program's resources.
func (p *previewer) planResource(ctx context.Context, declared *program.Resource) bool {
	targets, included := selector.List(p.request.Targets), p.included[declared.Name]
	whole := len(targets) == 0
	if p.request.Mode != plan.ModeNormal || !whole && len(included) == 0 && !targets.WithoutKeys().Has(declared.Address) {
		// What exists stands in for it, since a provider's configuration may refer to it.
		if !declared.Address.Data || !p.alwaysNeeded()[declared.Name] {
			p.leaveAlone(p.storedAs[declared.Name])
			return true
		}
		whole = true
	}
	addresses, err := p.evaluation.Expand(declared.Name)
	if !p.noteError(err) {
		return false
	}
	p.mutex.Lock()
	p.expanded[declared.Name] = true
	p.mutex.Unlock()
	return parallel.All(addresses, func(address plan.Address) bool {
		it := &item{id: state.ID{Address: address}, declared: declared}
		if !whole && !targets.Has(address) && !included.Has(address) {
			p.leaveAlone(p.stored(it.id))
			return true
		}
		return p.inSlot(ctx, it, func() error {
			if declared.Address.Data {
				return p.planRead(ctx, it)
			}
			return p.planInstance(ctx, it)
		})
	})
}

// neededUnplanned returns what providers' configurations depend on and, in a destroy, what decides whether an object is protected.
func (p *previewer) neededUnplanned() map[string]bool {
	var needed []string
	for name, declared := range p.declared {
		if p.request.Mode == plan.ModeDestroy && len(p.storedAs[name]) > 0 {
			needed = append(needed, declared.RemovalDependencies...)
		}
	}
	for _, instance := range p.Program.Describe().Providers {
		needed = append(needed, instance.Dependencies...)
	}
	return graph.Closure(needed, p.dependencies)
}

// stored returns the unclaimed object with the id, if there is one.
func (p *previewer) stored(id state.ID) []*state.Resource {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if found := p.unclaimed[id]; found != nil {
		return []*state.Resource{found}
	}
	return nil
}

// leaveAlone lets the stored objects of a resource that the run does not plan stand for it in references.
func (p *previewer) leaveAlone(objects []*state.Resource) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, stored := range objects {
		if stored.Deposed == "" {
			p.untouched[stored.Address] = stored.Value
			p.evaluation.Publish(stored.Address, stored.Value)
		}
	}
}

// claim finds the stored object of an instance, under its address or an earlier one.
func (p *previewer) claim(it *item) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if m, moved := p.moves.to[it.id.Address]; moved {
		it.stored = p.unclaimed[m.from]
		delete(p.unclaimed, m.from)
		return
	}
	candidates := []plan.Address{it.id.Address}
	for _, earlier := range aliasesOf(it) {
		// An object that a resource of the program may still own is left to findMoves.
		owner := p.declared[program.NameOf(earlier)]
		if owner == nil || owner == it.declared && it.id.Address.Key == "" {
			candidates = append(candidates, earlier)
		}
	}
	for _, address := range candidates {
		if id := (state.ID{Address: address}); p.unclaimed[id] != nil && !p.moves.taken[id] {
			it.stored = p.unclaimed[id]
			delete(p.unclaimed, id)
			return
		}
	}
}

// planInstance refreshes or imports the object of one instance, decides its step, and publishes its planned value.
func (p *previewer) planInstance(ctx context.Context, it *item) error {
	desired, err := p.evaluation.Desire(it.id.Address)
	if err != nil {
		return err
	}
	it.options = desired.Options
	d := &decider{run: p.run, item: it, origins: desired.Origins}
	if d.provider, err = p.instances[it.declared.Provider](); err != nil {
		return err
	}
	if p.claim(it); it.stored != nil {
		err = p.refresh(ctx, it)
		d.forced = p.reasonToReplace(it)
		it.hasImport = desired.ImportID != ""
	} else if it.importID = desired.ImportID; it.importID != "" {
		it.settings = d.provider.settings
		it.prior, err = d.provider.Import(ctx, it.id.Address.Type, it.importID)
		it.prior.Value = it.withSecrets(it.prior.Value, resource.Null())
		p.noteSecrets(it.prior.Value)
	}
	if err != nil {
		return err
	}
	if it.previewed, err = d.decide(ctx, desired.Inputs); err != nil {
		return err
	}
	if err := errors.Join(d.checkOptionPaths(it.previewed.change.Planned), checkImport(it)); err != nil {
		return err
	}
	p.add(it)
	return p.publish(it, it.previewed.change.Planned)
}

// reasonToReplace returns why a stored object is replaced whatever its provider plans, or "".
func (p *previewer) reasonToReplace(it *item) plan.Reason {
	switch owner, _ := p.ownerOf(it.stored, it.declared); {
	case owner != it.declared.Provider:
		return ReasonOtherProvider
	case it.stored.Tainted:
		return ReasonTainted
	case selector.List(p.request.Replace).Has(it.id.Address):
		return ReasonRequested
	case it.stored.DeletedWith != "" && p.anyOf(p.replaced, it, it.declared.DeletedWith):
		return ReasonDeletedWith
	default:
		return ""
	}
}

func checkImport(it *item) error {
	if step := it.previewed.Step; step.Action == resource.Replace && it.importID != "" {
		return fmt.Errorf("importing it would replace it, because of %v; make the properties match the existing object",
			step.Options.ReplacePaths)
	}
	return nil
}

// checkProtection refuses the delete or the replace of a protected object. It runs after the moves, since a move keeps an object
// that the first plan deleted.
func (p *previewer) checkProtection(it *item) error {
	step := it.previewed.Step
	if step.Action.Removes() && it.stored.Deposed == "" {
		if it.protected {
			return errors.New("it is protected, and would be deleted; " +
				"to allow that, set the option protect to false, and run `up` before removing the resource")
		}
	}
	if step.Action != resource.Replace {
		return nil
	}
	if it.options.Protect {
		return fmt.Errorf("it is protected, and would be replaced (%s); set the option protect to false to allow that", step.Reason)
	}
	if !p.moves.taken[it.stored.ID] {
		return nil
	}
	protect, retain, err := p.removalOptions(it.stored)
	if protect || retain && deletesOld(step) {
		return fmt.Errorf("it takes over the object of %s, which is protected or retained, and would replace it (%s); "+
			"move it in a run of its own first", it.stored.Address, step.Reason)
	}
	return err
}

// refreshResult is what a provider has said of a stored object.
type refreshResult struct{ upgraded, now provider.Object }

// refresh sets the item's prior object from its stored one.
func (p *previewer) refresh(ctx context.Context, it *item) error {
	owner, err := p.owner(it)
	if err != nil {
		return err
	}
	stored := it.stored
	it.settings = stored.ProviderSettings
	// A provider whose configuration is not known yet cannot say what exists. Under other settings, the state cannot be trusted.
	reads := !owner.config.HasUnknown() && (!p.request.SkipRefresh || len(it.settings.Relocating(owner.settings)) > 0)
	result, err := p.fetch(ctx, owner, stored, reads)
	if err != nil {
		return err
	}
	it.upgraded, it.prior = result.upgraded.Value, result.now
	if reads {
		it.relocation, it.settings = owner.relocation(it.settings, it.upgraded, it.prior.Value), owner.settings
	}
	it.prior.Value = it.withSecrets(it.prior.Value, stored.Value)
	p.noteSecrets(it.prior.Value)
	return nil
}

// fetch upgrades a stored object to the current schema and, if reads, asks the provider what exists now.
func (p *previewer) fetch(ctx context.Context, owner *instance, stored *state.Resource, reads bool) (result refreshResult, err error) {
	if known, found := p.refreshed.Load(stored.ID); found && reads {
		return known.(refreshResult), nil
	}
	result.upgraded, err = owner.Upgrade(ctx, stored.Address.Type, objectOf(stored))
	if result.now = result.upgraded; err != nil || !reads {
		return result, err
	}
	if result.now, err = owner.Read(ctx, stored.Address.Type, result.upgraded); err == nil {
		p.refreshed.Store(stored.ID, result)
	}
	return result, err
}

// driftOf returns what has changed outside the engine, or nil. Null and empty count as the same, since providers mix them freely.
func driftOf(it *item) *plan.Step {
	if it.stored == nil {
		return nil
	}
	drift := &plan.Step{
		Address: it.id.Address, Action: resource.Update, Options: plan.Options{Deposed: it.id.Deposed},
		Values: plan.Fixed(it.upgraded, it.prior.Value),
	}
	if it.prior.Value.IsNull() {
		drift.Action = resource.Delete
	} else if !compare.Differ(it.upgraded, it.prior.Value) {
		return nil
	}
	return drift
}

// planRead plans a data source. It is read now, unless its configuration is pending or something that it depends on changes.
func (p *previewer) planRead(ctx context.Context, it *item) error {
	desired, err := p.evaluation.Desire(it.id.Address)
	if err != nil {
		return err
	}
	it.options = desired.Options
	source, step, err := p.readStep(ctx, it, desired)
	if err != nil {
		return err
	}
	it.previewed = &decision{Subject: pipeline.Subject{Step: step}, origins: desired.Origins}
	switch {
	case step.Properties().HasUnknown() || source.config.HasUnknown():
		step.Reason = ReasonUnknownConfig
	case p.anyOf(p.changing, it, it.declared.ReadsAfter...):
		step.Reason = ReasonDependency
	default:
		if err := p.judgeUnchanging(ctx, step); err != nil {
			return err
		}
	}
	value, err := source.ReadData(ctx, it.id.Address.Type, step.Properties(), step.Reason != "")
	if err != nil {
		return err
	}
	if value = it.withSecrets(value, step.Properties()); step.Reason == "" {
		it.read = value
	}
	p.noteSecrets(value)
	p.add(it)
	return p.publish(it, value)
}

// readStep returns the step of a data source, whose properties are its configuration.
func (r *run) readStep(ctx context.Context, it *item, desired *program.Desired) (*instance, *plan.Step, error) {
	source, err := r.instances[it.declared.Provider]()
	if err != nil {
		return nil, nil, err
	}
	r.noteSecrets(desired.Inputs)
	config, err := source.Conform(ctx, provider.Schema{Type: it.id.Address.Type, Data: true}, desired.Inputs)
	r.noteSecrets(config)
	return source, &plan.Step{
		Address: it.id.Address, Action: resource.Read, Provider: r.describeProvider(it.declared.Provider),
		Values: plan.Fixed(resource.Null(), config), ModuleSource: r.sourceOf(it.id.Address.Module),
		Config: &align.Configuration{
			Evaluation: r.evaluation, Steps: r.steps, Names: r.names, Address: it.id.Address, Declared: it.declared,
			Planned: config, Config: config, Origins: desired.Origins,
		},
	}, err
}
