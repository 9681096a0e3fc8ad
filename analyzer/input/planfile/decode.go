package planfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// decoder turns the saved form back into a plan, and keeps the first error.
type decoder struct {
	// byAddress holds the steps that an origin can name.
	byAddress map[string]*plan.Step
	err       error
}

var modes = []plan.Mode{plan.ModeNormal, plan.ModeDestroy, plan.ModeRefreshOnly, plan.ModeState}

func decodePlan(saved savedPlan) (*plan.Plan, error) {
	d := &decoder{byAddress: map[string]*plan.Step{}}
	if !slices.Contains(modes, saved.Mode) {
		return nil, fmt.Errorf("unknown mode %.40q", saved.Mode)
	}
	p := &plan.Plan{
		Mode: saved.Mode, Incomplete: saved.Incomplete, Variables: d.value(saved.Variables),
		Steps: convert(saved.Steps, d.step), Providers: convert(saved.Providers, d.providerStep),
		Declarations: convert(saved.Modules, d.moduleStep),
		Untouched:    convert(saved.Untouched, d.step), Drift: convert(saved.Drift, d.step),
		Outputs: convert(saved.Outputs, func(o savedOutput) plan.OutputChange {
			return plan.OutputChange{Name: o.Name, Action: d.action(o.Action), Before: d.value(o.Before), After: d.value(o.After)}
		}),
		Notices: convert(saved.Notices, func(n savedNotice) plan.Notice { return plan.Notice(n) }),
	}
	for i, o := range p.Outputs {
		if !o.Action.Removes() && p.Mode != plan.ModeDestroy {
			output := plan.Output{Name: o.Name, Value: o.After, Sensitive: o.After.HasSecret()}
			if saved.Outputs[i].Exposes {
				output.Value, output.Sensitive = o.After.AsSecret(), false
			}
			p.Declarations = append(p.Declarations, output.Step())
		}
	}
	for _, step := range slices.Concat(p.Steps, p.Untouched) {
		if address := step.Address.String(); step.Options.Deposed == "" && (d.byAddress[address] == nil || step.Remains()) {
			d.byAddress[address] = step
		}
	}
	configs := slices.Concat(saved.Steps, saved.Providers, saved.Modules, saved.Untouched, saved.Drift)
	for i, step := range slices.Concat(p.Steps, p.Providers, moduleCalls(p), p.Untouched, p.Drift) {
		if config := configs[i].Config; config != nil {
			step.Config = d.configuration(config, step.Values.Planned())
		}
	}
	return p, d.err
}

// fail records err, which may be nil, unless there is an error already.
func (d *decoder) fail(err error) { d.err = cmp.Or(d.err, err) }

func (d *decoder) step(saved savedStep) *plan.Step { return d.fill(&plan.Step{}, saved) }

func (d *decoder) providerStep(saved savedStep) *plan.Step {
	return d.fill(plan.NewProviderStep(saved.Address.Name, plan.Provider(saved.Provider), resource.Null(), resource.Null()), saved)
}

func (d *decoder) moduleStep(saved savedStep) *plan.Step {
	return d.fill(plan.NewDeclaration(plan.KindModule, plan.Address{}, resource.Null()), saved)
}

func (d *decoder) fill(step *plan.Step, saved savedStep) *plan.Step {
	if saved.Address.Type == "" {
		d.fail(errors.New("a step has no type"))
	}
	o := saved.Options
	step.Address, step.Action, step.Reason = plan.FlatAddress(saved.Address).Address(), d.action(saved.Action), saved.Reason
	step.Provider, step.ModuleSource, step.URN = plan.Provider(saved.Provider), saved.ModuleSource, saved.URN
	step.Values = plan.Fixed(d.value(saved.Prior), d.value(saved.Planned))
	step.Options = plan.Options{
		DeleteBeforeReplace: o.DeleteBeforeReplace, ForgetsReplaced: o.ForgetsReplaced, ReplacePaths: convert(o.ReplacePaths, d.path),
		Deposed: o.Deposed, PreviousAddress: o.PreviousAddress, Importing: o.Importing, ImportID: o.ImportID,
	}
	return step
}

func (d *decoder) action(action resource.Action) resource.Action {
	if !slices.Contains(resource.Actions(), action) {
		d.fail(fmt.Errorf("unknown action %.40q", action))
	}
	return action
}

func (d *decoder) path(text string) resource.Path {
	path, err := resource.ParsePath(text)
	d.fail(err)
	return path
}
