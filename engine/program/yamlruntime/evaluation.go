package yamlruntime

import (
	"encoding/json"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// evaluation implements program.Evaluation.
type evaluation struct {
	*source
	// instances has an entry for every resource from the start, so the map needs no lock.
	instances map[string]*instances
}

func (s *source) Evaluate(program.Host) program.Evaluation {
	e := &evaluation{s, make(map[string]*instances, len(s.resources))}
	for name, d := range s.resources {
		e.instances[name] = &instances{declaration: d}
	}
	return e
}

// newScope returns a scope in which each resource has the values that are published for it so far.
func (e *evaluation) newScope() expr.Scope {
	return expr.Scope{Files: e.files, Global: func(name string) (cty.Value, bool) {
		if all := e.instances[name]; all != nil {
			return all.value(), true
		}
		v, found := e.globals[name]
		return v, found
	}}
}

func undeclared(what, name string) *diag.Error {
	return diag.Errorf(diag.Input, diag.Position{File: program.FileName}, "the program has no %s %s", what, name)
}

func (e *evaluation) Expand(name string) ([]plan.Address, error) {
	all := e.instances[name[strings.LastIndex(name, ".")+1:]]
	if all == nil {
		return nil, undeclared("resource", name)
	}
	expanded, err := e.expand(all.declaration)
	if err != nil {
		return nil, e.text.quote(err)
	}
	all.setExpansion(expanded)
	addresses := make([]plan.Address, len(expanded.keys))
	for i, key := range expanded.keys {
		addresses[i] = all.address(program.InstanceKey(key))
	}
	if all.count == nil && all.forEach == nil {
		addresses = []plan.Address{all.address("")}
	}
	return addresses, nil
}

// expand evaluates count or forEach, and records which published values the result is based on.
func (e *evaluation) expand(d *declaration) (*expansion, *diag.Error) {
	version := e.versionOfDependencies(d)
	x, err := expand(d, e.newScope())
	if err == nil {
		x.version = version
	}
	return x, err
}

// versionOfDependencies returns a number that grows whenever the value of one of d's dependencies changes.
func (e *evaluation) versionOfDependencies(d *declaration) (sum int64) {
	for _, name := range d.Dependencies {
		sum += e.instances[name].version.Load()
	}
	return sum
}

// instanceScope returns the scope of one instance, with count or each bound. It evaluates forEach again if a dependency
// has been published since the expansion, so that each.value is never stale.
func (e *evaluation) instanceScope(all *instances, key string) (expr.Scope, *diag.Error) {
	s, x := e.newScope(), all.current.Load()
	if all.count == nil && all.forEach == nil && key == "" {
		return s, nil
	}
	if x != nil && x.version != e.versionOfDependencies(all.declaration) {
		var err *diag.Error
		if x, err = e.expand(all.declaration); err != nil {
			return s, err
		}
		all.current.Store(x)
	}
	if x != nil {
		if v, found := x.variables[key]; found {
			// The parser allows only the one of these names that applies.
			s.Locals, s.Cache = map[string]cty.Value{"count": v, "each": v}, &x.cache
			return s, nil
		}
	}
	return s, undeclared("instance", all.address(key).String())
}

func (e *evaluation) Desire(address plan.Address) (*program.Desired, error) {
	all := e.instances[address.Name]
	if all == nil || all.address(address.Key) != address {
		return nil, undeclared("resource", address.String())
	}
	s, err := e.instanceScope(all, address.Key)
	if err != nil {
		return nil, e.text.quote(err)
	}
	desired := program.Desired{Options: all.Options.Options}
	if desired.Inputs, desired.Origins, err = evaluateMap(s, all.properties); err == nil {
		desired.ImportID, err = evaluateImportID(s, all.importID)
	}
	if err != nil {
		err.Message = address.String() + ": " + err.Message
		return nil, e.text.quote(err)
	}
	return &desired, nil
}

// CheckPostconditions finds nothing, since a flat program has no conditions.
func (e *evaluation) CheckPostconditions(plan.Address) error { return nil }

// CallInputs finds nothing, since a flat program has no calls.
func (e *evaluation) CallInputs(string) resource.Value { return resource.Map() }

func (e *evaluation) Removal(address plan.Address) (program.Removal, error) {
	d := e.resources[address.Name]
	if d == nil {
		return program.Removal{}, undeclared("resource", address.String())
	}
	return program.Removal{Protect: &d.Options.Protect, RetainOnDelete: &d.Options.RetainOnDelete}, nil
}

func (e *evaluation) Publish(address plan.Address, v resource.Value) {
	if all := e.instances[address.Name]; all != nil && all.address(address.Key) == address {
		all.publish(address.Key, v)
	}
}

func (e *evaluation) ProviderConfig(name string) (resource.Value, error) {
	if e.providers[name] == nil {
		return resource.Null(), undeclared("provider", name)
	}
	return e.mapOf(e.providers[name].config)
}

func (e *evaluation) Outputs() (resource.Value, error) {
	outputs, err := e.mapOf(e.outputs)
	return outputs.MapChildren(withWrittenDigits), err
}

func (e *evaluation) MarkedOutputs() resource.Value {
	s := e.newScope()
	s.KeepSecrets, s.Cache = true, nil
	v, _, _ := evaluateMap(s, e.outputs)
	return v
}

// mapOf evaluates a map that belongs to no instance.
func (e *evaluation) mapOf(t *valueNode) (resource.Value, error) {
	v, _, err := evaluateMap(e.newScope(), t)
	if err != nil {
		return resource.Null(), e.text.quote(err)
	}
	return v, nil
}

func (e *evaluation) Locate(address plan.Address, path resource.Path) plan.Location {
	d := e.resources[address.Name]
	if d == nil || d.address(address.Key) != address {
		return plan.Location{File: program.FileName}
	}
	return e.text.locate(d, path)
}

// evaluateMap evaluates a value that must be a map whose keys are known and not secret. A nil t gives an empty map.
func evaluateMap(s expr.Scope, t *valueNode) (resource.Value, map[string]program.Origin, *diag.Error) {
	if t == nil {
		return resource.Map(), map[string]program.Origin{}, nil
	}
	v, err := t.evaluate(s)
	if err != nil {
		return resource.Null(), nil, err
	}
	exported, origins, problem := expr.ExportMap(v)
	if problem != nil {
		return resource.Null(), nil, problem.At(t.node.Position())
	}
	return exported, origins, nil
}

// evaluateImportID evaluates the import option. It returns "" if that is not given, or is null.
func evaluateImportID(s expr.Scope, t *valueNode) (string, *diag.Error) {
	if t == nil {
		return "", nil
	}
	v, err := t.evaluate(s)
	if err != nil || v.IsNull() {
		return "", err
	}
	id, problem := expr.VisibleString("the import id", v)
	if problem != nil {
		return "", problem.At(t.node.Position())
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
