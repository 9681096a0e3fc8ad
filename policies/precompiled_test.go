package policies_test

import (
	"os"
	"path"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/pack"
	"github.com/codeinfra/codeinfra/analyzer/rego"
	"github.com/codeinfra/codeinfra/policies"
)

// TestCatalogueIsPrecompiled keeps the compiled rules current, after a change of a policy and after an upgrade of OPA.
func TestCatalogueIsPrecompiled(t *testing.T) {
	t.Parallel()
	for _, reference := range pack.Builtins() {
		loaded, err := pack.Load(t.Context(), reference, pack.Options{})
		if err != nil {
			t.Fatal(err)
		}
		text, err := rego.Precompile(loaded.(*rego.Pack).Source())
		switch {
		case err != nil:
			t.Error(err)
		case *update:
			if err := os.WriteFile(path.Join("generated", loaded.Name()+".txt"), []byte(text), 0o600); err != nil {
				t.Error(err)
			}
		case text != policies.Precompiled(loaded.Name()):
			t.Errorf("the compiled form of %s is out of date; run this test with -update", loaded.Name())
		}
	}
}
