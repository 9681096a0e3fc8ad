package input

import (
	"iter"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/convert"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/marker"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/redact"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/reuse"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Options are what a Document is built from.
type Options struct {
	Config  *analyzer.Config
	Markers *marker.Tracker
	Secrets *redact.Redactor
	// Traced means that a tracer watches the evaluations. Viewed then includes the judged step.
	Traced bool
}

// Document is the `input` of one evaluation at a time. It is not safe for concurrent use.
type Document struct {
	config    *analyzer.Config
	markers   *marker.Tracker
	secrets   *redact.Redactor
	traced    bool
	converter *convert.Converter
	// converting is the step that the converter's unknown values belong to.
	converting *plan.Step
	// settings caches input.config by policy name.
	settings map[string]*ast.Term

	// These fields last for one batch.
	stack     *plan.Plan
	terms     map[termKey]*ast.Term
	parts     map[termKey]*lazyObject
	byAddress map[string]*plan.Step
	// viewed has, for each step, the number of the last evaluation that looked at it.
	viewed map[*plan.Step]int64

	// These fields last for one evaluation.
	evaluation int64
	policy     *analyzer.Policy
	step       *plan.Step
	deferring  bool
}

// New returns a document. Each batch of evaluations must lie between BeginBatch and EndBatch.
func New(options Options) *Document {
	d := &Document{
		config: options.Config, markers: options.Markers, secrets: options.Secrets, traced: options.Traced,
		settings: map[string]*ast.Term{},
	}
	d.converter = convert.New(func(path resource.Path, v resource.Value) *ast.Term {
		return d.markers.Issue(marker.For(d.converting, append(resource.Path(nil), path...), v))
	}, marker.RestKey)
	d.EndBatch()
	return d
}

// Configure replaces Options.Config. It must not be called during a batch.
func (d *Document) Configure(config *analyzer.Config) {
	d.config = config
	clear(d.settings)
}

// BeginBatch starts a batch of evaluations. The stack is nil unless they are of stack policies.
func (d *Document) BeginBatch(stack *plan.Plan) { d.stack = stack }

// EndBatch forgets the terms that the batch has converted.
func (d *Document) EndBatch() {
	d.stack, d.policy, d.step = nil, nil, nil
	d.terms, d.parts = reuse.Map(d.terms), reuse.Map(d.parts)
	d.byAddress, d.viewed = reuse.Map(d.byAddress), reuse.Map(d.viewed)
}

// Begin starts the evaluation of a policy on a step, which is nil for a policy on the whole stack.
func (d *Document) Begin(policy *analyzer.Policy, step *plan.Step) {
	d.evaluation++
	d.policy, d.step = policy, step
}

// AllowDeferred sets whether At and Get may return a direct.Deferred, which only the direct evaluator understands.
func (d *Document) AllowDeferred(allowed bool) { d.deferring = allowed }

// Step returns the step that is being judged, or nil for a policy on the whole stack.
func (d *Document) Step() *plan.Step { return d.step }

// Stack returns the plan, or nil unless the policy is a stack policy.
func (d *Document) Stack() *plan.Plan { return d.stack }

// Viewed returns the steps that the batch has looked at, and how many they are.
func (d *Document) Viewed() (iter.Seq[*plan.Step], int) { return maps.Keys(d.viewed), len(d.viewed) }

// At returns the value at keys of the input. It returns nil if there is none, or if a pending value is in the way, which it logs.
func (d *Document) At(keys *ast.Array) *ast.Term {
	if keys.Len() == 0 {
		return d.Whole()
	}
	name, _ := keys.Elem(0).Value.(ast.String)
	if name == "properties" && d.step != nil {
		return d.view(d.step).inProperties(keys, 1)
	}
	found, _ := d.markers.Descend(d.Field(string(name)), keys, 1)
	return found
}

// Get is At for any container, which may be a deferred object that At or Get has returned.
func (d *Document) Get(container *ast.Term, keys *ast.Array) *ast.Term {
	if object, isLazy := container.Value.(*lazyObject); isLazy {
		return object.descendFrom(keys, 0)
	}
	found, _ := d.markers.Descend(container, keys, 0)
	return found
}

// Whole converts all of the input.
func (d *Document) Whole() *ast.Term { return astutil.ObjectOf(Fields(d.policy), d.Field) }

// Field returns a top-level field of the input, or nil if it is absent.
func (d *Document) Field(name string) *ast.Term {
	if d.step != nil && slices.Contains(ResourceFields, name) {
		return d.view(d.step).field(name)
	}
	if name == "stack" {
		d.secrets.AddVariables(d.config.Stack.Variables)
	}
	return d.converted(termKey{policy: d.policy, name: name}, func() *ast.Term {
		switch {
		case name == "config":
			return d.settingsOf(d.policy.Name)
		case name == "stack":
			return d.convert(stackValue(d.config.Stack), nil)
		case name == ResourcesField && d.step == nil:
			var resources []*ast.Term
			for _, step := range d.stack.Steps {
				if d.policy.SeesAction(step) {
					resources = append(resources, d.Resource(step))
				}
			}
			return ast.ArrayTerm(resources...)
		}
		return nil
	})
}

// Attribute returns one attribute of the judged step, or nil if it is absent. Unlike At, it may return a marker.
func (d *Document) Attribute(name string) *ast.Term {
	return d.converted(termKey{step: d.step, name: name, isAttribute: true}, func() *ast.Term {
		if value, _ := d.step.Attribute(name); !value.IsNull() {
			return d.convert(value, d.step, resource.Key(name))
		}
		return nil
	})
}

func (d *Document) settingsOf(policy string) *ast.Term {
	if d.settings[policy] == nil {
		d.settings[policy] = convert.Data(d.config.Policies[policy])
	}
	return d.settings[policy]
}

// convert converts the value at a path of step.
func (d *Document) convert(v resource.Value, step *plan.Step, at ...resource.Segment) *ast.Term {
	d.converting = step
	return d.converter.Term(v, at...)
}

// termKey identifies a converted term: a field of a policy's input, a field or an attribute of a step, or, with no name, a whole step.
type termKey struct {
	policy      *analyzer.Policy
	step        *plan.Step
	name        string
	isAttribute bool
}

// converted returns the term for key, and calls build only the first time in a batch.
func (d *Document) converted(key termKey, build func() *ast.Term) *ast.Term {
	term, found := d.terms[key]
	if !found {
		term = build()
		d.terms[key] = term
	}
	return term
}
