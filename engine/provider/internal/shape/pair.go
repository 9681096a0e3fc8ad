package shape

import (
	"slices"
	"strconv"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// likeness says what a key leaves out. Each leaves out more than the one before.
type likeness uint8

const (
	exactly     likeness = iota
	butEmpty             // attributes that are null or empty
	butComputed          // and those that a provider may fill in or must drop
)

// key returns a text that two values share if they are alike. The order of a
// set and secrecy never count, and all unknowns are alike.
func (t *Type) key(v resource.Value, like likeness) string { return string(t.appendKey(nil, v, like)) }

func (t *Type) appendKey(out []byte, v resource.Value, like likeness) []byte {
	out = append(out, byte(v.Kind()))
	switch {
	case v.Kind() == resource.KindBool:
		return strconv.AppendBool(out, v.IsTrue())
	case v.Kind() == resource.KindNumber:
		if plain, ok := plainDecimal(v.Text()); ok {
			return appendText(out, plain)
		}
	case t.kind == kindSet:
		keys := make([]string, 0, v.Len())
		for _, element := range v.Items() {
			keys = append(keys, t.element.key(element, like))
		}
		slices.Sort(keys)
		for _, key := range keys {
			out = append(out, key...)
		}
	default:
		for s, child := range v.Children() {
			if t.kind != kindObject || !t.attribute(s.Name()).leftOut(child, like) {
				out = t.child(s).appendKey(appendText(append(out, ','), s.Name()), child, like)
			}
		}
	}
	return appendText(out, v.Text())
}

func appendText(out []byte, text string) []byte {
	return append(append(strconv.AppendInt(append(out, '#'), int64(len(text)), 10), ':'), text...)
}

func (a *attribute) leftOut(v resource.Value, like likeness) bool {
	return v.IsNull() || like >= butEmpty && v.IsEmpty() || like >= butComputed && (a.computed || a.writeOnly)
}

func (t *Type) same(a, b resource.Value) bool {
	return a.Equal(b) || a.Len() > 0 && t.key(a, exactly) == t.key(b, exactly)
}

// pairing joins elements of two sets one to one, in passes from strict to loose.
type pairing struct {
	of          *Type
	left, right []resource.Value
	partner     []int  // for each on the left, its index on the right, or -1
	taken       []bool // for each on the right
}

// pair starts with the elements that are equal.
func (t *Type) pair(left, right resource.Value) *pairing {
	p := &pairing{of: t.element, left: items(left), right: items(right)}
	p.partner, p.taken = slices.Repeat([]int{-1}, len(p.left)), make([]bool, len(p.right))
	return p.byKey(exactly, nil)
}

// byKey joins free elements that are alike, and that accept, if given, agrees to.
func (p *pairing) byKey(like likeness, accept func(left, right resource.Value) bool) *pairing {
	return p.join(func(v resource.Value) string { return p.of.key(v, like) }, accept)
}

// byTest tries every two free elements, so it comes after the passes by key.
func (p *pairing) byTest(accept func(left, right resource.Value) bool) *pairing {
	return p.join(func(resource.Value) string { return "" }, accept)
}

func (p *pairing) join(key func(resource.Value) string, accept func(left, right resource.Value) bool) *pairing {
	free := map[string][]int{}
	for j, element := range p.right {
		if !p.taken[j] {
			k := key(element)
			free[k] = append(free[k], j)
		}
	}
	for i, element := range p.left {
		if p.partner[i] >= 0 {
			continue
		}
		for _, j := range free[key(element)] {
			if !p.taken[j] && (accept == nil || accept(element, p.right[j])) {
				p.partner[i], p.taken[j] = j, true
				break
			}
		}
	}
	return p
}

// spare returns the elements on the right that have no partner.
func (p *pairing) spare() []resource.Value {
	var spare []resource.Value
	for j, element := range p.right {
		if !p.taken[j] {
			spare = append(spare, element)
		}
	}
	return spare
}

// trace pairs the elements of a provider's result with those that they came from.
func (t *Type) trace(result, source resource.Value) *pairing {
	return t.pair(result, source).byKey(butEmpty, nil).byKey(butComputed, t.element.resembles).byTest(t.element.resembles)
}

// resembles reports whether result has everything that source states.
func (t *Type) resembles(result, source resource.Value) bool {
	switch {
	case source.IsEmpty() || source.IsUnknown():
		return true
	case result.Kind() != source.Kind():
		return false
	case t.kind == kindSet:
		return len(t.trace(result, source).spare()) == 0
	case source.Len() == 0:
		return result.Equal(source)
	}
	for s, child := range source.Children() {
		if !t.attribute(s.Name()).writeOnly && !t.child(s).resembles(at(result, s), child) {
			return false
		}
	}
	return true
}
