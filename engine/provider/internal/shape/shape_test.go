package shape

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/proto"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
	"github.com/codeinfra/codeinfra/engine/provider/internal/wire"
)

var parse = valuetest.Parse

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func encoded(attributes ...*wire.Attribute6) (all [][]byte) {
	for _, a := range attributes {
		all = append(all, must(proto.Marshal(a)))
	}
	return all
}

var sample = func() *Type {
	text := []byte(`"string"`)
	inner := encoded(
		&wire.Attribute6{Name: "k", Type: text, Required: true},
		&wire.Attribute6{Name: "v", Type: text, Optional: true},
		&wire.Attribute6{Name: "id", Type: text, Computed: true})
	schema := &wire.Schema{Block: &wire.Block{
		Attributes: encoded(
			&wire.Attribute6{Name: "text", Type: text, Optional: true},
			&wire.Attribute6{Name: "id", Type: text, Computed: true},
			&wire.Attribute6{Name: "key", Type: text, Optional: true, Sensitive: true},
			&wire.Attribute6{Name: "n", Type: []byte(`"number"`), Optional: true},
			&wire.Attribute6{Name: "on", Type: []byte(`"bool"`), Optional: true},
			&wire.Attribute6{Name: "tags", Type: []byte(`["map","string"]`), Optional: true},
			&wire.Attribute6{Name: "names", Type: []byte(`["set","string"]`), Optional: true},
			&wire.Attribute6{Name: "free", Type: []byte(`"dynamic"`), Optional: true},
			&wire.Attribute6{
				Name: "nested", Optional: true, Computed: true,
				NestedType: &wire.ChildAttributes{Attributes: inner, Nesting: wire.Nesting_NESTING_MAP},
			}),
		BlockTypes: []*wire.ChildBlock{
			{TypeName: "list", Nesting: wire.Nesting_NESTING_LIST, Block: &wire.Block{Attributes: inner}, MaxItems: 2},
			{TypeName: "set", Nesting: wire.Nesting_NESTING_SET, Block: &wire.Block{Attributes: inner}},
		},
	}}
	return must(ParseSchema(must(proto.Marshal(schema)), 6)).Type
}()

func fit(document string) resource.Value {
	v, fits := sample.Fit(parse(document))
	if !fits {
		panic(document + " does not fit")
	}
	return v
}

// brief shows v without null fields and absent blocks, with ! for a secret and ? for an unknown.
func brief(v resource.Value) string {
	var parts []string
	for s, child := range v.Children() {
		switch name := s.Name(); {
		case v.Kind() == resource.KindList:
			parts = append(parts, brief(child))
		case !child.IsNull() && (name != "list" && name != "set" || !child.IsEmpty()):
			parts = append(parts, name+":"+brief(child))
		}
	}
	switch {
	case v.IsSecret():
		return "!"
	case v.IsUnknown():
		return "?"
	case v.Kind() == resource.KindList:
		return "[" + strings.Join(parts, " ") + "]"
	case v.Kind() == resource.KindMap:
		return "{" + strings.Join(parts, " ") + "}"
	}
	return strings.ReplaceAll(v.String(), `"`, "'")
}

func TestConform(t *testing.T) {
	for inputs, want := range map[string]string{
		`{"text":1.50,"n":"05","on":"true","key":"k"}`:   `{key:! n:5 on:true text:'1.5'}`,
		`{"text":18446744073709551617e1,"n":"?"}`:        `{n:? text:'184467440737095516170'}`,
		`{"names":["b","a","!b","?","?"],"set":{"k":1}}`: `{names:[! 'a' ? ?] set:[{k:'1'}]}`,
		`{"n":"!5x"}`:                        `n: expected number, got string`,
		`{"n":"1e999999999"}`:                `n: expected number, got string`,
		`{"id":"x"}`:                         `id: the provider computes this attribute, so it cannot be set`,
		`{"nested":{"a":{}}}`:                `nested.a.k: missing required attribute`,
		`{"list":[{"k":1},{"k":2},{"k":3}]}`: `list: too many blocks`,
		`{"list":[null]}`:                    `list[0]: a block cannot be null`,
	} {
		v, problems := sample.Conform(parse(inputs))
		got := brief(v)
		if len(problems) > 0 {
			got = fmt.Sprintf("%s: %s", problems[0].Path, problems[0].Summary)
		} else if again, _ := sample.Conform(v); again.String() != v.String() || !again.Equal(v) {
			t.Errorf("%s: conformed again, it is %s", inputs, again)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", inputs, got, want)
		}
	}
	hidden := resource.Map(resource.Field{Name: "tags", Value: parse(`{"classified":[]}`).AsSecret()})
	if _, problems := sample.Conform(hidden); len(problems) != 1 || problems[0].Path.String() != "tags" {
		t.Errorf("got %v", problems)
	}
}

func TestASingleBlockMayBeAListOfOne(t *testing.T) {
	inner := &wire.Block{Attributes: encoded(&wire.Attribute6{Name: "k", Type: []byte(`"string"`), Optional: true})}
	block := &wire.Block{BlockTypes: []*wire.ChildBlock{{TypeName: "one", Nesting: wire.Nesting_NESTING_SINGLE, Block: inner}}}
	schema := must(ParseSchema(must(proto.Marshal(&wire.Schema{Block: block})), 6))
	for inputs, want := range map[string]string{`{"one":[{"k":"a"}]}`: `{one:{k:'a'}}`, `{"one":[]}`: `{}`} {
		if v, problems := schema.Conform(parse(inputs)); len(problems) > 0 || brief(v) != want {
			t.Errorf("%s: got %s and %v", inputs, brief(v), problems)
		}
	}
	if _, problems := schema.Conform(parse(`{"one":[{},{}]}`)); len(problems) != 1 {
		t.Errorf("two blocks give %v", problems)
	}
}

func TestPropose(t *testing.T) {
	const a, b = `{"k":"a","id":"1"}`, `{"k":"b","v":"x","id":"2"}`
	prior := fit(`{"id":"0","text":"t","list":[` + a + `],"set":[` + a + `,` + b + `],"nested":{"m":` + a + `}}`)
	for config, want := range map[string]string{
		`{}`:                             `{id:'0'}`,
		`{"list":[{"k":"z"},{"k":"y"}]}`: `{id:'0' list:[{id:'1' k:'z'} {k:'y'}]}`,
		`{"set":[{"k":"b","v":"x"},{"k":"a","v":"new"}]}`: `{id:'0' set:[{id:'2' k:'b' v:'x'} {k:'a' v:'new'}]}`,
		`{"nested":{"m":{"k":"z"}},"set":"?"}`:            `{id:'0' nested:{m:{id:'1' k:'z'}} set:?}`,
	} {
		if got := brief(sample.Propose(prior, fit(config))); got != want {
			t.Errorf("%s: got %s, want %s", config, got, want)
		}
	}
}

func TestMarksOrderAndEquivalence(t *testing.T) {
	legacy := func(v, prior resource.Value) resource.Value { return sample.KeepEquivalentPrior(v, prior, true) }
	strict := func(v, prior resource.Value) resource.Value { return sample.KeepEquivalentPrior(v, prior, false) }
	for _, c := range []struct {
		do              func(v, source resource.Value) resource.Value
		v, source, want string
	}{
		{sample.Inherit, `{"text":"other","n":1}`, `{"text":"!s","key":"!s"}`, `{n:1 text:!}`},
		{sample.Inherit, `{"tags":"?"}`, `{"tags":{"a":"!s"}}`, `{tags:!}`},
		{
			sample.Inherit, `{"set":[{"k":"a"},{"k":"b","v":"s","id":"1"}]}`, `{"set":[{"k":"b","v":"!s"},{"k":"a"}]}`,
			`{set:[{k:'a'} {id:'1' k:'b' v:!}]}`,
		},
		{sample.Inherit, `{"names":["S","a"]}`, `{"names":["a","!s"]}`, `{names:!}`},
		{sample.Inherit, `{"list":[{"k":"a"},{"k":"s"}]}`, `{"list":[{"k":"!s"},{"k":"a"}]}`, `{list:!}`},
		{sample.KeepMarks, `{"text":"new","tags":{"a":"s"}}`, `{"text":"!old","tags":{"a":"!s"}}`, `{tags:{a:!} text:'new'}`},
		{
			sample.KeepMarks, `{"set":[{"k":"z","v":"s"},{"k":"a"}]}`, `{"set":[{"k":"a"},{"k":"b","v":"!s"}]}`,
			`{set:[{k:'z' v:!} {k:'a'}]}`,
		},
		{sample.Order, `{"names":["z","y","a","b"]}`, `{"names":["b","a"]}`, `{names:['b' 'a' 'y' 'z']}`},
		{strict, `{"names":["a","b"],"tags":{}}`, `{"names":["b","a"]}`, `{names:['b' 'a'] tags:{}}`},
		{legacy, `{"tags":{},"text":"","set":[{"k":"a","v":""}]}`, `{"set":[{"k":"a"}]}`, `{set:[{k:'a'}]}`},
		{legacy, `{"tags":{"a":"","b":"x"},"text":""}`, `{"tags":{"b":"x"},"text":"t"}`, `{tags:{a:'' b:'x'} text:''}`},
	} {
		if got := brief(c.do(fit(c.v), fit(c.source))); got != c.want {
			t.Errorf("%s from %s: got %s, want %s", c.v, c.source, got, c.want)
		}
	}
}

func TestContradictions(t *testing.T) {
	for _, c := range [][4]string{ // planned, config, prior, paths
		{`{"id":"?","set":[{"k":"b","id":"?"},{"k":"?","id":"?"}]}`, `{"set":[{"k":"?"},{"k":"b"}]}`, `null`, "[]"},
		{`{"text":"A"}`, `{"text":"a"}`, `{"text":"A"}`, "[]"},
		{`{"text":"A","n":1,"on":true}`, `{"text":"a","n":"?"}`, `{"on":true}`, "[n on text]"},
		{`{"list":[{"k":"z"}],"set":[{"k":"z"}]}`, `{"list":[{"k":"a"}],"set":[{"k":"a"}]}`, `null`, "[list[0].k set]"},
	} {
		if got := fmt.Sprint(sample.CheckPlan(fit(c[0]), fit(c[1]), fit(c[2]))); got != c[3] {
			t.Errorf("%v: got %s", c, got)
		}
	}
	for _, c := range [][3]string{ // result, planned, paths
		{`{"id":"1","names":["a"],"n":1.0}`, `{"id":"?","names":["?","a"],"n":1}`, "[]"},
		{`{"names":["b"],"tags":{"a":"1","b":"2"},"text":""}`, `{"names":["?","a"],"tags":{"a":"1"}}`, "[names tags text]"},
	} {
		if got := fmt.Sprint(sample.CheckResult(fit(c[0]), fit(c[1]))); got != c[2] {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func TestEncodingAgreesWithCty(t *testing.T) {
	values := []resource.Value{
		parse(`[0.1,-0.5,18446744073709551615,-9223372036854775808,1e30,123456789012345678901234567890.123,null,{"a":[]}]`),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		values = append(values, valuetest.Random(random, 3, 0.1))
	}
	for _, v := range values {
		theirs := must(ctymsgpack.Unmarshal(must(dynamic.Encode(v)).GetMsgpack(), cty.DynamicPseudoType))
		if back := must(dynamic.Decode(&wire.Encoded{Msgpack: must(ctymsgpack.Marshal(theirs, cty.DynamicPseudoType))})); !back.Equal(v) {
			t.Errorf("%s came back as %s", v, back)
		}
		if v.HasUnknown() {
			continue
		}
		stored := dynamic.StateJSON(v)
		if !must(ctyjson.Unmarshal(stored, cty.DynamicPseudoType)).RawEquals(theirs) ||
			!must(dynamic.Decode(&wire.Encoded{Json: stored})).Equal(v) {
			t.Errorf("%s is stored as %s", v, stored)
		}
	}
}

func TestDecodeRefusesWhatDoesNotFit(t *testing.T) {
	whole := must(sample.Encode(fit(`{"text":"abc"}`))).GetMsgpack()
	for _, bad := range []*wire.Encoded{
		{Msgpack: whole[:len(whole)-1]}, {Msgpack: []byte{0xc3}}, {Json: []byte(`{"n":"x"}`)}, {Json: []byte(`{`)},
	} {
		if v, err := sample.Decode(bad); err == nil {
			t.Errorf("%v was read as %s", bad, v)
		}
	}
}
