package convert_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/codeinfra/codeinfra/engine/convert"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/internal/seal"
)

var update = flag.Bool("update", false, "write testdata/program.txt")

func expectNames(t *testing.T, written files, want string) {
	t.Helper()
	if got := strings.Join(slices.Sorted(maps.Keys(written)), " "); got != want {
		t.Errorf("the files are %s\nwant %s", got, want)
	}
}

// TestEveryConstruct fixes how the result reads. That it means the same is tested against tofu, in e2e.
func TestEveryConstruct(t *testing.T) {
	source := filesIn(t, "testdata/source")
	asOnWindows := maps.Clone(source)
	for _, name := range []string{"main.tf", "variables.tf", "terraform.tfvars"} {
		asOnWindows[name] = "\uFEFF" + strings.ReplaceAll(source[name], "\n", "\r\n")
	}
	for _, source := range []files{source, asOnWindows} {
		written, _ := run(t, request(t, source))
		written["Codeinfra.default.yaml"], _, _ = strings.Cut(written["Codeinfra.default.yaml"], "secure: ")
		var got string
		for _, name := range slices.Sorted(maps.Keys(written)) {
			got += "==> " + name + "\n" + written[name] + "\n"
		}
		if *update {
			if err := os.WriteFile("testdata/program.txt", []byte(got), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if difference := udiff.Unified("want", "got", string(must(os.ReadFile("testdata/program.txt"))), got); difference != "" {
			t.Error(difference)
		}
	}
}

func TestBlocksFollowTheSchema(t *testing.T) {
	written, _ := run(t, request(t, files{"main.tf": `
variable "rules" {}
locals { ingress = 1 }
resource "aws_instance" "a" {
  root_block_device { encrypted = true }
  ebs_block_device { device_name = "b" }
  dynamic "timeouts" {
    for_each = var.rules
    content { create = timeouts.value }
  }
  lifecycle { prevent_destroy = true }
}
resource "aws_security_group" "b" {
  dynamic "ingress" {
    for_each = var.rules
    content { from_port = ingress.key + local.ingress }
  }
  egress { from_port = 1 }
  dynamic "egress" {
    for_each = var.rules
    iterator = config
    content { to_port = var.rules[config.value] }
  }
}
resource "other_thing" "c" {
  one { a = 1 }
  two { a = 1 }
  two {}
  _ { count = 3 }
}`, "more.tf.json": `{"resource": {"other_thing": {"d": {"inner": [{"a": "${local.ingress}"}]}}}}`}))
	contains(t, written["Codeinfra.yaml"],
		"root_block_device: {encrypted: true}\n",
		"ebs_block_device:\n        - {device_name: b}\n",
		`timeouts: "${one([for timeouts in config.rules : {create = timeouts}])}"`,
		"protect: true",
		"${length(config.rules) == 0 ? null : [for ingress_key, ingress_item in config.rules : {from_port = ingress_key + ingress}]}",
		"[{from_port = 1}],\n          [for config_item in config.rules : {to_port = config.rules[config_item]}]\n",
		"one: {a: 1}\n      two:\n        - {a: 1}\n        - {}\n      count: 3\n",
		`inner: [{a: "${ingress}"}]`,
		"other: {source: hashicorp/other}")
}

func TestProvidersReachTheSameResources(t *testing.T) {
	r := request(t, files{
		"main.tf": `
provider "aws" { region = "a" }
provider "aws" {
  alias  = "west"
  region = "b"
}
provider "google" { alias = "west" }
resource "google_thing" "a" { provider = google.west }
module "plain" { source = "./outer" }
module "own" { source = "./own" }
module "swapped" {
  source    = "./two"
  providers = { aws = aws.west, aws.second = aws }
}`,
		"outer/main.tf": `module "inner" { source = "../inner" }`,
		"inner/main.tf": `
terraform {
  required_providers { amazon = { source = "registry.opentofu.org/hashicorp/aws" } }
}
resource "aws_thing" "a" { provider = amazon }
resource "random_id" "b" {}`,
		"own/main.tf": "provider \"aws\" { region = \"c\" }\nmodule \"outer\" { source = \"../outer\" }",
		"two/main.tf": `
provider "aws" { alias = "second" }
resource "aws_thing" "a" { provider = aws.second }
module "outer" { source = "../outer" }`,
		".terraform.lock.hcl": `provider "registry.opentofu.org/hashicorp/random" { version = "3.1.0" }`,
	})
	written, _ := run(t, r)
	contains(t, written["Codeinfra.yaml"], `version: "3.1.0" # As locked.`)
	var got string
	for _, declared := range must(runtimes.Describe(r.Out)).Resources {
		got += declared.Name + " " + declared.Provider + "\n"
	}
	contains(t, got,
		"google_thing.a google_west\n", "module.plain.module.inner.aws_thing.a aws\n", "module.plain.module.inner.random_id.b random\n",
		"module.own.module.outer.module.inner.aws_thing.a module.own.aws\n", "module.swapped.aws_thing.a aws\n",
		"module.swapped.module.outer.module.inner.aws_thing.a west\n")
}

func TestDownloadedModulesAndTheirFiles(t *testing.T) {
	source := files{
		"main.tf": `
module "a" { source = "acme/net/aws//modules/part" }
module "b" { source = "acme/net/aws//modules/part" }
module "c" {
  source  = "acme/net/aws//modules/part"
  version = "2.0.0"
}
module "d" { source = "../shared" }
locals { all = [fileset("site", "*"), file("${var.stage}.json"), "lambda.zip", file("../beside.txt"), "terraform.tfstate"] }
variable "stage" {}
variable "key_file" {}`,
		"terraform.tfvars": `key_file = "keys/id.pub"`, "keys/id.pub": "", "keys/id": "", "lambda.zip": "",
		"prod.json": "", "README.md": "",
		"site/index.html": "", "site/.git/config": "", "site/a.tfvars": "", "terraform.tfstate": "", "terraform.tfstate.json": "",
		"../shared/main.tf": `output "a" { value = file("${path.module}/a.txt") }`, "../shared/a.txt": "", "../beside.txt": "",
	}
	var manifest []string
	for key, version := range map[string]string{"a": "1.0.0", "b": "1.0.0", "c": "2.0.0"} {
		dir := ".terraform/modules/" + key
		source[dir+"/modules/part/main.tf"] = `locals { template = "${path.module}/../../templates/a.tftpl" }`
		source[dir+"/templates/a.tftpl"], source[dir+"/README.md"] = version, ""
		manifest = append(manifest, fmt.Sprintf(`{"Key": %q, "Source": "registry.opentofu.org/acme/net/aws//modules/part", `+
			`"Version": %q, "Dir": %q}`, key, version, dir+"/modules/part"))
	}
	source[".terraform/modules/modules.json"] = `{"Modules": [` + strings.Join(manifest, ",") + `]}`
	written, notes := run(t, request(t, source))
	expectNames(t, written, "Codeinfra.dev.yaml Codeinfra.yaml "+
		"components/net/modules/part/Codeinfra.yaml components/net/templates/a.tftpl "+
		"components/net_2/modules/part/Codeinfra.yaml components/net_2/templates/a.tftpl components/shared/Codeinfra.yaml "+
		"components/shared/a.txt keys/id.pub lambda.zip prod.json site/index.html")
	contains(t, written["components/net_2/templates/a.tftpl"], "2.0.0")
	contains(t, notes, "path.module is now components/net/modules/part", "stage has no value yet")

	r := request(t, source)
	r.Out = filepath.Join(r.Out, "deeper")
	contains(t, refusal(t, r), "main.tf:9: this path leads out of the folder")
}

func TestVariablesAndSecrets(t *testing.T) {
	source := files{
		"main.tf": `
variable "marked" { sensitive = true }
variable "db_password" {}
variable "passed" { type = string }
variable "odd" {}
variable "size" { type = number }
variable "nothing" { default = 1 }
variable "never_null" {
  default  = 1
  nullable = false
}
variable "from_environment" { default = "" }
resource "aws_db_instance" "a" { password = var.passed }
locals { files = fileset(path.root, "*") }`,
		"terraform.tfvars": `
marked      = { a = "planted-1" }
db_password = "Planted-2-x9Qz"
passed      = "planted-3"
odd         = { secure = true }
size        = 1
nothing     = null
never_null  = null
undeclared  = "planted-4"`,
		"prod.tfvars": `size = "2"`, "plan.json": `{"value": "planted-3"}`, ".terraform/environment": "prod",
		"saved.out": string(must(os.ReadFile("../../examples/shop/create.tfplan"))),
	}
	r := request(t, source)
	r.VariableFiles, r.Environment = []string{filepath.Join(r.Dir, "prod.tfvars")}, []string{"TF_VAR_from_environment=planted-5"}
	written, notes := run(t, r)
	expectNames(t, written, "Codeinfra.prod.yaml Codeinfra.yaml")
	contains(t, notes, "plan.json: this file is not copied", "main.tf:12: TF_VAR_from_environment is not carried over")
	if all := fmt.Sprint(written, notes); strings.Contains(strings.ToLower(all), "planted") {
		t.Error(all)
	}
	config := must(runtimes.Load(t.Context(), r.Out, runtimes.Options{Stack: "prod", Keys: r.Keys})).Describe().Config
	contains(t, config.String(), `"db_password":"(sensitive)"`, `"never_null":1,"nothing":null`, `"size":2`)
	if passed, _ := config.Field("passed"); passed.Text() != "planted-3" {
		t.Errorf("the secret has become %q", passed.Text())
	}

	r = request(t, source)
	r.Keys = seal.Keys{}
	contains(t, refusal(t, r), "no key to encrypt the values of these variables with: db_password, marked, odd, passed")
}

func TestAllRefusalsComeTogether(t *testing.T) {
	got := refusal(t, request(t, files{
		"main.tf": `resource "terraform_data" "a" {
  input = [timestamp(), var.missing, made_up(), terraform.applying]
  provisioner "local-exec" { command = "true" }
  lifecycle { replace_triggered_by = [] }
  depends_on = [local.a]
}
check "c" {}
ephemeral "random_password" "p" {}
removed { from = terraform_data.old }
module "absent" { source = "acme/net/aws" }
module "inner" { source = "./inner" }
import {
  to = module.inner.terraform_data.a
  id = "a"
}
data "terraform_remote_state" "other" {}
provider "aws" { for_each = {} }
locals { a = file("terraform.tfstate") }
variable "size" { type = number }
resource "other_thing" "b" {
  labelled "x" {}
}`,
		"inner/main.tf":     "module \"again\" { source = \"./\" }\noutput \"a\" {\n  value = uuid()\n  precondition {}\n}",
		"more.tf.json":      `{"resource": {"other_thing": {"c": {"inner": {"dynamic": {}}}}}}`,
		"terraform.tfvars":  `size = "planted"`,
		"terraform.tfstate": "",
	}))
	want := []string{
		"inner/main.tf:1: the module again calls itself", "inner/main.tf:3: uuid() cannot", "inner/main.tf:4: precondition in an output",
		"main.tf:2: a program has no function made_up()", "main.tf:2: terraform.applying cannot", "main.tf:2: timestamp() cannot",
		"main.tf:2: var.missing is not declared", "main.tf:3: the provisioner block", "main.tf:4: replace_triggered_by in a lifecycle",
		"main.tf:5: depends_on with local.a", "main.tf:7: the check block", "main.tf:8: the ephemeral block",
		"main.tf:9: a removed block that keeps", "main.tf:10: the module absent is not installed", "main.tf:12: only an import into",
		"main.tf:16: terraform_remote_state", "main.tf:17: a provider with for_each", "main.tf:18: terraform.tfstate is not copied",
		"main.tf:21: a nested block with a label", "more.tf.json:1: without the provider's schema",
		"terraform.tfvars:1: the value of variable size does not fit",
	}
	if !slices.EqualFunc(strings.Split(got, "\n"), want, strings.HasPrefix) || strings.Contains(got, "planted") {
		t.Error(got)
	}
}

func TestNothingIsOverwrittenOrLeftHalfDone(t *testing.T) {
	valid := files{"main.tf": `locals { a = 1 }`}
	for want, source := range map[string]files{
		"it holds no configuration files":   {"README.md": ""},
		"main.tf:1: invalid HCL":            {"main.tf": "locals {"},
		"main.tf:1: this is nested past":    {"main.tf": "locals { a = " + strings.Repeat("[", 600) + strings.Repeat("]", 600) + " }"},
		"out exists already":                {"main.tf": "", "../out/keep.txt": ""},
		"the program has another Codeinfra": {"main.tf": `locals { a = file("Codeinfra.yaml") }`, "Codeinfra.yaml": ""},
		"main.tf:2: the converted program would not load: dependency cycle": {
			"main.tf": "\nresource \"terraform_data\" \"a\" { input = terraform_data.a.id }",
		},
	} {
		contains(t, refusal(t, request(t, source)), want)
	}
	r := request(t, valid)
	r.Stack = "../x"
	contains(t, refusal(t, r), "cannot be a stack's name")

	r = request(t, valid)
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := convert.Run(interrupted, r); err == nil || len(must(os.ReadDir(filepath.Dir(r.Out)))) != 1 {
		t.Errorf("an interrupted conversion has left something, with the error %v", err)
	}
}

func TestCreateFirstReachesOnlyTheCallsThatNeedIt(t *testing.T) {
	const passesOn = "module \"inner\" { source = \"../inner\" }\noutput \"id\" { value = module.inner.id }"
	r := request(t, files{
		"main.tf": `
module "a" { source = "./outer" }
module "b" { source = "./outer" }
resource "terraform_data" "last" {
  input = module.a.id
  lifecycle { create_before_destroy = true }
}`,
		"outer/main.tf": passesOn,
		"inner/main.tf": `
resource "terraform_data" "used" {
  lifecycle { create_before_destroy = false }
}
resource "terraform_data" "unused" {}
output "id" { value = terraform_data.used.id }`,
	})
	run(t, r)
	source := must(runtimes.Load(t.Context(), r.Out, runtimes.Options{}))
	evaluation := source.Evaluate(nil)
	var createFirst []string
	for _, declared := range source.Describe().Resources {
		if order := must(evaluation.Desire(declared.Address)).Options.DeleteBeforeReplace; order != nil && !*order {
			createFirst = append(createFirst, declared.Name)
		}
	}
	if got := fmt.Sprint(createFirst); got != "[module.a.module.inner.terraform_data.used terraform_data.last]" {
		t.Errorf("these create first: %s", got)
	}
}

func TestACommentStaysBesideABlockOnOneLine(t *testing.T) {
	written, _ := run(t, request(t, files{"main.tf": "variable \"a\" { type = string } # Why.\noutput \"b\" { value = 1 } # How.\n"}))
	contains(t, written["Codeinfra.yaml"], "a: {type: string} # Why.\n", "b: 1 # How.\n")
}
