package evidence

import (
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// maxTogether is how many other resources a violation may rest on at once.
const maxTogether = 64

// stackSearch treats the other resources that a stack policy sees as the elements of a list.
type stackSearch struct {
	*search
	found []Evidence

	// mutex guards what links tell, since an evaluation that is given up on may go on following them.
	mutex sync.Mutex
	// linked are the resources that links led to, in the order in which they were met.
	linked []*plan.Step
	met    map[*plan.Step]bool
}

func (s *search) inStack() []Evidence {
	t := &stackSearch{search: s, found: make([]Evidence, len(s.Violations)), met: map[*plan.Step]bool{}}
	var lacking, open []int
	for i, r := range t.own(nil, s.Violations) {
		if t.found[i] = r.evidence(); r.found {
			lacking = append(lacking, i)
		} else {
			open = append(open, i)
		}
	}
	t.addFlags(lacking)
	if len(open) > 0 {
		t.addTogether(t.addAlone(open))
	}
	return t.found
}

// among evaluates the policy on a resource, in a plan that has only some others.
func (t *stackSearch) among(own *plan.Step, others ...*plan.Step) analyzer.Evaluation {
	if t.budget -= len(others); own != nil {
		others = append([]*plan.Step{own}, others...)
	}
	said := t.evaluate(own, t.Stack.Only(others, t.meet))
	said.Violations = slices.DeleteFunc(said.Violations, func(v analyzer.Violation) bool { return t.WholeStack && v.Step != own })
	return said
}

func (t *stackSearch) meet(step *plan.Step) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if !t.met[step] {
		t.met[step], t.linked = true, append(t.linked, step)
	}
}

func (t *stackSearch) linkedSoFar() []*plan.Step {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Clip(t.linked)
}

// own reduces the resource's own properties.
func (t *stackSearch) own(others []*plan.Step, violations []analyzer.Violation) []reduced {
	if t.Step != nil {
		return t.step(t.Step, violations, func(probe *plan.Step) analyzer.Evaluation { return t.among(probe, others...) })
	}
	results := unreduced(resource.Map(), violations)
	said := newOutcome(t.among(nil, others...), nil)
	for i, violation := range violations {
		results[i].found = said.has(violation)
	}
	return results
}

// other reduces the properties of another resource, for the violations that are reported beside it and the rest.
func (t *stackSearch) other(step *plan.Step, rest []*plan.Step, candidates []int) (held []int, parts []resource.Value) {
	said := newOutcome(t.among(t.Step, append(slices.Clip(rest), step)...), nil)
	if held = slices.DeleteFunc(slices.Clone(candidates), func(i int) bool { return !said.has(t.Violations[i]) }); len(held) == 0 {
		return nil, nil
	}
	// The violations' paths lead into their own resource, so they only start the search at an attribute of that name.
	for _, r := range t.step(step, pick(t.Violations, held), func(probe *plan.Step) analyzer.Evaluation {
		return t.among(t.Step, append(slices.Clip(rest), probe)...)
	}) {
		if !r.found {
			r.value = step.Properties()
		}
		parts = append(parts, resource.Map(resource.Field{Name: step.Address.Type, Value: r.value}))
	}
	return held, parts
}

// addFlags is for violations that need no other resource, as when a companion is missing. If there
// is a companion whose settings are switched the wrong way, each of those is evidence.
func (t *stackSearch) addFlags(lacking []int) {
	if len(lacking) == 0 {
		return
	}
	for _, step := range t.linkedSoFar() {
		held, parts := t.other(step, nil, lacking)
		for j, i := range held {
			if parts[j].Any(func(v resource.Value) bool { return v.Kind() == resource.KindBool }) {
				t.found[i].Others = append(t.found[i].Others, parts[j])
			}
		}
	}
}

// addAlone finds the other resources that each give a violation alone, and returns the violations that none does.
func (t *stackSearch) addAlone(open []int) (rest []int) {
	others := t.linkedSoFar()
	// Trying every resource for each offender would take quadratic time, so only a small stack is searched that way.
	if t.WholeStack && (t.Step == nil || len(t.Stack.Steps) <= maxTogether) {
		others = t.allOthers()
		t.budget += budgetPerViolation * len(others)
	}
	for _, step := range others {
		held, parts := t.other(step, nil, open)
		for j, i := range held {
			t.found[i].Others = append(t.found[i].Others, parts[j])
		}
		if first := slices.DeleteFunc(held, func(i int) bool { return t.found[i].Found }); len(first) > 0 {
			t.addOwn([]*plan.Step{step}, first)
		}
	}
	return slices.DeleteFunc(open, func(i int) bool { return t.found[i].Found })
}

func (t *stackSearch) allOthers() []*plan.Step {
	return slices.DeleteFunc(slices.Clone(t.Stack.Steps), func(step *plan.Step) bool { return step == t.Step || step.Action.Removes() })
}

// addTogether is for violations that rest on several resources at once, as after two links.
func (t *stackSearch) addTogether(open []int) {
	if len(open) == 0 || t.WholeStack && len(t.Stack.Steps) > maxTogether {
		return
	}
	var others []*plan.Step
	if t.WholeStack {
		others = t.allOthers()
	}
	for !t.WholeStack && len(others) < len(t.linkedSoFar()) {
		if others = t.linkedSoFar(); len(others) > maxTogether {
			return
		}
		t.among(t.Step, others...)
	}
	t.addOwn(others, open)
	for position, step := range others {
		held, parts := t.other(step, slices.Delete(slices.Clone(others), position, position+1), open)
		for j, i := range held {
			// A resource that the policy only passes through, or ignores, has no field in its evidence.
			if properties, _ := parts[j].Field(step.Address.Type); properties.Len() > 0 {
				t.found[i].Others = append(t.found[i].Others, parts[j])
			}
		}
	}
}

func (t *stackSearch) addOwn(others []*plan.Step, indexes []int) {
	for j, r := range t.own(others, pick(t.Violations, indexes)) {
		e := r.evidence()
		e.Others = t.found[indexes[j]].Others
		t.found[indexes[j]] = e
	}
}
