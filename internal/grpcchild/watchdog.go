package grpcchild

import (
	"context"
	"fmt"
	"time"
)

// Watchdog aborts a child that keeps the host waiting. The time of the host's own work is not counted.
type Watchdog struct {
	limit time.Duration
	// abort must make the wait end.
	abort context.CancelCauseFunc
}

// During calls wait, and aborts the child if that takes longer than the limit.
func (w *Watchdog) During(wait func() error) error {
	defer time.AfterFunc(w.limit, func() { w.abort(fmt.Errorf("it hangs: it gave no answer for %s", w.limit)) }).Stop()
	return wait()
}
