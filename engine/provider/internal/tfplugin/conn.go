package tfplugin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// exitWait is how long a call on a broken connection waits for the process to exit, so that it can report a panic.
const exitWait = 2 * time.Second

// Options say which provider to connect to, and how to start it.
type Options struct {
	// Source is the provider's full address.
	Source string
	// Executable is the binary to start, and Dir is its working folder.
	Executable, Dir string
	// Log takes the provider's output and warnings. Nil discards them.
	Log io.Writer
	// Running, if it is not nil, is a process to attach to instead of starting Executable.
	Running *Running
}

// Conn is a connection to one provider process. It is safe for concurrent use.
type Conn struct {
	GRPC *grpc.ClientConn
	// Protocol is the version that the process speaks: 5 or 6.
	Protocol int
	// Config is the provider's configuration, or nil until the caller has configured it. Mask hides its secrets.
	Config atomic.Pointer[resource.Value]
	// FunctionCalls counts the calls of functions that have had no reply. Mask does not know which of their arguments are secret.
	FunctionCalls atomic.Int32

	log *processLog
	// exited is closed once the process has ended and its output has been read. It is nil for an attached process.
	exited <-chan struct{}
	close  func() error
}

// Connect starts a provider, or attaches to a running one. The context limits only the start: the process lives until
// Close.
func Connect(ctx context.Context, options Options) (*Conn, error) {
	log := &processLog{out: options.Log}
	if options.Source == BuiltinSource {
		return connectBuiltin(log)
	} else if options.Running != nil {
		return options.Running.attach(log)
	}
	return spawn(ctx, options, log)
}

// Close ends the process, unless it was attached to. It may be called more than once.
func (c *Conn) Close() error { return c.close() }

// Path returns the gRPC path of a method in the connection's protocol.
func (c *Conn) Path(m Method) string { return ServicePrefix(c.Protocol) + m.Name(c.Protocol) }

// Logf writes to the log that the provider's own output goes to.
func (c *Conn) Logf(format string, args ...any) { fmt.Fprintf(c.log, format, args...) }

// FailedByExit reports whether err, the error of a call, was caused by the end of the process.
func (c *Conn) FailedByExit(err error) bool {
	if status.Code(err) != codes.Unavailable || c.exited == nil {
		return false
	}
	select {
	case <-c.exited:
		return true
	case <-time.After(exitWait):
		return false
	}
}

// HasExited reports whether the process has ended. It is always false for an attached process.
func (c *Conn) HasExited() bool {
	select {
	case <-c.exited:
		return true
	default:
		return false
	}
}

// ExitError describes the end of the process, with the first line of its panic if it had one. The secrets in values
// are masked.
func (c *Conn) ExitError(values ...resource.Value) error {
	if line := c.log.panicLine(); line != "" && c.FunctionCalls.Load() > 0 {
		return errors.New("the provider crashed during a call of a function; its log has the reason")
	} else if line != "" {
		return fmt.Errorf("the provider crashed: %s", c.Mask(values)(line))
	}
	return errors.New("the provider's process has ended")
}

// Mask returns a function that hides, in a text from the provider, the secrets and credentials of values and of Config.
func (c *Conn) Mask(values []resource.Value) func(string) string {
	if config := c.Config.Load(); config != nil {
		values = append(slices.Clip(values), *config)
	}
	return secret.NewMasker(values...).With(secret.Credentials(values...)...).Mask
}
