package expr

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/internal/diag"
)

// Failure is an error in an expression, which has no position in a file yet. Its text never holds a secret.
type Failure struct {
	Message, Hint string
	// Line counts from 1 within the template. It is 0 until it is known.
	Line int
	// secret means that the failure depends on a secret, so the result of try or can around it is secret.
	secret bool
	fatal  bool
	// laterHint, if it is not nil, gives a hint that is too costly to compute for a failure that try may yet discard.
	laterHint func() string
}

// Failf returns a Failure with a formatted message.
func Failf(format string, args ...any) *Failure {
	return &Failure{Message: fmt.Sprintf(format, args...)}
}

// FailUnknown returns the Failure for a name that is not among the known ones, with a hint at the closest.
func FailUnknown(what, name string, known []string) *Failure {
	return Failf("unknown %s %q", what, name).WithHint(diag.Suggest(name, known))
}

// WithHint sets the hint, and returns f.
func (f *Failure) WithHint(hint string) *Failure {
	f.Hint = hint
	return f
}

// Fatal makes a failure of Scope.Host fail the whole template, which neither try, can nor a conditional then hides. It
// is for a call that broke, and not for one that refused its arguments. It returns f.
func (f *Failure) Fatal() *Failure {
	f.fatal = true
	return f
}

// decidedBy marks the failure as secret if one of the values that caused it is. f may be nil.
func (f *Failure) decidedBy(values ...cty.Value) *Failure {
	if f != nil && taintOf(values...).secret {
		f.secret = true
	}
	return f
}

// At returns the failure as an error at a position.
func (f *Failure) At(position diag.Position) *diag.Error {
	return &diag.Error{Code: diag.Input, At: position, Message: f.Message, Hint: f.Hint}
}
