package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// edited returns a JSON document after a change, with its keys sorted and indented.
func edited(t *testing.T, document []byte, change func(map[string]any)) []byte {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	var decoded map[string]any
	if err := decoder.Decode(&decoded); err != nil {
		t.Fatal(err)
	}
	change(decoded)
	encoded, err := json.MarshalIndent(decoded, "", "    ")
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestInputAsCIMakesIt(t *testing.T) {
	for _, name := range []string{"change.plan.json", "state.json", "terraform.tfstate"} {
		clean := read(t, shop(name))
		want := invocation{stdin: clean}.judge(t, "-")
		pretty := edited(t, clean, func(map[string]any) {})
		crlf := bytes.ReplaceAll(pretty, []byte("\n"), []byte("\r\n"))
		wrapped := fmt.Appendf(nil,
			"[command]/opt/hostedtoolcache/terraform-bin show -json plan\r\n%s\r\n::debug::Terraform exited with code 0.\r\n"+
				"::debug::stdout: %s%%0A\n::debug::stderr: \n::set-output name=exitcode::0", crlf,
			bytes.ReplaceAll(clean, []byte("\n"), []byte("%0A")))
		inUTF16 := func(order unicode.Endianness, text []byte) []byte {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(text)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
		for variant, content := range map[string][]byte{
			"clean": clean, "BOM": append([]byte("\ufeff"), clean...), "reordered": pretty, "CRLF": crlf, "wrapped": wrapped,
			"UTF-16LE": inUTF16(unicode.LittleEndian, wrapped), "UTF-16BE": inUTF16(unicode.BigEndian, clean),
		} {
			got := judge(t, write(t, t.TempDir(), "my plan (1).tf.txt", string(content)))
			if (got.Input.Digest == want.Input.Digest) != (variant == "clean") {
				t.Errorf("%s, %s: the digest is not that of the bytes", name, variant)
			}
			got.Input.File = want.Input.File
			if got.Input.Digest, got.Input.RepositoryPath = want.Input.Digest, want.Input.RepositoryPath; !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s: the report differs from the clean file's", name, variant)
			}
		}
	}
}

func TestInputThatCannotBeChecked(t *testing.T) {
	plan := string(read(t, shop("create.plan.json")))
	replaced := func(old, replacement string) string { return strings.Replace(plan, old, replacement, 1) }
	for _, c := range []struct{ input, want string }{
		{"", "is empty; run `tofu plan -out"},
		{"\ufeff \r\n::debug::exitcode: 1\n", "is empty"},
		{plan[:len(plan)/2], "truncated"},
		{plan[:strings.Index(plan, canary)+10], "truncated"},
		{strings.TrimSuffix(strings.TrimSpace(plan), "}"), "truncated"},
		{replaced(canary, canary+"\x01"), "invalid at byte"},
		{replaced(canary, "\xff"), "not valid UTF-8"},
		{
			`{"@level":"info","@message":"OpenTofu 1.11.5","type":"version"}` + "\n" + `{"@level":"info"}`,
			"log of `plan -json`, which has no resource values; run `tofu plan -out",
		},
		{"\nOpenTofu used the selected providers to generate the following execution\nplan.", "human-readable"},
		{"\x1b[0m\x1b[1m\x1b[32mNo changes.\x1b[0m", "human-readable"},
		{string(read(t, shop("v1/storage.tf"))), "this is HCL"},
		{`{"resource":{"aws_vpc":{}}}`, "configuration in JSON syntax"},
		{`{}`, "not a Terraform or OpenTofu plan"},
		{`[{"format_version":"1.2"}]`, "not a Terraform or OpenTofu plan"},
		{`{"format_version":"1.0","valid":true,"diagnostics":[]}`, "not a Terraform or OpenTofu plan"},
		{`{"format_version":"1.0","provider_schemas":{}}`, "not a Terraform or OpenTofu plan"},
		{`{"name":"app","version":"1.0.0","values":[1],"variables":3}`, "this is JSON, but not a"},
		{`{"format_version":"1.2","resource_changes":{}}`, "/resource_changes has the wrong type"},
		{`{"format_version":"1.2","resource_changes":[null]}`, "is null"},
		{`{"serial":1,"version":4,"encrypted_data":"x"}`, "encrypted"},
		{`{"version":3,"serial":1,"modules":[]}`, "version 3 is not supported"},
		{plan + plan, "two JSON documents"},
		{plan + "Error: out of memory", "other text follows"},
		{"Warning: something\n" + plan, "other text comes before"},
		{replaced(`"output_changes"`, `"resource_changes":[],"output_changes"`), `"resource_changes" occurs twice`},
		{replaced(`"errored":false`, `"errored":true`), "marked errored"},
		{replaced(`"actions":["create"]`, `"actions":["transmute"]`), `unknown action ["transmute"]`},
		{replaced(`"after":{`, `"afterwards":{`), "change.after is not an object"},
		{replaced(`"format_version":"1.2"`, `"format_version":"2.0"`), `format_version "2.0" is not supported`},
		{replaced(`"before":null`, `"before":`+strings.Repeat("[", 20_000)), "depth limit of 10000"},
		{string(read(t, shop("create.tfplan"))), "neither tofu nor terraform is on PATH; run `tofu init`"},
		{string(read(t, shop("create.tfplan"))[:5000]), "truncated or damaged binary plan"},
		{string(read(t, shop("v1/lambda.zip"))), "a zip archive, but not a plan"},
	} {
		got := invocation{stdin: []byte(c.input), env: []string{"PATH="}}.run(t, "policy", "check", "-")
		if got.status != 2 || got.stdout != "" || !strings.Contains(got.stderr, c.want) || strings.Contains(got.stderr, canary[:8]) {
			t.Errorf("%.60q: expected %q, got %+v", c.input, c.want, got)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	huge := write(t, t.TempDir(), "huge.json", "{")
	if err := os.Truncate(huge, 1<<30+1); err != nil {
		t.Fatal(err)
	}
	fromStdin := invocation{stdin: read(t, shop("create.plan.json"))}
	for _, arguments := range [][]string{{huge}, {"-", "--max-input-size", "100KiB"}} {
		if r := fromStdin.check(t, arguments...); len(r.Errors) != 1 || r.Errors[0].Code != "limit" {
			t.Errorf("%v: got %v", arguments, r.Errors)
		}
	}
	fromStdin.judge(t, "-", "--max-input-size", fmt.Sprint(len(fromStdin.stdin)))
}

func TestEveryFormOfAStateAgrees(t *testing.T) {
	pack := packOf(t, "", `deny contains json.marshal([input.provider.source, input.properties])`)
	shown, raw := judge(t, shop("state.json"), "--pack", pack), judge(t, shop("terraform.tfstate"), "--pack", pack)
	if len(raw.Findings) != 69 || !reflect.DeepEqual(shown.Findings, raw.Findings) {
		t.Errorf("`show -json` gives %d findings, and the state file %d others", len(shown.Findings), len(raw.Findings))
	}
}

func TestTerraform012(t *testing.T) {
	pack := packOf(t, "types: [aws_db_instance]",
		`deny contains sprintf("%s %s %v", [input.provider.name, input.provider.alias, input.properties])`)
	for name, want := range map[string]string{
		"plan.json":  `module.db.aws_db_instance.main[0]: aws west {"kms_key_id": "(known after apply)", "password": "(sensitive)"}`,
		"state.json": `module.db.aws_db_instance.main[0]: aws west {"password": "(sensitive)"}`,
		"raw.json":   `module.db.aws_db_instance.main[0]: aws west {"password": "(sensitive)"}`,
	} {
		r := judge(t, inRepository("e2e/testdata/format-0.1/"+name), "--pack", pack)
		if len(r.Findings) != 1 || r.Findings[0].Address+": "+r.Findings[0].Message != want {
			t.Errorf("%s: got %+v", name, r.Findings)
		}
	}
}
