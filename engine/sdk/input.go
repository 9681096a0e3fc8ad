package sdk

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/codeinfra/codeinfra/engine/internal/language"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Input is one value of a program's configuration, or one input of a component. Any input can be passed on as a [Value].
// One that is [Input.Readable] can also be read, to decide in Go what to declare.
//
// Reading an input that is not readable, or that has another type, makes the program fail. Null reads as the zero value.
type Input struct {
	Expr
	name  string
	given *language.Input
}

// Config returns the input that Codeinfra.yaml declares under config with that name. Any other name makes the program fail.
func (s *Scope) Config(name string) Input {
	given, found := s.request.GetConfig()[name]
	if !found {
		s.fail(caller(), "%v", diag.Unknown(diag.Input, diag.Position{}, "config", name, slices.Collect(maps.Keys(s.request.GetConfig()))))
	}
	return Input{s.variable("config").Attr(name), name, given}
}

// Readable reports whether the code is given the value. It is not if any part of it is secret, or depends on a resource or
// on the Count or ForEach of a call. That is decided by what the caller has written, not by what is deployed.
func (in Input) Readable() bool { return in.given.GetJson() != "" }

// Text reads a string.
func (in Input) Text() (text string) {
	in.read(&text, "a string")
	return text
}

// Int reads a whole number.
func (in Input) Int() (number int) {
	in.read(&number, "a whole number")
	return number
}

// Bool reads true or false.
func (in Input) Bool() (truth bool) {
	in.read(&truth, "a bool")
	return truth
}

// Decode reads the value into what target points at, as if from JSON. A struct's fields are matched by their json tags or
// their names, without regard to case, dashes and underscores. A key that has no field makes the program fail.
func (in Input) Decode(target any) { in.read(target, "of the Go type that it is decoded into") }

func (in Input) read(target any, what string) {
	e := in.encoder()
	switch {
	case in.given.GetSecret() != nil:
		e.failf("the config %q is secret, so the code cannot read it; pass it on as a Value", in.name)
	case !in.Readable():
		e.failf("the config %q depends on a resource, on count or on forEach, so the code cannot read it; pass it on as a Value", in.name)
	case json.Unmarshal([]byte(in.given.GetJson()), target, json.MatchCaseInsensitiveNames(true), json.RejectUnknownMembers(true)) != nil:
		// The decoder's error could quote the value.
		e.failf("the config %q is not %s", in.name, what)
	}
}
