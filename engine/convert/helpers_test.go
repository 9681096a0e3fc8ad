package convert_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"filippo.io/age"

	"github.com/codeinfra/codeinfra/engine/convert"
	"github.com/codeinfra/codeinfra/internal/seal"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// files has the content of each file, by its name.
type files map[string]string

// request writes a root module to the folder "source", and asks for the folder "out" beside it.
func request(t *testing.T, source files) convert.Request {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "source")
	for name, text := range source {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	keys := must(seal.FromKeyFile([]byte(must(age.GenerateX25519Identity()).String())))
	return convert.Request{Dir: dir, Out: filepath.Join(filepath.Dir(dir), "out"), Keys: keys}
}

// run returns the files of a conversion that must succeed, and its notes.
func run(t *testing.T, r convert.Request) (written files, notes string) {
	t.Helper()
	result, err := convert.Run(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	for _, note := range result.Notes {
		notes += note.Error() + "\n"
	}
	return filesIn(t, r.Out), notes
}

func filesIn(t *testing.T, dir string) files {
	t.Helper()
	all := files{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return all
}

// refusal returns the error of a conversion that must fail and leave nothing behind, with paths relative to the source.
func refusal(t *testing.T, r convert.Request) string {
	t.Helper()
	before := len(must(os.ReadDir(filepath.Dir(r.Dir))))
	_, err := convert.Run(t.Context(), r)
	if err == nil {
		t.Fatal("it was converted")
	}
	if after := must(os.ReadDir(filepath.Dir(r.Dir))); len(after) != before {
		t.Errorf("it has left %v", after)
	}
	return strings.ReplaceAll(err.Error(), r.Dir+"/", "")
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("expected\n%s\nin\n%s", part, text)
		}
	}
}
