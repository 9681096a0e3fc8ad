package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/providersettings"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// instance is a provider process and its configuration.
type instance struct {
	provider.Provider
	name string
	// inputs are what the program gave, and config the same in the provider's shape.
	inputs, config resource.Value
	configured     bool
	// settingValues are the configuration and the environment, and settings their digests.
	settingValues map[string]resource.Value
	settings      providersettings.Digests
}

// processes are the providers that an engine has started. One is kept from a
// preview to its apply, unless its configuration has changed in between.
type processes struct {
	mutex sync.Mutex
	// current has the latest instance of each provider, by name. all has every process that has to be closed.
	current map[string]*instance
	all     []provider.Provider
	// first has the first process of each provider, by name, which expressions may need before it is configured.
	first map[string]*firstProcess
}

type firstProcess struct {
	// start starts the process on its first call.
	start func() (provider.Provider, error)
	// taken means that an instance has the process, which can be configured only once.
	taken atomic.Bool
}

func (p *processes) firstOf(ctx context.Context, name string, plugin Plugin) *firstProcess {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.first == nil {
		p.first = map[string]*firstProcess{}
	}
	if p.first[name] == nil {
		p.first[name] = &firstProcess{start: sync.OnceValues(func() (provider.Provider, error) { return p.start(ctx, plugin) })}
	}
	return p.first[name]
}

// unconfigured returns a process for a new instance.
func (p *processes) unconfigured(ctx context.Context, name string, plugin Plugin) (provider.Provider, error) {
	if first := p.firstOf(ctx, name, plugin); !first.taken.Swap(true) {
		return first.start()
	}
	return p.start(ctx, plugin)
}

func (p *processes) start(ctx context.Context, plugin Plugin) (provider.Provider, error) {
	started, err := plugin.Start(ctx)
	if err == nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.all = append(p.all, started)
	}
	return started, err
}

// reusable returns the running instance that is configured with these inputs, or nil.
func (p *processes) reusable(name string, inputs resource.Value) *instance {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if known := p.current[name]; known != nil && known.configured && !inputs.HasUnknown() && known.inputs.Equal(inputs) {
		return known
	}
	return nil
}

func (p *processes) add(name string, started *instance) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.current == nil {
		p.current = map[string]*instance{}
	}
	p.current[name] = started
}

// stop asks every provider to end its running calls, and does not wait. A call that goes on is still awaited by its step.
func (p *processes) stop(ctx context.Context) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, running := range p.all {
		go func() { _ = running.Stop(ctx) }()
	}
}

func (p *processes) close() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var errs []error
	for _, running := range p.all {
		errs = append(errs, running.Close())
	}
	p.current, p.all, p.first = nil, nil, nil
	return errors.Join(errs...)
}

// configure starts a provider and, if the policies allow it, configures it. An error is noted here, once. The steps that need the
// provider get errStopped.
func (r *run) configure(ctx context.Context, declared *program.Provider) (*instance, error) {
	configured, err := r.startConfigured(context.WithoutCancel(ctx), declared)
	if err == nil {
		return configured, nil
	}
	if _, located := errors.AsType[*diag.Error](err); !located {
		err = fmt.Errorf("provider %s: %w", declared.Name, err)
	}
	r.noteError(err)
	return nil, errStopped
}

func (r *run) startConfigured(ctx context.Context, declared *program.Provider) (*instance, error) {
	inputs, err := r.evaluation.ProviderConfig(declared.Name)
	if err != nil {
		return nil, err
	}
	r.noteSecrets(inputs)
	plugin, p := r.Plugins[declared.Name], r.processes.reusable(declared.Name, inputs)
	if p == nil {
		p = &instance{name: declared.Name, inputs: inputs}
		if p.Provider, err = r.processes.unconfigured(ctx, declared.Name, plugin); err != nil {
			return nil, err
		}
		r.processes.add(declared.Name, p)
		if p.config, err = p.Conform(ctx, provider.Schema{}, inputs); err != nil {
			return nil, err
		}
		p.settingValues = providersettings.Values(path.Base(plugin.Source), p.config, os.Environ())
		p.settings = providersettings.Of(p.settingValues)
	}
	version := resource.Null()
	if plugin.Version != "" {
		version = resource.String(plugin.Version)
	}
	step := plan.NewProviderStep(localName(declared.Name), r.describeProvider(declared.Name), version, p.config).
		WithVersionConstraint(resource.String(declared.Version))
	step.Address.Module = declared.Module
	r.noteSecrets(step.Properties())
	r.mutex.Lock()
	r.providerSteps = append(r.providerSteps, step)
	r.mutex.Unlock()
	if err := r.judgeUnchanging(ctx, step); err != nil || p.configured {
		return p, err
	}
	err = p.Configure(ctx, p.config)
	p.configured = err == nil
	return p, err
}

// describeProvider returns a provider as policies see it. An instance that is not named after its provider has an alias.
func (e *Engine) describeProvider(name string) plan.Provider {
	described := plan.Provider{Source: e.Plugins[name].Source, Name: path.Base(e.Plugins[name].Source)}
	if local := localName(name); local != described.Name {
		described.Alias = local
	}
	return described
}

// localName returns a provider's name in the file that declares it.
func localName(name string) string { return name[strings.LastIndex(name, ".")+1:] }

// ownerOf returns the name of the provider that manages an object now: the one
// that made it or, if that is no longer declared, the one that its resource has.
func (r *run) ownerOf(stored *state.Resource, declared *program.Resource) (string, error) {
	candidates := []string{stored.Provider}
	if declared = cmp.Or(declared, r.declarationOf(stored)); declared != nil {
		candidates = append(candidates, declared.Provider)
	}
	for _, name := range candidates {
		if plugin, found := r.Plugins[name]; found && path.Base(plugin.Source) == path.Base(stored.ProviderSource) {
			return name, nil
		}
	}
	return "", fmt.Errorf("it was made by the provider %q (%s), which the program no longer declares; "+
		"declare it again until its resources are deleted",
		stored.Provider, stored.ProviderSource)
}

// followFormerProviders makes a resource that has changed its provider wait for what the former one's configuration refers to.
// That provider still has to read and delete the old object, and it is configured only once.
func (r *run) followFormerProviders() {
	madeBy := map[string]map[string]bool{}
	for _, stored := range r.written.Snapshot.Resources {
		if madeBy[stored.Provider] == nil {
			madeBy[stored.Provider] = map[string]bool{}
		}
		madeBy[stored.Provider][program.NameOf(stored.Address)] = true
	}
	for _, former := range r.Program.Describe().Providers {
		if len(former.Dependencies) == 0 {
			continue
		}
		isItsObject := func(name string) bool { return madeBy[former.Name][name] }
		var leaving []string
		for _, declared := range r.Program.Describe().Resources {
			if declared.Provider != former.Name && slices.ContainsFunc(storedNames(declared), isItsObject) {
				leaving = append(leaving, declared.Name)
			}
		}
		for _, dependency := range former.Dependencies {
			r.follow(leaving, dependency)
		}
	}
}

// storedNames returns the names under which the state may have a resource's objects: its own, and those of its aliases.
func storedNames(declared *program.Resource) []string {
	names := []string{declared.Name}
	for _, alias := range slices.AppendSeq(slices.Clone(declared.Aliases), maps.Values(declared.InstanceAliases)) {
		earlier := declared.Address
		earlier.Name = alias.Name
		names = append(names, program.NameOf(earlier))
	}
	return names
}

// owner returns the configured provider of an item's stored object or, if there is none, of its declaration.
func (r *run) owner(it *item) (*instance, error) {
	if it.stored == nil {
		return r.instances[it.declared.Provider]()
	}
	name, err := r.ownerOf(it.stored, it.declared)
	if err != nil {
		return nil, err
	}
	return r.instances[name]()
}
