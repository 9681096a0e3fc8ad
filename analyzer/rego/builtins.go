package rego

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// The two ways in which a rewritten rule calls one of OPA's built-ins.
const (
	guardedPrefix = "guarded:"
	// wordingPrefix lets markers through, into the text of a violation.
	wordingPrefix = "wording:"
)

// blind are the built-ins that do not look at the elements of their operands.
var blind = []string{
	ast.IsArray.Name, ast.IsBoolean.Name, ast.IsNull.Name, ast.IsNumber.Name, ast.IsObject.Name,
	ast.IsSet.Name, ast.IsString.Name, ast.TypeNameBuiltin.Name, ast.Or.Name,
}

func (e *evaluator) addGuardedBuiltins() {
	for name, declaration := range e.pack.program.guarded {
		run := e.keepingSecrets(declaration, topdown.GetBuiltin(declaration.Name))
		if !strings.HasPrefix(name, wordingPrefix) && !slices.Contains(blind, declaration.Name) {
			run = e.guarding(declaration, run)
		}
		e.builtins[guard(name).key()] = &topdown.Builtin{Decl: declaration, Func: run}
	}
}

// guarding makes a built-in read every pending value in its operands, unless
// it is one of the few that are known to need less.
func (e *evaluator) guarding(declaration *ast.Builtin, run topdown.BuiltinFunc) topdown.BuiltinFunc {
	arity := declaration.Decl.Arity()
	return func(context topdown.BuiltinContext, operands []*ast.Term, next yield) error {
		if !slices.ContainsFunc(operands[:arity], func(operand *ast.Term) bool { return len(e.markersIn(operand)) > 0 }) {
			return run(context, operands, next)
		}
		answer := func(yes, certain bool) error {
			if !certain {
				return nil
			}
			return next(ast.InternedTerm(yes))
		}
		var needed []*marker
		switch _, isObject := operands[0].Value.(ast.Object); {
		case declaration == ast.Equal:
			return answer(e.areEqual(operands[0], operands[1]))
		case declaration == ast.NotEqual:
			equal, certain := e.areEqual(operands[0], operands[1])
			return answer(!equal, certain)
		case declaration == ast.Member:
			return answer(e.isMember(operands[0], operands[1]))
		case declaration == ast.ObjectGet && isObject:
			return e.objectGet(operands, next)
		case declaration == ast.ObjectKeys:
			needed = e.directMarkers(operands[0])
		case declaration == ast.ArrayConcat:
			if first, ok := operands[0].Value.(*ast.Array); ok && e.openEnd(first) != nil {
				needed = []*marker{e.openEnd(first)}
			}
		default:
			for _, operand := range operands[:arity] {
				needed = append(needed, e.markersIn(operand)...)
			}
		}
		if e.read(needed...) {
			return nil
		}
		return run(context, operands, next)
	}
}

func (t *tracker) objectGet(operands []*ast.Term, next yield) error {
	keys, isPath := operands[1].Value.(*ast.Array)
	if !isPath {
		keys = ast.NewArray(operands[1])
	}
	if t.read(t.markersIn(operands[1])...) {
		return nil
	}
	switch found, pending := t.descend(operands[0], keys, 0); {
	case pending:
		return nil
	case found == nil:
		return next(operands[2])
	default:
		return next(found)
	}
}
