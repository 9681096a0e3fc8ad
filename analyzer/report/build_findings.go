package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/finding"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

const (
	// maxQuotedValue is the length in bytes of the longest offending value that a finding quotes.
	maxQuotedValue = 1024
	// maxReadsNamed is how many pending values the message of an undecided verdict names.
	maxReadsNamed = 3
)

// findingCount returns how many findings appendFindings makes of a verdict.
func findingCount(v pipeline.Verdict) int {
	if v.Status == pipeline.Error || v.Status == pipeline.Remediated {
		return 1
	}
	return max(len(v.Violations), 1)
}

// FindingsOf returns the findings of one verdict, masked by namer, for a caller that needs no whole report.
func FindingsOf(namer finding.Namer, v pipeline.Verdict) []Finding {
	return builder{Namer: namer}.appendFindings(nil, v)
}

// appendFindings adds one finding for each violation of a verdict, or a single one for an error, a remediation or an undecided
// verdict.
func (b builder) appendFindings(findings []Finding, v pipeline.Verdict) []Finding {
	switch {
	case v.Status == pipeline.Error:
		return append(findings, b.finding(v, b.messageMask(v.Step)(v.Err.Error()), nil))
	case v.Status == pipeline.Remediated:
		return append(findings, b.finding(v, v.Policy.Title, v.Fix[0].Path))
	case len(v.Violations) == 0:
		return append(findings, b.undecided(v))
	}
	mask, common := b.messageMask(v.Step), b.commonPart(v)
	var at offence
	for i, id := range v.Identities() {
		violation := v.Violations[i]
		if i == 0 || !slices.Equal(violation.Path, at.path) {
			at = b.offenceAt(v.Step, violation.Path)
		}
		findings = append(findings, b.completed(common, v, mask(violation.Message), at, b.ViolationFingerprint(v.Subject(), id)))
	}
	return findings
}

// messageMask returns the function that masks messages about a step. A nil step is the whole stack, whose messages may quote any
// step.
func (b builder) messageMask(step *plan.Step) func(string) string {
	if step != nil || b.allCredentials == nil {
		return b.MessageMask(step)
	}
	return func(text string) string { return secret.MaskWith(text, b.Masker, b.allCredentials()) }
}

// finding returns the only finding of a verdict. The message must be masked already.
func (b builder) finding(v pipeline.Verdict, message string, path resource.Path) Finding {
	return b.completed(b.commonPart(v), v, message, b.offenceAt(v.Step, path), b.Fingerprint(v.Subject(), path))
}

// commonPart returns what all findings of a verdict have in common. They share one fix, which can be as long as their number.
func (b builder) commonPart(v pipeline.Verdict) Finding {
	f := Finding{
		Pack: v.Policy.Pack.Info.Name, Policy: v.Policy.Name, Address: b.Address(v.Step),
		Status: v.Status, Level: v.Policy.Level, Severity: v.Policy.Severity,
		Blocks: v.Blocks(), Fix: b.edits(v.Step, v.Fix),
	}
	for _, companion := range v.Companions {
		f.Companions = append(f.Companions, b.companion(v.Step, companion))
	}
	if f.Origin = Introduced; v.Existing {
		f.Origin = Existing
	}
	return f
}

// offence is a path of a step, and the value there as it may be shown.
type offence struct {
	path     resource.Path
	value    resource.Value
	isQuoted bool
}

func (b builder) offenceAt(step *plan.Step, path resource.Path) offence {
	value := b.ShownAt(step, path)
	return offence{path, value, !value.IsNull() && len(value.String()) <= maxQuotedValue}
}

// completed returns one finding of a verdict, given its commonPart as f.
func (b builder) completed(f Finding, v pipeline.Verdict, message string, at offence, fingerprint string) Finding {
	f.Message, f.Path, f.Fingerprint = message, b.Path(v.Step, at.path), fingerprint
	if v.Step != nil {
		f.Deposed, f.Action, f.Location = v.Step.Options.Deposed, v.Step.Action, b.location(v.Step, at.path, at.value)
	}
	if b.isSource {
		f.Action = "" // A declaration is a no-op even in source, but nothing is planned for it.
	}
	// A policy can fail on the known parts of an unknown text. To quote that text as unknown would hide the reason.
	if at.isQuoted && (!at.value.IsUnknown() || v.Status == pipeline.Undecided) {
		f.Value = new(at.value)
	}
	switch {
	case v.Status == pipeline.Waived:
		f.Waiver = new(b.waiverDetails(v.Waiver))
	case v.Waiver != nil:
		f.ExpiredWaiver = new(b.waiverDetails(v.Waiver))
	}
	return f
}

// companion returns a companion of the judged step, with its values masked.
func (b builder) companion(judged *plan.Step, c pipeline.CompanionFix) Companion {
	if c.Step != nil {
		return Companion{Type: c.Step.Address.Type, Address: b.Address(c.Step), Fix: b.edits(c.Step, c.Changes)}
	}
	return Companion{Type: c.Type, Fix: b.edits(judged, resource.Diff(resource.Map(), c.Properties)), References: c.References}
}

// location returns the line that sets the value at a path of a step, or else a module call around the step, or else nil.
func (b builder) location(step *plan.Step, path resource.Path, offending resource.Value) *Location {
	var at plan.Location
	found := false
	if step.Config != nil {
		at, found = step.Config.Locate(path)
	}
	if !found {
		return b.locator.place(step, nil)
	}
	line := b.SourceLine(step, path, offending, at)
	location := &Location{File: at.File, Line: at.Line, Text: line.Text, Start: line.Start, End: line.End, Omitted: b.Mask(at.Omitted)}
	for _, place := range at.Chain {
		location.Chain = append(location.Chain, Place{File: place.File, Line: place.Line, Call: b.MaskKeys(place.Call)})
	}
	if at.IsElsewhere() {
		step = b.locator.placeholderStep(at.Module)
	}
	return b.locator.place(step, location)
}

// undecided returns the finding of an undecided verdict, whose message says which values are missing.
func (b builder) undecided(v pipeline.Verdict) Finding {
	var reasons, waitsFor []string
	needsSource := false
	for _, read := range v.Reads {
		for _, awaited := range read.Pending.WaitsFor {
			waitsFor = append(waitsFor, b.MaskKeys(awaited))
		}
		if len(reasons) < maxReadsNamed {
			reasons = append(reasons, describeRead(b.Namer, read, v.Step, b.isSource))
		}
		needsSource = needsSource || read.Pending.NeedsSource
	}
	if more := len(v.Reads) - len(reasons); more > 0 {
		reasons = append(reasons, fmt.Sprintf("%d more values are pending", more))
	}
	if needsSource && !b.isSource {
		reasons = append(reasons, "the source would settle it (--source DIR)")
	}
	slices.Sort(waitsFor)
	waitsFor = slices.Compact(waitsFor)
	if advice := adviceOnVariables(waitsFor); b.isSource && advice != "" {
		reasons = append(reasons, advice)
	}
	f := b.finding(v, strings.Join(reasons, "; "), finding.OwnPath(v.Step, v.Reads))
	f.WaitsFor = waitsFor
	return f
}

var rootVariable = regexp.MustCompile(`^var\.([^.\[]+)`)

// adviceOnVariables says how to set the root module's variables among some awaited values. It returns "" if there are none.
func adviceOnVariables(waitsFor []string) string {
	var flags []string
	for _, awaited := range waitsFor {
		if match := rootVariable.FindStringSubmatch(awaited); match != nil {
			flags = append(flags, "--var "+match[1]+"=VALUE")
		}
	}
	if flags = slices.Compact(flags); len(flags) == 0 {
		return ""
	}
	return "give " + strings.Join(flags[:min(len(flags), maxReadsNamed)], " ") + " or --var-file"
}

// DescribeRead says in words which value a policy needed and could not get. judged is the step that the policy was asked about.
func DescribeRead(namer finding.Namer, read analyzer.Read, judged *plan.Step) string {
	return describeRead(namer, read, judged, judged != nil && judged.Action == "")
}

func describeRead(namer finding.Namer, read analyzer.Read, judged *plan.Step, isSource bool) string {
	name := namer.Path(read.Step, read.Path)
	if read.Step != nil && read.Step != judged {
		name = namer.Address(read.Step) + "." + name
	}
	text := name + " is not known yet"
	switch {
	case read.Outside && isSource:
		return name + " points at a resource outside this root module, whose properties are not known"
	case read.Outside:
		return name + " points at a resource outside this plan, whose properties are not known"
	case read.Link && judged != nil && read.Step == judged && judged.Kind() == plan.KindModule:
		text = "the module is not downloaded, so its resources were not judged"
	case read.Link && read.Step != nil && read.Step.Kind() == plan.KindModule:
		text = "a resource in " + namer.Address(read.Step) + " may refer to it"
	case read.Link:
		text = "what " + name + " points at is not known yet"
	case isSource && len(read.Pending.WaitsFor) == 0:
		text = name + " is not known without a plan"
	case read.Pending.MaybeUnset && len(read.Pending.WaitsFor) == 0:
		text = "the plan does not show what the configuration gives " + name
	}
	if len(read.Pending.WaitsFor) > 0 {
		text += " (it waits for " + namer.MaskKeys(strings.Join(read.Pending.WaitsFor, ", ")) + ")"
	}
	return text
}
