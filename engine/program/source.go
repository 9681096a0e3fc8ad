package program

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

const (
	// FileName is the file that declares a program.
	FileName = "Codeinfra.yaml"
	// DefaultStack is the stack that is used when none is named.
	DefaultStack = "dev"
)

// Source is a loaded program, together with the configuration of one stack.
type Source interface {
	// Describe returns what the program declares. Callers must not change the result.
	Describe() *Description
	// Evaluate starts a new evaluation, in which no value is published yet. With a nil host, a call of a provider's
	// function is an error.
	Evaluate(Host) Evaluation
}

// Host is what an evaluation may ask of the engine. It is safe for concurrent use.
type Host interface {
	// Functions returns the functions of the provider with the given Name, by their own names, such as "arn_parse". It does not
	// configure the provider, so it waits for no resource. The caller must not change the map.
	Functions(provider string) (map[string]function.Function, error)
	// TypeOf returns the type that its provider's schema gives one instance of the Resource with the given Name. It returns the
	// dynamic type if the provider cannot say, and the run then fails.
	TypeOf(name string) cty.Type
}

// Evaluation is one pass over a program, such as a preview or an apply. It is safe for concurrent use. A resource can
// be evaluated once every instance of its dependencies is published. Errors are *diag.Error, with the source line, and
// never show a secret.
type Evaluation interface {
	// Expand returns the addresses of a resource's instances, in all instances of the calls around it. It is an error if its count
	// or forEach, or that of one of those calls, is unknown or secret.
	Expand(name string) ([]plan.Address, error)
	// Desire evaluates the inputs and the options of an instance that Expand returned. It is an error if a precondition is false,
	// or if an option is unknown or secret.
	Desire(plan.Address) (*Desired, error)
	// CheckPostconditions returns an error for each postcondition that is false of the value just published for an instance.
	// One that is unknown passes: the apply asks again.
	CheckPostconditions(plan.Address) error
	// Removal evaluates protect and retainOnDelete for a stored object of a declared resource, once the RemovalDependencies have
	// been published. The resource need not have been expanded, nor have that instance. It is an error if one is unknown or secret.
	Removal(plan.Address) (Removal, error)
	// Publish sets the value that references to an instance see, which may be or contain an unknown. The resource need
	// not have been expanded: its instances are then the published ones, and without any the whole resource is unknown,
	// unless its count or forEach is known to be empty.
	Publish(plan.Address, resource.Value)
	// ProviderConfig evaluates a provider's configuration.
	ProviderConfig(name string) (resource.Value, error)
	// CallInputs returns a map from the address of each instance of a call, such as `module.a[0].module.b`, to a map of the
	// properties that the call gives it, without defaults. What cannot be evaluated is unknown: the whole map, if the instances cannot.
	CallInputs(name string) resource.Value
	// CheckInputs returns an error for each configuration value or input of a component that is not valid, even if nothing uses it.
	// One that is unknown passes.
	CheckInputs() error
	// Outputs returns a map of the program's outputs. It fails if CheckInputs does.
	Outputs() (resource.Value, error)
	// MarkedOutputs is Outputs as if the program never removed a secret mark, as nonsensitive does. It returns null if
	// that cannot be evaluated.
	MarkedOutputs() resource.Value
	// Locate returns where a property is written or, if it is not, where its nearest parent is. The address is that of an instance,
	// of a Resource or of a Call. The file is relative to the program's folder. The line is 0 if nothing declares the address.
	Locate(address plan.Address, path resource.Path) plan.Location
}

// Desired is the state that the program asks for one instance to have.
type Desired struct {
	// Inputs is a map. An asset or an archive in it has become what a provider
	// takes: the path of a file. Each unknown says what it waits for.
	Inputs resource.Value
	// Origins has an entry for each unknown in Inputs. The key is the unknown's path, as text.
	Origins map[string]Origin
	// ImportID is the id of an existing object to adopt, or empty.
	ImportID string
	Options  Options
}
