package hcltext

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestBoundsHoldForWhatTheLexerFinds(t *testing.T) {
	pieces := strings.Split("a|for|1|e|E|12345|0|.|+|-|(|)|[|]|{|}|\"|\"|${|%{|$|%|$$|%%|~|\\n|\\\"|\\u0041|\n|\r\n| |\t|,|=|==|=>|:|::|"+
		"?|!|*|#|/*|*/|<<A\n|<<-A\n|\nA\n|é|_", "|")
	random, valid := rand.New(rand.NewPCG(1, 2)), 0
	for range 30_000 {
		var text []byte
		alphabet := random.Perm(len(pieces))[:2+random.IntN(8)]
		for range random.IntN(24) {
			text = append(text, pieces[alphabet[random.IntN(len(alphabet))]]...)
		}
		tokens, diags := hclsyntax.LexConfig(text, "", hcl.InitialPos)
		if diags.HasErrors() {
			continue
		}
		valid++
		b, n, literals := boundsOf(text), nesting{open: []level{{itemsAreLines: true}}}, 0
		for _, token := range tokens {
			switch n.add(token); {
			case token.Type == hclsyntax.TokenOQuote || token.Type == hclsyntax.TokenOHeredoc:
				if len(n.open) == 2 {
					literals = 0 // The literals of nested templates are added up, which only makes the test stricter.
				}
			case isLiteral(token) && len(n.open) == 2:
				literals++
			}
			isLong := token.Type == hclsyntax.TokenNumberLit && isTooLong(token.Bytes)
			if n.depth > b.depth || literals > b.literals || isLong && !b.longNumber || len(tokens) > len(text)+1 {
				t.Fatalf("%q: %+v, but depth %d and %d literals at %q", text, b, n.depth, literals, token.Bytes)
			}
		}
	}
	if valid < 10_000 {
		t.Errorf("only %d texts were valid", valid)
	}
}

func TestFilesThatWereNotLexedCountExactly(t *testing.T) {
	text := []byte("name = 1\n") // It has five tokens.
	b := Budget{tokens: maxTotalTokens - 20}
	for i := range 5 {
		if _, diags := b.ParseConfig(text, "a.tf"); IsPastLimit(diags) != (i == 4) {
			t.Errorf("file %d: %v", i, diags)
		}
	}
}
