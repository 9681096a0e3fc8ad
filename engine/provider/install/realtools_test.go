//go:build realtools

package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestRealTofuAcceptsAMirror(t *testing.T) {
	tools := os.Getenv("CODEINFRA_TOOLS")
	if tools == "" {
		t.Fatal("CODEINFRA_TOOLS is not set; run `make test`")
	}
	f, mirror, work := newFinder(t, filepath.Join(tools, "plugins")), t.TempDir(), t.TempDir()
	found := find(t, f, "random", "")
	must(0, f.Mirror(t.Context(), []Requirement{{Source: "random"}}, mirror, nil))

	put(t, filepath.Join(work, "main.tf"), "terraform {\n required_providers {\n  random = { source = \""+found.Source+"\" }\n }\n}\n")
	tofu := exec.CommandContext(t.Context(), filepath.Join(tools, "bin", "tofu"), "init", "-plugin-dir", mirror)
	tofu.Dir, tofu.Env = work, append(os.Environ(), "CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE="+os.DevNull)
	if output, err := tofu.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if theirs := contentOf(filepath.Join(work, ".terraform.lock.hcl")); !strings.Contains(theirs, `"`+found.Checksum+`"`) {
		t.Errorf("%s is missing from:\n%s", found.Checksum, theirs)
	}
}
