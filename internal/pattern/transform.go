package pattern

import (
	"regexp"
	"slices"
	"strconv"
	"unicode"
)

// Concat returns the pattern of one string of each part, in order.
func Concat(parts ...*Pattern) *Pattern {
	var states []state
	for _, part := range parts {
		start, end := len(states), len(states)+len(part.states)
		if end > maxStates {
			return anyString
		}
		states = appendStates(states, part)
		for i := start; i < end; i++ {
			if states[i].accepts {
				states[i].accepts, states[i].next = false, append(states[i].next, end)
			}
		}
	}
	return bounded(append(states, state{accepts: true}))
}

// Union returns the pattern of the strings that any of the choices allows.
func Union(choices ...*Pattern) *Pattern {
	states := []state{{}}
	for _, choice := range choices {
		if len(states)+len(choice.states) > maxStates {
			return anyString
		}
		states[0].next = append(states[0].next, len(states))
		states = appendStates(states, choice)
	}
	return &Pattern{states: states}
}

// appendStates adds a copy of a pattern's states, which lead to one another as before.
func appendStates(states []state, p *Pattern) []state {
	start := len(states)
	for _, s := range p.states {
		moved := state{ranges: s.ranges, accepts: s.accepts}
		for _, next := range s.next {
			moved.next = append(moved.next, start+next)
		}
		states = append(states, moved)
	}
	return states
}

// Lower returns a pattern that allows strings.ToLower of each string.
func (p *Pattern) Lower() *Pattern { return p.mapped(unicode.ToLower, "ik") }

// Upper returns a pattern that allows strings.ToUpper of each string.
func (p *Pattern) Upper() *Pattern { return p.mapped(unicode.ToUpper, "IS") }

// mapped takes a change of case, and the ASCII letters that it makes of other characters.
func (p *Pattern) mapped(change func(rune) rune, fromOutsideASCII string) *Pattern {
	states := slices.Clone(p.states)
	for i, s := range states {
		var ranges []rune
		add := func(r rune) {
			if last := len(ranges) - 1; last > 0 && ranges[last]+1 == r {
				ranges[last] = r
			} else {
				ranges = append(ranges, r, r)
			}
		}
		for pair := range slices.Chunk(s.ranges, 2) {
			r := pair[0]
			for ; r <= pair[1] && (r <= unicode.MaxASCII || pair[0] == pair[1]); r++ {
				add(change(r))
			}
			if r <= pair[1] {
				ranges = append(ranges, unicode.MaxASCII+1, unicode.MaxRune)
				for _, letter := range fromOutsideASCII {
					add(letter)
				}
			}
		}
		states[i].ranges = ranges
	}
	return &Pattern{states: states}
}

// maxFields bounds the fields that Split describes.
const maxFields = 16

// Split returns the patterns of the first fields that strings.Split gives for every string, and whether further ones may follow.
func (p *Pattern) Split(separator rune) (fields []*Pattern, mayHaveMore bool) {
	more := Always
	for more == Always && len(fields) < maxFields {
		fields = append(fields, p.field(separator, len(fields)))
		more = p.Matches(`(?s:` + regexp.QuoteMeta(string(separator)) + `.*){` + strconv.Itoa(len(fields)) + `}`)
	}
	return fields, more != Never
}

// field has a copy of the automaton for each number of separators so far. Only the last copy takes characters.
func (p *Pattern) field(separator rune, index int) *Pattern {
	size := len(p.states)
	if size*(index+1) > maxStates {
		return anyString
	}
	states := make([]state, 0, size*(index+1)+1)
	end := size * (index + 1)
	var extra []state
	for passed := range index + 1 {
		for _, s := range p.states {
			copied := state{accepts: s.accepts && passed == index}
			others := without(s.ranges, separator)
			for _, next := range s.next {
				if passed < index && (s.ranges == nil || others != nil) || s.ranges == nil {
					copied.next = append(copied.next, passed*size+next)
				} else if others != nil {
					copied.next = append(copied.next, end+1+len(extra))
					extra = append(extra, state{ranges: others, next: []int{passed*size + next}})
				}
				if overlap(s.ranges, []rune{separator, separator}) {
					copied.next = append(copied.next, min((passed+1)*size+next, end))
				}
			}
			states = append(states, copied)
		}
	}
	return bounded(slices.Concat(states, []state{{accepts: true}}, extra))
}

func without(ranges []rune, r rune) (rest []rune) {
	for pair := range slices.Chunk(ranges, 2) {
		if pair[0] < r {
			rest = append(rest, pair[0], min(pair[1], r-1))
		}
		if pair[1] > r {
			rest = append(rest, max(pair[0], r+1), pair[1])
		}
	}
	return rest
}
