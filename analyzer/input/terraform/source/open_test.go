package source_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/input"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

const outsideCatalogue = `
resource "other_site" "a" {
  tags     = { team = "a" }
  headers  = { X-Frame = "deny" }
  metadata = { role = "web" }
  cache    = { level = 1 }
  settings {
    ssl = "off"
    tags { key = "k" }
  }
  environment { name = "x" }
}
data "other_zone" "z" {
  filter { name = "n" }
}
resource "other_copy" "b" {
  written  = other_site.a.settings[0].ssl
  tried    = try(other_site.a.settings[0].https, false)
  found    = lookup(other_site.a.settings[0], "https", false)
  counted  = length(other_site.a.cache)
  filtered = try(data.other_zone.z.filter[0].exact, false)
}`

func TestATypeOutsideTheCatalogueMayHaveDefaults(t *testing.T) {
	expect(t, read(t, outsideCatalogue), map[string]string{
		"other_site.a zone": `"?"`, "other_site.a settings[0].https": `"?"`, "other_site.a settings[0].tags[0].value": `"?"`,
		"other_site.a cache.ttl": `"?"`, "other_site.a settings[0].ssl": `"off"`, "other_site.a settings[1]": `null`,
		"other_site.a tags.owner": `null`, "other_site.a headers.host": `null`,
		"other_copy.b written": `"off"`, "other_copy.b tried": `"?"`, "other_copy.b found": `"?"`, "other_copy.b counted": `"?"`,
		"other_copy.b filtered": `"?"`,
	})
}

func TestWhatAnUnknownTypeMayConvertIsPending(t *testing.T) {
	in := read(t, `
variable "on" { default = "true" }
resource "other_role" "a" {
  superuser = var.on
  limit     = "5"
  login     = true
  port      = 5432
  name      = "5a"
  roles     = ["z", "a", "a"]
  groups    = ["z", "a"]
  options   = { port = 5432, ssl = false, host = "h" }
  tags      = { n = 1, on = "true" }
  pool { size = 3 }
}`)
	want := map[string]string{}
	for path, value := range map[string]string{
		"superuser": `"?"`, "limit": `"?"`, "roles": `"?"`, "options.port": `"?"`, "options.ssl": `"?"`, "options.host": `"h"`,
		"login": `true`, "port": `5432`, "name": `"5a"`, "groups": `["z","a"]`, "tags": `{"n":"1","on":"true"}`, "pool[0].size": `3`,
	} {
		want["other_role.a "+path] = value
	}
	expect(t, in, want)
	if got := stepAt(t, in, "other_role.a").IsSecret(resource.Path{resource.Key("name")}); got != plan.Unsure {
		t.Errorf("whether an attribute is sensitive: got %v", got)
	}
}

func TestAnUndeclaredVariableIsPending(t *testing.T) {
	expect(t, read(t, `
locals { public = var.nope }
resource "aws_db_instance" "direct" { publicly_accessible = var.nope }
resource "aws_db_instance" "local" { publicly_accessible = local.public }`), map[string]string{
		"aws_db_instance.direct publicly_accessible": `"?"`, "aws_db_instance.local publicly_accessible": `"?"`,
	})
}

func TestTheStacksVariablesIncludeDefaultsAndPendingOnes(t *testing.T) {
	got := read(t, `
variable "env" { default = "prod" }
variable "size" {
  type    = number
  default = "2"
}
variable "owner" {}
variable "token" {
  default   = "planted"
  sensitive = true
}`).Variables
	field := func(name string) resource.Value { v, _ := got.Field(name); return v }
	if field("env").Text() != "prod" || field("size").Kind() != resource.KindNumber || !field("owner").IsUnknown() ||
		!field("token").IsSecret() {
		t.Errorf("got %s", got)
	}
}

func TestGeneralPoliciesDecideTypesOutsideTheCatalogue(t *testing.T) {
	for _, v := range judge(t, builtinPacks(t, "governance"), read(t, outsideCatalogue)).Result.Verdicts {
		if v.Status == pipeline.Undecided {
			t.Errorf("%s is undecided: %v", v.Policy.ID(), v.Reads[0].Path)
		}
	}
}

// The shop's types are renamed, so that the catalogue lacks them. No value of the AWS provider's plan may then read as absent.
func TestNoDefaultOfARealPlanIsAbsentWithoutASchema(t *testing.T) {
	const shop = repository + "/examples/shop/"
	planned, err := input.Read(t.Context(), input.Request{Path: shop + "create.plan.json"})
	check(t, err)
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(shop+"v1")))
	check(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == ".tf" {
			text, err := os.ReadFile(path)
			check(t, err)
			return os.WriteFile(path, []byte(strings.ReplaceAll(string(text), "aws_", "aws_new_")), 0o600)
		}
		return err
	}))
	source, err := input.Read(t.Context(), input.Request{Path: dir, Values: planned.Plan.Variables})
	check(t, err)
	nestedDefaults := 0
	for _, step := range planned.Plan.Steps {
		if step.Address.Data {
			continue
		}
		written := stepAt(t, source.Plan, strings.ReplaceAll(step.Address.String(), "aws_", "aws_new_")).Properties()
		var visit func(resource.Path, resource.Value)
		visit = func(path resource.Path, v resource.Value) {
			switch got, _ := path.Get(written); {
			case v.IsEmpty() || v.IsUnknown():
			case got.IsNull():
				t.Errorf("%s: %s is %s in the plan, and absent on source", step.Address, path, v)
			case got.IsOmitted() && len(path) > 1:
				nestedDefaults++
			case !got.IsUnknown():
				for s, child := range v.Children() {
					visit(path.Append(s), child)
				}
			}
		}
		visit(nil, step.Properties())
	}
	if t.Logf("%d defaults inside blocks", nestedDefaults); nestedDefaults == 0 {
		t.Error("the plan has no default inside a block")
	}
}
