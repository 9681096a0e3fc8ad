package terraform

import (
	"runtime"
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/config"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/lazyjson"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// instanceSecrets are the secrets of one instance's prior and planned values.
type instanceSecrets struct {
	// marked are the values that hold a mark of sensitivity.
	marked []resource.Value
	// credentials have no mark, and distinctive are those of them whose copies are masked everywhere.
	credentials, distinctive []resource.Value
}

// noSecrets is shared by most instances.
var noSecrets = &instanceSecrets{}

// collectSecrets adds every secret of the document to the plan, searching the instances on all cores. It runs before
// the outputs are declared, because an output may hold a copy of a secret.
func (b *builder) collectSecrets() {
	var scanning sync.WaitGroup
	for part := range slices.Chunk(b.instances, len(b.instances)/runtime.GOMAXPROCS(0)+1) {
		scanning.Go(func() {
			for _, instance := range part {
				secretsOf(instance)
			}
		})
	}
	scanning.Wait()
	for _, instance := range b.instances {
		found := secretsOf(instance)
		b.plan.Secrets = append(append(b.plan.Secrets, found.marked...), found.distinctive...)
	}
	unmarked := []resource.Value{b.plan.Variables}
	for name, output := range b.state.Outputs {
		if output.Sensitive {
			b.plan.Secrets = append(b.plan.Secrets, output.Value.AsSecret())
		}
		unmarked = append(unmarked, resource.Map(resource.Field{Name: name, Value: output.Value}))
	}
	for _, output := range b.plan.Outputs {
		unmarked = append(unmarked, resource.Map(resource.Field{Name: output.Name, Value: output.After}))
	}
	for _, step := range slices.Concat(b.plan.Providers, b.plan.Declarations) {
		unmarked = append(unmarked, step.Properties())
	}
	b.plan.Secrets = append(b.plan.Secrets, secret.DistinctiveCredentials(unmarked...)...)
}

// secretsOf returns the secrets of an instance that this package has made, searching its values the first time.
func secretsOf(instance *config.Instance) *instanceSecrets {
	switch object := instance.Object.(type) {
	case *values:
		return object.secrets()
	case *predictedValues:
		return object.secrets()
	default:
		return object.(storedObject).found
	}
}

// secretsIn searches values that are decoded whole.
func secretsIn(values ...resource.Value) *instanceSecrets {
	found := instanceSecrets{marked: slices.DeleteFunc(slices.Clone(values), func(v resource.Value) bool { return !v.HasSecret() })}
	if found.credentials = secret.Credentials(values...); len(found.credentials) > 0 {
		found.distinctive = secret.DistinctiveCredentials(values...)
	} else if len(found.marked) == 0 {
		return noSecrets
	}
	return &found
}

// secrets searches the change once. It decodes only the marked attributes, unless a pass over the text finds what may
// be a credential.
func (v *values) secrets() *instanceSecrets {
	v.secretsOnce.Do(func() {
		c := v.change
		if mayHoldCredential(c.After) || c.Before != c.After && mayHoldCredential(c.Before) {
			v.found = secretsIn(v.before(), v.after())
			return
		}
		v.found = noSecrets
		marked := append(v.sensitiveParts(c.Before, c.BeforeSensitive), v.sensitiveParts(c.After, c.AfterSensitive)...)
		if len(marked) > 0 {
			v.found = &instanceSecrets{marked: marked}
		}
	})
	return v.found
}

// IsScanned implements plan.Values.
func (v *values) IsScanned() bool { return true }

// Secrets implements plan.Values. It spares a report from decoding the values to look for secrets.
func (v *values) Secrets() (marked, credentials []resource.Value) {
	v.knownPartsOnce.Do(func() { v.inKnownParts = v.secretsInKnownParts() })
	if len(v.inKnownParts) == 0 {
		return v.secrets().marked, v.secrets().credentials
	}
	return slices.Concat(v.secrets().marked, v.inKnownParts), slices.Concat(v.secrets().credentials, v.inKnownParts)
}

// secretsInKnownParts returns the secrets that only the HCL shows, in attributes that the plan has as unknown.
func (v *values) secretsInKnownParts() (found []resource.Value) {
	for name, marks := range v.change.AfterUnknown.tree().Fields() {
		if !marks.Any(resource.Value.IsTrue) || !v.instance.IsInHCL(name) {
			continue
		}
		planned, _ := v.instance.Step.Attribute(name)
		if planned.IsUnknown() {
			continue
		}
		raw, _ := v.RawAttribute(name)
		known := resource.Map(resource.Field{Name: name, Value: planned})
		found = appendAddedSecrets(append(found, secret.Credentials(known)...), raw, planned)
	}
	return found
}

// appendAddedSecrets appends the parts of planned that hold a secret where raw is unknown.
func appendAddedSecrets(found []resource.Value, raw, planned resource.Value) []resource.Value {
	if raw.IsUnknown() && !planned.IsUnknown() && planned.HasSecret() {
		return append(found, planned)
	}
	for s, part := range raw.Children() {
		plannedPart, _ := resource.Path{s}.Get(planned)
		found = appendAddedSecrets(found, part, plannedPart)
	}
	return found
}

func mayHoldCredential(text lazyjson.Text) bool {
	for name, content := range text.Scalars() {
		if secret.MayHoldCredential(name, content) {
			return true
		}
	}
	return false
}

// sensitiveParts decodes those attributes of text that the marks or the schema call sensitive, in whole or in part.
func (v *values) sensitiveParts(text lazyjson.Text, marks *markTree) []resource.Value {
	hasMarks := marks.holdsTrue()
	if hasMarks && (!text.IsObject() || !marks.appliesByAttribute() || text.Len() > maxIndexedBytes) {
		return []resource.Value{withSchemaMarks(marked(text.Value(), marks, asSecret), v.schema)}
	}
	var parts []resource.Value
	if hasMarks {
		for name, inner := range marks.tree().Fields() {
			if inner.Any(resource.Value.IsTrue) {
				parts = append(parts, asSecret.on(text.Member(name).Value(), inner))
			}
		}
	}
	if v.schema == nil {
		return parts
	}
	for name, member := range text.Members() {
		if a := v.schema.Attribute(name); a != nil && (a.Sensitive || a.Type.HoldsSensitive) {
			if part := withAttributeMarks(member.Value(), a); part.HasSecret() {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// sensitiveSchemas caches the results of sensitiveSchema.
var sensitiveSchemas sync.Map

// sensitiveSchema returns nil unless the catalogue has the type, and it has a sensitive attribute.
func sensitiveSchema(address plan.Address) *catalog.Type {
	key := plan.Address{Type: address.Type, Data: address.Data}
	if known, found := sensitiveSchemas.Load(key); found {
		return known.(*catalog.Type)
	}
	mode := catalog.Resource
	if address.Data {
		mode = catalog.DataSource
	}
	schema, found := catalog.Lookup(mode, address.Type)
	if !found || !schema.HoldsSensitive {
		schema.Type = nil
	}
	sensitiveSchemas.Store(key, schema.Type)
	return schema.Type
}

// withSchemaMarks marks the parts of v that its type, which may be nil, calls sensitive. This is needed because states
// and older plans have only the marks that come from the configuration, or none.
func withSchemaMarks(v resource.Value, t *catalog.Type) resource.Value {
	if t == nil || !t.HoldsSensitive {
		return v
	}
	return v.MapChildren(func(s resource.Segment, child resource.Value) resource.Value {
		if t.Kind == catalog.Object {
			return withAttributeMarks(child, t.Attribute(s.Name()))
		}
		return withSchemaMarks(child, t.Element)
	})
}

func withAttributeMarks(v resource.Value, a *catalog.Attribute) resource.Value {
	switch {
	case a == nil || v.IsEmpty():
		return v
	case a.Sensitive:
		return v.AsSecret()
	default:
		return withSchemaMarks(v, a.Type)
	}
}
