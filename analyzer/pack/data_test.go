package pack

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestDataFilesAreMerged(t *testing.T) {
	for _, c := range []struct {
		files []string
		want  string
	}{
		{nil, "{}"},
		{[]string{"a/x.yaml", "k: {p: 1}", "a/y.json", `{"k": {"q": 2}}`, "z.yaml", "a: {k: {r: 3}}", "a/l.yaml", "[4]"}, `{"a":{"k":{"p":1,"q":2,"r":3},"l":[4]}}`},
		{[]string{"a/x.yaml", "k: 1", "a/y.yaml", "k: {p: 1}"}, "a/y.yaml: data.a.k is defined by another data file too"},
		{[]string{"x.yaml", "k: {p: 1}", "y.yaml", "k: {q: 1}", "z.yaml", "k: null"}, "z.yaml: data.k is defined by another data file too"},
	} {
		var files regoFiles
		var err error
		for i := 0; i < len(c.files); i += 2 {
			err = errors.Join(err, files.addData(c.files[i], c.files[i], []byte(c.files[i+1])))
		}
		got := files.data.value().String()
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%q: got %s", c.files, got)
		}
	}
}

func TestAPacksFilesShareItsLimits(t *testing.T) {
	module := func(r *regoFiles, name string) error { return r.addModule(name, []byte("package a\n")) }
	data := func(text string) func(*regoFiles, string) error {
		return func(r *regoFiles, name string) error { return r.addData(name+"/d.yaml", name, []byte(text)) }
	}
	for _, c := range []struct {
		files regoFiles
		add   func(*regoFiles, string) error
		want  string
	}{
		{regoFiles{tokens: maxRegoTokens - 3}, module, "1000000 tokens"},
		{regoFiles{bytes: maxPackBytes - 10}, module, "128 MiB"},
		{regoFiles{entries: maxDataEntries - 3}, data("[1, 2, 3]"), "2000000 entries"},
		{regoFiles{entries: maxDataEntries - 35}, data("[&a [1, 2, 3, 4], *a, *a, *a, *a]"), "2000000 entries"},
	} {
		got := fmt.Sprint(errors.Join(c.add(&c.files, "first"), c.add(&c.files, "second"), c.add(&c.files, "third")))
		if !strings.HasPrefix(got, "second: ") || !strings.Contains(got, c.want) || strings.Contains(got, "third") {
			t.Errorf("expected one refusal, for %s; got %s", c.want, got)
		}
	}
}
