package rego

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

const (
	// mostAttempts bounds the helper rules and function calls in a trace. Every deny rule is in it.
	mostAttempts = 40
	// mostNotes bounds the values that are shown for one of them.
	mostNotes = 24
)

// tracer follows one evaluation of rewritten rules, and explains it in terms of the author's source.
type tracer struct {
	*evaluator
	secrets *traceSecrets
	// written has each rule as the author wrote it.
	written  map[sourcePlace]*ast.Rule
	attempts []*attempt
	omitted  int
	// byQuery has the attempt that each body, or negation or comprehension inside one, belongs to; nil if that is omitted.
	byQuery map[uint64]*attempt
	// running is the expression that was last started or resumed, with its attempt, and logged the log's length since.
	running struct {
		*attempt
		expr *ast.Expr
	}
	logged int
}

// attempt is one evaluation of the body of a rule.
type attempt struct {
	rule  *ast.Rule
	query uint64
	depth int
	held  bool
	// stop is the furthest expression that failed.
	stop  *ast.Expr
	names map[ast.Var]valueName
	notes []note
	// full means that there were more than mostNotes.
	full bool
}

// Trace evaluates a configured policy once more, and returns lines that say how far each of
// its rules got and what they read. They hold no secret, nor anything computed from one.
func (p *Pack) Trace(ctx context.Context, stack *plan.Plan, request analyzer.Request) []string {
	if _, configured := p.config.Policies[request.Policy]; !configured {
		return nil
	}
	e := newEvaluator(p)
	if p.program.policies[request.Policy].Kind == analyzer.StackPolicy {
		e.stack = stack
	}
	t := &tracer{evaluator: e, secrets: newTraceSecrets(e), written: map[sourcePlace]*ast.Rule{}, byQuery: map[uint64]*attempt{}}
	for _, module := range p.modules() {
		eachRule(module, func(rule *ast.Rule) { t.written[placeOf(rule.Location)] = rule })
	}
	e.tracer = watcher(t.follow)
	said := e.evaluate(ctx, denyRule, request)
	t.secrets.catchUp()

	var lines []string
	for _, a := range t.attempts {
		lines = append(lines, t.explain(a)...)
	}
	if t.omitted > 0 {
		lines = append(lines, fmt.Sprintf("%d more rules and calls are not shown", t.omitted))
	}
	if e.reconsidered && said.Err == nil {
		lines = append(lines, t.explainPartial(said)...)
	}
	if said.Err != nil {
		lines = append(lines, "the evaluation broke off: "+said.Err.Error())
	}
	return lines
}

// explainPartial says what came of going on past the pending values.
func (t *tracer) explainPartial(said analyzer.Evaluation) (lines []string) {
	const start = "with what is known of the pending values, "
	if len(said.Violations) > 0 {
		lines = append(lines, start+"a deny rule holds")
	} else if len(said.Reads) == 0 {
		lines = append(lines, start+"no deny rule can hold")
	}
	return lines
}

func (t *tracer) follow(event topdown.Event) {
	read := t.log[min(t.logged, len(t.log)):]
	if t.logged = len(t.log); t.running.attempt != nil {
		t.notePending(t.running.attempt, t.running.expr, read)
	}
	a, known := t.byQuery[event.QueryID]
	if !known {
		a = t.byQuery[event.ParentID]
		t.byQuery[event.QueryID] = a
	}
	switch node := event.Node.(type) {
	case *ast.Rule:
		if event.Op == topdown.EnterOp {
			t.byQuery[event.QueryID] = t.enter(node, event.QueryID, a)
		} else if event.Op == topdown.ExitOp && a != nil {
			a.held = true
		}
	case *ast.Expr:
		if t.running.attempt, t.running.expr = a, node; event.Op == topdown.EvalOp {
			t.secrets.watch(event, node)
		}
		if a != nil && node.Location != nil {
			t.step(a, event, node, len(read) > 0)
		}
	}
}

func (t *tracer) enter(compiled *ast.Rule, query uint64, caller *attempt) *attempt {
	rule := t.written[placeOf(compiled.Location)]
	if rule == nil || len(t.attempts) >= mostAttempts && ruleName(rule) != denyRule {
		t.omitted++
		return nil
	}
	a := &attempt{rule: rule, query: query, names: map[ast.Var]valueName{}}
	if caller != nil {
		a.depth = caller.depth + 1
	}
	t.attempts = append(t.attempts, a)
	return a
}

func (t *tracer) step(a *attempt, event topdown.Event, expr *ast.Expr, readPending bool) {
	switch event.Op {
	case topdown.EvalOp:
		t.name(a, expr)
		t.noteOperands(a, event, expr)
	case topdown.FailOp:
		if !readPending {
			t.noteAbsent(a, expr)
		}
		if event.QueryID == a.query && (a.stop == nil || expr.Index > a.stop.Index) {
			a.stop = expr
		}
	}
}

func (t *tracer) explain(a *attempt) []string {
	outcome := "held"
	if !a.held {
		if outcome = "did not finish"; a.stop != nil {
			source := sourceAt(a.rule, a.stop.Location)
			outcome = fmt.Sprintf("stopped at line %d: %s", source.Row, shorten(t.secrets.mask(oneLine(source))))
		} else if len(a.rule.Head.Args) > 0 {
			outcome = "is for other arguments"
		}
	}
	indent := strings.Repeat("  ", a.depth)
	lines := []string{fmt.Sprintf("%s%s %s %s", indent, positionOf(a.rule.Location), ruleName(a.rule), outcome)}
	slices.SortStableFunc(a.notes, func(x, y note) int { return x.line - y.line })
	for _, n := range a.notes {
		if line := indent + "    " + t.describe(n); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if a.full {
		lines = append(lines, indent+"    ...")
	}
	return lines
}
