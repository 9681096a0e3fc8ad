package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestLifecycleOnBothProtocols(t *testing.T) {
	for _, protocol := range []string{"5", "6"} {
		t.Run(protocol, func(t *testing.T) {
			s := newDemoStack(t)
			s.env = append(s.env, "DEMO_PROTOCOL="+protocol)
			s.declare(`a: value: one, rule: [{port: 443}, {port: 22, cidr: x}]`, `b: parent: "${a.id}"`)
			s.expectSteps(s.expect("preview", 0, ""), "a create", "b create")
			s.expect("up", 0, "create a, create b")
			s.expectSettled()

			s.edit("one", "two")
			if diff := fmt.Sprint(s.expect("preview", 0, "").Changes[0].Diff); diff != `[{value "one" "two"}]` {
				t.Errorf("the diff is %s", diff)
			}
			s.expect("up", 0, "update a")

			s.edit("name: a", "name: a2")
			s.expect("up", 0, "delete a, create a2, update b")
			s.expect("up --replace a", 0, "delete a2, create a2, update b")
			s.expectSettled()

			drifted := s.objects()["a2"].file
			write(t, filepath.Dir(drifted), filepath.Base(drifted), strings.Replace(string(read(t, drifted)), "two", "edited", 1))
			if err := os.Remove(s.objects()["b"].file); err != nil {
				t.Fatal(err)
			}
			s.expectSteps(s.expect("preview --refresh=false", 0, ""))
			if r := s.expect("refresh", 0, ""); len(r.Drift) != 2 {
				t.Errorf("the drift is %v", r.Drift)
			}
			s.expectSteps(s.expect("preview --refresh=false", 0, ""), "a update", "b create")
			s.expect("up", 0, "update a2, create b")
			s.expect("destroy", 0, "delete b, delete a2")
			s.expect("destroy", 0, "")
		})
	}
}

func TestOptions(t *testing.T) {
	s := newDemoStack(t)
	s.declare(`safe: | options: {protect: true}`, `kept: | options: {retainOnDelete: true}`, `owner:`,
		`rider: | options: {deletedWith: owner}`,
		`lax: value: a, tags: {x: a, y: a} | options: {ignoreChanges: [value, tags.x]}`,
		`strict: tags: {x: a} | options: {replaceOnChanges: ["tags.*"], deleteBeforeReplace: false}`, `old:`)
	s.expect("up", 0, "create safe + create kept + create owner + create rider + create lax + create strict + create old")
	s.expectError("destroy", "demo_item.safe: it is protected")
	s.expectError("up --replace safe", "it is protected")

	s.declare(`safe: | options: {protect: false}`, `lax: value: b, tags: {x: b, y: b} | options: {ignoreChanges: [value, tags.x]}`,
		`strict: tags: {x: b} | options: {replaceOnChanges: ["tags.*"], deleteBeforeReplace: false}`,
		`new: name: old | options: {aliases: [old]}`)
	s.expectSteps(s.expect("up", 0, "update lax + create strict, delete strict + delete owner"),
		"kept forget done", "owner delete done", "rider delete done", "lax update done", "strict replace done", "new no-op done")
	if lax := s.objects()["lax"]; fmt.Sprint(lax.Value, lax.Tags) != "amap[x:a y:b]" {
		t.Errorf("got %+v", lax)
	}
	s.expectSettled()

	s.edit("ignoreChanges: [value, tags.x]", `ignoreChanges: ["*"]`)
	s.edit("y: b", "y: c")
	s.expectSettled()
	s.edit(`["*"]`, "[valeu]")
	s.expectError("preview", `did you mean "value"?`)

	// An object that was left running can be adopted again, and an evident rename is offered as a move.
	s.declare(`back: name: kept, value: v | options: {import: `+s.objects()["kept"].ID+`}`, `renamed: name: safe`)
	s.expectError("up --target renamed --target safe", "aliases: [safe]")
	r := s.expect("up --target back --target renamed --target safe --replace renamed --parallel 1", 0,
		"update kept + delete safe + create safe")
	if back := r.Changes[0]; !back.Importing || back.Action != "update" {
		t.Errorf("an import with an update is reported as %+v", back)
	}
	if _, exists := s.objects()["safe"]; !exists {
		t.Error("deleting the old object has taken the new one")
	}
}

func TestInstancesDataSourcesAndTargets(t *testing.T) {
	s := newDemoStack(t)
	s.declare(`a: name: "a${count.index}", value: v | count: 2`,
		`b: name: "b-${each.key}", value: "${found.value}" | forEach: [x]`, `other:`)
	s.edit("resources:", "data:\n  found: {type: demo_lookup, properties: {name: \"${a[1].name}\"}}\n"+
		"outputs: {value: \"${b.x.value}\"}\nresources:")
	s.expectError("up --target otehr", "names no resource")
	s.expect("up --target demo_item.a[0]", 0, "create a0")
	s.expectSteps(s.expect("up --target b", 0, "create a1, read-data a1, create b-x"), "a[1] create done",
		"data.demo_lookup.found read done", `b["x"] create done`)
	if r := s.expect("up", 0, "read-data a1, create other"); fmt.Sprint(*r.Outputs[0].Value) != `"v"` {
		t.Errorf("the outputs are %v", r.Outputs)
	}
	s.expectSteps(s.expect("preview", 0, "read-data a1"))
	s.expect("destroy --target a", 0, "delete b-x, delete a0 + delete a1")
}

func TestProviderFailures(t *testing.T) {
	s := newDemoStack(t)
	s.declare(`a: fail: partial`, `b: parent: "${a.id}"`, `c: fail: create`, `d:`)
	s.expectSteps(s.expect("up", 2, "create a + create c + create d"), "a create failed", "b create skipped",
		"c create failed", "d create done")
	s.declare(`a:`, `d: fail: lie, value: v`)
	if r := s.expect("up --parallel 1", 2,
		"delete a + create a + update d"); !strings.Contains(fmt.Sprint(r.Errors), "demo_item.d: value") {
		t.Errorf("a result that contradicts the plan gives %v", r.Errors)
	}
	s.declare(`a:`, `d:`, `e: fail: hang | options: {customTimeouts: {create: 50ms}, dependsOn: [d]}`)
	s.expect("up", 2, "update d, create e")
	s.expectError("up", "create of demo_item.e in flight")
}

func TestSavedPlans(t *testing.T) {
	s := newDemoStack(t)
	s.declare(`a: outcome: bad`, `b: value: "${a.result}"`, `c: public: true`)
	s.expect("preview --out plan.json", 0, "")
	pack := packOf(t, "", `deny contains "no" if input.properties.value == "bad"`+"\n"+`deny contains "no" if input.properties.public`)
	expectLines(t, verdicts(s.judge(t, "plan.json", "--pack", pack)), lines("p demo_item.b undecided\np demo_item.c fail"))
	s.expect("up --plan plan.json --pack "+pack, 1, "")

	write(t, s.dir, "altered.json", strings.Replace(string(read(t, filepath.Join(s.dir, "plan.json"))), "true", "false", 1))
	s.expectError("up --plan altered.json", "altered")
	s.expectError("up --plan plan.json --stack prod", "stale")
	s.expectError("preview --out Codeinfra.yaml", "would overwrite")
	s.edit("public: true", "public: false")
	s.expectError("up --plan plan.json", "the program or its configuration has changed")
	s.edit("public: false", "public: true")
	s.expect("up --plan plan.json", 0, "create a + create b + create c")
	s.expectError("up --plan plan.json", "the state has changed")
}

func TestEngineSecrets(t *testing.T) {
	s := newDemoStack(t)
	s.declare(`a: password: "${config.password}", password_wo: "${config.password}", outcome: "x-${config.password}"`,
		`b: value: "${a.result}", fail: update`)
	s.edit("resources:", "config:\n  password: {type: string, secret: true}\noutputs: {url: \"db://${b.value}\"}\nresources:")
	s.enforce("level: advisory", `deny contains sprintf("%v", [input])`)
	s.env = append(s.env, "CODEINFRA_CONFIG_password="+canary)

	withoutKey := *s
	withoutKey.env = append(withoutKey.env[:len(s.env):len(s.env)], "CODEINFRA_KEY_FILE=")
	withoutKey.expectError("up", "CODEINFRA_PASSPHRASE")

	var seen string
	for _, command := range []string{
		"preview --out plan.json", "up --yes --output json=report.json", "preview", "state show demo_item.b", "state export", "output",
	} {
		got := s.run(t, strings.Fields(command)...)
		if seen += got.stdout + got.stderr; got.status != 0 {
			t.Fatalf("%s: %+v", command, got)
		}
	}
	files, _ := filepath.Glob(filepath.Join(s.dir, ".codeinfra", "*"))
	for _, file := range append(files, filepath.Join(s.dir, "plan.json"), filepath.Join(s.dir, "report.json")) {
		content, _ := os.ReadFile(file) // Some are folders.
		seen += string(content)
	}
	if at := strings.Index(seen, canary); at >= 0 || s.objects()["b"].Value != "x-"+canary {
		t.Errorf("the provider has %+v, and the output %.200s", s.objects()["b"], seen[max(at-100, 0):])
	}
}

func TestTheEngineExample(t *testing.T) {
	s := newDemoStack(t)
	if err := os.CopyFS(s.dir, os.DirFS(inRepository("examples/engine"))); err != nil {
		t.Fatal(err)
	}
	if got := s.run(t, "up"); got.status != 2 || !strings.Contains(got.stderr, "--yes") {
		t.Errorf("without approval: %+v", got)
	}
	s.expect("up --config range=0.0.0.0/0", 1, "create gateway")
	s.expect("up", 0, "update gateway, create server-0 + create server-1")
	s.expectSettled()
}

func TestSeveralInstancesOfOneProvider(t *testing.T) {
	s := newDemoStack(t)
	s.declare(`seed: outcome: west`, `far: value: "${seed.id}" | options: {provider: other}`)
	s.edit("resources:", `  other: {source: codeinfra.test/codeinfra/demo, config: {dir: cloud, region: "${seed.result}"}}`+
		"\noutputs: {region: \"${far.region}\"}\nresources:")
	s.enforce("kind: provider", `deny contains "no" if input.properties.config.region == "north"`)
	expectLines(t, verdicts(s.expect("preview", 0, "")), []string{"p provider.other undecided"})
	if r := s.expect("up", 0, "create seed, create far"); fmt.Sprint(*r.Outputs[0].Value) != `"west"` {
		t.Errorf("the outputs are %v", r.Outputs)
	}
	s.expectSettled()

	// A region that turns out forbidden never reaches the provider.
	s.edit("outcome: west", "outcome: north")
	s.edit(`value: "${seed.id}"`, "value: changed")
	s.expect("up", 1, "update seed")
	s.enforce("", noBadValue)
	s.edit("options: {provider: other}", "")
	s.expect("up", 0, "delete far, create far")
	s.expect("destroy", 0, "delete seed + delete far")
}

func TestAResourceThatChangesItsProviderWaitsForTheFormerOnesConfiguration(t *testing.T) {
	for _, test := range []struct {
		name, declared, calls string
		isGone                bool
	}{
		{name: "its own name", declared: "far:", calls: "delete far, create far"},
		{name: "an alias", declared: "near: name: far | options: {aliases: [far]}", calls: "delete far, create far"},
		{name: "an object that only a read shows to be gone", declared: "far:", calls: "create far", isGone: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newDemoStack(t)
			// The chain makes the region known long after a resource that waits for nothing would have started.
			chain, creates := []string{"c0:"}, "create c0, "
			for i := 1; i < 8; i++ {
				chain, creates = append(chain, fmt.Sprintf(`c%d: value: "${c%d.id}"`, i, i-1)), creates+fmt.Sprintf("create c%d, ", i)
			}
			declare := func(last string) {
				s.declare(append(chain, last)...)
				const other = `  other: {source: codeinfra.test/codeinfra/demo, config: {dir: cloud, region: "${c7.id}"}}`
				s.edit("resources:", other+"\nresources:")
			}
			declare("far: | options: {provider: other}")
			s.expect("up", 0, creates+"create far")
			if test.isGone {
				if err := os.Remove(s.objects()["far"].file); err != nil {
					t.Fatal(err)
				}
			}
			declare(test.declared)
			s.expect("up", 0, test.calls)
			s.expectSettled()
		})
	}
}

func TestAttachingToARunningProvider(t *testing.T) {
	s := newDemoStack(t)
	running := exec.CommandContext(t.Context(), filepath.Join(binaries, "terraform-provider-demo"), "-debug")
	running.Dir = s.dir
	printed, err := running.StdoutPipe()
	if err != nil || running.Start() != nil {
		t.Fatal("cannot start the provider", err)
	}
	t.Cleanup(func() { _ = running.Wait() }) // The test's context has killed it.
	var setting string
	for lines := bufio.NewScanner(printed); setting == "" && lines.Scan(); {
		setting = regexp.MustCompile(`\{.*\}`).FindString(lines.Text())
	}
	s.env = append(s.env, "CODEINFRA_PLUGIN_DIR="+t.TempDir())
	s.declare(`a:`)
	s.expectError("up", "demo")
	s.env = append(s.env, "TF_REATTACH_PROVIDERS="+setting)
	s.expect("up", 0, "create a")
	s.expect("destroy", 0, "delete a")
}

func TestSecretConfigurationWithAPassphrase(t *testing.T) {
	s := newDemoStack(t)
	s.env = append(s.env, "CODEINFRA_KEY_FILE=", "CODEINFRA_PASSPHRASE=right")
	s.declare(`a: value: "${config.token}"`)
	s.edit("resources:", "config: {token: {type: string, secret: true}}\nresources:")
	s.expectError("up --stack prod", "token")
	if got := (invocation{dir: s.dir, env: s.env, stdin: []byte(canary + "\n")}).run(t, "config", "set", "token", "--stack",
		"prod"); got.status != 0 {
		t.Fatalf("%+v", got)
	}
	s.expect("up --stack prod", 0, "create a")
	if stored := read(t, filepath.Join(s.dir, "Codeinfra.prod.yaml")); s.objects()["a"].Value != canary ||
		strings.Contains(string(stored), canary) {
		t.Errorf("the provider has %+v, and the file %s", s.objects(), stored)
	}
	s.env = append(s.env, "CODEINFRA_PASSPHRASE=wrong")
	s.expectError("destroy --stack prod", "cannot decrypt")
}
