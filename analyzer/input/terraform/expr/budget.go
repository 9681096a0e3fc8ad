package expr

import (
	"regexp"

	"github.com/zclconf/go-cty/cty"
)

// Work is counted in parts: an expression, an element, or BytesInPart of a string.
// What would take more than the limits is unknown.
const (
	BytesInPart = 64
	// MaxParts limits one value.
	MaxParts = 250_000
	// partsPerVisit is how many parts of an existing value can be looked at for the cost of making one.
	partsPerVisit = 8
)

// Budget is how many parts are left.
type Budget int

// Spend reports whether there were enough.
func (b *Budget) Spend(parts int) bool {
	*b -= Budget(parts)
	return *b >= 0
}

// withinLimits returns a value that was just made, unless it is too large. A value may hold
// another many times over, so one that took little work to make can take long to walk.
func (e *Evaluator) withinLimits(v cty.Value) cty.Value {
	if e.survey(v).isTooLarge() {
		return e.giveUp()
	}
	return v
}

var vastWidth = regexp.MustCompile(`%[^a-zA-Z%]*\d{5}`)

// mayExplode reports whether a function could make more than MaxParts of arguments that have fewer.
func (e *Evaluator) mayExplode(name string, arguments []cty.Value) bool {
	if len(arguments) == 0 {
		return false
	}
	first, _ := arguments[0].Unmark()
	switch name {
	case "format", "formatlist", "join":
		text, _ := knownString(first)
		return vastWidth.MatchString(text) || (1+len(text)/BytesInPart)*e.survey(arguments[1:]...).parts > MaxParts
	case "replace":
		text, _ := knownString(first)
		replacement, _ := knownString(arguments[len(arguments)-1])
		return len(text)*len(replacement)/BytesInPart > MaxParts*BytesInPart
	case "indent":
		if !first.IsKnown() || first.IsNull() || first.Type() != cty.Number {
			return first.Type() == cty.String
		}
		return first.GreaterThan(cty.NumberIntVal(int64(MaxParts / e.survey(arguments...).parts))).True()
	case "setproduct":
		product := len(arguments)
		for _, argument := range arguments {
			if argument, _ = argument.Unmark(); isContainer(argument) {
				if product *= max(argument.LengthInt(), 1); product > MaxParts {
					return true
				}
			}
		}
	}
	return false
}
