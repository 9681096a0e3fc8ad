package finding

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/evidence"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// Subject is one policy on one step. Step is nil for the whole stack.
type Subject struct {
	Pack, Policy string
	Step         *plan.Step
}

// Fingerprint identifies a finding that is not a violation, such as an undecided verdict. It stays the same while the value at
// path does.
func (n Namer) Fingerprint(of Subject, path resource.Path) string {
	return n.digest(of, path, Offending(of.Step, path))
}

// ViolationFingerprint identifies a violation from one plan to the next, for as long as the same thing is wrong. If the path and
// its value say all that is wrong, the message is left out, so that the policy can be reworded.
func (n Namer) ViolationFingerprint(of Subject, id Identity) string {
	path, offending := withFirstPositions(id.violation.Path), Offending(of.Step, id.violation.Path)
	if len(id.violation.Identity) > 0 {
		names := slices.Sorted(slices.Values(id.violation.Identity))
		names = mapped(slices.Compact(names), n.maskFor(of.Step, id))
		return n.digest(of, nil, resource.Null(), append([]string{"identity"}, names...)...)
	}
	if id.evidence == nil {
		return n.digestValue(of, id, id.violation.Path, id.violation.Message)
	}
	if id.isAllAtPath(offending) {
		return n.digestValue(of, id, path, id.message())
	}
	if !isScalarSetting(offending) {
		offending = resource.Null()
	}
	message := n.maskFor(of.Step, id)(id.message())
	return n.digest(of, path, offending, append([]string{message, "evidence"}, n.evidenceLines(of.Step, id)...)...)
}

// ValueFingerprint returns a second fingerprint to which a waiver may be bound. It covers only the exact path, the whole value
// there and, if the path does not single out the violation, the message. It returns "" if a different violation could have the
// same one, which is so unless all the evidence is under the path or is quoted in the message.
func (n Namer) ValueFingerprint(of Subject, id Identity) string {
	e, violation := id.evidence, id.violation
	if e == nil || !e.Found || len(e.Others) > 0 || e.Interchangeable {
		return ""
	}
	path := WithoutPositions(violation.Path)
	for _, f := range allFacts(e, unchanged) {
		isInside := len(path) > 0 && path.Contains(f.path)
		isQuoted := id.needsMessage() && !evidence.IsUnset(f.value) && f.value.Text() != "" &&
			strings.Contains(violation.Message, f.value.Text())
		if !isInside && !isQuoted {
			return ""
		}
	}
	return n.digestValue(of, id, violation.Path, violation.Message)
}

// needsMessage reports whether the path alone fails to distinguish the violation from the others of its verdict.
func (id Identity) needsMessage() bool { return len(id.violation.Path) == 0 || id.sharesPath }

// isAllAtPath reports whether the evidence adds nothing to the path and its value. For a violation without a path, it reports
// whether the evidence adds nothing to the message.
func (id Identity) isAllAtPath(offending resource.Value) bool {
	e := id.evidence
	if len(e.Others) > 0 || e.Interchangeable || !isScalarSetting(offending) {
		return false
	}
	facts := allFacts(e, unchanged)
	if len(id.violation.Path) == 0 {
		// A single flag can be wrong in only one way.
		return len(facts) == 0 || len(facts) == 1 && (evidence.IsUnset(facts[0].value) || facts[0].value.IsTrue())
	}
	path := WithoutPositions(id.violation.Path)
	// An unset block on the way leaves the value at the path unset.
	return !slices.ContainsFunc(facts, func(f fact) bool {
		return !f.path.Contains(path) || !f.value.Equal(offending) && !evidence.IsUnset(f.value)
	})
}

// digestValue returns the fingerprint of a path and the offending value, and of the message too if that is needed.
func (n Namer) digestValue(of Subject, id Identity, path resource.Path, message string) string {
	offending := Offending(of.Step, id.violation.Path)
	if id.needsMessage() {
		return n.digest(of, path, offending, n.maskFor(of.Step, id)(message))
	}
	return n.digest(of, path, offending)
}

// evidenceLines returns the facts of the evidence as sorted lines, with no secret in them.
func (n Namer) evidenceLines(step *plan.Step, id Identity) []string {
	mask := n.maskFor(step, id)
	facts := allFacts(id.evidence, func(v resource.Value) resource.Value { return withoutSecretValues(secret.MarkCredentials("", v)) })
	show := func(v resource.Value) string {
		if v.Text() == "" {
			return v.String()
		}
		return strconv.Quote(mask(v.Text()))
	}
	texts := mapped(facts, func(f fact) string { return mask(f.path.String() + "=" + canonical(f.value, show)) })
	slices.Sort(texts)
	return texts
}

// withoutSecretValues replaces each secret in v that is set with resource.SecretText, so that a fingerprint does not depend on it.
func withoutSecretValues(v resource.Value) resource.Value {
	if v.IsSecret() && !v.IsEmpty() {
		return resource.String(resource.SecretText)
	}
	return v.MapChildren(func(_ resource.Segment, child resource.Value) resource.Value { return withoutSecretValues(child) })
}

// withFirstPositions returns a path with 0 for each list index, so that moving an element does not change a fingerprint.
func withFirstPositions(path resource.Path) resource.Path {
	return mapped(path, func(s resource.Segment) resource.Segment {
		if position, _ := s.Position(); s == resource.Index(position) {
			return resource.Index(0)
		}
		return s
	})
}

func mapped[From, To any](from []From, change func(From) To) []To {
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = change(item)
	}
	return to
}

// digestBufferSize is enough for the text of most fingerprints, which then needs no allocation.
const digestBufferSize = 256

// digest hashes the parts of a fingerprint, each quoted and separated by a space. Stored waivers rely on exactly that form.
func (n Namer) digest(of Subject, path resource.Path, offending resource.Value, more ...string) string {
	var deposed, value string
	if of.Step != nil {
		deposed = of.Step.Options.Deposed
	}
	if masked := n.MaskValue(offending); !evidence.IsUnset(masked) {
		value = masked.String()
	}
	text := make([]byte, 0, digestBufferSize)
	for _, parts := range [][]string{{of.Pack, of.Policy, n.Address(of.Step), deposed, n.Path(of.Step, path), value}, more} {
		for _, part := range parts {
			text = append(strconv.AppendQuote(text, part), ' ')
		}
	}
	sum := sha256.Sum256(text[:len(text)-1])
	return hex.EncodeToString(sum[:16])
}
