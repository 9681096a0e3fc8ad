package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/internal/moved"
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

// checkMovesFromDeclared refuses each moved entry that applies to an instance of the program. It does so even if the instance has
// no object yet, since the next run would take away the one that this run makes.
func (p *previewer) checkMovesFromDeclared(ctx context.Context) error {
	// Expanding a resource that the run leaves out would change what references to it see.
	aside := sync.OnceValue(func() program.Evaluation { return p.Program.Evaluate(newHost(ctx, p.run)) })
	var errs []error
	refused := map[*program.Move]bool{}
	for _, declared := range p.Program.Describe().Resources {
		if declared.Address.Data || !p.written.MayMove(declared.Address) {
			continue
		}
		evaluation := p.evaluation
		if !p.expanded[declared.Name] {
			evaluation = aside()
		}
		addresses, _ := evaluation.Expand(declared.Name) // Instances that are not known are checked by the run that plans them.
		for _, address := range addresses {
			if object, moves := p.written.Next(address); moves && !refused[object.Chain[0]] {
				refused[object.Chain[0]] = true
				errs = append(errs, object.Errorf("%s moves to %s, and the program still declares it", address, object.To).
					WithHint("remove the move, or the resource or the instance that it comes from"))
			}
		}
	}
	return errors.Join(errs...)
}

// checkWrittenMoves refuses a moved entry that takes an object from an instance which is still declared, or that would have an
// object deleted because its new address is in use.
func (p *previewer) checkWrittenMoves(ctx context.Context) error {
	errs := []error{p.checkMovesFromDeclared(ctx)}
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
	var acrossCalls []moved.Rename
	byText := func(a, b plan.Address) int { return strings.Compare(a.String(), b.String()) }
	for _, to := range slices.SortedFunc(maps.Keys(p.moves.to), byText) {
		m := p.moves.to[to]
		if m.reason != byResemblance || selector.List(p.request.Replace).Has(to) {
			continue
		}
		from, at := m.from.Address, p.evaluation.Locate(to, nil)
		if from.Module != to.Module {
			acrossCalls = append(acrossCalls, moved.Rename{From: from, To: to})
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
	return errors.Join(append(errs, p.offerAcrossCalls(acrossCalls))...)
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

// offerAcrossCalls returns the errors for objects that look moved into, out of or between instances of components.
func (p *previewer) offerAcrossCalls(renames []moved.Rename) error {
	if len(renames) == 0 {
		return nil
	}
	declared := slices.Collect(maps.Keys(p.untouched))
	for _, it := range p.items {
		if it.declared != nil && !it.id.Address.Data {
			declared = append(declared, it.id.Address)
		}
	}
	var errs []error
	entries, rest := p.written.Entries(renames, declared)
	for _, entry := range entries {
		var at plan.Location
		if entry.To.Type != "" {
			at = p.evaluation.Locate(entry.To, nil)
		}
		was, now := moved.Text(entry.From), moved.Text(entry.To)
		errs = append(errs, diag.Errorf(diag.Other, diag.Position{File: at.File, Line: at.Line},
			"%s looks like %s renamed: it would create just what the other would delete", now, was).
			WithHint("to move it, add `moved: [{from: %s, to: %s}]` to %s; to delete it and make a new one, run with --replace %s",
				singleQuoted(was), singleQuoted(now), program.FileName, shellQuoted(now)))
	}
	if len(rest) == 0 {
		return errors.Join(errs...)
	}
	// The commands work only together, and so share one error.
	var pairs, commands, flags []string
	for _, r := range rest {
		pairs, flags = append(pairs, fmt.Sprintf("%s like %s", r.To, r.From)), append(flags, "--replace "+shellQuoted(r.To.String()))
	}
	for _, r := range p.written.InState(rest) {
		commands = append(commands, "codeinfra state mv "+shellQuoted(r.From.String())+" "+shellQuoted(r.To.String()))
	}
	return errors.Join(append(errs, diag.Errorf(diag.Other, diag.Position{},
		"the run would create just what it would delete, as after a rename: %s", strings.Join(pairs, ", ")).
		WithHint("`moved` cannot say that, since an address stays in use; to move the objects, run `%s`, each with this run's --stack "+
			"and --backend; to delete them and make new ones, run with %s", strings.Join(commands, " && "), strings.Join(flags, " ")))...)
}

// shellQuoted returns text as one word of a POSIX shell.
func shellQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// singleQuoted returns text as a YAML string.
func singleQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
