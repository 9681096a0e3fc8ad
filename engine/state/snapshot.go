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
	Value resource.Value
	// SchemaVersion is the version of the provider's schema that Value follows.
	SchemaVersion int64
	// Private is the provider's opaque data. It is encrypted at rest whenever the state has a secret.
	Private []byte
	// Identity is the provider's resource identity: a map, or null if there is none.
	// It is encrypted at rest whenever Value has a secret, since it may be made from that.
	Identity        resource.Value
	IdentityVersion int64
	// ProviderSettings has, by name, a short digest of each setting that the provider had when it last found the
	// object. It is nil if they were not recorded.
	ProviderSettings map[string]string
	// Dependencies are the resources that it was last deployed after. Like Parent and DeletedWith, each is an address without any
	// instance key, such as "module.site.aws_s3_bucket.pages".
	Dependencies []string
	// Parent is the parent resource, or empty.
	Parent string
	// DeletedWith names a resource whose delete takes this one with it.
	DeletedWith string
	// Protect, RetainOnDelete and DeleteTimeout keep the program's options, so that they still apply once the program
	// no longer declares the resource.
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

// Change is an atomic edit to a state.
type Change struct {
	// Remove is applied before Put.
	Remove []ID
	Put    []Resource
	// Outputs, if not null, replaces the outputs.
	Outputs resource.Value
}

// Journal is a state that is locked for writing. It is safe for concurrent use. When a call returns nil, its entry is
// on stable storage. After a call fails to write, all later calls fail. A call that is refused, because it is invalid
// or has a secret and no key, has no effect.
type Journal interface {
	// Snapshot returns the state with every change so far.
	Snapshot() *Snapshot
	// Begin records that an operation is about to start. An object has at most one in flight.
	Begin(Operation) error
	// Finish records that an operation has ended, together with what it changed, which may be nothing.
	Finish(Operation, Change) error
	// Record makes a change that involves no provider call.
	Record(Change) error
}
