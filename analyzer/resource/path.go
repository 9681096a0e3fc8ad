package resource

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Path leads to a value inside another. Its text form is `a.b[0]["c.d"]`; `*`
// and `[*]` stand for every field or item.
type Path []Segment

// Segment is one step of a Path: a key, an index or the wildcard. Segments are comparable.
type Segment struct {
	kind  segmentKind
	key   string
	index int
}

type segmentKind uint8

const (
	segmentKey segmentKind = iota
	segmentIndex
	segmentWildcard
)

// Key selects a field. On a list, a key made of digits selects that item.
func Key(name string) Segment { return Segment{key: name} }

// Index selects an item of a list.
func Index(i int) Segment { return Segment{kind: segmentIndex, index: i} }

// Wildcard selects every field or item.
func Wildcard() Segment { return Segment{kind: segmentWildcard} }

// IsWildcard reports whether s selects every field or item.
func (s Segment) IsWildcard() bool { return s.kind == segmentWildcard }

// Name returns the key, or an index in decimal.
func (s Segment) Name() string {
	if s.kind == segmentIndex {
		return strconv.Itoa(s.index)
	}
	return s.key
}

// Position returns the item that s selects in a list, if it can select one.
func (s Segment) Position() (int, bool) {
	if s.kind == segmentIndex {
		return s.index, true
	}
	if s.key == "" || s.key[0] < '0' || s.key[0] > '9' {
		return 0, false
	}
	i, err := strconv.Atoi(s.key)
	return i, err == nil
}

// ParsePath reads the text form of a path. The empty text is the empty path.
func ParsePath(text string) (Path, error) {
	var path Path
	for rest := text; rest != ""; {
		segment, length, problem := parseSegment(rest, len(path) == 0)
		if problem != "" {
			return nil, fmt.Errorf("invalid property path %q: %s at character %d", text, problem, len(text)-len(rest)+1)
		}
		path, rest = append(path, segment), rest[length:]
	}
	return path, nil
}

// parseSegment reads the segment at the start of text, and returns its length in bytes or what is wrong with it.
func parseSegment(text string, first bool) (segment Segment, length int, problem string) {
	if text[0] == '[' {
		return parseBracket(text)
	}
	if !first {
		if text[0] != '.' {
			return segment, 0, `expected "." or "["`
		}
		length = 1
	}
	name := text[length:]
	if end := strings.IndexAny(name, `.[]"`); end >= 0 {
		name = name[:end]
	}
	switch name {
	case "":
		return segment, 0, "expected a name"
	case "*":
		return Wildcard(), length + 1, ""
	}
	return Key(name), length + len(name), ""
}

func parseBracket(text string) (segment Segment, length int, problem string) {
	if strings.HasPrefix(text, `["`) {
		quoted, err := strconv.QuotedPrefix(text[1:])
		if err != nil || !strings.HasPrefix(text[1+len(quoted):], "]") {
			return segment, 0, "unclosed quoted key"
		}
		key, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		return Key(key), len(quoted) + 2, ""
	}
	inner, _, closed := strings.Cut(text[1:], "]")
	if closed && inner == "*" {
		return Wildcard(), 3, ""
	}
	if i, ok := Key(inner).Position(); closed && ok {
		return Index(i), len(inner) + 2, ""
	}
	return segment, 0, `expected [N], [*] or ["key"]`
}

// String returns the text form, which ParsePath reads back.
func (p Path) String() string {
	var text []byte
	for i, s := range p {
		switch {
		case s.kind == segmentWildcard:
			text = append(text, "[*]"...)
		case s.kind == segmentIndex:
			text = fmt.Appendf(text, "[%d]", s.index)
		case s.key == "" || strings.ContainsFunc(s.key, needsQuotes):
			text = fmt.Appendf(text, "[%q]", s.key)
		case i > 0:
			text = append(append(text, '.'), s.key...)
		default:
			text = append(text, s.key...)
		}
	}
	return string(text)
}

func needsQuotes(r rune) bool {
	plain := r == '_' || r == '-' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
	return !plain
}

// Append returns p followed by s. It never writes to p's memory.
func (p Path) Append(s Segment) Path { return append(slices.Clip(p), s) }

// Contains reports whether other is p or lies inside it. A wildcard in p matches any segment.
func (p Path) Contains(other Path) bool {
	return len(p) <= len(other) && slices.EqualFunc(p, other[:len(p)], func(mine, theirs Segment) bool {
		return mine.IsWildcard() || !theirs.IsWildcard() && mine.Name() == theirs.Name()
	})
}

// Get returns the value at p. A path that leads into an unknown returns that unknown. A wildcard finds nothing; use
// Expand.
func (p Path) Get(v Value) (Value, bool) {
	for _, s := range p {
		if v.IsUnknown() {
			break
		}
		var found bool
		if v, found = s.read(v); !found {
			return Value{}, false
		}
	}
	return v, true
}

func (s Segment) get(v Value) (Value, bool) {
	if s.IsWildcard() {
		return Value{}, false
	}
	if v.kind != KindList {
		return v.Field(s.Name())
	}
	if i, ok := s.Position(); ok {
		return v.Item(i)
	}
	return Value{}, false
}

// Match is a value that a path leads to, with the exact path to it.
type Match struct {
	Path  Path
	Value Value
}

// Expand returns everything in v that p matches. A name applied to a list looks
// into each item, since nested blocks are lists: `disk.size` is `disk[*].size`.
// An unknown met on the way is a match, with a path shorter than p.
func (p Path) Expand(v Value) []Match { return p.expand(v, nil, nil) }

func (p Path) expand(v Value, at Path, matches []Match) []Match {
	if len(p) == 0 || v.IsUnknown() {
		return append(matches, Match{at, v})
	}
	next, rest := p[0], p[1:]
	if v.kind == KindList && !next.IsWildcard() {
		if i, ok := next.Position(); ok {
			next = Index(i)
		} else {
			next, rest = Wildcard(), p
		}
	}
	if next.IsWildcard() {
		for s, child := range v.Children() {
			matches = rest.expand(child, at.Append(s), matches)
		}
		if v.open {
			matches = append(matches, Match{at, omitted})
		}
	} else if child, found := next.read(v); found {
		matches = rest.expand(child, at.Append(next), matches)
	}
	return matches
}
