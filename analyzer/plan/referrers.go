package plan

import (
	"cmp"
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

type referrerKey struct{ ofType, attribute string }

// referrerTable answers Referrers for one attribute of the resources of one type. It lists those resources under
// everything that their attribute refers to or may refer to; link describes the categories.
type referrerTable struct {
	attribute resource.Path
	certain   stepIndex[*Step]
	// byValue finds the referrers of a target that the plan removes, since no link resolves to such a target.
	byValue  stepIndex[string]
	possible stepIndex[*Step]
	// sharing is keyed by a step that the value is computed from. The value may name any resource whose own name is
	// computed from that step.
	sharing  stepIndex[*Step]
	hidden   stepIndex[string]
	anything stepIndex[struct{}]
	// unmatched has the steps of source whose known value is the name of no step.
	unmatched stepIndex[struct{}]

	// mutex guards the resolving of stale, which has the positions of the steps whose links are missing or out of date.
	mutex sync.Mutex
	stale []int
	// indexed has the links that each position is listed under, and dependents the positions that become stale when
	// something changes. Both are filled only once Replace has been called.
	indexed    map[int][]link
	dependents map[dependency][]int
}

// referrerTable returns the table for a type and an attribute, which it first creates or updates.
func (x *linkIndex) referrerTable(ofType string, attribute resource.Path) *referrerTable {
	key := referrerKey{ofType, attribute.String()}
	table, found := x.referrers.Load(key)
	if !found {
		table, _ = x.referrers.LoadOrStore(key, &referrerTable{
			certain: stepIndex[*Step]{}, byValue: stepIndex[string]{}, possible: stepIndex[*Step]{},
			sharing: stepIndex[*Step]{}, hidden: stepIndex[string]{}, anything: stepIndex[struct{}]{}, unmatched: stepIndex[struct{}]{},
			stale: slices.Clone(x.byType[ofType]), indexed: map[int][]link{}, dependents: map[dependency][]int{},
			attribute: slices.Clone(attribute),
		})
	}
	t := table.(*referrerTable)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	slices.Sort(t.stale)
	t.stale = slices.Compact(t.stale)
	for _, position := range t.stale {
		t.resolve(x, position, attribute)
	}
	t.stale = nil
	return t
}

// resolve lists the step at a position under its current links, in place of its earlier ones.
func (t *referrerTable) resolve(x *linkIndex, position int, attribute resource.Path) {
	r := resolver{linkIndex: x}
	if x.changing {
		r.watch = func(b dependency) { t.dependents[b] = append(t.dependents[b], position) }
	}
	resolved := r.linksAt(x.steps[position], attribute)
	earlier, wasIndexed := t.indexed[position]
	if wasIndexed && x.relinked != nil {
		x.noteRelinked(x.steps[position], earlier, resolved)
	}
	for _, p := range earlier {
		t.set(position, p, false)
	}
	for _, p := range resolved {
		t.set(position, p, true)
	}
	if x.changing {
		t.indexed[position] = resolved
	}
}

// set adds the step at a position to each list that a link belongs in or, if present is false, removes it.
func (t *referrerTable) set(position int, p link, present bool) {
	from := entry{position, p.pending}
	for _, target := range p.targets {
		t.certain.set(target, from, present)
	}
	if p.value != "" {
		t.byValue.set(p.value, from, present)
	}
	for _, target := range p.possible {
		t.possible.set(target, from, present)
	}
	for _, source := range p.sharing {
		t.sharing.set(source, from, present)
	}
	for _, module := range p.hidden {
		t.hidden.set(module, from, present)
	}
	if p.value != "" && len(p.external) > 0 && p.pending != nil {
		t.unmatched.set(struct{}{}, from, present)
	}
	if p.anything {
		t.anything.set(struct{}{}, from, present)
	}
}

// pendingLinkTo returns a pending attribute that may turn out to refer to target, or nil if there is none.
func (t *referrerTable) pendingLinkTo(target *Step) *PendingLink {
	pending := cmp.Or(t.possible.firstPending(target), t.anything.firstPending(struct{}{}))
	// An unknown from a hidden module can only be the identity of a new object, since that of any other is known.
	if pending == nil && len(t.hidden) > 0 && (target.Action.Creates() || target.Action == "") {
		module := target.Address.Module
		for end := len(module); pending == nil && end >= 0; end-- {
			if target.Address.within(module[:end]) {
				pending = t.hidden.firstPending(module[:end])
			}
		}
	}
	if pending == nil && len(t.sharing) > 0 {
		for _, origin := range pendingNameOrigins(target) {
			for _, source := range slices.Concat(origin.Certain, origin.Possible) {
				pending = cmp.Or(pending, t.sharing.firstPending(source.Step))
			}
		}
	}
	return pending
}

// referrersOfRemoved returns the resources that still have one of the names of a target that the plan removes.
func (x *linkIndex) referrersOfRemoved(target *Step, ofType string, attribute resource.Path) Links {
	t := x.referrerTable(ofType, attribute)
	var steps []*Step
	for _, name := range knownNames(target) {
		steps = append(steps, stepsAt(x.steps, t.byValue[name])...)
	}
	return Links{Steps: x.inPlanOrder(steps), Pending: t.anything.firstPending(struct{}{})}
}
