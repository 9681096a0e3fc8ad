package rego

import (
	"context"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// For `rule[key]`, OPA evaluates the rule for that key alone. The rewrite evaluates
// it whole, which is done once for all keys and says more about pending values, but can
// meet an error under a key that nobody asked for. After an error, a second form of the
// program therefore has the last word. It looks keys up as OPA does.

// narrowingKeys returns how many keys of ref, after the first length parts that lead to node, choose among the results of its rules.
func (b *block) narrowingKeys(node *ast.TreeNode, ref ast.Ref, length int) int {
	if node == nil || b.knownKeys(ref[length:]) == 0 {
		return 0
	}
	// A key past a rule's name looks into a value, which needs a guard. A lone default has no keys.
	rules := b.program.overlapsOf(ref)
	if rules.count == 0 {
		return 0
	}
	return max(0, min(b.knownKeys(ref[length:]), rules.keyDepth-length))
}

// lookUpByKey evaluates ref, whose last parts are keys, and fails after a pending read.
func (b *block) lookUpByKey(ref, keys ast.Ref) *ast.Term {
	for _, key := range keys {
		b.guard(guardByKey, key)
	}
	return b.collect(guardClean, ref)
}

func (t *tracker) noteKey(operands []*ast.Term, next yield) error {
	t.usedCompositeKey = t.usedCompositeKey || !ast.IsScalar(operands[0].Value)
	return next(ast.InternedTerm(true))
}

// retryByKey evaluates a rule again after the error first.
func (e *evaluator) retryByKey(ctx context.Context, rule *ast.Term, limit *deadline, first error) ([]*ast.Term, error) {
	if e.pack.program.compileByKey == nil || topdown.IsCancel(first) {
		return nil, first
	}
	program, err := e.pack.program.compileByKey()
	if err != nil {
		return nil, err
	}
	e.startOver()
	answers, err := e.askOPA(ctx, program, rule, limit)
	// OPA compares a key with a rule's results without a guard. That is right for a scalar, which equals no container.
	if err == nil && e.usedCompositeKey && len(e.markers) > 0 {
		return nil, first
	}
	return answers, err
}
