package evaluator

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
)

// maxDepth is how deep components may nest.
const maxDepth = 32

var reservedNames = []string{"config", "data", "count", "each", "stack", "path", "true", "false", "null", "for"}

// component is the program, or a component as one call uses it.
type component struct {
	definition *definition.Definition
	// folder is relative to the program's.
	folder string
	// call is nil for the program.
	call *declaration
	// address is that of the call, without keys.
	address string
	// isPartial means that a runtime has the body and has not given it, so a name that seems unknown may well be declared.
	isPartial bool
	// builtIn has the values of stack and path.
	builtIn map[string]cty.Value

	inputs       map[string]*input
	locals       map[string]*node
	declarations map[string]*declaration
	// declared lists the declarations as they are written.
	declared []*declaration
	// providers has the instances that its resources can use, its own and the inherited ones, by the names that they have here.
	providers map[string]*providerInstance
	// outputs is empty for the program.
	outputs map[string]*node
	// constructed answers for the methods. It is nil unless a runtime has made the component.
	constructed definition.Component
	// aliases has the key of the declaration that claims each earlier address.
	aliases map[plan.Address]string

	// instances uses the count and forEach of all calls around the component. start also uses their dependsOn.
	instances, start *node
}

// newComponent makes a component with its inputs, and nothing else yet.
func (c *compiler) newComponent(d *definition.Definition, folder string, call *declaration) *component {
	m := &component{
		definition: d, folder: folder, call: call,
		inputs: map[string]*input{}, locals: map[string]*node{}, declarations: map[string]*declaration{},
		providers: map[string]*providerInstance{}, outputs: map[string]*node{}, aliases: map[plan.Address]string{},
		instances: &node{isIndirect: true}, start: &node{},
		builtIn: map[string]cty.Value{
			"stack": cty.ObjectVal(map[string]cty.Value{"name": cty.StringVal(c.stack), "project": cty.StringVal(c.description.Name)}),
			// Providers run in the program's folder, and state must not depend on where that is.
			"path":             cty.ObjectVal(map[string]cty.Value{"root": cty.StringVal(".")}),
			expr.ComponentPath: cty.StringVal(folder),
		},
	}
	if call != nil {
		m.address, m.start.startOf = call.Name, call
		m.instances.use(call.owner.instances, call.expansion)
		m.start.use(m.instances, call.owner.start)
		m.start.use(call.follows...)
	}
	c.declareInputs(m)
	return m
}

// global looks up one of the values in builtIn.
func (m *component) global(name string) (cty.Value, bool) {
	v, found := m.builtIn[name]
	return v, found
}

// label returns how the message about a cycle names something in the component.
func (m *component) label(name string) string { return program.JoinModules(m.address, name) }

// callers returns the calls around the component, innermost first.
func (m *component) callers() (calls []*declaration) {
	for ; m.call != nil; m = m.call.owner {
		calls = append(calls, m.call)
	}
	return calls
}

// isRepeated reports whether a call around the component has count or forEach.
func (m *component) isRepeated() bool {
	return slices.ContainsFunc(m.callers(), (*declaration).isRepeated)
}

// compileComponent compiles the body of a component, and then the components that it calls.
func (c *compiler) compileComponent(ctx context.Context, m *component) {
	body := &m.definition.Body
	if m.definition.Runtime.Text != "" {
		// The code gets only inputs that have passed their validations, which therefore cannot refer to the body.
		c.compileValidations(m)
		body = c.runCode(ctx, m)
	}
	// Every name is declared first, since an expression may refer to a later one.
	locals := c.declareNames(m, body)
	c.compileProviders(m)
	if m.definition.Runtime.Text == "" {
		c.compileValidations(m)
	}
	for _, local := range locals {
		m.locals[local.Name.Text].computeFrom(c.compileExpression(local.Value, referenceScope{owner: m}))
	}
	for _, d := range m.declared {
		c.compileDeclaration(d)
	}
	c.compileOutputs(m, body.Outputs)
	c.compileMethods(ctx, m)
	for _, move := range body.Moves {
		c.compileMove(m, move)
	}
	for _, d := range m.declared {
		if d.isCall() {
			c.loadCall(ctx, d)
		}
	}
	for _, d := range m.declared {
		if d.callee != nil {
			c.linkCall(d)
		}
	}
}

// declareNames declares the locals and the resources, and returns the locals whose names are not taken.
func (c *compiler) declareNames(m *component, body *definition.Body) (locals []definition.Entry) {
	type earlier struct {
		what string
		at   definition.Place
	}
	seen := map[string]earlier{}
	isNew := func(what string, name definition.Name) bool {
		c.checkName(name)
		if slices.Contains(reservedNames, name.Text) {
			c.failf(name.At, "the name %q is reserved", name.Text).withHint("choose another")
		}
		if other, taken := seen[name.Text]; taken {
			c.failf(name.At, "%q is also the name of the %s at %s", name.Text, other.what, lineOf(other.at, name.At))
			return false
		}
		seen[name.Text] = earlier{what, name.At}
		return true
	}
	for _, local := range body.Locals {
		if isNew("local", local.Name) {
			m.locals[local.Name.Text], locals = c.newRoot(m.label(local.Name.Text), local.Name.At), append(locals, local)
		}
	}
	for _, r := range body.Resources {
		if isNew("resource", r.Key) {
			c.declare(m, r)
		}
	}
	return locals
}

// lineOf says where a place is, in a message about the place from.
func lineOf(at, from definition.Place) string {
	position := at.Position(0)
	if position.File == from.Position(0).File {
		return "line " + strconv.Itoa(position.Line)
	}
	return position.String()
}

func (c *compiler) compileOutputs(m *component, outputs *definition.Value) {
	switch {
	case outputs == nil:
	case m.call != nil:
		for _, entry := range c.entries("a component's outputs", outputs) {
			n := c.newRoot(m.label("outputs."+entry.Name.Text), entry.Name.At)
			n.computeFrom(c.compileExpression(entry.Value, referenceScope{owner: m}))
			m.outputs[entry.Name.Text] = n
		}
	case spread(outputs).Kind != definition.Map:
		c.failf(outputs.At, "expected a mapping of names to values")
	default:
		c.outputs = c.compileExpression(outputs, referenceScope{owner: m})
		for _, key := range spread(outputs).Keys {
			if name := cmp.Or(key.Text, key.Constant.Text()); !strings.Contains(name, "${") {
				c.description.Outputs = append(c.description.Outputs, name)
			}
		}
	}
}

// loadCall loads the component of a call. It leaves d.callee nil if it cannot.
func (c *compiler) loadCall(ctx context.Context, d *declaration) {
	source := d.written.Component
	folder, callers := path.Join(d.owner.folder, source.Text), d.owner.callers()
	folders := []string{folder, d.owner.folder}
	for _, call := range callers {
		folders = append(folders, call.owner.folder)
	}
	switch again := slices.Index(folders[1:], folder); {
	case path.IsAbs(source.Text) || strings.ContainsAny(source.Text, `\:`):
		c.failf(source.At, "a component is a folder, named by a relative path with forward slashes").withHint("write one such as ./site")
	case again >= 0:
		cycle := folders[:again+2]
		slices.Reverse(cycle)
		c.failf(source.At, "a component cannot call itself: %s", strings.Join(cycle, " -> "))
	case len(callers) >= maxDepth:
		c.failf(source.At, "here components nest deeper than the limit of %d", maxDepth).asLimit()
	case c.addSize(source.At, componentSize):
		if read := c.readComponent(folder, source.At); read != nil {
			c.description.Calls = append(c.description.Calls, &program.Call{Name: d.Name, Source: source.Text})
			d.callee = c.newComponent(read, folder, d)
			c.compileComponent(ctx, d.callee)
		}
	}
}

// readComponent reads a folder's file once. It returns nil after an error.
func (c *compiler) readComponent(folder string, at definition.Place) *definition.Definition {
	if read, found := c.definitions[folder]; found {
		return read
	}
	read, err := c.loader.Read(c.loader.Dir, folder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		c.failf(at, "there is no %s", path.Join(folder, program.FileName)).withHint("a component is a folder with that file in it")
	case err != nil:
		c.failWith(at, err)
	default:
		c.digests = append(c.digests, read.Digest)
	}
	c.definitions[folder] = read
	return read
}

// names returns the keys of a map, sorted.
func names[T any](all map[string]T) []string { return slices.Sorted(maps.Keys(all)) }
