package provider_test

import (
	"fmt"
	"testing"

	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/provider/install"
	"github.com/codeinfra/codeinfra/engine/provider/internal/providertest"
)

func TestTerraformData(t *testing.T) {
	f := providertest.Start(t, provider.Launch{Source: install.BuiltinSource}, `{}`, "terraform_data")
	providertest.Want(t, f.PlanInputs(none, `{}`).Planned, "id", unknown, "output", "null")
	const inputs = `{"input":{"a":[1],"b":"!hidden"}}`
	providertest.Want(t, f.PlanInputs(none, inputs).Planned, "id", unknown, "output", unknown)
	made := f.MustApply(none, inputs)
	providertest.Want(t, made.Value, "output", `{"a":[1],"b":`+secret+`}`)
	f.WantNoChange(made, inputs)
	id := providertest.Get(made.Value, "id").String()

	providertest.Want(t, f.PlanInputs(made, `{"input":"?"}`).Planned, "id", id, "output", unknown)
	providertest.Want(t, f.MustApply(made, `{"input":2}`).Value, "id", id, "output", "2")
	if got := fmt.Sprint(f.PlanInputs(made, `{"triggers_replace":[1]}`).RequiresReplace); got != "[triggers_replace]" {
		t.Errorf("replacing for %s", got)
	}
	if other := providertest.Get(f.MustApply(none, inputs).Value, "id").String(); other == id {
		t.Errorf("two objects have the id %s", id)
	}
	imported, err := f.Import(t.Context(), f.Type, "abc")
	providertest.Check(t, err)
	providertest.Want(t, imported.Value, "id", `"abc"`)
	if gone := f.MustApply(made, ""); !gone.Value.IsNull() {
		t.Errorf("a delete leaves %s", gone.Value)
	}
}
