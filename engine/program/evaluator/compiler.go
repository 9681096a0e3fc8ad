package evaluator

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// A program's size is counted in template tokens, and a component counts for each call of it. A value takes about as much memory
// as valueSize tokens, and an empty component as componentSize.
const (
	maxProgramSize = 3_000_000
	valueSize      = 4
	componentSize  = 100
)

// compiler builds a source from definitions.
type compiler struct {
	*source
	loader Loader
	// runsCode means that the runtimes are asked for the bodies of their programs and components.
	runsCode bool
	runtimes map[string]definition.Runtime
	// definitions has each component's file by its folder. One that cannot be read is nil.
	definitions map[string]*definition.Definition
	// templates lets the calls of one component share its parsed templates.
	templates map[*definition.Value]*expr.Template
	// digests are those of everything but the program's own file, in the order of loading.
	digests []string
	// declared lists the resources, data sources and calls of all components, in the order of loading.
	declared []*declaration
	// roots are nodes from which every node can be reached.
	roots []*node
	// implied has the providers that a component needs and the program does not list, by name.
	implied map[string]*providerInstance
	moves   []placedMove
	errs    []placedError
	// size is how much of maxProgramSize has been used.
	size int
}

// placedError is an error whose line is not quoted yet, since a component that is loaded later may show that it has a secret.
type placedError struct {
	*diag.Error
	// place is nil if there is nothing to quote.
	place definition.Place
}

func newCompiler(l Loader, s *source) *compiler {
	return &compiler{
		source: s, loader: l, runtimes: map[string]definition.Runtime{}, definitions: map[string]*definition.Definition{},
		templates: map[*definition.Value]*expr.Template{}, implied: map[string]*providerInstance{},
	}
}

// compile loads the program's body and all components, and fills the description.
func (c *compiler) compile(ctx context.Context) {
	c.compileComponent(ctx, c.root)
	// Each pass relies on the one before it, and would only repeat that one's errors.
	for _, pass := range []func(){c.chooseProviders, c.refuseCycles, c.order, c.describeMoves} {
		if len(c.errs) == 0 {
			pass()
		}
	}
}

// recorded is an error that the compiler has recorded, and that can still be added to.
type recorded struct{ err *diag.Error }

func (r recorded) withHint(format string, args ...any) { r.err.Hint = fmt.Sprintf(format, args...) }
func (r recorded) asLimit()                            { r.err.Code = diag.Limit }

// fail records an error.
func (c *compiler) fail(at definition.Place, problem *expr.Failure) recorded {
	err := problem.At(at.Position(problem.Line))
	c.errs = append(c.errs, placedError{err, at})
	return recorded{err}
}

func (c *compiler) failf(at definition.Place, format string, args ...any) recorded {
	return c.fail(at, expr.Failf(format, args...))
}

// failWith records the errors of a runtime or an evaluation. One that has no position gets that of at.
func (c *compiler) failWith(at definition.Place, err error) {
	for _, single := range diag.Split(err) {
		if single.At.File == "" {
			single.At = at.Position(0)
		}
		c.errs = append(c.errs, placedError{Error: single})
	}
}

// report returns the errors so far, or nil.
func (c *compiler) report() error {
	errs := make([]*diag.Error, len(c.errs))
	for i, err := range c.errs {
		if errs[i] = new(*err.Error); err.place != nil {
			err.place.Quote(errs[i])
		}
	}
	return definition.JoinErrors(errs)
}

// addSize adds to the size of the program, and reports whether that is still within the limit. It records one error, at
// the place that passes the limit.
func (c *compiler) addSize(at definition.Place, size int) bool {
	if c.size <= maxProgramSize && c.size+size > maxProgramSize {
		const message = "here the program passes the limit of %d tokens, in which a value counts as %d"
		c.failf(at, message, maxProgramSize, valueSize).asLimit()
	}
	c.size += size
	return c.size <= maxProgramSize
}

func (c *compiler) checkName(name definition.Name) {
	if !hclsyntax.ValidIdentifier(name.Text) {
		c.failf(name.At, "%q cannot be a name", name.Text).withHint("start with a letter, and use letters, digits, hyphens and underscores")
	}
}

// distinct returns the entries without those whose name an earlier one has, each of which is an error.
func (c *compiler) distinct(entries []definition.Entry) []definition.Entry {
	seen := make(map[string]bool, len(entries))
	return slices.DeleteFunc(slices.Clone(entries), func(entry definition.Entry) bool {
		repeated := seen[entry.Name.Text]
		if seen[entry.Name.Text] = true; repeated {
			c.failf(entry.Name.At, "%q is given twice", entry.Name.Text)
		}
		return repeated
	})
}

// entries returns the entries of a map whose keys must be written out. what names the map in an error. v may be nil.
func (c *compiler) entries(what string, v *definition.Value) (entries []definition.Entry) {
	if v == nil {
		return nil
	}
	if v = spread(v); v.Kind != definition.Map {
		c.failf(v.At, "expected a mapping of names to values").withHint("the names of %s must be written out", what)
		return nil
	}
	for i, key := range v.Keys {
		if key.Kind != definition.Constant {
			c.failf(key.At, "the names of %s must be written out", what)
			continue
		}
		entries = append(entries, definition.Entry{Name: definition.Name{Text: wordOf(key), At: key.At}, Value: v.Items[i]})
	}
	return c.distinct(entries)
}
