package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// site is a place in a module instance.
type site struct {
	scope *scope
	at    hcl.Range
	// file is set for a variables file, which is no part of the module.
	file *sourceModule
	// omitted names the argument, or the attribute of one, that is not given there.
	omitted string
}

// setterSearch follows a value back to the module argument, default or variables file that sets it.
// Where an expression has several operands, it takes those first whose values have most of the one that is wanted.
type setterSearch struct {
	// scalars are those of the wanted value, and text has all of its strings.
	scalars []resource.Value
	text    string
	// left bounds the expressions that are looked at.
	left *int
}

const (
	maxFollowed = 400
	// maxScalars bounds what is compared of one value.
	maxScalars = 500
	// minShared is the length from which a string counts as part of a longer one.
	minShared = 4
)

func newSetterSearch(wanted value) setterSearch {
	return setterSearch{left: new(maxFollowed)}.looking(wanted)
}

func (s setterSearch) looking(wanted value) setterSearch {
	s.scalars = appendScalars(nil, wanted)
	var texts []string
	for _, v := range s.scalars {
		texts = append(texts, v.Text())
	}
	s.text = strings.Join(texts, "\x00")
	return s
}

// appendScalars lists what is known in a value, and the names of the attributes that it waits for. Null and nil give nothing.
func appendScalars(to []resource.Value, v value) []resource.Value {
	if v == nil || len(to) >= maxScalars {
		return to
	}
	if text := textOf(v); text != nil {
		for _, part := range text.parts {
			switch {
			case part.Origin == nil:
				to = append(to, resource.String(part.Text))
			case part.Origin.Document != cty.NilVal:
				to = appendScalars(to, text.evaluator.describe(part.Origin.Document, nil))
			default:
				to = append(to, resource.String(part.Origin.Formula))
			}
		}
		return to
	}
	if a, isAttribute := v.(attribute); isAttribute && a.planned().IsUnknown() {
		return append(to, resource.String(a.name()))
	}
	if data, isScalar := scalar(v); isScalar && !data.IsNull() {
		return append(to, data)
	}
	all, _ := entries(v)
	for _, element := range all {
		if to = appendScalars(to, element); len(to) >= maxScalars {
			break
		}
	}
	return to
}

// score says how much of the wanted value an expression has.
func (s setterSearch) score(in *environment, x hclsyntax.Expression) (score int) {
	for _, v := range appendScalars(nil, in.describe(in.compute(x), nil)) {
		isWanted := slices.ContainsFunc(s.scalars, func(wanted resource.Value) bool { return wanted.Text() == v.Text() && wanted.IsTrue() == v.IsTrue() })
		if isWanted || len(v.Text()) >= minShared && strings.Contains(s.text, v.Text()) {
			score += 1 + len(v.Text())
		}
	}
	return score
}

// follow returns where the part of an expression at some keys is set, if that is through a variable. Otherwise it returns where the part is written.
func (s setterSearch) follow(in *environment, expression hclsyntax.Expression, keys []string) (_ site, isSet bool) {
	here := site{scope: in.scope, at: expression.Range()}
	if *s.left--; *s.left < 0 {
		return here, false
	}
	switch x := expression.(type) {
	case *hclsyntax.ParenthesesExpr:
		return s.follow(in, x.Expression, keys)
	case *hclsyntax.TemplateWrapExpr:
		return s.follow(in, x.Wrapped, keys)
	case *hclsyntax.ScopeTraversalExpr:
		r := referenceOf(x.Traversal)
		if set, isSet := s.reference(in, r.root, append(textsOf(r.keys), keys...)); isSet {
			return set, true
		}
		return here, false
	case *hclsyntax.RelativeTraversalExpr:
		return s.through(here, in, x.Source, append(textsOf(referenceOf(x.Traversal).keys), keys...))
	case *hclsyntax.IndexExpr:
		return s.through(here, in, x.Collection, append([]string{in.keyText(x.Key)}, keys...))
	case *hclsyntax.SplatExpr:
		return s.through(here, in, x.Source, nil)
	case *hclsyntax.ConditionalExpr:
		return s.conditional(here, in, x, keys)
	case *hclsyntax.ObjectConsExpr:
		return s.object(here, in, x, keys)
	case *hclsyntax.TupleConsExpr:
		if len(keys) > 0 {
			keys = keys[1:] // A provider may reorder the elements.
		}
		return s.best(here, in, x.Exprs, keys)
	case *hclsyntax.FunctionCallExpr:
		if len(x.Args) > 1 && x.Name == "lookup" {
			return s.through(here, in, x.Args[0], append([]string{in.keyText(x.Args[1])}, keys...))
		}
		if len(x.Args) > 0 && x.Name == "try" {
			// If the first is an error, that is usually because an attribute was left out.
			if set, isSet := s.follow(in, x.Args[0], keys); isSet {
				return set, true
			}
		}
	}
	return s.computed(here, in, expression, keys)
}

func (e *environment) keyText(x hclsyntax.Expression) string {
	key, _ := scalar(e.describe(e.compute(x), nil))
	return key.Text()
}

// hasKey reports whether an expression is a map with the first of some keys.
func (e *environment) hasKey(x hclsyntax.Expression, keys []string) bool {
	if len(keys) == 0 {
		return false
	}
	fields, isMap := e.describe(e.compute(x), nil).(*object)
	return isMap && fields.fields[keys[0]] != nil
}

// through follows an operand, and stays at the whole expression unless that leads to a variable.
func (s setterSearch) through(here site, in *environment, x hclsyntax.Expression, keys []string) (site, bool) {
	if set, isSet := s.follow(in, x, keys); isSet {
		return set, true
	}
	return here, false
}

func (s setterSearch) conditional(here site, in *environment, x *hclsyntax.ConditionalExpr, keys []string) (site, bool) {
	holds, isKnown := scalar(in.describe(in.compute(x.Condition), nil))
	if !isKnown {
		return here, false
	}
	chosen := x.FalseResult
	if holds.IsTrue() {
		chosen = x.TrueResult
	}
	if set, isSet := s.follow(in, chosen, keys); isSet || len(chosen.Variables()) > 0 {
		return set, isSet
	}
	return s.decider(here, in, x.Condition)
}

// decider follows the operand that settles a condition.
func (s setterSearch) decider(here site, in *environment, condition hclsyntax.Expression) (site, bool) {
	switch x := condition.(type) {
	case *hclsyntax.ParenthesesExpr:
		return s.decider(here, in, x.Expression)
	case *hclsyntax.BinaryOpExpr:
		if x.Op.ShortCircuit != nil {
			// A module's own switch, such as var.create, comes first, and the one for the feature last.
			if in.compute(x.LHS).RawEquals(cty.BoolVal(x.Op == hclsyntax.OpLogicalOr)) {
				return s.decider(here, in, x.LHS)
			}
			return s.decider(here, in, x.RHS)
		}
	}
	references := referencesIn(condition)
	if len(references) != 1 {
		return here, false
	}
	return s.looking(in.describe(in.compute(references[0]), nil)).through(here, in, references[0], nil)
}

func referencesIn(x hclsyntax.Expression) []hclsyntax.Expression {
	var references []hclsyntax.Expression
	for _, traversal := range x.Variables() {
		references = append(references, &hclsyntax.ScopeTraversalExpr{Traversal: traversal, SrcRange: traversal.SourceRange()})
	}
	return references
}

func (s setterSearch) object(here site, in *environment, x *hclsyntax.ObjectConsExpr, keys []string) (site, bool) {
	var values []hclsyntax.Expression
	for _, item := range x.Items {
		if values = append(values, item.ValueExpr); len(keys) > 0 && constantText(item.KeyExpr) == keys[0] {
			return s.follow(in, item.ValueExpr, keys[1:])
		}
	}
	// The keys may have changed on the way. A boolean or a short text is no sign that they have.
	if len(keys) > 0 && !slices.ContainsFunc(values, func(v hclsyntax.Expression) bool { return s.score(in, v) > minShared }) {
		here.omitted = keys[0]
		return here, false
	}
	return s.best(here, in, values, nil)
}

// best follows the element that has most of the wanted value. It stays at the whole if several have some of it.
func (s setterSearch) best(here site, in *environment, elements []hclsyntax.Expression, keys []string) (site, bool) {
	ranked := s.ranked(in, elements)
	if len(ranked) == 0 {
		return here, false
	}
	set, isSet := s.follow(in, ranked[0], keys)
	if isSet || len(ranked) == 1 || len(s.scalars) == 1 && s.score(in, ranked[0]) > len(s.text) {
		return set, isSet
	}
	return here, false
}

// ranked returns the expressions that have some of the wanted value, those with most first.
func (s setterSearch) ranked(in *environment, expressions []hclsyntax.Expression) []hclsyntax.Expression {
	scores := map[hclsyntax.Expression]int{}
	for _, x := range expressions[:min(len(expressions), maxFollowed)] {
		scores[x] = s.score(in, x)
	}
	ranked := slices.DeleteFunc(slices.Clone(expressions), func(x hclsyntax.Expression) bool { return scores[x] == 0 })
	slices.SortStableFunc(ranked, func(a, b hclsyntax.Expression) int { return cmp.Compare(scores[b], scores[a]) })
	return ranked
}

// computed follows a call, a template, a loop or an operator.
func (s setterSearch) computed(here site, in *environment, x hclsyntax.Expression, keys []string) (site, bool) {
	references := referencesIn(x)
	operands := references
	if loop, isLoop := x.(*hclsyntax.ForExpr); isLoop {
		operands = append([]hclsyntax.Expression{loop.CollExpr}, referencesIn(loop.ValExpr)...)
	} else if call, isCall := x.(*hclsyntax.FunctionCallExpr); isCall && len(references) > 0 {
		operands = slices.Clone(call.Args)
		if call.Name == "merge" {
			slices.Reverse(operands)
		}
	}
	// A key tells better than a value which of several maps is meant.
	if at := slices.IndexFunc(operands, func(operand hclsyntax.Expression) bool { return in.hasKey(operand, keys) }); at >= 0 {
		return s.through(here, in, operands[at], keys)
	}
	for _, operand := range s.ranked(in, operands) {
		// The root module is the user's own, so a variable that gives only a small part of the value is not the place to change it.
		if in.parent == nil && 2*s.score(in, operand) < len(s.text) {
			break
		}
		if set, isSet := s.follow(in, operand, keys); isSet {
			return set, true
		}
	}
	if len(references) == 1 && in.parent != nil {
		return s.decider(here, in, references[0])
	}
	return here, false
}
