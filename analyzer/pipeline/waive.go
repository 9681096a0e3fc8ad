package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/finding"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// WaiverState says whether a waiver was used in a run, and if not, why.
type WaiverState string

// The states of a waiver.
const (
	WaiverApplied WaiverState = "applied"
	WaiverUnused  WaiverState = "unused"
	WaiverExpired WaiverState = "expired"
	// WaiverLapsed means that the resource has findings of the policy, and none has the waiver's fingerprint.
	WaiverLapsed WaiverState = "lapsed"
	// WaiverElsewhere means that it is for another project or stack.
	WaiverElsewhere WaiverState = "other-stack"
)

// Waivers indexes the waivers of one run, and records which are used. The run's pipelines share it. A nil *Waivers has
// none.
type Waivers struct {
	entries []*waiverEntry
	// byPolicy has the waivers for this stack, by their policy's id.
	byPolicy map[string]*policyWaivers
	// stack is the name of the run's stack, if it has one.
	stack string
}

// policyWaivers are the waivers of one policy.
type policyWaivers struct {
	byAddress patternIndex[*waiverEntry]
	// byKeylessAddress has those with [*] in their address, under that address without it.
	byKeylessAddress patternIndex[*waiverEntry]
}

// waiverEntry is a waiver with its state in the run.
type waiverEntry struct {
	*Waiver
	expired, otherStack bool
	// missed means that a finding matched the waiver in all but its fingerprint.
	applied, missed atomic.Bool
}

// NewWaivers prepares waivers for a run on a stack at a time.
func NewWaivers(waivers []Waiver, stack analyzer.Stack, now time.Time) *Waivers {
	all := &Waivers{byPolicy: map[string]*policyWaivers{}, stack: stack.Name}
	for _, w := range waivers {
		e := &waiverEntry{Waiver: &w, expired: w.Expired(now), otherStack: !w.isFor(stack)}
		if all.entries = append(all.entries, e); e.otherStack {
			continue
		}
		if all.byPolicy[w.Policy] == nil {
			all.byPolicy[w.Policy] = &policyWaivers{}
		}
		all.byPolicy[w.Policy].byAddress.add(w.Address, e)
		if strings.Contains(w.Address, "[*]") {
			all.byPolicy[w.Policy].byKeylessAddress.add(strings.ReplaceAll(w.Address, "[*]", ""), e)
		}
	}
	return all
}

// All yields each waiver, in the order given, with its state so far.
func (w *Waivers) All(yield func(*Waiver, WaiverState) bool) {
	if w == nil {
		return
	}
	for _, e := range w.entries {
		if !yield(e.Waiver, e.state()) {
			return
		}
	}
}

// LackStackName reports whether the run's stack has no name, so that no waiver which names a stack can apply.
func (w *Waivers) LackStackName() bool { return w != nil && w.stack == "" }

func (e *waiverEntry) state() WaiverState {
	switch {
	case e.otherStack:
		return WaiverElsewhere
	case e.expired:
		return WaiverExpired
	case e.applied.Load():
		return WaiverApplied
	case e.missed.Load():
		return WaiverLapsed
	default:
		return WaiverUnused
	}
}

// matching returns the waivers of a policy for a step, expired ones included.
func (w *Waivers) matching(policy *Policy, step *plan.Step) []*waiverEntry {
	if w == nil || len(w.entries) == 0 {
		return nil
	}
	waivers, address := w.byPolicy[policy.ID()], WholeStack
	if waivers == nil {
		return nil
	}
	if step != nil {
		address = step.Address.String()
	}
	found := waivers.byAddress.matching(address)
	// Where source does not know the instances, an address lacks the keys that a waiver has [*] for.
	if step != nil && step.Condition != "" {
		for _, e := range waivers.byKeylessAddress.matching(WithoutKeys(address)) {
			if !slices.Contains(found, e) {
				found = append(found, e)
			}
		}
	}
	return slices.DeleteFunc(found, func(e *waiverEntry) bool { return !e.coversAction(step) })
}

// chooseWaiver returns the waiver that covers a finding, preferring an unconditional one. If there is none, it returns
// an expired one that would have covered it. fingerprints are those that the finding is known by.
func chooseWaiver(entries []*waiverEntry, status Status, fingerprints ...string) (live, expired *Waiver) {
	var chosen *waiverEntry
	for _, e := range entries {
		switch {
		case e.OnlyUndecided && status != Undecided:
		case e.Fingerprint != "" && !slices.Contains(fingerprints, e.Fingerprint):
			e.missed.Store(true)
		case e.expired:
			expired = e.Waiver
		case chosen == nil || chosen.isConditional() && !e.isConditional():
			chosen = e
		}
	}
	if chosen == nil {
		return nil, expired
	}
	chosen.applied.Store(true)
	return chosen.Waiver, nil
}

// waive splits a Fail or an Undecided into a part for each waiver that applies. The part that no waiver covers comes
// first.
func (p *Pipeline) waive(v Verdict, entries []*waiverEntry) []Verdict {
	if v.Status == Undecided {
		return []Verdict{p.waiveUndecided(v, entries)}
	}
	var unwaived []int
	var waivers []*Waiver
	byWaiver := map[*Waiver][]int{}
	for i, id := range v.Identities() {
		namer, subject := p.namer(), v.Subject()
		waiver, expired := chooseWaiver(entries, Fail, namer.ViolationFingerprint(subject, id), namer.ValueFingerprint(subject, id))
		if waiver == nil {
			unwaived, v.Waiver = append(unwaived, i), cmp.Or(expired, v.Waiver)
			continue
		}
		if byWaiver[waiver] == nil {
			waivers = append(waivers, waiver)
		}
		byWaiver[waiver] = append(byWaiver[waiver], i)
	}
	var parts []Verdict
	if len(unwaived) > 0 {
		parts = append(parts, v.part(unwaived))
	}
	for _, waiver := range waivers {
		waived := Verdict{
			Policy: v.Policy, Step: v.Step, Status: Waived, Waiver: waiver,
			Violations: v.Violations, identities: v.identities, Fix: v.Fix, Companions: v.Companions,
		}
		parts = append(parts, waived.part(byWaiver[waiver]))
	}
	return parts
}

func (p *Pipeline) waiveUndecided(v Verdict, entries []*waiverEntry) Verdict {
	shown := v.inOriginalTerms()
	waiver, expired := chooseWaiver(entries, Undecided, p.namer().Fingerprint(v.Subject(), finding.OwnPath(shown.Step, shown.Reads)))
	if v.Waiver = expired; waiver != nil {
		v.Status, v.Waiver = Waived, waiver
	}
	// A waiver's fingerprint includes the address, and may match the violation that this verdict becomes.
	// So the final status depends on the address, even if the policy never reads it.
	if v.Step != nil && slices.ContainsFunc(entries, func(e *waiverEntry) bool { return e.Fingerprint != "" && !e.expired }) {
		v.AddressView += v.Step.Address.String()
	}
	return v
}

// isFullyWaived reports whether waivers cover every violation of a resource policy on a step. Such a step is not fixed.
func (p *Pipeline) isFullyWaived(ctx context.Context, policy *Policy, step *plan.Step) bool {
	if len(p.waivers.matching(policy, step)) == 0 {
		return false
	}
	pack := p.configured(policy.Pack)
	evaluation := pack.evaluate(ctx, pack.analyzer.Analyze, []analyzer.Request{{Policy: policy.Name, Step: step}})[0]
	verdicts := []Verdict{verdictOf(policy, step, evaluation)}
	p.identify(ctx, pack, verdicts)
	verdict := verdicts[0]
	if verdict.Status == Pass && policy.FixIsViolation {
		verdict.Status, verdict.Violations = Fail, []analyzer.Violation{{}}
	}
	first := p.appendSplit(nil, verdict)[0]
	return first.Status == Waived && !first.MayYetBlock()
}
