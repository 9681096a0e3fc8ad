package config

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// LocateOutput returns where a root output is written, or nil. Its paths are "value" and "sensitive".
func (d *Declared) LocateOutput(name string) plan.Configuration {
	if d.Root == nil || d.Root.source == nil || d.Root.source.outputs[name] == nil {
		return nil
	}
	return d.Root.source.outputs[name].places(map[string][]string{"value": {"value"}, "sensitive": {"sensitive"}})
}

// PendingOutput returns what stands for each unknown in a root output. It is secret if the output
// is made from a value for which isSecret holds, and NeedsSource if that cannot be ruled out.
func (e *Evaluator) PendingOutput(name string, isSecret func(resource.Value) bool) resource.Value {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	v := child(e.root.outputs(), resource.String(name))
	pending, _ := pendingOf(v, false)
	pending.MaybeUnset = pending.MaybeUnset || len(pending.WaitsFor) == 0
	ingredients, mentionsSecret := derived("", v), e.root.isSensitiveOutput(name)
	if slices.ContainsFunc(ingredients.from, func(a attribute) bool { return len(a.path) > 0 && a.origin().Any(isSecret) }) ||
		mentionsSecret && e.root.module.unmarksOutput(name) {
		return resource.Unknown(pending).AsSecret()
	}
	// The tool itself refuses an unmarked output that is made from a secret, unless the mark is taken off on the way.
	obscure := ingredients.needsSource && (len(ingredients.hidden) > 0 || ingredients.anything)
	pending.NeedsSource = obscure || mentionsSecret && e.root.module.mayUnmark()
	return resource.Unknown(pending)
}

// origin is planned, but for the one attribute that is known to repeat another without its mark.
func (a attribute) origin() resource.Value {
	if a.instance.Step.Address.Type == "terraform_data" && a.path[0].Name() == "output" {
		input := resource.Path{resource.Key("input")}
		if part, found := append(input, a.path[1:]...).Get(a.instance.Object.Raw()); found {
			return part
		}
		whole, _ := a.instance.Object.RawAttribute("input")
		return whole
	}
	return a.planned()
}

const unmarking = "nonsensitive"

func (m *module) unmarksOutput(name string) bool {
	return m.source != nil && m.source.outputs[name] != nil && m.source.unmarks(m.source.outputs[name].attribute("value"), map[string]bool{})
}

// unmarks reports whether an expression, which may be nil, or a local behind it takes a mark off.
func (m *sourceModule) unmarks(expression hclsyntax.Expression, seenLocals map[string]bool) (found bool) {
	if expression == nil {
		return false
	}
	_ = hclsyntax.VisitAll(expression, func(n hclsyntax.Node) hcl.Diagnostics {
		function, isCall := n.(*hclsyntax.FunctionCallExpr)
		found = found || isCall && function.Name == unmarking
		return nil
	})
	return found || slices.ContainsFunc(expression.Variables(), func(t hcl.Traversal) bool {
		r := referenceOf(t)
		if r.root != "local" || len(r.keys) == 0 || seenLocals[r.keys[0].Text()] {
			return false
		}
		seenLocals[r.keys[0].Text()] = true
		return m.unmarks(m.locals[r.keys[0].Text()], seenLocals)
	})
}

// mayUnmark reports whether m, or a module below it, has HCL that takes a mark off or is not at hand.
func (m *module) mayUnmark() bool {
	if m.source == nil {
		return true
	}
	for _, text := range m.source.texts {
		if bytes.Contains(text, []byte(unmarking)) {
			return true
		}
	}
	for _, c := range m.Calls {
		if c.Module.mayUnmark() {
			return true
		}
	}
	return false
}
