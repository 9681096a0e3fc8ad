package evaluator

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

func TestLocateInEveryEncoding(t *testing.T) {
	text := header + `  a:
    type: t_a
    properties:
      tags: {é: "x \" y", b: plain, c: [1, 2]} # note
      rule:
        port: 22 # ssh
`
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	for _, encoded := range []string{
		text,
		"\uFEFF" + crlf,
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)),
	} {
		e := must(load(folder(t, encoded), Loader{})).Evaluate(nil)
		for path, want := range map[string]string{
			"tags.é": `8 "x \" y"`, "tags.b": "8 plain", "tags.c": "8 [1, 2]", "tags.c[1]": "8 2", "tags.b.deeper": "8 plain",
			"rule": "9 rule", "rule[0].port": "10 22", "absent": "5 a", "": "5 a",
		} {
			at := e.Locate(must(e.Expand("t_a.a"))[0], must(resource.ParsePath(path)))
			equal(t, fmt.Sprint(at.Line, " ", at.Text[at.Start:at.End]), want)
			equal(t, at.Text, strings.Split(text, "\n")[at.Line-1])
		}
	}
}

func TestRangeIsExactOrZero(t *testing.T) {
	e := evaluate(t, `  a:
    type: t_a
    properties:
      é: "é x" # note
      flow: [1, {b: 2}] # note
      plain: some text # note
      wrapped: some
        text
      open: [1,
        2]
      block: |
        text
      anchored: &name text
      password: hunter2-sample
`)
	at := func(line, start, end int) plan.Range {
		return plan.Range{Start: plan.Position{Line: line, Column: start}, End: plan.Position{Line: line, Column: end}}
	}
	for name, want := range map[string]plan.Range{
		"é": at(8, 10, 15), "flow": at(9, 13, 24), "plain": at(10, 14, 23),
		"wrapped": {}, "open": {}, "block": {}, "anchored": {}, "password": {},
	} {
		if got := e.Locate(must(e.Expand("t_a.a"))[0], resource.Path{resource.Key(name)}).Range; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
