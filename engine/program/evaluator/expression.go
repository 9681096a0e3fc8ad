package evaluator

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/textsize"
)

// expression is one whole value of a definition, such as a resource's properties, with what it refers to. The result of its node
// is its environment.
type expression struct {
	node
	tree *valueTree
	// variables are the locals, resources and calls that it names, and inputs the names after "config.".
	variables, inputs []binding
	// methods are those that it calls, by names such as site::url.
	methods map[string]*method
	// isConstant means that it has no template, and usesInstance that it refers to count or each.
	isConstant, usesInstance bool
	// isCached means that it is evaluated for many instances, and that nothing but count or each differs between those.
	isCached bool
}

// binding says which node gives the value of a name.
type binding struct {
	name string
	node *node
}

// compileExpression parses the templates in a value, and checks and binds their references.
func (c *compiler) compileExpression(v *definition.Value, scope referenceScope) *expression {
	r := &resolver{compiler: c, referenceScope: scope, result: &expression{node: node{at: v.At}, isConstant: true}}
	r.result.isCached = (scope.count || scope.each) && len(scope.bound) == 0
	r.result.tree = r.compileTree(v)
	r.bind()
	return r.result
}

// compileOptional is compileExpression, but returns nil for nil.
func (c *compiler) compileOptional(v *definition.Value, scope referenceScope) *expression {
	if v == nil {
		return nil
	}
	return c.compileExpression(v, scope)
}

// compileMap is compileOptional for a value that must be a mapping, or a template that can give one.
func (c *compiler) compileMap(v *definition.Value, scope referenceScope) *expression {
	if v != nil && kindOf(v) != resource.KindMap && (v.Kind != definition.Template || !strings.HasPrefix(v.Text, "${")) {
		c.failf(v.At, "expected a mapping of keys to values")
	}
	return c.compileOptional(v, scope)
}

func (r *resolver) compileTree(v *definition.Value) *valueTree {
	t := &valueTree{written: v, constant: cty.NullVal(cty.DynamicPseudoType)}
	if !r.addSize(v.At, valueSize) {
		return t
	}
	var problem *expr.Failure
	switch v.Kind {
	case definition.List, definition.Map:
		for i, item := range v.Items {
			if v.Kind == definition.Map {
				t.keys = append(t.keys, r.compileTree(v.Keys[i]))
			}
			t.items = append(t.items, r.compileTree(item))
		}
	case definition.Template:
		if r.result.isConstant = false; !r.addSize(v.At, textsize.Tokens([]byte(v.Text))) {
			return t
		}
		if t.template = r.templates[v]; t.template == nil {
			t.template, problem = expr.Parse(v.Text)
		}
		if problem == nil {
			r.templates[v] = t.template
			r.resolve(t.template, v.At)
		}
	case definition.Constant:
		t.constant, problem = expr.Constant(v.Constant)
	}
	if problem != nil {
		r.fail(v.At, problem)
	}
	return t
}

// constantValue returns the value of an expression that isConstant. It is null if that cannot be built.
func (x *expression) constantValue() resource.Value {
	v, _, problem := x.tree.evaluate(expr.Scope{})
	if problem != nil {
		return resource.Null()
	}
	exported, _, _ := expr.Export(v) // The compiler has checked the range of each number.
	return exported
}

// environment is what an expression sees in one instance of its component, apart from count, each and bound names.
type environment struct {
	values map[string]cty.Value
	cache  expr.Cache
}

// environment computes all that the expression refers to. It does so before the evaluation, so that try cannot hide a failure
// of a local or an input.
func (p pass) environment(x *expression, at *instance) (*environment, *diag.Error) {
	return remember(p, &x.node, at, func() (*environment, *diag.Error) {
		config, err := p.values(x.inputs, at)
		if err != nil {
			return nil, err
		}
		values, err := p.values(x.variables, at)
		if err != nil {
			return nil, err
		}
		values["config"] = cty.ObjectVal(config)
		return &environment{values: values}, nil
	})
}

func (p pass) values(bindings []binding, at *instance) (map[string]cty.Value, *diag.Error) {
	values := make(map[string]cty.Value, len(bindings))
	for _, b := range bindings {
		var err *diag.Error
		if values[b.name], err = p.value(b.node, at); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// evaluate returns the value of an expression in an instance of its component. An error's message starts with subject.
func (p pass) evaluate(x *expression, at *instance, subject string, bound map[string]cty.Value) (cty.Value, *diag.Error) {
	if x.isConstant {
		return x.evaluateIn(expr.Scope{}, subject)
	}
	env, err := p.environment(x, at)
	if err != nil {
		return cty.NilVal, err
	}
	s := expr.Scope{
		Files: p.files, Locals: bound, KeepSecrets: p.keepsSecrets, Terraform: at.definition.TerraformConversions,
		Global: func(name string) (cty.Value, bool) {
			v, found := env.values[name]
			if !found {
				v, found = at.builtIn[name]
			}
			return v, found
		},
		Host: func(name string, args []cty.Value) (cty.Value, *expr.Failure) { return p.callHost(x, at, name, args) },
	}
	if x.isCached {
		s.Cache = &env.cache
	}
	return x.evaluateIn(s, subject)
}

// evaluateFor evaluates an expression that belongs to one instance of a declaration.
func (p pass) evaluateFor(x *expression, d *declaration, at *instance, key string) (cty.Value, *diag.Error) {
	bound, err := p.instanceVariables(x, d, at, key)
	if err != nil {
		return cty.NilVal, err
	}
	return p.evaluate(x, at, d.address(at, key).String(), bound)
}

// instanceVariables binds count and each, if the expression uses one. The compiler allows only the one that applies.
func (p pass) instanceVariables(x *expression, d *declaration, at *instance, key string) (map[string]cty.Value, *diag.Error) {
	v := unknownWhileLoading
	switch {
	case !x.usesInstance:
		return nil, nil
	case !p.isLoading:
		if err := p.requireInstance(d, at, key); err != nil {
			return nil, err
		}
		v = p.expansion(d, at).variables[key]
	}
	return map[string]cty.Value{"count": v, "each": v}, nil
}

func (x *expression) evaluateIn(s expr.Scope, subject string) (cty.Value, *diag.Error) {
	v, at, problem := x.tree.evaluate(s)
	if problem == nil && !x.isConstant && x.tree.template == nil {
		// A template limits what it builds, but a list of references to lists of references could double at each step.
		at, problem = x.at, expr.CheckSize(v)
	}
	if problem != nil {
		return cty.NilVal, errorAt(at, subject, problem)
	}
	return v, nil
}

// errorAt returns a failure as an error with its source line. Its message starts with subject, if that is not empty.
func errorAt(at definition.Place, subject string, problem *expr.Failure) *diag.Error {
	err := problem.At(at.Position(problem.Line))
	if subject != "" {
		err.Message = subject + ": " + err.Message
	}
	at.Quote(err)
	return err
}
