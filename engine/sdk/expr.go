package sdk

import (
	"errors"
	"fmt"

	"github.com/codeinfra/codeinfra/engine/internal/language"
)

// Expr is a value that the engine computes after the code has run, such as an attribute of a resource. What is computed
// from an unknown is unknown, and what is computed from a secret is secret. An Expr is valid only in the [Scope] that made
// it, and the zero Expr is valid nowhere.
//
// An Expr has no text. Formatting one with package fmt, or encoding it as JSON or text, makes the program fail, even if
// the result is not used. Use [Scope.Format], or [Scope.Func] with jsonencode.
type Expr struct {
	scope *Scope
	node  *language.Expression
	// size is the number of values in node.
	size int
}

const (
	zeroExpr = "an Expr or a Ref is used before it is assigned"
	noText   = "an Expr is computed after the code has run, so Go cannot format or encode it; " +
		`use Scope.Format, or Scope.Func("jsonencode", ...), or read a config with Input.Text`
)

func (x Expr) encode(e *encoder) *language.Expression {
	switch {
	case x.scope == nil:
		return e.failf(zeroExpr)
	case x.scope != e.scope:
		return e.failf("an Expr of another Scope is used; pass it as an input or an output")
	case !e.add(x.size):
		return nil
	}
	return x.node
}

// finish returns the Expr whose operands e has encoded.
func (e *encoder) finish(node *language.Expression) Expr {
	node.At = e.at
	return Expr{e.scope, node, e.size + 1}
}

// encoder returns an encoder for an expression on x.
func (x Expr) encoder() *encoder {
	if x.scope == nil {
		panic(zeroExpr)
	}
	return x.scope.encoder()
}

// Attr is an attribute of a resource, an output of a component, or a field of a map: x.name in YAML.
func (x Expr) Attr(name string) Expr {
	e := x.encoder()
	attribute := &language.Expression_Attribute{Of: e.value(x), Name: e.text(name)}
	return e.finish(&language.Expression{Kind: &language.Expression_Attribute_{Attribute: attribute}})
}

// Index is an item of a list or a map, or one instance of what has a Count or a ForEach: x[key] in YAML.
func (x Expr) Index(key Value) Expr {
	e := x.encoder()
	index := &language.Expression_Index{Of: e.value(x), Key: e.value(key)}
	return e.finish(&language.Expression{Kind: &language.Expression_Index_{Index: index}})
}

// Splat is the list of an attribute of every item of a list, or of every instance of what has a Count: x[*].name in YAML.
func (x Expr) Splat(name string) Expr {
	return x.encoder().formula("all[*][name]", Map{"all": x, "name": String(name)})
}

// Format implements [fmt.Formatter], and makes the program fail.
func (x Expr) Format(state fmt.State, _ rune) {
	x.refuseText()
	fmt.Fprint(state, "%!(sdk.Expr)")
}

// MarshalText implements [encoding.TextMarshaler], and makes the program fail.
func (x Expr) MarshalText() ([]byte, error) {
	x.refuseText()
	return nil, errors.New(noText)
}

func (x Expr) refuseText() {
	if x.scope != nil {
		x.scope.fail(caller(), noText)
	}
}

// Func calls one of the functions that YAML has, such as "cidrsubnet", "jsonencode", "secret" or "provider::aws::arn_parse".
func (s *Scope) Func(name string, arguments ...Value) Expr {
	return s.encoder().function(name, arguments)
}

func (e *encoder) function(name string, arguments []Value) Expr {
	function := &language.Expression_Function{Name: e.text(name), Arguments: e.list(arguments)}
	return e.finish(&language.Expression{Kind: &language.Expression_Function_{Function: function}})
}

// Format is the function format, which is to values what [fmt.Sprintf] is to Go's: s.Format("%s/*", bucket.Attr("arn")).
func (s *Scope) Format(format string, arguments ...Value) Expr {
	return s.Func("format", append([]Value{String(format)}, arguments...)...)
}

// constant is a string that a caller can only give as a constant, so that no data is ever read as an expression.
type constant string

// Eval is an expression in HCL, as YAML has between ${ and }, for operators, conditionals and loops. The formula must be
// a constant. It sees the functions and the given variables, and no other name:
//
//	s.Eval("[for zone in zones : zone.id if zone.size > least]", sdk.Map{"zones": zones, "least": sdk.Int(2)})
func (s *Scope) Eval(formula constant, variables Map) Expr {
	return s.encoder().formula(string(formula), variables)
}

func (e *encoder) formula(text string, variables Map) Expr {
	formula := &language.Expression_Formula{Text: e.text(text), Variables: e.items(variables)}
	return e.finish(&language.Expression{Kind: &language.Expression_Formula_{Formula: formula}})
}

// variable has no position, so that an error about it points at its use.
func (s *Scope) variable(name string) Expr {
	return Expr{s, &language.Expression{Kind: &language.Expression_Variable{Variable: name}}, 1}
}

// CountIndex is the number of the instance at hand, from 0, inside what has a Count.
func (s *Scope) CountIndex() Expr { return s.variable("count").Attr("index") }

// EachKey is the key of the instance at hand, inside what has a ForEach.
func (s *Scope) EachKey() Expr { return s.variable("each").Attr("key") }

// EachValue is the value that ForEach has for the instance at hand.
func (s *Scope) EachValue() Expr { return s.variable("each").Attr("value") }

// Self is the instance at hand, inside its Postconditions.
func (s *Scope) Self() Expr { return s.variable("self") }

// Path is the path of a file in the folder of this program or component, as the file functions and providers take it.
// The name has forward slashes.
func (s *Scope) Path(name string) Expr {
	return s.Format("%s/%s", s.variable("path").Attr("component"), String(name))
}
