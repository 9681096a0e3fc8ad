package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/internal/selector"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// previousAddress returns where the state has an object that the run has at now, or "" if that is the same place.
func (r *run) previousAddress(stored *state.Resource, now plan.Address) string {
	previous := stored.Address
	if object, moves := r.written.Moved[stored.ID]; moves {
		previous = object.From.Address
	}
	if previous == now {
		return ""
	}
	return previous.String()
}

// checkWrittenMoves refuses a moved entry that takes an object from an instance which is still declared, or that would have an
// object deleted because its new address is in use.
func (p *previewer) checkWrittenMoves() error {
	var errs []error
	for _, object := range p.written.Moved {
		if step := p.steps.Get(object.From.Address); step != nil && step.Config != nil {
			errs = append(errs, object.Errorf("%s moves to %s, and the program still declares it", object.From.Address, object.To).
				WithHint("remove the move, or the resource or the instance that it comes from"))
		}
	}
	for _, it := range p.items {
		object, blocked := p.written.Blocked[it.id]
		if blocked && it.previewed.Step.Action.Removes() && it.id.Deposed == "" && p.request.Mode == plan.ModeNormal {
			refusal := object.Errorf("%s cannot move to %s, which has another object, and would be deleted", it.id.Address, object.To)
			errs = append(errs, refusal.WithHint("remove the move to have it deleted, or forget one of the two with `codeinfra state rm`"))
		}
	}
	return errors.Join(errs...)
}

// offerMoves refuses a plan that would delete an object and create an identical one, until the user has said whether it is a rename.
func (p *previewer) offerMoves() error {
	var errs []error
	byText := func(a, b plan.Address) int { return strings.Compare(a.String(), b.String()) }
	for _, to := range slices.SortedFunc(maps.Keys(p.moves.to), byText) {
		m := p.moves.to[to]
		if m.reason != byResemblance || selector.List(p.request.Replace).Has(to) {
			continue
		}
		from, at := m.from.Address, p.evaluation.Locate(to, nil)
		if from.Module != to.Module {
			errs = append(errs, offerAcrossCalls(from, to, at))
			continue
		}
		// The instances of a renamed resource share one alias, and so one error.
		if from.Key == to.Key && p.declared[program.NameOf(from)] == nil {
			from.Key, to.Key = "", ""
		}
		offer := diag.Errorf(diag.Other, diag.Position{File: at.File, Line: at.Line},
			"%s looks like %s renamed: it is declared just as that object is, which would be deleted", to, from).
			WithHint("to move the object, give %s the option `aliases: [%s]`; to delete it and make a new one, run with --replace '%s'",
				to.Name, aliasText(from, to), to)
		errs = append(errs, offer)
	}
	return errors.Join(errs...)
}

// aliasText returns the item of the aliases option that moves an object.
func aliasText(from, to plan.Address) string {
	earlier := from.Name
	if from.Key != "" {
		earlier = singleQuoted(from.Name + from.Key)
	}
	if to.Key == "" {
		return earlier
	}
	return fmt.Sprintf("{%s: %s}", to.Key[1:len(to.Key)-1], earlier)
}

// offerAcrossCalls is the error for an object that looks moved into, out of or between instances of components.
func offerAcrossCalls(from, to plan.Address, at plan.Location) *diag.Error {
	was, now := from.String(), to.String()
	before, after := program.StepsOf(from.Module), program.StepsOf(to.Module)
	// The resources of a renamed call share one move, and so one error.
	if min(len(before), len(after)) > 0 && strings.TrimPrefix(was, from.Module) == strings.TrimPrefix(now, to.Module) {
		for min(len(before), len(after)) > 1 && before[len(before)-1] == after[len(after)-1] {
			before, after = before[:len(before)-1], after[:len(after)-1]
		}
		was, now, at = before.String(), after.String(), plan.Location{}
	}
	return diag.Errorf(diag.Other, diag.Position{File: at.File, Line: at.Line},
		"%s looks like %s renamed: it would create just what the other would delete", now, was).
		WithHint("to move it, add `moved: [{from: %s, to: %s}]` to %s; to delete it and make a new one, run with --replace '%s'",
			singleQuoted(was), singleQuoted(now), program.FileName, now)
}

// singleQuoted returns text as a YAML string.
func singleQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
