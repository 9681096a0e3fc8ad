package expr

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// ComponentPath is the name under which Scope.Global is asked for path.component. That is no attribute of the object path, whose
// whole value is the same in every file and every release.
const ComponentPath = "path.component"

// Scope holds the variables and the files that a template can use. It is passed by value, so a copy can be changed
// freely.
type Scope struct {
	Files *Files
	// Global looks up a name that is not in Locals. It is asked for NAME in a reference data.NAME. It may be nil.
	Global func(name string) (cty.Value, bool)
	Locals map[string]cty.Value
	// item is the current element of a splat.
	item cty.Value
	// Cache may be nil. It is nil inside a loop or a splat, where values depend on more than count and each.
	Cache *Cache
	// budget is shared by everything that one template evaluates.
	budget *budget
	// depth counts the template files that are being rendered.
	depth int
	// KeepSecrets makes nonsensitive do nothing.
	KeepSecrets bool
	// Terraform makes expressions and functions give the values and the types that they give in OpenTofu.
	Terraform bool
	// Host answers the calls that HostCalls lists. The arguments have their marks, and may be unknown. It may be nil.
	Host func(name string, args []cty.Value) (cty.Value, *Failure)
	// fatal holds the first fatal failure of Host in one template.
	fatal *Failure
}

// Evaluate returns the value of a template. Each call has a budget of its own.
func (s Scope) Evaluate(t *Template) (cty.Value, *Failure) {
	s.budget, s.fatal = new(budget(maxWork)), new(Failure)
	v, problem := s.evaluate(s.syntaxOf(t))
	if problem == nil {
		return v, nil
	}
	if problem.laterHint != nil {
		problem.Hint = problem.laterHint()
	}
	return null, problem
}

func (s Scope) syntaxOf(t *Template) hclsyntax.Expression {
	if s.Terraform {
		return t.plainHCL
	}
	return t.syntax
}

// with returns a scope in which a loop's variables are bound too.
func (s Scope) with(loop *hclsyntax.ForExpr, key, value cty.Value) Scope {
	locals := make(map[string]cty.Value, len(s.Locals)+2)
	maps.Copy(locals, s.Locals)
	if locals[loop.ValVar] = value; loop.KeyVar != "" {
		locals[loop.KeyVar] = key
	}
	s.Locals, s.Cache = locals, nil
	return s
}

func (s Scope) variable(e *hclsyntax.ScopeTraversalExpr) (cty.Value, *Failure) {
	name, steps := e.Traversal.RootName(), e.Traversal[1:]
	v, found := s.Locals[name]
	if !found && s.Global != nil {
		if attribute, named := firstAttribute(e.Traversal); named && name == "data" {
			name, steps = attribute, steps[1:]
		} else if name == "path" && attribute == "component" {
			name, steps = ComponentPath, steps[1:]
		}
		v, found = s.Global(name)
	}
	if !found {
		return null, FailUnknown("variable", name, slices.Collect(maps.Keys(s.Locals)))
	}
	return s.traverse(v, steps)
}
