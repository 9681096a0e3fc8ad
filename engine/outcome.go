package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/live"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/engine/stepstatus"
)

// notice adds a notice to the outcome's plan.
func (a *applier) notice(code, message string) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.notices = append(a.notices, plan.Notice{Code: code, Message: message})
}

// outcome judges the stack on what really exists, and says how each step ended.
func (a *applier) outcome(ctx context.Context) *Outcome {
	previewed, snapshot := a.proposal.Plan, a.journal.Snapshot()
	slices.SortFunc(a.notices, func(x, y plan.Notice) int { return strings.Compare(x.Message, y.Message) })
	ended := &plan.Plan{
		Mode:         previewed.Mode,
		Untouched:    previewed.Untouched,
		Drift:        previewed.Drift,
		Variables:    previewed.Variables,
		Incomplete:   previewed.Incomplete,
		Outputs:      outputChanges(a.proposal.snapshot.Outputs, snapshot.Outputs),
		Notices:      slices.Concat(previewed.Notices, a.notices),
		Providers:    a.providerSteps,
		Declarations: a.declarations,
	}
	if a.declarations == nil {
		ended.Declarations = a.lastCallSteps()
	}
	o := &Outcome{
		Judgement: Judgement{Plan: ended, Sees: a.proposal.Sees},
		Statuses:  map[*plan.Step]stepstatus.Status{},
		Outputs:   snapshot.Outputs,
	}
	for _, it := range a.proposal.items {
		p := a.progress[it]
		// A replace is not done while its old object is still there, nor is a step that has only been started.
		if p.status == stepstatus.Started || p.status == stepstatus.Done && deletesOld(p.step) && !p.removed {
			a.setStatus(it, stepstatus.Skipped)
		}
		o.Plan.Steps, o.Statuses[p.step] = append(o.Plan.Steps, p.step), p.status
	}
	if a.session != nil {
		a.noteError(a.judgeWhatExists(snapshot))
	}
	o.Plan.Secrets, o.Result, o.Err = a.secrets, &a.result, a.err(ctx)
	if o.Err == nil && !o.Result.Refused() {
		o.Fixed = a.pipeline.Fixed(o.Result)
	}
	return o
}

// judgeWhatExists runs the stack policies on the state that the apply has left. A step that did not finish counts as its stored object.
func (a *applier) judgeWhatExists(snapshot *state.Snapshot) error {
	stored := map[state.ID]*state.Resource{}
	for i := range snapshot.Resources {
		stored[snapshot.Resources[i].ID] = &snapshot.Resources[i]
	}
	actual := &plan.Plan{Mode: a.proposal.Plan.Mode, Untouched: a.proposal.Plan.Untouched}
	for _, it := range a.proposal.items {
		step := a.progress[it].step
		asPlanned := a.progress[it].status == stepstatus.Done || step.Action == resource.NoOp || a.progress[it].oldID != it.id
		if !asPlanned {
			if stored[it.id] == nil {
				continue
			}
			step = a.unchangedStep(stored[it.id])
		}
		a.steps.Put(step)
		actual.Steps = append(actual.Steps, step)
	}
	result, err := a.session.JudgeEnd(a.callContext, live.End{Stack: actual})
	if err != nil {
		return err
	}
	a.result.Add(markObserved(actual.Mode, result))
	a.result.Verdicts = withoutRepeats(a.result.Verdicts)
	return nil
}

// withoutRepeats keeps the first verdict of each policy on each resource: the one that refused a step, if any did.
func withoutRepeats(verdicts []pipeline.Verdict) []pipeline.Verdict {
	type verdictPart struct {
		live.VerdictKey
		waiver   *pipeline.Waiver
		existing bool
	}
	seen := map[verdictPart]bool{}
	return slices.DeleteFunc(verdicts, func(v pipeline.Verdict) bool {
		key := verdictPart{live.KeyOf(v), v.Waiver, v.Existing}
		// A resource policy that was undecided ahead of its step may have a real verdict later.
		repeated := seen[key] && (v.Policy.Kind == analyzer.StackPolicy || len(v.Reads) > 0)
		seen[key] = true
		return repeated
	})
}
