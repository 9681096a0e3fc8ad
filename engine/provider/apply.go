package provider

import (
	"context"
	"errors"
	"fmt"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/provider/internal/shape"
	"github.com/codeinfra/codeinfra/engine/provider/internal/tfplugin"
	"github.com/codeinfra/codeinfra/engine/provider/internal/wire"
)

func (c *client) Apply(ctx context.Context, permit pipeline.Permit, address plan.Address, change *Change) (Object, error) {
	if err := tfplugin.CheckPermit(permit, address, change.Type, change.Prior.Value, change.Planned); err != nil {
		return change.Prior, err
	}
	schema, err := c.configuredSchema(Schema{Type: change.Type})
	if err != nil {
		return change.Prior, err
	}
	request, err := applyRequest(schema, change)
	if err == nil {
		err = c.checkReadyToApply(ctx, change)
	}
	if err == nil {
		request.PlannedIdentity, err = c.plannedIdentity(ctx, change)
	}
	if err != nil {
		return change.Prior, err
	}
	var reply wire.ApplyReply
	if err := c.invoke(ctx, tfplugin.ApplyChange, request, &reply, change.Config, change.Planned, change.Prior.Value); err != nil {
		return change.Prior, fmt.Errorf("%w: %w", ErrOutcomeUnknown, err)
	}
	object, err := c.applyResult(schema, change, &reply)
	if object.Value.IsNull() {
		return object, err
	}
	// The object exists whatever is wrong with its identity, and must be returned.
	identity, identityErr := c.decodeIdentity(ctx, change.Type, reply.GetNewIdentity(), change.Prior.Identity)
	object.Identity = identity
	return object, errors.Join(err, identityErr)
}

// checkReadyToApply detects failures before the call is sent, while it is still certain that nothing has changed.
func (c *client) checkReadyToApply(ctx context.Context, change *Change) error {
	switch {
	// A provider would silently drop an unknown value.
	case change.Config.HasUnknown():
		return errors.New("the configuration has values that are not known yet; plan again once they are")
	case c.conn.Config.Load().HasUnknown():
		return errors.New("the provider's configuration has values that are not known yet")
	case c.conn.HasExited():
		return c.conn.ExitError()
	default:
		return ctx.Err()
	}
}

func applyRequest(schema shape.Schema, change *Change) (*wire.ApplyCall, error) {
	prior, priorErr := schema.Encode(change.Prior.Value)
	config, configErr := schema.Encode(change.Config)
	// The permit covers Planned, so the provider's own encoding may be sent only if Planned has not been changed since.
	planned, plannedErr := change.rawPlan.encoded, error(nil)
	if isMissing(planned) || !change.rawPlan.value.Equal(change.Planned) {
		planned, plannedErr = schema.Encode(change.Planned)
	}
	request := &wire.ApplyCall{
		TypeName:       change.Type,
		PriorState:     prior,
		PlannedState:   planned,
		Config:         config,
		PlannedPrivate: change.Private,
	}
	return request, errors.Join(priorErr, configErr, plannedErr)
}

// applyResult returns the object that exists according to the reply, and the errors of the provider and of its result.
func (c *client) applyResult(schema shape.Schema, change *Change, reply *wire.ApplyReply) (Object, error) {
	raw, err := schema.Decode(reply.GetNewState())
	v := schema.Order(schema.WithoutUnknowns(raw), change.Planned)
	v = markState(schema, schema.Inherit(schema.Inherit(v, change.Config), change.Planned), change.Prior.Value)
	if c.source == tfplugin.BuiltinSource {
		v = tfplugin.WithSecretOutput(v)
	}
	failure := c.reportDiagnostics(reply.GetDiagnostics(), change.Config, change.Planned, change.Prior.Value, v)
	object := Object{Value: v, SchemaVersion: schema.Version, Private: reply.GetPrivate()}
	switch deleting := change.Planned.IsNull(); {
	case err != nil:
		return change.Prior, errors.Join(fmt.Errorf("%w: %w", ErrOutcomeUnknown, err), failure)
	case v.IsNull() && failure != nil:
		return change.Prior, failure
	case v.IsNull() && deleting:
		return Object{}, nil
	case v.IsNull():
		return change.Prior, errors.New("the provider reported success, but returned no object")
	case failure != nil:
		return object, failure
	case deleting:
		return object, errors.New("the provider reported success, but the object still exists")
	case change.Lenient || reply.GetLegacyTypeSystem():
		return object, nil
	}
	return object, errors.Join(
		protocolViolations("the provider left a value unknown after apply", unknownPaths(raw, nil), v),
		protocolViolations("the provider's result contradicts its plan", schema.CheckResult(v, change.Planned), v))
}

// unknownPaths returns the path of each unknown in v, which is at the path at.
func unknownPaths(v resource.Value, at resource.Path) []resource.Path {
	if v.IsUnknown() {
		return []resource.Path{at}
	}
	var paths []resource.Path
	for s, child := range v.Children() {
		if child.HasUnknown() {
			paths = append(paths, unknownPaths(child, at.Append(s))...)
		}
	}
	return paths
}
