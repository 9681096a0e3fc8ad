package terraform

import (
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/lazyjson"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// maxIndexedBytes is the length of a resource's text up to which each read of an attribute decodes just that attribute.
// A larger resource is decoded whole and once, so that many reads of it take linear time.
const maxIndexedBytes = 8 << 10

// attributeIndex finds one attribute in the text of a planned value.
type attributeIndex struct {
	once sync.Once
	// usable is false if the value has to be decoded whole.
	usable bool
	after  lazyjson.Index
}

func (x *attributeIndex) build(c *change) {
	isSmall := c.After.IsObject() && c.After.Len() <= maxIndexedBytes
	if isSmall && c.AfterUnknown.appliesByAttribute() && c.AfterSensitive.appliesByAttribute() {
		x.after, x.usable = c.After.Index()
	}
}

// HasParts implements plan.Values.
func (v *values) HasParts() bool {
	v.index.once.Do(func() { v.index.build(v.change) })
	return v.index.usable
}

// RawAttribute implements config.Object.
func (v *values) RawAttribute(name string) (resource.Value, bool) {
	if !v.HasParts() {
		return resource.Path{resource.Key(name)}.Get(v.Raw())
	}
	text := v.index.after.Member(name)
	raw := markedAttribute(name, text.Value(), v.change.AfterUnknown, asUnknown)
	raw = markedAttribute(name, raw, v.change.AfterSensitive, asSecret)
	if v.schema != nil {
		raw = withAttributeMarks(raw, v.schema.Attribute(name))
	}
	return raw, text.Exists() || !raw.IsNull()
}

// PlannedAttribute implements plan.Values. It decodes the whole value only if the attribute cannot be classified alone.
func (v *values) PlannedAttribute(name string) (resource.Value, bool) {
	raw, found := v.RawAttribute(name)
	if planned, alone := v.instance.ClassifyAttribute(name, raw); alone {
		return planned, found
	}
	return v.Planned().Field(name)
}

// PlannedStrings implements plan.Values. It spares the link index from decoding every resource.
func (v *values) PlannedStrings(attributes []string) (found []string, ok bool) {
	for name, text := range v.change.After.Members() {
		if slices.Contains(attributes, name) {
			if s := text.Value(); s.Kind() == resource.KindString && !s.IsEmpty() {
				found = append(found, s.Text())
			}
		}
	}
	return found, true
}
