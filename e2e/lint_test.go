package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func lintFindings(t *testing.T, status int, arguments ...string) []string {
	t.Helper()
	in := invocation{env: []string{"CODEINFRA_CACHE_DIR=" + t.TempDir(), sameGoFlags()}}
	got := in.run(t, append([]string{"policy", "lint", "--format", "json"}, arguments...)...)
	if got.status != status {
		t.Fatalf("exit status %d, want %d: %+v", got.status, status, got)
	}
	validate(t, "lint", []byte(got.stdout))
	var result struct {
		Findings []struct {
			Code       string `json:"code"`
			Suggestion string `json:"suggestion"`
		} `json:"findings"`
	}
	if err := json.Unmarshal([]byte(got.stdout), &result); err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, f := range result.Findings {
		if !strings.HasPrefix(f.Code, "missing-") {
			found = append(found, fmt.Sprintf("%s %s", f.Code, f.Suggestion))
		}
	}
	return found
}

func TestLintReadsASchemaAsUsersSaveIt(t *testing.T) {
	t.Parallel()
	dir := packOf(t, "types: [toy_db]", `deny contains "x" if not input.properties.encypted`)
	clean := string(read(t, inRepository("cmd/internal/lint/testdata/schema.json")))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{clean, "\ufeff" + clean, wide} {
		expectLines(t, lintFindings(t, 1, dir, "--schema", write(t, t.TempDir(), "schema.json", text)),
			[]string{`unknown-attribute did you mean "encrypted"?`})
	}
}

func TestLintExitStatus(t *testing.T) {
	t.Parallel()
	dir := packOf(t, "types: [toy_db]", `deny contains "x"`)
	unchecked := []string{"not-checked give the provider's schema with --schema, --provider or --plugin-dir"}
	expectLines(t, lintFindings(t, 0, dir, "--plugin-dir", t.TempDir()), unchecked)
	expectLines(t, lintFindings(t, 1, dir, "--strict"), unchecked)
	expectLines(t, lintFindings(t, 1, packOf(t, "severity: hihg", `deny contains "x"`)), []string{`invalid-pack did you mean "high"?`})
	for cause, arguments := range map[string][]string{
		"is not a pack":       {t.TempDir()},
		"no provider_schemas": {dir, "--schema", shop("create.plan.json")},
		"it is empty":         {dir, "--schema", write(t, t.TempDir(), "schema.json", "")},
		"--provider":          {dir, "--provider", filepath.Join(dir, "absent")},
		"--plugin-dir":        {dir, "--plugin-dir", filepath.Join(dir, "absent")},
	} {
		if got := (invocation{}).run(t, append([]string{"policy", "lint"}, arguments...)...); got.status != 2 ||
			!strings.Contains(got.stderr, cause) {
			t.Errorf("%s: %+v", cause, got)
		}
	}
}

func TestLintOfAGoPack(t *testing.T) {
	t.Parallel()
	schema := write(t, t.TempDir(), "schema.json", `{"format_version": "1.0", "provider_schemas": {"hashicorp/aws": {"resource_schemas": {
		"aws_ebs_volume": {"block": {"attributes": {"encrypted": {"type": "bool"}, "sizes": {"type": "number"}}}},
		"aws_s3_bucket": {}, "aws_db_instances": {},
		"aws_s3_bucket_public_access_block": {"block": {"attributes": {"buckets": {"type": "string"}}}}}}}}`)
	dir := t.TempDir()
	for _, name := range []string{"examples/gopack/CodeinfraPolicy.yaml", "examples/gopack/go.mod", "examples/gopack/main.go", "go.sum"} {
		write(t, dir, filepath.Base(name), string(read(t, inRepository(name))))
	}
	goIn(t, dir, "mod", "edit", "-replace", "github.com/codeinfra/codeinfra="+inRepository(""))
	goIn(t, dir, "list", "-mod=mod", "-deps", ".")
	expectLines(t, lintFindings(t, 1, dir, "--schema", schema), []string{
		`unknown-attribute did you mean "sizes"?`, `unknown-attribute did you mean "buckets"?`,
		`unknown-type did you mean "aws_db_instances"?`,
	})
}
