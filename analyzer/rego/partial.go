package rego

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/topdown/builtins"

	"github.com/codeinfra/codeinfra/analyzer"
)

// The guarded rules stop at each pending value. An evaluation that met one is therefore
// run again by the interpreter in the partial files, which works on partly known values.
//
// It takes the compiled rules without guards. Where an expression may or may not hold, it
// assumes that it does, and goes on with markers for what it cannot know. A solution that
// rests on no assumption holds for any values, and a body with no solution at all is false
// for any, wherever in it the false expression stands. If the interpreter meets an error,
// or runs out of steps, the first answer stands.
//
// One marker always stands for one value, so a new unknown gets a new marker.

// maxPartialSteps bounds the expressions and elements of one run.
const maxPartialSteps = 1 << 20

var (
	errLeftAsItIs = errors.New("the first answer stands")
	// errSolved ends the search of a body that needs only one certain solution.
	errSolved = errors.New("one solution is enough")
	// errMayHold goes back to a body's first assumption, under which a further solution would say nothing new.
	errMayHold = errors.New("one doubtful solution is enough")
)

// doubt has the pending values behind the first assumption that a solution rests on. It is nil for a certain solution.
type doubt []*marker

func (d doubt) or(other doubt) doubt {
	if d != nil {
		return d
	}
	return other
}

// and returns the doubt about something that either of two doubtful solutions would give.
func (d doubt) and(other doubt) doubt {
	if len(d) == 0 || len(other) > 0 && d[len(d)-1] != other[len(other)-1] {
		return append(slices.Clip(d), other...)
	}
	return d
}

type (
	// proceed runs the rest of a body.
	proceed func(doubt) error
	// consume runs the rest of a body on a value.
	consume func(*ast.Term, doubt) error
)

// interpreter is the state of one run.
type interpreter struct {
	*evaluator
	context topdown.BuiltinContext
	steps   int
	seen    observations
	// asked is the rule whose elements are the answer.
	asked *ast.TreeNode
	// conflicts are the pending values that may give a rule a second value.
	conflicts []*marker
}

// world is an input, with the results of the rules on it.
type world struct {
	// replaced is the input after a `with`, and else nil.
	replaced *ast.Term
	results  map[resultKey][]*ruleResult
}

// scope is a body that is being evaluated.
type scope struct {
	*interpreter
	*world
	variables map[ast.Var]*ast.Term
	// order, in an array comprehension, collects the pending values that the order of its elements depends on.
	order *[]*marker
}

// reconsider takes the elements that the guarded form of a rule gave, and the markers that it made. If it met
// pending values, reconsider returns what the interpreter finds, and leaves in the log what that still needs.
func (e *evaluator) reconsider(ctx context.Context, name string, first []*ast.Term, made []*marker) ([]*ast.Term, error) {
	waits := func(m *marker) bool {
		return slices.ContainsFunc(m.reads, func(read analyzer.Read) bool { return !read.Pending.Hidden })
	}
	// A violation may print a collection that a pending value has left short.
	mayBeReworded := len(first) > 0 && slices.ContainsFunc(made, func(m *marker) bool { return m.open && waits(m) })
	if e.reconsidered = false; !mayBeReworded && !slices.ContainsFunc(e.log, waits) && !slices.ContainsFunc(e.kept, waits) {
		return first, nil
	}
	rule := e.input.policy.rules[name]
	if len(first) == 0 && e.isRepeat(rule) {
		return first, nil
	}
	in := &interpreter{evaluator: e, context: topdown.BuiltinContext{
		Context: ctx, Cancel: &e.limit, Metrics: metrics.NoOp(), Cache: builtins.Cache{}, Capabilities: e.pack.program.compiler.Capabilities(),
		Time: ast.NumberTerm(json.Number(strconv.FormatInt(e.pack.config.Now.UnixNano(), 10))),
	}}
	var answers []*ast.Term
	var reads []*marker
	top := scope{interpreter: in, world: &world{results: map[resultKey][]*ruleResult{}}}
	in.asked = e.pack.program.compiler.RuleTree.Find(rule.Value.(ast.Ref))
	err := top.reference(rule.Value.(ast.Ref), nil, func(set *ast.Term, _ doubt) error {
		answers, reads = in.answersIn(set, name)
		return nil
	})
	switch {
	case e.limit.expired:
		return nil, &topdown.Error{Code: topdown.CancelErr}
	case err != nil || len(answers) < len(first):
		return first, nil //nolint:nilerr // An error that only an assumption leads to is none.
	case len(answers) == 0:
		in.rememberIfIdle(rule, reads)
	}
	e.log, e.kept, e.reconsidered = append(e.log[:0], reads...), append(e.kept[:0], in.conflicts...), true
	return answers, nil
}

// answersIn returns the elements of deny or remediate that can be given now, and what the others wait for.
func (in *interpreter) answersIn(set *ast.Term, rule string) (answers []*ast.Term, reads []*marker) {
	ready := ast.NewSet()
	eachElement(set.Value, func(answer *ast.Term) {
		needed := in.markersIn(answer)
		if rule == denyRule && len(needed) > 0 {
			needed, answer = in.neededToReport(answer), in.spelledOut(answer)
		}
		if reads = append(reads, needed...); len(needed) == 0 {
			ready.Add(answer)
		}
	})
	return ready.Slice(), reads
}

// neededToReport returns the markers of a violation, but for those that are only in its wording.
func (in *interpreter) neededToReport(violation *ast.Term) (needed []*marker) {
	fields, isObject := violation.Value.(ast.Object)
	if !isObject {
		fields = ast.NewObject(ast.Item(ast.InternedTerm("message"), violation))
	}
	fields.Foreach(func(key, value *ast.Term) {
		if textIn(key) != "identity" && (textIn(key) != "message" || in.textOf(value) == nil) {
			needed = append(needed, in.markersIn(value)...)
		}
	})
	return needed
}

func (in *interpreter) step() error {
	if in.steps++; in.steps > maxPartialSteps || in.limit.Cancelled() {
		return errLeftAsItIs
	}
	return nil
}

// assume goes on as if something held that depends on pending values. With none, it just goes on.
func (in *interpreter) assume(d, pending doubt, next proceed) error {
	if len(pending) == 0 {
		return next(d)
	}
	// What follows may never run, so a conflict in it is not reason enough to wait.
	before := len(in.conflicts)
	err := next(d.or(pending))
	if in.conflicts = in.conflicts[:before]; d == nil && errors.Is(err, errMayHold) {
		return nil
	}
	return err
}

// assumeValue is assume for something that gives an unknown value.
func (in *interpreter) assumeValue(d, pending doubt, next consume) error {
	return in.assume(d, pending, func(d doubt) error { return next(in.unknown(pending), d) })
}

// unknown returns a new marker for a value that depends on others.
func (in *interpreter) unknown(from []*marker) *ast.Term {
	if len(from) == 1 {
		return in.newMarker(&marker{reads: from[0].reads})
	}
	return in.newMarker(&marker{reads: readsOf(from)})
}

// reading returns what a function logs, and leaves the log as it was.
func (in *interpreter) reading(run func()) doubt {
	start := len(in.log)
	if run(); len(in.log) == start {
		return nil
	}
	read := slices.Clone(in.log[start:])
	in.log = in.log[:start]
	return read
}

func (in *interpreter) cover(op topdown.Op, node ast.Node) {
	if in.pack.coverage != nil {
		in.pack.coverage.TraceEvent(topdown.Event{Op: op, Node: node})
	}
}
