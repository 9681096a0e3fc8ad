package report

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
)

func (b builder) waiverDetails(w *pipeline.Waiver) WaiverDetails {
	return WaiverDetails{b.Mask(w.Reason), b.Mask(w.Owner), w.Expires.Format(time.DateOnly)}
}

func (b builder) describeWaivers(r *Report, waivers *pipeline.Waivers) {
	for w, state := range waivers.All {
		r.Waivers = append(r.Waivers, Waiver{
			Policy: w.Policy, Address: b.MaskKeys(w.Address), WaiverDetails: b.waiverDetails(w), State: state,
			Project: w.Project, Stack: w.Stack, Actions: w.Actions, OnlyUndecided: w.OnlyUndecided, Fingerprint: w.Fingerprint,
			File: w.File, Line: w.Line,
		})
	}
	r.addWaiverNotices()
	if waivers.LackStackName() {
		r.suggestStackName()
	}
}

// suggestStackName adds a notice if a policy that blocks has waivers for named stacks. A check of source names each stack after its
// folder, but a plan has a name only if the user gives it one.
func (r *Report) suggestStackName() {
	blocking := map[string]bool{}
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Blocks {
			blocking[f.PolicyID()] = true
		}
	}
	stacks := map[string]bool{}
	for _, w := range r.Waivers {
		if w.Stack != "" && blocking[w.Policy] {
			stacks[w.Stack] = true
		}
	}
	if len(stacks) > 0 {
		r.Notices = append(r.Notices, Notice{"stack-not-named", fmt.Sprintf(
			"A policy that blocks has waivers for a named stack (%s), and this run names no stack. To apply them, add --stack NAME.",
			words.Abridge(slices.Sorted(maps.Keys(stacks))))})
	}
}

// waiverNoticePrefix starts the code of each notice that addWaiverNotices adds.
const waiverNoticePrefix = "waiver-"

const rebindAdvice = " If the finding is still acceptable, remove the waiver and bind it again:" +
	" codeinfra policy waive POLICY ADDRESS --plan PLAN --reason TEXT --owner NAME --expires DATE"

// addWaiverNotices adds one notice each for the expired, the lapsed and the unused waivers.
func (r *Report) addWaiverNotices() {
	byState := map[pipeline.WaiverState][]string{}
	for _, w := range r.Waivers {
		byState[w.State] = append(byState[w.State], fmt.Sprintf("%s on %s (%s:%d)", w.Policy, w.Address, w.File, w.Line))
	}
	for _, flagged := range []struct {
		state           pipeline.WaiverState
		meaning, advice string
	}{
		{pipeline.WaiverExpired, "Expired, and no longer applied", ""},
		{pipeline.WaiverLapsed, "Lapsed, since no finding has the fingerprint that it is bound to", rebindAdvice},
		{pipeline.WaiverUnused, "Not needed by this run", ""},
	} {
		if named := byState[flagged.state]; len(named) > 0 {
			message := fmt.Sprintf("%s: %s, for %s.", flagged.meaning, words.Plural(len(named), "waiver"), words.Abridge(named))
			r.Notices = append(r.Notices, Notice{waiverNoticePrefix + string(flagged.state), message + flagged.advice})
		}
	}
}
