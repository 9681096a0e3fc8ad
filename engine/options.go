package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// checkOptionPaths refuses a misspelt attribute in an option, which would otherwise do nothing.
func (d *decider) checkOptionPaths(planned resource.Value) error {
	options := d.options
	for _, path := range slices.Concat(options.IgnoreChanges, options.ReplaceOnChanges, options.AdditionalSecretOutputs) {
		if _, exists := path[:1].Get(planned); !exists && !path[0].IsWildcard() {
			var attributes []string
			for name := range planned.Fields() {
				attributes = append(attributes, name)
			}
			return fmt.Errorf("an option names the attribute %q, which %s does not have; %s",
				path[0].Name(), d.id.Address.Type, diag.Suggest(path[0].Name(), attributes))
		}
	}
	return nil
}

// planUpdate plans a change in place, with the ignored attributes as they are now.
func (d *decider) planUpdate(ctx context.Context, config resource.Value) (*provider.Change, error) {
	config = d.withTimeouts(ctx, config)
	if ignored := d.options.IgnoreChanges; len(ignored) > 0 {
		var err error
		if config, err = d.withoutComputed(ctx, withIgnoredFromPrior(ignored, d.prior.Value, config)); err != nil {
			return nil, err
		}
	}
	return d.provider.Plan(ctx, d.id.Address.Type, d.prior, config)
}

// withIgnoredFromPrior returns config with the prior value at each path that ignoreChanges names.
func withIgnoredFromPrior(ignored []resource.Path, prior, config resource.Value) resource.Value {
	for _, pattern := range ignored {
		for _, match := range slices.Concat(pattern.Expand(config), pattern.Expand(prior)) {
			kept, inPrior := match.Path.Get(prior)
			written, inConfig := match.Path.Get(config)
			edit := match.Path.Add
			switch {
			case pattern[0].IsWildcard() && len(pattern) == 1 && written.IsNull() && (kept.IsEmpty() || match.Path[0].Name() == "id"):
				continue
			case inConfig && inPrior:
				edit = match.Path.Set
			case inConfig:
				edit = func(root, _ resource.Value) (resource.Value, error) { return match.Path.Delete(root) }
			}
			// A path that the configuration has no place for, as inside an unknown, is left alone.
			if edited, err := edit(config, kept); err == nil {
				config = edited
			}
		}
	}
	return config
}

// withoutComputed drops what was copied from the prior value and cannot be configured.
func (d *decider) withoutComputed(ctx context.Context, config resource.Value) (resource.Value, error) {
	schema := provider.Schema{Type: d.id.Address.Type}
	conformed, err := d.provider.Conform(ctx, schema, config)
	if err == nil {
		return conformed, nil
	}
	for _, single := range diag.Flatten(err) {
		diagnostic, isDiagnostic := errors.AsType[*provider.Diagnostic](single)
		if !isDiagnostic {
			continue
		}
		if cleared, err := diagnostic.Path.Set(config, resource.Null()); err == nil && len(diagnostic.Path) > 0 {
			config = cleared
		}
	}
	return d.provider.Conform(ctx, schema, config)
}

// withTimeouts passes customTimeouts on to a provider that has limits of its own, which might be shorter.
func (d *decider) withTimeouts(ctx context.Context, config resource.Value) resource.Value {
	if _, hasOwn := config.Field("timeouts"); !hasOwn {
		return config
	}
	for action, limit := range d.options.Timeouts {
		edited, err := resource.Path{resource.Key("timeouts"), resource.Key(string(action))}.Add(config, resource.String(limit.String()))
		if err == nil {
			edited, err = d.provider.Conform(ctx, provider.Schema{Type: d.id.Address.Type}, edited)
		}
		if err == nil { // The provider may have no limit for this action.
			config = edited
		}
	}
	return config
}

// withSecrets marks the additionalSecretOutputs of a value, and the copies of
// its own secrets that the provider has put into other attributes.
func (it *item) withSecrets(v, config resource.Value) resource.Value {
	for _, pattern := range it.options.AdditionalSecretOutputs {
		for _, match := range pattern.Expand(v) {
			if !match.Value.IsNull() {
				v, _ = match.Path.Set(v, match.Value.AsSecret()) // Expand has found the path.
			}
		}
	}
	masker := secret.NewMasker(v, config)
	if masker == nil {
		return v
	}
	var mark func(resource.Segment, resource.Value) resource.Value
	mark = func(_ resource.Segment, v resource.Value) resource.Value {
		if v.Kind() == resource.KindString && masker.Finds(v.Text()) {
			return v.AsSecret()
		}
		return v.MapChildren(mark)
	}
	return mark(resource.Segment{}, v)
}
