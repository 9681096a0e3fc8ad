//go:build linux

package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"filippo.io/age"
)

func TestStacksAreListedAndRemoved(t *testing.T) {
	s := newDemoStack(t)
	listed := func(status int, want ...string) {
		t.Helper()
		got := s.run(t, "stack", "ls")
		rows := lines(got.stdout)[1:]
		for i := range rows {
			rows[i] = strings.Join(strings.Fields(rows[i]), " ")
		}
		if got.status != status || !slices.Equal(rows, want) {
			t.Errorf("%+v", got)
		}
	}
	s.declare(`a: password: ` + canary)
	write(t, s.dir, "Codeinfra.prod.yaml", "backend: local")
	s.expect("up", 0, "create a")
	listed(0, "dev 1 0 .codeinfra/dev.state.json", "prod - - not deployed")
	s.exits(t, 2, "codeinfra destroy", "stack rm dev")
	s.exits(t, 2, "has no state", "stack rm prod")
	s.expect("destroy", 0, "delete a")
	s.exits(t, 0, "Removed", "stack rm dev")
	write(t, s.dir, ".codeinfra/test.state.json", "{")
	listed(2, "prod - - not deployed", "test ? ? cannot be read")
}

func TestAMovedObjectIsKeptAndDeletedInOrder(t *testing.T) {
	s := newDemoStack(t)
	s.declare(`a:`, `b: value: "${a.id}"`)
	s.expect("up", 0, "create a, create b")
	s.exits(t, 0, `Moved demo_item.a to demo_item.z["x"].`, `state mv demo_item.a demo_item.z["x"]`)
	s.declare(`z: name: a | forEach: {x: 1}`, `b: value: "${z.x.id}"`)
	s.expectSettled()
	s.exits(t, 0, "", `state mv demo_item.z module.gone[0].demo_item.a`)
	s.declare(`c:`)
	s.expect("destroy", 0, "delete b, delete a")
}

// Joining two resources around a third leaves names that depend on each other.
func TestAStackIsDestroyedAfterMovesThatMakeACycle(t *testing.T) {
	s := newDemoStack(t)
	s.declare(`a:`, `b: value: "${a.id}"`, `c: value: "${b.id}"`)
	s.expect("up", 0, "create a, create b, create c")
	s.exits(t, 0, "", "state mv demo_item.a demo_item.z[0]")
	s.exits(t, 0, "", "state mv demo_item.c demo_item.z[1]")
	s.declare(`d:`)
	s.expect("destroy", 0, "delete a + delete b + delete c")
}

func TestTheKeyIsRotatedInTheStateAndTheStacksFile(t *testing.T) {
	s := newDemoStack(t)
	s.declare(`a: password: "${config.password}"`)
	s.edit("resources:", "config: {password: {type: string, secret: true}}\nresources:")
	write(t, s.dir, "Codeinfra.dev.yaml", "# Ours.\nformatVersion: 1\n")
	s.exits(t, 0, "encrypted", "config set password "+canary)
	s.expect("up", 0, "create a")
	s.exits(t, 2, "there is no new key", "state rotate-key")

	key, err := age.GenerateX25519Identity()
	if err != nil {
		t.Fatal(err)
	}
	file, old, oldText := write(t, t.TempDir(), "key", key.String()), s.invocation, s.text("Codeinfra.dev.yaml")
	rotating := invocation{dir: s.dir, env: slices.Concat(s.env, []string{"CODEINFRA_NEW_KEY_FILE=" + file})}
	s.env = slices.Concat(s.env, []string{"CODEINFRA_KEY_FILE=" + file})
	rotating.exits(t, 2, `did you mean "dev"?`, "state rotate-key --stack dve")

	// A file that cannot be decrypted leaves the state as it is.
	write(t, s.dir, "Codeinfra.dev.yaml", strings.ReplaceAll(oldText, "YWdl", "AAAA"))
	rotating.exits(t, 2, "cannot decrypt", "state rotate-key")
	old.exits(t, 0, "demo_item.a", "state list")

	// The second round finds what a crash between the two writes leaves.
	for range 2 {
		write(t, s.dir, "Codeinfra.dev.yaml", oldText)
		rotating.exits(t, 0, "Codeinfra.dev.yaml with the new key", "state rotate-key")
		s.expectSettled()
	}
	old.exits(t, 2, "cannot decrypt", "state list")
	old.exits(t, 2, "cannot decrypt", "config set password other")
	if text := s.text("Codeinfra.dev.yaml"); !strings.Contains(text, "# Ours.") ||
		strings.Contains(text+s.text(filepath.Join(".codeinfra", "dev.state.json")), canary) {
		t.Error(text)
	}
}

func TestAStackReadsAnothersOutputs(t *testing.T) {
	s := newDemoStack(t)
	network := invocation{dir: filepath.Join(s.dir, "network"), env: s.env}
	publish := func(password string) {
		write(t, network.dir, "Codeinfra.yaml", `{name: network, outputs: {id: vpc-1, password: "${secret(\"`+password+`\")}"}}`)
		network.exits(t, 0, "", "up --yes --stack prod")
	}
	declare := func(resource string) {
		s.declare(resource)
		s.edit("resources:", "locals:\n  net: ${stackOutputs(\"network/prod\", \"local:network\")}\nresources:")
	}
	publish(canary)
	withKey := s.env
	s.env = slices.Concat(withKey, []string{"CODEINFRA_KEY_FILE=", "CODEINFRA_PASSPHRASE="})
	for _, use := range []string{
		`password: "x${try(net.password, 1)}"`, `| count: "${length(net.password)}"`, `tags: "${net}"`,
		`| preconditions: [{condition: "${length(net.password) > 99}", message: short}]`,
	} {
		declare("a: " + use)
		s.expectError("up", `stackOutputs("network/prod").password is secret, and the key`)
	}
	for call, want := range map[string]string{
		`try(stackOutputs("network/prd", "local:network").id, 1)`: `did you mean "prod"?`,
		`stackOutputs("network/prod", "local:network").idd`:       `"id"`,
		`stackOutputs("network/prod")`:                            "local:../network",
		`stackOutputs("other/prod", "local:network")`:             `of project "network"`,
		`stackOutputs("dev")`:                                     "its own outputs",
		`stackOutputs("../prod/x")`:                               "PROJECT/STACK",
		`stackOutputs(b.id)`:                                      "not known until apply",
		`stackOutputs()`:                                          "takes the name of a stack",
		`stackOutputs("a/b", "postgres://me:x@/s?host=/nowhere")`: "no password",
	} {
		s.declare(`b:`, `a: value: '${`+call+`}'`)
		s.expectError("up", want)
	}
	declare(`a: value: "${net.id}"`)
	s.expect("up", 0, "create a")
	if got := s.objects()["a"].Value; got != "vpc-1" {
		t.Errorf("got %q", got)
	}

	s.env = withKey
	declare(`a: value: "${net.password}"`)
	shown := s.run(t, "preview", "--out", "saved.json")
	publish("another-password")
	s.expectError("up --plan saved.json", "the outputs of the stack network/prod in local:network have changed")
	publish(canary)
	s.exits(t, 0, "", "preview --out saved.json")
	network.exits(t, 0, "", "up --yes --stack prod")
	s.expect("up --plan saved.json", 0, "update a")
	if text := shown.stdout + shown.stderr + s.text("saved.json") + s.text(".codeinfra/dev.state.json"); strings.Contains(text, canary) ||
		s.objects()["a"].Value != canary {
		t.Errorf("%+v\n%s", s.objects(), text)
	}

	s.edit("resources:", "outputs: {id: '${a.id}'}\nresources:")
	s.expect("up", 0, "")
	s.declare(`b: value: '${stackOutputs("dev").id}'`)
	if s.expect("up --stack test", 0, "create b"); s.objects()["b"].Value != s.objects()["a"].ID {
		t.Errorf("%+v", s.objects())
	}
}
