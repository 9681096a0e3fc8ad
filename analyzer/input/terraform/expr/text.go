package expr

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A placeholder is the number of its origin between these two. They and its digits are noncharacters
// of Unicode, which are set aside for such uses. Normalisation and the encoders leave them alone.
const (
	placeholderStart = "\uFDD0"
	placeholderEnd   = "\uFDD1"
	placeholderZero  = '\uFDE0'
)

func (e *Evaluator) placeholder(origin *Origin) string {
	if origin == anything {
		origin = &Origin{Anything: true} // That one is shared between evaluators.
	}
	if origin.number == 0 {
		e.origins = append(e.origins, origin)
		origin.number = len(e.origins)
	}
	return placeholderStart + strings.Map(func(digit rune) rune { return digit - '0' + placeholderZero }, strconv.Itoa(origin.number)) + placeholderEnd
}

// Literal returns a value from outside. A string that could pose as a placeholder becomes unknown.
func Literal(v cty.Value) cty.Value {
	if text, _ := knownString(v); strings.Contains(text, placeholderStart) {
		return cty.UnknownVal(cty.String).Mark(anything)
	}
	return v
}

// Part is known text or, if it has an origin, an unknown.
type Part struct {
	Text   string
	Origin *Origin
}

// Parts takes a partly known string apart. It returns nil for one that is wholly known.
func (e *Evaluator) Parts(text string) (parts []Part) {
	for strings.Contains(text, placeholderStart) {
		before, rest, _ := strings.Cut(text, placeholderStart)
		digits, after, _ := strings.Cut(rest, placeholderEnd)
		if before != "" {
			parts = append(parts, Part{Text: before})
		}
		origin := anything
		if number, _ := strconv.Atoi(strings.Map(func(digit rune) rune { return digit - placeholderZero + '0' }, digits)); number > 0 && number <= len(e.origins) {
			origin = e.origins[number-1]
		}
		if parts, text = append(parts, Part{Origin: origin}), after; !strings.Contains(text, placeholderStart) && text != "" {
			return append(parts, Part{Text: text})
		}
	}
	return parts
}

// maxPattern bounds a pattern. Of a longer text, a policy is told only that it is a string.
const maxPattern = 32 << 10

const anyText = `(?s:.*)`

// Pattern returns a regular expression that all of a string will match, whatever its unknown parts turn out to be.
func Pattern(parts []Part) string {
	var pattern strings.Builder
	for _, part := range parts {
		if part.Origin == nil {
			pattern.WriteString(regexp.QuoteMeta(part.Text))
		} else {
			pattern.WriteString(regexp.QuoteMeta(part.Origin.Prefix) + "(?:" + cmp.Or(part.Origin.Rest, anyText) + ")")
		}
	}
	if pattern.Len() > maxPattern {
		return anyText
	}
	return pattern.String()
}

// Sample returns a value that a string might take, if each unknown part has a sample.
func Sample(parts []Part) (sample string, ok bool) {
	var text strings.Builder
	for _, part := range parts {
		switch {
		case part.Origin == nil:
			text.WriteString(part.Text)
		case part.Origin.Sample == "":
			return "", false
		default:
			text.WriteString(part.Origin.Sample)
		}
	}
	return text.String(), true
}

// sampled returns an unmarked value with samples for its unknowns, if each has one.
func (e *Evaluator) sampled(v cty.Value) (sample cty.Value, ok bool) {
	ok = true
	sample, _ = mapLeaves(v, func(leaf cty.Value) cty.Value {
		text, _ := knownString(leaf)
		parts := e.Parts(text)
		if ok = ok && leaf.IsKnown(); parts == nil {
			return leaf
		}
		text, hasSample := Sample(parts)
		ok = ok && hasSample
		return cty.StringVal(text)
	}).UnmarkDeep()
	return sample, ok
}

// mayBe reports whether a string, partly known or not, can turn out to be a known one.
func (e *Evaluator) mayBe(text, known string) bool {
	parts := e.Parts(text)
	if parts == nil {
		return text == known
	}
	pattern := Pattern(parts)
	if e.patterns[pattern] == nil {
		e.patterns[pattern] = regexp.MustCompile(`\A` + pattern + `\z`)
	}
	return e.patterns[pattern].MatchString(known)
}

// equalStrings compares two strings, of which one or both may be partly known.
func (e *Evaluator) equalStrings(a, b string) (equal, isKnown bool) {
	switch aIsKnown, bIsKnown := !strings.Contains(a, placeholderStart), !strings.Contains(b, placeholderStart); {
	case a == b:
		return true, true
	case bIsKnown:
		return false, !e.mayBe(a, b)
	case aIsKnown:
		return false, !e.mayBe(b, a)
	default:
		return false, false
	}
}

// asText returns an operand as part of a string: an unknown becomes a placeholder.
func (e *Evaluator) asText(v cty.Value) cty.Value {
	bare, _ := v.Unmark()
	if bare.IsKnown() {
		return bare
	}
	// It may be null, or no string.
	e.mayFail = true
	origin := cmp.Or(e.OriginOf(v), anything)
	if bare.Type() == cty.Number && origin.Rest == "" {
		origin = e.derive("number as text", v)
		origin.Shape = Shape{Rest: NumberPattern, Plain: true, Sample: "1"}
	}
	return cty.StringVal(e.placeholder(origin))
}

// NumberPattern is the Shape.Rest of a number that is written as text.
const NumberPattern = `-?[0-9]+(?:\.[0-9]+)?`

// opaque returns an unmarked value with a plain unknown for each partly known string. Whatever
// looks into its operands has to be given this, or it would take a placeholder for the text.
func (e *Evaluator) opaque(v cty.Value) cty.Value {
	if s := e.survey(v); s.isPending {
		v = mapLeaves(v, func(leaf cty.Value) cty.Value {
			text, _ := knownString(leaf)
			parts := e.Parts(text)
			if parts == nil {
				return leaf
			}
			prefix := parts[0].Text
			if parts[0].Origin != nil {
				prefix = parts[0].Origin.Prefix
			}
			return cty.UnknownVal(cty.String).Refine().NotNull().StringPrefix(prefix).NewValue()
		})
	}
	v, _ = v.UnmarkDeep()
	return v
}
