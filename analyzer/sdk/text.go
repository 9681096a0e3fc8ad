package sdk

import (
	"regexp"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/internal/pattern"
)

// HasPrefix reports whether a string starts with a text. Like HasSuffix, ContainsText and
// Matches, it stops the policy only if what is known of a pending string does not decide it.
func (v Value) HasPrefix(text string) bool {
	return v.test(text, (*pattern.Pattern).HasPrefix, strings.HasPrefix)
}

// HasSuffix reports whether a string ends with a text.
func (v Value) HasSuffix(text string) bool {
	return v.test(text, (*pattern.Pattern).HasSuffix, strings.HasSuffix)
}

// ContainsText reports whether a text occurs in a string.
func (v Value) ContainsText(text string) bool {
	return v.test(text, (*pattern.Pattern).Contains, strings.Contains)
}

// Matches reports whether a regular expression from regexp.Compile matches somewhere in a string.
func (v Value) Matches(expression *regexp.Regexp) bool {
	return v.test(expression.String(), (*pattern.Pattern).Matches, func(own, _ string) bool { return expression.MatchString(own) })
}

// test answers a test on a string from the pattern of a pending one if that decides it, and otherwise reads the string.
func (v Value) test(operand string, onPending func(*pattern.Pattern, string) pattern.Answer, onKnown func(own, operand string) bool) bool {
	if p := patternOf(v.value); p != nil {
		if answer := onPending(p, operand); answer != pattern.Unsure {
			return answer == pattern.Always
		}
	}
	return onKnown(v.Text(), operand)
}

// patternOf returns nil for anything but a pending string.
func patternOf(v resource.Value) *pattern.Pattern {
	if pending := v.Pending(); pending.IsString() {
		return pattern.Parse(pending.Pattern)
	}
	return nil
}

// JSON returns the document in a string, such as a policy or a list of containers. If only some of its values are
// pending, the others can be read. An absent or empty string gives an absent value, and invalid JSON is an error.
// A violation inside the document points at the string.
func (v Value) JSON() Value {
	document := v.value.Document()
	switch {
	case !document.IsNull():
		// These are in no value of the plan, so nothing else would mask them.
		v.e.secrets = append(v.e.secrets, secret.Credentials(document)...)
	case v.pending != nil:
		document = resource.Unknown(v.pending.Pending)
	case v.Text() != "":
		var err error
		if document, err = resource.ParseJSON([]byte(v.Text())); err != nil {
			v.e.failf("%s is not valid JSON", v.path) // The parser's message may quote a secret.
		} else if v.value.IsSecret() {
			document = document.AsSecret()
		}
	}
	if v.inText == nil {
		v.inText = new(v.path)
	}
	if v.pending != nil && document.IsUnknown() {
		v.value = document
		return v
	}
	return v.with(v.path, document)
}

// differs reports whether two values are unequal whatever their pending parts become.
func differs(a, b resource.Value) bool {
	if !a.IsUnknown() && b.IsUnknown() {
		a, b = b, a
	}
	switch mine, theirs := patternOf(a), patternOf(b); {
	case a.IsUnknown() && mine == nil:
		return false
	case b.IsUnknown():
		return theirs != nil && mine.Excludes(theirs)
	case a.IsUnknown():
		return b.Kind() != resource.KindString || mine.Equals(b.Text()) == pattern.Never
	case a.Kind() != b.Kind() || !isPartlyKnown(a) && !isPartlyKnown(b):
		return !a.Equal(b)
	default:
		return hasUnmatchedPart(a, b) || hasUnmatchedPart(b, a)
	}
}

// maxCompared bounds the pairs of items that differs looks at.
const maxCompared = 4096

// hasUnmatchedPart reports whether a has a field or an item that nothing in b can equal. It ignores the order of a
// list, which the provider may treat as a set.
func hasUnmatchedPart(a, b resource.Value) bool {
	for name := range a.Fields() {
		field := resource.Path{resource.Key(name)}
		mine, _ := field.Get(a)
		if theirs, _ := field.Get(b); differs(mine, theirs) {
			return true
		}
	}
	for _, mine := range a.Items() {
		hasPartner := a.Len()*b.Len() > maxCompared
		for _, theirs := range b.Items() {
			if hasPartner = hasPartner || !differs(mine, theirs); hasPartner {
				break
			}
		}
		if !hasPartner {
			return true
		}
	}
	return false
}
