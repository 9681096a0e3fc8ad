package e2e

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// stored returns a copy of a folder that an earlier codeinfra wrote. Those files are never changed or made anew.
func stored(t *testing.T, folder string) invocation {
	t.Helper()
	return storedIn(t, "v1", folder)
}

func storedIn(t *testing.T, version, folder string) invocation {
	t.Helper()
	t.Parallel()
	formats := inRepository("e2e/testdata/formats")
	in := invocation{dir: t.TempDir(), env: []string{
		"CODEINFRA_PLUGIN_DIR=" + binaries, "CODEINFRA_CACHE_DIR=" + t.TempDir(),
		"CODEINFRA_KEY_FILE=" + filepath.Join(formats, "v1/age.key"), "CODEINFRA_KEY_PASSWORD=made-up",
	}}
	if err := os.CopyFS(in.dir, os.DirFS(filepath.Join(formats, version, folder))); err != nil {
		t.Fatal(err)
	}
	return in
}

// storedStack has its states in place, and no lock, which pins one build of the demo provider.
func storedStack(t *testing.T) invocation {
	t.Helper()
	return storedStackIn(t, "v1")
}

func storedStackIn(t *testing.T, version string) invocation {
	t.Helper()
	in := storedIn(t, version, "stack")
	err := os.Rename(filepath.Join(in.dir, "states"), filepath.Join(in.dir, ".codeinfra"))
	if err := errors.Join(err, os.RemoveAll(filepath.Join(in.dir, "Codeinfra.lock"))); err != nil {
		t.Fatal(err)
	}
	return in
}

// says runs a command line, and requires an exit status and texts in its output.
func (in invocation) says(t *testing.T, line string, status int, texts ...string) outcome {
	t.Helper()
	got := in.run(t, strings.Fields(line)...)
	if got.status != status {
		t.Fatalf("%s: expected status %d, got %+v", line, status, got)
	}
	for _, text := range texts {
		if !strings.Contains(got.stdout+got.stderr, text) {
			t.Errorf("%s: expected %q, got %+v", line, text, got)
		}
	}
	return got
}

// holdsAll says whether later has all of earlier. Its objects may have further fields.
func holdsAll(later, earlier any) bool {
	switch earlier := earlier.(type) {
	case map[string]any:
		fields, same := later.(map[string]any)
		for name, value := range earlier {
			same = same && holdsAll(fields[name], value)
		}
		return same
	case []any:
		items, same := later.([]any)
		same = same && len(items) == len(earlier)
		for i, item := range earlier {
			same = same && holdsAll(items[i], item)
		}
		return same
	}
	return reflect.DeepEqual(later, earlier)
}

func (in invocation) printsWhole(t *testing.T, line, file string) {
	t.Helper()
	var printed, kept any
	got := in.says(t, line, 0).stdout
	if json.Unmarshal([]byte(got), &printed) != nil || json.Unmarshal(read(t, filepath.Join(in.dir, file)), &kept) != nil ||
		!holdsAll(printed, kept) {
		t.Errorf("%s does not give all of %s:\n%s", line, file, got)
	}
}

func TestStoredPolicyFilesOpen(t *testing.T) {
	in := stored(t, "policy")
	in.says(t, "policy check plan.json --waivers waivers.yaml", 0, "2 waived, 1 pass", "holds no data (storage, until 2104-02-12)",
		"to be retired (web, until 2104-02-12)")
	in.says(t, "policy test acme", 0, "5 of 5")
	in.printsWhole(t, "policy report report.json --format json", "report.json")
	in.says(t, "policy verify-attestation verdict.json plan.json --key signer.pub", 0, "the verdict is allowed", "2 waived")
	in.says(t, "policy check plan.json --waivers waivers.yaml --attest new.json --key signer.key", 0)
	in.says(t, "policy verify-attestation new.json plan.json --key signer.pub", 0)
	// The cache is empty, so the error names what the lock pins.
	in.says(t, "policy list --offline --policy-set locked/policyset.yaml", 2,
		"sha256:7cf73b5778ec58cae0e61e6e68c78da629d998c2ee04d71f68c6a601fc5b49a0")
}

func TestStoredStacksOpen(t *testing.T) {
	in := storedStack(t)
	migrate := strings.NewReplacer(`"version": 1`, `"version": 2`, "[\n        \"a\"\n", `["demo_item.a"`)
	for _, stack := range []string{"plain", "secret"} {
		write(t, in.dir, "migrated.json", migrate.Replace(string(read(t, filepath.Join(in.dir, ".codeinfra", stack+".state.json")))))
		in.printsWhole(t, "state export --stack "+stack, "migrated.json")
	}
	in.says(t, "state show demo_item.a --stack plain", 0, `"plain"`, `"web"`)
	in.says(t, "output --show-secrets --stack secret", 0, `word = "hunter-two"`)
	in.says(t, "state list --stack crashed", 0, "demo_item.a\ndemo_item.b (create in flight)")
	// Nothing changes only if the state and the configuration both give the secret.
	if got := in.says(t, "preview --refresh=false --stack secret --format json", 0); strings.Contains(got.stdout, `"update"`) {
		t.Error(got.stdout)
	}
	in.says(t, "up --plan saved.json --stack planned", 0)
	in.says(t, "output --stack planned", 0, `word = "saved"`)
}

func TestStoredStacksWithComponentsOpen(t *testing.T) {
	in := storedStackIn(t, "v2")
	in.printsWhole(t, "state export --stack plain", ".codeinfra/plain.state.json")
	in.says(t, "state list --stack crashed", 0, `module.m["x"].demo_item.b (create in flight)`)
	pack := packOf(t, "kind: module", `deny contains {"message": upper(input.properties.arguments.word), "path": "arguments.word"}`)
	in.says(t, "policy check saved.json --pack "+pack, 1, "module.m", "SAVED", "Codeinfra.yaml:14")
	in.says(t, "up --plan saved.json --stack planned", 0)
	in.says(t, "output --stack planned", 0, `word = "saved"`)
}

func TestAStoredProviderLockOpens(t *testing.T) {
	in := stored(t, "stack")
	if err := os.Chmod(write(t, in.dir, "other/terraform-provider-demo", "another build"), 0o700); err != nil {
		t.Fatal(err)
	}
	in.says(t, "providers --plugin-dir other", 2, "h1:Q5Ob1ZU4z9SieGcoGzIA4IYFQlSKqPGONZI71ocHmFE=")
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"BOM and CRLF":     func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"no final newline": strings.TrimSpace,
		"UTF-16":           func(ascii string) string { return "\xff\xfe" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00" },
	} {
		t.Run(name, func(t *testing.T) {
			in := stored(t, "policy")
			commands := []string{"policy check plan.json --waivers waivers.yaml", "policy report report.json", "policy test acme"}
			var clean []string
			for _, line := range commands {
				clean = append(clean, in.says(t, line, 0).stdout)
			}
			for _, file := range []string{
				"plan.json", "policyset.yaml", "waivers.yaml", "report.json", "acme/CodeinfraPolicy.yaml", "acme/ebs_volume_test.yaml",
			} {
				write(t, in.dir, file, save(string(read(t, filepath.Join(in.dir, file)))))
			}
			for i, line := range commands {
				in.says(t, line, 0, clean[i])
			}
		})
	}
}
