package stackstate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
)

// folderBackend, followed by another program's folder, names that program's local state.
const folderBackend = "local:"

// OtherStacks reads the outputs of other stacks for one run. It reads each stack once, so that an apply sees what its preview saw.
type OtherStacks struct {
	options   Options
	dir       string
	described *program.Description

	// mu guards the fields below, and is held during a read.
	mu   sync.Mutex
	read map[reference]readResult
	// frozen is set once the preview has ended.
	frozen bool
}

// reference holds the arguments of stackOutputs, with the project filled in.
type reference struct{ project, stack, backend string }

func (r reference) String() string {
	if r.backend == "" {
		return r.project + "/" + r.stack
	}
	return r.project + "/" + r.stack + " in " + r.backend
}

type readResult struct {
	outputs *state.Outputs
	err     error
}

// OtherStacks returns the reader for a run on the chosen stack of the program in dir.
func (o Options) OtherStacks(dir string, described *program.Description) *OtherStacks {
	return &OtherStacks{options: o, dir: dir, described: described, read: map[reference]readResult{}}
}

// Outputs does the work of a program.StackReader.
func (s *OtherStacks) Outputs(ctx context.Context, name, backend string) (resource.Value, error) {
	r := reference{s.described.Name, name, backend}
	if project, stack, found := strings.Cut(name, "/"); found {
		r.project, r.stack = project, stack
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	result, found := s.read[r]
	if !found {
		if s.frozen {
			return resource.Null(), fmt.Errorf("the preview did not read the stack %q, so the apply may not; "+
				"call the function outside what is not known until apply, as in a local", name)
		}
		result.outputs, result.err = s.load(ctx, r)
		s.read[r] = result
	}
	if result.err != nil {
		return resource.Null(), result.err
	}
	return result.outputs.Values, nil
}

func (s *OtherStacks) load(ctx context.Context, r reference) (*state.Outputs, error) {
	at, err := s.locate(r)
	if err != nil {
		return nil, err
	}
	outputs, err := state.ReadOutputs(ctx, at)
	if err != nil || outputs != nil {
		return outputs, err
	}
	// Require has the message, with the names of the stacks that there are.
	if err = state.Require(ctx, at); err == nil {
		err = errors.New("its state is being made")
	}
	return nil, fmt.Errorf("project %q: %w", r.project, err)
}

func (s *OtherStacks) locate(r reference) (state.Location, error) {
	if err := state.CheckStackName(r.stack); err != nil || r.project == "" {
		return state.Location{}, errors.New(`the name must be "PROJECT/STACK", or that of another stack of this project`)
	}
	isOurs := r.project == s.described.Name
	if isOurs && r.stack == s.options.Stack {
		return state.Location{}, errors.New("a stack cannot read its own outputs")
	}
	if folder, found := strings.CutPrefix(r.backend, folderBackend); found {
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(s.dir, folder)
		}
		if _, err := os.Stat(folder); err != nil {
			return state.Location{}, err
		}
		// With no backend named, a copy that a move to another backend left behind is refused.
		return locate("", folder, r.project, r.stack)
	}
	if r.backend == "" && isOurs {
		return Options{r.stack, s.options.Backend}.Location(s.dir, s.described)
	}
	at, err := s.options.Location(s.dir, s.described)
	if r.backend != "" && err == nil {
		at.Backend, err = r.backend, state.CheckWrittenBackend(r.backend)
	}
	switch at.Project, at.Stack = r.project, r.stack; {
	case err != nil:
		return at, err
	case !at.IsLocal():
		at.Dir = "" // What this folder records is not about that state.
	case !isOurs:
		return at, fmt.Errorf(`the local state of project %q is in its own folder; give a second argument such as "%s../%[1]s"`,
			r.project, folderBackend)
	}
	return at, nil
}

// Freeze ends the preview: no further stack is read. It returns a digest of the outputs of each stack that was, for a saved plan.
func (s *OtherStacks) Freeze() map[string]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.frozen = true
	digests := map[string]string{}
	for r, result := range s.read {
		if result.err == nil {
			digests[r.String()] = result.outputs.Digest
		}
	}
	return digests
}
