package planned

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

var listOfStrings = &catalog.Type{Kind: catalog.List, Element: &catalog.Type{Kind: catalog.String}}

func TestASetHasTheElementsAndTheOrderThatCtyGivesIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []resource.Value{resource.String("a"), resource.String("b"), resource.Null(), resource.Unknown(resource.Pending{})}
	for range 300 {
		var elements []resource.Value
		var typed []cty.Value
		for range 1 + random.IntN(12) {
			element := resource.List(parts[random.IntN(len(parts))], parts[random.IntN(len(parts))])
			elements, typed = append(elements, element), append(typed, toCty(element, listOfStrings))
		}
		written := resource.List(elements...)
		var got []cty.Value
		for _, element := range inSetOrder(written, written, listOfStrings).Items() {
			got = append(got, toCty(element, listOfStrings))
		}
		if want := cty.SetVal(typed).AsValueSlice(); !slices.EqualFunc(got, want, cty.Value.RawEquals) {
			t.Fatalf("%s became %#v, want %#v", written, got, want)
		}
	}
}

func TestOrderingElementsThatDifferOnlyInUnknownsGrowsLinearly(t *testing.T) {
	allocations := func(count int) float64 {
		element := resource.List(resource.String("a"), resource.Unknown(resource.Pending{}))
		written := resource.List(slices.Repeat([]resource.Value{element}, count)...)
		return testing.AllocsPerRun(1, func() { inSetOrder(written, written, listOfStrings) })
	}
	if few, many := allocations(50), allocations(500); many > 12*few {
		t.Errorf("50 elements take %.0f allocations, and 500 take %.0f", few, many)
	}
}
