package e2e

import "testing"

func TestAnErrorExitsOneInAHookOfTerragruntPlan(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]int{"plan": 1, "apply": 2, "": 2} {
		hook := invocation{env: []string{"TG_CTX_COMMAND=" + command}}
		for _, arguments := range [][]string{{"policy", "check", "missing.json"}, {"policy", "check", "--no-such-flag"}} {
			if got := hook.run(t, arguments...); got.status != want {
				t.Errorf("in a hook of %q, %q exits %d, want %d", command, arguments, got.status, want)
			}
		}
	}
}
