package framework

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/internal/diag"
)

func TestBuiltins(t *testing.T) {
	var c Catalog
	schema := jsonschema.MustCompile("../../schemas/framework.v1.schema.json")
	for _, id := range c.IDs() {
		if err := c.checkMappings(c.Get(id)); err != nil || c.Get(id).ID != id {
			t.Errorf("%s: %v", id, err)
		}
		text, _ := os.ReadFile("builtin/" + id + ".yaml")
		encoded, _ := json.Marshal(yamldoc.Parse(text, diag.Position{}, diag.Pack).Root().Value())
		var document any
		if err := json.Unmarshal(encoded, &document); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(document); err != nil {
			t.Errorf("%s: %#v", id, err)
		}
	}
}

func TestResolve(t *testing.T) {
	for name, want := range map[string]string{
		"FSBP": "aws-fsbp", "CIS AWS 3.0": "cis-aws-3.0", "cis-aws-v5.0.0": "cis-aws-5.0", "NIST_800-53_rev5": "nist-800-53-r5",
		"PCI DSS v4.0.1": "pci-dss-4.0", "pci-dss-3.2.1": "", "cis": "", "cis-aws-4.0": "", "nist-800-53-r4": "",
	} {
		if got, err := Resolve(name, Catalog{}.IDs()); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func catalogOf(controls string) (Catalog, error) {
	f, err := Parse([]byte("{formatVersion: 1, id: x, title: X, version: 1, controls: {"+controls+"}}"), "x.yaml")
	if err != nil {
		return Catalog{}, err
	}
	return NewCatalog([]*Framework{f})
}

func TestInvalidFrameworksAreRefused(t *testing.T) {
	for controls, want := range map[string]string{
		"":                             "from 1 to",
		"A: ":                          "needs a title",
		"A: a, A: b":                   "x.yaml:1",
		"A: {title: a, partial: yes}":  "yes",
		"A: {title: a, manual: maybe}": "maybe",
		"A: {title: a, coverdBy: {}}":  "coveredBy",
		"A: {title: a, coveredBy: {aws-fsbp: [ec2.3]}}": "EC2.3",
		"A: {title: a, coveredBy: {fsbp: [EC2.3]}}":     `did you mean "aws-fsbp"`,
	} {
		if _, err := catalogOf(controls); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", controls, want, err)
		}
	}
}

func TestMappingsAreFollowed(t *testing.T) {
	c, err := catalogOf("A: {title: a, coveredBy: {x: [B]}}, B: {title: b, coveredBy: {x: [A], aws-fsbp: [EC2.3]}}, " +
		"C: {title: c, coveredBy: {nist-800-53-r5: [SC-28]}}")
	if err != nil {
		t.Fatal(err)
	}
	claims := Claims{}
	claims.Add("k/p", map[string][]string{"aws-fsbp": {"EC2.3"}, "x": {"B"}})
	for _, got := range c.Cover(c.Get("x"), claims) {
		if !slices.Equal(got.Policies, []string{"k/p"}) || got.Partial != (got.ID == "C") {
			t.Errorf("%+v", got)
		}
	}
}

func TestAPolicyMakesAManualControlPartial(t *testing.T) {
	c, err := catalogOf("A: {title: a, manual: true}, B: {title: b, manual: true}, C: {title: c, coveredBy: {x: [B]}}, D: d")
	if err != nil {
		t.Fatal(err)
	}
	for _, got := range c.Cover(c.Get("x"), Claims{{"x", "B"}: {"k/p"}}) {
		if got.Manual != (got.ID == "A") || got.Partial != (got.ID != "D") {
			t.Errorf("%+v", got)
		}
	}
}
