package textsize_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"go.yaml.in/yaml/v3"

	"github.com/codeinfra/codeinfra/internal/textsize"
)

func TestPlainTextCountsLittle(t *testing.T) {
	if got := textsize.Tokens([]byte("port_2 = [8080]\n")); got != 6 {
		t.Errorf("got %d tokens", got)
	}
	if got := textsize.Entries([]byte("- role: arn:aws:iam::123:role/a-b?c\n")); got != 2 {
		t.Errorf("got %d entries", got)
	}
}

func values(node *yaml.Node) int {
	count := 1
	for _, child := range node.Content {
		count += values(child)
	}
	return count
}

func TestTheMeasuresBoundWhatTheParsersMake(t *testing.T) {
	pieces := []string{"a", "1", " ", "\n", ",", ":", "-", "?", `"`, `""`, "[]", "{}", "$", "${", "}", "é", "€", "\xff", "\u2028", "<<a\n"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		unit := ""
		for range 1 + random.IntN(5) {
			unit += pieces[random.IntN(len(pieces))]
		}
		repeated := strings.Repeat(unit, 20)
		for _, text := range []string{repeated, "[" + repeated + "]", "{" + repeated + "}"} {
			if tokens, _ := hclsyntax.LexConfig([]byte(text), "", hcl.InitialPos); len(tokens) > 2*textsize.Tokens([]byte(text))+1 {
				t.Fatalf("%q has %d tokens", text, len(tokens))
			}
			var document yaml.Node
			if yaml.Unmarshal([]byte(text), &document) == nil && values(&document) > 3*textsize.Entries([]byte(text))+2 {
				t.Fatalf("%q has %d values", text, values(&document))
			}
		}
	}
}
