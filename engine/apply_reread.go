package engine

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/parallel"
	"github.com/codeinfra/codeinfra/engine/state"
)

// rereadOwners refreshes each resource that a changed one depends on and is named after, such as a bucket after its versioning.
// Providers copy such a resource into its owner, and the next preview would show the copy as drift.
func (a *applier) rereadOwners(ctx context.Context) bool {
	names := map[string]bool{}
	for _, it := range a.proposal.items {
		if action := a.progressOf(it).step.Action; action == resource.NoOp || action == resource.Read {
			continue
		}
		for _, name := range dependenciesOf(it) {
			if owner := a.declared[name]; owner != nil && !owner.Address.Data && isNamedAfter(it.id.Address.Type, owner.Address.Type) {
				names[name] = true
			}
		}
	}
	if len(names) == 0 {
		return true
	}
	stored := map[state.ID]state.Resource{}
	for _, record := range a.journal.Snapshot().Resources {
		stored[record.ID] = record
	}
	return parallel.All(slices.Collect(maps.Keys(names)), func(name string) bool {
		return parallel.All(a.byName[name], func(it *item) bool {
			return a.inSlot(ctx, it, func() error { return a.reread(it, stored[it.id]) })
		})
	})
}

func dependenciesOf(it *item) []string {
	if it.declared != nil {
		return it.declared.Dependencies
	}
	return it.stored.Dependencies
}

// isNamedAfter reports whether a type is named after another, as aws_vpc_security_group_ingress_rule is after aws_security_group.
func isNamedAfter(kind, ownerKind string) bool {
	_, noun, _ := strings.Cut(ownerKind, "_")
	return strings.Contains(kind, "_"+noun+"_")
}

func (a *applier) reread(it *item, record state.Resource) error {
	owner, err := a.instances[it.declared.Provider]()
	if err != nil {
		return err
	}
	now, err := owner.Read(a.callContext, it.id.Address.Type, objectOf(&record))
	if err != nil || now.Value.IsNull() { // A new object may not be visible yet, and must not be forgotten for that.
		return err
	}
	now.Value = it.withSecrets(now.Value, record.Value)
	a.noteSecrets(now.Value)
	a.evaluation.Publish(it.id.Address, now.Value)
	return a.journal.Record(state.Change{Put: []state.Resource{withObject(record, now)}})
}
