package sdk

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
)

// List is items, keys or resources, of which some may not be known yet. Its
// methods decide all that the known ones can, and stop the policy otherwise.
type List[T any] struct {
	e     *evaluation
	items []T
	// more, if not empty, are the reasons why there may be further items.
	more []analyzer.Read
}

// Each calls visit for every item. A call that reads a pending value is left,
// and the other items are still visited, so their violations stand. The policy
// then stops, since what follows might rest on the items that were left.
func (l List[T]) Each(visit func(T)) {
	l.Any(func(item T) bool {
		visit(item)
		return false
	})
}

// Any reports whether test holds for an item. One that does decides it, whatever the others wait for.
func (l List[T]) Any(test func(T) bool) bool {
	before, open := len(l.e.said.Reads), len(l.more) > 0
	for _, item := range l.items {
		holds := false
		if decided := l.e.attempt(func() { holds = test(item) }); !decided {
			open = true
		} else if holds {
			l.e.said.Reads = l.e.said.Reads[:before]
			return true
		}
	}
	if open {
		l.e.stop(l.more...)
	}
	return false
}

// All reports whether test holds for every item. One that fails decides it, whatever the others wait for.
func (l List[T]) All(test func(T) bool) bool {
	return !l.Any(func(item T) bool { return !test(item) })
}

// Exists reports whether there is an item.
func (l List[T]) Exists() bool { return l.Any(func(T) bool { return true }) }

// Len returns the number of items, and stops the policy if there may be more.
func (l List[T]) Len() int {
	if len(l.more) > 0 {
		l.e.stop(l.more...)
	}
	return len(l.items)
}

// Slice returns the items, and stops the policy if there may be more.
func (l List[T]) Slice() []T { return slices.Clone(l.items[:l.Len()]) }
