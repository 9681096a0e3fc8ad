package plan

import "github.com/codeinfra/codeinfra/analyzer/resource"

// Configuration tells what only the configuration knows about one step. Paths
// are exact, and lead into the step's planned value. An implementation must be
// safe for concurrent use.
type Configuration interface {
	// Assigns says whether the configuration gives the attribute a value.
	Assigns(resource.Path) Answer
	// Origin says where the attribute's value comes from.
	Origin(resource.Path) Origin
	// Locate returns the nearest source text: the value, or a block around it.
	Locate(resource.Path) (Location, bool)
}

// Answer is a yes or a no that the facts at hand may not be able to give.
type Answer uint8

// The answers, ordered so that the greatest of several says whether any holds.
const (
	No Answer = iota
	Unsure
	Yes
)

// Source is an attribute of another step that a value is taken from.
type Source struct {
	Step *Step
	// Attribute is empty where the input does not name it.
	Attribute string
	// Extended means that the value is the attribute with more text after it, and so no name of that step.
	Extended bool
}

// Origin is where a value comes from.
type Origin struct {
	// Certain are attributes that the value, or an element of it, is.
	Certain []Source
	// Possible are attributes that the value may be, or is computed from.
	Possible []Source
	// Hidden are module instances from which the value may take anything, by a
	// route that the input does not show.
	Hidden []string
	// Anything means that the value may equal any other.
	Anything bool
	// Formula, when not empty, is the same for values that are sure to be equal.
	Formula string
	// NeedsSource means that the source text would tell more.
	NeedsSource bool
}

// Location is a place in source text.
type Location struct {
	File string
	// Line counts from 1.
	Line int
	// Text is that line, as written: it may hold a secret.
	Text string
	// Start and End are the byte offsets in Text of what is meant.
	Start, End int
	// Module is the address of the module instance whose line it is, if the location IsElsewhere.
	Module string
	// Omitted, if not empty, names the argument that is not given there, and whose default is what is meant.
	Omitted string
	// Chain has the module calls that lead to the step, from the root module. If the value is
	// set somewhere else than in the step's block, the line in that block comes last.
	Chain []Place
}

// Place is a line on the way from a module's argument to the resource that gets its value.
type Place struct {
	File string
	Line int
	// Call is the address of the module instance that the line calls. It is empty for the resource's own line.
	Call string
}

// IsElsewhere reports whether the location is outside the step's own block.
func (l Location) IsElsewhere() bool { return len(l.Chain) > 0 && l.Chain[len(l.Chain)-1].Call == "" }

// Equal reports whether two locations mean the same text.
func (l Location) Equal(other Location) bool {
	return l.File == other.File && l.Line == other.Line && l.Start == other.Start && l.End == other.End
}
