package sdk

import (
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Value is a property, or a part of one. Null is the same as absent, and an
// absent value reads as the zero of any type. Reading it as another type than it
// has is an error. Reading a pending value stops the policy; Get, Deny and
// formatting are not reads.
type Value struct {
	e     *evaluation
	step  *plan.Step
	path  resource.Path
	value resource.Value
	// pending is what reading the value waits for, if it is unknown.
	pending *analyzer.Read
	// inText, for a part of a JSON document, leads to the string that holds it.
	inText *resource.Path
}

func (e *evaluation) value(step *plan.Step, path resource.Path, value resource.Value) Value {
	return Value{e: e, step: step}.with(path, value)
}

// with returns v for another path and value of the same resource, or of the same document.
func (v Value) with(path resource.Path, value resource.Value) Value {
	if v.path, v.value, v.pending = path, value, nil; value.IsUnknown() {
		v.pending = &analyzer.Read{Step: v.step, Path: v.property(), Pending: value.Pending().WithoutText()}
	}
	return v
}

// property returns the path of v in its resource.
func (v Value) property() resource.Path {
	if v.inText != nil {
		return *v.inText
	}
	return v.path
}

// child returns one field or item of v without reading it. A part of a pending value is pending.
func (v Value) child(segment resource.Segment) Value {
	_, isIndex := segment.Position()
	switch path := v.path.Append(segment); {
	case segment.IsWildcard(), v.value.Kind() == resource.KindList && !isIndex:
		v.e.failf("%s is not one value; give an index, or use Items or Fields", path)
	case v.pending != nil && !v.value.Pending().IsString():
		v.path = path
	default:
		inner, _ := resource.Path{segment}.Get(v.value)
		v = v.with(path, inner)
	}
	return v
}

// Get returns what lies at a path, such as `ingress[0].cidr_blocks` or `tags["a.b"]`.
// A misspelt attribute is an error.
func (v Value) Get(path string) Value { return v.at(v.e.parse(path)) }

func (v Value) at(path resource.Path) Value {
	for _, segment := range path {
		v = v.child(segment)
	}
	if v.pending == nil && v.value.IsNull() && v.inText == nil {
		v.e.checkPath(v.step, v.path, false)
	}
	return v
}

// Key returns a map's entry, whatever characters its name has. Its spelling is not checked.
func (v Value) Key(name string) Value { return v.child(resource.Key(name)) }

// Name returns the key or index that v has in its container.
func (v Value) Name() string {
	if len(v.path) == 0 {
		return ""
	}
	return v.path[len(v.path)-1].Name()
}

// Kind says what v holds.
func (v Value) Kind() resource.Kind {
	if v.value.Pending().IsString() {
		return resource.KindString
	}
	v.read()
	return v.value.Kind()
}

// read stops the policy if v itself is pending.
func (v Value) read() {
	if v.pending != nil {
		v.e.stop(*v.pending)
	}
}

// Exists reports whether v is neither absent nor null.
func (v Value) Exists() bool { return v.Kind() != resource.KindNull }

// as reads v, and makes the evaluation an error if it exists and is of another kind.
func (v Value) as(kind resource.Kind) resource.Value {
	if v.Exists() && v.Kind() != kind {
		v.e.failf("%s is a %s, not a %s", v.path, v.Kind(), kind)
	}
	if v.read(); kind != resource.KindList && kind != resource.KindMap {
		v.e.reveal(v.value)
	}
	return v.value
}

// Bool returns a boolean.
func (v Value) Bool() bool { return v.as(resource.KindBool).IsTrue() }

// Text returns a string, in the clear even if it is secret.
func (v Value) Text() string { return v.as(resource.KindString).Text() }

// Number returns a number exactly.
func (v Value) Number() *big.Rat {
	number := new(big.Rat)
	if literal := v.as(resource.KindNumber).Text(); literal != "" {
		if _, ok := number.SetString(literal); !ok {
			v.e.failf("%s is too large a number", v.path)
		}
	}
	return number
}

// Int returns a number. One that an int64 does not hold exactly is an error.
func (v Value) Int() int64 {
	number := v.Number()
	if !number.IsInt() || !number.Num().IsInt64() {
		v.e.failf("%s is not a whole number of 64 bits; use Number", v.path)
	}
	return number.Num().Int64()
}

// Equals reports whether v is the same as another Value, or as what encoding/json makes of other.
// Pending parts stop the policy only if the known ones do not tell the two apart.
func (v Value) Equals(other any) bool {
	theirs, isValue := other.(Value)
	if !isValue {
		theirs = Value{value: v.e.convert(other)}
	}
	return !differs(v.value, theirs.value) && v.whole().Equal(theirs.whole())
}

// Contains reports whether a list has an item that Equals other.
func (v Value) Contains(other any) bool {
	return v.Items().Any(func(item Value) bool { return item.Equals(other) })
}

// Items returns the items of a list.
func (v Value) Items() List[Value] { return v.children(resource.KindList) }

// Fields returns the entries of a map that are not null, in the order of their names.
func (v Value) Fields() List[Value] { return v.children(resource.KindMap) }

func (v Value) children(kind resource.Kind) List[Value] {
	list := List[Value]{e: v.e}
	if v.pending != nil && !v.value.Pending().IsString() {
		list.more = []analyzer.Read{*v.pending}
		return list
	}
	if kind != resource.KindMap || !v.value.HasFields() {
		v.as(kind)
	}
	v.e.revealKeys(v.value)
	for segment, inner := range v.value.Children() {
		switch child := v.child(segment); {
		case kind == resource.KindMap && inner.IsUnknown() && !inner.Pending().IsString(): // it may turn out null
			list.more = append(list.more, *child.pending)
		case kind == resource.KindList || !inner.IsNull():
			list.items = append(list.items, child)
		}
	}
	if v.value.IsOpen() {
		list.more = append(list.more, *v.omitted().pending)
	}
	return list
}

// omitted stands for the fields that an open map lacks.
func (v Value) omitted() Value { return v.with(v.path, resource.Omitted()) }

// isPartlyKnown reports whether anything in v is pending, or may have further fields.
func isPartlyKnown(v resource.Value) bool {
	return v.Any(func(part resource.Value) bool { return part.IsUnknown() || part.IsOpen() })
}

// whole reads all of v.
func (v Value) whole() resource.Value {
	if v.read(); isPartlyKnown(v.value) {
		var children []Value
		if v.value.IsOpen() {
			children = append(children, v.omitted())
		}
		for segment := range v.value.Children() {
			children = append(children, v.child(segment))
		}
		List[Value]{e: v.e, items: children}.Each(func(child Value) { child.whole() })
	}
	return v.value
}

// MarshalJSON reads all of v, and gives secrets in the clear.
func (v Value) MarshalJSON() ([]byte, error) {
	v.e.reveal(v.whole())
	return json.Marshal(plain(v.value))
}

// Decode reads all of v into target, as json.Unmarshal does.
func (v Value) Decode(target any) {
	encoded, err := v.MarshalJSON()
	if err == nil {
		err = json.Unmarshal(encoded, target)
	}
	if err != nil {
		v.e.failf("%s: %w", v.path, err)
	}
}

// plain converts a known value for encoding/json, with secrets in the clear.
func plain(v resource.Value) any {
	switch v.Kind() {
	case resource.KindNull:
		return nil
	case resource.KindBool:
		return v.IsTrue()
	case resource.KindNumber:
		return json.Number(v.Text())
	case resource.KindString:
		return v.Text()
	case resource.KindList:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = plain(item)
		}
		return items
	default:
		fields := map[string]any{}
		for name, field := range v.Fields() {
			fields[name] = plain(field)
		}
		return fields
	}
}

// Format writes v for a message, with placeholders for what is secret or pending.
// There is no String method, which a policy might take for Text.
func (v Value) Format(out fmt.State, verb rune) {
	text := v.value.String()
	if len(text) > 1 && text[0] == '"' && verb != 'q' {
		_ = json.Unmarshal([]byte(text), &text) // a JSON string
	}
	_, _ = io.WriteString(out, text) // fmt's own buffer
}

// Deny reports a violation that points at v. The message is formatted as by fmt.Sprintf.
func (v Value) Deny(format string, arguments ...any) {
	path := slices.Clone(v.property())
	if v.step == nil { // a variable, or something outside the plan
		path = nil
	}
	v.e.deny(v.step, path, fmt.Sprintf(format, arguments...))
}

func (e *evaluation) convert(x any) resource.Value {
	switch x := x.(type) {
	case Value:
		return x.whole()
	case string:
		return resource.String(x)
	}
	converted, err := fromGo(x)
	if err != nil {
		e.failf("%w", err)
	}
	return converted
}
