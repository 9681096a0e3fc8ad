package sdk_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/sdk"
	"github.com/codeinfra/codeinfra/engine/sdk/sdktest"
)

func item(s *sdk.Scope, key string, properties sdk.Map) sdk.Ref {
	return s.Resource(key, sdk.Resource{Type: "t_item", Properties: properties})
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s:\ngot  %v\nwant %s", what, got, want)
	}
}

func TestExpressions(t *testing.T) {
	want := map[string]string{}
	got := sdktest.Case{Computed: []string{"arn"}, Attributes: map[string]string{"data.t_image.image": `{"id": "i-1"}`}}.
		Run(t, func(s *sdk.Scope) error {
			output := func(v sdk.Value, result string) {
				name := fmt.Sprint("o", len(want))
				s.Output(name, v)
				want[name] = result
			}
			server := s.Resource("server", sdk.Resource{Type: "t_item", Count: s.Config("size"), Properties: sdk.Map{
				"name": s.Format("s-%d", s.CountIndex()), "tags": sdk.Map{"a b": s.CountIndex()},
			}})
			bucket := s.Resource("bucket", sdk.Resource{Type: "t_item", ForEach: sdk.Map{"x": sdk.Int(7)}, Properties: sdk.Map{
				"pair": sdk.List{s.EachKey(), s.EachValue()},
			}})
			part := s.Component("part", sdk.Component{
				Folder: "testdata/part", ForEach: sdk.Strings("eu"), Properties: sdk.Map{"name": s.EachKey()},
			})
			second := server.Index(sdk.Int(1))

			output(sdk.List{nil, sdk.Int(math.MinInt64), sdk.Float(0.1), sdk.Bool(true), sdk.Map(nil)},
				`[null,-9223372036854775808,0.1,true,{}]`)
			output(s.Func("jsonencode", sdk.Map{"for": sdk.List{nil, sdk.Int(-1), sdk.Float(2.5)}, "b": sdk.Bool(false)}),
				`"{\"b\":false,\"for\":[null,-1,2.5]}"`)
			output(second.Attr("tags").Attr("a b"), `1`)
			output(server.Splat("name"), `["s-0","s-1"]`)
			output(bucket.Index(sdk.String("x")).Attr("pair"), `["x",7]`)
			output(part.Index(sdk.String("eu")).Attr("name"), `"eu"`)
			output(s.Data("image", sdk.Data{Type: "t_image"}).Attr("id"), `"i-1"`)
			output(s.Local("loud", s.Func("upper", s.Config("text"))), `"PLAIN"`)
			output(s.Func("split", sdk.String(","), sdk.String("a,b")).Index(s.Eval("n - 1", sdk.Map{"n": s.Config("size")})), `"b"`)
			output(s.Format("%s/*", second.Attr("arn")), `"(known after apply)"`)
			output(s.Format("x%s", s.Config("password")), `"(sensitive)"`)
			output(s.Path("a.txt"), `"./a.txt"`)
			output(sdk.String(s.Project()+"/"+s.Stack()), `"tested/test"`)
			output(s.Eval("a * -b # a comment", sdk.Map{"a": s.Eval("1 + 2", nil), "b": sdk.Int(-2)}), `6`)
			output(s.Eval(`{a = a, (b) = "<${a}>"}`, sdk.Map{"a": second.Attr("name"), "b": sdk.String("k")}), `{"a":"s-1","k":"<s-1>"}`)
			output(s.Eval(`n > 5 ? far : "none"`, sdk.Map{"n": s.Config("size"), "far": server.Index(sdk.Int(5))}), `"none"`)
			// The loop's name is also the key of a resource that a value uses.
			output(s.Eval(`[for server in all : "${server.name}/${last}"]`, sdk.Map{"all": server, "last": second.Attr("name")}),
				`["s-0/s-1","s-1/s-1"]`)
			return nil
		})
	for name, result := range want {
		value, _ := got.Outputs.Field(name)
		expect(t, name, value, result)
	}
}

func TestAStringStaysText(t *testing.T) {
	pieces := []string{
		"$", "%", "{", "}", "${", "%{", "$${", "%%{", "${config.text}", "%{if true}", "~",
		`"`, `\`, `\n`, `\u0041`, "\n", "\r", "\t", "\x00",
		"\uFDD0", "\uFEFF", "\u2028", "é", "😀", "<<EOT", "#", "/*", " ", "a",
	}
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([]string, 300)
	for i := range texts {
		for range random.IntN(6) {
			texts[i] += pieces[random.IntN(len(pieces))]
		}
	}
	got := sdktest.Case{}.Run(t, func(s *sdk.Scope) error {
		for i, text := range texts {
			value, keyed := sdk.String(text), sdk.Map{text: sdk.String(text)}
			item(s, fmt.Sprint("r", i), sdk.Map{"keyed": keyed, "copies": sdk.List{
				value, s.Format("%s", value), s.Func("keys", keyed).Index(sdk.Int(0)),
				s.Eval(`"${x}%{if true}%{endif}"`, sdk.Map{"x": value}), s.Eval("m", sdk.Map{"m": keyed}).Attr(text),
			}})
		}
		return nil
	})
	for i, text := range texts {
		v := resource.String(text)
		want := resource.Map(
			resource.Field{Name: "keyed", Value: resource.Map(resource.Field{Name: text, Value: v})},
			resource.Field{Name: "copies", Value: resource.List(v, v, v, v, v)})
		if properties := got.Resources[fmt.Sprint("t_item.r", i)].Properties; !properties.Equal(want) {
			t.Errorf("%q became %s", text, properties)
		}
	}
}

func TestInputsAreReadInGo(t *testing.T) {
	var read string
	sdktest.Case{Config: map[string]string{"text": "${x}"}}.Run(t, func(s *sdk.Scope) error {
		var zones []struct{ ZoneName string }
		s.Config("zones").Decode(&zones)
		read = fmt.Sprintln(s.Config("text").Text(), s.Config("size").Int(), s.Config("public").Bool(), zones,
			s.Config("text").Readable(), s.Config("password").Readable())
		item(s, "a", nil)
		return nil
	})
	expect(t, "read", read, "${x} 2 true [{a} {b}] true false\n")
}

func TestAComponentReadsOnlyWhatItsCallerHasFixed(t *testing.T) {
	var readable []bool
	component := func(s *sdk.Scope) error {
		readable = append(readable, s.Config("text").Readable())
		s.Output("text", s.Config("text"))
		return nil
	}
	got := sdktest.Case{Attributes: map[string]string{"t_item.a": `{"id": "late"}`}, Caller: func(s *sdk.Scope, folder string) error {
		var results sdk.List
		x := sdk.String("x")
		for i, text := range []sdk.Value{s.Func("upper", x), item(s, "a", nil).Attr("id"), s.Func("secret", x)} {
			called := s.Component(fmt.Sprint("c", i), sdk.Component{Folder: folder, Properties: sdk.Map{"text": text}})
			results = append(results, called.Attr("text"))
		}
		s.Output("all", results)
		return nil
	}}.Run(t, component)
	expect(t, "readable", readable, "[true false false]")
	expect(t, "outputs", got.Outputs, `{"all":["X","late","(sensitive)"]}`)
}

func TestOptions(t *testing.T) {
	got := sdktest.Case{}.Run(t, func(s *sdk.Scope) error {
		a, b := item(s, "a", nil), item(s, "b", nil)
		parent := s.Resource("parent", sdk.Resource{Type: "t_item", Provider: "west", Protect: s.Config("public")})
		s.Resource("child", sdk.Resource{
			Type: "t_item", Name: "this", Parent: parent, DependsOn: []sdk.Ref{a}, DeletedWith: b, RetainOnDelete: sdk.Bool(true),
			DeleteBeforeReplace: sdk.Bool(false), Import: sdk.String("id"), Aliases: []string{"old"},
			IgnoreChanges: []string{"tags.Name"}, ReplaceOnChanges: []string{"size"}, AdditionalSecretOutputs: []string{"key"},
			CustomTimeouts: sdk.Timeouts{Create: time.Minute},
		})
		s.Component("part", sdk.Component{
			Folder: "testdata/part", Properties: sdk.Map{"name": sdk.String("x")},
			Providers: map[string]string{"t": "west"}, DependsOn: []sdk.Ref{a}, Protect: sdk.Bool(true),
		})
		s.Moved("t_item.older", "t_item.a")
		return nil
	})
	expect(t, "child", got.Resources["t_item.this"], "{{} west [t_item.a t_item.b t_item.parent] true true}")
	expect(t, "inner", got.Resources["module.part.t_item.inner"], `{{"name":"x"} west [t_item.a] true false}`)
}

// marker records the line that an error must point at.
type marker struct{ line int }

func (m *marker) here() { _, _, m.line, _ = runtime.Caller(1) }

// at is here for use inside an expression.
func at[T any](m *marker, v T) T {
	_, _, m.line, _ = runtime.Caller(1)
	return v
}

func TestFaultsHaveTheirLine(t *testing.T) {
	var foreign sdk.Ref
	sdktest.Case{}.Run(t, func(s *sdk.Scope) error { foreign = item(s, "a", nil); return nil })
	cyclic := sdk.Map{}
	cyclic["a"], cyclic["b"] = cyclic, cyclic
	const noText = "Go cannot format or encode it"

	for _, c := range []struct {
		want string
		code func(*sdk.Scope, sdk.Ref, *marker)
	}{
		{noText, func(_ *sdk.Scope, a sdk.Ref, m *marker) {
			_ = strings.ToUpper(fmt.Sprintf("%s/*", at(m, a.Attr("id"))))
		}},
		{noText, func(_ *sdk.Scope, a sdk.Ref, m *marker) { _ = fmt.Sprint(at(m, sdk.Map{"a": sdk.List{a}})) }},
		{noText, func(s *sdk.Scope, _ sdk.Ref, m *marker) { _, _ = json.Marshal(at(m, sdk.Map{"a": s.Config("text")})) }},
		{`"password" is secret`, func(s *sdk.Scope, _ sdk.Ref, m *marker) { at(m, s).Config("password").Text() }},
		{`"text" is not a whole number`, func(s *sdk.Scope, _ sdk.Ref, m *marker) { at(m, s).Config("text").Int() }},
		{`"zones" is not of the Go type`, func(s *sdk.Scope, _ sdk.Ref, m *marker) {
			at(m, s).Config("zones").Decode(new([]struct{ Z int }))
		}},
		{`did you mean "size"`, func(s *sdk.Scope, _ sdk.Ref, m *marker) { at(m, s).Config("sise") }},
		{"before it is assigned", func(s *sdk.Scope, _ sdk.Ref, m *marker) { at(m, s).Output("o", sdk.Expr{}) }},
		{"before it is assigned", func(_ *sdk.Scope, _ sdk.Ref, m *marker) { at(m, sdk.Ref{}).Attr("id") }},
		{"another Scope", func(s *sdk.Scope, _ sdk.Ref, m *marker) { at(m, s).Data("d", sdk.Data{Type: "t_d", Parent: foreign}) }},
		{"contains itself", func(s *sdk.Scope, _ sdk.Ref, m *marker) { at(m, s).Output("o", cyclic) }},
		{"not valid UTF-8", func(s *sdk.Scope, _ sdk.Ref, m *marker) { at(m, s).Output("o", sdk.String("\xff")) }},
		{"not finite", func(s *sdk.Scope, _ sdk.Ref, m *marker) { at(m, s).Output("o", sdk.Float(math.NaN())) }},
		{"passes the limit", func(s *sdk.Scope, a sdk.Ref, m *marker) {
			for x, i := a.Expr, 0; i < 100; i++ {
				x = at(m, s).Format("%s%s", x, x)
			}
		}},
		{"panic: regexp", func(_ *sdk.Scope, _ sdk.Ref, m *marker) { regexp.MustCompile(at(m, "(")) }},
		{"without returning", func(_ *sdk.Scope, _ sdk.Ref, m *marker) { func() { m.here(); runtime.Goexit() }() }},
		{`"a" is also the name`, func(s *sdk.Scope, _ sdk.Ref, m *marker) { at(m, s).Data("a", sdk.Data{Type: "t_d"}) }},
		{"declared twice", func(s *sdk.Scope, _ sdk.Ref, m *marker) { s.Output("o", nil); at(m, s).Output("o", nil) }},
		{"needs a Type", func(s *sdk.Scope, _ sdk.Ref, m *marker) { at(m, s).Resource("b", sdk.Resource{}) }},
		{"not a valid name", func(s *sdk.Scope, _ sdk.Ref, m *marker) { s.Output("o", at(m, s).Local("a.id", nil)) }},
		{"not a valid name", func(s *sdk.Scope, _ sdk.Ref, m *marker) { s.Output("o", at(m, s).Func("1 + abs", sdk.Int(1))) }},
		{"invalid expression", func(s *sdk.Scope, _ sdk.Ref, m *marker) { s.Output("o", at(m, s).Eval("1) + (2", nil)) }},
		{`unknown variable "a"`, func(s *sdk.Scope, _ sdk.Ref, m *marker) { s.Output("o", at(m, s).Eval("a.id", nil)) }},
		{"count", func(s *sdk.Scope, _ sdk.Ref, m *marker) { s.Output("o", at(m, s).CountIndex()) }},
		{`did you mean "upper"`, func(s *sdk.Scope, _ sdk.Ref, m *marker) {
			inner := at(m, s).Func("uper", sdk.String("x"))
			s.Output("o", s.Format("%s", inner))
		}},
		{`"absent"`, func(s *sdk.Scope, a sdk.Ref, m *marker) {
			inner := at(m, a).Attr("absent")
			s.Output("o", s.Eval("[\n1,\nx]", sdk.Map{"x": s.Func("upper", inner)}))
		}},
		{"expected a duration", func(s *sdk.Scope, _ sdk.Ref, m *marker) {
			s.Resource("b", sdk.Resource{
				Type:           "t_item",
				CustomTimeouts: at(m, sdk.Timeouts{Delete: -time.Second}),
			})
		}},
		{"too small", func(s *sdk.Scope, _ sdk.Ref, m *marker) {
			s.Resource("b", sdk.Resource{Type: "t_item", Properties: sdk.Map{"size": sdk.Int(1)}, Postconditions: []sdk.Condition{
				{Condition: at(m, s).Eval("size > 1", sdk.Map{"size": s.Self().Attr("size")}), Message: sdk.String("too small")},
			}})
		}},
	} {
		var m marker
		_, err := sdktest.Case{}.Try(t, func(s *sdk.Scope) error { c.code(s, item(s, "a", nil), &m); return nil })
		got, where := fmt.Sprint(err), fmt.Sprintf("sdk_test.go:%d: ", m.line)
		if !strings.HasPrefix(got, where) || !strings.Contains(got, c.want) || strings.Contains(got, "hunter2") {
			t.Errorf("expected %s%s, got %s", where, c.want, got)
		}
	}
}

func TestAProgramThatFailsOrDeclaresNothingIsAnError(t *testing.T) {
	var m marker
	_, err := sdktest.Case{}.Try(t, func(s *sdk.Scope) error { item(at(&m, s), "a", nil); return errors.New("no quota") })
	expect(t, "an error", err, fmt.Sprintf("sdk_test.go:%d: no quota", m.line))
	if _, err = (sdktest.Case{}).Try(t, func(*sdk.Scope) error { return nil }); !strings.Contains(fmt.Sprint(err), "declares nothing") {
		t.Errorf("got %v", err)
	}
}

func TestMethods(t *testing.T) {
	component := func(s *sdk.Scope) error {
		a := item(s, "a", sdk.Map{"name": s.Config("text")})
		s.Method("join", 2, func(arguments []sdk.Expr) sdk.Value {
			return sdk.List{arguments[1], a.Attr("name"), s.Func("upper", arguments[0])}
		})
		s.Method("declares", 0, func([]sdk.Expr) sdk.Value { return item(s, "b", nil) })
		return nil
	}
	for _, c := range []struct {
		method    string
		arguments sdk.List
		want      string
	}{
		{"join", sdk.Strings("x", "y"), `{"o":[["y","one","X"],["y","two","X"]]}`},
		{"join", sdk.Strings("x"), `sdk_test.go:\d+: the method "join" takes 2 arguments, not 1`},
		{"joim", nil, `sdk_test.go:\d+: unknown method "joim"; did you mean "join"`},
		{"declares", nil, `sdk_test.go:\d+: panic: nothing can be declared in a method`},
	} {
		got, err := sdktest.Case{Caller: func(s *sdk.Scope, folder string) error {
			var results sdk.List
			for _, name := range []string{"one", "two"} {
				called := s.Component(name, sdk.Component{Folder: folder, Properties: sdk.Map{"text": sdk.String(name)}})
				results = append(results, called.Call(c.method, c.arguments...))
			}
			s.Output("o", results)
			return nil
		}}.Try(t, component)
		if err == nil && got.Outputs.String() != c.want || err != nil && !regexp.MustCompile(c.want).MatchString(err.Error()) {
			t.Errorf("expected %s, got %s and %v", c.want, got.Outputs, err)
		}
	}
}

func TestAttributesMustMatchAnInstance(t *testing.T) {
	c := sdktest.Case{Attributes: map[string]string{"t_item.b": "{}"}}
	_, err := c.Try(t, func(s *sdk.Scope) error { item(s, "a", nil); return nil })
	expect(t, "the error", err, "sdktest: Attributes has t_item.b, which is no instance's address")
}

func TestAProgramLinksNeitherOPANorTheEngine(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(output), "google.golang.org/grpc\n") {
		t.Fatalf("%v: %s", err, output)
	}
	allowed := regexp.MustCompile(`codeinfra/(internal/|engine/sdk$|engine/internal/language$)`)
	for linked := range strings.FieldsSeq(string(output)) {
		if strings.Contains(linked, "open-policy-agent") || strings.Contains(linked, "hashicorp") ||
			strings.Contains(linked, "codeinfra/") && !allowed.MatchString(linked) {
			t.Errorf("a program links %s", linked)
		}
	}
}
