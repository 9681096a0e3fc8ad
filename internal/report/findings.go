package report

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/secret"
)

const (
	// longestValue bounds the offending value that a finding quotes.
	longestValue = 1024
	// mostReadsNamed bounds the pending values that a message names.
	mostReadsNamed = 3
)

var credentialName = regexp.MustCompile(`(?i)(passw(or)?d|passphrase|secret|token|(api|secret|private|access)_?key)$`)

// findings returns one finding for each violation, or one for any other verdict.
func (b builder) findings(v pipeline.Verdict) []Finding {
	switch v.Status {
	case pipeline.Undecided:
		return []Finding{b.undecided(v)}
	case pipeline.Error:
		return []Finding{b.finding(v, b.Mask(v.Err.Error()), nil, false)}
	case pipeline.Remediated:
		return []Finding{b.finding(v, v.Policy.Title, v.Fix[0].Path, false)}
	default:
		perPath := map[string]int{}
		for _, violation := range v.Violations {
			perPath[violation.Path.String()]++
		}
		findings := make([]Finding, len(v.Violations))
		for i, violation := range v.Violations {
			byMessage := len(violation.Path) == 0 || perPath[violation.Path.String()] > 1
			findings[i] = b.finding(v, b.Mask(violation.Message), violation.Path, byMessage)
		}
		return findings
	}
}

// finding takes a message that is masked already. The fingerprint covers it
// only if byMessage, so that rewording a policy leaves most fingerprints alone.
func (b builder) finding(v pipeline.Verdict, message string, path resource.Path, byMessage bool) Finding {
	f := Finding{
		Pack: v.Policy.Pack.Info.Name, Policy: v.Policy.Name, Status: v.Status, Level: v.Policy.Level, Severity: v.Policy.Severity,
		Blocks: v.Blocks(), Message: message, Path: b.path(v.Step, path),
	}
	var offending resource.Value
	if v.Step != nil {
		f.Address, f.Deposed, f.Action = b.address(v.Step), v.Step.Options.Deposed, v.Step.Action
		if len(path) > 0 {
			offending, _ = path.Get(v.Step.Properties())
		}
		// A finding about a password that nobody marked sensitive must not publish it.
		if offending.Kind() == resource.KindString && credentialName.MatchString(path[len(path)-1].Name()) {
			offending = offending.AsSecret()
		}
		f.Location = b.location(v.Step, path, offending)
	}
	offending = b.MaskValue(offending)
	shown := offending.String()
	if !offending.IsNull() && len(shown) <= longestValue {
		f.Value = &offending
	}
	f.Fix = b.edits(v.Step, v.Fix)
	// Once applied, a provider stores what was not set as its type's zero.
	if !offending.Any(isNotZero) {
		shown = ""
	}
	identity := fmt.Appendf(nil, "%q %q %q %q %q %q", f.Pack, f.Policy, f.Address, f.Deposed, f.Path, shown)
	if byMessage {
		identity = fmt.Appendf(identity, " %q", message)
	}
	digest := sha256.Sum256(identity)
	f.Fingerprint = fmt.Sprintf("%x", digest[:16])
	return f
}

func (b builder) location(step *plan.Step, path resource.Path, offending resource.Value) *Location {
	if step.Config == nil {
		return nil
	}
	at, found := step.Config.Locate(path)
	if !found {
		return nil
	}
	// HCL's escapes can spell a secret in a way that the masker does not know.
	if written := at.Text[at.Start:at.End]; offending.HasSecret() && at.Start > 0 && strings.ContainsAny(written, `\$%`) {
		at.Text, at.End = at.Text[:at.Start]+resource.SecretText+at.Text[at.End:], at.Start+len(resource.SecretText)
	}
	location := &Location{File: at.File, Line: at.Line}
	location.Text, location.Start, location.End = b.MaskSpan(at.Text, at.Start, at.End)
	location.Text, location.Start, location.End = secret.NewMasker(offending).MaskSpan(location.Text, location.Start, location.End)
	return location
}

func (b builder) undecided(v pipeline.Verdict) Finding {
	var own resource.Path
	var reasons, waitsFor []string
	needsSource := false
	for _, read := range v.Reads {
		if own == nil && read.Step == v.Step {
			own = read.Path
		}
		for _, awaited := range read.Pending.WaitsFor {
			waitsFor = append(waitsFor, b.maskKeys(awaited))
		}
		if len(reasons) < mostReadsNamed {
			reasons = append(reasons, b.describeRead(read, v.Step))
		}
		needsSource = needsSource || read.Pending.NeedsSource
	}
	if more := len(v.Reads) - len(reasons); more > 0 {
		reasons = append(reasons, fmt.Sprintf("%d more values are pending", more))
	}
	if needsSource {
		reasons = append(reasons, "the source would settle it (--source DIR)")
	}
	f := b.finding(v, strings.Join(reasons, "; "), own, false)
	slices.Sort(waitsFor)
	f.WaitsFor = slices.Compact(waitsFor)
	return f
}

func (b builder) describeRead(read analyzer.Read, judged *plan.Step) string {
	name := b.path(read.Step, read.Path)
	if read.Step != nil && read.Step != judged {
		name = b.address(read.Step) + "." + name
	}
	text := name + " is not known yet"
	switch {
	case read.Outside:
		return name + " points at a resource outside this plan, whose properties are not known"
	case read.Link:
		text = "what " + name + " points at is not known yet"
	case read.Pending.MaybeUnset && len(read.Pending.WaitsFor) == 0:
		text = "the plan does not show what the configuration gives " + name
	}
	if len(read.Pending.WaitsFor) > 0 {
		text += " (it waits for " + b.maskKeys(strings.Join(read.Pending.WaitsFor, ", ")) + ")"
	}
	return text
}

func isNotZero(v resource.Value) bool {
	return v.IsTrue() || v.IsUnknown() || v.Text() != "" && v.Text() != "0"
}
