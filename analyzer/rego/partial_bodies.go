package rego

import (
	"errors"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

func (s scope) body(body ast.Body, d doubt, next proceed) error {
	if len(body) == 0 {
		return next(d)
	}
	if err := s.step(); err != nil {
		return err
	}
	expr, inner := body[0], s
	s.cover(topdown.EvalOp, expr)
	for _, with := range expr.With {
		value := s.plug(with.Value)
		if value == nil {
			return errLeftAsItIs
		}
		replaced := s.replacing(inner.wholeInput(), with.Target.Value.(ast.Ref)[1:], value)
		if replaced == nil {
			return errLeftAsItIs
		}
		inner.world = &world{replaced: replaced, results: map[resultKey][]*ruleResult{}}
	}
	return inner.expression(expr, d, func(d doubt) error { return s.body(body[1:], d, next) })
}

// replacing returns a document with another value at a path, or nil if a pending value is in the way.
func (in *interpreter) replacing(document *ast.Term, path ast.Ref, value *ast.Term) *ast.Term {
	if len(path) == 0 {
		return value
	}
	object, isObject := document.Value.(ast.Object)
	if !isObject {
		return nil
	}
	inner := object.Get(path[0])
	if inner == nil {
		inner = ast.InternedEmptyObject
	}
	if inner = in.replacing(inner, path[1:], value); inner == nil {
		return nil
	}
	changed := ast.NewObject(ast.Item(path[0], inner))
	object.Foreach(func(key, field *ast.Term) {
		if !key.Equal(path[0]) {
			changed.Insert(key, field)
		}
	})
	return ast.NewTerm(changed)
}

func (s scope) expression(expr *ast.Expr, d doubt, next proceed) error {
	if expr.Negated {
		return s.negation(ast.Body{expr.ComplementNoWith()}, d, next)
	}
	switch terms := expr.Terms.(type) {
	case *ast.Term:
		return s.value(terms, d, func(value *ast.Term, d doubt) error { return s.unlessFalse(value, d, next) })
	case []*ast.Term:
		if expr.IsEquality() {
			return s.unify(terms[1], terms[2], d, next)
		}
		return s.call(expr, d, next)
	case *ast.Not:
		return s.negation(terms.Body, d, next)
	case *ast.Every:
		return s.value(terms.Domain, d, func(domain *ast.Term, d doubt) error { return s.every(terms, domain, d, next) })
	case *ast.LogicalAnd:
		return s.either(d, func(d doubt) error { return s.either(d, next, terms.Rhs) }, terms.Lhs)
	case *ast.LogicalOr:
		return s.either(d, next, terms.Lhs, terms.Rhs)
	}
	return errLeftAsItIs
}

func (s scope) unlessFalse(value *ast.Term, d doubt, next proceed) error {
	if truth, isBoolean := value.Value.(ast.Boolean); isBoolean && !bool(truth) {
		return nil
	}
	return s.assume(d, s.ifUnknown(value), next)
}

// test reports whether a body holds for certain and, if not, why it still may. With neither, it is false.
func (s scope) test(body ast.Body, triesAll bool) (holds bool, may doubt, err error) {
	s.order = nil
	err = s.body(body, nil, func(d doubt) error {
		if holds, may = holds || d == nil, may.and(d); holds && !triesAll {
			return errSolved
		} else if d != nil {
			return errMayHold
		}
		return nil
	})
	if errors.Is(err, errSolved) {
		err = nil
	}
	return holds, may, err
}

// negation tries every solution, as OPA does: a later one may raise an error.
func (s scope) negation(body ast.Body, d doubt, next proceed) error {
	holds, may, err := s.test(body, true)
	if err != nil || holds {
		return err
	}
	return s.assume(d, may, next)
}

// either goes on once if any of the bodies holds.
func (s scope) either(d doubt, next proceed, bodies ...ast.Body) error {
	var mayHold doubt
	for _, body := range bodies {
		switch holds, may, err := s.test(body, false); {
		case err != nil:
			return err
		case holds:
			return next(d)
		default:
			mayHold = mayHold.and(may)
		}
	}
	if mayHold == nil {
		return nil
	}
	return s.assume(d, mayHold, next)
}

func (s scope) every(every *ast.Every, domain *ast.Term, d doubt, next proceed) error {
	mayFail := s.ifUnknown(domain)
	if every.Key == nil {
		return errLeftAsItIs
	} else if mayFail == nil && ast.IsScalar(domain.Value) {
		return nil
	}
	s.order = nil
	err := s.each(domain, nil, func(key, value *ast.Term, isElement doubt) error {
		return s.match(ast.ArrayTerm(every.Key, every.Value), ast.ArrayTerm(key, value), nil, func(doubt) error {
			holds, may, err := s.test(every.Body, false)
			if err != nil || holds {
				return err
			} else if isElement == nil && may == nil {
				return errSolved
			}
			mayFail = mayFail.and(isElement.or(may))
			return nil
		})
	})
	if errors.Is(err, errSolved) {
		return nil
	} else if err != nil {
		return err
	}
	return s.assume(d, mayFail, next)
}

// value evaluates a term, whose only free variables are keys of a reference.
func (s scope) value(term *ast.Term, d doubt, next consume) error {
	var found []entry
	var order []*marker
	gather := func(body ast.Body, order *[]*marker, value *ast.Term, keys ...*ast.Term) error {
		s.order = order
		return s.body(body, nil, func(d doubt) error { return s.addEntry(&found, keys, value, d) })
	}
	var err error
	switch v := term.Value.(type) {
	case ast.Ref:
		return s.reference(v, d, next)
	case *ast.ArrayComprehension:
		err = gather(v.Body, &order, v.Term)
		term = s.arrayOf(found, order)
	case *ast.SetComprehension:
		err = gather(v.Body, nil, v.Term)
		term = s.setOf(found)
	case *ast.ObjectComprehension:
		if err = gather(v.Body, nil, v.Value, v.Key); err == nil {
			term, err = s.objectOf(found)
		}
	default:
		if term = s.plug(term); term == nil {
			err = errLeftAsItIs
		}
	}
	if err != nil {
		return err
	}
	return next(term, d)
}

// values evaluates terms one after the other.
func (s scope) values(terms, done []*ast.Term, d doubt, next func([]*ast.Term, doubt) error) error {
	if len(done) == len(terms) {
		return next(done, d)
	}
	return s.value(terms[len(done)], d, func(value *ast.Term, d doubt) error { return s.values(terms, append(done, value), d, next) })
}

func needsEvaluation(term *ast.Term) bool {
	_, isRef := term.Value.(ast.Ref)
	return isRef || ast.IsComprehension(term.Value)
}

func (s scope) unify(left, right *ast.Term, d doubt, next proceed) error {
	if !needsEvaluation(right) && (needsEvaluation(left) || s.plug(right) == nil) {
		left, right = right, left
	}
	mine, isArray := left.Value.(*ast.Array)
	if theirs, both := right.Value.(*ast.Array); isArray && both && s.plug(right) == nil {
		if mine.Len() != theirs.Len() {
			return nil
		}
		return inTurn(mine.Len(), d, next, func(i int, d doubt, next proceed) error { return s.unify(mine.Elem(i), theirs.Elem(i), d, next) })
	}
	return s.value(right, d, func(value *ast.Term, d doubt) error { return s.match(left, value, d, next) })
}

// inTurn runs so many steps, each on the solutions of the one before.
func inTurn(count int, d doubt, next proceed, step func(i int, d doubt, next proceed) error) error {
	var from func(i int, d doubt) error
	from = func(i int, d doubt) error {
		if i == count {
			return next(d)
		}
		return step(i, d, func(d doubt) error { return from(i+1, d) })
	}
	return from(0, d)
}
