package rego

import (
	"cmp"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
)

// A rule, a function or an object key that gets two values is an error, which the
// evaluators raise themselves. This file covers the conflicts that depend on a pending
// value. They make the verdict undecided: neither an error nor a pass.
//
//   - A body that stops at a pending value may still give a second value. Its reads are
//     kept, even where an enclosing negation or collection drops the others.
//   - Two values that differ only in their pending parts may turn out equal. The second
//     is withheld from the evaluator, and those parts are read.

// watchConflicts adds the guards for conflicts to the rewritten body of a rule.
func (r *rewriter) watchConflicts(rule *ast.Rule) {
	path := rule.Module.Package.Path.Extend(rule.Head.Ref())
	keys := knownKeysGuards(path[1:]...)
	if !r.canConflict(rule, path) {
		rule.Body = ast.NewBody(slices.Concat(rule.Body, keys)...)
		return
	}
	if rule.Head.RuleKind() == ast.SingleValue {
		place := ast.ArrayTerm(slices.Concat(path[1:], ast.Ref(rule.Head.Args))...)
		keys = append(keys, guardAgrees.call(ast.NullTerm(), place, rule.Head.Value))
	}
	rule.Body = r.keepingReads(slices.Concat(rule.Body, keys))
}

// objectComprehension evaluates one, and fails after a pending read inside it.
func (b *block) objectComprehension(written *ast.ObjectComprehension) *ast.Term {
	window, object := b.open(), b.temporary()
	last := append(knownKeysGuards(written.Key), guardAgrees.call(window, written.Key, written.Value))
	body := b.keepingReads(b.rewriteBody(written.Body, b.bound, last...))
	b.assign(object, ast.ObjectComprehensionTerm(written.Key, written.Value, body))
	b.guard(guardClean, window)
	return object
}

// knownKeysGuards returns guards that fail on a key with a pending part, which may equal another key.
func knownKeysGuards(keys ...*ast.Term) (guards ast.Body) {
	for _, key := range keys {
		if !key.IsGround() {
			guards = append(guards, guardKnown.call(key))
		}
	}
	return guards
}

func (r *rewriter) keepingReads(body ast.Body) ast.Body {
	window := r.temporary()
	return ast.NewBody(slices.Concat(ast.Body{guardKeep.call(window)}, body, ast.Body{guardSolved.call(window)})...)
}

// canConflict reports whether a rewritten rule, whose full name is path, may give
// a value that differs from another of its own or of another rule.
func (r *rewriter) canConflict(rule *ast.Rule, path ast.Ref) bool {
	switch others := r.program.overlapsOf(path); {
	case rule.Default:
		return false
	case rule.Head.RuleKind() == ast.MultiValue:
		return !others.onlySets
	case others.count > 1:
		return !others.sameConstant
	default:
		return !rule.Head.Value.IsGround() && slices.ContainsFunc(rule.Body, hasManySolutions)
	}
}

// hasManySolutions takes a rewritten expression.
func hasManySolutions(expr *ast.Expr) bool {
	return iterationIn(expr) != nil || guardOf(expr) == guard(guardedPrefix+ast.WalkBuiltin.Name)
}

// keepReads opens a window around a body that can conflict.
func (t *tracker) keepReads(_ []*ast.Term, next yield) error {
	return t.withWindow(nil, func(id *ast.Term) error {
		defer t.keep(id)
		return next(id)
	})
}

// solved ends such a body. OPA runs the rule's caller from here, whose reads are not the body's.
func (t *tracker) solved(operands []*ast.Term, next yield) error {
	t.keep(operands[0])
	err := next(ast.InternedTerm(true))
	t.window(operands[0]).start = len(t.log)
	return err
}

func (t *tracker) keep(id *ast.Term) {
	t.kept = append(t.kept, t.log[t.window(id).start:]...)
}

// agrees takes the window of an object comprehension or null for a rule, a place, and a value for it.
// It fails if only pending parts tell the value from the first that the place got.
func (t *tracker) agrees(operands []*ast.Term, next yield) error {
	place, value, firsts := operands[1], operands[2], &t.firstValues
	if _, isWindow := operands[0].Value.(ast.Number); isWindow {
		firsts = &t.window(operands[0]).firstValues
	}
	if *firsts == nil {
		*firsts = ast.NewObject()
	}
	certain := true
	if first := (*firsts).Get(place); first == nil {
		(*firsts).Insert(place, value)
	} else if !first.Equal(value) {
		_, certain = t.areEqual(first, value)
	}
	return next(ast.InternedTerm(certain))
}

// allReads returns the logged reads, and then the kept ones that were dropped from the log.
func (t *tracker) allReads() []analyzer.Read {
	if len(t.log)+len(t.kept) == 0 {
		return nil
	}
	reads := readsOf(t.log)
	if len(t.kept) == 0 {
		return reads
	}
	all := readsOf(slices.Concat(t.log, t.kept))
	// The two evaluators keep them in different orders.
	slices.SortStableFunc(all[len(reads):], func(a, b analyzer.Read) int {
		return cmp.Or(cmp.Compare(a.Step.Address.String(), b.Step.Address.String()), cmp.Compare(a.Path.String(), b.Path.String()))
	})
	return all
}
