package sdk

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/codeinfra/codeinfra/engine/internal/language"
)

// Value is a [String], an [Int], a [Float], a [Bool], a [List], a [Map], or an [Expr] that is computed later. In a list
// or a map, and as an argument, nil is null. A value is copied when it is passed, so a later change of it has no effect.
type Value interface {
	encode(*encoder) *language.Expression
}

// String is text. It is never read as a template: "${x}" is those four characters.
type String string

// Int is a whole number.
type Int int64

// Float is a finite number.
type Float float64

// Bool is true or false.
type Bool bool

// List is a list, a set, or a block that is repeated.
type List []Value

// Map is a map, an object, or one block. Its keys are text, as a [String] is.
type Map map[string]Value

// Strings returns a list of texts.
func Strings(texts ...string) List {
	list := make(List, len(texts))
	for i, text := range texts {
		list[i] = String(text)
	}
	return list
}

const (
	// maxDepth ends the encoding of a list or a map that contains itself.
	maxDepth = 200
	// maxValues limits what one scope encodes. An Expr counts in full each time that it is used.
	maxValues = 3_000_000
)

// encoder turns the values of one call into messages. It reports faults to its scope, at the place of that call.
type encoder struct {
	scope *Scope
	at    *language.Position
	// size counts the values so far, and depth the lists and maps around the present one.
	size, depth int
}

func (e *encoder) failf(format string, args ...any) *language.Expression {
	e.scope.fail(e.at, format, args...)
	return nil
}

// add counts values, and reports whether to go on.
func (e *encoder) add(size int) bool {
	if e.size += size; e.scope.values.Add(int64(size)) > maxValues {
		e.failf("here the code passes the limit of %d values, in which an Expr counts at each use; use Scope.Local", maxValues)
	}
	return e.scope.fault.Load() == nil
}

// value returns nil once the scope has a fault.
func (e *encoder) value(v Value) *language.Expression {
	switch {
	case !e.add(1):
		return nil
	case v == nil:
		return &language.Expression{Kind: &language.Expression_Null{Null: &language.Empty{}}}
	case e.depth == maxDepth:
		return e.failf("a value is nested more than %d deep, or contains itself", maxDepth)
	}
	e.depth++
	defer func() { e.depth-- }()
	return v.encode(e)
}

// optional is value for a field in which nil means that it is not given.
func (e *encoder) optional(v Value) *language.Expression {
	if v == nil {
		return nil
	}
	return e.value(v)
}

func (e *encoder) list(items []Value) []*language.Expression {
	encoded := make([]*language.Expression, len(items))
	for i, item := range items {
		encoded[i] = e.value(item)
	}
	return encoded
}

func (e *encoder) items(m Map) map[string]*language.Expression {
	encoded := make(map[string]*language.Expression, len(m))
	for _, key := range slices.Sorted(maps.Keys(m)) { // In order, so that the first fault is always the same one.
		encoded[e.text(key)] = e.value(m[key])
	}
	return encoded
}

func (e *encoder) text(text string) string {
	if !utf8.ValidString(text) {
		e.failf("a string is not valid UTF-8; pass bytes in base64")
	}
	return text
}

func (v String) encode(e *encoder) *language.Expression {
	return &language.Expression{Kind: &language.Expression_Text{Text: e.text(string(v))}}
}

func (v Int) encode(*encoder) *language.Expression {
	return &language.Expression{Kind: &language.Expression_Number{Number: strconv.FormatInt(int64(v), 10)}}
}

func (v Float) encode(e *encoder) *language.Expression {
	if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
		return e.failf("a number is not finite")
	}
	return &language.Expression{Kind: &language.Expression_Number{Number: strconv.FormatFloat(float64(v), 'f', -1, 64)}}
}

func (v Bool) encode(*encoder) *language.Expression {
	return &language.Expression{Kind: &language.Expression_Bool{Bool: bool(v)}}
}

func (v List) encode(e *encoder) *language.Expression {
	return &language.Expression{Kind: &language.Expression_List_{List: &language.Expression_List{Items: e.list(v)}}}
}

func (v Map) encode(e *encoder) *language.Expression {
	return &language.Expression{Kind: &language.Expression_Map_{Map: &language.Expression_Map{Items: e.items(v)}}}
}
