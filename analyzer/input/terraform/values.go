package terraform

import (
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/config"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// values is a change as plan.Values and as a config.Object. It decodes each value when that is first asked for.
type values struct {
	change   *change
	instance *config.Instance
	index    attributeIndex
	// schema is nil unless the type has sensitive attributes.
	schema *catalog.Type

	priorOnce, rawOnce, plannedOnce, secretsOnce sync.Once
	knownPartsOnce                               sync.Once
	// inKnownParts caches secretsInKnownParts.
	inKnownParts        []resource.Value
	prior, raw, planned resource.Value
	found               *instanceSecrets
}

// attachValues gives an instance and its step the values of a change.
func attachValues(instance *config.Instance, c *change) {
	v := &values{change: c, instance: instance, schema: sensitiveSchema(instance.Step.Address)}
	instance.Object, instance.Step.Values = v, v
}

func (v *values) Prior() resource.Value {
	v.priorOnce.Do(func() { v.prior = v.before() })
	return v.prior
}

func (v *values) Raw() resource.Value {
	v.rawOnce.Do(func() { v.raw = v.after() })
	return v.raw
}

func (v *values) Planned() resource.Value {
	v.plannedOnce.Do(func() { v.planned = v.instance.Classify() })
	return v.planned
}

// IsCollection implements config.Object. For an unknown it looks at the sensitivity marks, which keep the value's
// shape.
func (v *values) IsCollection(path resource.Path) bool {
	if len(path) == 0 {
		return false
	}
	attribute, _ := v.RawAttribute(path[0].Name())
	if at, _ := path[1:].Get(attribute); !at.IsUnknown() {
		return at.Kind() == resource.KindList
	}
	marks, _ := path.Get(v.change.AfterSensitive.tree())
	return marks.Kind() == resource.KindList
}

func (v *values) before() resource.Value { return withSchemaMarks(v.change.before(), v.schema) }

func (v *values) after() resource.Value { return withSchemaMarks(v.change.after(), v.schema) }

func (c *change) before() resource.Value {
	return marked(c.Before.Value(), c.BeforeSensitive, asSecret)
}

func (c *change) after() resource.Value {
	return marked(marked(c.After.Value(), c.AfterUnknown, asUnknown), c.AfterSensitive, asSecret)
}
