package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

const programWithProviders = `name: shop
providers:
  east: {source: acme/demo, version: "~> 1.0"}
  west: {source: acme/demo, version: "!= 1.2.0"}
  spare: {source: spare}
resources:
  a: {type: demo_bucket, options: {provider: east}}
  b: {type: demo_bucket, options: {provider: east}}
  c: {type: demo_queue, options: {provider: west}}
data:
  d: {type: demo_zone, options: {provider: east}}
`

// pluginFolder holds a program, and stand-ins for its providers in a flat folder, "plugins".
type pluginFolder struct {
	invocation
	t *testing.T
}

func newPluginFolder(t *testing.T) pluginFolder {
	t.Helper()
	p := pluginFolder{t: t, invocation: invocation{dir: t.TempDir(), env: []string{
		"CODEINFRA_CACHE_DIR=" + t.TempDir(), "CODEINFRA_PLUGIN_DIR=plugins", "TF_PLUGIN_CACHE_DIR=",
	}}}
	write(t, p.dir, "Codeinfra.yaml", programWithProviders)
	p.add("demo_v1.0.0", "demo")
	p.add("spare_v0.1.0", "spare")
	return p
}

func (p pluginFolder) add(name, content string) {
	p.t.Helper()
	if err := os.Chmod(write(p.t, p.dir, "plugins/terraform-provider-"+name, content), 0o700); err != nil {
		p.t.Fatal(err)
	}
}

func (p pluginFolder) expect(status int, phrase string, arguments ...string) {
	p.t.Helper()
	result := p.run(p.t, append([]string{"providers"}, arguments...)...)
	if output := result.stdout + result.stderr; result.status != status || !strings.Contains(output, phrase) {
		p.t.Errorf("%v: expected status %d and %q, got %d and:\n%s", arguments, status, phrase, result.status, output)
	}
}

func TestProvidersTreeAndLock(t *testing.T) {
	p := newPluginFolder(t)
	p.expect(0, `shop
├── registry.opentofu.org/acme/demo (~> 1.0, != 1.2.0): 1.0.0 from plugins
│   ├── east
│   │   ├── data.demo_zone
│   │   └── demo_bucket
│   └── west
│       └── demo_queue
└── registry.opentofu.org/hashicorp/spare (any version): 0.1.0 from plugins
    └── spare
`)
	var lock any
	if err := yaml.Unmarshal(read(t, filepath.Join(p.dir, "Codeinfra.lock")), &lock); err != nil {
		t.Fatal(err)
	}
	document, err := json.Marshal(lock)
	if err != nil {
		t.Fatal(err)
	}
	validate(t, "provider-lock", document)

	p.add("demo_v1.1.0", "newer")
	p.add("demo_v1.2.0", "excluded")
	p.expect(0, "1.0.0 from plugins")
	p.expect(0, "1.1.0 from plugins", "--upgrade")
	p.add("demo_v1.1.0", "tampered")
	p.expect(2, "checksum mismatch")
}

func TestProvidersMirror(t *testing.T) {
	p := newPluginFolder(t)
	p.expect(0, "Mirrored the providers in out", "mirror", "out")
	p.expect(0, "1.0.0 from out", "--plugin-dir", "out")
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(p.dir, "out"))))
	defer server.Close()
	p.expect(0, "1.0.0 from "+server.URL, "--provider-mirror", server.URL)
}

func TestProvidersMisuse(t *testing.T) {
	p := newPluginFolder(t)
	p.expect(2, "looked in one, which has no version of it; two,", "--plugin-dir", "one", "--plugin-dir", "two")
	p.expect(2, "cannot be used together", "--plugin-dir", "plugins", "--provider-mirror", "http://127.0.0.1")
	p.expect(2, "mirror", "miror")
	p.expect(2, "is not a platform", "mirror", "out", "--platform", "linux/amd64")
	p.expect(2, "no package for plan9_arm", "mirror", "out", "--platform", "plan9_arm")
}
