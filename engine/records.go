package engine

import (
	"maps"
	"reflect"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/compare"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// This file converts between the objects of providers and the records of the state.

// recordRefresh stores, before anything changes, what the preview learnt: the
// refreshed values, the moves, and how the operations that were in flight went.
func (a *applier) recordRefresh() error {
	if len(a.written.Moved) > 0 {
		if err := a.journal.Record(a.written.Change); err != nil {
			return err
		}
	}
	var change state.Change
	refreshed := map[state.ID]bool{}
	for _, it := range slices.Concat(a.proposal.gone, a.proposal.items) {
		if it.stored == nil {
			continue
		}
		now := it.refreshedRecord()
		refreshed[it.stored.ID] = true
		if now.ID != it.stored.ID || now.Value.IsNull() {
			change.Remove = append(change.Remove, it.stored.ID)
		}
		if !now.Value.IsNull() && !sameRecord(now, *it.stored) {
			change.Put = append(change.Put, now)
		}
	}
	if len(change.Remove)+len(change.Put) > 0 {
		if err := a.journal.Record(change); err != nil {
			return err
		}
	}
	for _, operation := range a.proposal.snapshot.InFlight {
		if refreshed[operation.ID] {
			if err := a.journal.Finish(operation, state.Change{}); err != nil {
				return err
			}
		}
	}
	return nil
}

// refreshedRecord is the stored object as the preview found it, at its new address.
func (it *item) refreshedRecord() state.Resource {
	record := withObject(*it.stored, it.prior)
	record.ID, record.ProviderSettings = it.id, it.settings
	return record
}

// withObject returns record with the value, the private data and the identity of object.
func withObject(record state.Resource, object provider.Object) state.Resource {
	record.Value, record.SchemaVersion, record.Private = object.Value, object.SchemaVersion, object.Private
	record.Identity, record.IdentityVersion = object.Identity.Value, object.Identity.Version
	return record
}

func objectOf(record *state.Resource) provider.Object {
	return provider.Object{
		Value: record.Value, SchemaVersion: record.SchemaVersion, Private: record.Private,
		Identity: provider.Identity{Value: record.Identity, Version: record.IdentityVersion},
	}
}

// sameRecord reports whether storing a in place of b would change nothing, secret marks included.
func sameRecord(a, b state.Resource) bool {
	same := compare.Identical(a.Value, b.Value) && a.Identity.Equal(b.Identity) &&
		string(a.Private) == string(b.Private) && slices.Equal(a.Dependencies, b.Dependencies)
	a.Value, a.Identity, a.Private, a.Dependencies = b.Value, b.Identity, b.Private, b.Dependencies
	return same && reflect.DeepEqual(a, b)
}

// recordOf returns the record to store for a declared instance and its object.
func (a *applier) recordOf(it *item, object provider.Object) state.Resource {
	options := it.options
	return withObject(state.Resource{
		ID: it.id, Provider: it.declared.Provider, ProviderSource: a.Plugins[it.declared.Provider].Source,
		Dependencies: a.managedDependencies(it.declared.Name), Parent: it.declared.Parent, DeletedWith: it.declared.DeletedWith,
		Protect: options.Protect, RetainOnDelete: options.RetainOnDelete, DeleteTimeout: options.Timeouts[resource.Delete],
		ProviderSettings: a.progressOf(it).settings,
	}, object)
}

// managedDependencies returns the managed resources that a resource depends on, directly or through data sources. Data sources
// are not stored, so they could not pass an order on to a later delete.
func (r *run) managedDependencies(name string) []string {
	reached := graph.Closure(r.dependencies(name), func(dependency string) []string {
		if r.declared[dependency].Address.Data {
			return r.dependencies(dependency)
		}
		return nil
	})
	return slices.DeleteFunc(slices.Sorted(maps.Keys(reached)), func(dependency string) bool { return r.declared[dependency].Address.Data })
}

// NeedsKey names a resource or an output that has a secret to store, and so needs an encryption key. It returns "" if there is none.
func (p *Proposal) NeedsKey() string {
	for _, it := range p.items {
		if it.previewed.change != nil && state.NeedsKey(it.previewed.change.Planned) || state.NeedsKey(it.prior.Value) {
			return it.id.Address.String()
		}
	}
	for _, output := range p.Plan.Outputs {
		if state.NeedsKey(output.After) {
			return "the output " + output.Name
		}
	}
	return ""
}
