package engine

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/align"
	"github.com/codeinfra/codeinfra/engine/program"
)

// This file shows the calls of components to policies, as the module calls of a Terraform plan.

// sourceOf returns the source of the call that makes a module instance, or "" if the program has no such call. It starts with a
// dot, by which policies and reports know a local module.
func (r *run) sourceOf(module string) string {
	if module == "" {
		return ""
	}
	switch call := r.calls[plan.WithoutKeys(module)]; {
	case call == nil:
		return ""
	case plan.IsLocalSource(call.Source):
		return call.Source
	default:
		return "./" + call.Source
	}
}

// callStep returns the step of a call, with its inputs as they are known now.
func (r *run) callStep(call *program.Call) *plan.Step {
	address, inputs := call.Address(), r.evaluation.CallInputs(call.Name)
	r.noteSecrets(inputs)
	step := plan.NewModuleStep(address.Module, address.Name, resource.String(r.sourceOf(call.Name)), resource.Null(), resource.Null())
	step = step.WithPlanned(plan.WithArguments(step.Properties(), inputs))
	step.ModuleSource = r.sourceOf(address.Module)
	step.Config = &align.Call{Evaluation: r.evaluation, Address: address, Planned: step.Properties()}
	return step
}

// callSteps returns a step for each call. A destroy has none, so that a component which a policy forbids can be removed.
func (r *run) callSteps(mode plan.Mode) (steps []*plan.Step) {
	if mode == plan.ModeDestroy {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(r.calls)) {
		steps = append(steps, r.callStep(r.calls[name]))
	}
	return steps
}

func hasPendingInput(call *plan.Step) bool {
	instances, _ := call.Attribute("instances")
	return instances.HasUnknown()
}

// callProgress is what the policies have said of a call during an apply.
type callProgress struct {
	// mutex is held while the call is judged.
	mutex sync.Mutex
	// step is the one that was last judged, which is the preview's at first.
	step *plan.Step
	// final means that no later value can change the verdicts, and refused that they stop the resources in the call.
	final, refused bool
}

func newCallProgress(previewed *plan.Plan) map[string]*callProgress {
	calls := map[string]*callProgress{}
	for _, step := range previewed.Declarations {
		if step.Kind() == plan.KindModule {
			calls[step.Address.String()] = &callProgress{step: step}
		}
	}
	return calls
}

// judgedCallsAround returns the calls around a resource that a policy judges, outermost first.
func (a *applier) judgedCallsAround(declared *program.Resource) (names []string) {
	if declared == nil || a.proposal.request.Mode != plan.ModeNormal {
		return nil
	}
	calls := program.StepsOf(declared.Address.Module)
	for i := range calls {
		if name := calls[:i+1].String(); a.pipeline.Sees(a.callProgress[name].current()) {
			names = append(names, name)
		}
	}
	return names
}

func (p *callProgress) current() *plan.Step {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.step
}

// admitCalls judges the calls around a resource again, now that the inputs which it uses are known. It returns errRefused if a
// policy refuses one.
func (a *applier) admitCalls(declared *program.Resource) error {
	for _, name := range a.judgedCallsAround(declared) {
		if err := a.admitCall(a.calls[name], a.callProgress[name]); err != nil {
			return err
		}
	}
	return nil
}

func (a *applier) admitCall(call *program.Call, p *callProgress) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.final && !p.refused {
		step := a.callStep(call)
		result, err := a.pipeline.Analyze(a.callContext, []pipeline.Subject{{Step: step}})
		if err != nil {
			return err
		}
		p.step, p.final = step, !hasPendingInput(step)
		for i := range result.Verdicts {
			result.Verdicts[i].Final = p.final
		}
		// The verdicts that do not refuse are noted at the end of the run, with those on the outputs.
		if p.refused = result.Refused(); p.refused {
			a.noteResult(result)
		}
	}
	if p.refused {
		return errRefused
	}
	return nil
}

// lastCallSteps returns each call as it was last judged.
func (a *applier) lastCallSteps() (steps []*plan.Step) {
	for _, p := range a.callProgress {
		steps = append(steps, p.current())
	}
	slices.SortFunc(steps, func(x, y *plan.Step) int { return strings.Compare(x.Address.String(), y.Address.String()) })
	return steps
}
