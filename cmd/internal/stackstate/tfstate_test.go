package stackstate

import (
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
)

func TestAnAliasWithItsProvidersNameIsNotTheDefault(t *testing.T) {
	providers := []*program.Provider{{Name: "aws", Source: "hashicorp/aws"}, {Name: "aws_aws", Source: "hashicorp/aws"}}
	if name, _, err := importProvider(providers, plan.Provider{Source: "hashicorp/aws", Alias: "aws"}, "aws_aws"); name != "aws_aws" {
		t.Errorf("got %q, %v", name, err)
	}
}

func TestImportMarksWhatIsComputedFromACopyOfASecret(t *testing.T) {
	object := func(name, instance string) string {
		return `{"mode": "managed", "type": "terraform_data", "name": "` + name + `",
			"provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [{` + instance + `}]}`
	}
	read, err := parseTfstate([]byte(`{"version": 4, "terraform_version": "1.11.0", "serial": 1, "lineage": "l", "resources": [` +
		object("a", `"attributes": {"id": "planted"}, "sensitive_attributes": [[{"type": "get_attr", "value": "id"}]]`) + "," +
		object("b", `"attributes": {"id": "user:planted@host"}, "dependencies": ["terraform_data.a"]`) + "," +
		object("c", `"attributes": {"id": "planted-by-chance"}`) + "]}"))
	if err != nil {
		t.Fatal(err)
	}
	read.markSecrets()
	for i, want := range []bool{true, true, false} {
		if got := read.objects[i].value; got.HasSecret() != want {
			t.Errorf("%s is %s", read.objects[i].step.Address, got)
		}
	}
}
