package app

import (
	"cmp"
	"os"

	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/seal"
)

// BackendVariable names the backend where no flag does.
const BackendVariable = "CODEINFRA_BACKEND"

// StateOptions choose a state.
type StateOptions struct {
	Stack string
	// Backend is empty for the one that BackendVariable names, or else local files.
	Backend string
}

func (o StateOptions) location(dir, project string) (state.Location, error) {
	if err := state.CheckStackName(o.Stack); err != nil {
		return state.Location{}, diag.Errorf(diag.Config, diag.Position{}, "%v", err)
	}
	keys, err := seal.FromEnvironment()
	return state.Location{Backend: cmp.Or(o.Backend, os.Getenv(BackendVariable)), Dir: dir, Project: project, Stack: o.Stack, Keys: keys}, err
}

// ProgramState is the state of one of a program's stacks. Secrets, and copies of
// them, are masked in all that it returns, unless they are asked for.
type ProgramState struct {
	program *program.Description
	at      state.Location
}

// Of returns the chosen state of the program in dir. It touches no backend yet.
func (o StateOptions) Of(dir string, description *program.Description) (ProgramState, error) {
	at, err := o.location(dir, description.Name)
	return ProgramState{description, at}, err
}
