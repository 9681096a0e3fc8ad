//go:build realtools && unix

package e2e

import "testing"

func TestRealGateRefusesAMisspeltAttribute(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "tofu")
	w.configureDemo("")
	w.gate(2, packOf(t, "types: [demo_item]", `deny contains "x" if input.properties.outcmoe == "bad"`), "apply", "-auto-approve")
	if made := w.objects(); made != "" {
		t.Errorf("the provider has made %s", made)
	}
}
