package program

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
)

type evaluation struct {
	*source
	// instances has an entry for every resource from the start, so the map needs no lock.
	instances map[string]*instances
}

func (s *source) Evaluate() Evaluation {
	e := &evaluation{s, make(map[string]*instances, len(s.resources))}
	for name, d := range s.resources {
		e.instances[name] = &instances{declaration: d}
	}
	return e
}

func (e *evaluation) scope() scope {
	return scope{files: e.files, global: func(name string) (cty.Value, bool) {
		if all := e.instances[name]; all != nil {
			return all.value(), true
		}
		v, found := e.globals[name]
		return v, found
	}}
}

func undeclared(what, name string) *diag.Error {
	return diag.Errorf(diag.Input, diag.Position{File: FileName}, "the program has no %s %s", what, name)
}

func (e *evaluation) Expand(name string) ([]plan.Address, error) {
	all := e.instances[name]
	if all == nil {
		return nil, undeclared("resource", name)
	}
	expanded, fault := e.expand(all.declaration)
	if fault != nil {
		return nil, e.text.quote(fault)
	}
	all.setExpansion(expanded)
	addresses := make([]plan.Address, len(expanded.keys))
	for i, key := range expanded.keys {
		addresses[i] = all.address(instanceKey(key))
	}
	if all.count == nil && all.forEach == nil {
		addresses = []plan.Address{all.address("")}
	}
	return addresses, nil
}

func (e *evaluation) expand(d *declaration) (*expansion, *diag.Error) {
	version := e.versionOfDependencies(d)
	x, fault := expand(d, e.scope())
	if fault == nil {
		x.version = version
	}
	return x, fault
}

func (e *evaluation) versionOfDependencies(d *declaration) (sum int64) {
	for _, name := range d.Dependencies {
		sum += e.instances[name].version.Load()
	}
	return sum
}

// instanceScope evaluates forEach again if a dependency was published since, so that each.value is never stale.
func (e *evaluation) instanceScope(all *instances, key string) (scope, *diag.Error) {
	s, x := e.scope(), all.current.Load()
	if all.count == nil && all.forEach == nil && key == "" {
		return s, nil
	}
	if x != nil && x.version != e.versionOfDependencies(all.declaration) {
		var fault *diag.Error
		if x, fault = e.expand(all.declaration); fault != nil {
			return s, fault
		}
		all.current.Store(x)
	}
	if x != nil {
		if v, found := x.variables[key]; found {
			// The parser allows only the one of these names that applies.
			s.locals, s.shared = map[string]cty.Value{"count": v, "each": v}, &x.shared
			return s, nil
		}
	}
	return s, undeclared("instance", all.address(key).String())
}

func (e *evaluation) Desire(address plan.Address) (*Desired, error) {
	all := e.instances[address.Name]
	if all == nil || all.address(address.Key) != address {
		return nil, undeclared("resource", address.String())
	}
	s, fault := e.instanceScope(all, address.Key)
	if fault != nil {
		return nil, e.text.quote(fault)
	}
	var desired Desired
	if desired.Inputs, desired.Origins, fault = s.properties(all.properties); fault == nil {
		desired.ImportID, fault = s.importID(all.importID)
	}
	if fault != nil {
		fault.Message = address.String() + ": " + fault.Message
		return nil, e.text.quote(fault)
	}
	return &desired, nil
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
	s := e.scope()
	s.keepsMarks, s.shared = true, nil
	v, _, _ := s.properties(e.outputs)
	return v
}

func (e *evaluation) mapOf(t *term) (resource.Value, error) {
	v, _, fault := e.scope().properties(t)
	if fault != nil {
		return resource.Null(), e.text.quote(fault)
	}
	return v, nil
}

func (e *evaluation) Locate(name string, path resource.Path) plan.Location {
	if e.resources[name] == nil {
		return plan.Location{File: FileName}
	}
	return e.text.locate(e.resources[name], path)
}

// properties evaluates a term that must give a map whose keys can be shown.
func (s scope) properties(t *term) (resource.Value, map[string]Origin, *diag.Error) {
	if t == nil {
		return resource.Map(), map[string]Origin{}, nil
	}
	v, fault := s.term(t)
	if fault != nil {
		return resource.Null(), nil, fault
	}
	exported, origins, problem := export(v)
	switch {
	case !v.IsKnown():
		problem = notKnown("the set of keys", v)
	case exported.Kind() != resource.KindMap:
		problem = failf("expected a map, and got a %s", exported.Kind())
	case isSecret(v):
		problem = failf("the keys here cannot be secret").withHint("write the keys out, and take only their values from the secret")
	}
	if problem != nil {
		return resource.Null(), nil, problem.at(t.node.Position())
	}
	return exported, origins, nil
}

func (s scope) importID(t *term) (string, *diag.Error) {
	if t == nil {
		return "", nil
	}
	v, fault := s.term(t)
	if fault != nil || v.IsNull() {
		return "", fault
	}
	problem := mustBeVisible("the import id", v)
	if problem == nil {
		v, problem = primitive(v, cty.String)
	}
	if problem != nil {
		return "", problem.at(t.node.Position())
	}
	return v.AsString(), nil
}
