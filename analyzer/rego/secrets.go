package rego

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/secret"
)

// keepingSecrets stops a built-in from giving a secret away, in its result or in its error.
func (e *evaluator) keepingSecrets(declaration *ast.Builtin, run topdown.BuiltinFunc) topdown.BuiltinFunc {
	if result := declaration.Decl.Result(); result != nil && !types.Contains(types.NewAny(types.B, types.N), result) {
		run = e.followingSecrets(declaration.Name, run)
	}
	return func(context topdown.BuiltinContext, operands []*ast.Term, next yield) error {
		err := run(context, operands, next)
		// An error may quote any piece of an operand. One from further on comes wrapped, and is not this call's.
		if failure, own := err.(*topdown.Error); own && !topdown.IsCancel(err) && slices.ContainsFunc(operands, e.holdsSecret) { //nolint:errorlint // See above.
			failure.Message = declaration.Name + " failed on a secret value"
		}
		return err
	}
}

// followingSecrets notes the strings that a built-in computes from a secret,
// such as its upper case or its parts, so that messages can hide them too.
func (e *evaluator) followingSecrets(name string, run topdown.BuiltinFunc) topdown.BuiltinFunc {
	copiesText := slices.Contains(formatters, name)
	return func(context topdown.BuiltinContext, operands []*ast.Term, next yield) error {
		return run(context, operands, func(result *ast.Term) error {
			text, isText := result.Value.(ast.String)
			// A container that is made from containers holds their strings unchanged.
			tainted := slices.ContainsFunc(operands, func(operand *ast.Term) bool {
				return (isText && name != ast.ObjectGet.Name || ast.IsScalar(operand.Value)) && e.holdsSecret(operand)
			})
			if tainted && (!copiesText || !e.isSecret(string(text))) {
				eachString(result, func(s string) { e.derived = append(e.derived, resource.String(s).AsSecret()) })
			}
			return next(result)
		})
	}
}

func eachString(term *ast.Term, visit func(string)) {
	if text, ok := term.Value.(ast.String); ok && text != "" {
		visit(string(text))
	}
	eachElement(term.Value, func(element *ast.Term) { eachString(element, visit) })
}

func (e *evaluator) holdsSecret(term *ast.Term) (found bool) {
	eachString(term, func(s string) { found = found || e.isSecret(s) })
	return found
}

func (e *evaluator) isSecret(text string) bool {
	return e.pack.masker.Finds(text) ||
		slices.ContainsFunc(e.derived, func(d resource.Value) bool { return strings.Contains(text, d.Text()) })
}

// showable returns text that a policy made, without markers and without what it
// computed from secrets.
func (e *evaluator) showable(text string) string {
	if len(e.markers) > 0 {
		text = markerPattern.ReplaceAllLiteralString(text, resource.UnknownText)
	}
	if len(e.derived) == 0 {
		return text
	}
	// Whole secrets go first: once a part is hidden, the rest would not be recognised.
	return secret.NewMasker(e.derived...).Mask(e.pack.masker.Mask(text))
}

// learnSecrets treats the secrets that the pack was not told of like those that a policy has computed.
func (e *evaluator) learnSecrets(values ...resource.Value) {
	for _, v := range values {
		v.Any(func(v resource.Value) bool {
			if v.IsSecret() && v.Text() != "" && !e.isSecret(v.Text()) {
				e.derived = append(e.derived, v)
			}
			return false
		})
	}
}
