package provider

import (
	"context"
	"errors"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/provider/internal/shape"
	"github.com/codeinfra/codeinfra/engine/provider/internal/tfplugin"
	"github.com/codeinfra/codeinfra/engine/provider/internal/wire"
)

// loadedSchemas is a provider's schemas, and where they came from.
type loadedSchemas struct {
	*tfplugin.Schemas
	fromCache bool
}

// loadSchemas uses the cache only for a provider that declares that it works without being asked for its schemas.
func (c *client) loadSchemas(ctx context.Context) error {
	if reply, found := c.cache.load(c.conn.Protocol); found && reply.GetServerCapabilities().GetGetProviderSchemaOptional() {
		c.schemas.Store(&loadedSchemas{Schemas: tfplugin.NewSchemas(reply, c.source, c.conn.Protocol), fromCache: true})
		return nil
	}
	return c.fetchSchemas(ctx)
}

// fetchSchemas asks the provider for its schemas, and caches them.
func (c *client) fetchSchemas(ctx context.Context) error {
	reply := new(wire.SchemasReply)
	if err := c.call(ctx, tfplugin.GetSchemas, &wire.Empty{}, reply); err != nil {
		return err
	}
	reply.Diagnostics = nil
	// The unknown fields describe actions and the like, which the engine does not use.
	reply.ProtoReflect().SetUnknown(nil)
	if err := c.cache.store(c.conn.Protocol, reply); err != nil {
		c.conn.Logf("warning: the schemas of %s are not cached: %v\n", c.source, err)
	}
	c.schemas.Store(&loadedSchemas{Schemas: tfplugin.NewSchemas(reply, c.source, c.conn.Protocol)})
	return nil
}

func (c *client) schema(of Schema) (shape.Schema, error) {
	schema, err := c.schemas.Load().Get(of.Type, of.Data)
	if unknown, ok := errors.AsType[*tfplugin.UnknownTypeError](err); ok {
		return schema, &Diagnostic{Summary: unknown.Summary, Detail: unknown.Hint}
	}
	return schema, err
}

func (c *client) TypeOf(of Schema) (cty.Type, error) {
	schema, err := c.schema(of)
	if err != nil {
		return cty.DynamicPseudoType, err
	}
	return schema.CtyType(), nil
}

func (c *client) Conform(ctx context.Context, of Schema, inputs resource.Value) (resource.Value, error) {
	schema, err := c.schema(of)
	if err != nil {
		return resource.Null(), err
	}
	conformed, problems := schema.Conform(inputs)
	if len(problems) == 0 {
		return conformed, nil
	}
	// The legacy SDK marks a setting as required only while the environment has no default for it, so the cached schema
	// may reflect the environment of another run.
	if of == (Schema{}) && c.schemas.Load().fromCache {
		if err := c.fetchSchemas(ctx); err != nil {
			return resource.Null(), err
		}
		return c.Conform(ctx, of, inputs)
	}
	failures := make([]error, len(problems))
	for i, problem := range problems {
		failures[i] = &Diagnostic{Summary: problem.Summary, Detail: problem.Detail, Path: problem.Path}
	}
	return resource.Null(), errors.Join(failures...)
}
