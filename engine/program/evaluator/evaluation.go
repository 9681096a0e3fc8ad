package evaluator

import (
	"encoding/json"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// evaluation implements program.Evaluation.
type evaluation struct{ pass }

func (s *source) Evaluate(host program.Host) program.Evaluation { return s.newEvaluation(host) }

func (s *source) newEvaluation(host program.Host) *evaluation {
	empty := &results{published: map[publishedKey]*published{}, computed: map[*node]map[resultKey]any{}}
	return &evaluation{pass{source: s, results: empty, host: host}}
}

func undeclared(what, name string) *diag.Error {
	return diag.Errorf(diag.Input, diag.Position{File: program.FileName}, "the program has no %s %s", what, name)
}

// asError returns a copy of err that the caller may change, or nil.
func asError(err *diag.Error) error {
	if err == nil {
		return nil
	}
	return new(*err)
}

// asErrors is asError for several errors.
func asErrors(errs []*diag.Error) error {
	for i, err := range errs {
		errs[i] = new(*err)
	}
	return definition.JoinErrors(errs)
}

func (e *evaluation) Expand(name string) ([]plan.Address, error) {
	d := e.declarations[name]
	if d == nil || d.isCall() {
		return nil, undeclared("resource", name)
	}
	all, err := e.instancesOf(d.owner)
	if err != nil {
		return nil, asError(err)
	}
	addresses := []plan.Address{}
	for _, at := range all {
		x := e.expansion(d, at)
		if x.err != nil {
			return nil, asError(x.err)
		}
		if len(addresses)+len(x.keys) > maxInstances {
			return nil, tooManyInstances(d)
		}
		e.update(d, at.address, func(all *published) { all.expansion = x })
		for _, key := range x.keys {
			addresses = append(addresses, d.address(at, key.text))
		}
	}
	return addresses, nil
}

// resourceAt returns the declaration of a resource's instance, and the instance of its component.
func (e *evaluation) resourceAt(address plan.Address) (*declaration, *instance, *diag.Error) {
	d := e.declarations[program.NameOf(address)]
	if d == nil || d.isCall() {
		return nil, nil, undeclared("resource", address.String())
	}
	return d, instanceAt(d.owner, address.Module), nil
}

func (e *evaluation) Desire(address plan.Address) (*program.Desired, error) {
	d, at, err := e.resourceAt(address)
	if err != nil {
		return nil, err
	}
	desired, err := e.desire(d, at, address.Key)
	return desired, asError(err)
}

func (p pass) desire(d *declaration, at *instance, key string) (*program.Desired, *diag.Error) {
	subject := d.address(at, key).String()
	exists, err := p.exists(at)
	if err == nil && !exists {
		err = undeclared("instance", subject)
	}
	if err == nil {
		err = p.requireInstance(d, at, key)
	}
	if err == nil {
		err = p.checkPreconditions(d, at, key)
	}
	if err != nil {
		return nil, err
	}
	evaluate := func(x *expression) (cty.Value, *diag.Error) { return p.evaluateFor(x, d, at, key) }
	var desired program.Desired
	if desired.Inputs, desired.Origins, err = exportMap(d.properties, subject, evaluate); err != nil {
		return nil, err
	}
	if desired.ImportID, err = importID(d.importID, subject, evaluate); err != nil {
		return nil, err
	}
	if desired.Options, err = p.optionsOf(d, at, key); err != nil {
		return nil, err
	}
	return &desired, nil
}

func (e *evaluation) ProviderConfig(name string) (resource.Value, error) {
	p := e.providers[name]
	if p == nil {
		return resource.Null(), undeclared("provider", name)
	}
	v, err := e.mapOf(p.config, p.owner)
	return v, asError(err)
}

func (e *evaluation) CheckInputs() error { return asErrors(e.checkInputs(anyInstance(e.root))) }

func (e *evaluation) Outputs() (resource.Value, error) {
	errs := e.checkInputs(anyInstance(e.root))
	outputs, err := e.mapOf(e.outputs, e.root)
	if err != nil {
		errs = append(errs, err)
	}
	if len(errs) > 0 {
		return resource.Null(), asErrors(errs)
	}
	return outputs.MapChildren(withWrittenDigits), nil
}

func (e *evaluation) MarkedOutputs() resource.Value {
	p := e.pass
	p.keepsSecrets = true
	v, _ := p.mapOf(e.outputs, e.root)
	return v
}

// mapOf evaluates a map that belongs to no declaration, in a component that has one instance.
func (p pass) mapOf(x *expression, m *component) (resource.Value, *diag.Error) {
	v, _, err := exportMap(x, "", func(x *expression) (cty.Value, *diag.Error) { return p.evaluate(x, anyInstance(m), "", nil) })
	return v, err
}

// evaluator evaluates expressions in a scope that its maker has chosen.
type evaluator func(*expression) (cty.Value, *diag.Error)

// exportMap evaluates a value that must be a map whose keys are known and not secret. A nil x gives an empty map.
func exportMap(x *expression, subject string, evaluate evaluator) (resource.Value, map[string]program.Origin, *diag.Error) {
	if x == nil {
		return resource.Map(), map[string]program.Origin{}, nil
	}
	v, err := evaluate(x)
	if err != nil {
		return resource.Null(), nil, err
	}
	exported, origins, problem := expr.ExportMap(v)
	if problem != nil {
		return resource.Null(), nil, errorAt(x.at, subject, problem)
	}
	return exported, origins, nil
}

// importID evaluates the import option. It returns "" if that is not given, or is null.
func importID(x *expression, subject string, evaluate evaluator) (string, *diag.Error) {
	if x == nil {
		return "", nil
	}
	v, err := evaluate(x)
	if err != nil || v.IsNull() {
		return "", err
	}
	id, problem := expr.VisibleString("the import id", v)
	if problem != nil {
		return "", errorAt(x.at, subject, problem)
	}
	return id, nil
}

// withWrittenDigits gives each number in v the digits that it was written with, such as 1.30, if they are valid JSON.
func withWrittenDigits(_ resource.Segment, v resource.Value) resource.Value {
	if text := v.Spelling(); v.Kind() == resource.KindNumber && !v.IsSecret() && jsontext.Value(text).IsValid() {
		return resource.Number(json.Number(text))
	}
	return v.MapChildren(withWrittenDigits)
}
