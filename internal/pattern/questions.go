package pattern

import (
	"regexp"
	"slices"
	"strings"
)

// Matches says whether a regular expression matches somewhere in the string, as regexp.MatchString does.
func (p *Pattern) Matches(expression string) Answer {
	return p.answers.get(expression, func() Answer {
		if m := matchers.get(expression, func() *matcher { return newMatcher(expression) }); m != nil {
			return m.decide(p)
		}
		return Unsure
	})
}

// Equals says whether the string is text.
func (p *Pattern) Equals(text string) Answer {
	return p.Matches(`\A` + regexp.QuoteMeta(text) + `\z`)
}

// HasPrefix says whether the string starts with text.
func (p *Pattern) HasPrefix(text string) Answer { return p.Matches(`\A` + regexp.QuoteMeta(text)) }

// HasSuffix says whether the string ends with text.
func (p *Pattern) HasSuffix(text string) Answer { return p.Matches(regexp.QuoteMeta(text) + `\z`) }

// Contains says whether text occurs in the string.
func (p *Pattern) Contains(text string) Answer { return p.Matches(regexp.QuoteMeta(text)) }

// MatchesGlob says whether a glob matches all of the string. In it, * and ? take no delimiter, and ** takes anything.
// The answer is Unsure for a glob with a character class, alternatives or an escape.
func (p *Pattern) MatchesGlob(glob string, delimiters []rune) Answer {
	if strings.ContainsAny(glob, `[]{}\`) {
		return Unsure
	}
	one := `(?s:.)`
	if len(delimiters) > 0 {
		one = "[^" + strings.ReplaceAll(regexp.QuoteMeta(string(delimiters)), "-", `\-`) + "]"
	}
	wildcards := strings.NewReplacer(`\*\*`, `(?s:.*)`, `\*`, one+"*", `\?`, one)
	return p.Matches(`\A` + wildcards.Replace(regexp.QuoteMeta(glob)) + `\z`)
}

// Excludes reports whether it is certain that no string fits both patterns.
func (p *Pattern) Excludes(other *Pattern) bool {
	queue, seen := [][2]int{{0, 0}}, map[[2]int]bool{{0, 0}: true}
	reach := func(mine, theirs int) {
		if pair := [2]int{mine, theirs}; !seen[pair] {
			seen[pair], queue = true, append(queue, pair)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		mine, theirs := p.states[at[0]], other.states[at[1]]
		if mine.accepts && theirs.accepts || len(seen) > maxSteps/8 {
			return false
		}
		for _, next := range mine.next {
			if mine.ranges == nil {
				reach(next, at[1])
			} else if overlap(mine.ranges, theirs.ranges) {
				reach(next, theirs.next[0])
			}
		}
		if theirs.ranges == nil {
			for _, next := range theirs.next {
				reach(at[0], next)
			}
		}
	}
	return true
}

func overlap(a, b []rune) bool {
	for x := range slices.Chunk(a, 2) {
		for y := range slices.Chunk(b, 2) {
			if x[0] <= y[1] && y[0] <= x[1] {
				return true
			}
		}
	}
	return false
}
