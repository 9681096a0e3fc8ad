package pack_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/codeinfra/codeinfra/analyzer/pack"
	"github.com/codeinfra/codeinfra/analyzer/pack/artifact"
	"github.com/codeinfra/codeinfra/analyzer/pack/runtimes"
)

const (
	regoManifest = "{name: acme, version: 1.0.0, runtime: rego}"
	regoPolicy   = "# METADATA\n# title: P\npackage acme.p\ndeny contains \"no\"\n"
)

// folderWith returns a new folder with the files, which are given by name.
func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func namesOf(files []artifact.File) string {
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestAMissingFolderIsNotTakenForAnUnlikeBuiltinPack(t *testing.T) {
	for _, name := range []string{"acme", "nope", "rules"} {
		if _, err := pack.Load(t.Context(), name, pack.Options{}); !strings.HasSuffix(fmt.Sprint(err), "no such folder") {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestWhatIsNotAPackIsRefusedWithTheCause(t *testing.T) {
	manifest := func(text string) string { return folderWith(t, map[string]string{runtimes.ManifestName: text}) }
	for _, c := range []struct{ reference, want string }{
		{"aws", `did you mean "builtin:aws"?`},
		{"builtin:asw", "unknown built-in pack"},
		{"load_test.go", "this is a file"},
		{folderWith(t, map[string]string{"CodeinfraPolicy.yml": regoManifest}), "rename CodeinfraPolicy.yml"},
		{manifest("{name: a b, version: 1.0.0, runtime: rego}"), "name must be given"},
		{manifest("{name: a, version: '1.0', runtime: rego}"), "version must be given"},
		{manifest("{name: a, version: 1.0.0}"), "runtime must be given"},
		{manifest("{name: a, version: 1.0.0, runtime: conftest}"), `unknown runtime "conftest"`},
		{manifest("{name: a, version: 1.0.0, runtime: rego, binary: a}"), "binary needs `runtime: go`"},
		{manifest("{name: a, version: 1.0.0, runtime: go, binary: ../a}"), "must be a path inside"},
		{manifest("{formatVersion: 2}"), "a newer codeinfra is needed"},
	} {
		if _, err := pack.Load(t.Context(), c.reference, pack.Options{}); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("expected %q, got %v", c.want, err)
		}
	}
}

func TestAdmitIsAskedBeforeAPackIsRead(t *testing.T) {
	refuse := pack.Options{Admit: func(spec runtimes.Spec) error { return errors.New("refused " + spec.Name) }}
	for want, reference := range map[string]string{
		"refused rego":     folderWith(t, map[string]string{runtimes.ManifestName: regoManifest, "PulumiPolicy.yaml": ""}),
		"refused go":       folderWith(t, map[string]string{runtimes.ManifestName: "{name: a, version: 1.0.0, runtime: go}"}),
		"refused pulumi":   folderWith(t, map[string]string{"PulumiPolicy.yaml": "not valid"}),
		"refused conftest": "conftest:absent",
		"<nil>":            "builtin:governance",
	} {
		if _, err := pack.Load(t.Context(), reference, refuse); fmt.Sprint(err) != want {
			t.Errorf("expected %s, got %v", want, err)
		}
	}
}

func TestABundleHasWhatThePackNeedsToRun(t *testing.T) {
	host := "bin/" + runtime.GOOS + "_" + runtime.GOARCH + "/acme"
	for _, c := range []struct{ manifest, want string }{
		{regoManifest, "CodeinfraPolicy.yaml LICENSE p.rego vendor/v.json"},
		{"{name: acme, version: 1.0.0, runtime: go}", "CodeinfraPolicy.yaml LICENSE " + host + " p.rego"},
	} {
		dir := folderWith(t, map[string]string{
			runtimes.ManifestName: c.manifest,
			"p.rego":              regoPolicy,
			"p_test.rego":         "",
			"LICENSE":             "",
			"PulumiPolicy.yaml":   "runtime: codeinfra",
			"main.go":             "",
			"vendor/v.json":       "{}",
			host:                  "an executable",
		})
		bundle, err := pack.BundlePack(t.Context(), dir, nil)
		if got := namesOf(bundle.Files); err != nil || got != c.want {
			t.Errorf("expected %s, got %s, %v", c.want, got, err)
		}
	}
}

func FuzzManifest(f *testing.F) {
	dir := f.TempDir()
	read := func(t testing.TB, text []byte) error {
		if err := os.WriteFile(filepath.Join(dir, runtimes.ManifestName), text, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := pack.VersionIn(dir)
		return err
	}
	seed := []byte("name: acme\nversion: 1.2.0\nruntime: rego\nlevel: advisory\n")
	if err := read(f, seed); err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := read(t, text); err != nil && err.Error() == "" {
			t.Error("the refusal gives no cause")
		}
	})
}
