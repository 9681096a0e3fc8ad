package stackstate

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/codeinfra/codeinfra/cmd/internal/cachedir"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/config"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/engine/state/bucket/s3"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/seal"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// BackendVariable names the backend if --backend is not given.
const BackendVariable = "CODEINFRA_BACKEND"

// Options are the flags that choose a state.
type Options struct {
	Stack string
	// Backend is the URL of --backend. If it is empty, the first of these decides: BackendVariable, the stack's file, the
	// program. The default is local files.
	Backend string
}

// Location returns where the chosen stack of the program in dir has its state, with the keys for its secrets.
func (o Options) Location(dir string, described *program.Description) (state.Location, error) {
	if err := state.CheckStackName(o.Stack); err != nil {
		return state.Location{}, diag.Errorf(diag.Config, diag.Position{}, "%v", err)
	}
	backend := cmp.Or(o.Backend, os.Getenv(BackendVariable))
	if backend == "" {
		file, err := config.ReadFile(dir, o.Stack)
		if err != nil {
			return state.Location{}, err
		}
		backend = cmp.Or(file.Backend, described.Backend)
	}
	return locate(backend, dir, described.Name, o.Stack)
}

func locate(backend, dir, project, stack string) (at state.Location, err error) {
	at = state.Location{Backend: backend, OpenBucket: s3.Open, Dir: dir, Project: project, Stack: stack}
	if cache, err := cachedir.Path(); err == nil { // Rescue files go to the program's folder first, so this is optional.
		at.RescueDir = filepath.Join(cache, "rescue")
	}
	at.Keys, err = seal.FromEnvironment()
	return at, err
}

// State is the state of one of a program's stacks. Each method reads it anew. Those that return strings return the
// lines to print.
type State struct {
	program *program.Description
	at      state.Location
}

// Of returns the chosen state of the program in dir. It touches no backend yet.
func (o Options) Of(dir string, description *program.Description) (State, error) {
	at, err := o.Location(dir, description)
	return State{description, at}, err
}

// Require fails if the stack has never been deployed, as when its name is misspelt.
func (s State) Require(ctx context.Context) error { return state.Require(ctx, s.at) }

// Restore stores the export in a file as the stack's state.
func (s State) Restore(ctx context.Context, file string) ([]string, error) {
	exported, err := textfile.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return []string{fmt.Sprintf("Restored the state of stack %q.", s.at.Stack)}, state.Restore(ctx, s.at, exported)
}

// RecoveryMessages returns a message for each rescue file whose results the store has taken in.
func RecoveryMessages(store *state.Store) []string {
	var messages []string
	for _, file := range store.Recovered() {
		messages = append(messages, fmt.Sprintf("The results that an earlier run left in %s are now in the state.", file))
	}
	return messages
}
