package e2e

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"filippo.io/age"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/seal"
)

const stateProgram = `name: demo
providers:
  aws: {source: hashicorp/aws}
  west: {source: hashicorp/aws}
resources:
  main: {type: aws_db_instance, options: {protect: true}}
  web: {type: aws_instance, count: 1}
`

const tfstate = `{"version": 4, "serial": 3, "terraform_version": "1.9.0", "lineage": "x", "outputs": {}, "resources": [
  {"mode": "data", "type": "aws_ami", "name": "base", "provider": "provider[\"registry.terraform.io/hashicorp/aws\"]",
   "instances": [{"schema_version": 9, "attributes": {"id": "ami-1"}}]},
  {"mode": "managed", "type": "aws_db_instance", "name": "main", "provider": "provider[\"registry.terraform.io/hashicorp/aws\"]",
   "instances": [{"schema_version": 2, "private": "cHJpdmF0ZQ==",
     "attributes": {"id": 9007199254740993, "pin": "hunter2-pin", "url": "db://hunter2-pin@db", "password": "hunter2-unmarked",
       "extra": {"value": ["a"], "type": ["list", "string"]}},
     "sensitive_attributes": [[{"type": "get_attr", "value": "pin"}]]}]},
  {"mode": "managed", "type": "aws_vpc", "name": "main", "provider": "provider[\"registry.terraform.io/hashicorp/aws\"].west",
   "instances": [{"attributes": {"id": "vpc-1"}}]},
  {"module": "module.logs[\"e.u\"]", "mode": "managed", "type": "aws_s3_bucket", "name": "this",
   "provider": "provider[\"registry.opentofu.org/hashicorp/aws\"]", "instances": [{"attributes": {"id": "logs"}}]},
  {"mode": "managed", "type": "aws_instance", "name": "web", "provider": "provider[\"registry.terraform.io/hashicorp/aws\"]",
   "instances": [
     {"index_key": 0, "status": "tainted", "attributes": {"id": "i-2"},
      "dependencies": ["aws_vpc.main", "data.aws_ami.base", "module.logs.aws_s3_bucket.this"]},
     {"index_key": 0, "deposed": "00ab", "attributes": {"id": "i-1"}}]}]}`

// stateFolder is a program with a key, and no state yet.
type stateFolder struct {
	invocation
	at state.Location
}

func newStateFolder(t *testing.T) stateFolder {
	t.Helper()
	identity, err := age.GenerateX25519Identity()
	if err != nil {
		t.Fatal(err)
	}
	keys, err := seal.FromKeyFile([]byte(identity.String()))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	write(t, dir, "Codeinfra.yaml", stateProgram)
	write(t, dir, "terraform.tfstate", "\ufeff"+tfstate)
	env := []string{"CODEINFRA_BACKEND=", "CODEINFRA_PASSPHRASE=", "CODEINFRA_KEY_FILE=" + write(t, dir, "key.txt", identity.String())}
	return stateFolder{invocation{dir: dir, env: env}, state.Location{Dir: dir, Project: "demo", Stack: "dev", Keys: keys}}
}

func (f stateFolder) with(variable string) stateFolder {
	f.env = append(f.env[:len(f.env):len(f.env)], variable)
	return f
}

func (f stateFolder) prints(t *testing.T, command, want string) {
	t.Helper()
	result := f.run(t, strings.Fields(command)...)
	if result.status != 0 {
		t.Fatalf("%s: %+v", command, result)
	}
	expectLines(t, lines(result.stdout), lines(want))
}

func (f stateFolder) refuses(t *testing.T, command, want string) {
	t.Helper()
	result := f.run(t, strings.Fields(command)...)
	if message := strings.Join(strings.Fields(result.stderr), " "); result.status != 2 || result.stdout != "" ||
		!strings.Contains(message, want) || strings.Contains(message, "hunter2") {
		t.Errorf("%s: %+v, expected %q", command, result, want)
	}
}

func TestStateImport(t *testing.T) {
	f := newStateFolder(t)
	f.prints(t, "state import --from terraform.tfstate", "Objects imported: 5\n"+
		"Warning: the program does not declare these, so `codeinfra up` would delete them:\n"+
		"aws_vpc.aws_vpc_main, from aws_vpc.main\n"+
		`aws_s3_bucket.logs_e_u_this, from module.logs["e.u"].aws_s3_bucket.this`+"\n"+
		"Declare each under that name, or forget it with `codeinfra state rm`.")
	f.prints(t, "state show aws_db_instance.main", `aws_db_instance.main (protected)
		provider: aws (hashicorp/aws)
		attributes:
		extra = ["a"]
		id = 9007199254740993
		password = "(sensitive)"
		pin = "(sensitive)"
		url = "(sensitive)"`)
	f.refuses(t, "state import --from terraform.tfstate", "aws_vpc.aws_vpc_main is in the state already")

	s, err := state.Read(t.Context(), f.at)
	if err != nil {
		t.Fatal(err)
	}
	db, web, vpc := s.Resources[0], s.Resources[1], s.Resources[4]
	if pin, _ := db.Value.Field("pin"); pin.Text() != "hunter2-pin" || db.SchemaVersion != 2 || string(db.Private) != "private" ||
		strings.Join(web.Dependencies, " ") != "aws_s3_bucket.logs_e_u_this aws_vpc.aws_vpc_main" ||
		vpc.Provider != "west" || s.Serial != 1 {
		t.Errorf("%+v", s)
	}
	stored := string(read(t, filepath.Join(f.dir, ".codeinfra", "dev.state.json")))
	if exported := f.with("CODEINFRA_KEY_FILE=").run(t, "state", "export"); exported.stdout != stored ||
		strings.Contains(stored, "hunter2") {
		t.Errorf("exported %+v of %s", exported, stored)
	}

	f.refuses(t, "state rm aws_db_instance.main", "is protected")
	f.refuses(t, "state rm aws_db_instance.mian", `did you mean "aws_db_instance.main"`)
	f.refuses(t, "state rm aws_instance.web[0] --deposed other", "00ab")
	f.prints(t, "state rm aws_db_instance.main --force", "Forgot aws_db_instance.main. The real object was not deleted.")
	f.prints(t, "state rm aws_instance.web[0] --deposed 00ab",
		"Forgot aws_instance.web[0] (deposed 00ab). The real object was not deleted.")
	f.with("CODEINFRA_KEY_FILE=").
		prints(t, "state list", "aws_instance.web[0] (tainted)\naws_s3_bucket.logs_e_u_this\naws_vpc.aws_vpc_main")
	f.refuses(t, "state list --stack prod", "has no state")
}

func TestStateImportIsAllOrNothing(t *testing.T) {
	f := newStateFolder(t)
	f.with("CODEINFRA_KEY_FILE=").refuses(t, "state import --from terraform.tfstate", "there is no key")
	for want, text := range map[string]string{
		`the alias "east"`:            strings.Replace(tfstate, ".west", ".east", 1),
		"no provider with the source": strings.Replace(tfstate, "registry.opentofu.org", "example.com", 1),
		"occurs twice":                strings.Replace(tfstate, `"deposed": "00ab",`, "", 1),
		"version 3 is not supported":  strings.Replace(tfstate, `"version": 4`, `"version": 3`, 1),
		"not a whole":                 tfstate[:len(tfstate)/2],
		"no managed resources":        `{"version": 4, "serial": 1}`,
	} {
		write(t, f.dir, "bad.tfstate", text)
		f.refuses(t, "state import --from bad.tfstate", want)
	}
	f.refuses(t, "state import", `"from" not set`)
	f.refuses(t, "state export", "has no state")
}

func TestStateInFlightAndOutputs(t *testing.T) {
	f := newStateFolder(t)
	f.refuses(t, "output", "has no state")
	store, err := state.Open(t.Context(), f.at)
	if err != nil {
		t.Fatal(err)
	}
	create := state.Operation{ID: state.ID{Address: plan.Address{Type: "aws_instance", Name: "web", Key: "[0]"}}, Action: resource.Create}
	outputs := valuetest.Parse(`{"pin": "!hunter2-pin", "url": "db://hunter2-pin@db", "note": "a\u001b[2Jb"}`)
	if err := errors.Join(store.Record(state.Change{Outputs: outputs}), store.Begin(create)); err != nil {
		t.Fatal(err)
	}
	f.prints(t, "state list", "aws_instance.web[0] (create in flight)")
	f.refuses(t, "state settle aws_instance.web[0]", "locked by pid")
	if err := store.Close(); err != nil {
		t.Fatal(err)
	}
	f.refuses(t, "state rm aws_instance.web[0]", "is in flight")
	f.prints(t, "state settle aws_instance.web[0]", "Settled the create of aws_instance.web[0].\n"+
		"If the object was made, give the resource the `import` option, or `codeinfra up` makes another.")
	f.prints(t, "state list", "")

	f.prints(t, "output", `note = "a\u001b[2Jb"`+"\n"+`pin = "(sensitive)"`+"\n"+`url = "db://(sensitive)@db"`)
	f.prints(t, "output note", `a\x1b[2Jb`)
	f.prints(t, "output pin", `"(sensitive)"`)
	f.prints(t, "output url --format json", `"db://(sensitive)@db"`)
	f.prints(t, "output pin --show-secrets", "hunter2-pin")
	f.prints(t, "output pin --show-secrets --format json", `"hunter2-pin"`)
	f.refuses(t, "output pni", `unknown output "pni"`)
	f.with("CODEINFRA_KEY_FILE=").with("CODEINFRA_PASSPHRASE=wrong").refuses(t, "output", "is not the one")
}

func TestStateFlags(t *testing.T) {
	f := newStateFolder(t)
	f.refuses(t, "state list --stack ../other", "invalid stack name")
	f.refuses(t, "state list --backend=", "it is empty")
	f = f.with("CODEINFRA_BACKEND=other://me:hunter2@localhost")
	f.refuses(t, "state list", "not a postgres:// or s3:// URL")
	if help := f.run(t, "state", "list", "--help").stdout; !strings.Contains(help, "--backend") || strings.Contains(help, "hunter2") {
		t.Error(help)
	}
}
