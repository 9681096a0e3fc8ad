package plugin

import (
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/plugin/internal/wire"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// maxAttributes is how many attributes of a type are sent by name. Past that, the whole value is sent.
const maxAttributes = 16

// selection is some of the top-level attributes of a planned value, or the whole.
type selection struct {
	attributes []string
	whole      bool
}

// selectionAt returns the least selection that has a path.
func selectionAt(path resource.Path) selection {
	if len(path) == 0 {
		return selection{whole: true}
	}
	return selection{attributes: []string{path[0].Name()}}
}

// selectFrom returns the selected part of a step's planned value. It returns the whole, with partial false, if the value
// is secret, open or not a map, since single attributes would not show that.
func (s selection) selectFrom(step *plan.Step) (planned resource.Value, partial bool) {
	if s.whole || step.Action.Removes() || step.LacksSchema() {
		return step.Values.Planned(), false
	}
	var fields []resource.Field
	for _, name := range s.attributes {
		around := step.Around(resource.Path{resource.Key(name)})
		if around.IsSecret() || around.Kind() != resource.KindMap && !around.IsNull() {
			return step.Values.Planned(), false
		}
		if value, found := around.Field(name); found {
			fields = append(fields, resource.Field{Name: name, Value: value})
		}
	}
	return resource.Map(fields...), true
}

// historyKey keeps apart what resource policies and stack policies read of a type.
type historyKey struct {
	method       wire.Call_Method
	resourceType string
}

// readHistory is the attributes that a pack has asked for. Later steps are sent with those, which saves round
// trips, and the host need not decode the others. It changes no verdict, and is safe for concurrent use.
type readHistory struct {
	mu    sync.Mutex
	byKey map[historyKey]selection
}

func (h *readHistory) of(key historyKey) selection {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.byKey[key]
}

func (h *readHistory) add(key historyKey, asked selection) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.byKey == nil {
		h.byKey = map[historyKey]selection{}
	}
	known := h.byKey[key]
	attributes := slices.Concat(known.attributes, asked.attributes)
	slices.Sort(attributes)
	if attributes = slices.Compact(attributes); known.whole || asked.whole || len(attributes) > maxAttributes {
		h.byKey[key] = selection{whole: true}
	} else {
		h.byKey[key] = selection{attributes: attributes}
	}
}
