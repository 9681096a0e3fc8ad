// Package build compiles the demo provider for tests. It is apart from
// testprovider so that its importers do not link the provider framework.
package build

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
)

// The demo provider's address and version.
const (
	Source  = "codeinfra.test/codeinfra/demo"
	Version = "1.0.0"
)

// Build writes the provider's executable into dir, and returns its absolute path.
// The working folder must be inside this module, as a test's is at first.
func Build(dir string) (executable string, err error) {
	executable, err = filepath.Abs(filepath.Join(dir, "terraform-provider-demo_v"+Version))
	if err != nil {
		return "", err
	}
	if runtime.GOOS == "windows" {
		executable += ".exe"
	}
	cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", executable,
		"github.com/codeinfra/codeinfra/cmd/terraform-provider-demo")
	// The race detector turns cgo on, and with it the provider's dependencies would all be compiled again.
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the demo provider: %w\n%s", err, output)
	}
	return executable, nil
}
