package pipeline

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// AddressMatches reports whether an address matches a pattern, which is written as Waiver.Address is.
func AddressMatches(pattern, address string) bool {
	literals := globLiterals(pattern)
	if len(literals) == 1 {
		return literals[0] == address
	}
	return matchesGlob(literals, address)
}

// EscapeAddress returns the pattern that matches one address and no other.
func EscapeAddress(address string) string { return strings.ReplaceAll(address, "*", `\*`) }

var instanceKey = regexp.MustCompile(`\[("(\\.|[^"\\])*"|[^\]"]*)\]`)

// WithoutKeys returns an address, or a pattern, without its instance keys.
func WithoutKeys(address string) string { return instanceKey.ReplaceAllString(address, "") }

var wildcard = regexp.MustCompile(`\\?\*`)

// globLiterals returns the parts of a pattern between its wildcards, with the escapes removed.
func globLiterals(pattern string) []string {
	parts, start := []string{""}, 0
	for _, at := range wildcard.FindAllStringIndex(pattern, -1) {
		parts[len(parts)-1] += pattern[start:at[0]]
		if start = at[1]; at[1]-at[0] == 1 {
			parts = append(parts, "")
		} else {
			parts[len(parts)-1] += "*"
		}
	}
	parts[len(parts)-1] += pattern[start:]
	return parts
}

// matchesGlob reports whether an address matches the pattern with these globLiterals, of which there must be at least
// two.
func matchesGlob(literals []string, address string) bool {
	rest, matches := strings.CutPrefix(address, literals[0])
	for _, literal := range literals[1 : len(literals)-1] {
		if matches {
			_, rest, matches = strings.Cut(rest, literal)
		}
	}
	return matches && strings.HasSuffix(rest, literals[len(literals)-1])
}

// patternIndex finds the values whose patterns match an address, without trying every pattern. Its zero value is empty.
// Once all are added, it is safe for concurrent use.
type patternIndex[V any] struct {
	exact map[string][]V
	globs []glob[V]

	once sync.Once
	// byLiteral has each glob's position under one of its literals: the one that the fewest others have.
	byLiteral map[string][]int
	// lengths are those of the keys of byLiteral.
	lengths []int
}

type glob[V any] struct {
	literals []string
	value    V
}

func (x *patternIndex[V]) add(pattern string, value V) {
	literals := globLiterals(pattern)
	if len(literals) > 1 {
		x.globs = append(x.globs, glob[V]{literals, value})
		return
	}
	if x.exact == nil {
		x.exact = map[string][]V{}
	}
	x.exact[literals[0]] = append(x.exact[literals[0]], value)
}

func (x *patternIndex[V]) indexGlobs() {
	uses := map[string]int{"": len(x.globs) + 1} // Every address has the empty literal, so any other is a better key.
	for _, g := range x.globs {
		for _, literal := range g.literals {
			uses[literal]++
		}
	}
	x.byLiteral = map[string][]int{}
	for i, g := range x.globs {
		rarest := slices.MinFunc(g.literals, func(a, b string) int { return cmp.Or(uses[a]-uses[b], len(b)-len(a)) })
		if x.byLiteral[rarest] = append(x.byLiteral[rarest], i); !slices.Contains(x.lengths, len(rarest)) {
			x.lengths = append(x.lengths, len(rarest))
		}
	}
}

// candidates returns the positions of the globs whose key occurs in an address, in order.
func (x *patternIndex[V]) candidates(address string) []int {
	x.once.Do(x.indexGlobs)
	found := slices.Clone(x.byLiteral[""])
	for _, length := range x.lengths {
		for start := 0; length > 0 && start+length <= len(address); start++ {
			found = append(found, x.byLiteral[address[start:start+length]]...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// matching returns the values for an address, the most specific first: those of exact patterns, and then by the length of
// the text before the first wildcard. Ties keep the order in which they were added.
func (x *patternIndex[V]) matching(address string) []V {
	matches := slices.DeleteFunc(x.candidates(address), func(i int) bool { return !matchesGlob(x.globs[i].literals, address) })
	slices.SortStableFunc(matches, func(a, b int) int { return len(x.globs[b].literals[0]) - len(x.globs[a].literals[0]) })
	found := slices.Clone(x.exact[address])
	for _, i := range matches {
		found = append(found, x.globs[i].value)
	}
	return found
}
