package pipeline

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestThePatternIndexFindsWhatTryingEachPatternDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(parts ...string) (joined string) {
		for range random.IntN(6) {
			joined += parts[random.IntN(len(parts))]
		}
		return joined
	}
	for range 200 {
		var index patternIndex[int]
		patterns := make([]string, 30)
		for i := range patterns {
			patterns[i] = text("a", "b", ".", "*", "*", `\*`)
			index.add(patterns[i], i)
		}
		for range 30 {
			address := text("a", "b", ".", "*")
			var want []int
			for i, pattern := range patterns {
				if AddressMatches(pattern, address) {
					want = append(want, i)
				}
			}
			if got := slices.Sorted(slices.Values(index.matching(address))); !slices.Equal(got, want) {
				t.Fatalf("%q among %q: got %v, want %v", address, patterns, got, want)
			}
		}
	}
}

func TestTheMostSpecificPatternComesFirst(t *testing.T) {
	var index patternIndex[string]
	for _, pattern := range []string{"*", "*.b", "a.*", "a.b", "a*"} {
		index.add(pattern, pattern)
	}
	if got, want := index.matching("a.b"), []string{"a.b", "a.*", "a*", "*", "*.b"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOfThousandsOfPatternsFewAreTried(t *testing.T) {
	for _, form := range []string{"*.disk%d", "*.disk%d[*]", "*module.m%d.*.aws_security_group_rule.ingress", "module.all.*.d%d.*"} {
		var index patternIndex[int]
		for i := range 5000 {
			index.add(fmt.Sprintf(form, i), i)
		}
		if tried := index.candidates(fmt.Sprintf(form, 4321)); len(tried) > 4 || !slices.Contains(tried, 4321) {
			t.Errorf("%s: tried %v", form, tried)
		}
	}
}
