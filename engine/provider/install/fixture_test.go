package install

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/codeinfra/codeinfra/internal/retry"
)

const (
	demo          = "registry.opentofu.org/acme/demo"
	otherPlatform = "plan9_arm"
)

func TestMain(m *testing.M) {
	retry.FirstWait = time.Millisecond
	if err := os.Unsetenv("TF_PLUGIN_CACHE_DIR"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// loopbackOnly keeps every test on this machine.
type loopbackOnly struct{ next http.RoundTripper }

func (l loopbackOnly) RoundTrip(request *http.Request) (*http.Response, error) {
	if !isLoopback(request.URL) {
		return nil, fmt.Errorf("the test stopped a request to %s", request.URL.Host)
	}
	return l.next.RoundTrip(request)
}

func newFinder(t *testing.T, pluginDirs ...string) *Finder {
	t.Helper()
	return &Finder{
		PluginDirs: pluginDirs, CacheDir: t.TempDir(), LockFile: filepath.Join(t.TempDir(), LockFileName),
		Client: &http.Client{Transport: loopbackOnly{&http.Transport{DisableKeepAlives: true}}},
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func put(t *testing.T, path, content string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o755)); err != nil {
		t.Fatal(err)
	}
	return path
}

func contentOf(path string) string { return string(must(os.ReadFile(path))) }

func zipOf(header *zip.FileHeader, content string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	must(must(archive.CreateHeader(header)).Write([]byte(content)))
	must(0, archive.Close())
	return out.String()
}

func demoZip(content string) string {
	return zipOf(&zip.FileHeader{Name: "terraform-provider-demo_v1.0.0"}, content)
}

func putUnpacked(t *testing.T, root, source, v, platform string) string {
	t.Helper()
	return put(t, filepath.Join(root, source, v, platform, "terraform-provider-demo_v"+v), v+" "+platform)
}

func putPacked(t *testing.T, root, archive string) {
	t.Helper()
	put(t, filepath.Join(root, demo, "terraform-provider-demo_1.0.0_"+thisPlatform+".zip"), archive)
}

func find(t *testing.T, f *Finder, source, constraint string) Installed {
	t.Helper()
	found, err := f.Find(t.Context(), []Requirement{{source, constraint}})
	if err != nil {
		t.Fatal(err)
	}
	return found[source]
}

func failToFind(t *testing.T, f *Finder, source, constraint string, phrases ...string) {
	t.Helper()
	_, err := f.Find(t.Context(), []Requirement{{source, constraint}})
	expectError(t, err, phrases...)
}

func expectError(t *testing.T, err error, phrases ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; expected %q", phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q is missing from: %v", phrase, err)
		}
	}
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func expectNothingKept(t *testing.T, f *Finder) {
	t.Helper()
	if left := append(must(namesIn(f.CacheDir)), must(namesIn(filepath.Dir(f.LockFile)))...); len(left) > 0 {
		t.Errorf("a failed run left %v", left)
	}
}
