package precompiled

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// decoder reads what an encoder wrote. After an error it reads every count as zero, and so soon ends.
type decoder struct {
	rest   string
	module *ast.Module
	// at is the place of the current expression, which its terms share.
	at  *ast.Location
	err error
}

// decodeRules adds the rules of a text to a module.
func decodeRules(text string, module *ast.Module) error {
	d := &decoder{rest: text, module: module}
	for range d.count() {
		module.Rules = append(module.Rules, d.rule())
	}
	return d.err
}

// word returns the next word, with its tag.
func (d *decoder) word() string {
	word, rest, found := strings.Cut(d.rest, " ")
	if !found || word == "" || d.err != nil {
		d.err = cmp.Or(d.err, fmt.Errorf("a word is missing before %.20q", d.rest))
		return string(tagAbsent)
	}
	d.rest = rest
	return word
}

func (d *decoder) number(text string) int {
	n, err := strconv.Atoi(text)
	d.err = cmp.Or(d.err, err)
	return n
}

func (d *decoder) count() int { return d.number(d.word()[1:]) }

func (d *decoder) flag() bool { return d.word()[0] == tagTrue }

func (d *decoder) place() *ast.Location {
	line, column, _ := strings.Cut(d.word()[1:], ":")
	d.at = &ast.Location{File: d.module.Package.Location.File, Row: d.number(line), Col: d.number(column)}
	return d.at
}

func (d *decoder) rule() *ast.Rule {
	rule := &ast.Rule{Module: d.module, Location: d.place(), Default: d.flag()}
	rule.Head = &ast.Head{
		Location: rule.Location, Assign: d.flag(), Name: ast.Var(d.word()[1:]), Reference: d.terms(d.count()), Args: d.terms(d.count()),
		Key: d.term(), Value: d.term(),
	}
	if rule.Body = d.body(); d.flag() {
		rule.Else = d.rule()
	}
	return rule
}

func (d *decoder) body() ast.Body {
	outer, body := d.at, make(ast.Body, d.count())
	for i := range body {
		body[i] = &ast.Expr{Location: d.place(), Index: d.count(), Negated: d.flag(), Generated: d.flag()}
		switch word := d.word(); word[0] {
		case tagList:
			body[i].Terms = d.terms(d.number(word[1:]))
		case tagNot:
			body[i].Terms = &ast.Not{Location: d.at, Body: d.body(), ExplicitBody: d.flag()}
		case tagAnd:
			body[i].Terms = &ast.LogicalAnd{Location: d.at, Lhs: d.body(), Rhs: d.body(), ExplicitLhs: d.flag(), ExplicitRhs: d.flag()}
		case tagOr:
			body[i].Terms = &ast.LogicalOr{Location: d.at, Lhs: d.body(), Rhs: d.body(), ExplicitLhs: d.flag(), ExplicitRhs: d.flag()}
		case tagEvery:
			body[i].Terms = &ast.Every{Location: d.at, Key: d.term(), Value: d.term(), Domain: d.term(), Body: d.body()}
		default:
			body[i].Terms = &ast.Term{Location: d.at, Value: d.value(word)}
		}
	}
	d.at = outer
	return body
}

// terms returns nil for no terms, as the parser does.
func (d *decoder) terms(n int) []*ast.Term {
	if n == 0 {
		return nil
	}
	terms := make([]*ast.Term, n)
	for i := range terms {
		terms[i] = d.term()
	}
	return terms
}

func (d *decoder) term() *ast.Term {
	word := d.word()
	if word[0] == tagAbsent && d.err == nil {
		return nil
	}
	return &ast.Term{Location: d.at, Value: d.value(word)}
}

func (d *decoder) value(word string) ast.Value {
	switch tag, argument := word[0], word[1:]; tag {
	case tagNull:
		return ast.Null{}
	case tagTrue, tagFalse:
		return ast.Boolean(tag == tagTrue)
	case tagNumber:
		return ast.Number(argument)
	case tagString:
		text, err := strconv.Unquote(word)
		d.err = cmp.Or(d.err, err)
		return ast.String(text)
	case tagVar:
		return ast.Var(argument)
	case tagRef:
		return ast.Ref(d.terms(d.number(argument)))
	case tagCall:
		return ast.Call(d.terms(d.number(argument)))
	case tagArray:
		return ast.NewArray(d.terms(d.number(argument))...)
	case tagSet:
		return ast.NewSet(d.terms(d.number(argument))...)
	case tagObject:
		items := make([][2]*ast.Term, d.number(argument))
		for i := range items {
			items[i] = ast.Item(d.term(), d.term())
		}
		return ast.NewObject(items...)
	case tagArrayComprehension:
		return &ast.ArrayComprehension{Term: d.term(), Body: d.body()}
	case tagSetComprehension:
		return &ast.SetComprehension{Term: d.term(), Body: d.body()}
	case tagObjectComprehension:
		return &ast.ObjectComprehension{Key: d.term(), Value: d.term(), Body: d.body()}
	}
	d.err = cmp.Or(d.err, fmt.Errorf("%q is no value", word))
	return ast.Null{}
}
