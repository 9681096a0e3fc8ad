package rego

import (
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"
)

// guard names a built-in that only rewritten rules call. No Rego source can spell one.
type guard string

const (
	guardInput   guard = "guard:input"   // (keys) -> the input's value there
	guardGet     guard = "guard:get"     // (container, keys) -> its value there
	guardKeys    guard = "guard:keys"    // (container) holds if its keys are final
	guardElement guard = "guard:element" // (element) holds if it is not itself pending
	guardCount   guard = "guard:count"   // (container, threshold) -> its length
	guardKnown   guard = "guard:known"   // (value) holds if nothing in it is pending
	guardShallow guard = "guard:shallow" // (container) holds if no element is pending
	guardWindow  guard = "guard:window"  // () -> a new window, dropped if it is settled
	guardHolds   guard = "guard:holds"   // (window) settles it
	guardClean   guard = "guard:clean"   // (window) holds if nothing was read in it
	guardSeal    guard = "guard:seal"    // (window, collection) -> it, open if something was read
	guardKeep    guard = "guard:keep"    // () -> a new window, whose reads are never dropped
	guardSolved  guard = "guard:solved"  // (window) ends the body that guardKeep began
	guardAgrees  guard = "guard:agrees"  // (window, place, value) holds unless a conflict depends on pending values
	guardByKey   guard = "guard:byKey"   // (key) notes that a rule is evaluated for it alone
)

func (g guard) call(operands ...*ast.Term) *ast.Expr {
	return ast.NewExpr(append([]*ast.Term{ast.RefTerm(ast.VarTerm(string(g)))}, operands...))
}

// key returns what the evaluators find a guard by: the text of its reference.
func (g guard) key() string { return g.call().Operator().String() }

// yield passes a result on to the rest of the rule. It may be called any number of times.
type yield = func(*ast.Term) error

type implementation func(operands []*ast.Term, next yield) error

func newBuiltin(name string, arity int, run implementation) *topdown.Builtin {
	declaration := &ast.Builtin{Name: name, CanSkipBctx: true, Decl: types.NewFunction(make([]types.Type, arity), types.A)}
	return &topdown.Builtin{Decl: declaration, Func: func(_ topdown.BuiltinContext, operands []*ast.Term, next yield) error {
		return run(operands, next)
	}}
}

func (e *evaluator) addGuards() {
	add := func(g guard, arity int, run implementation) {
		e.builtins[g.key()] = newBuiltin(string(g), arity, run)
	}
	holdsUnless := func(test func(*ast.Term) bool) implementation {
		return func(operands []*ast.Term, next yield) error { return next(ast.InternedTerm(!test(operands[0]))) }
	}
	add(guardInput, 1, func(operands []*ast.Term, next yield) error {
		return yieldIfFound(e.input.at(operands[0].Value.(*ast.Array)), next)
	})
	add(guardGet, 2, func(operands []*ast.Term, next yield) error {
		keys := operands[1].Value.(*ast.Array)
		if deferred, is := operands[0].Value.(*part); is {
			return yieldIfFound(deferred.descendFrom(keys, 0), next)
		}
		found, _ := e.descend(operands[0], keys, 0)
		return yieldIfFound(found, next)
	})
	add(guardKeys, 1, holdsUnless(e.readIfOpenArray))
	add(guardElement, 1, holdsUnless(e.readIfMarker))
	add(guardCount, 2, e.count)
	add(guardKnown, 1, holdsUnless(func(value *ast.Term) bool { return e.read(e.markersIn(value)...) }))
	add(guardShallow, 1, holdsUnless(func(container *ast.Term) bool { return e.read(e.directMarkers(container)...) }))
	add(guardWindow, 0, e.withWindow)
	add(guardHolds, 1, holdsUnless(func(id *ast.Term) bool { e.window(id).settled = true; return false }))
	add(guardClean, 1, holdsUnless(func(id *ast.Term) bool { return len(e.log) > e.window(id).start }))
	add(guardSeal, 2, e.seal)
	add(guardKeep, 0, e.keepReads)
	add(guardSolved, 1, e.solved)
	add(guardAgrees, 3, e.agrees)
	add(guardByKey, 1, e.noteKey)
}

func (t *tracker) window(id *ast.Term) *window {
	i, _ := id.Value.(ast.Number).Int() // withWindow made it
	return &t.windows[i]
}

func (t *tracker) withWindow(_ []*ast.Term, next yield) error {
	id := len(t.windows)
	t.windows = append(t.windows, window{start: len(t.log)})
	err := next(ast.InternedTerm(id))
	// A settled negation has failed, so nothing but its body has run since.
	if w := t.windows[id]; w.settled {
		t.log = t.log[:w.start]
	}
	t.windows = t.windows[:id]
	return err
}

// seal moves a window's reads into the collection that they may have left
// short. They are read again only if what follows needs all of it.
func (t *tracker) seal(operands []*ast.Term, next yield) error {
	start, collection := t.window(operands[0]).start, operands[1]
	if len(t.log) == start {
		return next(collection)
	}
	rest := t.newMarker(&marker{reads: readsOf(t.log[start:]), open: true})
	t.log = t.log[:start]
	elements := make([]*ast.Term, 0, lengthOf(collection.Value)+1)
	eachElement(collection.Value, func(element *ast.Term) { elements = append(elements, element) })
	if _, isSet := collection.Value.(ast.Set); isSet {
		return next(ast.SetTerm(append(elements, rest)...))
	}
	return next(ast.ArrayTerm(append(elements, rest)...))
}

func yieldIfFound(found *ast.Term, next yield) error {
	if found == nil {
		return nil
	}
	return next(found)
}

// descend returns the value at keys, or nil and whether a pending value was in the way.
func (t *tracker) descend(current *ast.Term, keys *ast.Array, from int) (found *ast.Term, pending bool) {
	logged := len(t.log)
	for i := from; current != nil && !t.readIfMarker(current); i++ {
		if i == keys.Len() {
			return current, false
		}
		current = t.child(current, keys.Elem(i))
	}
	return nil, len(t.log) > logged
}

func (t *tracker) child(container, key *ast.Term) *ast.Term {
	switch v := container.Value.(type) {
	case ast.Object:
		if lengthOf(key.Value) > 0 && (t.read(t.markersIn(key)...) || t.read(t.markersIn(container)...)) {
			return nil
		}
		return v.Get(key)
	case *ast.Array:
		if t.readIfOpenArray(container) {
			return nil
		}
		return v.Get(key)
	case ast.Set:
		if is, _ := t.isMember(key, container); is {
			return key
		}
	}
	return nil
}

// readIfOpenArray logs the open end of an array, whose indexes are then not final.
func (t *tracker) readIfOpenArray(container *ast.Term) bool {
	array, isArray := container.Value.(*ast.Array)
	return isArray && t.openEnd(array) != nil && t.read(t.openEnd(array))
}
