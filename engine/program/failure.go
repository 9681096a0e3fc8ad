package program

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/internal/diag"
)

// failure is a fault in an expression. Its words never hold a secret.
type failure struct {
	message, hint string
	// line counts within the template; it is 0 until it is known.
	line int
	// secret means that a secret decided it, so what try or can makes of it is secret.
	secret bool
}

func failf(format string, args ...any) *failure {
	return &failure{message: fmt.Sprintf(format, args...)}
}

func failUnknown(what, name string, known []string) *failure {
	return failf("unknown %s %q", what, name).withHint(diag.Suggest(name, known))
}

func (f *failure) withHint(hint string) *failure {
	f.hint = hint
	return f
}

// decidedBy notes the values that led to the failure, if there is one.
func (f *failure) decidedBy(values ...cty.Value) *failure {
	if f != nil && taintOf(values...).secret {
		f.secret = true
	}
	return f
}

func (f *failure) at(position diag.Position) *diag.Error {
	return &diag.Error{Code: diag.Input, At: position, Message: f.message, Hint: f.hint}
}
