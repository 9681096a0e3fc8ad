package terraform

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/go-json-experiment/json"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/config"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/lazyjson"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// stateValues is a state as `show -json` prints it.
type stateValues struct {
	Outputs map[string]stateOutput `json:"outputs"`
	Root    stateModule            `json:"root_module"`
}

type stateOutput struct {
	Value     resource.Value `json:"value"`
	Sensitive bool           `json:"sensitive"`
}

type stateModule struct {
	Address   string `json:"address"`
	Resources []struct {
		Identity
		Deposed   string        `json:"deposed_key"`
		Values    lazyjson.Text `json:"values"`
		Sensitive *markTree     `json:"sensitive_values"`
	} `json:"resources"`
	Children []stateModule `json:"child_modules"`
}

// instances appends the resources of a module and of its descendants to all.
func (m *stateModule) instances(all []*config.Instance) ([]*config.Instance, error) {
	for _, r := range m.Resources {
		r.Module = m.Address
		instance, err := r.newInstance()
		if err == nil && !r.Values.IsObject() {
			err = errors.New("its values are not an object")
		}
		if err != nil {
			return nil, fmt.Errorf("resource %q: %w", r.Address, err)
		}
		instance.Step.Options.Deposed = r.Deposed
		attachValues(instance, &change{Before: r.Values, After: r.Values, BeforeSensitive: r.Sensitive, AfterSensitive: r.Sensitive})
		all = append(all, instance)
	}
	for i := range m.Children {
		var err error
		if all, err = m.Children[i].instances(all); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// rawResource is a resource of a state file, version 4.
type rawResource struct {
	Module    string `json:"module"`
	Mode      string `json:"mode"`
	Type      string `json:"type"`
	Name      string `json:"name"`
	Provider  string `json:"provider"`
	Instances []struct {
		Key        resource.Value `json:"index_key"`
		Deposed    string         `json:"deposed"`
		Attributes resource.Value `json:"attributes"`
		Sensitive  resource.Value `json:"sensitive_attributes"`
	} `json:"instances"`
}

// providerInState matches `provider["source"].alias`, and Terraform 0.12's `provider.name.alias`.
var providerInState = regexp.MustCompile(`provider(?:\["([^"]+)"\]|\.([\w-]+))(?:\.([\w-]+))?`)

// rawInstances returns the resources of a state file, and puts its outputs in d.state.
func (d *Document) rawInstances() ([]*config.Instance, error) {
	var resources []rawResource
	if d.has("resources") {
		if err := json.Unmarshal(d.rawResources, &resources); err != nil {
			return nil, errors.New("its resources are not those of a state file")
		}
	}
	if d.has("outputs") && json.Unmarshal(d.rawOutputs, &d.state.Outputs) != nil {
		return nil, errors.New("its outputs are not those of a state file")
	}
	var all []*config.Instance
	for _, r := range resources {
		provider := append(providerInState.FindStringSubmatch(r.Provider), "", "", "", "")
		source, alias := provider[1]+provider[2], provider[3]
		for _, stored := range r.Instances {
			id := Identity{Module: r.Module, Mode: r.Mode, Type: r.Type, Name: r.Name, Index: stored.Key, Provider: source}
			instance, err := id.newInstance()
			if err == nil && stored.Attributes.Kind() != resource.KindMap {
				err = errors.New("it has no attributes in JSON; `tofu show -json` converts an old state")
			}
			if err != nil {
				return nil, fmt.Errorf("resource %q: %w", r.Type+"."+r.Name, err)
			}
			v := withSensitivePaths(withoutTypes(resource.Segment{}, stored.Attributes), stored.Sensitive)
			v = withSchemaMarks(v, sensitiveSchema(instance.Step.Address))
			instance.Step.Provider.Alias, instance.Step.Options.Deposed = alias, stored.Deposed
			object := storedObject{value: v, found: secretsIn(v)}
			instance.Step.Values, instance.Object = object, object
			all = append(all, instance)
		}
	}
	return all, nil
}

// storedObject is a resource of a state file, as plan.Values and as a config.Object. Its prior and planned values are
// the same.
type storedObject struct {
	plan.NoShortcuts
	value resource.Value
	found *instanceSecrets
}

func (o storedObject) Prior() resource.Value { return o.value }

func (o storedObject) Planned() resource.Value { return o.value }

func (o storedObject) IsScanned() bool { return true }

// Secrets implements plan.Values. It spares a report from looking for secrets at each finding.
func (o storedObject) Secrets() (marked, credentials []resource.Value) {
	return o.found.marked, o.found.credentials
}

func (o storedObject) Raw() resource.Value { return o.value }

func (o storedObject) RawAttribute(name string) (resource.Value, bool) { return o.value.Field(name) }

func (o storedObject) IsCollection(path resource.Path) bool {
	v, _ := path.Get(o.value)
	return v.Kind() == resource.KindList
}

// withoutTypes unwraps dynamically typed attributes, which a state file stores as {"value", "type"}.
func withoutTypes(_ resource.Segment, v resource.Value) resource.Value {
	inner, hasValue := v.Field("value")
	declared, hasType := v.Field("type")
	if hasValue && hasType && v.Len() == 2 {
		if _, err := ctyjson.UnmarshalType([]byte(declared.String())); err == nil {
			return inner
		}
	}
	if v.Kind() == resource.KindList {
		return v // Blocks with just a type and a value are common, and are not wrappers.
	}
	return v.MapChildren(withoutTypes)
}

// withSensitivePaths marks the parts of v that the sensitive_attributes of a state file list.
func withSensitivePaths(v, paths resource.Value) resource.Value {
	for _, steps := range paths.Items() {
		var path resource.Path
		for _, step := range steps.Items() {
			key, _ := step.Field("value")
			if index, wrapped := key.Field("value"); wrapped {
				key = index
			}
			// An element of a set is named by its value; the whole set is marked instead.
			if _, found := path.Append(resource.Key(key.Text())).Get(v); !found {
				break
			}
			path = path.Append(resource.Key(key.Text()))
		}
		if secret, _ := path.Get(v); len(path) > 0 {
			v, _ = path.Set(v, secret.AsSecret()) // Get has just found the path.
		}
	}
	return v
}
