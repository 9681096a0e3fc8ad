package expr

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/internal/hcltext"
)

// Template is a parsed string with "${...}" or "%{...}" in it. It may be evaluated concurrently.
type Template struct {
	syntax hclsyntax.Expression
	// plainHCL is the text as HCL alone reads it, in which "%%{" is always an escape. It is syntax if HCL refuses the text.
	plainHCL hclsyntax.Expression
}

// Parse parses text as a template. It checks the syntax alone; see Variables and CheckCalls for the names.
func Parse(text string) (*Template, *Failure) {
	syntax, problem := parseTemplate(text)
	if problem != nil {
		return nil, problem
	}
	t := &Template{syntax, syntax}
	if strings.Contains(text, "%%{") {
		if plainHCL, problems := hcltext.ParseTemplate([]byte(text)); !problems.HasErrors() {
			t.plainHCL = plainHCL
		}
	}
	return t, nil
}

// Variable is one use of a name that the template does not bind itself, such as config in "${config.env}".
type Variable struct {
	Name string
	// Attribute is b in a.b or a["b"], if HasAttribute is set.
	Attribute    string
	HasAttribute bool
	// SecondAttribute is c in a.b.c or a[0].c, or empty.
	SecondAttribute string
	// Line counts from 1 within the template.
	Line int
}

// Variables returns every use of a name from outside the template.
func (t *Template) Variables() []Variable {
	var variables []Variable
	for _, traversal := range t.syntax.Variables() {
		v := Variable{Name: traversal.RootName(), Line: traversal.SourceRange().Start.Line}
		v.Attribute, v.HasAttribute = firstAttribute(traversal)
		v.SecondAttribute, _ = firstAttribute(traversal[1:])
		variables = append(variables, v)
	}
	return variables
}

// CheckCalls returns a failure for each call of an unknown function, or with a wrong number of arguments.
func (t *Template) CheckCalls() []*Failure {
	var problems []*Failure
	visit(t.syntax, func(call *hclsyntax.FunctionCallExpr) {
		if problem := checkCall(call); problem != nil {
			problem.Line = call.NameRange.Start.Line
			problems = append(problems, problem)
		}
	})
	return problems
}

// HostCall is one call of a function that Scope.Host supplies: stackOutputs, or one with "::" in its name.
type HostCall struct {
	Name string
	// Arguments is their number, or -1 if the last one is expanded.
	Arguments int
	// Line counts from 1 within the template.
	Line int
}

// HostCalls returns every call of a function that the host supplies, which CheckCalls does not check.
func (t *Template) HostCalls() []HostCall {
	var calls []HostCall
	visit(t.syntax, func(call *hclsyntax.FunctionCallExpr) {
		if isHostFunction(call.Name) {
			found := HostCall{Name: call.Name, Arguments: len(call.Args), Line: call.NameRange.Start.Line}
			if call.ExpandFinal {
				found.Arguments = -1
			}
			calls = append(calls, found)
		}
	})
	return calls
}

// percentBrace matches "%{", together with the keyword after it if it starts a directive.
var percentBrace = regexp.MustCompile(`%\{(~?\s*((if|for)[\s(]|(else|endif|endfor)\s*~?\}))?`)

const (
	// hiddenPercent stands for a literal "%{" while HCL parses. Unicode reserves U+FDD0 for such internal uses.
	hiddenPercent = "\uFDD0{"
	// EscapeHint is the hint for text that was probably not meant as an expression.
	EscapeHint = "write $${ for a literal ${"
)

// parseTemplate differs from HCL in one way: a "%{" that starts no directive is text.
func parseTemplate(text string) (hclsyntax.Expression, *Failure) {
	hidden := percentBrace.ReplaceAllStringFunc(text, func(match string) string {
		if match == "%{" {
			return hiddenPercent
		}
		return match
	})
	template, problems := hcltext.ParseTemplate([]byte(hidden))
	if problems.HasErrors() {
		problem := Failf("invalid expression: %s", strings.ToLower(problems[0].Summary))
		if problem.Hint, problem.Line = EscapeHint, 1; problems[0].Subject != nil {
			problem.Line = min(problems[0].Subject.Start.Line, strings.Count(strings.TrimSuffix(text, "\n"), "\n")+1)
		}
		return nil, problem
	}
	if hidden != text {
		visit(template, func(literal *hclsyntax.LiteralValueExpr) {
			if literal.Val.Type() == cty.String {
				literal.Val = cty.StringVal(strings.ReplaceAll(literal.Val.AsString(), hiddenPercent, "%{"))
			}
		})
	}
	return template, nil
}

// visit calls each for every node of the type T.
func visit[T hclsyntax.Node](template hclsyntax.Expression, each func(T)) {
	_ = hclsyntax.VisitAll(template, func(node hclsyntax.Node) hcl.Diagnostics { // It returns only what this does.
		if wanted, ok := node.(T); ok {
			each(wanted)
		}
		return nil
	})
}

// firstAttribute returns b of a.b or a["b"], and whether there is one.
func firstAttribute(traversal hcl.Traversal) (string, bool) {
	if len(traversal) > 1 {
		if key := stepKey(traversal[1]); key.Type() == cty.String {
			return key.AsString(), true
		}
	}
	return "", false
}

// stepKey returns the attribute's name or the index of one step of a traversal.
func stepKey(step hcl.Traverser) cty.Value {
	switch step := step.(type) {
	case hcl.TraverseAttr:
		return cty.StringVal(step.Name)
	case hcl.TraverseIndex:
		return step.Key
	default:
		return null
	}
}
