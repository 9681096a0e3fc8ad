package program

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// maxInstances turns a mistaken count into an error before it takes all memory.
const maxInstances = 1_000_000

// expansion is the instances of a resource with count or forEach.
type expansion struct {
	keys []resource.Segment
	// variables holds the value of count or each, by the instance's Key.
	variables map[string]cty.Value
	// version is that of the dependencies which variables and shared rest on.
	version int64
	shared  sharedValues
}

func (x *expansion) add(key resource.Segment, variable map[string]cty.Value) {
	x.keys, x.variables[instanceKey(key)] = append(x.keys, key), cty.ObjectVal(variable)
}

func expand(d *declaration, s scope) (*expansion, *diag.Error) {
	x := &expansion{variables: map[string]cty.Value{}}
	t, fill := d.count, x.fillCount
	if t == nil {
		t, fill = d.forEach, x.fillEach
	}
	if t == nil {
		return x, nil
	}
	v, fault := s.term(t)
	if fault != nil {
		return nil, fault
	}
	if problem := fill(v); problem != nil {
		return nil, problem.at(t.node.Position())
	}
	return x, nil
}

func (x *expansion) fillCount(v cty.Value) *failure {
	if problem := mustBeVisible("count", v); problem != nil {
		return problem
	}
	n, problem := wholeNumber(v)
	if problem != nil || n < 0 || n > maxInstances {
		return failf("count must be a whole number from 0 to %d", maxInstances)
	}
	for i := range n {
		x.add(resource.Index(i), map[string]cty.Value{"index": cty.NumberIntVal(int64(i))})
	}
	return nil
}

func (x *expansion) fillEach(v cty.Value) *failure {
	if problem := mustBeVisible("forEach", v); problem != nil {
		return problem
	}
	if !isList(v) && !isMap(v) {
		return failf("forEach must be a map or a list of strings, and is %s", kindOf(v))
	}
	for key, value := range bare(v).Elements() {
		if isList(v) {
			if problem := mustBeVisible("an item of forEach", value); problem != nil {
				return problem
			}
			if key = value; key.IsNull() || key.Type() != cty.String {
				return failf("forEach must be a map or a list of strings, and has %s in it", kindOf(key))
			}
		}
		segment := resource.Key(key.AsString())
		if _, repeated := x.variables[instanceKey(segment)]; repeated {
			return failf("forEach has %q twice", key.AsString()).withHint("use distinct()")
		}
		x.add(segment, map[string]cty.Value{"key": key, "value": value})
	}
	slices.SortFunc(x.keys, func(a, b resource.Segment) int { return strings.Compare(a.Name(), b.Name()) })
	return nil
}

// mustBeVisible refuses an unknown or a secret, for a value that a preview has to show.
func mustBeVisible(what string, v cty.Value) *failure {
	switch {
	case !v.IsKnown():
		return notKnown(what, v)
	case isSecret(v):
		return failf("%s cannot be secret, since it is shown", what).withHint("use nonsensitive() if it may be")
	default:
		return nil
	}
}

func notKnown(what string, v cty.Value) *failure {
	const mostNamed = 3
	var names []string
	sources := taintOf(v).sources
	for _, source := range sources[:min(len(sources), mostNamed)] {
		names = append(names, source.String())
	}
	return failf("%s is not known until apply: it waits for %s", what, strings.Join(names, ", ")).
		withHint("take it from config, or deploy what it waits for first")
}

// instances is what one evaluation knows of one resource.
type instances struct {
	*declaration
	mutex     sync.Mutex
	expansion *expansion
	published map[string]resource.Value
	// whole is what a reference sees, or nil. It is built when it is first needed.
	whole *cty.Value
	// version grows whenever whole changes.
	version atomic.Int64
	// current is the expansion with its values brought up to date.
	current atomic.Pointer[expansion]
}

func (n *instances) setExpansion(x *expansion) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.expansion, n.whole = x, nil
	n.version.Add(1)
	n.current.Store(x)
}

func (n *instances) publish(key string, v resource.Value) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.published == nil {
		n.published = map[string]resource.Value{}
	}
	n.published[key], n.whole = v, nil
	n.version.Add(1)
}

func (n *instances) value() cty.Value {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.whole == nil {
		n.whole = new(n.build())
	}
	return *n.whole
}

func (n *instances) build() cty.Value {
	if n.count == nil && n.forEach == nil {
		return n.instance("")
	}
	var keys []resource.Segment
	if n.expansion != nil {
		keys = n.expansion.keys
	} else if keys = n.publishedKeys(); len(keys) == 0 {
		return cty.DynamicVal.Mark(&origin{sources: []Reference{{Address: n.address("")}}, exact: true, collection: true})
	}
	if n.count != nil {
		items := make([]cty.Value, len(keys))
		for i, key := range keys {
			items[i] = n.instance(instanceKey(key))
		}
		return cty.TupleVal(items)
	}
	fields := make(map[string]cty.Value, len(keys))
	for _, key := range keys {
		fields[key.Name()] = n.instance(instanceKey(key))
	}
	return cty.ObjectVal(fields)
}

func (n *instances) instance(key string) cty.Value {
	at := Reference{Address: n.address(key)}
	if v, found := n.published[key]; found {
		return fromValue(v, at)
	}
	return unknownAt(at)
}

// publishedKeys leaves out keys of the other form, and fills the gaps in a count.
func (n *instances) publishedKeys() (keys []resource.Segment) {
	for key := range n.published {
		path, err := resource.ParsePath(key)
		if err != nil || len(path) != 1 || strings.HasPrefix(key, `["`) != (n.forEach != nil) {
			continue
		}
		if n.forEach != nil {
			keys = append(keys, path[0])
			continue
		}
		for last, _ := path[0].Position(); len(keys) <= min(last, maxInstances); {
			keys = append(keys, resource.Index(len(keys)))
		}
	}
	return keys
}
