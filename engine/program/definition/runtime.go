package definition

import (
	"context"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Runtime runs the code of programs and components whose Codeinfra.yaml names it. It is used by one goroutine, for the
// loading of one program, and is closed before anything is deployed. An error should be a *diag.Error.
type Runtime interface {
	// Run runs a program, once.
	Run(context.Context, Request) (*Body, error)
	// Construct makes a component, once for each place that calls it, however many instances that call has.
	Construct(context.Context, Request) (Component, error)
	// Close stops whatever the runtime has started.
	Close() error
}

// Request says which code to run, and with what.
type Request struct {
	// Root is the program's folder, as a path of this machine.
	Root string
	// Folder is the folder of the code, relative to Root and with forward slashes. It is "." for the program itself.
	Folder string
	// Project and Stack are the program's name and the stack's.
	Project, Stack string
	// Address is the call's address without keys, such as module.site. It is empty for the program itself.
	Address string
	// Config is a map with every name that Codeinfra.yaml declares, with the defaults applied and the secrets marked. In a
	// component's inputs, whatever depends on a resource, on count or on each is unknown. The template ${config.NAME}
	// refers to any of them, known or not.
	Config resource.Value
}

// Component is the result of one Construct.
type Component interface {
	Body() *Body
	// Call returns a method, given how many arguments its caller passes. It is asked once for each method that the caller
	// uses. A method that does not exist is an error.
	Call(ctx context.Context, method string, arguments int) (*Method, error)
}
