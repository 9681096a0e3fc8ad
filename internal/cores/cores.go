// Package cores spreads work that needs only the processor over all of its cores.
//
// This package is not part of the promised Go API, and may change in any release.
package cores

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Each calls work for each index below count, as many at a time as there are cores. It returns once all calls have.
func Each(count int, work func(i int)) {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		workers.Go(func() error {
			work(i)
			return nil
		})
	}
	_ = workers.Wait() // No worker fails.
}
