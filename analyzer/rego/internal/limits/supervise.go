package limits

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"
)

const (
	pollInterval = 100 * time.Millisecond
	// grace is extra time, so that an evaluation that does poll its deadline reports the timeout itself.
	grace = time.Second
)

// Supervise returns what work returns, or abandons it when one of its evaluations breaks a limit, panics, or the context is
// done. A Deadline is polled only between expressions, and a single one can run without end, as when it compares values that
// share one part billions of times. Go cannot stop that work, so after an error nothing that it uses may be used again. work
// increments begun for each evaluation, which restarts the limit; begun is nil if there is only one.
func Supervise[T any](ctx context.Context, timeout time.Duration, begun *atomic.Int64, work func() T) (result T, err error) {
	done, crashed := make(chan T, 1), make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				crashed <- fmt.Errorf("the evaluation crashed: %v", cause)
			}
		}()
		growStack(0)
		done <- work()
	}()
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	var watched int64
	for limit := NewDeadline(ctx, timeout); ; {
		select {
		case result = <-done:
			return result, nil
		case err = <-crashed:
			return result, err
		case <-ticker.C:
		}
		if begun != nil && begun.Load() != watched {
			watched, limit = begun.Load(), NewDeadline(ctx, timeout)
		}
		if err := context.Cause(ctx); err != nil {
			return result, err
		}
		if limit.isPast(grace) {
			return result, limit.Err()
		}
	}
}

// growStack makes a new goroutine's stack as large as most evaluations need, while it is still empty. Left to itself, the stack
// would be copied, frame by frame, each time that it doubles. index must be 0; it only keeps the compiler from dropping the array.
//
//go:noinline
func growStack(index int) byte {
	if index == 0 {
		return 0
	}
	var frame [48 << 10]byte
	return frame[index]
}
