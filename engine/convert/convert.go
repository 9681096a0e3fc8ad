package convert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/lockfile"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
	"github.com/codeinfra/codeinfra/internal/seal"
)

// Request says what to convert.
type Request struct {
	// Dir is the root module's folder, and Out the folder to make.
	Dir, Out string
	// Stack is the stack that gets the values of the variables. If it is empty, the workspace decides.
	Stack string
	// VariableFiles are read after those that the tools load by themselves.
	VariableFiles []string
	// Environment is that in which the tool would run, as os.Environ gives it.
	Environment []string
	// Keys encrypt the values of secret variables.
	Keys seal.Keys
}

// Result says what a conversion has written.
type Result struct {
	Stack string
	// Written are the files that were made, and Copied those that were copied, relative to Request.Out.
	Written, Copied []string
	// Notes are what the user should know or do before deploying the program.
	Notes []*diag.Error
}

// converter holds what the modules of one conversion share.
type converter struct {
	Request
	project string
	// components has the root first, and each other after one that calls it. folders has the folder of each.
	components    []*component
	folders       names
	providerNames *providerNames
	// lockedVersions has the lock file's versions, by canonicalSource.
	lockedVersions map[string]string
	functions      names
	usesWorkspace  bool
	flow           valueFlow
	// copies has the path on this machine of each file to copy, by its name in the program.
	copies      map[string]string
	copiedBytes int64
	namedPaths  map[namedPath]bool

	problems, notes []*diag.Error
}

// Run converts a configuration. With an error it has written nothing; the error joins everything that cannot be converted.
func Run(ctx context.Context, request Request) (*Result, error) {
	if _, err := os.Lstat(request.Out); !errors.Is(err, fs.ErrNotExist) {
		return nil, cmp.Or[error](err, existsError(request.Out))
	}
	c := &converter{
		Request: request, folders: names{}, lockedVersions: map[string]string{}, functions: names{}, flow: newValueFlow(),
		copies: map[string]string{}, namedPaths: map[namedPath]bool{},
	}
	root, err := c.load()
	if err != nil {
		return nil, c.inSource(err)
	}
	for name := range hclfunc.Table(hclfunc.Engine, nil) {
		c.functions[name] = true
	}
	c.place(root, ".", "", "")
	c.providerNames = nameProviders(c.components)
	c.translateTree(root)
	values, err := c.stackValues(root)
	if err != nil {
		return nil, err
	}
	if len(c.problems) > 0 {
		var all []error
		for _, problem := range sorted(c.problems) {
			all = append(all, problem)
		}
		return nil, errors.Join(all...)
	}
	written, err := c.write(ctx, values)
	if err != nil {
		return nil, err
	}
	return &Result{Stack: c.Stack, Written: written, Copied: slices.Sorted(maps.Keys(c.copies)), Notes: sorted(c.notes)}, nil
}

func existsError(out string) error {
	return diag.Errorf(diag.Config, diag.Position{}, "%s exists already, and nothing is overwritten", out).WithHint("name a new folder")
}

// load reads the lock file and the tree of modules.
func (c *converter) load() (*component, error) {
	absolute, err := filepath.Abs(c.Dir)
	if err != nil {
		return nil, err
	}
	c.project = safeName(filepath.Base(absolute))
	if info, err := os.Stat(c.Dir); err != nil || !info.IsDir() {
		return nil, diag.Errorf(diag.Input, diag.Position{File: "."}, "there is no such folder")
	}
	source := loader.FromFolder(c.Dir)
	locked, err := lockfile.Read(source.Root)
	if err != nil {
		return nil, err
	}
	for _, provider := range locked {
		c.lockedVersions[canonicalSource(provider.Source)] = provider.Version
	}
	source.Tool = lockfile.ToolOf(locked)
	root, err := (&treeLoader{converter: c, source: source, known: map[string]*component{}}).load(loader.RootPath(), ".")
	if root == nil && err == nil {
		err = diag.Errorf(diag.Input, diag.Position{File: "."}, "%v", loader.ErrNoSource)
	}
	return root, err
}

// inSource makes the file of one of the loader's errors relative to the working folder.
func (c *converter) inSource(err error) error {
	if located, isLocated := errors.AsType[*diag.Error](err); isLocated && located.At.File != "" {
		located.At.File = c.onDisk(located.At.File)
	}
	return err
}

func (c *converter) translateTree(of *component) {
	if of.document != nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(of.children)) {
		c.translateTree(of.children[name])
	}
	c.translate(of)
}

// onDisk returns the path of a file whose name is absolute, or relative to the root module's folder.
func (c *converter) onDisk(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(c.Dir, name)
}

func (c *converter) positionIn(m *loader.Module, r hcl.Range) diag.Position {
	return diag.Position{File: c.onDisk(m.ErrorAt(diag.Input, r, "").At.File), Line: r.Start.Line}
}

// refusal is an error that has been recorded.
type refusal struct{ recorded *diag.Error }

// hint says what the user should do about it.
func (r refusal) hint(text string) { r.recorded.Hint = text }

func (r refusal) pastLimit() { r.recorded.Code = diag.Limit }

// refuseAt records something that cannot be converted.
func (c *converter) refuseAt(at diag.Position, format string, args ...any) refusal {
	problem := diag.Errorf(diag.Input, at, format, args...)
	c.problems = append(c.problems, problem)
	return refusal{problem}
}

func (c *converter) note(at diag.Position, format string, args ...any) {
	c.notes = append(c.notes, &diag.Error{At: at, Message: fmt.Sprintf(format, args...)})
}

// sorted orders messages by their places, and drops repeats.
func sorted(all []*diag.Error) []*diag.Error {
	slices.SortFunc(all, func(a, b *diag.Error) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(all, func(a, b *diag.Error) bool { return *a == *b })
}
