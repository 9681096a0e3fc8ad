package evaluator

import (
	"maps"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// publishedKey names a resource in one instance of its component.
type publishedKey struct {
	resource *declaration
	instance string
}

// published is what the engine has said of one resource in one instance of its component.
type published struct {
	// expansion is from the last call of Expand, or nil if there was none. It decides which instances exist.
	expansion *expansion
	// values has the value of each instance, by its Key.
	values map[string]resource.Value
}

// update changes what is published of a resource, and drops what was computed from that.
func (r *results) update(d *declaration, instance string, change func(*published)) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	key := publishedKey{d, instance}
	if r.published[key] == nil {
		r.published[key] = &published{values: map[string]resource.Value{}}
	}
	change(r.published[key])
	r.forget(&d.node)
}

// read calls look with what is published of a resource, if anything is.
func (r *results) read(d *declaration, at *instance, look func(*published)) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if found := r.published[publishedKey{d, at.address}]; found != nil {
		look(found)
	}
}

func (e *evaluation) Publish(address plan.Address, v resource.Value) {
	if d := e.declarations[program.NameOf(address)]; d != nil && !d.isCall() {
		e.update(d, address.Module, func(all *published) { all.values[address.Key] = v })
	}
}

// publishedValue returns what a reference to the resource sees.
func (d *declaration) publishedValue(p pass, at *instance) (cty.Value, *diag.Error) {
	if p.isLoading {
		return unknownWhileLoading, nil
	}
	var now published
	p.read(d, at, func(all *published) { now = published{all.expansion, maps.Clone(all.values)} })
	keys := singleInstance.keys
	if now.expansion != nil {
		keys = now.expansion.keys
	} else if d.isRepeated() {
		if keys = d.publishedKeys(now.values); len(keys) == 0 && !p.expansion(d, at).isEmpty() {
			return expr.UnknownInstances(d.address(at, "")), nil
		}
	}
	values := make([]cty.Value, len(keys))
	for i, key := range keys {
		v, found := now.values[key.text]
		values[i] = p.importInstance(d, at, key.text, v, found)
	}
	return d.collect(keys, values), nil
}

// importInstance returns the value of an instance that is published, and else an unknown that waits for it.
func (p pass) importInstance(d *declaration, at *instance, key string, v resource.Value, isPublished bool) cty.Value {
	address := d.address(at, key)
	if !isPublished {
		v = resource.Unknown(resource.Pending{})
	}
	if d.owner.definition.TerraformConversions && p.host != nil {
		t := p.host.TypeOf(d.Name)
		if isPublished && d.Address.Type == "terraform_data" {
			t = p.withGivenTypes(t, d, at, key)
		}
		return expr.ImportTyped(v, program.Reference{Address: address}, t)
	}
	return expr.Import(v, program.Reference{Address: address})
}

// withGivenTypes returns the type of an instance of terraform_data. Its attributes take any type, and give back the one that they
// were given, which a stored value does not tell: a set is stored as a list is.
func (p pass) withGivenTypes(t cty.Type, d *declaration, at *instance, key string) cty.Type {
	if d.properties == nil || !t.IsObjectType() {
		return t
	}
	properties, err := p.evaluateFor(d.properties, d, at, key)
	if err != nil || !properties.Type().IsObjectType() { // The resource's own step reports the error.
		return t
	}
	types := maps.Clone(t.AttributeTypes())
	for attribute, property := range map[string]string{"input": "input", "output": "input", "triggers_replace": "triggers_replace"} {
		if properties.Type().HasAttribute(property) {
			types[attribute] = properties.Type().AttributeType(property)
		}
	}
	return cty.Object(types)
}

// publishedKeys returns the instances of a resource that was not expanded. It skips indexes if the resource has
// forEach, and string keys if it has count. For count it also includes each index below the highest one.
func (d *declaration) publishedKeys(values map[string]resource.Value) (keys []instanceKey) {
	for key := range values {
		path, err := resource.ParsePath(key)
		if err != nil || len(path) != 1 || strings.HasPrefix(key, `["`) != (d.forEach != nil) {
			continue
		}
		if d.forEach != nil {
			keys = append(keys, keyOf(path[0]))
			continue
		}
		for last, _ := path[0].Position(); len(keys) <= min(last, maxInstances); {
			keys = append(keys, keyOf(resource.Index(len(keys))))
		}
	}
	return keys
}
