// Package interrupt names the signals that ask a run to stop in good order.
// It is internal to codeinfra, and may change.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// underNohup is read at the start, before anything changes how SIGHUP is handled.
var underNohup = signal.Ignored(syscall.SIGHUP)

// Signals returns SIGINT, SIGTERM and SIGHUP. It leaves SIGHUP out if the
// process was started with it ignored, as nohup does.
func Signals() []os.Signal {
	if underNohup {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// Context returns a context that any of Signals ends. After stop, SIGINT and SIGTERM have their usual
// effect again. SIGHUP does not: a terminal that closes sends it more than once, and nobody is asking to quit at once.
func Context(parent context.Context) (_ context.Context, stop context.CancelFunc) {
	if !underNohup {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	return signal.NotifyContext(parent, Signals()...)
}
