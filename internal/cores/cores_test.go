package cores_test

import (
	"slices"
	"testing"

	"github.com/codeinfra/codeinfra/internal/cores"
)

func TestEachIndexIsVisitedOnce(t *testing.T) {
	for _, count := range []int{0, 1, 100} {
		visits := make([]int, count)
		cores.Each(count, func(i int) { visits[i]++ })
		if !slices.Equal(visits, slices.Repeat([]int{1}, count)) {
			t.Errorf("the visits of %d indexes are %v", count, visits)
		}
	}
}
