package provider

import (
	"context"
	"errors"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Provider is one configured instance of a provider. Its methods are safe for
// concurrent use. A configuration that is passed in comes from Conform.
type Provider interface {
	// Conform converts inputs to the shape and the types of a schema. Every attribute is present, and null if it is not
	// given; nested blocks are lists, and empty if they are not given. Unknowns keep their Pending, and a set's
	// elements keep their order.
	Conform(ctx context.Context, of Schema, inputs resource.Value) (resource.Value, error)
	// TypeOf returns the type of a schema's values. The provider need not be configured.
	TypeOf(of Schema) (cty.Type, error)
	// Functions returns the provider's own functions, which work until ctx ends. The provider need not be configured. One
	// that refuses its arguments gives a function.ArgError, and any other error means that the call broke. An error may
	// quote the arguments.
	Functions(ctx context.Context) (map[string]function.Function, error)
	// Configure validates and applies the provider's own configuration, once.
	Configure(ctx context.Context, config resource.Value) error
	// Upgrade converts a stored object and its identity to the provider's current schemas.
	Upgrade(ctx context.Context, resourceType string, stored Object) (Object, error)
	// Read returns the object as it is now; its Value is null if it is gone.
	Read(ctx context.Context, resourceType string, prior Object) (Object, error)
	// Import finds an existing object by its id, and reads it.
	Import(ctx context.Context, resourceType, id string) (Object, error)
	// ReadData validates a data source's configuration and reads it. If the
	// configuration has unknowns or deferred is set, it reads nothing, and
	// returns the configuration with every computed attribute unknown.
	ReadData(ctx context.Context, dataType string, config resource.Value, deferred bool) (resource.Value, error)
	// Plan validates a configuration and plans the change to it, which changes
	// nothing. A null prior plans a create, and a null configuration a delete.
	Plan(ctx context.Context, resourceType string, prior Object, config resource.Value) (*Change, error)
	// Apply makes a change that Plan returned, if the permit covers it and its configuration has no unknowns. The
	// returned object is what exists afterwards, even with an error: its Value is null if nothing does, and never has
	// unknowns. If the error is ErrOutcomeUnknown, what exists is not known.
	Apply(ctx context.Context, permit pipeline.Permit, address plan.Address, change *Change) (Object, error)
	// Stop asks the provider to end its running calls soon.
	Stop(ctx context.Context) error
	// Close ends the provider's process.
	Close() error
}

// ErrOutcomeUnknown is the cause when a provider was asked for a change, and gave no answer.
var ErrOutcomeUnknown = errors.New("the provider gave no answer, so the change may or may not have been made")

// Schema names one of a provider's schemas. The zero Schema is that of the provider's own configuration.
type Schema struct {
	// Type is the name of a resource type or, if Data is set, of a data source.
	Type string
	Data bool
}

// Object is a remote object, with the data that its provider needs in later calls. The zero Object stands for one that
// does not exist.
type Object struct {
	Value resource.Value
	// SchemaVersion is the version of the schema that Value follows.
	SchemaVersion int64
	// Private is opaque data that the provider wants back in the next call.
	Private  []byte
	Identity Identity
}

// Change is a planned change to one object.
type Change struct {
	Type   string
	Prior  Object
	Config resource.Value
	// Planned is null for a delete. It has the configuration's unknowns and those that the provider will compute, and a
	// write-only attribute is null. Where a legacy provider only swaps null and empty, it keeps Prior's value.
	Planned resource.Value
	// RequiresReplace are the attributes that change and cannot be updated in place. It is empty for a create or a
	// delete.
	RequiresReplace []resource.Path
	// Private is what the provider wants back at Apply.
	Private []byte
	// Lenient means that the provider uses the legacy type system, whose results need not agree with its plans.
	Lenient bool

	rawPlan rawPlan
}
