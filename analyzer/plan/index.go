package plan

import (
	"cmp"
	"slices"
	"sync"
)

// linkIndex finds the links between the steps of a plan. It builds each of its tables when that is first needed.
type linkIndex struct {
	// mutex guards against a policy that has timed out, and may still ask about links during a Replace.
	mutex sync.RWMutex
	// steps are Plan.Steps followed by Plan.Untouched. The tables have only those that remain after the change.
	steps     []*Step
	byType    map[string][]int
	byAddress map[Address]*Step
	position  map[*Step]int
	// named finds steps by their known names, and unnamed by the formulas of their pending names.
	named, unnamed *nameTable
	referrers      sync.Map // referrerKey -> *referrerTable
	// changing means that Replace has been called, so each referrerTable records what its links depend on.
	changing bool
	watcher  func(*Step, Links)
	missing  missingReferrers
	// relinked is nil unless TrackLinks has been called. Several tables may add to it at once.
	relinked      *Relinked
	relinkedMutex sync.Mutex
}

func (p *Plan) index() *linkIndex {
	p.linksOnce.Do(func() {
		p.links = &linkIndex{steps: slices.Concat(p.Steps, p.Untouched), watcher: func(*Step, Links) {}}
		p.links.missing = newMissingReferrers(p.MissingModules)
		p.links.reset()
	})
	return p.links
}

// reset discards all tables, and indexes the steps by type and by address again.
func (x *linkIndex) reset() {
	x.byType, x.byAddress, x.position = map[string][]int{}, make(map[Address]*Step, len(x.steps)), make(map[*Step]int, len(x.steps))
	x.named, x.unnamed = &nameTable{namesOf: knownNames}, &nameTable{namesOf: nameFormulas}
	x.referrers.Clear()
	for i, step := range x.steps {
		if step.Remains() {
			x.byType[step.Address.Type] = append(x.byType[step.Address.Type], i)
			x.byAddress[step.Address], x.position[step] = step, i
		}
	}
}

// Replace puts step at a position of Steps. Links are then the same as in a new plan, but only those that depended on
// the old step are resolved again. The origins that any Configuration gives may change only by leading to the new step
// in place of the old. Nothing may read Steps during the call.
func (p *Plan) Replace(position int, step *Step) {
	x := p.index()
	x.mutex.Lock()
	defer x.mutex.Unlock()
	old := x.steps[position]
	p.Steps[position], x.steps[position] = step, step
	if !x.changing || old.Address != step.Address || old.Remains() != step.Remains() {
		if x.changing = true; x.relinked != nil {
			x.relinked.Anywhere = true
		}
		x.reset()
		return
	}
	changed := []dependency{{address: step.Address}}
	if step.Remains() {
		if x.byAddress[step.Address] == old {
			x.byAddress[step.Address] = step
		}
		delete(x.position, old)
		x.position[step] = position
		for _, table := range []*nameTable{x.named, x.unnamed} {
			for _, name := range slices.Concat(table.set(position, old, false), table.set(position, step, true)) {
				changed = append(changed, dependency{name: name})
			}
		}
	}
	for key, table := range x.referrers.Range {
		t := table.(*referrerTable)
		if key.(referrerKey).ofType == step.Address.Type && step.Remains() {
			t.stale = append(t.stale, position)
		}
		for _, b := range changed {
			t.stale = append(t.stale, t.dependents[b]...)
			delete(t.dependents, b)
		}
	}
}

// inPlanOrder sorts steps in place, and removes duplicates.
func (x *linkIndex) inPlanOrder(steps []*Step) []*Step {
	slices.SortFunc(steps, func(a, b *Step) int { return cmp.Compare(x.position[a], x.position[b]) })
	return slices.Compact(steps)
}

// entry names a step by its position. If the step is listed for a pending value, the entry has that too.
type entry struct {
	position int
	pending  *PendingLink
}

// stepIndex lists steps by a key. Each key has at most one entry for a step, and its entries are in the order of the
// plan.
type stepIndex[K comparable] map[K][]entry

// set adds an entry if present is true, and otherwise removes it.
func (l stepIndex[K]) set(key K, e entry, present bool) {
	entries := l[key]
	i, found := slices.BinarySearchFunc(entries, e.position, func(e entry, position int) int { return cmp.Compare(e.position, position) })
	switch {
	case present && !found:
		l[key] = slices.Insert(entries, i, e)
	case !present && found && len(entries) == 1:
		delete(l, key)
	case !present && found:
		l[key] = slices.Delete(entries, i, i+1)
	}
}

// firstPending returns the pending link of the first entry for a key, or nil.
func (l stepIndex[K]) firstPending(key K) *PendingLink {
	if entries := l[key]; len(entries) > 0 {
		return entries[0].pending
	}
	return nil
}

func stepsAt(steps []*Step, entries []entry) []*Step {
	var found []*Step
	for _, e := range entries {
		found = append(found, steps[e.position])
	}
	return found
}
