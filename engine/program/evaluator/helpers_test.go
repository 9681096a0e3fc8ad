package evaluator

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/config"
	"github.com/codeinfra/codeinfra/engine/program/yamlruntime"
)

func loaderOf(dir string) Loader { return Loader{Dir: dir, Read: yamlruntime.Read} }

func describe(dir string) (*program.Description, error) { return loaderOf(dir).Describe() }

// load loads the program in dir with the stack's settings that l has.
func load(dir string, l Loader) (program.Source, error) {
	l.Dir, l.Read = dir, yamlruntime.Read
	return l.Load(context.Background())
}

func listConfig(dir, stack string) ([]config.Setting, error) {
	l := loaderOf(dir)
	l.Stack = stack
	return l.ListConfig()
}

// must is for steps that only prepare a test.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func write(t testing.TB, dir, name, text string) {
	t.Helper()
	file := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func folder(t testing.TB, text string) string {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, program.FileName, text)
	return dir
}

func object(name string, v resource.Value) resource.Value {
	return resource.Map(resource.Field{Name: name, Value: v})
}

var unknown = resource.Unknown(resource.Pending{})

// header takes lines 1 to 4.
const header = `name: p
providers: {t: {source: x/t}}
config: {env: {default: dev}, password: {secret: true, default: hunter2}}
resources:
`

func contains(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v\nwant one with %s", err, want)
	}
}
