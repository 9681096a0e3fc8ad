package plugin

import (
	"context"
	"fmt"
	"time"
)

// watchdog ends a pack that keeps the host waiting. The host's own work is not counted.
type watchdog struct {
	limit time.Duration
	// giveUp must make the wait end.
	giveUp context.CancelCauseFunc
}

func (w *watchdog) during(wait func() error) error {
	defer time.AfterFunc(w.limit, func() { w.giveUp(fmt.Errorf("it hangs: it gave no answer for %s", w.limit)) }).Stop()
	return wait()
}
