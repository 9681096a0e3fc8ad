package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/framework"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
)

// Stack is one input of a report on several. Its findings and errors are in the report's own lists, marked with its Name.
type Stack struct {
	Name      string   `json:"name"`
	Result    Result   `json:"result"`
	Summary   Summary  `json:"summary"`
	Input     *Input   `json:"input,omitempty"`
	Gate      *Gate    `json:"gate,omitempty"`
	Notices   []Notice `json:"notices"`
	Unchecked []string `json:"unchecked"`
	Changes   []Change `json:"changes"`
	Drift     []Drift  `json:"drift"`
	Outputs   []Output `json:"outputs"`
}

// Join makes one report of several. There must be at least one, each must have its StackName, and all must come from the same
// packs and waivers. The result is the worst of theirs. Join reuses the memory of the parts, so they must not be used afterwards.
func Join(parts []*Report) *Report {
	var joiner Joiner
	joiner.Add(parts...)
	return joiner.Report()
}

// Joiner is Join for parts that come one after the other. Of each it keeps only what the joined report has. Its zero value is empty.
type Joiner struct {
	joined *Report
	// passes are those of each control, in all parts so far.
	passes map[framework.Ref]int
}

// IsEmpty reports whether no part has been added.
func (j *Joiner) IsEmpty() bool { return j.joined == nil }

// Add adds parts, which must not be used afterwards.
func (j *Joiner) Add(parts ...*Report) {
	for _, part := range parts {
		if j.IsEmpty() {
			j.joined, j.passes = &Report{Version: schemaVersion, Result: Allowed, Timestamp: part.Timestamp}, map[framework.Ref]int{}
		}
		j.joined.join(part)
		for ref, c := range part.controls() {
			j.passes[ref] += c.Passes
		}
	}
}

// Report returns the joined report of at least one part. The joiner must not be used afterwards.
func (j *Joiner) Report() *Report {
	j.joined.addWaiverNotices()
	for ref, c := range j.joined.controls() {
		c.Passes = j.passes[ref]
	}
	j.joined.assessControls()
	return j.joined
}

func (r *Report) join(part *Report) {
	// Notices about waivers are made again at the end, from the states in all stacks.
	notices := slices.DeleteFunc(part.Notices, func(n Notice) bool { return strings.HasPrefix(n.Code, waiverNoticePrefix) })
	r.Stacks = append(r.Stacks, Stack{
		Name: part.StackName, Result: part.Result, Summary: part.Summary, Input: part.Input, Gate: part.Gate, Notices: notices,
		Unchecked: part.Unchecked, Changes: part.Changes, Drift: part.Drift, Outputs: part.Outputs,
	})
	worse := func(a, b Result) int { return cmp.Compare(a.exitCode(), b.exitCode()) }
	r.Result = slices.MaxFunc([]Result{r.Result, part.Result}, worse)
	r.Summary.join(part.Summary)
	for _, f := range part.Findings {
		f.Stack = part.StackName
		r.Findings = append(r.Findings, f)
	}
	for _, f := range part.Fixed {
		f.Stack = part.StackName
		r.Fixed = append(r.Fixed, f)
	}
	for _, e := range part.Errors {
		e.Stack = part.StackName
		r.Errors = append(r.Errors, e)
	}
	r.joinPacks(part)
	if len(r.Compliance) == 0 { // All parts were checked with the same packs, and so have the same controls.
		r.Compliance = part.Compliance
	}
}

// waiverStates ranks the states of a waiver. A waiver that is applied in one stack and unused in another counts as applied.
var waiverStates = []pipeline.WaiverState{
	pipeline.WaiverApplied, pipeline.WaiverExpired, pipeline.WaiverLapsed, pipeline.WaiverUnused, pipeline.WaiverElsewhere,
}

// joinPacks adds a part's counts for each policy, and its state for each waiver.
func (r *Report) joinPacks(part *Report) {
	if r.Packs == nil {
		r.Packs, r.Waivers, r.Sources = part.Packs, part.Waivers, part.Sources
		return
	}
	for i, pack := range part.Packs {
		for j, policy := range pack.Policies {
			if j < len(r.Packs[i].Policies) {
				r.Packs[i].Policies[j].join(policy)
			} else {
				// The policy on missing modules comes last, and is listed only for a stack that has one.
				r.Packs[i].Policies = append(r.Packs[i].Policies, policy)
			}
		}
	}
	for i, w := range part.Waivers {
		r.Waivers[i].State = waiverStates[min(slices.Index(waiverStates, r.Waivers[i].State), slices.Index(waiverStates, w.State))]
	}
}

// join adds the verdicts that the same policy gave in another stack. If they are its first, it takes the prose that comes with them.
func (p *Policy) join(other Policy) {
	if p.Counts == (Counts{}) {
		p.Description, p.Links, p.Fix = other.Description, other.Links, other.Fix
	}
	p.Counts.join(other.Counts)
}

func (c *Counts) join(other Counts) {
	c.Pass += other.Pass
	c.Fail += other.Fail
	c.Undecided += other.Undecided
	c.Remediated += other.Remediated
	c.Waived += other.Waived
	c.Error += other.Error
}

func (s *Summary) join(other Summary) {
	s.Counts.join(other.Counts)
	s.Resources += other.Resources
	s.Introduced += other.Introduced
	s.Existing += other.Existing
	s.Fixed += other.Fixed
}

// Parts returns a report for each input, or only r if it has a single input. The parts share r's Packs, whose counts are the
// totals of all inputs.
func (r *Report) Parts() []*Report {
	if len(r.Stacks) == 0 {
		return []*Report{r}
	}
	parts, byName := make([]*Report, len(r.Stacks)), map[string]*Report{}
	for i, s := range r.Stacks {
		parts[i] = &Report{
			Version: r.Version, Result: s.Result, Timestamp: r.Timestamp, Summary: s.Summary,
			Notices: s.Notices, Input: s.Input, Gate: s.Gate, Packs: r.Packs,
			Unchecked: s.Unchecked, Changes: s.Changes, Drift: s.Drift, Outputs: s.Outputs,
			StackName: s.Name, ErrorsShown: r.ErrorsShown,
		}
		byName[s.Name] = parts[i]
	}
	for _, f := range r.Findings {
		byName[f.Stack].Findings = append(byName[f.Stack].Findings, f)
	}
	for _, f := range r.Fixed {
		if part := byName[f.Stack]; part != nil {
			part.Fixed = append(part.Fixed, f)
		}
	}
	for _, e := range r.Errors {
		if part := byName[e.Stack]; part != nil {
			part.Errors = append(part.Errors, e)
		}
	}
	return parts
}
