package source_test

import (
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
)

func TestAStringThatAPlanMayShowEmptyIsNotSureToBeSet(t *testing.T) {
	for expression, want := range map[string]plan.Answer{
		`var.v ? "" : "alias/a"`:                   plan.Unsure,
		`var.v ? aws_kms_key.k.arn : ""`:           plan.Unsure,
		`join("", aws_kms_key.maybe[*].arn)`:       plan.Unsure,
		`lower(var.v)`:                             plan.Unsure,
		`"${var.v}${var.v}"`:                       plan.Unsure,
		`lower(data.aws_kms_key.k.key_id)`:         plan.Unsure,
		`data.aws_kms_key.k.description`:           plan.Unsure,
		`aws_sqs_queue.q.kms_master_key_id`:        plan.Unsure,
		`lower(aws_sqs_queue.q.kms_master_key_id)`: plan.Unsure,
		`file("/no/key")`:                          plan.Unsure,
		`file("gone.txt")`:                         plan.Unsure,
		`filebase64("/no/key")`:                    plan.Unsure,
		`trimspace(file("/no/key"))`:               plan.Unsure,
		`templatefile("/no/key", {})`:              plan.Unsure,
		`chomp(templatefile("/no/key", {}))`:       plan.Unsure,
		`fileexists("/no/key") ? "a" : ""`:         plan.Unsure,
		`join("", fileset("/no", "*"))`:            plan.Unsure,
		`"alias/${file("/no/key")}"`:               plan.Yes,
		`filesha256("/no/key")`:                    plan.Yes,
		`data.aws_kms_key.k.arn`:                   plan.Yes,
		`aws_kms_key.k.key_id`:                     plan.Yes,
		`"alias/${var.v}"`:                         plan.Yes,
		`var.v ? "alias/a" : "alias/b"`:            plan.Yes,
		`var.v ? 1 : 2`:                            plan.Yes,
		`jsonencode({ a = var.v })`:                plan.Yes,
		`lower(aws_kms_key.k.arn)`:                 plan.Yes,
	} {
		p := read(t, `
variable "v" {}
data "aws_kms_key" "k" {}
resource "aws_kms_key" "k" {}
resource "aws_sqs_queue" "q" { kms_master_key_id = var.v }
resource "aws_kms_key" "maybe" { count = var.v ? 1 : 0 }
resource "aws_sns_topic" "t" { kms_master_key_id = `+expression+` }`)
		if got := stepAt(t, p, "aws_sns_topic.t").IsSet(valuetest.Path("kms_master_key_id")); got != want {
			t.Errorf("%s: got %v, want %v", expression, got, want)
		}
	}
}

// A lookup that walked the whole map for each instance would use up the evaluator's budget, and leave the last ones pending.
func TestEachOfManyInstancesLooksUpItsValue(t *testing.T) {
	p := read(t, `
locals {
  all   = { for p in setproduct(range(60), range(50)) : "${p[0]}-${p[1]}" => "v${p[1]}" }
  typed = tomap(local.all)
}
resource "t_a" "many" {
  for_each = local.all
  n        = [lookup(local.all, each.key, null), upper(lookup(local.typed, each.key)), lookup(local.typed, "no ${each.key}", "none")]
}
resource "t_a" "converted" {
  n = [lookup(local.typed, "no", 1) == "1", lookup(local.all, "no", 1), try(lookup(local.all, "no"), "error")]
}`)
	expect(t, p, map[string]string{`t_a.many["9-9"] n`: `["v9", "V9", "none"]`, `t_a.converted n`: `[true, 1, "error"]`})
}

func TestALocalModuleWithNoInstanceIsNamed(t *testing.T) {
	p := read(t, `
module "off" {
  source = "./off"
  count  = 0
}
module "also_off" {
  source   = "./on"
  for_each = {}
}
module "on" { source = "./on" }
-- on/main.tf
resource "t_a" "r" {}
-- off/main.tf
resource "t_a" "r" {}`)
	if len(p.Notices) != 1 || !strings.Contains(p.Notices[0].Message, "the module in off, so") {
		t.Errorf("got %v", p.Notices)
	}
}

func TestAPendingDefaultIsNotConfigured(t *testing.T) {
	step := read(t, `
variable "v" {}
resource "acme_thing" "t" {
  pending = var.v
  dynamic "rule" {
    for_each = var.v
    content { port = 1 }
  }
}`).Steps[0]
	for path, want := range map[string]plan.Answer{
		"omitted": plan.No, "pending": plan.Unsure, "rule": plan.Unsure, "rule[0].port": plan.Unsure,
	} {
		if got := step.IsConfigured(valuetest.Path(path)); got != want {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

func TestSensitiveKeysGiveNoAddresses(t *testing.T) {
	const hidden, shown = "module.m.t_a.r? t_a.r?", `module.m.t_a.r["a"] t_a.r["a"]`
	for forEach, want := range map[string]string{
		`var.map`:                                    hidden,
		`local.merged`:                               hidden,
		`toset(keys(var.map))`:                       hidden,
		`toset([var.text])`:                          hidden,
		`sensitive({ a = 1 })`:                       hidden,
		`module.out.map`:                             hidden,
		`{ (var.text) = 1 }`:                         hidden,
		`{ for k, v in var.map : upper(k) => 1 }`:    hidden,
		`{ for u in local.users : u.password => 1 }`: hidden,
		`{ for u in local.users : u.name => u }`:     shown,
		`merge({ a = var.text }, {})`:                shown,
		`toset(keys({ a = var.text }))`:              shown,
		`nonsensitive(toset(keys(var.map)))`:         shown,
		`{ for k in nonsensitive(keys(var.map)) : k => var.map[k] }`: shown,
	} {
		p := read(t, `
variable "map" { sensitive = true }
variable "text" { sensitive = true }
locals {
  merged = merge(var.map, { b = 1 })
  users  = [{ name = "a", password = var.text }]
}
module "out" { source = "./out" }
module "m" {
  source = "./m"
  all    = `+forEach+`
}
resource "t_a" "r" { for_each = `+forEach+` }
-- m/main.tf
variable "all" {}
resource "t_a" "r" { for_each = var.all }
-- out/main.tf
output "map" {
  value     = { a = 1 }
  sensitive = true
}
-- terraform.tfvars
map  = { a = "b" }
text = "hunter2"`)
		if got := addresses([]*plan.Step{p.Steps[1], p.Steps[0]}); len(p.Steps) != 2 || got != want {
			t.Errorf("%s: got %s, want %s", forEach, addresses(p.Steps), want)
		}
	}
}

func TestALineWithASensitiveKeyIsNotQuoted(t *testing.T) {
	step := read(t, `
variable "map" { sensitive = true }
variable "text" { sensitive = true }
resource "t_a" "r" {
  map  = values(var.map)[0]
  text = var.text
}
-- terraform.tfvars
map  = { hunter2 = "b" }
text = "c"`).Steps[0]
	for name, want := range map[string]string{"map": "", "text": `text = "c"`} {
		if at, _ := step.Config.Locate(valuetest.Path(name)); at.File != "terraform.tfvars" || at.Text != want {
			t.Errorf("%s: got %+v", name, at)
		}
	}
}
