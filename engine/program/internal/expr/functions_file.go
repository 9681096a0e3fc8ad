package expr

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// readingFiles makes a builtin of a shared function that reads files, bound to the scope's Files.
func readingFiles(name string) builtin {
	n := len(sharedFunctions[name].Params())
	return computed(n, n, func(s Scope, args []cty.Value) (cty.Value, error) {
		return callLibrary(s.Files.functions[name], args...)
	})
}

// absolutePath resolves a path against the program's folder.
func absolutePath(s Scope, name string) (cty.Value, error) {
	path, err := filepath.Abs(s.Files.resolve(name))
	return cty.StringVal(filepath.ToSlash(path)), err
}

// expandPath puts the user's home folder in place of a leading ~.
func expandPath(_ Scope, name string) (cty.Value, error) {
	rest, found := strings.CutPrefix(name, "~")
	if !found {
		return cty.StringVal(name), nil
	}
	if rest != "" && rest[0] != '/' && rest[0] != '\\' {
		return null, errors.New("another user's home folder cannot be named")
	}
	home, err := os.UserHomeDir()
	return cty.StringVal(filepath.Join(home, rest)), err
}

const maxTemplateDepth = 16

func templateFile(s Scope, args []cty.Value) (cty.Value, *Failure) {
	return s.render(args, func(name string) (*Template, string, error) {
		template, err := s.Files.template(name)
		return template, name + ":", err
	})
}

func templateString(s Scope, args []cty.Value) (cty.Value, *Failure) {
	return s.render(args, func(text string) (*Template, string, error) {
		*s.budget -= budget(len(text)) // Parsing takes far longer than building a string does.
		template, problem := Parse(text)
		if problem != nil {
			return nil, "", fmt.Errorf("line %d: %s", problem.Line, problem.Message)
		}
		return template, "line ", nil
	})
}

// render evaluates a template that sees only the variables in args[1]. load gives the template for args[0], and the
// words that go before a line number in a message.
func (s Scope) render(args []cty.Value, load func(string) (*Template, string, error)) (cty.Value, *Failure) {
	t := taintOf(args...)
	if !args[0].IsKnown() || !args[1].IsKnown() {
		return t.unknownValue(), nil
	}
	source, problem := primitive(args[0], cty.String)
	switch {
	case problem != nil:
		return null, problem
	case !IsMap(args[1]):
		return null, expected("a map of variables", args[1])
	case s.depth == maxTemplateDepth:
		return null, Failf("templates are nested more than %d deep", maxTemplateDepth)
	}
	template, place, err := load(source.AsString())
	if err != nil {
		return null, Failf("%v", err)
	}
	v, problem := s.forTemplate(args[1]).evaluate(s.syntaxOf(template))
	if problem == nil && !s.Terraform { // In Terraform, a template that is only "${...}" keeps the value's type.
		v, problem = joinText([]cty.Value{v})
	}
	if problem == nil {
		return secretIf(t.secret, v), nil
	}
	// If the source or the keys are secret, the message may hold a secret. The failure is then left unmarked, which makes
	// invoke replace the message.
	shown := !isSecret(args[0]) && !isSecret(args[1])
	if !shown && s.fatal.fatal {
		s.fatal.Message, s.fatal.Hint = "a call in a template failed; the reason is not shown, since an argument is secret", ""
	}
	return null, &Failure{
		Message: fmt.Sprintf("%s%d: %s", place, max(problem.Line, 1), problem.Message),
		Hint:    problem.Hint, laterHint: problem.laterHint, secret: shown && (t.secret || problem.secret),
	}
}

// forTemplate returns the scope of a template that a function renders. Of the host's functions it has only those of
// providers, since a call of any other is a dependency, which must be known when the program is loaded.
func (s Scope) forTemplate(variables cty.Value) Scope {
	inner := s
	inner.Global, inner.Cache, inner.Locals, inner.depth = nil, nil, Unmarked(variables).AsValueMap(), s.depth+1
	for name, v := range inner.Locals {
		inner.Locals[name] = secretIf(isSecret(variables), v)
	}
	inner.Host = func(name string, args []cty.Value) (cty.Value, *Failure) {
		if s.Host == nil || !strings.HasPrefix(name, "provider::") {
			return null, Failf("the function cannot be called here").WithHint("give its result to the template as a variable").Fatal()
		}
		return s.Host(name, args)
	}
	return inner
}
