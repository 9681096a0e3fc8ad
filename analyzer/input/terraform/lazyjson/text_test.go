package lazyjson_test

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/lazyjson"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// FuzzText holds the lazy reading to what the library's decoder reads.
func FuzzText(f *testing.F) {
	for _, seed := range []string{
		`null`, ` -1.5e+300 `, `"\"\\\u00e9\ud83d\ude00"`, `[]`, `{}`, `[[], {}, [true, false, null, 18446744073709551615]]`,
		`{"a": 1, "a": {"b": "}]\\"}, "\u0062": ["{", ",", ":"], "": "b", "t": true}`, "{\r\n\t\"z\" : [ 1 , 2 ] ,\r\n\t\"y\" : 0\r\n}",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, document []byte) {
		var text lazyjson.Text
		if json.Unmarshal(document, &text, jsontext.AllowDuplicateNames(true)) != nil {
			return
		}
		want, err := resource.ParseJSON(document)
		if got := text.Value(); err != nil || got.String() != want.String() {
			t.Fatalf("got %s, want %s (%v)", got, want, err)
		}
		for name, field := range want.Fields() {
			if got := text.Member(name); !got.Exists() || got.Value().String() != field.String() {
				t.Errorf("%q is %s, want %s", name, got.Value(), field)
			}
		}
		index, indexed := text.Index()
		for name := range want.Fields() {
			if indexed && index.Member(name) != text.Member(name) {
				t.Errorf("the index has %s for %q", index.Member(name).Value(), name)
			}
		}
		if _, exists := want.Field("b"); text.Member("b").Exists() != exists || indexed && index.Member("b").Exists() != exists {
			t.Errorf("b exists: %v", exists)
		}
		if want.Any(resource.Value.IsTrue) && !text.MayHoldTrue() {
			t.Error("a true was missed")
		}
	})
}
