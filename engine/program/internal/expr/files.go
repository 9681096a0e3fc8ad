package expr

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

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/codeinfra/codeinfra/engine/program/internal/asset"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
)

// Files gives expressions access to a program's files. It reads each file once, so that an apply sees what its preview
// saw. It is safe for concurrent use.
type Files struct {
	dir       string
	store     asset.Store
	contents  memo[string]
	exists    memo[bool]
	matches   memo[[]string]
	templates memo[*Template]
	assets    memo[cty.Value]
	archives  memo[cty.Value]
	// functions is the shared function table, with its file functions reading through this Files.
	functions map[string]function.Function
}

// NewFiles returns the Files of the program in dir, against which relative paths are resolved.
func NewFiles(dir string) *Files {
	f := &Files{dir: dir, store: asset.Store{Dir: dir}}
	f.functions = hclfunc.Table(hclfunc.Engine, f)
	return f
}

// memo computes the result for each file name once.
type memo[T any] struct{ results sync.Map }

func (m *memo[T]) get(name string, compute func() (T, error)) (T, error) {
	result, _ := m.results.LoadOrStore(filepath.Clean(name), sync.OnceValues(compute))
	return result.(func() (T, error))()
}

func (f *Files) resolve(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.dir, name)
}

// Read implements hclfunc.Files.
func (f *Files) Read(name string) (string, error) {
	return f.contents.get(name, func() (string, error) {
		content, _, err := asset.ReadFile(f.resolve(name))
		return string(content), asset.ReadError(name, err)
	})
}

func (f *Files) readText(name string) (string, error) {
	content, err := f.Read(name)
	if err == nil && !utf8.ValidString(content) {
		return "", fmt.Errorf("%s is not UTF-8 text; use filebase64 or fileAsset", name)
	}
	return content, err
}

// Exists implements hclfunc.Files.
func (f *Files) Exists(name string) (bool, error) {
	return f.exists.get(name, func() (bool, error) {
		info, err := os.Stat(f.resolve(name))
		if errors.Is(err, fs.ErrNotExist) {
			return false, nil
		}
		return err == nil && info.Mode().IsRegular(), asset.ReadError(name, err)
	})
}

// Match implements hclfunc.Files. It leaves out the engine's own folder, or a second run would find more than the first.
func (f *Files) Match(folder, pattern string) ([]string, error) {
	return f.matches.get(folder+"/\x00"+pattern, func() ([]string, error) {
		names, err := hclfunc.Glob(os.DirFS(f.resolve(folder)), pattern)
		return slices.DeleteFunc(names, func(name string) bool {
			return slices.Contains(strings.Split(name, "/"), state.FolderName)
		}), asset.ReadError(folder, err)
	})
}

// template returns a parsed template file.
func (f *Files) template(name string) (*Template, error) {
	return f.templates.get(name, func() (*Template, error) {
		text, err := f.readText(name)
		if err != nil {
			return nil, err
		}
		template, problem := Parse(strings.TrimPrefix(text, "\uFEFF"))
		if problem != nil {
			return nil, fmt.Errorf("%s:%d: %s; %s", name, problem.Line, problem.Message, problem.Hint)
		}
		return template, nil
	})
}
