package fix

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/edit"
)

// objection is a reason not to keep some edits.
type objection struct {
	reason string
	// suspects are the groups that are likely to be the cause. There may be none.
	suspects []*group
}

// trial searches for the groups of one round that can be kept.
type trial struct {
	*fixer
	// known has the objections of a stack to the groups that edit its files, so that no combination is evaluated twice.
	known map[string][]objection
}

// settle returns the groups, of some compatible ones, against which together there is no objection. It leaves the others.
func (f *fixer) settle(ctx context.Context, groups []*group) []*group {
	return trial{f, map[string][]objection{}}.add(ctx, nil, groups)
}

// add returns kept with the candidates that cause no objection. A candidate that is an objection's only suspect is left. Of
// several suspects half are tried first, and without any, each half of the candidates is tried by itself.
func (t trial) add(ctx context.Context, kept, candidates []*group) []*group {
	if len(candidates) == 0 || ctx.Err() != nil {
		return kept
	}
	all := slices.Concat(kept, candidates)
	objections := t.objections(ctx, all)
	if len(objections) == 0 {
		return all
	}
	if len(candidates) == 1 {
		candidates[0].leave(objections[0].reason)
		return kept
	}
	first, later := sortOut(candidates, objections)
	if len(first) == len(candidates) {
		first, later = candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	}
	return t.add(ctx, t.add(ctx, kept, first), later)
}

// sortOut leaves each candidate that is the only suspect of an objection, and divides the others into those to try first
// and those to try later.
func sortOut(candidates []*group, objections []objection) (first, later []*group) {
	isCandidate, isLater, reasons := map[*group]bool{}, map[*group]bool{}, map[*group]string{}
	for _, g := range candidates {
		isCandidate[g] = true
	}
	for _, o := range objections {
		suspects := slices.DeleteFunc(slices.Clone(o.suspects), func(g *group) bool { return !isCandidate[g] })
		if len(suspects) == 1 {
			reasons[suspects[0]] = cmp.Or(reasons[suspects[0]], o.reason)
		}
		for _, g := range suspects[(len(suspects)+1)/2:] {
			isLater[g] = true
		}
	}
	for _, g := range candidates {
		switch {
		case reasons[g] != "":
			g.leave(reasons[g])
		case isLater[g]:
			later = append(later, g)
		default:
			first = append(first, g)
		}
	}
	return first, later
}

// objections collects those of the stacks that read a file which the groups edit.
func (t trial) objections(ctx context.Context, groups []*group) (all []objection) {
	for _, s := range t.stacks {
		// The stacks that the user did not name come last. Their objections have no suspects, so only a first one is of use.
		if s.judged == nil && len(all) > 0 {
			break
		}
		var own []*group
		key := fmt.Appendf(nil, "%p", s)
		for _, g := range groups {
			if slices.ContainsFunc(g.edits, func(e edit.Edit) bool { return s.last.files[e.File] }) {
				own, key = append(own, g), fmt.Appendf(key, " %p", g)
			}
		}
		if _, isKnown := t.known[string(key)]; !isKnown && len(own) > 0 {
			t.known[string(key)] = t.objectionsOf(ctx, s, own)
		}
		all = append(all, t.known[string(key)]...)
	}
	return all
}

// objectionsOf evaluates a stack with the edits of some groups.
func (t trial) objectionsOf(ctx context.Context, s *stack, groups []*group) []objection {
	broken := []objection{{reason: "the source would have an error after the fix"}}
	after, err := t.read(ctx, s, t.draft.With(batchOf(groups)))
	if err != nil {
		return broken
	}
	c := comparison{stack: s, after: after, wishes: wishesOf(s, groups)}
	// Judging costs most, and adds nothing once the edits are refused.
	if objections := c.ofValues(); len(objections) > 0 {
		return objections
	}
	if after.judge(ctx) != nil {
		return broken
	}
	return c.ofFindings()
}
