package engine

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/compare"
	"github.com/codeinfra/codeinfra/engine/internal/identity"
	"github.com/codeinfra/codeinfra/engine/internal/moved"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
)

// moves give stored objects to instances at other addresses. They are found where a plan would create an object that it also
// deletes, and the preview then plans again.
type moves struct {
	// to has the move of each instance that has one.
	to map[plan.Address]move
	// taken holds the stored objects that a move has given away.
	taken map[state.ID]bool
}

type move struct {
	from   state.ID
	reason moveReason
}

// moveReason is the evidence for a move.
type moveReason int

const (
	// byAlias means that the program asks for the move.
	byAlias moveReason = iota
	// byIdentity means that the instance names the object, so that no other object can be meant.
	byIdentity
	// byShift means that other objects in the same instance of a call have moved, because its index has changed.
	byShift
	// byResemblance means that the object is just as the instance is declared. It may
	// hold data or a password that is not meant for the instance, so the user decides.
	byResemblance
)

// moveFinder pairs the objects that a plan creates with those that it removes, within one type and provider.
type moveFinder struct {
	*previewer
	removed []*item
	// having maps an attribute with its value to the positions in removed of the objects that have it.
	having map[string][]int
}

// findMoves adds to the moves, and reports whether it found any.
func (p *previewer) findMoves(ctx context.Context) bool {
	type group struct{ resourceType, provider string }
	made, removed := map[group][]*item{}, map[group][]*item{}
	for _, it := range slices.SortedFunc(slices.Values(p.items), compareItems) {
		action := it.previewed.Step.Action
		if _, hasMove := p.moves.to[it.id.Address]; it.declared != nil && !hasMove && (action == resource.Create || mustBeReplaced(it)) {
			g := group{it.id.Address.Type, it.declared.Provider}
			made[g] = append(made[g], it)
		}
		if (action.Removes() || mustBeReplaced(it) && !it.hasImport) && !p.moves.taken[it.stored.ID] {
			owner, _ := p.ownerOf(it.stored, it.declared) // It has been read, so it has one.
			g := group{it.id.Address.Type, owner}
			removed[g] = append(removed[g], it)
		}
	}
	before := len(p.moves.to)
	for g, instances := range made {
		if len(removed[g]) > 0 {
			(&moveFinder{previewer: p, removed: removed[g]}).pair(ctx, instances)
		}
	}
	p.followShifts(ctx)
	return len(p.moves.to) > before
}

// mustBeReplaced reports whether an instance has ceased to describe its object, whatever its pending values turn out to be.
func mustBeReplaced(it *item) bool { return len(knownReplacePaths(it)) > 0 }

// knownReplacePaths returns the paths that force a replace, and whose new values are known.
func knownReplacePaths(it *item) []resource.Path {
	step := it.previewed.Step
	if step.Action != resource.Replace || step.Reason != ReasonCannotUpdate && step.Reason != ReasonRequested {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(step.Options.ReplacePaths), func(path resource.Path) bool {
		planned, _ := path.Get(it.previewed.change.Planned)
		return planned.HasUnknown()
	})
}

// pair tries the reasons for a move from the strongest to the weakest.
func (f *moveFinder) pair(ctx context.Context, instances []*item) {
	byAddress, current := map[plan.Address]*item{}, map[plan.Address]*item{}
	f.having = map[string][]int{}
	for i, old := range f.removed {
		if old.stored.Deposed == "" {
			if current[old.stored.Address] = old; old.declared == nil {
				byAddress[old.stored.Address] = old
			}
		}
		for _, key := range attributeKeys(old.prior.Value) {
			f.having[key] = append(f.having[key], i)
		}
	}
	at := func(earlier func(*item) []plan.Address) {
		f.each(instances, func(it *item) {
			_ = it.previewed.Step.Action == resource.Create && slices.ContainsFunc(earlier(it), func(address plan.Address) bool {
				return byAddress[address] != nil && f.take(it, byAddress[address], byAlias)
			})
		})
	}
	among := func(reason func(context.Context, *item, *item) bool) {
		f.each(instances, func(it *item) {
			_ = slices.ContainsFunc(f.closest(it), func(old *item) bool { return reason(ctx, it, old) })
		})
	}
	at(aliasesOf)
	// An alias stays in the program after its move. So where either address is in use, it applies only if no replace would follow.
	f.each(instances, func(it *item) {
		_ = slices.ContainsFunc(aliasesOf(it), func(address plan.Address) bool {
			old := current[address]
			return old != nil && old != it && f.actionFrom(ctx, it, old) != resource.Replace && f.take(it, old, byAlias)
		})
	})
	among(f.takeIfNamed)
	at(withCountToggled)
	among(f.takeIfAlike)
}

// each visits the instances that have no move yet.
func (f *moveFinder) each(instances []*item, visit func(*item)) {
	for _, it := range instances {
		if _, hasMove := f.moves.to[it.id.Address]; !hasMove {
			visit(it)
		}
	}
}

// take records the move of old's object to it, and reports false if another instance has that object already.
func (f *moveFinder) take(it, old *item, reason moveReason) bool {
	if f.moves.taken[old.stored.ID] {
		return false
	}
	f.moves.to[it.id.Address], f.moves.taken[old.stored.ID] = move{old.stored.ID, reason}, true
	return true
}

// withCountToggled returns an instance's addresses before count was added to or removed from its resource, or one of its calls.
func withCountToggled(it *item) (addresses []plan.Address) {
	toggled := map[string]string{"": "[0]", "[0]": ""}
	if key, implied := toggled[it.id.Address.Key]; implied {
		earlier := it.id.Address
		earlier.Key = key
		addresses = append(addresses, earlier)
	}
	for i, call := range program.StepsOf(it.id.Address.Module) {
		if key, implied := toggled[call.Key]; implied {
			earlier, calls := it.id.Address, program.StepsOf(it.id.Address.Module)
			calls[i].Key = key
			earlier.Module = calls.String()
			addresses = append(addresses, earlier)
		}
	}
	return addresses
}

// aliasesOf returns the earlier addresses that the program gives for an instance.
func aliasesOf(it *item) []plan.Address {
	var addresses []plan.Address
	if earlier, given := it.declared.InstanceAliases[it.id.Address.Key]; given {
		earlier.Module = it.id.Address.Module
		addresses = append(addresses, earlier)
	}
	for _, alias := range it.declared.Aliases {
		earlier := it.id.Address
		if earlier.Name = alias.Name; alias.Key != "" {
			earlier.Key = alias.Key
		}
		addresses = append(addresses, earlier)
	}
	return addresses
}

// attributeKeys returns a key for each top-level attribute that has a known value, made of its name and a digest.
func attributeKeys(v resource.Value) []string {
	var keys []string
	for name, attribute := range v.Fields() {
		if !attribute.IsEmpty() && !attribute.HasUnknown() {
			keys = append(keys, name+" "+compare.Digest(attribute))
		}
	}
	return keys
}

// maxTried bounds the objects that a provider is asked to compare with one instance.
const maxTried = 3

// closest returns the removed objects that share the most with an instance's configuration, best first. A rare value counts for more.
func (f *moveFinder) closest(it *item) []*item {
	scores := make([]float64, len(f.removed))
	for _, key := range attributeKeys(it.previewed.change.Config) {
		holders := f.having[key]
		for _, i := range holders {
			scores[i] += 1 / float64(len(holders))
		}
	}
	const tieBreak = 1e-9
	var best []int
	for i, old := range f.removed {
		if old.stored.Address.Key == it.id.Address.Key {
			scores[i] += tieBreak
		}
		at := len(best)
		for at > 0 && scores[best[at-1]] < scores[i] {
			at--
		}
		if at < maxTried && old != it && !f.moves.taken[old.stored.ID] {
			best = slices.Insert(best, at, i)
			best = best[:min(len(best), maxTried)]
		}
	}
	closest := make([]*item, len(best))
	for rank, i := range best {
		closest[rank] = f.removed[i]
	}
	return closest
}

// actionFrom returns the action that would turn a removed object into an instance. If the provider cannot plan that, it is a replace.
func (f *moveFinder) actionFrom(ctx context.Context, it, old *item) resource.Action {
	d := &decider{run: f.run, item: &item{id: it.id, declared: it.declared, options: it.options, prior: old.prior}}
	d.provider, _ = f.instances[it.declared.Provider]() // It has planned the instance.
	update, err := d.planUpdate(ctx, it.previewed.configOr(resource.Null()))
	step := &plan.Step{Action: resource.Replace}
	if err == nil {
		d.chooseAction(step, update)
	}
	return step.Action
}

// takeIfNamed moves an object whose identity or id the instance spells out.
func (f *moveFinder) takeIfNamed(ctx context.Context, it, old *item) bool {
	if !identity.Names(it.previewed.change, old.prior) {
		return false
	}
	// If the plan creates one and deletes the other anyway, the move is worth making even if a replace follows.
	plain := it.previewed.Step.Action == resource.Create && old.previewed.Step.Action == resource.Delete && !old.stored.Protect
	return (plain || f.actionFrom(ctx, it, old) != resource.Replace) && f.take(it, old, byIdentity)
}

// takeIfAlike moves an object that is exactly as the instance is declared. Unless only its index has shifted, the move is merely offered.
func (f *moveFinder) takeIfAlike(ctx context.Context, it, old *item) bool {
	step := it.previewed.Step
	// Either address may be in use, as when two resources swap theirs, or a new one takes that of an old one.
	renamed := (step.Reason == ReasonNew || step.Action == resource.Replace) && deletesOld(old.previewed.Step) && old.stored.Deposed == ""
	// An index is only a position. Where properties tell the instances of a count apart, they say which object is meant.
	shifted := (step.Action == resource.Replace || old.declared != nil) &&
		moved.Rename{From: old.stored.Address, To: it.id.Address}.IsShift()
	if !renamed && !shifted || old.stored.Tainted || it.previewed.change.Config.HasUnknown() {
		return false
	}
	if f.actionFrom(ctx, it, old) != resource.NoOp {
		return false
	}
	if shifted {
		return f.take(it, old, byIdentity)
	}
	return f.take(it, old, byResemblance)
}

// followShifts gives the instance of a call whose index has changed the rest of its objects. Their properties do not tell the
// instances apart, yet a volume or a password belongs with the objects that have moved.
func (p *previewer) followShifts(ctx context.Context) {
	shifts, objects := moved.Shifts{}, map[plan.Address]*item{}
	for to, m := range p.moves.to {
		if m.reason == byIdentity {
			shifts.Add(moved.Rename{From: m.from.Address, To: to})
		}
	}
	for _, it := range p.items {
		if it.stored != nil && it.stored.Deposed == "" && !it.prior.Value.IsNull() {
			objects[it.stored.Address] = it
		}
	}
	f, following, doubtful := &moveFinder{previewer: p}, map[string][][2]*item{}, map[string]bool{}
	f.each(p.items, func(it *item) {
		instance, earlier := shifts.Earlier(it.id.Address)
		old := objects[earlier]
		if instance == "" || it.declared == nil || old == nil {
			return
		}
		if owner, _ := p.ownerOf(old.stored, old.declared); owner != it.declared.Provider {
			return
		}
		if f.actionFrom(ctx, it, old) != resource.Replace {
			following[instance] = append(following[instance], [2]*item{it, old})
			return
		}
		// An object that fits only where it is speaks against the shift, unless that may come from another which has yet to move.
		inside := plan.WithoutKeys(instance) + "."
		doubtful[instance] = doubtful[instance] || !it.previewed.Step.Action.Creates() &&
			!slices.ContainsFunc(it.declared.Dependencies, func(name string) bool { return strings.HasPrefix(name, inside) })
	})
	for _, instance := range slices.Sorted(maps.Keys(following)) {
		if doubtful[instance] {
			continue
		}
		for _, pair := range following[instance] {
			f.take(pair[0], pair[1], byShift)
		}
	}
}
