package e2e

import (
	"encoding/base64"
	"strings"
	"testing"
)

// canary is the shop's database password.
const canary = "Canary-Pw-7f3a9c1e-FAKE"

func TestTheCanaryIsInNoOutput(t *testing.T) {
	const all = "actions: [create, update, replace, delete, no-op, read, import, forget]"
	packs := []string{
		"builtin:aws",
		packOf(t, all, `deny contains sprintf("%v", [input])
			deny contains json.marshal(input)
			deny contains yaml.marshal(input.properties)`),
		packOf(t, all+", kind: stack", `deny contains sprintf("%v", [input])`),
		packOf(t, all, `deny contains {"message": urlquery.encode(p), "path": ["tags", p]} if p := input.properties.password
			deny contains base64.encode(input.properties.password)
			deny contains {"message": "environment", "path": "environment"}
			remediate contains {"op": "add", "path": concat("", ["/tags/", p]), "value": {p: [lower(p)]}} if {
				p := input.properties.password
			}`),
		packOf(t, all, `deny contains "no" if to_number(input.properties.password)`),
	}
	forms := []string{"7f3a9c1e", base64.StdEncoding.EncodeToString([]byte(canary))[:16]}
	for _, input := range [][]string{
		{shop("create.plan.json"), "--source", shop("v1")}, {shop("change.plan.json")}, {shop("destroy.plan.json")}, {shop("state.json")},
		{shop("terraform.tfstate")},
	} {
		for i, pack := range packs {
			dir := t.TempDir()
			got := invocation{dir: dir}.run(t,
				append([]string{"policy", "check", "--pack", pack, "--verbose", "--output", "json=report.json"}, input...)...)
			output := got.stdout + got.stderr + string(read(t, dir+"/report.json"))
			for _, form := range forms {
				if at := strings.Index(output, form); at >= 0 {
					t.Errorf("pack %d on %s shows %.200s", i, input[0], output[max(at-100, 0):])
				}
			}
			if i > 0 && !strings.Contains(output, "(sensitive)") && !strings.Contains(output, "failed on a secret value") {
				t.Errorf("pack %d on %s did not get to print the password: %.300s", i, input[0], output)
			}
		}
	}
}

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	const hostile = `\u001b[2J\r\n::error::\u009b\u202e\u007f`
	plan := `{"format_version":"1.2","resource_changes":[{"mode":"managed","type":"t","name":"n","index":"` + hostile + `",
		"address":"t.n[\"` + hostile + `\"]","change":{"actions":["create"],"after":{"` + hostile + `":"` + hostile + `"}}}]}`
	pack := packOf(t, "", `deny contains {"message": v, "path": [k]} if some k, v in input.properties
		remediate contains {"op": "add", "path": "/a", "value": input.address}`)
	for _, arguments := range [][]string{{"-", "--pack", pack}, {"-", "--pack", pack, "--format", "json"}, {"-"}, {"\x1b[2J\n::error::"}} {
		got := invocation{stdin: []byte(plan)}.run(t, append([]string{"policy", "check"}, arguments...)...)
		output := got.stdout + got.stderr
		if strings.ContainsAny(output, "\x1b\r\u009b\u202e\u007f") || strings.Contains(output, "\n::") || !strings.Contains(output, "[2J") {
			t.Errorf("%q printed %q", arguments, output)
		}
	}
}

func TestAFindingDoesNotPublishAnUnmarkedPassword(t *testing.T) {
	const variables = `{"variables":{"DB_PASSWORD":"` + canary + `"}}`
	dir := t.TempDir()
	write(t, dir, "main.tf", "resource \"aws_lambda_function\" \"f\" {\n  environment = ["+variables+"]\n}\n")
	write(t, dir, "plan.json", `{"format_version":"1.2",
		"resource_changes":[{"mode":"managed","type":"aws_lambda_function","name":"f","change":{"actions":["create"],
			"after":{"environment":[`+variables+`]}}}],
		"configuration":{"root_module":{"resources":[
			{"mode":"managed","type":"aws_lambda_function","name":"f","expressions":{"environment":{"constant_value":[`+variables+
		`]}}}]}}}`)
	got := invocation{dir: dir}.run(t, "policy", "check", "plan.json")
	if strings.Contains(got.stdout, canary) || !strings.Contains(got.stdout, `"DB_PASSWORD":"(sensitive)"`) {
		t.Errorf("got %s", got.stdout)
	}
}
