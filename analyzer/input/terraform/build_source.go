package terraform

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/config"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/config/blocks"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/decl"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
)

// Prediction is the value that a resource would have in a plan. Each function is called at most once, on any goroutine.
type Prediction struct {
	// Planned and Raw are as in plan.Values.
	Planned, Raw func() resource.Value
}

// Predictor predicts the value of a step. Its arguments are those of a config.Planner.
type Predictor func(step *plan.Step, written, provider resource.Value) Prediction

// BuildSource returns the plan for a configuration from decl.Unplanned. It fails as config.Expand does.
func BuildSource(declared *decl.Config, variables resource.Value, predict Predictor) (*plan.Plan, error) {
	evaluator, err := config.Expand(declared, variables, func(step *plan.Step, written, provider resource.Value) config.Object {
		v := newPredictedValues(step.Address, predict(step, written, provider))
		step.Values = v
		return v
	})
	if err != nil {
		return nil, err
	}
	b := &builder{
		Document: &Document{declared: *declared}, evaluator: evaluator, instances: evaluator.Instances(),
		source: &Source{Source: declared.Root.HCL.Source, Required: true}, usedSource: true,
		plan: &plan.Plan{Mode: plan.ModeSource, Variables: evaluator.Variables(), Secrets: evaluator.Secrets()},
	}
	for _, instance := range b.instances {
		if !instance.Step.Address.Data {
			b.plan.Steps = append(b.plan.Steps, instance.Step)
		}
	}
	b.plan.Dependencies = evaluator.Dependencies(b.plan.Steps)
	b.addProviders(blocks.Providers(evaluator))
	b.addProvisioners(blocks.Provisioners(evaluator))
	if err := b.lockProviders(); err != nil {
		return nil, err
	}
	b.declareModules()
	b.addMissingModules()
	b.state.Outputs = map[string]stateOutput{}
	for name, output := range declared.Root.Outputs {
		b.state.Outputs[name] = stateOutput{Value: evaluator.Output(name), Sensitive: output.Sensitive}
	}
	b.collectSecrets()
	b.declareOutputs()
	b.noteUncertainBlocks()
	b.noteUnusedModules(declared.Root)
	return b.plan, nil
}

// addMissingModules lists the calls whose modules are not downloaded, and marks the plan incomplete if there is one.
func (b *builder) addMissingModules() {
	instances := b.evaluator.MissingModules()
	if len(instances) == 0 {
		return
	}
	command := "tofu get"
	if b.source.Tool == hclfunc.Terraform {
		command = "terraform get"
	}
	byCall := map[string]*plan.MissingModule{}
	for _, step := range b.plan.Declarations {
		if step.Kind() == plan.KindModule {
			byCall[step.Address.String()] = &plan.MissingModule{Call: step, Command: command}
		}
	}
	isMissing := map[string]bool{}
	for _, instance := range instances {
		m := byCall[instance.Call]
		m.Arguments, m.Origins = append(m.Arguments, instance.Arguments), append(m.Origins, instance.Origins...)
		isMissing[instance.Call] = true
	}
	for _, call := range slices.Sorted(maps.Keys(isMissing)) {
		b.plan.MissingModules = append(b.plan.MissingModules, *byCall[call])
	}
	first := b.plan.MissingModules[0]
	b.plan.Incomplete = true
	b.notice("module-missing", "The source of %s is not downloaded, so the resources in it were not judged; `%s` fetches it.",
		someOf(first.Call.Address, len(isMissing), "module calls"), first.Command)
}

// noteUncertainBlocks adds a notice if some blocks are judged as an instance that may exist.
func (b *builder) noteUncertainBlocks() {
	uncertain := slices.DeleteFunc(slices.Clone(b.plan.Steps), func(step *plan.Step) bool { return step.Condition == "" })
	if len(uncertain) > 0 {
		b.notice("unknown-instances", "The source does not decide the count or for_each of %s. Such a block is judged once, "+
			"as an instance that may exist.", someOf(uncertain[0].Address, len(uncertain), "resources"))
	}
}

// noteUnusedModules adds a notice if a local module has resources, and count or for_each gives none of its calls an instance.
// Such a module is no root module either, so nothing else would say that it was not judged.
func (b *builder) noteUnusedModules(root *decl.Module) {
	unused := map[string]bool{}
	var visit func(m *decl.Module)
	visit = func(m *decl.Module) {
		for _, call := range m.Calls {
			if source := call.Module.HCL; source != nil && plan.IsLocalSource(call.Source) {
				if len(call.Module.Resources) > 0 && !b.evaluator.HasInstanceIn(source.Dir) {
					unused[source.Dir] = true
				}
				visit(call.Module)
			}
		}
	}
	if visit(root); len(unused) > 0 {
		b.notice("module-unused", "With these variables, count or for_each gives no instance of the module in %s, so it was not "+
			"judged. --var and --var-file give other values.", strings.Join(slices.Sorted(maps.Keys(unused)), " or in "))
	}
}

// someOf names the first of a number of things.
func someOf(first plan.Address, count int, plural string) string {
	name := plan.WithoutKeys(first.String())
	if count == 1 {
		return name
	}
	return fmt.Sprintf("%d %s, such as %s", count, plural, name)
}

// predictedValues is a Prediction as plan.Values and as a config.Object.
type predictedValues struct {
	plan.NoShortcuts
	planned, raw func() resource.Value
	secrets      func() *instanceSecrets
}

func newPredictedValues(address plan.Address, p Prediction) *predictedValues {
	withMarks := func(predict func() resource.Value) func() resource.Value {
		return sync.OnceValue(func() resource.Value { return withSchemaMarks(predict(), sensitiveSchema(address)) })
	}
	v := &predictedValues{planned: withMarks(p.Planned), raw: withMarks(p.Raw)}
	v.secrets = sync.OnceValue(func() *instanceSecrets { return secretsIn(v.planned()) })
	return v
}

func (*predictedValues) Prior() resource.Value { return plan.Withheld() }

func (v *predictedValues) Planned() resource.Value { return v.planned() }

func (v *predictedValues) Raw() resource.Value { return v.raw() }

func (v *predictedValues) HasParts() bool { return v.planned().Kind() == resource.KindMap }

// PlannedAttribute implements plan.Values. An attribute that an open prediction lacks is pending, as it may have a default.
func (v *predictedValues) PlannedAttribute(name string) (resource.Value, bool) {
	return resource.Path{resource.Key(name)}.Get(v.planned())
}

func (*predictedValues) IsScanned() bool { return true }

func (v *predictedValues) Secrets() (marked, credentials []resource.Value) {
	return v.secrets().marked, v.secrets().credentials
}

// RawAttribute implements config.Object. An attribute that the prediction lacks is unknown, since the provider that is
// really used may have it.
func (v *predictedValues) RawAttribute(name string) (resource.Value, bool) {
	if attribute, found := v.raw().Field(name); found && (!v.raw().IsOpen() || !attribute.IsNull()) {
		return attribute, true
	}
	return bareUnknown, true
}

func (v *predictedValues) IsCollection(path resource.Path) bool {
	at, _ := path.Get(v.raw())
	return at.Kind() == resource.KindList
}
