package evidence

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// list reduces a list to the elements that give each violation when they are alone in it.
func (s *search) list(at site, violations []analyzer.Violation) []reduced {
	first, _ := at.value.Item(0)
	attribute := at.attribute()
	switch isOfObjects := first.Kind() == resource.KindMap; {
	case at.inText && !at.inNamed && !isOfObjects:
		return unreduced(at.value, violations)
	case isOfObjects && attribute != nil && attribute.MaxItems == 1 && at.value.Len() == 1:
		return s.value(at.only(first), violations)
	}
	// A lone element of an unknown schema may be a block that cannot repeat, whose settings matter even if its absence offends too.
	mayBeAbsence := at.inText || attribute != nil || at.value.Len() > 1
	pointing, anywhere := at.byElement(violations)
	results := unreduced(resource.List(), violations)
	if len(anywhere) > 0 && mayBeAbsence {
		empty := at.try(resource.List())
		anywhere = slices.DeleteFunc(anywhere, func(i int) bool { return empty.has(violations[i]) && s.isAboutAbsence(at, violations[i]) })
	}

	offenders := make([][]resource.Value, len(violations))
	for position, element := range at.value.Items() {
		candidates := slices.Concat(pointing[position], anywhere)
		if s.budget -= len(anywhere) / fewViolations; s.budget < 0 {
			return unreduced(at.value, violations)
		}
		held, alone := at.heldAlone(element, position, candidates, violations)
		if len(held) == 0 {
			continue
		}
		for j, part := range s.element(at.only(element), alone) {
			i := held[j]
			offenders[i] = append(offenders[i], part.value)
			results[i].include(part, violations[i])
		}
	}
	for _, i := range slices.Concat(append(slices.Collect(maps.Values(pointing)), anywhere)...) {
		if results[i].value = resource.List(offenders[i]...); len(offenders[i]) == 0 {
			results[i].value = at.value
		}
	}
	if s.budget < 0 {
		return unreduced(at.value, violations)
	}
	return results
}

// isAboutAbsence reports whether a violation that an empty list has too is only about what the list lacks. That is in
// doubt for plain values and firewall rules, which may have to be the right ones, and false if an element passes alone.
func (s *search) isAboutAbsence(at site, violation analyzer.Violation) bool {
	if s.ByPath {
		return true
	}
	for _, element := range at.value.Items() {
		if element.Kind() != resource.KindMap || !at.inText && hasAccessField(element) || !at.try(resource.List(element)).has(violation) {
			return false
		}
	}
	return true
}

// byElement sorts violations, by index, into those whose path leads to an element of the list, and the rest.
func (at site) byElement(violations []analyzer.Violation) (pointing map[int][]int, anywhere []int) {
	pointing = map[int][]int{}
	for i, violation := range violations {
		if path := violation.Path; len(path) > len(at.at) && at.at.Contains(path) {
			if position, isIndex := path[len(at.at)].Position(); isIndex && position < at.value.Len() {
				pointing[position] = append(pointing[position], i)
				continue
			}
		}
		anywhere = append(anywhere, i)
	}
	return pointing, anywhere
}

// only returns the site of an element that is alone in the list.
func (at site) only(element resource.Value) site {
	inner := at
	inner.value, inner.at = element, at.at.Append(resource.Index(0))
	inner.try = func(other resource.Value) outcome { return at.try(resource.List(other)) }
	return inner
}

// heldAlone returns the candidates that are reported of an element alone, and how they are worded then.
func (at site) heldAlone(element resource.Value, position int, candidates []int, violations []analyzer.Violation) (held []int, alone []analyzer.Violation) {
	if len(candidates) == 0 || at.value.Len() == 1 {
		return candidates, pick(violations, candidates)
	}
	reported := at.try(resource.List(element)).violations
	// A number in a message is the element's position if a copy behind the element gets another.
	twice := sync.OnceValue(func() []analyzer.Violation { return at.try(resource.List(element, element)).violations })
	for _, moved := range reported {
		isPositional := position > 0 && number.MatchString(moved.Message) &&
			slices.ContainsFunc(twice(), func(v analyzer.Violation) bool {
				return v.Message != moved.Message && isRenumbered(v.Message, moved.Message, 1)
			})
		for _, i := range candidates {
			original := violations[i]
			sameMessage := original.Message == moved.Message
			if isPositional {
				sameMessage = !sameMessage && isRenumbered(original.Message, moved.Message, position)
			}
			if sameMessage && isMoved(original.Path, moved.Path, position) {
				held, alone = append(held, i), append(alone, moved)
			}
		}
	}
	return held, alone
}

// isMoved reports whether two paths differ at most in that one has a position where the other has the first.
func isMoved(original, moved resource.Path, position int) bool {
	return slices.EqualFunc(original, moved, func(a, b resource.Segment) bool {
		return a == b || a.Name() == strconv.Itoa(position) && b.Name() == "0"
	})
}

var number = regexp.MustCompile(`\d+`)

// isRenumbered is isMoved for messages, which may count from 0 or from 1.
func isRenumbered(original, moved string, position int) bool {
	return slices.Equal(number.Split(original, -1), number.Split(moved, -1)) &&
		slices.EqualFunc(number.FindAllString(original, -1), number.FindAllString(moved, -1), func(a, b string) bool {
			return a == b || a == strconv.Itoa(position) && b == "0" || a == strconv.Itoa(position+1) && b == "1"
		})
}
