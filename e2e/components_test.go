package e2e

import (
	"fmt"
	"testing"
)

const componentProgram = `name: test
providers:
  demo: {source: codeinfra.test/codeinfra/demo, config: {dir: cloud}}
config:
  keep: {default: false}
locals:
  prefix: ${join("-", provider::demo::words("${stack.name} app"))}
resources:
  source: {type: demo_item, properties: {name: source, outcome: good}}
  site:
    component: ./site
    forEach: [eu]
    properties: {name: "${prefix}-${each.key}", content: "${source.result}"}
    options: {protect: "${config.keep}"}
outputs:
  value: ${site.eu.value}
`

const siteComponent = `config:
  name: {type: string}
  content:
    validations: [{condition: '${config.content != "invalid"}', message: the content is invalid}]
resources:
  page:
    type: demo_item
    name: this
    properties:
      name: ${config.name}
      value: ${config.content}
outputs:
  value: ${page.value}
`

func TestComponents(t *testing.T) {
	s := newDemoStack(t)
	write(t, s.dir, "Codeinfra.yaml", componentProgram)
	write(t, s.dir, "site/Codeinfra.yaml", siteComponent)
	s.enforce("", `deny contains {"message": "bad", "path": "value"} if input.properties.value == "bad"`)
	r := s.expect("up", 0, "create source, create app-dev-eu")
	s.expectSteps(r, "source create done", `module.site["eu"].demo_item.this create done`)
	if got := fmt.Sprint(*r.Outputs[0].Value); got != `"good"` {
		t.Errorf("the output is %s", got)
	}
	s.expectSettled()
	s.expectError("destroy --config keep=true", "it is protected")

	// Neither value is known before the apply, and neither reaches the provider.
	s.edit("good", "bad")
	r = s.expect("up", 1, "update source")
	if at := r.Findings[0].Location; at == nil || at.File != "site/Codeinfra.yaml" || at.Line != 11 {
		t.Errorf("the finding is at %+v", at)
	}
	s.edit("bad", "invalid")
	if r = s.expect("up", 2, "update source"); len(r.Errors) != 1 || r.Errors[0].File != "site/Codeinfra.yaml" {
		t.Errorf("the errors are %+v", r.Errors)
	}

	s.edit("invalid", "good")
	s.edit("    forEach: [eu]", "    name: web\n    forEach: [eu]")
	s.edit("outputs:", "moved: [{from: module.site, to: module.web}]\noutputs:")
	s.expectSteps(s.expect("up", 0, "update source"), "source update done", `module.web["eu"].demo_item.this no-op done`)
	s.expectSettled()
	s.expect("destroy", 0, "delete app-dev-eu, delete source")
}

func TestLinksAndProvidersOfComponents(t *testing.T) {
	s := newDemoStack(t)
	const source = "source: codeinfra.test/codeinfra/demo"
	write(t, s.dir, "item/Codeinfra.yaml", "providers: {demo: {"+source+", config: {dir: cloud}}}"+`
config: {name: {}, parent: {default: null}}
locals: {parent: "${config.parent}"}
resources: {this: {type: demo_item, properties: {name: "${config.name}", parent: "${parent}"}}}
outputs: {id: "${this.id}"}`)
	const second = `  b: {component: ./item, properties: {name: b, parent: "${a.id}"}}`
	write(t, s.dir, "Codeinfra.yaml", "name: test\nresources:\n  a: {component: ./item, properties: {name: a}}\n"+second)
	pack := packOf(t, "kind: stack, types: [demo_item]", `deny contains item.address if some item in codeinfra.referents("parent")`)
	expectLines(t, said(s.expect("preview --pack "+pack, 1, "")), []string{"module.b.demo_item.this fail module.a.demo_item.this"})
	s.expect("up", 0, "create a, create b")
	s.expect("destroy --target module.b", 0, "delete b")
	s.edit(second, "")
	s.expectSettled()
}
