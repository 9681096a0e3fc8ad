package grpcchild

import (
	"context"
	"errors"
	"math"
	"net"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// NoLimit is a time limit that is never reached.
const NoLimit = time.Duration(math.MaxInt64)

// Launch says how to run a child.
type Launch struct {
	Executable string
	// Dir is the child's working folder.
	Dir string
	// Environment names the variables that the child is given, besides the few that any program needs.
	Environment []string
	// SocketVariable tells the child where to listen.
	SocketVariable string
	// Service is the full name of the gRPC service.
	Service string
	// Timeout is how long the child may take to listen.
	Timeout time.Duration
	// NotServing ends the error for a child that exits without listening, after "its process ended (STATUS)".
	NotServing string
	// Log is given each line that the child prints, masked. It may be nil.
	Log func(line string)
	// Mask hides secrets in what the child prints, and in its errors.
	Mask func(text string) string
}

// Client is the host's end of a child.
type Client struct {
	launch Launch
	conn   *grpc.ClientConn
	// process is nil for a child that was attached to.
	process *process
	// dir is the private folder of the socket.
	dir string
	// alive is cancelled, by abort and with the cause, when the child hangs or is closed. That kills the process.
	alive context.Context
	abort context.CancelCauseFunc
}

func newClient(launch Launch) *Client {
	c := &Client{launch: launch}
	c.alive, c.abort = context.WithCancelCause(context.Background())
	return c
}

// Start runs a child. ctx covers only the start; Close ends the process.
func Start(ctx context.Context, launch Launch) (*Client, error) {
	c := newClient(launch)
	if err := c.start(ctx); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Client) start(ctx context.Context) error {
	dir, socket, err := PrivateSocket()
	if err != nil {
		return err
	}
	// Nothing needs the folder once the socket is connected. Removing it now means that a killed host leaves none behind.
	defer os.RemoveAll(dir)
	c.dir = dir
	if c.process, err = startProcess(c.launch, socket); err != nil {
		return err
	}
	context.AfterFunc(c.alive, c.process.Kill)
	var conn net.Conn
	err = c.Call(ctx, c.launch.Timeout, func(ctx context.Context, watch *Watchdog) error {
		return watch.During(func() (err error) {
			conn, err = c.process.dial(ctx, socket)
			return err
		})
	})
	if err != nil {
		return err
	}
	return c.connect(conn)
}

// Attach connects to a child that someone else started. It has no time limits, and Close leaves it running.
func Attach(socket string, launch Launch) (*Client, error) {
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return nil, err
	}
	c := newClient(launch)
	if err := c.connect(conn); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// IsAttached reports whether c comes from Attach.
func (c *Client) IsAttached() bool { return c.process == nil }

// connect sets gRPC up on conn.
func (c *Client) connect(conn net.Conn) (err error) {
	// gRPC gets this one connection and no other, since a new one could reach a child that has not had the earlier calls.
	unused := make(chan net.Conn, 1)
	unused <- conn
	close(unused)
	c.conn, err = grpc.NewClient("passthrough:///child",
		grpc.WithContextDialer(func(context.Context, string) (net.Conn, error) {
			if conn, first := <-unused; first {
				return conn, nil
			}
			return nil, net.ErrClosed
		}),
		grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithIdleTimeout(0),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: backoff.DefaultConfig, MinConnectTimeout: 24 * time.Hour}),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessageBytes)))
	if err != nil {
		return errors.Join(err, conn.Close())
	}
	return nil
}

// Call runs work, whose waits for the child may each last for limit. It turns a gRPC error into a message with the cause.
func (c *Client) Call(ctx context.Context, limit time.Duration, work func(context.Context, *Watchdog) error) error {
	if c.IsAttached() {
		limit = NoLimit
	}
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.alive, cancel)()
	err := work(inner, &Watchdog{limit, c.abort})
	switch failure := status.Convert(err); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case c.alive.Err() != nil:
		return context.Cause(c.alive)
	case failure.Code() == codes.Unavailable && c.process != nil:
		return c.process.stop()
	case failure.Code() == codes.Unimplemented:
		return errors.New("it does not speak " + c.launch.Service + "; build it with the SDK of this codeinfra")
	default:
		return errors.New(c.launch.Mask(failure.Message()))
	}
}

// Invoke calls a unary method of the service.
func (c *Client) Invoke(ctx context.Context, limit time.Duration, method string, in, out proto.Message) error {
	return c.Call(ctx, limit, func(ctx context.Context, watch *Watchdog) error {
		return watch.During(func() error { return c.conn.Invoke(ctx, c.fullName(method), in, out) })
	})
}

// NewStream opens a stream of the service. It is for the work of a Call.
func (c *Client) NewStream(ctx context.Context, stream *grpc.StreamDesc) (grpc.ClientStream, error) {
	return c.conn.NewStream(ctx, stream, c.fullName(stream.StreamName))
}

func (c *Client) fullName(method string) string { return "/" + c.launch.Service + "/" + method }

// Crash returns an error if the child ended in a panic or a fatal error. It is for use after Close.
func (c *Client) Crash() error {
	if c.process == nil || c.process.Wait() == nil || c.process.crash.Load() == nil {
		return nil
	}
	return c.process.exitError()
}

// Close ends the child, and passes on the rest of its output.
func (c *Client) Close() error {
	defer c.abort(errors.New("it is closed"))
	if c.conn != nil {
		_ = c.conn.Close() // It only fails if it is closed already.
	}
	if c.process != nil {
		_ = c.process.stop() // A crash has been reported by the call that it failed.
	}
	// Windows keeps the folder while the socket is open.
	return os.RemoveAll(c.dir)
}
