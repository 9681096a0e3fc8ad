// Package engine deploys a program through providers, with the analyzer pipeline in front of every step.
//
// Preview works out what would happen and judges all of it, changing nothing. Apply carries out a Proposal that nothing blocks.
// It plans and judges each step again on its real values, takes the step's permit, journals the intent, calls the provider and
// journals the result.
//
// Only callProvider changes an object, and only with a permit. An old object is deleted before its replacement is created only
// once no policy can refuse that create. Objects that the program no longer declares are deleted last, after all else has
// succeeded. After a crash at any point, each object is in the state or in an operation in flight.
//
// This package is not part of the promised Go API, and may change in any release.
package engine

import (
	"context"
	"errors"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/stepstatus"
)

// DefaultParallel is how many steps run at once unless Engine says otherwise.
const DefaultParallel = 10

// Engine runs one program. Its runs go one after another, and it is closed after the last.
type Engine struct {
	// Program is the program to deploy.
	Program program.Source
	// Plugins has an entry for each of the program's providers, by name.
	Plugins map[string]Plugin
	// Packs judge every step, and Waivers excuse their verdicts.
	Packs   []*pipeline.Pack
	Waivers *pipeline.Waivers
	// OnlyIntroduced is as in pipeline.Options.
	OnlyIntroduced bool
	// Stack is what policies see of the stack. The engine sets its Variables and DryRun.
	Stack analyzer.Stack
	// PolicyTimeout limits one evaluation.
	PolicyTimeout time.Duration
	// Now is the time that policies see.
	Now time.Time
	// Parallel is how many steps run at once. Zero means DefaultParallel.
	Parallel int
	// Observe, if set, is called for each change in a step's status during Apply, from several goroutines.
	Observe func(Event)

	processes processes
}

// Plugin is a provider binary that is ready to start.
type Plugin struct {
	// Source is the provider's full address.
	Source string
	// Version is empty if it is not known.
	Version string
	// Start starts a new process of the provider, which the engine closes.
	Start func(context.Context) (provider.Provider, error)
}

// Request says what to preview.
type Request struct {
	// Mode is ModeNormal, ModeDestroy or ModeRefreshOnly.
	Mode plan.Mode
	// SkipRefresh trusts the state, and does not ask providers what exists.
	SkipRefresh bool
	// Targets and Replace name resources as NAME or TYPE.NAME, with or without an instance key.
	Targets, Replace []string
	// DeletesFirst says, for each replace of a saved plan, whether it deletes first. It applies where the program states no order.
	DeletesFirst map[plan.Address]bool
}

// Judgement is a plan with what the policies say of it.
type Judgement struct {
	// Plan is set even after an error, because the error may quote one of its Secrets.
	Plan   *plan.Plan
	Result *pipeline.Result
	// Sees reports whether any policy looks at a step.
	Sees func(*plan.Step) bool
	// Fixed are the existing violations that the change removes.
	Fixed []pipeline.Fixed
	// Err is whatever went wrong apart from a policy's verdict.
	Err error
}

// Event is a change in a step's status.
type Event struct {
	Step   *plan.Step
	Status stepstatus.Status
}

// Why a step has its action.
const (
	ReasonCannotUpdate     plan.Reason = "replace_because_cannot_update"
	ReasonTainted          plan.Reason = "replace_because_tainted"
	ReasonRequested        plan.Reason = "replace_by_request"
	ReasonReplaceOnChanges plan.Reason = "replace_by_triggers"
	ReasonOtherProvider    plan.Reason = "replace_because_provider_changed"
	ReasonDeletedWith      plan.Reason = "replace_because_deleted_with_another"
	ReasonDisplaced        plan.Reason = "delete_because_displaced_by_a_move"
	ReasonNotDeclared      plan.Reason = "delete_because_no_resource_config"
	ReasonNoSuchInstance   plan.Reason = "delete_because_instance_gone"
	ReasonDeposed          plan.Reason = "delete_because_deposed"
	ReasonDestroy          plan.Reason = "delete_by_request"
	ReasonNew              plan.Reason = "create_because_not_in_state"
	ReasonGone             plan.Reason = "create_because_gone"
	ReasonDiffers          plan.Reason = "update_because_values_differ"
	ReasonImport           plan.Reason = "import_by_request"
	ReasonUnknownConfig    plan.Reason = "read_because_config_unknown"
	ReasonDependency       plan.Reason = "read_because_dependency_pending"
)

// errInterrupted is the cause when a run stops because its context has ended.
var errInterrupted = errors.New("interrupted: the steps that had started were finished, and no others began")

// errStopped ends a step without being reported itself: a verdict or another error says why the step ended.
var errStopped = errors.New("the step was stopped")

// Close ends every provider process.
func (e *Engine) Close() error { return e.processes.close() }

// newPipeline returns the pipeline for one run. types are the resource types that the run can meet.
func (e *Engine) newPipeline(ctx context.Context, dryRun bool, types []string, secrets []resource.Value) (*pipeline.Pipeline, error) {
	stack := e.Stack
	stack.Variables, stack.DryRun = e.Program.Describe().Config, dryRun
	return pipeline.New(ctx, e.Packs, pipeline.Options{
		Stack: stack, Secrets: secrets, LateSecrets: true, Types: types,
		Waivers: e.Waivers, OnlyIntroduced: e.OnlyIntroduced, Timeout: e.PolicyTimeout, Now: e.Now,
	})
}
