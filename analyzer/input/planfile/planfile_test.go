package planfile_test

import (
	"bytes"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/input"
	"github.com/codeinfra/codeinfra/analyzer/input/planfile"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
)

func item(name string, planned resource.Value) *plan.Step {
	address := plan.Address{Type: "demo_item", Name: name}
	return &plan.Step{Address: address, Action: resource.Create, Values: plan.Fixed(resource.Null(), planned)}
}

// demo returns a plan that creates demo_item.a, and whose secret is the canary.
func demo(planned string) *plan.Plan {
	return &plan.Plan{
		Mode:    plan.ModeNormal,
		Steps:   []*plan.Step{item("a", valuetest.Parse(planned))},
		Secrets: []resource.Value{resource.String(canary).AsSecret()},
		Providers: []*plan.Step{
			plan.NewProviderStep("demo", plan.Provider{Name: "demo"}, resource.String("1.0.0"), valuetest.Parse(`{"region":"eu"}`)),
		},
	}
}

func readBack(t *testing.T, p *plan.Plan) *plan.Plan {
	t.Helper()
	return must(planfile.Read(save(t, p))).Plan
}

func TestValuesSurvive(t *testing.T) {
	pending := resource.Unknown(resource.Pending{WaitsFor: []string{"demo_item.b.id"}, MaybeUnset: true})
	hash := resource.Field{Name: "hash", Value: resource.String("0")}
	for _, v := range []resource.Value{
		valuetest.Parse(`[9007199254740993, 0.10000000000000000001, null, false, "", [], {}]`),
		valuetest.Parse(`[{"$pending": {}}, {"$redacted": true}, {"$$secret": "", "$": 1, "": 2}]`),
		pending, pending.AsSecret(), resource.String("").AsSecret(), resource.List().AsSecret(),
		resource.Asset(hash), resource.Archive(hash), resource.Reference("urn:a", pending),
	} {
		p := &plan.Plan{Steps: []*plan.Step{item("a", resource.Map(resource.Field{Name: "v", Value: v}))}}
		got, _ := readBack(t, p).Steps[0].Properties().Field("v")
		if !got.Equal(v) || got.String() != v.String() || got.IsSecret() != v.IsSecret() || !reflect.DeepEqual(got.Pending(), v.Pending()) {
			t.Errorf("%v came back as %v", v, got)
		}
	}
}

// written is a configuration with a line for some paths, and the canary in every formula.
type written map[string]string

func (written) Assigns(resource.Path) plan.Answer { return plan.Yes }
func (written) Origin(resource.Path) plan.Origin  { return plan.Origin{Formula: canary} }
func (w written) Locate(path resource.Path) (plan.Location, bool) {
	text, found := w[path.String()]
	return plan.Location{File: "main.tf", Line: len(text), Text: text, End: len(text)}, found
}

func TestSecretsStayOut(t *testing.T) {
	p := demo(`{"own": "!Other-Secret", "copy": "a:` + canary + `@b", "keyed": {"` + canary + `": 1},
		"echo": "Other-Secret", "late": "?", "write_only": null}`)
	step := p.Steps[0]
	step.Config = written{"": "# " + canary, "own": `own = "Oth\u0065r-Secret"`, "write_only": `write_only = "Unlisted-Secret"`}
	step.Address.Key, step.Options.ImportID = `["`+canary+`"]`, canary
	step.Options.ReplacePaths = []resource.Path{{resource.Key("keyed"), resource.Key(canary)}}
	p.Notices = []plan.Notice{{Code: "c", Message: canary}}
	p.Variables = valuetest.Parse(`{"v": "` + canary + `"}`)
	p.Outputs = []plan.OutputChange{{Name: "o", Action: resource.Create, After: resource.String(canary)}}
	path := save(t, p)
	if content := must(os.ReadFile(path)); bytes.Contains(content, []byte("-Secret")) {
		t.Errorf("a secret is in %s", content)
	}
	got := must(planfile.Read(path)).Plan.Steps[0]
	for _, name := range []string{"own", "copy", "keyed", "echo"} {
		at := valuetest.Path(name)
		v, _ := at.Get(got.Properties())
		if !v.IsUnknown() || got.IsSet(at) != plan.Yes || got.IsSecret(at) != plan.Yes || !got.Config.Origin(at).Anything {
			t.Errorf("%s is not a pending secret", name)
		}
	}
	targeted := planfile.Header{Targets: []string{step.Address.String()}}
	if _, err := planfile.Encode(targeted, p); err == nil || strings.Contains(err.Error(), canary) {
		t.Errorf("a target with a secret key: %v", err)
	}
}

func TestTheFileDoesNotDependOnASecret(t *testing.T) {
	a, b := demo(`{"p": "!first-secret"}`), demo(`{"p": "!second"}`)
	if !bytes.Equal(must(planfile.Encode(header, a)), must(planfile.Encode(header, b))) {
		t.Error("the files differ")
	}
}

func TestOnlyTheContentCounts(t *testing.T) {
	content := string(must(planfile.Encode(header, demo(`{"size": 1, "note": "<é>"}`))))
	var document any
	if err := json.Unmarshal([]byte(content), &document); err != nil {
		t.Fatal(err)
	}
	indented := string(must(json.Marshal(document, json.Deterministic(true), jsontext.WithIndent("\t"), jsontext.EscapeForHTML(true))))
	replace := func(old, with string) string { return strings.Replace(content, old, with, 1) }
	for text, want := range map[string]string{
		"\ufeff" + strings.ReplaceAll(indented, "\n", "\r\n"): "",

		replace(`"size":1`, `"size":2`):                   "altered",
		replace(`"serial":3`, `"serial":4`):               "altered",
		replace(`"checksum"`, `"sum"`):                    "altered",
		replace(`"header"`, `"more":1,"header"`):          "altered",
		replace(`"codeinfraPlan":2`, `"codeinfraPlan":3`): "version 3 is not supported",
		content[:len(content)/2]:                          "truncated",
		`{"codeinfraPlan":1}`:                             "altered",
	} {
		path := write(t, t.TempDir(), "saved", []byte(text))
		_, direct := planfile.Read(path)
		_, asInput := input.Read(t.Context(), input.Request{Path: path})
		for _, err := range []error{direct, asInput} {
			if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, expected %q for %s", err, want, text)
			}
		}
	}
	wrapped := strings.NewReader("[command]codeinfra\n" + content + "::debug::done\n")
	if _, err := input.Read(t.Context(), input.Request{Path: "-", Stdin: wrapped}); err != nil {
		t.Error(err)
	}
}

func TestDiffers(t *testing.T) {
	fresh := func() *plan.Plan {
		p := demo(`{"size": 1}`)
		p.Steps = append(p.Steps, item("b", resource.Map()))
		return p
	}
	file := must(planfile.Read(save(t, fresh())))
	for want, change := range map[string]func(*planfile.Header, *plan.Plan){
		"":                                       func(*planfile.Header, *plan.Plan) {},
		"the state has changed: serial 4, not 3": func(h *planfile.Header, _ *plan.Plan) { h.Serial++ },
		"it is for stack prod":                   func(h *planfile.Header, _ *plan.Plan) { h.Stack = "dev" },

		"the program or its configuration has changed": func(h *planfile.Header, _ *plan.Plan) { h.ProgramDigest = "" },
		"demo_item.a: planned value differs at size": func(_ *planfile.Header, p *plan.Plan) {
			p.Steps[0] = demo(`{"size": "` + canary + `"}`).Steps[0]
		},
		"demo_item.a: the action is update, not create": func(_ *planfile.Header, p *plan.Plan) { p.Steps[0].Action = resource.Update },
		"demo_item.b is no longer planned":              func(_ *planfile.Header, p *plan.Plan) { p.Steps = p.Steps[:1] },
		"demo_item.c is newly planned": func(_ *planfile.Header, p *plan.Plan) {
			p.Steps = append(p.Steps, item("c", resource.Map()))
		},
		"provider.demo is no longer configured": func(_ *planfile.Header, p *plan.Plan) { p.Providers = nil },
		"the steps are in another order": func(_ *planfile.Header, p *plan.Plan) {
			p.Steps[0], p.Steps[1] = p.Steps[1], p.Steps[0]
		},
	} {
		h, p := header, fresh()
		change(&h, p)
		if got := must(file.Differs(h, p)); got != want {
			t.Errorf("got %q, expected %q", got, want)
		}
	}
}
