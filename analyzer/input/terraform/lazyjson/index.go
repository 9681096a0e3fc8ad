package lazyjson

import (
	"math"
	"slices"
	"strings"
)

// MaxIndexed is the longest text that has an Index.
const MaxIndexed = math.MaxUint16

// Index finds the members of one object, for the cost of a single walk. The zero Index has none.
type Index struct {
	text    string
	members []span
}

// span has the offsets of a member's name, with its quotes, and of its value.
type span struct{ name, nameEnd, value, valueEnd uint16 }

// Index returns false for a text that is longer than MaxIndexed, or has an escape in a
// member's name. Anything but an object has no members.
func (t Text) Index() (Index, bool) {
	if !t.IsObject() || len(t.text) > MaxIndexed {
		return Index{}, !t.IsObject()
	}
	members := make([]span, 0, 128)
	for c := (cursor{t.text, 1}); c.advance() != '}'; {
		member := span{name: uint16(c.at)}
		if c.skipString() {
			return Index{}, false
		}
		member.nameEnd = uint16(c.at)
		c.advance()
		member.value = uint16(c.at)
		c.skip()
		member.valueEnd = uint16(c.at)
		members = append(members, member)
	}
	return Index{t.text, slices.Clone(members)}, true
}

// Member is Text.Member.
func (x Index) Member(name string) Text {
	for _, m := range slices.Backward(x.members) {
		if int(m.nameEnd-m.name) == len(name)+len(`""`) && strings.HasPrefix(x.text[m.name+1:], name) {
			return Text{x.text[m.value:m.valueEnd]}
		}
	}
	return Text{}
}
