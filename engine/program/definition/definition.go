package definition

import "github.com/codeinfra/codeinfra/analyzer/resource"

// Definition is one program or component. Codeinfra.yaml gives all of it, unless it names a Runtime, which then gives the Body.
type Definition struct {
	// At is the start of Codeinfra.yaml.
	At Place
	// Name is the project's name. A component needs none.
	Name string
	// Runtime is the name of the runtime that gives the Body. It is empty if Codeinfra.yaml has the Body.
	Runtime Name
	// Backend is the state backend that a program names, or empty.
	Backend string
	// TerraformConversions means that the expressions convert and unify types as Terraform does.
	TerraformConversions bool
	// Config is a program's configuration, or a component's inputs.
	Config    []*Config
	Providers []*Provider
	Body
}

// Body is the part of a definition that a runtime gives. Locals and resources share one set of names.
type Body struct {
	Locals []Entry
	// Resources has the resources, the data sources and the component calls.
	Resources []*Resource
	Moves     []Move
	// Outputs is a map, or nil. The keys of a component's outputs must be constants.
	Outputs *Value
	// Digest is any text that changes whenever the code that gave the body does. It goes into the program's digest.
	Digest string
}

// Name is a word with the place where it is written. The zero Name is one that is not given.
type Name struct {
	Text string
	At   Place
}

// Entry is a named value.
type Entry struct {
	Name  Name
	Value *Value
}

// Config is one name of a program's configuration, or one input of a component. Expressions see it as config.NAME.
type Config struct {
	Name Name
	// Type is string, number, bool, list, map, or a type constraint of Terraform's. It may be absent.
	Type Name
	// Default is nil if there is none. A default of null is a Constant.
	Default *Value
	Secret  bool
	// NotNullable means that null gives the default, and is an error without one.
	NotNullable bool
	Validations []Condition
}

// Provider is one instance of a provider or, in a component and without a Config, the need for one of the caller's.
type Provider struct {
	Name, Source, Version Name
	Config                *Value
}

// Resource is a resource, a data source or a component call. A Value is nil if it is not given.
type Resource struct {
	// Key is the name by which expressions refer to it. Errors about the whole resource point at its place.
	Key Name
	// Name is the name in the address, if that is not Key.
	Name Name
	// Type is absent in a component call.
	Type Name
	Data bool
	// Component is the folder of the component to call, relative to the caller's folder and with forward slashes.
	Component Name
	// Properties is a map, or a template that gives one. A call's properties are the component's inputs, and must be a
	// map with constant keys.
	Properties, Count, ForEach *Value
	// Options have the names and the forms that Codeinfra.yaml gives them. An option that names a resource or a provider,
	// as dependsOn does, has that key as a constant string or as the template ${key}.
	Options []Entry
	// Postconditions see the instance as self.
	Preconditions, Postconditions []Condition
}

// Condition is a bool that must be true, and the text of the error if it is not.
type Condition struct{ Condition, Message *Value }

// Move says that what had one address now has another. Both are relative to the program or component that has the move.
type Move struct{ From, To Name }

// Method is a function that a component offers to its caller, as in site::url("index.html"). It declares nothing.
type Method struct {
	Name Name
	// Parameters are the names by which Value refers to the arguments. They hide the component's own names.
	Parameters []string
	// Value is evaluated inside the component.
	Value *Value
}

// Kind says which fields of a Value are set.
type Kind uint8

// The kinds of Value.
const (
	Constant Kind = iota
	Template
	List
	Map
)

// Value is a tree of constants and templates.
type Value struct {
	Kind Kind
	// At is never nil.
	At Place
	// Constant is any known value, and may be secret. A string in it is text, even if it has "${" in it.
	Constant resource.Value
	// Text is the source of a Template, such as "${vpc.id}". For a Constant that is a single word in a file, it may be that word.
	Text string
	// Items are the values of a List or a Map. Keys has the key of each item of a Map, which may be a template too.
	Keys, Items []*Value
}
