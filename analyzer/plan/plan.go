// Package plan models a proposed change, whichever tool proposed it, and
// answers what policies ask about it: what is set, and what points at what.
//
// A Plan is read-only once built, but for Replace, and safe for concurrent use.
package plan

import (
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Mode says what kind of run a plan describes.
type Mode string

// The modes of a plan.
const (
	ModeNormal      Mode = "normal"
	ModeDestroy     Mode = "destroy"
	ModeRefreshOnly Mode = "refresh-only"
	// ModeState is no change at all: every step is a no-op on what exists.
	ModeState Mode = "state"
)

// Plan is a proposed change. It must not be copied.
type Plan struct {
	Mode Mode
	// Steps are what policies judge.
	Steps []*Step
	// Providers stand for provider configurations; see NewProviderStep. Only
	// provider policies judge them, and no link leads to them.
	Providers []*Step
	// Declarations are the other things that are judged and are no resources: the
	// provisioners and actions that the plan runs, its module calls and its outputs. See Kind.
	Declarations []*Step
	// Dependencies returns those of Steps that the configuration makes the tool
	// finish before it creates or updates a step; it is nil where the input cannot
	// tell. It gives the nearest ones, so follow it to get all. The instances of a
	// block share one slice, which must not be changed. Where facts are missing it
	// gives too many, and may then lead in a circle.
	Dependencies func(*Step) []*Step
	// Untouched resources exist, but the plan leaves them out, as after -target.
	// They are not judged; links can lead to them.
	Untouched []*Step
	// Drift is what changed outside the tool since its last run.
	Drift   []*Step
	Outputs []OutputChange
	// Variables is a map of the root input variables.
	Variables resource.Value
	// Secrets holds every secret value of the input, wherever it stood, so that
	// copies can be masked.
	Secrets []resource.Value
	// Incomplete means that the plan covers only part of the stack.
	Incomplete bool
	// Notices are what a reader of the verdict should know about the input.
	Notices []Notice
	// Document is kept only for a pack that needs it.
	Document *Document

	linksOnce sync.Once
	links     *linkIndex
	// view is set on a plan that Only returned.
	view *view
}

// Document is an input as its tool wrote it, secrets included.
type Document struct {
	// Name and Dir are the file's name and its absolute folder.
	Name, Dir string
	JSON      []byte
	Layout    Layout
}

// OutputChange is what a plan does to one root output.
type OutputChange struct {
	Name          string
	Action        resource.Action
	Before, After resource.Value
}

// Notice is a remark on the input. Code is stable; Message is not.
type Notice struct {
	Code    string
	Message string
}
