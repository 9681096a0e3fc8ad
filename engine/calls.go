package engine

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/align"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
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
	// final means that no later value can change the verdicts, and refused that they stop what is in the call or uses it.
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

// judgedCalls returns those of the named calls that a policy judges in this run.
func (a *applier) judgedCalls(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return a.proposal.request.Mode != plan.ModeNormal || !a.pipeline.Sees(a.callProgress[name].current())
	})
}

// orderCalls adds the calls to follows. A call that a policy judges follows what its inputs refer to. If the preview has left open
// whether a policy refuses it, the resources in it and the users of its outputs follow the call.
func (a *applier) orderCalls() {
	users, open := map[string][]string{}, map[string]bool{}
	for _, declared := range a.Program.Describe().Resources {
		for _, call := range declared.Calls {
			users[call] = append(users[call], declared.Name)
		}
	}
	for _, v := range a.proposal.Result.Verdicts {
		mayRefuse := v.MayYetBlock() || v.MayHaveMoreViolations() && v.Policy.Level.Blocks()
		if mayRefuse && v.Step != nil && v.Step.Kind() == plan.KindModule {
			open[v.Step.Address.String()] = true
		}
	}
	for _, call := range a.judgedCalls(slices.Sorted(maps.Keys(a.calls))) {
		if a.follows[call] = a.calls[call].Dependencies; !open[call] {
			continue
		}
		// A resource that an input waits for cannot wait for the whole call. It waits for as many of the inputs as it can.
		feeding := a.follow(users[call], call)
		for _, dependency := range a.calls[call].Dependencies {
			a.follow(feeding, dependency)
		}
	}
}

// guardProviders has the calls that a provider's configuration uses judged before it is configured, which an early delete can ask for.
func (a *applier) guardProviders() {
	for _, declared := range a.Program.Describe().Providers {
		configured := a.instances[declared.Name]
		a.instances[declared.Name] = sync.OnceValues(func() (*instance, error) {
			if err := a.admitCalls(declared.Calls); err != nil {
				return nil, err
			}
			return configured()
		})
	}
}

func (p *callProgress) current() *plan.Step {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.step
}

// admitCalls judges calls again, with the inputs that are known by now. It returns errRefused if a policy refuses one.
func (a *applier) admitCalls(names []string) error {
	for _, name := range a.judgedCalls(names) {
		if err := a.admitCall(a.calls[name], false); err != nil {
			return err
		}
	}
	return nil
}

// applyCall judges a call once all that its inputs refer to has been applied, and reports whether the policies allow it.
func (a *applier) applyCall(ctx context.Context, call *program.Call) bool {
	// In a targeted run, an input that is still pending belongs to what the run has left out.
	return a.inSlot(ctx, &item{id: state.ID{Address: call.Address()}}, func() error {
		return a.admitCall(call, len(a.proposal.request.Targets) == 0)
	})
}

// admitCall judges one call. isLast means that no further input will become known.
func (a *applier) admitCall(call *program.Call, isLast bool) error {
	p := a.callProgress[call.Name]
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.final && !p.refused {
		step := a.callStep(call)
		result, err := a.pipeline.Analyze(a.callContext, []pipeline.Subject{{Step: step}})
		if err != nil {
			return err
		}
		p.step, p.final = step, isLast || !hasPendingInput(step)
		for i, v := range result.Verdicts {
			if p.final {
				result.Verdicts[i] = v.AsFinal()
			}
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
