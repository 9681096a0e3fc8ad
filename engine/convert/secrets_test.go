package convert_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/engine/program/runtimes"
)

func TestSecretsAreFollowedThroughLocalsAndModules(t *testing.T) {
	source := files{
		"main.tf": `
locals { copy = (var.a) }
resource "aws_db_instance" "a" { password = local.copy }
module "inner" {
  source = "./inner"
  given  = var.b
}
resource "aws_db_instance" "c" { password = "${var.c}@${var.region}/${file(var.name)}" }
resource "terraform_data" "d" { input = [sensitive(var.d), var.region, var.a, var.b] }
output "e" {
  value     = var.e
  sensitive = true
}`,
		"inner/main.tf":    "variable \"given\" {}\nresource \"aws_db_instance\" \"b\" { password = var.given }",
		"terraform.tfvars": "region = \"north\"\nname = \"suffix.txt\"\n", "suffix.txt": "",
		"variables.tf": "variable \"region\" {}\nvariable \"name\" {}\n",
	}
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		source["variables.tf"] += fmt.Sprintf("variable %q {}\n", name)
		source["terraform.tfvars"] += fmt.Sprintf("%s = \"planted-%[1]s\"\n", name)
	}
	written, _ := run(t, request(t, source))
	expectNames(t, written, "Codeinfra.dev.yaml Codeinfra.yaml inner/Codeinfra.yaml suffix.txt")
	contains(t, written["Codeinfra.dev.yaml"], "region: north", "name: suffix.txt")
	if strings.Contains(fmt.Sprint(written), "planted") {
		t.Error(written["Codeinfra.dev.yaml"])
	}
}

func TestEncryptedVariablesStillDecideInstances(t *testing.T) {
	r := request(t, files{
		"main.tf": `
variable "users" { type = map(object({ password = string })) }
variable "stage" {}
variable "marked" { sensitive = true }
locals { stages = toset(["${var.stage}-a"]) }
resource "aws_ssm_parameter" "stage" { value = var.stage }
resource "terraform_data" "counted" { count = var.marked == "" ? 0 : 1 }
resource "terraform_data" "plain" { for_each = toset(["a"]) }
resource "terraform_data" "user" {
  for_each = var.users
  input    = each.value.password
}
module "inner" {
  source   = "./inner"
  for_each = local.stages
  names    = [each.value]
}`,
		"inner/main.tf":    "variable \"names\" {}\nresource \"terraform_data\" \"named\" { for_each = toset(var.names) }",
		"terraform.tfvars": "users = { ann = { password = \"Planted-2-x9Qz\" } }\nstage = \"test\"\nmarked = \"x\"",
	})
	written, _ := run(t, r)
	contains(t, written["Codeinfra.yaml"], `${toset(["a"])}`)
	source := must(runtimes.Load(t.Context(), r.Out, runtimes.Options{Stack: "dev", Keys: r.Keys}))
	evaluation := source.Evaluate(nil)
	var got string
	for _, declared := range source.Describe().Resources {
		for _, address := range must(evaluation.Expand(declared.Name)) {
			got += fmt.Sprintln(address, must(evaluation.Desire(address)).Inputs)
		}
	}
	contains(t, got, "terraform_data.counted[0] ", `module.inner["test-a"].terraform_data.named["test-a"] `,
		`terraform_data.user["ann"] {"input":"(sensitive)"}`)
}

func TestASecretCollectionKeepsEveryCharacter(t *testing.T) {
	r := request(t, files{
		"main.tf":          "variable \"a\" { sensitive = true }",
		"terraform.tfvars": `a = { b = "x\u0085y \u2028 \u007f\ufeff\U0001F600" }`,
	})
	run(t, r)
	a, _ := must(runtimes.Load(t.Context(), r.Out, runtimes.Options{Stack: "dev", Keys: r.Keys})).Describe().Config.Field("a")
	if b, _ := a.Field("b"); b.Text() != "x\u0085y \u2028 \u007f\ufeff\U0001F600" {
		t.Errorf("it has become %q", b.Text())
	}
}
