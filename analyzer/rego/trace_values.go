package rego

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// valueName is what the author would call a variable of a rewritten rule.
type valueName struct {
	text string
	// given means that the value is a part of the input as it came, and not computed.
	given bool
	// passing means that the value is only on the way to another, and not worth showing.
	passing bool
}

// note is a value that an attempt met. Without a value or a read, it is absent.
type note struct {
	line  int
	name  valueName
	value *ast.Term
	read  *analyzer.Read
}

// guardOf returns the guard that an expression calls, or the name of any other function.
func guardOf(expr *ast.Expr) guard {
	if !expr.IsCall() {
		return ""
	}
	if operator := expr.Operator(); len(operator) == 1 {
		name, _ := operator[0].Value.(ast.Var)
		return guard(name)
	}
	return guard(expr.Operator().String())
}

// nameOf returns the author's own name for a variable, or else the one that an earlier expression gave it.
func (t *tracer) nameOf(a *attempt, term *ast.Term) valueName {
	v, isVar := term.Value.(ast.Var)
	if !isVar {
		return valueName{}
	}
	name := a.names[v]
	if written, renamed := t.pack.program.compiler.RewrittenVars[v]; renamed {
		v = written
	}
	if !strings.HasPrefix(string(v), "__") && !v.IsWildcard() {
		name.text, name.passing = string(v), false
	}
	return name
}

// name gives a name to the variable that an expression binds.
func (t *tracer) name(a *attempt, expr *ast.Expr) {
	operands := expr.Operands()
	if len(operands) == 0 {
		return
	}
	bind := func(term *ast.Term, name valueName) {
		if v, isVar := term.Value.(ast.Var); isVar && a.names[v].text == "" {
			a.names[v] = name
		}
	}
	first, last := t.nameOf(a, operands[0]), operands[len(operands)-1]
	switch g := guardOf(expr); {
	case g == guardInput:
		bind(last, t.extended(a, valueName{text: "input", given: true}, operands[0]))
	case g == guardGet:
		bind(last, t.extended(a, first, operands[1]))
	case iterationIn(expr) != nil:
		loop := iterationIn(expr)
		container := t.nameOf(a, loop[0])
		bind(operands[0], valueName{text: t.extended(a, container, ast.ArrayTerm(loop[1])).text, given: container.given})
	case g == guardSeal:
		collected := t.nameOf(a, operands[1])
		bind(last, valueName{text: collected.text})
	case expr.IsEquality():
		name := t.nameOf(a, last)
		if ref, isRef := last.Value.(ast.Ref); isRef {
			name = valueName{text: t.shortRef(a, ref), passing: ref.Equal(ast.InputRootRef)}
		}
		bind(operands[0], name)
	case g == guardCount || !strings.HasPrefix(string(g), "guard:"):
		// The compiler moves a call that is inside an expression to one of its own, with the call's text.
		if t.hasResult(expr) {
			bind(last, valueName{text: oneLine(expr.Location)})
		}
	}
}

func (t *tracer) hasResult(call *ast.Expr) bool {
	if builtin := t.builtins[call.Operator().String()]; builtin != nil {
		return len(call.Operands()) > builtin.Decl.Decl.Arity()
	}
	return len(call.Operands()) > t.pack.program.compiler.GetArity(call.Operator())
}

// shortRef leaves out the package of a rule in the attempt's own.
func (t *tracer) shortRef(a *attempt, ref ast.Ref) string {
	return strings.TrimPrefix(ref.String(), a.rule.Module.Package.Path.String()+".")
}

// extended names what is at keys in a container. A key in a variable stays a name, since its value may be secret.
func (t *tracer) extended(a *attempt, container valueName, keys *ast.Term) valueName {
	name := valueName{text: container.text, given: container.given && keys.IsGround()}
	keys.Value.(*ast.Array).Foreach(func(key *ast.Term) {
		switch variable := t.nameOf(a, key).text; {
		case key.IsGround():
			name.text += strings.TrimPrefix(ast.Ref{ast.VarTerm("x"), key}.String(), "x")
		case variable != "":
			name.text += "[" + variable + "]"
		default:
			name.text += "[_]"
		}
	})
	return name
}

// noteOperands notes the values that an expression is about to use.
func (t *tracer) noteOperands(a *attempt, event topdown.Event, expr *ast.Expr) {
	operands := expr.Operands()
	if term, isTerm := expr.Terms.(*ast.Term); isTerm {
		operands = []*ast.Term{term}
	}
	switch g := guardOf(expr); {
	case g == guardInput || g == guardGet:
		operands = operands[len(operands)-2:] // the keys
	case g == guardKeys || g == guardElement:
		return
	case iterationIn(expr) != nil:
		// The elements say more than the container, unless there are none.
		if operands = iterationIn(expr)[:1]; lengthOf(event.Plug(operands[0]).Value) > 0 {
			return
		}
	case expr.IsEquality() && isUnbound(event, operands[0]):
		return // It only gives a value a name.
	}
	for _, operand := range operands {
		ast.WalkTerms(operand, func(term *ast.Term) bool {
			if name := t.nameOf(a, term); name.text != "" && !name.passing {
				if value := event.Plug(term); value.IsGround() {
					a.add(note{line: expr.Location.Row, name: name, value: value})
				}
			}
			_, isRef := term.Value.(ast.Ref)
			return isRef || ast.IsComprehension(term.Value)
		})
	}
}

func isUnbound(event topdown.Event, term *ast.Term) bool {
	_, isVar := event.Plug(term).Value.(ast.Var)
	return isVar
}

func (t *tracer) noteAbsent(a *attempt, expr *ast.Expr) {
	if g := guardOf(expr); g == guardInput || g == guardGet {
		out, _ := expr.Operand(len(expr.Operands()) - 1).Value.(ast.Var)
		a.add(note{line: expr.Location.Row, name: a.names[out]})
	}
}

func (t *tracer) notePending(a *attempt, expr *ast.Expr, markers []*marker) {
	if len(markers) == 0 || expr.Location == nil {
		return
	}
	for _, read := range readsOf(markers) {
		a.add(note{line: expr.Location.Row, read: &read})
	}
}

// add keeps room for pending reads, which explain a verdict more than any value.
func (a *attempt) add(n note) {
	limit := mostNotes
	if n.read != nil {
		limit *= 2
	}
	repeated := slices.ContainsFunc(a.notes, func(old note) bool {
		return n.read == nil && old.read == nil && old.name.text == n.name.text && (old.value == n.value || old.value != nil && n.value != nil && old.value.Equal(n.value))
	})
	switch {
	case repeated:
	case len(a.notes) < limit:
		a.notes = append(a.notes, n)
	default:
		a.full = true
	}
}

func (t *tracer) describe(n note) string {
	name := shorten(t.secrets.mask(n.name.text))
	switch {
	case n.read != nil:
		return "PENDING " + t.secrets.mask(t.describeRead(*n.read))
	case n.value == nil:
		return name + " is absent"
	case t.secrets.computedOn && !n.name.given:
		return name + " = " + resource.SecretText
	default:
		return name + " = " + shorten(t.show(n.value))
	}
}

func (t *tracer) describeRead(read analyzer.Read) string {
	path := slices.Clone(read.Path)
	for i, segment := range path {
		if t.secrets.keys[segment.Name()] {
			path[i] = resource.Key(resource.SecretText)
		}
	}
	text := path.String()
	if read.Step != nil && read.Step != t.input.step {
		text = read.Step.Address.String() + "." + text
	}
	if read.Link || read.Outside {
		return "what " + text + " points at"
	}
	return text
}

// show writes a value as Rego does, and stops early in a large one.
func (t *tracer) show(term *ast.Term) string {
	var parts []string
	length := 0
	add := func(part func() string) {
		if length <= 4*longestShown { // in bytes
			parts = append(parts, part())
			length += len(parts[len(parts)-1]) + 1
		}
	}
	switch v := term.Value.(type) {
	case ast.Object:
		v.Foreach(func(key, value *ast.Term) { add(func() string { return t.show(key) + ": " + t.show(value) }) })
		return "{" + strings.Join(parts, ", ") + "}"
	case ast.Set, *ast.Array:
		eachElement(v, func(element *ast.Term) { add(func() string { return t.show(element) }) })
		if _, isSet := v.(ast.Set); isSet {
			return "{" + strings.Join(parts, ", ") + "}"
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	switch {
	case t.markerOf(term) != nil:
		return "PENDING"
	case t.secrets.hides(term):
		return resource.SecretText
	default:
		return markerPattern.ReplaceAllLiteralString(term.String(), "PENDING")
	}
}
