package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/engine/internal/align"
	"github.com/codeinfra/codeinfra/engine/internal/live"
	"github.com/codeinfra/codeinfra/engine/internal/moved"
	"github.com/codeinfra/codeinfra/engine/internal/parallel"
	"github.com/codeinfra/codeinfra/engine/internal/providersettings"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// item is one object on its way through a preview and an apply.
type item struct {
	id state.ID
	// position is the index of its step in the plan. It is set when the preview ends.
	position int
	// declared is nil for an object that the program no longer asks for.
	declared *program.Resource
	// options are the instance's, if it is declared.
	options program.Options
	// protected means that the object, which no instance keeps, must not be deleted.
	protected bool
	// stored is nil for an object that is not in the state. Its id differs after a move.
	stored *state.Resource
	// prior is the object as it is now.
	prior provider.Object
	// upgraded is the stored value in the current schema, before it was refreshed.
	upgraded resource.Value
	// settings are those under which its provider last found the object.
	settings providersettings.Digests
	// relocation names the changed settings that may be why the provider has not found it now.
	relocation []string
	// importID is the id of the object that this run imports, or "".
	importID string
	// hasImport means that the import option is given, even if the object is stored already.
	hasImport bool
	// previewed is what the preview decided.
	previewed *decision
	// read is what a data source gave, if it could be read during the preview.
	read resource.Value
}

func compareItems(a, b *item) int { return a.id.Compare(b.id) }

// run is what a preview and an apply have in common: one walk through the program.
type run struct {
	*Engine
	// savedOrder is Request.DeletesFirst, in a preview.
	savedOrder map[plan.Address]bool
	// written is what the program's moved entries do to the state. The rest of a run sees the state as it is after them.
	written    moved.Result
	declared   map[string]*program.Resource
	calls      map[string]*program.Call
	evaluation program.Evaluation
	pipeline   *pipeline.Pipeline
	// follows has what each resource waits for and, in an apply, each call that a policy judges. All are given by name.
	follows map[string][]string
	// applying makes an undecided verdict final.
	applying bool
	// slots bounds how many items are worked on at once.
	slots chan struct{}
	// instances start and configure each provider, by name, on first use.
	instances map[string]func() (*instance, error)
	// steps has the latest step of each address.
	steps *live.Latest
	// names is filled by the preview.
	names *align.Names

	// mutex guards the fields below, and what the previewer or the applier changes during a walk.
	mutex         sync.Mutex
	result        pipeline.Result
	errs          []error
	secrets       []resource.Value
	providerSteps []*plan.Step
}

func (e *Engine) newRun(ctx context.Context, steps *live.Latest, names *align.Names, written moved.Result) *run {
	r := &run{
		Engine: e, steps: steps, names: names, written: written,
		slots:    make(chan struct{}, cmp.Or(e.Parallel, DefaultParallel)),
		declared: map[string]*program.Resource{}, calls: map[string]*program.Call{},
		instances: map[string]func() (*instance, error){}, follows: map[string][]string{},
	}
	for _, declared := range e.Program.Describe().Resources {
		r.declared[declared.Name], r.follows[declared.Name] = declared, slices.Clip(declared.Dependencies)
	}
	r.followFormerProviders()
	for _, call := range e.Program.Describe().Calls {
		r.calls[call.Name] = call
	}
	r.evaluation = e.Program.Evaluate(newHost(ctx, r))
	for _, declared := range e.Program.Describe().Providers {
		r.instances[declared.Name] = sync.OnceValues(func() (*instance, error) { return r.configure(ctx, declared) })
	}
	return r
}

// walkProgram visits each of the program's resources after those that it waits for.
func (r *run) walkProgram(visit func(*program.Resource) bool) bool {
	var names []string
	for _, declared := range r.Program.Describe().Resources {
		names = append(names, declared.Name)
	}
	return parallel.Walk(names, r.awaited, func(name string) bool { return visit(r.declared[name]) })
}

func (r *run) dependencies(name string) []string { return r.declared[name].Dependencies }

// follow makes resources wait for first, and returns those that cannot, because first waits for them.
func (r *run) follow(names []string, first string) (earlier []string) {
	if len(names) == 0 {
		return nil
	}
	awaited := graph.Closure([]string{first}, r.awaited)
	for _, name := range names {
		if awaited[name] {
			earlier = append(earlier, name)
		} else {
			r.follows[name] = append(r.follows[name], first)
		}
	}
	return earlier
}

// awaited returns the resources and the calls that a resource or a call waits for.
func (r *run) awaited(name string) []string { return r.follows[name] }

// inSlot runs work for an item once fewer than Parallel others are at work, and notes its error.
func (r *run) inSlot(ctx context.Context, it *item, work func() error) bool {
	r.slots <- struct{}{}
	defer func() { <-r.slots }()
	return ctx.Err() == nil && r.noteError(r.withAddress(it.id.Address, work()))
}

// publish lets references see the value of a declared instance, and fails if that breaks one of its postconditions.
func (r *run) publish(it *item, value resource.Value) error {
	r.evaluation.Publish(it.id.Address, value)
	return r.evaluation.CheckPostconditions(it.id.Address)
}

// noteError records an error unless it is errStopped, and reports whether err is nil.
func (r *run) noteError(err error) bool {
	if err != nil && !errors.Is(err, errStopped) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.errs = append(r.errs, err)
	}
	return err == nil
}

// withAddress adds to each error in err the resource that it is about, and where that is written.
func (r *run) withAddress(address plan.Address, err error) error {
	if err == nil || errors.Is(err, errStopped) {
		return err
	}
	var located []error
	for _, single := range diag.Flatten(err) {
		located = append(located, r.locateError(address, single))
	}
	return errors.Join(located...)
}

// locateError gives one error its resource's address and position, unless it has a position already.
func (r *run) locateError(address plan.Address, err error) error {
	if _, located := errors.AsType[*diag.Error](err); located {
		return err
	}
	located := &diag.Error{Code: diag.Other, Message: fmt.Sprintf("%s: %v", address, err)}
	if declared := r.declared[program.NameOf(address)]; declared != nil {
		var path resource.Path
		if diagnostic, ok := errors.AsType[*provider.Diagnostic](err); ok {
			path = diagnostic.Path
		}
		at := r.evaluation.Locate(address, path)
		located.At, located.Source = diag.Position{File: at.File, Line: at.Line}, at.Text
	}
	return located
}

// err returns the run's errors, without repeats, in an order that does not depend on timing.
func (r *run) err(ctx context.Context) error {
	errs := diag.Split(errors.Join(r.errs...))
	slices.SortFunc(errs, func(a, b *diag.Error) int {
		return cmp.Or(strings.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Line, b.At.Line), strings.Compare(a.Error(), b.Error()))
	})
	var all []error
	for _, located := range slices.CompactFunc(errs, func(a, b *diag.Error) bool { return a.Error() == b.Error() }) {
		all = append(all, located)
	}
	if ctx.Err() != nil {
		all = append(all, errInterrupted)
	}
	return errors.Join(all...)
}

// noteSecrets records the values that have secrets or credentials, so that reports and errors can mask them.
func (r *run) noteSecrets(values ...resource.Value) {
	values = secret.WithCredentials(values...)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, v := range values {
		if v.HasSecret() {
			r.secrets = append(r.secrets, v)
		}
	}
}

func (r *run) noteResult(result *pipeline.Result) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.result.Add(result)
}

// judgeUnchanging judges a step that is about to reach its provider without changing an
// object: a read, or a provider's configuration.
func (r *run) judgeUnchanging(ctx context.Context, step *plan.Step) error {
	var result *pipeline.Result
	var err error
	if subject := (pipeline.Subject{Step: step}); r.applying {
		_, result, err = r.pipeline.Admit(ctx, subject, nil)
	} else {
		result, err = r.pipeline.Analyze(ctx, []pipeline.Subject{subject})
	}
	if err != nil {
		return err
	}
	if r.noteResult(result); result.Refused() {
		return errRefused
	}
	return nil
}

// errRefused is errStopped for the step that a policy refused.
var errRefused = fmt.Errorf("%w by a policy", errStopped)
