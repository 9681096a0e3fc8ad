package evaluator

import (
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// referenceScope says which names an expression may use, which depends on where it is written.
type referenceScope struct {
	owner *component
	// count and each are set inside a declaration that has count or forEach.
	count, each bool
	// bound are names that hide the component's own, such as self.
	bound []string
	// isDefault means that it is a config's default, which may refer neither to resources nor to config.
	isDefault bool
	// isValidation means that it sees inputs before their validations, so that two may refer to each other.
	isValidation bool
}

var builtInAttributes = map[string][]string{
	"count": {"index"}, "each": {"key", "value"}, "stack": {"name", "project"}, "path": {"root", "component"},
}

// resolver collects what the templates of one expression refer to.
type resolver struct {
	*compiler
	referenceScope
	result *expression
	// variables and inputs may have repeats. calls has the references to each call, by its key.
	variables, inputs []binding
	calls             map[string][]mention
}

// resolve records an error for each bad reference or call in a template, and collects the others.
func (r *resolver) resolve(template *expr.Template, at definition.Place) {
	for _, variable := range template.Variables() {
		if problem := r.resolveVariable(variable, at); problem != nil {
			problem.Line = variable.Line
			r.fail(at, problem)
		}
	}
	for _, problem := range template.CheckCalls() {
		r.fail(at, problem)
	}
	for _, call := range template.HostCalls() {
		if problem := r.resolveHostCall(call, at); problem != nil {
			problem.Line = call.Line
			r.fail(at, problem)
		}
	}
}

func (r *resolver) resolveVariable(variable expr.Variable, at definition.Place) *expr.Failure {
	m, root, attribute, named := r.owner, variable.Name, variable.Attribute, variable.HasAttribute
	switch {
	case slices.Contains(r.bound, root):
	case root == "count" && !r.count:
		return expr.Failf("count.index can be used only inside a resource that has count")
	case root == "each" && !r.each:
		return expr.Failf("each can be used only inside a resource that has forEach")
	case builtInAttributes[root] != nil:
		r.result.usesInstance = r.result.usesInstance || root == "count" || root == "each"
		if named && !slices.Contains(builtInAttributes[root], attribute) {
			return expr.FailUnknown("attribute of "+root, attribute, builtInAttributes[root])
		}
	case r.isDefault:
		return expr.Failf("a default can refer only to stack and path").WithHint(expr.EscapeHint)
	case root == "config":
		return r.resolveConfig(attribute, named)
	case m.isPartial:
	case root == "data":
		if d := m.declarations[attribute]; d == nil || !d.Address.Data {
			known := slices.DeleteFunc(names(m.declarations), func(name string) bool { return !m.declarations[name].Address.Data })
			return expr.FailUnknown("data source", attribute, known)
		}
		r.variables = append(r.variables, binding{attribute, &m.declarations[attribute].node})
	default:
		return r.resolveName(variable, at)
	}
	return nil
}

func (r *resolver) resolveConfig(name string, named bool) *expr.Failure {
	used := []string{name}
	if !named {
		used = names(r.owner.inputs)
	} else if r.owner.inputs[name] == nil {
		return expr.FailUnknown("config", name, names(r.owner.inputs))
	}
	for _, name := range used {
		n := r.owner.inputs[name].checked
		if r.isValidation {
			n = r.owner.inputs[name].converted
		}
		r.inputs = append(r.inputs, binding{name, n})
	}
	return nil
}

// resolveName resolves the name of a local, a resource or a call.
func (r *resolver) resolveName(variable expr.Variable, at definition.Place) *expr.Failure {
	name := variable.Name
	switch d := r.owner.declarations[name]; {
	case r.owner.locals[name] != nil:
		r.variables = append(r.variables, binding{name, r.owner.locals[name]})
	case d == nil:
		return r.unknownRoot(name, variable.Attribute)
	case !d.isCall():
		r.variables = append(r.variables, binding{name, &d.node})
	default:
		output := variable.Attribute
		if d.isRepeated() {
			output = variable.SecondAttribute
		}
		if r.calls == nil {
			r.calls = map[string][]mention{}
		}
		r.calls[name] = append(r.calls[name], mention{output, at, variable.Line})
	}
	return nil
}

// unknownRoot returns the failure for a name that is not declared, with a hint at what was probably meant.
func (r *resolver) unknownRoot(root, attribute string) *expr.Failure {
	m, problem := r.owner, expr.Failf("unknown resource %q", root)
	known := slices.Concat(names(m.declarations), names(m.locals), []string{"config", "data", "count", "each", "stack", "path"})
	switch closest, found := diag.Closest(root, known); {
	case root == "self":
		return expr.Failf("self can be used only in a postcondition")
	case m.inputs[root] != nil:
		closest = "config." + root
		fallthrough
	case found:
		return problem.WithHint(`did you mean "` + closest + `"?`)
	case m.declarations[attribute] != nil:
		return problem.WithHint(`did you mean "` + attribute + `"? A resource is referred to by its name alone`)
	case m.locals[attribute] != nil:
		return problem.WithHint(`did you mean "` + attribute + `"? A local is referred to by its name alone`)
	case root == "var" && m.inputs[attribute] != nil:
		return problem.WithHint(`did you mean "config.` + attribute + `"?`)
	default:
		return problem.WithHint(expr.EscapeHint)
	}
}

// resolveHostCall checks a call of a provider's function, of a component's method, or of stackOutputs.
func (r *resolver) resolveHostCall(call expr.HostCall, at definition.Place) *expr.Failure {
	m, parts := r.owner, strings.Split(call.Name, "::")
	switch d := m.declarations[parts[0]]; {
	case r.isDefault:
		return expr.Failf("a default cannot call %s", call.Name)
	case len(parts) == 1:
		if call.Arguments == 0 || call.Arguments > 2 {
			return expr.Failf(stackOutputsUsage)
		}
	case len(parts) == 3 && parts[0] == "provider":
		if !m.hasProvider(parts[1]) {
			return expr.FailUnknown("provider", parts[1], names(m.providers))
		}
	case m.isPartial:
	case len(parts) != 2 || d == nil || !d.isCall():
		return expr.Failf("unknown function %q", call.Name).WithHint("write provider::NAME::FUNCTION, or COMPONENT::METHOD")
	default:
		f, problem := r.useMethod(d, mention{parts[1], at, call.Line}, call.Arguments)
		if problem != nil {
			return problem
		}
		if r.result.methods == nil {
			r.result.methods = map[string]*method{}
		}
		r.result.methods[call.Name] = f
	}
	return nil
}

// bind gives the expression what the resolver has collected, without repeats.
func (r *resolver) bind() {
	x := r.result
	for name, mentions := range r.calls {
		r.variables = append(r.variables, binding{name, r.owner.declarations[name].view(mentions)})
	}
	x.variables, x.inputs = sortedBindings(r.variables), sortedBindings(r.inputs)
	for _, b := range slices.Concat(x.variables, x.inputs) {
		x.use(b.node)
	}
	for _, name := range names(x.methods) {
		x.use(&x.methods[name].node)
	}
}

func sortedBindings(bindings []binding) []binding {
	slices.SortFunc(bindings, func(a, b binding) int { return strings.Compare(a.name, b.name) })
	return slices.Compact(bindings)
}
