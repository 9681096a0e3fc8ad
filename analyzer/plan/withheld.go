package plan

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

const withheld = "an action and a prior value, which the tool does not send"

// Withheld stands for the action and the prior value of a step whose Action is
// empty, because the tool does not say what it is about to do. It never becomes known.
func Withheld() resource.Value {
	return resource.Unknown(resource.Pending{WaitsFor: []string{withheld}})
}

// IsWithheld reports whether pending describes the value that Withheld returns.
func IsWithheld(pending resource.Pending) bool { return slices.Contains(pending.WaitsFor, withheld) }
