package engine

import (
	"fmt"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/compare"
	"github.com/codeinfra/codeinfra/engine/internal/scope"
)

// replan plans an instance again on its real inputs. It fails if the new plan goes beyond the preview.
func (a *applier) replan(it *item) (*decision, error) {
	previewed := it.previewed
	if action := previewed.Step.Action; (action == resource.NoOp || action == resource.Import) && !previewed.change.Config.HasUnknown() {
		return previewed, nil
	}
	var forced plan.Reason
	replacing := previewed.Step.Action == resource.Replace
	if replacing && a.mustStillReplace(it) {
		forced = previewed.Step.Reason
	}
	now, err := a.decideAgain(it, forced)
	if err == nil && replacing && now.Step.Action != resource.Replace && !a.cancelDeletion(it) {
		now, err = a.decideAgain(it, previewed.Step.Reason)
	}
	if err != nil {
		return nil, err
	}
	return now, checkAgainstPreview(previewed, now)
}

// mayBeDropped reports whether a replace may prove needless once its pending values are known.
func mayBeDropped(reason plan.Reason) bool {
	return reason == ReasonCannotUpdate || reason == ReasonReplaceOnChanges || reason == ReasonDeletedWith
}

// mustStillReplace reports whether a previewed replace goes ahead whatever the provider plans now.
func (a *applier) mustStillReplace(it *item) bool {
	reason := it.previewed.Step.Reason
	return !mayBeDropped(reason) || a.progressOf(it).deletion == deletionCommitted || reason == ReasonDeletedWith &&
		slices.ContainsFunc(a.byName[it.declared.DeletedWith], func(owner *item) bool {
			return deletesOld(a.progressOf(owner).step) && scope.Shared(owner.id.Address.Module, it.id.Address.Module)
		})
}

// decideAgain plans an instance on its real inputs. forced, if not empty, is a reason to replace it whatever the provider says.
func (a *applier) decideAgain(it *item, forced plan.Reason) (*decision, error) {
	desired, err := a.evaluation.Desire(it.id.Address)
	if err != nil {
		return nil, err
	}
	d := &decider{run: a.run, item: it, origins: it.previewed.origins, forced: forced}
	if d.provider, err = a.instances[it.declared.Provider](); err != nil {
		return nil, err
	}
	return d.decide(a.callContext, desired.Inputs)
}

// actionRank orders the actions that a second plan can turn into one another: a no-op, an update and a replace. The rank may only fall.
var actionRank = map[resource.Action]int{resource.Update: 1, resource.Replace: 2}

// checkAgainstPreview returns an error if the second plan does more than the preview showed, or has other values.
func checkAgainstPreview(previewed, now *decision) error {
	const advice = "; nothing was changed, and a new run will show the new plan"
	before, after := previewed.Step.Action, now.Step.Action
	if actionRank[after] > actionRank[before] {
		return fmt.Errorf("the preview showed %s, and the provider now plans %s"+advice, before, after)
	}
	// A fix that is refused now leaves the values different. Its verdict explains that better than an error would.
	unfixed := slices.ContainsFunc(now.Fixes, func(fix pipeline.Fix) bool { return fix.Refusal != "" || fix.Err != nil })
	if unfixed || before != after {
		return nil
	}
	path, differs := compare.FirstDifference(previewed.change.Config, now.change.Config)
	if !differs && !now.change.Lenient {
		path, differs = compare.FirstDifference(previewed.change.Planned, now.change.Planned)
	}
	if differs {
		return fmt.Errorf("%s is not what the preview showed"+advice, path)
	}
	return nil
}
