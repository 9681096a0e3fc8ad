package evaluator

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"filippo.io/age"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/config"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/seal"
)

const (
	configured = `name: p
config:
  label: {default: "${stack.name}-x"}
  release: {type: string, default: 1.10}
  size: {default: 1}
  zones: {type: list, default: []}
  tags: {type: map, default: {}}
  password: {secret: true}
`
	devFile = "Codeinfra.dev.yaml"
)

func newKeys() seal.Keys {
	return must(seal.FromKeyFile([]byte(must(age.GenerateX25519Identity()).String())))
}

func assign(name, text string, keys seal.Keys) config.Assignment {
	return config.Assignment{Name: name, Keys: keys, Read: func(bool) (string, error) { return text, nil }}
}

func TestConfigLayers(t *testing.T) {
	dir := folder(t, configured)
	write(t, dir, "Codeinfra.prod.yaml", "\uFEFFconfig:\r\n  size: 2\r\n  zones: [file]\r\n  tags: {a: '${file}'}\r\n")
	t.Setenv("CODEINFRA_CONFIG_size", "3")
	t.Setenv("CODEINFRA_CONFIG_zones", `["environment"]`)
	source := must(load(dir, Loader{Stack: "prod", Config: map[string]string{"size": "4", "password": "x"}}))
	equal(t, source.Describe().Config.String(),
		`{"label":"prod-x","password":"(sensitive)","release":"1.10","size":4,"tags":{"a":"${file}"},"zones":["environment"]}`)
	var from []string
	for _, setting := range must(listConfig(dir, "prod")) {
		from = append(from, setting.From)
	}
	equal(t, from, []string{"default", "", "default", "CODEINFRA_CONFIG_size", "Codeinfra.prod.yaml", "CODEINFRA_CONFIG_zones"})
}

func TestConfigErrors(t *testing.T) {
	for _, c := range []struct{ file, name, value, want string }{
		{"", "size", "1", `Codeinfra.yaml:8: the config "password" has no value`},
		{"", "sise", "hunter2", `unknown config "sise" in --config; did you mean "size"?`},
		{"", "size", "hunter2", "must be a number"},
		{"", "tags", "{a: [hunter2", "must be a map"},
		{
			"config:\n  password: hunter2", "password", "x",
			devFile + ":2: the config \"password\" is secret, and stands here in the clear; run `codeinfra config set",
		},
		{"config:\n  pasword: hunter2", "password", "x", `did you mean "password"?`},
		{"config:\n  zones: hunter2", "password", "x", devFile + `:2: the config "zones" must be a list`},
		{"config:\n  password: {secure: hunter2}", "size", "1", "no `key`"},
		{"konfig: {}", "password", "x", `did you mean "config"?`},
	} {
		dir := folder(t, configured)
		write(t, dir, devFile, c.file)
		_, err := load(dir, Loader{Config: map[string]string{c.name: c.value}})
		contains(t, err, c.want)
		for _, err := range diag.Split(err) {
			if shown := fmt.Sprintf("%+v", *err); strings.Contains(shown, "hunter2") {
				t.Error(shown)
			}
		}
	}
	_, err := load(folder(t, configured), Loader{Stack: "../x"})
	contains(t, err, "cannot be a stack's name")
}

func TestDigest(t *testing.T) {
	dir := folder(t, configured)
	digestOf := func(size, password string) string {
		return must(load(dir, Loader{Config: map[string]string{"size": size, "password": password}})).Describe().Digest
	}
	equal(t, digestOf("1", "a"), digestOf("1", "b"))
	digests := map[string]bool{digestOf("1", "a"): true, digestOf("2", "a"): true}
	write(t, dir, devFile, "# changed")
	digests[digestOf("1", "a")] = true
	write(t, dir, program.FileName, configured+"# changed")
	digests[digestOf("1", "a")] = true
	equal(t, len(digests), 4)
}

func TestSetConfig(t *testing.T) {
	for _, start := range []string{"# kept\n", "config: # kept\n", "# kept\nconfig: {}\n", "config:\n  password: hunter2 # kept\n"} {
		dir, keys := folder(t, configured), newKeys()
		write(t, dir, devFile, start)
		label := assign("label", "first", keys)
		label.Secret = true
		for _, a := range []config.Assignment{
			assign("password", "hunter2\n", keys), label, assign("label", "hunter2", keys),
			assign("release", "2.0", seal.Keys{}), assign("zones", "[a, 1]", seal.Keys{}),
		} {
			must(loaderOf(dir).SetConfig(t.Context(), a))
		}
		text := string(must(os.ReadFile(filepath.Join(dir, devFile))))
		if strings.Contains(text, "hunter2") || strings.Count(text, "# kept") != 1 {
			t.Errorf("from %q, the file is:\n%s", start, text)
		}
		equal(t, validate("stack-config", text), nil)
		values := must(load(dir, Loader{Keys: keys})).Describe().Config
		equal(t, values.String(), `{"label":"(sensitive)","password":"(sensitive)","release":"2.0","size":1,"tags":{},"zones":["a",1]}`)
		password, _ := values.Field("password")
		equal(t, password, resource.String("hunter2\n").AsSecret())
		equal(t, must(listConfig(dir, ""))[0], config.Setting{Name: "label", Secret: true, From: devFile})

		_, err := load(dir, Loader{})
		contains(t, err, seal.PassphraseVariable)
		_, err = loaderOf(dir).SetConfig(t.Context(), assign("password", "x", newKeys()))
		contains(t, err, "cannot decrypt")
	}
}

func TestSetConfigRefuses(t *testing.T) {
	dir := folder(t, configured)
	for _, c := range [][3]string{
		{"sise", "1", `did you mean "size"?`}, {"size", "x", "must be a number"},
		{"password", "x", "there is no key"}, {"tags", "{secure: x}", "read as encrypted"},
	} {
		_, err := loaderOf(dir).SetConfig(t.Context(), assign(c[0], c[1], seal.Keys{}))
		contains(t, err, c[2])
	}
	equal(t, len(must(os.ReadDir(dir))), 1)
}
