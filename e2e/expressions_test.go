package e2e

import (
	"strings"
	"testing"
)

func TestProviderFunctionsAndSchemaTypes(t *testing.T) {
	s := newDemoStack(t)
	write(t, s.dir, "Codeinfra.yaml", `
name: test
conversions: terraform
providers:
  demo: {source: codeinfra.test/codeinfra/demo, config: {dir: "${one(provider::demo::words(\"cloud cloud\"))}"}}
config:
  password: {type: string, secret: true}
resources:
  a: {type: demo_item, properties: {name: a, outcome: z y, tags: {k: v}, rule: [{port: 443}, {port: 22}]}}
  b:
    type: demo_item
    forEach: ${provider::demo::words("q p", "q")}
    properties:
      name: ${each.key}
      value: >-
        ${join(" ", provider::demo::words(a.result))} ${a.tags == {k = "v"}} ${can(a.rule[0])}
        ${jsonencode(sort([for k, rule in a.rule : k.port]))} ${jsonencode(true ? 1 : a.id)}
`)
	s.env = append(s.env, "CODEINFRA_CONFIG_password="+canary)
	s.expect("up", 0, "create a, create p + create q")
	if got, want := s.objects()["p"].Value, `y z false false ["22","443"] "1"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	s.expectSettled()

	s.edit("words(a.result)", `words("no!")`)
	s.expectError("preview", "provider::demo::words: argument 1: no! is not a word")
	s.edit(`words("no!")`, `wrods("a")`)
	s.expectError("preview", `did you mean "words"?`)
	last := `wrods("a")`
	for _, call := range []string{`words("${upper(config.password)}!")`, `words("crash ${upper(config.password)}")`} {
		s.edit(last, call)
		last = call
		got := s.run(t, "preview")
		if text := got.stdout + got.stderr; got.status != 2 || !strings.Contains(text, "an argument is secret") ||
			strings.Contains(text, strings.ToUpper(canary)) {
			t.Errorf("%s exits %d with %s", call, got.status, text)
		}
	}
}
