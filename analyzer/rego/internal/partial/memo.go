package partial

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/marker"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// A plan often has many resources that look the same to a policy, such as those whose document is wholly pending. A run that
// changed nothing is called idle. It is remembered by all that it looked at, and is not repeated for a resource that shows
// the same. The answer is the same either way.

// maxIdleRuns is the most runs that are remembered for one rule.
const maxIdleRuns = 8

// observations are what a run has looked at in the input.
type observations struct {
	// checks each report whether the current resource shows the same as the run saw.
	checks []func() bool
	// attributes are the names of the attributes that have a check.
	attributes []string
	// isIncomplete means that the run looked at something that has no check, so it cannot be remembered.
	isIncomplete bool
}

// ForgetRuns must be called when the pack's configuration changes, since the checks of a run do not cover all of it.
func (in *Interpreter) ForgetRuns() { clear(in.idleRuns) }

// isRepeat reports whether a run on the current resource would do just what an idle run of the rule did.
func (in *Interpreter) isRepeat(rule *ast.Term) bool {
	return slices.ContainsFunc(in.idleRuns[rule], func(checks []func() bool) bool {
		return !slices.ContainsFunc(checks, func(check func() bool) bool { return !check() })
	})
}

// rememberIfIdle remembers a run without violations if it ended with the reads that the guarded rules had. It must be called
// while the log still has those.
func (r *run) rememberIfIdle(rule *ast.Term, reads []*marker.Marker) {
	in := r.Interpreter
	if r.seen.isIncomplete || in.input.Step() == nil || in.traced || len(r.conflicts) > 0 {
		return
	}
	after := marker.ReadsOf(reads)
	isIdle := func() bool {
		return slices.EqualFunc(in.markers.AllReads(), after, func(a, b analyzer.Read) bool {
			return a.Step == in.input.Step() && slices.Equal(a.Path, b.Path)
		})
	}
	if isIdle() {
		runs := in.idleRuns[rule]
		in.idleRuns[rule] = append(runs[max(0, len(runs)+1-maxIdleRuns):], append(r.seen.checks, isIdle))
	}
}

func isPartlyKnownText(v resource.Value) bool { return v.Pending().IsString() }

// observeAttribute adds a check for one attribute. Value.Equal ignores what is known of pending strings, so an attribute with
// one cannot be checked.
func (r *run) observeAttribute(name string) {
	if in := r.Interpreter; !r.seen.isIncomplete && !slices.Contains(r.seen.attributes, name) {
		seen, _ := in.input.Step().Attribute(name)
		r.seen.attributes, r.seen.isIncomplete = append(r.seen.attributes, name), seen.Any(isPartlyKnownText)
		r.seen.checks = append(r.seen.checks, func() bool {
			v, _ := in.input.Step().Attribute(name)
			return v.Equal(seen) && !v.Any(isPartlyKnownText)
		})
	}
}

// observe returns the result of look, and adds a check that look gives the same again. look returns a field of the input or an
// answer of the library, or nil for none.
func (r *run) observe(look func() *ast.Term) *ast.Term {
	seen := look()
	if r.seen.isIncomplete = r.seen.isIncomplete || seen != nil && len(r.MarkersIn(seen)) > 0; !r.seen.isIncomplete {
		markers := r.markers
		r.seen.checks = append(r.seen.checks, func() bool {
			logged := len(markers.Log())
			now := look()
			markers.TruncateLog(logged)
			return now == seen || now != nil && seen != nil && now.Equal(seen)
		})
	}
	return seen
}
