package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// A plan often has many resources of which a policy sees the same, such as a document that is wholly
// pending. A run of the interpreter that changed nothing is remembered by all that it looked at, and is
// not repeated for a resource that shows the same. The answer is the same either way.

// maxRemembered bounds the runs that are remembered for one rule.
const maxRemembered = 8

// observations are what a run looked at. Each reports whether the resource at hand shows the same.
type observations struct {
	checks []func() bool
	// attributes are those that have a check.
	attributes []string
	// isIncomplete means that the run looked at something that has no check.
	isIncomplete bool
}

// isRepeat reports whether the interpreter would do just what it did in a run that changed nothing.
func (e *evaluator) isRepeat(rule *ast.Term) bool {
	return slices.ContainsFunc(e.idleRuns[rule], func(checks []func() bool) bool {
		return !slices.ContainsFunc(checks, func(check func() bool) bool { return !check() })
	})
}

// rememberIfIdle takes the reads that a run without violations ended with, while the log still has those from before it.
func (in *interpreter) rememberIfIdle(rule *ast.Term, reads []*marker) {
	e := in.evaluator
	if in.seen.isIncomplete || e.input.step == nil || e.tracer != nil || len(in.conflicts) > 0 {
		return
	}
	after := readsOf(reads)
	isIdle := func() bool {
		return slices.EqualFunc(e.allReads(), after, func(a, b analyzer.Read) bool { return a.Step == e.input.step && slices.Equal(a.Path, b.Path) })
	}
	if isIdle() {
		runs := e.idleRuns[rule]
		e.idleRuns[rule] = append(runs[max(0, len(runs)+1-maxRemembered):], append(in.seen.checks, isIdle))
	}
}

func isPartlyKnownText(v resource.Value) bool { return v.Pending().IsString() }

func (in *interpreter) observeAttribute(name string) {
	if e := in.evaluator; !in.seen.isIncomplete && !slices.Contains(in.seen.attributes, name) {
		seen, _ := e.input.step.Attribute(name)
		in.seen.attributes, in.seen.isIncomplete = append(in.seen.attributes, name), seen.Any(isPartlyKnownText)
		in.seen.checks = append(in.seen.checks, func() bool {
			v, _ := e.input.step.Attribute(name)
			return v.Equal(seen) && !v.Any(isPartlyKnownText)
		})
	}
}

// observe returns what look does, which is a field of the input or an answer of the library, and nil for none.
func (in *interpreter) observe(look func() *ast.Term) *ast.Term {
	seen := look()
	if in.seen.isIncomplete = in.seen.isIncomplete || seen != nil && len(in.markersIn(seen)) > 0; !in.seen.isIncomplete {
		t := &in.tracker
		in.seen.checks = append(in.seen.checks, func() bool {
			logged := len(t.log)
			now := look()
			t.log = t.log[:logged]
			return now == seen || now != nil && seen != nil && now.Equal(seen)
		})
	}
	return seen
}
