package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
)

// laterConditions returns the attribute names that a policy's helper rules use after their first expression. Where such a rule
// fails early, as `ok if { a; b }` does on a, no evaluation shows that b matters too. It is the pack's
// analyzer.Info.LaterConditions.
func (p *Pack) laterConditions(policy string) []string {
	var names []string
	packages, _ := p.written() // Only a pack that has been compiled is parsed this late.
	for _, pkg := range packages {
		if pkg.Policy == nil || pkg.Policy.Name != policy {
			continue
		}
		for _, module := range pkg.Modules {
			astutil.EachRule(module, func(rule *ast.Rule) {
				name := rule.Head.Ref()[0].String()
				isHelper := name != load.DenyRule && name != load.RemediateRule
				if isHelper && rule.Head.RuleKind() == ast.SingleValue && len(rule.Body) > 1 {
					names = append(names, keysIn(rule.Body[1:])...)
				}
			})
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// keysIn returns the first key of each reference in body. For a reference into the input, that is the first key under its
// properties.
func keysIn(body ast.Body) (keys []string) {
	ast.WalkRefs(body, func(ref ast.Ref) bool {
		if ref.HasPrefix(ast.InputRootRef) {
			if ref = ref[1:]; len(ref) == 0 || !ref[0].Equal(ast.StringTerm("properties")) {
				return false
			}
		}
		if len(ref) > 1 {
			if key, isText := ref[1].Value.(ast.String); isText {
				keys = append(keys, string(key))
			}
		}
		return false
	})
	return keys
}
