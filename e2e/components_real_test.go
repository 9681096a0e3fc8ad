//go:build realtools && unix

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
)

// findingsOf returns what a report says, apart from the places in the source.
func findingsOf(r *report.Report) []string {
	var all []string
	for _, f := range r.Findings {
		all = append(all, fmt.Sprint(f.Address, " ", f.Status, " ", f.Message, " ", f.Waiver != nil))
	}
	slices.Sort(all)
	return all
}

// TestRealComponentsAreJudgedAsModules has the same stack in OpenTofu and in a program. Both give the same findings, before it is
// made and after its state is imported with a move still to come.
func TestRealComponentsAreJudgedAsModules(t *testing.T) {
	s, w := newDemoStack(t), newWorkspace(t, "tofu")
	w.dir = s.dir
	required, _, _ := strings.Cut(demoProvider, `provider "demo"`)
	write(t, s.dir, "site/main.tf", required+`
		variable "size" {}
		variable "owner" {}
		resource "demo_item" "this" {
		  name   = "shared"
		  size   = var.size
		  parent = var.owner
		}
		module "page" {
		  source = "../page"
		  owner  = demo_item.this.name
		}`)
	write(t, s.dir, "site/Codeinfra.yaml", `config: {size: {}, owner: {}}
resources:
  this: {type: demo_item, properties: {name: shared, size: "${config.size}", parent: "${config.owner}"}}
  page: {component: ../page, properties: {owner: "${this.name}"}}`)
	write(t, s.dir, "page/main.tf", required+`
		variable "owner" {}
		resource "demo_item" "this" {
		  name   = "page"
		  parent = var.owner
		}`)
	write(t, s.dir, "page/Codeinfra.yaml", `config: {owner: {}}
resources: {this: {type: demo_item, properties: {name: page, parent: "${config.owner}"}}}`)
	const call = `module "site" {
		  source   = "./site"
		  for_each = { eu = 1, us = 2 }
		  size     = each.value
		  owner    = demo_item.source.id
		}`
	w.configureDemo(call)
	write(t, s.dir, "Codeinfra.yaml", `name: test
providers: {demo: {source: codeinfra.test/codeinfra/demo, config: {dir: cloud}}}
resources:
  source: {type: demo_item, properties: {name: source, outcome: bad}}
  site: {component: ./site, forEach: {eu: 1, us: 2}, properties: {size: "${each.value}", owner: "${source.id}"}}
`)
	pack := packOf(t, "kind: stack, types: [demo_item]", `deny contains item.address if some item in codeinfra.referents("parent")`)
	for name, policy := range map[string]string{
		"calls": "kind: module}\npackage test.calls\n" + `p := input.properties
			deny contains sprintf("%s from %s in %v", [p.name, p.source, input.module])
			deny contains sprintf("%s %v", [at, p.instances[at].size]) if some at in {"module.site[\"eu\"]", "module.web[\"us\"]"}`,
		"items": "types: [demo_item]}\npackage test.items\n" + `deny contains sprintf("%s %v", [input.action, input.module])`,
	} {
		write(t, pack, name+".rego", "# METADATA\n# custom: {"+policy)
	}
	waivers := write(t, t.TempDir(), "waivers.yaml",
		"waivers: ["+waiverOf("test/items", `module.site["eu"].module.page.demo_item.this`, "2104-01-01")+"]")
	compare := func(want string) {
		t.Helper()
		w.tool("plan", "-out", "plan.bin")
		theirs := findingsOf(w.judge(t, "plan.bin", "--pack", pack, "--waivers", waivers))
		s.newCalls()
		expectLines(t, findingsOf(s.expect("preview --out saved.json --pack "+pack+" --waivers "+waivers, 1, "")), theirs)
		expectLines(t, findingsOf(w.judge(t, "saved.json", "--pack", pack, "--waivers", waivers)), theirs)
		if !strings.Contains(strings.Join(theirs, "\n"), want) {
			t.Errorf("no finding has %s: %q", want, theirs)
		}
	}
	compare(`module.site["us"].module.page.demo_item.this fail module.site["us"].demo_item.this`)

	w.tool("apply", "plan.bin")
	w.configureDemo(strings.Replace(call, `"site"`, `"web"`, 1) + "\nmoved {\nfrom = module.site\nto = module.web\n}")
	s.edit("  site: {", "  web: {")
	s.edit("resources:", "moved: [{from: module.site, to: module.web}]\nresources:")
	s.says(t, "state import --from terraform.tfstate", 0, "Objects imported: 5")
	compare(`module.web["us"].demo_item.this fail no-op`)
}
