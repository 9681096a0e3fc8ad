// Package state stores what a stack has deployed: a snapshot, and a journal of
// what has happened since. An intent is journalled before a provider is called
// and its result after, so that a crash at any point leaves every object either
// tracked or named as in flight.
package state

import (
	"cmp"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Snapshot is a stack's state at one moment.
type Snapshot struct {
	Project, Stack string
	// Lineage identifies the stack's history; it is empty before the first write.
	Lineage string
	// Serial grows with every change.
	Serial uint64
	// Resources are sorted by address, and then by deposed key.
	Resources []Resource
	// Outputs is a map.
	Outputs resource.Value
	// InFlight are the operations that began and have no result.
	InFlight []Operation
}

// ID names one object in a state.
type ID struct {
	Address plan.Address
	// Deposed is not empty for an object that has been replaced and not deleted yet.
	Deposed string
}

// Label returns the address, with the deposed key if there is one.
func (id ID) Label() string {
	if id.Deposed == "" {
		return id.Address.String()
	}
	return id.Address.String() + " (deposed " + id.Deposed + ")"
}

// Compare gives the order of a snapshot's resources.
func (id ID) Compare(other ID) int {
	return cmp.Or(cmp.Compare(id.Address.String(), other.Address.String()), cmp.Compare(id.Deposed, other.Deposed))
}

// Resource is one object that a stack manages.
type Resource struct {
	ID
	// Provider is the provider's name in the program, and ProviderSource its full address.
	Provider, ProviderSource string
	// Value has no unknowns. Its secrets are encrypted at rest.
	Value         resource.Value
	SchemaVersion int64
	Private       []byte
	// Identity is the provider's resource identity: a map, or null if there is none.
	// It is encrypted at rest whenever Value has a secret, since it may be made from that.
	Identity        resource.Value
	IdentityVersion int64
	// ProviderSettings has a short digest of each setting that its provider had when it
	// last found the object, by the setting's name. It is nil if they were not recorded.
	ProviderSettings map[string]string
	// Dependencies are the names of the resources that it was last deployed after.
	Dependencies []string
	Parent       string
	// DeletedWith names a resource whose delete takes this one with it.
	DeletedWith    string
	Protect        bool
	RetainOnDelete bool
	// DeleteTimeout is 0 for none.
	DeleteTimeout time.Duration
	// Tainted means that its create failed half-way, so it has to be replaced.
	Tainted bool
}

// Operation is a call that changes an object.
type Operation struct {
	ID
	// Action is Create, Update or Delete.
	Action resource.Action
}

// Change is an edit to a state, which happens whole or not at all.
type Change struct {
	// Remove goes before Put.
	Remove []ID
	Put    []Resource
	// Outputs, if not null, replaces the outputs.
	Outputs resource.Value
}

// Journal is a state that is locked for writing. It is safe for concurrent use.
// A call that returns nil has reached stable storage; after one that fails to write, all fail.
// A call that is refused, because it is invalid or has a secret and no key, has no effect at all.
type Journal interface {
	// Snapshot returns the state with every change so far.
	Snapshot() *Snapshot
	// Begin records that an operation is about to start. An object has at most one in flight.
	Begin(Operation) error
	// Finish records that an operation has ended, together with what it changed, which may be nothing.
	Finish(Operation, Change) error
	// Record makes a change that no provider call goes with.
	Record(Change) error
}
