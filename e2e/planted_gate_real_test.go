//go:build realtools && unix

package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestRealGateKeepsItsOwnVariables(t *testing.T) {
	t.Parallel()
	withEachCLI(t, func(w workspace) {
		w.configure(`resource "terraform_data" "step" {
  provisioner "local-exec" { command = "echo $DEPLOY_NOTE $CODEINFRA_PASSPHRASE $CODEINFRA_CONFIG_pin > seen.txt" }
}`)
		w.env = append(w.env, "DEPLOY_NOTE=ordinary", "CODEINFRA_PASSPHRASE=Planted1x1", "CODEINFRA_CONFIG_pin=Planted2x1")
		w.gate(0, packOf(w.t, "", `deny contains "forbidden" if input.name == "forbidden"`), "apply", "-auto-approve")
		if seen := strings.TrimSpace(string(read(w.t, filepath.Join(w.dir, "seen.txt")))); seen != "ordinary" {
			w.t.Errorf("the provisioner got %q", seen)
		}
	})
}
