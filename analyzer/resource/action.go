package resource

// Action is what a plan does to one resource.
type Action string

// The closed set of actions.
const (
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
	NoOp    Action = "no-op"
	// Read is a data source that is read during apply.
	Read Action = "read"
	// Import adopts an existing object.
	Import Action = "import"
	// Forget drops an object from state and leaves it running.
	Forget Action = "forget"
)

// Actions returns every action.
func Actions() []Action {
	return []Action{Create, Update, Replace, Delete, NoOp, Read, Import, Forget}
}

// Removes reports whether the resource is no longer managed after the action.
func (a Action) Removes() bool { return a == Delete || a == Forget }

// Creates reports whether the action makes a new object.
func (a Action) Creates() bool { return a == Create || a == Replace }
