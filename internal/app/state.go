package app

import (
	"cmp"
	"os"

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
