package rego

import (
	"math"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// operator is what an expression calls: rules, one of OPA's built-ins, or one of the library's.
type operator struct {
	arity   int
	rules   *ast.TreeNode
	builtin *ast.Builtin
	run     topdown.BuiltinFunc
	library libraryCall
}

func (e *evaluator) operatorOf(expr *ast.Expr) *operator {
	if o := e.operators[expr]; o != nil {
		return o
	}
	compiler, ref := e.pack.program.compiler, expr.Operator()
	o := &operator{arity: compiler.GetArity(ref), builtin: ast.BuiltinMap[ref.String()]}
	switch {
	case ref[0].Equal(ast.DefaultRootDocument):
		o.rules = compiler.RuleTree.Find(ref)
	case o.builtin != nil:
		o.run = e.keepingSecrets(o.builtin, topdown.GetBuiltin(o.builtin.Name))
	default:
		name, ofAnother := strings.CutSuffix(ref.String(), ofSuffix)
		o.library = libraryCall{libraryFunction: library[name], ofAnother: ofAnother}
	}
	e.operators[expr] = o
	return o
}

func (s scope) call(expr *ast.Expr, d doubt, next proceed) error {
	o, operands := s.operatorOf(expr), expr.Operands()
	accept := func(result *ast.Term, d doubt) error {
		if len(operands) > o.arity {
			return s.match(operands[o.arity], result, d, next)
		}
		return s.unlessFalse(result, d, next)
	}
	return s.values(operands[:o.arity], make([]*ast.Term, 0, o.arity), d, func(arguments []*ast.Term, d doubt) error {
		switch {
		case o.rules != nil:
			return s.use(o.rules, nil, arguments, d, accept)
		case o.builtin != nil:
			return s.callBuiltin(o, arguments, d, accept)
		default:
			return s.askLibrary(o.library, arguments, d, accept)
		}
	})
}

func (s scope) askLibrary(call libraryCall, arguments []*ast.Term, d doubt, next consume) error {
	var pending doubt
	for i, argument := range arguments {
		if address := argument.Get(ast.InternedTerm("address")); i == 0 && address != nil {
			argument = address
		}
		if m := s.markerOf(argument); m != nil {
			pending = append(pending, m)
		}
	}
	var result *ast.Term
	var err error
	if e := s.evaluator; pending == nil {
		s.seen.isIncomplete = s.seen.isIncomplete || call.links != nil || call.ofAnother
		arguments = slices.Clone(arguments)
		pending = s.reading(func() {
			result = s.observe(func() (answer *ast.Term) {
				answer, err = e.callLibrary(call, arguments)
				return answer
			})
		})
	}
	switch {
	case err != nil:
		return err
	case result == nil:
		return s.assumeValue(d, pending, next)
	default:
		return next(result, d)
	}
}

func (s scope) callBuiltin(o *operator, arguments []*ast.Term, d doubt, next consume) error {
	var pending doubt
	for _, argument := range arguments {
		pending = append(pending, s.markersIn(argument)...)
	}
	var result *ast.Term
	var err error
	switch {
	// The random numbers belong to OPA's query.
	case o.run == nil || o.builtin.Nondeterministic && o.builtin != ast.NowNanos || o.builtin.Decl.Result() == nil:
		return errLeftAsItIs
	case o.builtin == ast.WalkBuiltin:
		return s.walk(nil, arguments[0], d, next)
	case pending == nil:
		if result, err = s.result(o.run, arguments...); result == nil {
			return err
		}
	case o.builtin == ast.ObjectGet && ast.ValueName(arguments[0].Value) == "object":
		return s.getOrDefault(arguments, d, next)
	default:
		// What the answer waits for is in the log if it is less than all that is pending in the arguments.
		pending = s.reading(func() { result, err = s.onPending(o, arguments, pending) }).or(pending)
	}
	switch {
	case err != nil:
		return err
	case result == nil:
		return s.assumeValue(d, pending, next)
	default:
		return next(result, d)
	}
}

// result returns nil if a built-in is undefined.
func (in *interpreter) result(run topdown.BuiltinFunc, arguments ...*ast.Term) (result *ast.Term, err error) {
	err = run(in.context, arguments, func(given *ast.Term) error { result = given; return nil })
	return result, err
}

var typeTests = map[*ast.Builtin]string{
	ast.IsArray: "array", ast.IsBoolean: "boolean", ast.IsNull: "null", ast.IsNumber: "number",
	ast.IsObject: "object", ast.IsSet: "set", ast.IsString: "string",
}

// typeOf returns "" for an unknown.
func (t *tracker) typeOf(value *ast.Term) string {
	if m := t.markerOf(value); m != nil {
		return m.typeName()
	}
	return ast.ValueName(value.Value)
}

// onPending returns what a built-in gives whatever the pending parts of its arguments are, or else nil.
func (in *interpreter) onPending(o *operator, arguments []*ast.Term, pending []*marker) (*ast.Term, error) {
	first, last := arguments[0], arguments[len(arguments)-1]
	answer := func(yes, certain bool) (*ast.Term, error) {
		if !certain {
			return nil, nil
		}
		return ast.InternedTerm(yes), nil
	}
	switch b := o.builtin; {
	case b == ast.Equal || b == ast.NotEqual:
		equal, certain := in.areEqual(first, last)
		return answer(equal == (b == ast.Equal), certain)
	case b == ast.Member && in.typeOf(last) != "":
		return answer(in.isMember(first, last))
	case slices.ContainsFunc(arguments, func(argument *ast.Term) bool { return in.typeOf(argument) == "" }):
		return nil, nil
	case typeTests[b] != "":
		return answer(in.typeOf(first) == typeTests[b], true)
	case b == ast.TypeNameBuiltin:
		return ast.StringTerm(in.typeOf(first)), nil
	case b == ast.Count:
		return in.length(first, pending), nil
	case b == ast.GreaterThan || b == ast.GreaterThanEq || b == ast.LessThan || b == ast.LessThanEq:
		return in.compareBounds(o, arguments)
	case b == ast.Sort:
		return in.sorted(o, first)
	case slices.Contains(formatters, b.Name):
		return in.format(o, arguments, pending)
	case in.looksAtNoMarker(b, arguments):
		return in.result(o.run, arguments...)
	default:
		return in.onText(o, arguments, pending)
	}
}

// looksAtNoMarker reports whether a built-in on containers only passes on the markers in them.
func (in *interpreter) looksAtNoMarker(builtin *ast.Builtin, arguments []*ast.Term) bool {
	if slices.ContainsFunc(arguments, func(argument *ast.Term) bool { return ast.IsScalar(argument.Value) }) {
		return false
	}
	switch builtin {
	case ast.Or:
		return true
	case ast.ArrayConcat:
		first, isArray := arguments[0].Value.(*ast.Array)
		return isArray && in.openEnd(first) == nil
	case ast.ObjectKeys:
		_, unsure := in.lengthAtLeast(arguments[0])
		return !in.read(unsure...)
	case ast.ObjectRemove, ast.ObjectFilter:
		return len(in.markersIn(arguments[1])) == 0
	default:
		return false
	}
}

// length returns a number, a marker with a lower bound, or nil if the value has no length.
func (in *interpreter) length(value *ast.Term, pending []*marker) *ast.Term {
	atLeast := 0
	if text := in.textOf(value); text != nil && text.isNeverEmpty() {
		atLeast = 1
	} else if text == nil && in.markerOf(value) != nil {
		return nil
	} else if text == nil {
		if atLeast, pending = in.lengthAtLeast(value); len(pending) == 0 {
			return ast.InternedTerm(atLeast)
		}
	}
	return in.newMarker(&marker{reads: readsOf(pending), isNumber: true, atLeast: atLeast})
}

// sorted sorts the known elements of a collection of which only further elements are pending.
func (in *interpreter) sorted(o *operator, collection *ast.Term) (*ast.Term, error) {
	pending := in.markersIn(collection)
	if len(pending) > 1 || !pending[0].open || len(in.directMarkers(collection)) == 0 || in.typeOf(collection) == "object" {
		return nil, nil
	}
	var known []*ast.Term
	eachElement(collection.Value, func(element *ast.Term) {
		if in.markerOf(element) == nil {
			known = append(known, element)
		}
	})
	sorted, err := in.result(o.run, ast.ArrayTerm(known...))
	if err != nil {
		return nil, err
	}
	further := *pending[0]
	further.comesLast = false
	return ast.NewTerm(sorted.Value.(*ast.Array).Append(in.newMarker(&further))), nil
}

// compareBounds compares a known number with both ends of what a pending one may be.
func (in *interpreter) compareBounds(o *operator, arguments []*ast.Term) (*ast.Term, error) {
	i := slices.IndexFunc(arguments, func(argument *ast.Term) bool { return in.markerOf(argument) != nil })
	if i < 0 || !in.markerOf(arguments[i]).isNumber || digitsIn(arguments[1-i]) == "" {
		return nil, nil
	}
	least, most := slices.Clone(arguments), slices.Clone(arguments)
	least[i], most[i] = ast.InternedTerm(in.markerOf(arguments[i]).atLeast), ast.InternedTerm(math.MaxInt32)
	atLeast, _ := in.result(o.run, least...) // A comparison has no errors.
	if atMost, _ := in.result(o.run, most...); !atLeast.Equal(atMost) {
		return nil, nil
	}
	return atLeast, nil
}

func (s scope) getOrDefault(arguments []*ast.Term, d doubt, next consume) error {
	keys := []*ast.Term{arguments[1]}
	if pending := s.ifUnknown(arguments[1]); pending != nil {
		return s.assumeValue(d, pending, next)
	} else if path, isPath := arguments[1].Value.(*ast.Array); isPath {
		if open := s.openEnd(path); open != nil {
			return s.assumeValue(d, doubt{open}, next)
		}
		keys = keys[:0]
		path.Foreach(func(key *ast.Term) { keys = append(keys, key) })
	}
	var found []entry
	if err := s.inside(arguments[0], keys, nil, func(value *ast.Term, d doubt) error {
		found = append(found, entry{value: value, doubt: d})
		return nil
	}); err != nil {
		return err
	}
	if i := slices.IndexFunc(found, isCertain); i >= 0 {
		return next(found[i].value, d)
	}
	for _, e := range append(found, entry{value: arguments[2], doubt: doubtsOf(found)}) {
		if err := s.assume(d, e.doubt, func(d doubt) error { return next(e.value, d) }); err != nil {
			return err
		}
	}
	return nil
}

// walk goes on with a pair of a path and a value, for a value and for all that is inside it.
func (s scope) walk(path []*ast.Term, value *ast.Term, d doubt, next consume) error {
	if err := next(ast.ArrayTerm(ast.ArrayTerm(slices.Clone(path)...), value), d); err != nil {
		return err
	}
	if pending := s.ifUnknown(value); pending != nil {
		return s.assume(d, pending, func(d doubt) error { return next(ast.ArrayTerm(s.unknown(pending), s.unknown(pending)), d) })
	}
	return s.each(value, d, func(key, element *ast.Term, d doubt) error { return s.walk(append(path, key), element, d, next) })
}
