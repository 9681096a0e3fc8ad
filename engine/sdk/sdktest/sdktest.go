// Package sdktest tests a program or a component in `go test`, without a provider or a state.
//
// It loads the Codeinfra.yaml in the test's folder, and evaluates what the code declares with the engine's own evaluator.
// Components in other folders are loaded as the engine loads them, so those in Go are built. No provider checks a type or
// a property, and calling a provider's function or stackOutputs is an error.
//
// Everything in this package is part of the promised Go API.
package sdktest

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/language"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/evaluator"
	"github.com/codeinfra/codeinfra/engine/program/goruntime"
	"github.com/codeinfra/codeinfra/engine/program/yamlruntime"
	"github.com/codeinfra/codeinfra/engine/sdk"
)

// Case is the circumstances of one run. The zero Case is ready to use.
//
// Each instance has its properties as attributes, and an id that is unknown. Using any other attribute is an error, unless
// Computed or Attributes names it.
type Case struct {
	// Stack is the stack's name. Empty means "test".
	Stack string
	// Config has a program's configuration or a component's inputs, as --config takes them: a list or a map is JSON or YAML.
	Config map[string]string
	// Computed names attributes that every instance has and that are unknown, such as "arn".
	Computed []string
	// Attributes has what a provider would add to an instance, as a JSON object, by the instance's address. An address
	// without keys stands for all of its instances. One that matches nothing is an error.
	Attributes map[string]string
	// Caller, if it is not nil, is a program that uses the code as the component in the given folder. It can call the
	// methods, and pass inputs that are unknown or secret. It has the providers that the component inherits, and no config.
	Caller func(s *sdk.Scope, folder string) error
}

// Result is what a program asks for.
type Result struct {
	// Resources has the instances of resources and data sources by their addresses, such as module.web.aws_instance.server[0].
	Resources map[string]Resource
	// Outputs is a map. With a Caller, they are the caller's.
	Outputs resource.Value
}

// Resource is one instance of a resource or a data source.
type Resource struct {
	// Properties is a map. Its String method gives JSON with sorted keys, in which secrets and unknowns have placeholders.
	Properties resource.Value
	// Provider is the name of its provider.
	Provider string
	// Dependencies are the addresses, without keys and sorted, of the resources that it follows.
	Dependencies []string
	// Protect and RetainOnDelete are those options, given or inherited.
	Protect, RetainOnDelete bool
}

// Run is Try for a run that must succeed. It ends the test if there is an error.
func (c Case) Run(t testing.TB, p sdk.Program) Result {
	t.Helper()
	result, err := c.Try(t, p)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Try runs and evaluates p. Its error is the one that codeinfra would show, with the file and the line.
func (c Case) Try(t testing.TB, p sdk.Program) (Result, error) {
	t.Helper()
	source, err := c.load(t, p)
	if err != nil {
		return Result{}, err
	}
	run := &run{Case: c, evaluation: source.Evaluate(nil), resources: map[string]Resource{}, used: map[string]bool{}}
	for _, declared := range source.Describe().Resources {
		addresses, err := run.evaluation.Expand(declared.Name)
		if err != nil {
			return Result{}, err
		}
		for _, address := range addresses {
			if err := run.deploy(declared, address); err != nil {
				return Result{}, err
			}
		}
	}
	for _, address := range slices.Sorted(maps.Keys(c.Attributes)) {
		if !run.used[address] {
			return Result{}, fmt.Errorf("sdktest: Attributes has %s, which is no instance's address", address)
		}
	}
	outputs, err := run.evaluation.Outputs()
	if err != nil {
		return Result{}, err
	}
	return Result{Resources: run.resources, Outputs: outputs}, nil
}

func (c Case) load(t testing.TB, p sdk.Program) (program.Source, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	options := goruntime.Options{CacheDir: t.TempDir(), Log: t.Output(), Linked: map[string]language.Service{".": p.Service()}}
	if c.Caller != nil {
		// The caller is the program, and so has the folder ".". The component has the same folder by another name.
		folder := "../" + filepath.Base(dir)
		options.Linked[folder] = p.Service()
		options.Linked["."] = sdk.Program(func(s *sdk.Scope) error { return c.Caller(s, folder) }).Service()
	}
	return evaluator.Loader{
		Dir: dir, Stack: cmp.Or(c.Stack, "test"), Config: c.Config, Read: c.read,
		Runtimes: map[string]func() definition.Runtime{goruntime.Name: func() definition.Runtime { return goruntime.New(options) }},
	}.Load(t.Context())
}

// read reads a folder's file, and makes a program of the test's own.
func (c Case) read(dir, folder string) (*definition.Definition, error) {
	d, err := yamlruntime.Read(dir, folder)
	if err != nil || folder != "." {
		return d, err
	}
	if d.Runtime.Text != goruntime.Name {
		return nil, fmt.Errorf("sdktest: %s does not say `runtime: go`, so codeinfra would not run the code", program.FileName)
	}
	if d.Name = cmp.Or(d.Name, "test"); c.Caller != nil {
		d.Config = nil
		d.Providers = slices.DeleteFunc(d.Providers, func(p *definition.Provider) bool { return p.Config != nil })
	}
	return d, nil
}

// run stands in for the engine.
type run struct {
	Case
	evaluation program.Evaluation
	resources  map[string]Resource
	// used has the keys of Attributes that have matched.
	used map[string]bool
}

func (r *run) deploy(declared *program.Resource, address plan.Address) error {
	desired, err := r.evaluation.Desire(address)
	if err != nil {
		return err
	}
	r.resources[address.String()] = Resource{
		Properties: desired.Inputs, Provider: declared.Provider, Dependencies: declared.Dependencies,
		Protect: desired.Options.Protect, RetainOnDelete: desired.Options.RetainOnDelete,
	}
	var computed []resource.Field
	for _, name := range append([]string{"id"}, r.Computed...) {
		computed = append(computed, resource.Field{Name: name, Value: resource.Unknown(resource.Pending{})})
	}
	value := resource.Overlay(resource.Map(computed...), desired.Inputs)
	for _, key := range []string{declared.Name, address.String()} {
		if text, found := r.Attributes[key]; found {
			given, err := resource.ParseJSON([]byte(text))
			if err != nil || given.Kind() != resource.KindMap {
				return fmt.Errorf("sdktest: the Attributes of %s are not a JSON object", key)
			}
			value, r.used[key] = resource.Overlay(value, given), true
		}
	}
	r.evaluation.Publish(address, value)
	return r.evaluation.CheckPostconditions(address)
}
