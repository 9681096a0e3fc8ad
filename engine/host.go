package engine

import (
	"context"
	"fmt"
	"sync"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/codeinfra/codeinfra/engine/provider"
)

// host is the program.Host of one run. It asks a provider's first process, whether or not that is configured yet.
type host struct {
	run *run
	// started and functions have an entry for each provider, by name, which does its work on first use.
	started   map[string]func() (provider.Provider, error)
	functions map[string]func() (map[string]function.Function, error)
	// types maps a resource's name to its cty.Type.
	types sync.Map
}

func newHost(ctx context.Context, r *run) *host {
	h := &host{
		run: r, started: map[string]func() (provider.Provider, error){},
		functions: map[string]func() (map[string]function.Function, error){},
	}
	for name, plugin := range r.Plugins {
		h.started[name] = func() (provider.Provider, error) {
			p, err := r.processes.firstOf(context.WithoutCancel(ctx), name, plugin).start()
			if err != nil {
				return nil, fmt.Errorf("provider %s: %w", name, err)
			}
			return p, nil
		}
		h.functions[name] = sync.OnceValues(func() (map[string]function.Function, error) {
			p, err := h.started[name]()
			if err != nil {
				return nil, err
			}
			return p.Functions(ctx)
		})
	}
	return h
}

func (h *host) Functions(name string) (map[string]function.Function, error) {
	if h.functions[name] == nil {
		return nil, fmt.Errorf("the program has no provider %s", name)
	}
	return h.functions[name]()
}

func (h *host) TypeOf(name string) cty.Type {
	if t, found := h.types.Load(name); found {
		return t.(cty.Type)
	}
	declared := h.run.declared[name]
	if declared == nil || h.started[declared.Provider] == nil {
		return cty.DynamicPseudoType
	}
	p, err := h.started[declared.Provider]()
	if !h.run.noteError(err) {
		return cty.DynamicPseudoType
	}
	t, err := p.TypeOf(provider.Schema{Type: declared.Address.Type, Data: declared.Address.Data})
	if err != nil { // The resource's own step reports it, with its position.
		return cty.DynamicPseudoType
	}
	h.types.Store(name, t)
	return t
}
