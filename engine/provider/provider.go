// Package provider drives unmodified Terraform and OpenTofu provider binaries,
// over plugin protocols 5 and 6.
//
// Values cross this package's edge as resource.Value. Every value that it
// returns has its secret marks: those of the schema, those of the configuration
// that it was computed from, and those of the prior value. Sets are lists.
package provider

import (
	"context"
	"errors"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Provider is one configured instance of a provider. Its methods are safe for
// concurrent use. A configuration that is passed in comes from Conform.
type Provider interface {
	// Conform gives inputs the shape and the types of a schema: every attribute
	// is there, null if not given; nested blocks are lists, empty if not given.
	// Unknowns keep their Pending, and the order of a set's elements is kept.
	Conform(ctx context.Context, of Schema, inputs resource.Value) (resource.Value, error)
	// Configure validates and applies the provider's own configuration, once.
	Configure(ctx context.Context, config resource.Value) error
	// Upgrade brings a stored object and its identity to the provider's current schemas.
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
	// Apply makes a change that Plan returned, if the permit covers it and its
	// configuration has no unknowns. The object is what exists afterwards, even
	// with an error: its Value is null if nothing does, and never has unknowns.
	// Only an error that is ErrOutcomeUnknown leaves that open.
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
	Type string
	Data bool
}

// Object is a remote object, with what its provider needs to be told about it.
// The zero Object does not exist.
type Object struct {
	Value         resource.Value
	SchemaVersion int64
	Private       []byte
	Identity      Identity
}

// Change is a planned change to one object.
type Change struct {
	Type   string
	Prior  Object
	Config resource.Value
	// Planned is null for a delete. Both kinds of unknown are in it, and a
	// write-only attribute is null. Where it differs from Prior only as a legacy
	// provider's null and empty do, it is Prior's value.
	Planned resource.Value
	// RequiresReplace are the attributes that change and cannot be updated. It is empty without a prior.
	RequiresReplace []resource.Path
	// Private is what the provider wants back at Apply.
	Private []byte
	// Lenient means that the provider has the legacy type system, whose plans and results need not agree.
	Lenient bool

	answer answer
}

// Diagnostic is an error from a provider, or about a configuration for it.
// Several travel together through errors.Join.
type Diagnostic struct {
	Summary string
	Detail  string
	// Path leads to the attribute; it may be empty.
	Path resource.Path
}

func (d *Diagnostic) Error() string {
	text := d.Summary
	if len(d.Path) > 0 {
		text = d.Path.String() + ": " + text
	}
	if d.Detail != "" {
		text += ": " + d.Detail
	}
	return text
}
