package evaluator

import (
	"context"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// view is a call's value with only the outputs that some expression names, so that it depends on no other. Two components can
// therefore feed each other.
type view struct {
	node
	call *declaration
	// outputs is nil for all of them, until the call is linked.
	outputs []string
	// mentions are the references that name an output.
	mentions []mention
}

// mention is a name at a line of a template.
type mention struct {
	name string
	at   definition.Place
	line int
}

// view returns the view for some references to the call. A mention without a name needs all outputs.
func (d *declaration) view(mentions []mention) *node {
	var outputs []string
	for _, m := range mentions {
		outputs = append(outputs, m.name)
	}
	slices.Sort(outputs)
	if outputs = slices.Compact(outputs); outputs[0] == "" {
		outputs = nil
	}
	id := strings.Join(outputs, "\x00")
	if d.views == nil {
		d.views = map[string]*view{}
	}
	if d.views[id] == nil {
		v := &view{call: d, outputs: outputs}
		v.isIndirect, v.compute, d.views[id] = true, v.value, v
	}
	d.views[id].mentions = append(d.views[id].mentions, mentions...)
	return &d.views[id].node
}

// linkCall connects a call and its views to the component, once that is compiled.
func (c *compiler) linkCall(d *declaration) {
	m := d.callee
	d.use(m.start)
	for _, inner := range m.declared {
		d.use(&inner.node)
	}
	if m.isPartial {
		return
	}
	for _, id := range names(d.views) {
		v := d.views[id]
		for _, mentioned := range v.mentions {
			if mentioned.name != "" && m.outputs[mentioned.name] == nil {
				problem := expr.FailUnknown("output of "+m.folder, mentioned.name, names(m.outputs))
				problem.Line = mentioned.line
				c.fail(mentioned.at, problem)
			}
		}
		if v.mentions = nil; v.outputs == nil {
			v.outputs = names(m.outputs)
			if d.owner.definition.TerraformConversions {
				// In Terraform, a reference that names no single output waits for all in the module. No value comes from that.
				v.uses = append(v.uses, &d.node)
			}
		}
		v.use(d.expansion, m.start)
		for _, name := range v.outputs {
			v.use(m.outputs[name])
		}
	}
}

// value returns an object of outputs, or a list or a map of those for count or forEach.
func (v *view) value(p pass, at *instance) (cty.Value, *diag.Error) {
	if p.isLoading {
		return unknownWhileLoading, nil
	}
	x := p.expansion(v.call, at)
	switch {
	case x.isUnknown():
		return x.unknown, nil
	case x.err != nil:
		return cty.NilVal, x.err
	}
	values := make([]cty.Value, len(x.keys))
	for i, key := range x.keys {
		inner, fields := at.child(v.call, key.text), make(map[string]cty.Value, len(v.outputs))
		for _, name := range v.outputs {
			var err *diag.Error
			if fields[name], err = p.value(inner.outputs[name], inner); err != nil {
				return cty.NilVal, err
			}
		}
		values[i] = cty.ObjectVal(fields)
	}
	all := v.call.collect(x.keys, values)
	if problem := expr.CheckSize(all); problem != nil {
		return cty.NilVal, errorAt(v.call.at, at.address, problem)
	}
	return all, nil
}

// method is a function of a called component, as in site::url("index.html").
type method struct {
	node
	call *declaration
	// first is the first use, whose number of arguments every other use must have.
	first     mention
	arguments int

	parameters []string
	body       *expression
}

// useMethod returns the method that a call of a function with a name such as site::url means.
func (c *compiler) useMethod(d *declaration, used mention, arguments int) (*method, *expr.Failure) {
	if d.isRepeated() {
		return nil, expr.Failf("%q has count or forEach, so its methods cannot be called", d.key())
	}
	if arguments < 0 {
		return nil, expr.Failf("the arguments of a method cannot be expanded")
	}
	if d.methods == nil {
		d.methods = map[string]*method{}
	}
	f := d.methods[used.name]
	if f == nil {
		f = &method{call: d, first: used, arguments: arguments}
		f.node = node{isIndirect: true, isMethod: true, label: d.label + "::" + used.name, at: used.at}
		d.methods[used.name] = f
	}
	if f.arguments != arguments {
		return nil, expr.Failf("%s gets %d arguments here, and %d at %s", used.name, arguments, f.arguments, lineOf(f.at, used.at))
	}
	return f, nil
}

// compileMethods asks a component's runtime for the methods that its caller uses.
func (c *compiler) compileMethods(ctx context.Context, m *component) {
	if m.call == nil || m.isPartial {
		return
	}
	for _, name := range names(m.call.methods) {
		f := m.call.methods[name]
		at := definition.Line(f.at.Position(f.first.line))
		if m.constructed == nil {
			c.failf(at, "the component %s is written in YAML, and so has no methods", m.folder)
			continue
		}
		switch written, err := m.constructed.Call(ctx, name, f.arguments); {
		case err != nil:
			c.failWith(at, err)
		case len(written.Parameters) != f.arguments:
			c.failf(at, "the method %s takes %d arguments, and gets %d", name, len(written.Parameters), f.arguments)
		default:
			f.parameters = written.Parameters
			f.body = c.compileExpression(written.Value, referenceScope{owner: m, bound: written.Parameters})
			f.use(m.start, &f.body.node)
		}
	}
}

// invoke evaluates a method inside its component. at is the caller's instance.
func (f *method) invoke(p pass, at *instance, arguments []cty.Value) (cty.Value, *expr.Failure) {
	if len(arguments) != len(f.parameters) {
		return cty.NilVal, expr.Failf("the method takes %d arguments, and gets %d", len(f.parameters), len(arguments))
	}
	bound := make(map[string]cty.Value, len(arguments))
	for i, name := range f.parameters {
		bound[name] = arguments[i]
	}
	v, err := p.evaluate(f.body, at.child(f.call, ""), "", bound)
	if err != nil {
		return cty.NilVal, expr.Failf("%s: %s", err.At, err.Message).WithHint(err.Hint).Fatal()
	}
	return v, nil
}

func (e *evaluation) CallInputs(name string) resource.Value {
	unknown := resource.Unknown(resource.Pending{})
	d := e.declarations[name]
	if d == nil || d.callee == nil {
		return unknown
	}
	all, err := e.instancesOf(d.callee)
	if err != nil {
		return unknown
	}
	instances, given := make([]resource.Field, len(all)), names(d.inputs)
	for i, at := range all {
		fields := make([]resource.Field, len(given))
		for j, name := range given {
			fields[j] = resource.Field{Name: name, Value: unknown}
			if v, err := e.evaluateFor(d.inputs[name].value, d, at.caller, at.key); err == nil {
				fields[j].Value, _, _ = expr.Export(v) // The input's own evaluation reports a number that is out of range.
			}
			if at.inputs[name].Secret {
				fields[j].Value = fields[j].Value.AsSecret()
			}
		}
		instances[i] = resource.Field{Name: at.address, Value: resource.Map(fields...)}
	}
	return resource.Map(instances...)
}
