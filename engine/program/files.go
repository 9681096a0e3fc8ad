package program

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/codeinfra/codeinfra/internal/hclfunc"
)

// files reads each file once, so that an apply sees what its preview saw.
type files struct {
	dir       string
	contents  memo[string]
	exists    memo[bool]
	matches   memo[[]string]
	templates memo[hclsyntax.Expression]
	assets    memo[cty.Value]
	archives  memo[cty.Value]
	functions map[string]function.Function
}

func newFiles(dir string) *files {
	f := &files{dir: dir}
	f.functions = hclfunc.Table(hclfunc.Engine, f)
	return f
}

// memo computes the result for each file's name once.
type memo[T any] struct{ results sync.Map }

func (m *memo[T]) get(name string, compute func() (T, error)) (T, error) {
	result, _ := m.results.LoadOrStore(filepath.Clean(name), sync.OnceValues(compute))
	return result.(func() (T, error))()
}

func (f *files) resolve(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.dir, name)
}

// Read implements hclfunc.Files.
func (f *files) Read(name string) (string, error) {
	return f.contents.get(name, func() (string, error) {
		content, _, err := readRegular(f.resolve(name))
		return string(content), unreadable(name, err)
	})
}

// readRegular refuses a device or a pipe, which may never end.
func readRegular(file string) (content []byte, executable bool, err error) {
	info, err := os.Stat(file)
	if err != nil {
		return nil, false, err
	}
	if !info.Mode().IsRegular() {
		return nil, false, errors.New("it is not a regular file")
	}
	content, err = os.ReadFile(file)
	return content, info.Mode()&0o100 != 0, err
}

// unreadable names a file as the program does.
func unreadable(name string, err error) error {
	if err == nil {
		return nil
	}
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}

func (f *files) readText(name string) (string, error) {
	content, err := f.Read(name)
	if err == nil && !utf8.ValidString(content) {
		return "", fmt.Errorf("%s is not UTF-8 text; use filebase64 or fileAsset", name)
	}
	return content, err
}

// readingFiles makes a builtin of a shared function that reads files.
func readingFiles(name string) builtin {
	n := len(pure[name].Params())
	return computed(n, n, func(s scope, args []cty.Value) (cty.Value, error) {
		return callLibrary(s.files.functions[name], args...)
	})
}

// Exists implements hclfunc.Files.
func (f *files) Exists(name string) (bool, error) {
	return f.exists.get(name, func() (bool, error) {
		info, err := os.Stat(f.resolve(name))
		if errors.Is(err, fs.ErrNotExist) {
			return false, nil
		}
		return err == nil && info.Mode().IsRegular(), unreadable(name, err)
	})
}

// Match implements hclfunc.Files. It leaves out the engine's own folder, or a second run would find more than the first.
func (f *files) Match(folder, pattern string) ([]string, error) {
	return f.matches.get(folder+"/\x00"+pattern, func() ([]string, error) {
		names, err := hclfunc.Glob(os.DirFS(f.resolve(folder)), pattern)
		return slices.DeleteFunc(names, func(name string) bool {
			return slices.Contains(strings.Split(name, "/"), workFolder)
		}), unreadable(folder, err)
	})
}

const maxTemplateDepth = 16

func templateFile(s scope, args []cty.Value) (cty.Value, *failure) {
	t := taintOf(args...)
	if !args[0].IsKnown() || !args[1].IsKnown() {
		return t.pending(), nil
	}
	name, problem := primitive(args[0], cty.String)
	switch {
	case problem != nil:
		return null, problem
	case !isMap(args[1]):
		return null, expected("a map of variables", args[1])
	case s.depth == maxTemplateDepth:
		return null, failf("templates are nested more than %d deep", maxTemplateDepth)
	}
	template, err := s.files.template(name.AsString())
	if err != nil {
		return null, failf("%v", err)
	}
	inner := scope{files: s.files, locals: bare(args[1]).AsValueMap(), left: s.left, depth: s.depth + 1, keepsMarks: s.keepsMarks}
	for variable, v := range inner.locals {
		inner.locals[variable] = secretIf(isSecret(args[1]), v)
	}
	v, problem := inner.apply(joinText, template)
	if problem == nil {
		return secretIf(t.secret, v), nil
	}
	// With a secret name or secret keys, the words may hold one: invoke then drops them.
	shown := !isSecret(args[0]) && !isSecret(args[1])
	return null, &failure{
		message: fmt.Sprintf("%s:%d: %s", name.AsString(), max(problem.line, 1), problem.message),
		hint:    problem.hint, secret: shown && (t.secret || problem.secret),
	}
}

func (f *files) template(name string) (hclsyntax.Expression, error) {
	return f.templates.get(name, func() (hclsyntax.Expression, error) {
		text, err := f.readText(name)
		if err != nil {
			return nil, err
		}
		template, problem := parseTemplate(strings.TrimPrefix(text, "\uFEFF"))
		if problem != nil {
			return nil, fmt.Errorf("%s:%d: %s; %s", name, problem.line, problem.message, problem.hint)
		}
		return template, nil
	})
}
