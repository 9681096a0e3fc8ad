package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// planResource plans the instances of one of the program's resources.
func (p *previewer) planResource(ctx context.Context, declared *program.Resource) bool {
	whole := p.included == nil || p.included[declared.Name]
	wanted := whole || selectors(p.request.Targets).withoutKeys().has(addressOf(declared))
	if p.request.Mode != plan.ModeNormal || !wanted {
		// What exists stands in for it, since a provider's configuration may refer to it.
		if wanted = declared.Data && p.servingProviders()[declared.Name]; !wanted {
			p.leaveAlone(declared, p.storedAs[declared.Name])
			return true
		}
		whole = true
	}
	addresses, err := p.evaluation.Expand(declared.Name)
	if !p.check(err) {
		return false
	}
	p.mutex.Lock()
	p.expanded[declared.Name] = true
	p.mutex.Unlock()
	return all(addresses, func(address plan.Address) bool {
		it := &item{id: state.ID{Address: address}, declared: declared}
		if !whole && !selectors(p.request.Targets).has(address) {
			p.leaveAlone(declared, p.stored(it.id))
			return true
		}
		return p.inSlot(ctx, it, func() error {
			if declared.Data {
				return p.planRead(ctx, it)
			}
			return p.planInstance(ctx, it)
		})
	})
}

func (p *previewer) neededByProviders() map[string]bool {
	var needed []string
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

func (p *previewer) leaveAlone(declared *program.Resource, objects []*state.Resource) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, stored := range objects {
		if stored.Deposed == "" && stored.Address.Type == declared.Type {
			p.untouched[stored.Address] = stored.Value
			p.evaluation.Publish(stored.Address, stored.Value)
		}
	}
}

// claim finds the stored object of an instance, under its address or an earlier one.
func (p *previewer) claim(it *item) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	candidates := []plan.Address{it.id.Address}
	for _, alias := range it.declared.Options.Aliases {
		earlier := it.id.Address
		if earlier.Name = alias.Name; alias.Key != "" {
			earlier.Key = alias.Key
		}
		// An object that a resource of the program still owns cannot be taken from it.
		if owner := p.declared[earlier.Name]; owner == nil || owner == it.declared || owner.Type != earlier.Type {
			candidates = append(candidates, earlier)
		}
	}
	for _, address := range candidates {
		if it.stored = p.unclaimed[state.ID{Address: address}]; it.stored != nil {
			delete(p.unclaimed, it.stored.ID)
			return
		}
	}
}

func (p *previewer) planInstance(ctx context.Context, it *item) error {
	desired, err := p.evaluation.Desire(it.id.Address)
	if err != nil {
		return err
	}
	d := &decider{run: p.run, item: it, origins: desired.Origins}
	if d.provider, err = p.instances[it.declared.Provider](); err != nil {
		return err
	}
	if p.claim(it); it.stored != nil {
		err = p.refresh(ctx, it)
		d.forced = p.reasonToReplace(it)
		d.followsDeleteFirst = p.anyOf(p.deletingFirst, sharedDependencies(it))
	} else if it.importID = desired.ImportID; it.importID != "" {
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
	if err := errors.Join(d.checkOptionPaths(it.previewed.change.Planned), checkReplace(it)); err != nil {
		return err
	}
	p.add(it)
	p.evaluation.Publish(it.id.Address, it.previewed.change.Planned)
	return nil
}

// sharedDependencies are those that both the old object and the new one have.
func sharedDependencies(it *item) []string {
	return slices.DeleteFunc(slices.Clone(it.stored.Dependencies), func(name string) bool { return !slices.Contains(it.declared.Dependencies, name) })
}

func (p *previewer) reasonToReplace(it *item) plan.Reason {
	switch owner, _ := p.ownerOf(it.stored, it.declared); {
	case owner != it.declared.Provider:
		return ReasonOtherProvider
	case it.stored.Tainted:
		return ReasonTainted
	case selectors(p.request.Replace).has(it.id.Address):
		return ReasonRequested
	default:
		return ""
	}
}

func checkReplace(it *item) error {
	switch step := it.previewed.Step; {
	case step.Action != resource.Replace:
		return nil
	case it.importID != "":
		return fmt.Errorf("importing it would replace it, because of %v; make the properties match the existing object", step.Options.ReplacePaths)
	case it.declared.Options.Protect:
		return fmt.Errorf("it is protected, and would be replaced (%s); set the option protect to false to allow that", step.Reason)
	default:
		return nil
	}
}

// refresh sets the item's prior object from its stored one.
func (p *previewer) refresh(ctx context.Context, it *item) error {
	owner, err := p.owner(it)
	if err != nil {
		return err
	}
	stored := it.stored
	it.prior, err = owner.Upgrade(ctx, stored.Address.Type, objectOf(stored))
	it.upgraded = it.prior.Value
	// A provider whose configuration is not known yet cannot say what exists.
	if err == nil && !p.request.SkipRefresh && !owner.config.HasUnknown() {
		it.prior, err = owner.Read(ctx, stored.Address.Type, it.prior)
	}
	it.prior.Value = it.withSecrets(it.prior.Value, stored.Value)
	p.noteSecrets(it.prior.Value)
	return err
}

// driftOf returns what has changed outside the engine, or nil. Providers turn null into empty freely.
func driftOf(it *item) *plan.Step {
	if it.stored == nil {
		return nil
	}
	drift := &plan.Step{Address: it.id.Address, Action: resource.Update, Options: plan.Options{Deposed: it.id.Deposed}, Values: plan.Fixed(it.upgraded, it.prior.Value)}
	if it.prior.Value.IsNull() {
		drift.Action = resource.Delete
	} else if _, departs := departure(it.upgraded, it.prior.Value, nil); !departs {
		return nil
	}
	return drift
}

func (p *previewer) planRead(ctx context.Context, it *item) error {
	desired, err := p.evaluation.Desire(it.id.Address)
	if err != nil {
		return err
	}
	source, step, err := p.readStep(ctx, it, desired)
	if err != nil {
		return err
	}
	it.previewed = &decision{Subject: pipeline.Subject{Step: step}, origins: desired.Origins}
	switch {
	case step.Properties().HasUnknown() || source.config.HasUnknown():
		step.Reason = ReasonUnknownConfig
	case p.anyOf(p.changing, it.declared.Dependencies):
		step.Reason = ReasonDependency
	default:
		if err := p.gate(ctx, step); err != nil {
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
	p.evaluation.Publish(it.id.Address, value)
	return nil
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
		Address: it.id.Address, Action: resource.Read, Provider: r.describeProvider(it.declared.Provider), Values: plan.Fixed(resource.Null(), config),
		Config: &configuration{r.evaluation, r.steps, it.declared.Name, config, config, desired.Origins},
	}, err
}
