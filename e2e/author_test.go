package e2e

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"go.yaml.in/yaml/v3"
)

func (o outcome) shows(t *testing.T, status int, parts ...string) {
	t.Helper()
	if o.status != status {
		t.Errorf("exit status %d, expected %d:\n%s%s", o.status, status, o.stdout, o.stderr)
	}
	for _, part := range parts {
		if !strings.Contains(o.stdout+o.stderr, part) {
			t.Errorf("%q is not in:\n%s%s", part, o.stdout, o.stderr)
		}
	}
}

func TestANewPackWorks(t *testing.T) {
	for _, runtime := range []string{"rego", "go"} {
		t.Run(runtime, func(t *testing.T) {
			t.Parallel()
			in := invocation{
				dir: t.TempDir(), env: []string{
					"CODEINFRA_CACHE_DIR=" + t.TempDir(), sameGoFlags(), "CODEINFRA_SDK=" + inRepository("."),
				},
			}
			in.run(t, "policy", "new", "acme", "--runtime", runtime).shows(t, 0, "codeinfra policy test acme")
			in.run(t, "policy", "test", "acme", "--strict", "--min-coverage", "100").shows(t, 0, "Passed")
			in.run(t, "policy", "lint", "acme").shows(t, 0)
			in.run(t, "policy", "test", "acme", "--run", "largest", "--min-coverage", "50").shows(t, 1, "below the minimum of 50%")
			in.run(t, "policy", "check", shop("create.plan.json"), "--pack", "acme", "--trace", "ebs-volume").shows(t, 1,
				"on aws_ebs_volume.scratch: fail", "fail: volume is not encrypted (encrypted = false)", "read: encrypted is not known yet",
				"on aws_ebs_volume.data: pass")

			manifest := filepath.Join(in.dir, "acme", "CodeinfraPolicy.yaml")
			if err := os.Remove(manifest); err != nil {
				t.Fatal(err)
			}
			in.run(t, "policy", "new", "acme", "--runtime", runtime).shows(t, 2, "nothing was written")
			if _, err := os.Stat(manifest); err == nil {
				t.Error("it wrote a part of the pack")
			}
		})
	}
	invocation{}.run(t, "policy", "new", "../up").shows(t, 2, "cannot be the name")
	invocation{env: []string{"CODEINFRA_SDK=."}}.run(t, "policy", "new", "acme", "--runtime", "go").shows(t, 2, "not a checkout")
}

func TestPolicyTestReports(t *testing.T) {
	t.Parallel()
	in := invocation{dir: packOf(t, "", `deny contains "\u001b[2J<a>" if input.properties.bad`)}
	run := func(status int, junit string, arguments ...string) outcome {
		t.Helper()
		got := in.run(t, append([]string{"policy", "test", "--output", "json=.tests.json", "--output", "junit=tests.xml"}, arguments...)...)
		got.shows(t, status)
		validate(t, "test-report", read(t, filepath.Join(in.dir, ".tests.json")))
		text := read(t, filepath.Join(in.dir, "tests.xml"))
		if err := xml.Unmarshal(text, new(struct{})); err != nil || !strings.Contains(string(text), junit) ||
			strings.Contains(got.stdout, "\x1b") {
			t.Errorf("%v in %s%q", err, text, got.stdout)
		}
		return got
	}
	run(2, `tests="1" failures="0" errors="1"`).shows(t, 2, "has no tests")
	write(t, in.dir, "p_test.yaml", "cases: [{name: good, resource: {type: x}, expect: pass}]")
	run(0, `tests="1" failures="0" errors="0"`, "--coverage").shows(t, 0, "warning: no test makes p fail", "p.rego  not covered: 4")
	run(1, `tests="2" failures="1" errors="0"`, "--strict").shows(t, 1, "FAIL no test makes p fail")
	run(2, `errors="1"`, "--run", "nothing").shows(t, 2, "no test of pack test matches")
	write(t, in.dir, "p_test.yaml", "cases: [{name: bad, resource: {type: x, properties: {bad: true}}, expect: pass}]")
	run(1, `<failure message="expected pass, got fail">`).shows(t, 1, "FAIL p_test.yaml:1: bad")
}

func TestCasesFitTheirSchema(t *testing.T) {
	t.Parallel()
	schema := jsonschema.MustCompile(inRepository("schemas/cases.v1.schema.json"))
	files, _ := filepath.Glob(inRepository("[pe]*/*/*_test.yaml")) // a valid pattern
	for _, file := range append(files, inRepository("cmd/internal/scaffold/templates/common/ebs_volume_test.yaml.tmpl")) {
		var document any
		err := yaml.Unmarshal(read(t, file), &document)
		if err == nil {
			text, _ := json.Marshal(document) // without text, decoding fails
			err = json.Unmarshal(text, &document)
		}
		if err == nil {
			err = schema.Validate(document)
		}
		if err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestATraceChangesNothing(t *testing.T) {
	t.Parallel()
	check := []string{"policy", "check", shop("create.plan.json"), "--source", shop("v1"), "--format", "json"}
	plain, traced := invocation{}.run(t, check...), check
	for _, policy := range judge(t, shop("create.plan.json")).Packs[0].Policies {
		traced = append(traced, "--trace", "aws/"+policy.Name)
	}
	got := invocation{}.run(t, traced...)
	got.shows(t, plain.status, "trace aws/rds-encrypted on aws_db_instance.analytics: fail")
	if got.stdout != plain.stdout {
		t.Error("the report differs")
	}
	for _, internal := range []string{"__local", "__guarded", "guard:", "guarded:", "7f3a9c1e", "broke off", "did not finish"} {
		if at := strings.Index(got.stderr, internal); at >= 0 {
			t.Errorf("the trace shows %.300s", got.stderr[max(at-100, 0):])
		}
	}
	invocation{}.run(t, append(check, "--trace", "rds-encrypte")...).shows(t, 2, `did you mean "rds-encrypted"?`)
	invocation{}.run(t, append(check, "--trace-address", "*")...).shows(t, 2, "needs --trace")
}

func TestATraceSpeaksOfTheSource(t *testing.T) {
	t.Parallel()
	pack := packOf(t, "", `deny contains "a" if {
	input.type == "aws_ebs_volume"
	large(input.properties.size)
}
deny contains "b" if not input.properties.encrypted
deny contains "c" if input.properties.colour
large(size) if size * 2 > 100`)
	trace := func(arguments ...string) outcome {
		return invocation{}.run(t, append([]string{
			"policy", "check", shop("create.plan.json"), "--pack", pack, "--trace", "p",
		}, arguments...)...)
	}
	got := trace("--trace-address", "aws_ebs_volume.l*")
	expectLines(t, lines(strings.ReplaceAll(got.stderr, pack+"/", "")), lines(`
		trace test/p on aws_ebs_volume.late: undecided
		| p.rego:4 deny stopped at line 6: large(input.properties.size)
		|     input.type = "aws_ebs_volume"
		|     input.properties.size = 10
		|   p.rego:10 large stopped at line 10: size * 2 > 100
		|       size = 10
		|       size * 2 = 20
		| p.rego:8 deny stopped at line 8: not input.properties.encrypted
		|     PENDING encrypted
		| p.rego:9 deny stopped at line 9: input.properties.colour
		|     input.properties.colour is absent
		read: encrypted is not known yet (it waits for terraform_data.late.output.encrypted)`))
	if got = trace(); strings.Count(got.stderr, "trace test/p on") != 20 {
		t.Errorf("it is not bounded: %s", got.stderr)
	}
	got.shows(t, 1, "p.rego:8 deny held", "more are not shown")
}

func TestATraceShowsNoSecret(t *testing.T) {
	t.Parallel()
	plan := write(t, t.TempDir(), "plan.json",
		`{"format_version": "1.2", "resource_changes": [{"mode": "managed", "type": "t", "name": "n", "address": "t.n",
		"change": {"actions": ["create"], "after_sensitive": {"text": true, "pin": true, "map": true, "flag": true, "json": true},
			"after": {
			"text": "`+canary+`", "pin": 731942, "map": {"7f3a9c1e-key": "v"}, "flag": true, "json": "{\"7f3a9c1e\": 731943}",
			"password": "unmarked-7f3a9c1e", "table": {"`+canary+`": "found-7f3a9c1e"}, "open": "shown\u001b[2J"}}}]}`)
	for _, rules := range []string{
		`is_null(p.text)`, `is_null(p.pin)`, `is_null(p.map)`, `is_null(p.flag)`, `is_null(p.password)`, `is_null(upper(p.password))`,
		`is_null(upper(p.text))`, `is_null(base64.encode(p.text))`, `is_null(substring(p.text, 10, 8))`, `is_null(split(p.text, "-"))`,
		`is_null(count(p.text))`, `is_null(p.pin + 1)`, `is_null(json.unmarshal(p.json))`, `is_null(p.table[p.text])`,
		`is_null(sprintf("%v", [p.flag]))`, `is_null(object.keys(p.map))`, "some key, _ in p.map\nis_null(key)", `to_number(p.text)`,
		`p.text != "` + canary + `"`, `lower(p.text) != "` + strings.ToLower(canary) + `"`,
	} {
		pack := packOf(t, "", "deny contains \"x\" if {\np := input.properties\np.open\n"+rules+"\n}")
		got := invocation{}.run(t, "policy", "check", plan, "--pack", pack, "--trace", "p")
		trace := strings.ToLower(strings.ReplaceAll(got.stderr, pack, ""))
		for _, form := range []string{"7f3a9c1e", "7319", "= 23", "q2fuyxj5", "true", "\x1b"} {
			if strings.Contains(trace, form) {
				t.Errorf("%s shows %q:\n%s", rules, form, got.stderr)
			}
		}
		if !strings.Contains(trace, "(sensitive)") || !strings.Contains(trace, `p.open = "shown`) {
			t.Errorf("%s does not show its values:\n%s", rules, got.stderr)
		}
	}
}
