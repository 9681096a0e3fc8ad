package evaluator

import (
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/config"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

var plainKinds = map[string]resource.Kind{
	"string": resource.KindString, "number": resource.KindNumber, "bool": resource.KindBool,
	"list": resource.KindList, "map": resource.KindMap,
}

// input is one name of the program's configuration, or one input of a component.
type input struct {
	*definition.Config
	// kind is the kind of every value but null. It is KindNull if a value may have any kind.
	kind resource.Kind
	// constraint is the type that values are converted to. It is nil for list and map, and if no type is declared.
	constraint *expr.Type
	// defaultValue is nil if there is no default.
	defaultValue func() (cty.Value, *diag.Error)
	// given is the call's property, or nil.
	given       *expression
	validations []condition
	// converted is the value as validations see it, and checked as everything else does.
	converted, checked *node
}

func (c *compiler) declareInputs(m *component) {
	for _, declared := range m.definition.Config {
		c.checkName(declared.Name)
		in := &input{Config: declared}
		m.inputs[declared.Name.Text] = in
		c.readType(m, in)
		c.compileDefault(m, in)
		label := m.label("config." + declared.Name.Text)
		in.converted = &node{isIndirect: true, label: label, at: declared.Name.At, compute: in.convertedValue}
		in.checked = in.converted
		if len(declared.Validations) > 0 {
			in.checked = &node{label: "the validations of " + label, at: declared.Name.At, isIndirect: true, compute: in.checkedValue}
			in.checked.use(in.converted)
		}
		c.roots = append(c.roots, in.checked)
	}
	if m.call != nil {
		c.bindInputs(m)
	}
}

// readType sets the kind and the constraint. Without a type, a program's config has the kind of its default, or is a string,
// since a flag's text has to be read somehow. A component's input is then any value.
func (c *compiler) readType(m *component, in *input) {
	kind, isPlain := plainKinds[in.Type.Text]
	switch {
	case in.Type.Text == "" && m.call != nil:
	case in.Type.Text == "":
		if in.kind = resource.KindString; in.Default != nil && kindOf(in.Default) != resource.KindNull {
			in.kind = kindOf(in.Default)
		}
	case isPlain && (kind == resource.KindList || kind == resource.KindMap):
		in.kind = kind
	default:
		var problem *expr.Failure
		if in.constraint, problem = expr.ParseType(in.Type.Text); problem == nil {
			in.kind = in.constraint.Kind()
		} else if _, isTypo := diag.Closest(in.Type.Text, names(plainKinds)); isTypo {
			c.fail(in.Type.At, expr.FailUnknown("type", in.Type.Text, names(plainKinds)))
		} else {
			c.fail(in.Type.At, problem)
		}
	}
}

// hasPlainType reports whether the type is one of the five words, or is not declared.
func (in *input) hasPlainType() bool {
	_, isPlain := plainKinds[in.Type.Text]
	return isPlain || in.Type.Text == ""
}

func (c *compiler) compileDefault(m *component, in *input) {
	if in.Default == nil {
		return
	}
	errorsBefore := len(c.errs)
	x := c.compileExpression(in.Default, referenceScope{owner: m, isDefault: true})
	scope := expr.Scope{Files: c.files, Global: m.global, Terraform: m.definition.TerraformConversions}
	in.defaultValue = sync.OnceValues(func() (cty.Value, *diag.Error) {
		v, err := x.evaluateIn(scope, "")
		if err != nil {
			return v, err
		}
		if v, problem := in.convert(v); problem == nil {
			return v, nil
		}
		return cty.NilVal, errorAt(in.Default.At, "", expr.Failf("the default of %q must be a %s", in.Name.Text, in.typeName()))
	})
	kind := kindOf(in.Default)
	switch isScalar := kind != resource.KindList && kind != resource.KindMap; {
	case len(c.errs) > errorsBefore, in.Default.Kind == definition.Template:
	case kind == resource.KindNull && in.NotNullable:
		c.failf(in.Default.At, "the default of %q cannot be null, since it is not nullable", in.Name.Text)
	case in.hasPlainType() && kind != in.kind && kind != resource.KindNull && in.kind != resource.KindNull &&
		(in.kind != resource.KindString || !isScalar) && !m.definition.TerraformConversions:
		c.failf(in.Default.At, "the default of %q must be a %s", in.Name.Text, in.kind)
	case x.isConstant:
		if _, err := in.defaultValue(); err != nil {
			c.failWith(in.Default.At, new(*err))
		}
	}
}

func (in *input) typeName() string {
	if in.constraint != nil {
		return in.constraint.String()
	}
	return in.kind.String()
}

// convert gives a value the input's type.
func (in *input) convert(v cty.Value) (cty.Value, *expr.Failure) {
	switch {
	case in.constraint != nil:
		return in.constraint.Convert(v)
	case !v.IsKnown() || v.IsNull():
	case in.kind == resource.KindList && !expr.IsList(v), in.kind == resource.KindMap && !expr.IsMap(v):
		return v, expr.Failf("expected a %s, and got %s", in.kind, expr.KindOf(v))
	}
	return v, nil
}

// bindInputs pairs the properties of a component's call with its inputs.
func (c *compiler) bindInputs(m *component) {
	for _, name := range names(m.call.inputs) {
		given := m.call.inputs[name]
		in := m.inputs[name]
		if in == nil {
			c.fail(given.nameAt, expr.FailUnknown("input of "+m.folder, name, names(m.inputs)))
			continue
		}
		in.given = given.value
		in.converted.use(&in.given.node, m.call.expansion)
		if place, canHide := in.given.at.(definition.Hider); canHide && in.Secret {
			place.Hide()
		}
	}
	for _, name := range names(m.inputs) {
		if in := m.inputs[name]; in.given == nil && in.Default == nil {
			c.failf(m.call.at, "the component %s needs the input %q", m.folder, name).withHint("add it under properties")
		}
	}
}

func (c *compiler) compileValidations(m *component) {
	for _, declared := range m.definition.Config {
		in := m.inputs[declared.Name.Text]
		in.validations = c.compileConditions(declared.Validations, referenceScope{owner: m, isValidation: true}, in.checked)
	}
}

// convertedValue returns the input's value with its type, and secret if it is declared so.
func (in *input) convertedValue(p pass, at *instance) (v cty.Value, err *diag.Error) {
	place := in.Name.At
	switch {
	case at.caller == nil:
		configured, _ := p.description.Config.Field(in.Name.Text)
		if v = expr.Import(configured, program.Reference{}); !at.definition.TerraformConversions && in.hasPlainType() {
			return v, nil
		}
	case in.given != nil:
		place = in.given.at
		v, err = p.evaluateFor(in.given, at.call, at.caller, at.key)
	}
	if err == nil && at.caller != nil && in.defaultValue != nil && (in.given == nil || in.NotNullable && v.IsNull()) {
		v, err = in.defaultValue()
	} else if err == nil {
		var problem *expr.Failure
		if v, problem = in.convert(v); problem != nil {
			problem.Message = "the input " + in.Name.Text + " must be a " + in.typeName() + ": " + problem.Message
			err = errorAt(place, at.address, problem)
		}
	}
	switch {
	case err != nil:
		return cty.NilVal, err
	case in.NotNullable && v.IsNull():
		return cty.NilVal, errorAt(place, at.address, expr.Failf("the input %s cannot be null", in.Name.Text))
	case in.Secret:
		return expr.AsSecret(v), nil
	}
	return v, nil
}

// checkedValue is convertedValue, unless a validation is false.
func (in *input) checkedValue(p pass, at *instance) (cty.Value, *diag.Error) {
	v, err := p.value(in.converted, at)
	if err != nil {
		return v, err
	}
	p.keepsSecrets = false // A message may show what nonsensitive gives.
	for _, validation := range in.validations {
		if err := validation.check("config."+in.Name.Text+" is not valid", at.address, func(x *expression) (cty.Value, *diag.Error) {
			return p.evaluate(x, at, at.address, nil)
		}); err != nil {
			if in.given != nil && err.Hint == "" {
				err = new(*err).WithHint("it is set at %s", in.given.at.Position(0))
			}
			return cty.NilVal, err
		}
	}
	return v, nil
}

// checkInputs evaluates the inputs of an instance and of all instances in it, so that one that nothing uses is checked too.
func (p pass) checkInputs(at *instance) (errs []*diag.Error) {
	for _, declared := range at.definition.Config {
		if in := at.inputs[declared.Name.Text]; in.given != nil || len(in.validations) > 0 {
			if _, err := p.value(in.checked, at); err != nil {
				errs = append(errs, err)
			}
		}
	}
	for _, d := range at.declared {
		if d.callee == nil {
			continue
		}
		x := p.expansion(d, at)
		if x.err != nil && !x.isUnknown() {
			errs = append(errs, x.err)
		}
		for _, key := range x.keys {
			errs = append(errs, p.checkInputs(at.child(d, key.text))...)
		}
	}
	return errs
}

// configDeclarations returns the program's config section, with defaults that evaluate against the stack.
func (c *compiler) configDeclarations() config.Declarations {
	all := make(config.Declarations, len(c.root.inputs))
	for name, in := range c.root.inputs {
		declared := &config.Declaration{Name: name, At: in.Name.At.Position(0), Kind: in.kind, Typed: in.Type.Text != "", Secret: in.Secret}
		declared.TakesNull = c.root.definition.TerraformConversions && !in.NotNullable
		if !in.hasPlainType() {
			declared.Constraint = &config.Constraint{Text: in.typeName(), Convert: in.convertConfigured}
		}
		if in.Default != nil {
			declared.Default = func() (resource.Value, *diag.Error) { return in.configuredDefault(declared) }
		}
		all[name] = declared
	}
	return all
}

func (in *input) convertConfigured(v resource.Value) (resource.Value, bool) {
	converted, problem := in.convert(expr.Import(v, program.Reference{}))
	if problem == nil {
		v, _, problem = expr.Export(converted)
	}
	return v, problem == nil
}

func (in *input) configuredDefault(declared *config.Declaration) (resource.Value, *diag.Error) {
	result, err := in.defaultValue()
	if err != nil {
		return resource.Null(), new(*err)
	}
	v, _, problem := expr.Export(result)
	switch {
	case problem != nil:
		return v, problem.At(in.Default.At.Position(0))
	case in.hasPlainType() && v.Kind() != in.kind && !v.IsNull():
		return v, declared.WrongType(in.Default.At.Position(0), "its default")
	}
	return v, nil
}
