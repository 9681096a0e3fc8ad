package rego

import "github.com/open-policy-agent/opa/v1/ast"

// correctEarlyExit must be called on a compiler whose rules run with indexing off.
//
// Without indexing, OPA decides whether it may stop at a rule's first value from the
// constant values alone. It so stops at the first of several computed values, and
// never sees them conflict. With indexing it applies the test of sameConstant.
func correctEarlyExit(compiler *ast.Compiler) {
	compiler.RuleTree.DepthFirst(func(node *ast.TreeNode) bool {
		if node.Index != nil {
			var rules []*ast.Rule
			node.DepthFirst(func(below *ast.TreeNode) bool { rules = append(rules, below.Values...); return false })
			node.Index = earlyExitIndex{RuleIndex: node.Index, earlyExit: sameConstant(rules)}
		}
		return false
	})
}

type earlyExitIndex struct {
	ast.RuleIndex
	earlyExit bool
}

func (i earlyExitIndex) AllRules(resolver ast.ValueResolver) (*ast.IndexResult, error) {
	result, err := i.RuleIndex.AllRules(resolver)
	if err == nil {
		result.EarlyExit = i.earlyExit
	}
	return result, err
}

// sameConstant reports whether rules and their else branches are complete rules or
// functions that all give one constant. A default does not count.
func sameConstant(rules []*ast.Rule) bool {
	var value *ast.Term
	for _, rule := range rules {
		for ; rule != nil && !rule.Default; rule = rule.Else {
			head := rule.Head
			if head.DocKind() != ast.CompleteDoc || !head.Value.IsGround() || value != nil && !value.Equal(head.Value) {
				return false
			}
			value = head.Value
		}
	}
	return true
}
