// Package evidence finds the values that a violation rests on, so that a finding can be known
// again in another plan by what is wrong, and not by where it stands.
//
// It treats a policy as a function, and so works for every runtime. It evaluates the policy again
// on probes: copies of the resource with some fields unknown, or some elements of a list left out.
// A violation that is still reported does not rest on those. Where probes cannot tell, more
// values count as evidence, never fewer.
//
// The package is no part of the promised Go API, and may change.
package evidence

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Evidence is what one violation rests on.
type Evidence struct {
	// Found is false if no probe reproduced the violation. Own is then all of the properties.
	Found bool
	// Message is the violation's, as the policy words it when the offending element is first in its list.
	Message string
	// Own are the resource's properties, reduced to the evidence. A block that cannot repeat stands
	// in place of its list, any other list has only its offending elements, and JSON text is decoded.
	Own resource.Value
	// Declared maps each path of Question.Declared that is set to its value.
	Declared resource.Value
	// Others has a map for each other resource that matters, from its type to its reduced properties.
	Others []resource.Value
	// Interchangeable means that other settings than those in Own, switched the wrong way, give the same violation.
	Interchangeable bool
	// Present are the paths of the keys in a map, where the violation may be about keys that it lacks.
	Present []string
}

// Question is one policy's violations on one resource.
type Question struct {
	// Step is nil for violations of the whole stack.
	Step       *plan.Step
	Violations []analyzer.Violation
	// Stack is nil unless the policy is a stack policy.
	Stack *plan.Plan
	// WholeStack means that the policy sees every resource at once.
	WholeStack bool
	// ByPath means that only what is at a violation's path, or in a list element on the way, is evidence.
	ByPath bool
	// Declared are paths whose values the policy says are evidence, whether or not it reads them.
	Declared []resource.Path
	// Later are attributes that the policy tests only once an earlier test has passed. Those that no probe
	// reaches may be wrong too, and so are evidence for a violation that has no path.
	Later []string
	// Evaluate runs the policy on a probe.
	Evaluate func(step *plan.Step, stack *plan.Plan) analyzer.Evaluation
}

// A search may spend this much, and more for each violation. A probe costs one, and one for
// each element or field that it copies. Past that, every probe counts as not reproducing.
const (
	baseBudget         = 200_000
	budgetPerViolation = 200
)

// Find returns the evidence for each violation.
func Find(q Question) []Evidence {
	s := &search{Question: q, budget: baseBudget + budgetPerViolation*len(q.Violations)}
	var found []Evidence
	switch {
	case q.ByPath:
		found = s.byPath()
	case q.Stack != nil:
		found = s.inStack()
	default:
		found = evidenceOf(s.step(q.Step, q.Violations, func(probe *plan.Step) analyzer.Evaluation { return s.evaluate(probe, nil) }))
	}
	if q.Step == nil {
		return found
	}
	declared := named(q.Step.Around, q.Declared)
	for i := range found {
		if !found[i].Found {
			found[i] = Evidence{Own: q.Step.Properties()}
		}
		found[i].Declared = declared
	}
	return found
}

type search struct {
	Question
	budget int
}

// evaluate takes a policy that breaks on a probe to have reported nothing.
func (s *search) evaluate(step *plan.Step, stack *plan.Plan) analyzer.Evaluation {
	if s.budget--; s.budget >= 0 {
		if said := s.Evaluate(step, stack); said.Err == nil {
			return said
		}
	}
	return analyzer.Evaluation{}
}

// reduced is the evidence for one violation in one value.
type reduced struct {
	found           bool
	value           resource.Value
	message         string
	interchangeable bool
	present         []string
}

func (r reduced) evidence() Evidence {
	return Evidence{Found: r.found, Message: r.message, Own: r.value, Interchangeable: r.interchangeable, Present: r.present}
}

func evidenceOf(results []reduced) []Evidence {
	found := make([]Evidence, len(results))
	for i, r := range results {
		found[i] = r.evidence()
	}
	return found
}

// include notes what a search in a part of the value found out about the violation.
func (r *reduced) include(part reduced, violation analyzer.Violation) {
	if part.message != violation.Message {
		r.message = part.message
	}
	r.interchangeable = r.interchangeable || part.interchangeable
	r.present = append(r.present, part.present...)
}

// unreduced gives all of a value as the evidence for each violation.
func unreduced(value resource.Value, violations []analyzer.Violation) []reduced {
	all := make([]reduced, len(violations))
	for i, violation := range violations {
		all[i] = reduced{found: true, value: value, message: violation.Message}
	}
	return all
}

// outcome is what the policy said of a probe.
type outcome struct {
	violations []analyzer.Violation
	// reads lead to the unknown values of the probed resource that the policy needed.
	reads []resource.Path
	// byMessage is made for an outcome with many violations.
	byMessage map[string][]analyzer.Violation
}

// fewViolations are searched one by one.
const fewViolations = 16

func newOutcome(said analyzer.Evaluation, probed *plan.Step) outcome {
	o := outcome{violations: said.Violations}
	for _, read := range said.Reads {
		if read.Step == probed {
			o.reads = append(o.reads, read.Path)
		}
	}
	if len(o.violations) > fewViolations {
		o.byMessage = map[string][]analyzer.Violation{}
		for _, v := range o.violations {
			o.byMessage[v.Message] = append(o.byMessage[v.Message], v)
		}
	}
	return o
}

func (o outcome) has(violation analyzer.Violation) bool {
	among := o.violations
	if o.byMessage != nil {
		among = o.byMessage[violation.Message]
	}
	return slices.ContainsFunc(among, func(v analyzer.Violation) bool {
		return v.Message == violation.Message && slices.Equal(v.Path, violation.Path)
	})
}

func pick[T any](from []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = from[index]
	}
	return picked
}
