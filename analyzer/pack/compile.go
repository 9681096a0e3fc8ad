package pack

import (
	"time"

	"github.com/codeinfra/codeinfra/internal/diag"
)

// compileTimeout limits what no limit on size can: OPA's compiler takes minutes for one expression
// of some thousand operators, and is quadratic in a chain of rules and in a rule's variables.
const compileTimeout = time.Minute

// compileInTime returns what compile does, or an error after compileTimeout. The compiler
// cannot be interrupted, so it then goes on until the command ends.
func compileInTime[P any](name string, compile func() (*P, error)) (*P, error) {
	var compiled *P
	done := make(chan error, 1)
	go func() {
		var err error
		compiled, err = compile()
		done <- err
	}()
	select {
	case err := <-done:
		return compiled, err
	case <-time.After(compileTimeout):
		return nil, diag.Errorf(diag.Limit, diag.Position{}, "compiling the pack %s took more than the limit of %.0f seconds", name, compileTimeout.Seconds()).
			WithHint("split very long rules and expressions, and move generated tables into data files")
	}
}
