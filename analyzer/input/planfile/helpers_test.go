package planfile_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/codeinfra/codeinfra/analyzer/input/planfile"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

const (
	repository = "../../../"
	canary     = "Canary-Pw-7f3a9c1e-FAKE"
)

var header = planfile.Header{Project: "shop", Stack: "prod", Lineage: "l", Serial: 3, ProgramDigest: "sha256:0"}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t *testing.T, dir, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// save writes a plan, and checks that the file fits the schema and does not contain the canary.
func save(t *testing.T, p *plan.Plan) string {
	t.Helper()
	content := must(planfile.Encode(header, p))
	if bytes.Contains(content, []byte(canary)) {
		t.Error("the file holds the password")
	}
	var document any
	if err := json.Unmarshal(content, &document); err != nil {
		t.Fatal(err)
	}
	if err := must(jsonschema.Compile(repository + "schemas/plan.v2.schema.json")).Validate(document); err != nil {
		t.Errorf("%#v", err)
	}
	return write(t, t.TempDir(), "saved", content)
}
