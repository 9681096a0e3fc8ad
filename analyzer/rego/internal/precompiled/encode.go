package precompiled

import (
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Rules are stored as words in prefix order, each followed by a space. The first character of a word is one of these tags, and the
// rest is its argument. OPA's own JSON form is slower to read than the source is to compile.
const (
	tagAbsent = '-'
	tagNull   = '0'
	tagTrue   = 'T'
	tagFalse  = 'F'
	// The argument of these is their text. A string is quoted as in Go.
	tagNumber = '#'
	tagString = '"'
	tagVar    = '$'
	// The argument of these is the number of their elements, which follow.
	tagRef    = 'r'
	tagCall   = 'c'
	tagArray  = 'a'
	tagSet    = 's'
	tagObject = 'o'
	tagList   = 'l'
	// The parts of these follow in the order of their fields.
	tagArrayComprehension  = 'A'
	tagSetComprehension    = 'S'
	tagObjectComprehension = 'O'
	tagNot                 = '!'
	tagAnd                 = '&'
	tagOr                  = '|'
	tagEvery               = 'E'
	// tagPlace starts a rule or an expression. Its argument is LINE:COLUMN.
	tagPlace = '@'
)

type encoder struct{ strings.Builder }

// encodeRules leaves out what it has no tag for, which Write finds by reading the result.
func encodeRules(rules []*ast.Rule) string {
	var e encoder
	e.count(tagList, len(rules))
	for _, rule := range rules {
		e.rule(rule)
	}
	return e.String() + "."
}

func (e *encoder) word(tag byte, argument string) { e.WriteString(string(tag) + argument + " ") }

func (e *encoder) count(tag byte, n int) { e.word(tag, strconv.Itoa(n)) }

func (e *encoder) flag(set bool) { e.word(map[bool]byte{true: tagTrue, false: tagFalse}[set], "") }

func (e *encoder) place(at *ast.Location) {
	if at == nil {
		at = &ast.Location{}
	}
	e.word(tagPlace, strconv.Itoa(at.Row)+":"+strconv.Itoa(at.Col))
}

func (e *encoder) rule(rule *ast.Rule) {
	e.place(rule.Location)
	e.flag(rule.Default)
	e.flag(rule.Head.Assign)
	e.word(tagVar, string(rule.Head.Name))
	e.terms(tagList, rule.Head.Reference)
	e.terms(tagList, rule.Head.Args)
	e.term(rule.Head.Key)
	e.term(rule.Head.Value)
	e.body(rule.Body)
	if e.flag(rule.Else != nil); rule.Else != nil {
		e.rule(rule.Else)
	}
}

func (e *encoder) body(body ast.Body) {
	e.count(tagList, len(body))
	for _, expr := range body {
		e.place(expr.Location)
		e.count(tagNumber, expr.Index)
		e.flag(expr.Negated)
		e.flag(expr.Generated)
		switch terms := expr.Terms.(type) {
		case []*ast.Term:
			e.terms(tagList, terms)
		case *ast.Not:
			e.word(tagNot, "")
			e.body(terms.Body)
			e.flag(terms.ExplicitBody)
		case *ast.LogicalAnd:
			e.operands(tagAnd, terms.Lhs, terms.Rhs, terms.ExplicitLhs, terms.ExplicitRhs)
		case *ast.LogicalOr:
			e.operands(tagOr, terms.Lhs, terms.Rhs, terms.ExplicitLhs, terms.ExplicitRhs)
		case *ast.Every:
			e.compound(tagEvery, terms.Body, terms.Key, terms.Value, terms.Domain)
		case *ast.Term:
			e.term(terms)
		}
	}
}

func (e *encoder) operands(tag byte, left, right ast.Body, explicitLeft, explicitRight bool) {
	e.compound(tag, left)
	e.body(right)
	e.flag(explicitLeft)
	e.flag(explicitRight)
}

// compound writes a node whose fields are some terms and then a body.
func (e *encoder) compound(tag byte, body ast.Body, terms ...*ast.Term) {
	e.word(tag, "")
	for _, term := range terms {
		e.term(term)
	}
	e.body(body)
}

func (e *encoder) terms(tag byte, terms []*ast.Term) {
	e.count(tag, len(terms))
	for _, term := range terms {
		e.term(term)
	}
}

func (e *encoder) term(term *ast.Term) {
	if term == nil {
		e.word(tagAbsent, "")
		return
	}
	switch v := term.Value.(type) {
	case ast.Null:
		e.word(tagNull, "")
	case ast.Boolean:
		e.flag(bool(v))
	case ast.Number:
		e.word(tagNumber, string(v))
	case ast.String:
		e.word(tagString, strings.ReplaceAll(strconv.Quote(string(v))[1:], " ", `\x20`))
	case ast.Var:
		e.word(tagVar, string(v))
	case ast.Ref:
		e.terms(tagRef, v)
	case ast.Call:
		e.terms(tagCall, v)
	case *ast.Array:
		e.count(tagArray, v.Len())
		v.Foreach(e.term)
	case ast.Set:
		e.terms(tagSet, v.Slice())
	case ast.Object:
		e.count(tagObject, v.Len())
		v.Foreach(func(key, value *ast.Term) { e.term(key); e.term(value) })
	case *ast.ArrayComprehension:
		e.compound(tagArrayComprehension, v.Body, v.Term)
	case *ast.SetComprehension:
		e.compound(tagSetComprehension, v.Body, v.Term)
	case *ast.ObjectComprehension:
		e.compound(tagObjectComprehension, v.Body, v.Key, v.Value)
	}
}
