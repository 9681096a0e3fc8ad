package config

import (
	"maps"
	"slices"
	"strings"
)

// move is a moved block. Its ends have no instance keys, and are named from its module.
type move struct{ from, to string }

// followMoves lets a state find the block of what it still has under an earlier name, or of what a removed block is about to drop.
// It is for a module whose own calls have been followed.
func (m *module) followMoves() {
	// Each round follows one more step of every chain of moves.
	for added := true; added; {
		added = false
		for _, moved := range m.source.moves {
			added = m.follow(moved) || added
		}
	}
	for _, from := range slices.Sorted(maps.Keys(m.source.removed)) {
		if in, name, isResource := m.resolve(from); isResource && in.byName[name] == nil {
			in.byName[name] = &declaredResource{Block: Block{source: m.source.removed[from]}}
		}
	}
}

func (m *module) follow(moved move) (added bool) {
	from, old, isResource := m.resolve(moved.from)
	to, current, _ := m.resolve(moved.to)
	switch {
	case from == nil || to == nil:
		return false
	case isResource && from.byName[old] == nil && to.byName[current] != nil:
		from.byName[old] = to.byName[current]
		from.source.borrowFiles(to.source)
	case !isResource && from == m && from.Calls[old.called] == nil && to.Calls[current.called] != nil:
		// A module further down is left alone, or it could come to call one above it.
		from.Calls[old.called] = to.Calls[current.called]
	default:
		return false
	}
	return true
}

// borrowFiles lets a module locate a block of another.
func (m *sourceModule) borrowFiles(other *sourceModule) {
	for name, text := range other.texts {
		if m.texts[name] == nil {
			m.texts[name], m.shownAs[name] = text, other.shownAs[name]
		}
	}
}

// resolve returns the module that has a resource or a call, such as "module.a.aws_vpc.main", and its name there. The module is nil if it is not at hand.
func (m *module) resolve(address string) (in *module, name resourceName, isResource bool) {
	parts := strings.Split(address, ".")
	for ; len(parts) > 2 && parts[0] == "module"; parts = parts[2:] {
		if m.Calls[parts[1]] == nil || m.Calls[parts[1]].Module.source == nil {
			return nil, name, false
		}
		m = m.Calls[parts[1]].Module
	}
	if len(parts) != 2 {
		return nil, name, false
	}
	return m, resourceName{kind: parts[0], called: parts[1]}, parts[0] != "module"
}
