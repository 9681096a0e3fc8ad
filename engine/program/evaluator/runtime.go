package evaluator

import (
	"context"
	"errors"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
)

// runCode returns the body that a component's runtime gives. If no code may run, or after an error, the body is empty and the
// component partial.
func (c *compiler) runCode(ctx context.Context, m *component) *definition.Body {
	name := m.definition.Runtime
	if c.loader.Runtimes[name.Text] == nil {
		c.fail(name.At, expr.FailUnknown("runtime", name.Text, append(names(c.loader.Runtimes), "yaml")))
	}
	m.isPartial = true
	if !c.runsCode || len(c.errs) > 0 {
		c.description.IsPartial = true
		return &definition.Body{}
	}
	request := definition.Request{
		Root: c.loader.Dir, Folder: m.folder, Project: c.description.Name, Stack: c.stack, Address: m.address, Config: c.knownInputs(m),
	}
	if len(c.errs) > 0 {
		c.description.IsPartial = true
		return &definition.Body{}
	}
	if c.runtimes[name.Text] == nil {
		c.runtimes[name.Text] = c.loader.Runtimes[name.Text]()
	}
	var body *definition.Body
	var err error
	at := name.At
	if m.call == nil {
		body, err = c.runtimes[name.Text].Run(ctx, request)
	} else if m.constructed, err = c.runtimes[name.Text].Construct(ctx, request); err == nil {
		body = m.constructed.Body()
	} else {
		at = m.call.at
	}
	if err != nil {
		c.failWith(at, err)
		return &definition.Body{}
	}
	m.isPartial, c.digests = false, append(c.digests, body.Digest)
	return body
}

// knownInputs returns a map of a component's inputs as far as they are known while the program loads.
func (c *compiler) knownInputs(m *component) resource.Value {
	var checked []*node
	for _, name := range names(m.inputs) {
		checked = append(checked, m.inputs[name].checked)
	}
	if c.refuseCyclesFrom(checked); len(c.errs) > 0 {
		return resource.Null()
	}
	p := c.newEvaluation(nil).pass
	p.isLoading = true
	var fields []resource.Field
	for _, name := range names(m.inputs) {
		field := resource.Field{Name: name, Value: resource.Unknown(resource.Pending{})}
		switch v, err := p.value(m.inputs[name].checked, anyInstance(m)); {
		case err == nil:
			field.Value, _, _ = expr.Export(v) // The evaluation reports a number that is out of range, where it is used.
		case !m.isRepeated(): // A call without instances may have inputs that cannot be evaluated.
			c.failWith(m.definition.At, err)
		}
		fields = append(fields, field)
	}
	return resource.Map(fields...)
}

func (c *compiler) closeRuntimes() error {
	var errs []error
	for _, name := range names(c.runtimes) {
		errs = append(errs, c.runtimes[name].Close())
	}
	return errors.Join(errs...)
}
