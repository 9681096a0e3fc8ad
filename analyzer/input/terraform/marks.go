package terraform

import (
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/lazyjson"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// markTree has the shape of a value, with true at the parts that are unknown or sensitive. A nil tree is an absent one.
type markTree struct {
	mayHoldTrue bool
	decoded     func() resource.Value
}

// sharingMarks returns the option with which a document's trees are decoded. Resources of one type mostly have the same
// trees, so equal ones are kept, and decoded, only once.
func sharingMarks() json.Options {
	byText := map[string]*markTree{}
	return json.WithUnmarshalers(json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, into **markTree) error {
		value, err := decoder.ReadValue()
		if *into = byText[string(value)]; err == nil && *into == nil {
			text := lazyjson.TextOf(value)
			*into = &markTree{text.MayHoldTrue(), sync.OnceValue(text.Value)}
			byText[text.String()] = *into
		}
		return err
	}))
}

// holdsTrue reports false only if nothing is marked.
func (t *markTree) holdsTrue() bool { return t != nil && t.mayHoldTrue }

func (t *markTree) tree() resource.Value {
	if t == nil {
		return resource.Null()
	}
	return t.decoded()
}

// appliesByAttribute reports whether each attribute can be marked alone. A mark that is no object applies to the whole resource.
func (t *markTree) appliesByAttribute() bool {
	return !t.holdsTrue() || t.tree().Kind() == resource.KindMap
}

// markedAttribute is marked for the value of one attribute.
func markedAttribute(name string, v resource.Value, marks *markTree, m mark) resource.Value {
	if !marks.holdsTrue() {
		return v
	}
	inner, _ := marks.tree().Field(name)
	return m.on(v, inner)
}

// mark is what a `true` in a tree of marks does to the value in its place.
type mark struct {
	apply func(resource.Value) resource.Value
	// creates means that the value may be left out of the data, as unknowns are.
	creates bool
}

var (
	bareUnknown = resource.Unknown(resource.Pending{})
	asUnknown   = mark{apply: func(resource.Value) resource.Value { return bareUnknown }, creates: true}
	asSecret    = mark{apply: resource.Value.AsSecret}
)

// marked returns v with m applied wherever the tree of marks has true.
func marked(v resource.Value, marks *markTree, m mark) resource.Value {
	if !marks.holdsTrue() {
		return v
	}
	return m.on(v, marks.tree())
}

// on is marked for a tree of marks that is decoded already.
func (m mark) on(v, marks resource.Value) resource.Value {
	switch {
	case marks.IsTrue():
		return m.apply(v)
	case !marks.Any(resource.Value.IsTrue):
		return v
	case v.Kind() != marks.Kind() && (!v.IsNull() || !m.creates):
		return m.apply(v) // The marks do not fit the value, so they apply to all of it.
	case marks.Kind() == resource.KindList:
		length := v.Len()
		if m.creates {
			length = max(length, marks.Len())
		}
		items := make([]resource.Value, length)
		for i := range items {
			item, _ := v.Item(i)
			inner, _ := marks.Item(i)
			items[i] = m.on(item, inner)
		}
		return resource.List(items...)
	default:
		return m.onFields(v, marks)
	}
}

// onFields merges two sorted lists of fields, so that the result needs no sorting.
func (m mark) onFields(v, marks resource.Value) resource.Value {
	var absent []resource.Field
	for name, inner := range marks.Fields() {
		if _, present := v.Field(name); !present && m.creates && inner.Any(resource.Value.IsTrue) {
			absent = append(absent, resource.Field{Name: name, Value: m.on(resource.Null(), inner)})
		}
	}
	fields := make([]resource.Field, 0, v.Len()+len(absent))
	for name, field := range v.Fields() {
		for len(absent) > 0 && absent[0].Name < name {
			fields, absent = append(fields, absent[0]), absent[1:]
		}
		inner, _ := marks.Field(name)
		fields = append(fields, resource.Field{Name: name, Value: m.on(field, inner)})
	}
	return resource.Map(append(fields, absent...)...)
}
