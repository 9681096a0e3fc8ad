package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/plugin/internal/wire"
)

const (
	// startLimit is how long a pack may take to start, and to answer what is not an evaluation.
	startLimit = 30 * time.Second
	// grace lets a pack report its own timeout, on a busy machine too.
	grace   = 5 * time.Second
	noLimit = time.Duration(math.MaxInt64)
)

// Launch says how to run a pack.
type Launch struct {
	// Manifest's name, version, description and level, where set, win over the pack's own.
	Manifest   analyzer.Info
	Executable string
	// Digest identifies the code. Without it, the pack is believed.
	Digest string
	// Dir is the pack's working folder.
	Dir string
	// Environment names the variables that the pack is given, besides the few that any program needs.
	Environment []string
	// Log is given each line that the pack prints, with secrets masked. It may be nil.
	Log func(line string)
}

// client is a pack in another process.
type client struct {
	info    analyzer.Info
	code    analyzer.PluginInfo
	conn    *grpc.ClientConn
	process *process // nil if attached
	dir     string
	log     *packLog
	demand  demand
	// silence is how long an evaluating pack may say nothing.
	silence time.Duration
	// alive ends, with the cause, when the pack is found to hang.
	alive  context.Context
	giveUp context.CancelCauseFunc
}

func newClient(launch Launch) *client {
	c := &client{log: newPackLog(launch.Log), silence: startLimit}
	c.alive, c.giveUp = context.WithCancelCause(context.Background())
	return c
}

// Start runs a pack. ctx covers only the start; Close ends the process.
func Start(ctx context.Context, launch Launch) (analyzer.Analyzer, error) {
	c := newClient(launch)
	if err := c.start(ctx, launch); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *client) start(ctx context.Context, launch Launch) error {
	dir, socket, err := privateSocket()
	if err != nil {
		return err
	}
	// Once connected, nothing needs the folder, and a killed host leaves none behind.
	defer os.RemoveAll(dir)
	c.dir = dir
	if c.process, err = startProcess(launch, socket, c.log); err != nil {
		return err
	}
	context.AfterFunc(c.alive, c.process.Kill)
	var conn net.Conn
	err = c.call(ctx, startLimit, func(ctx context.Context, watch *watchdog) error {
		return watch.during(func() (err error) {
			conn, err = c.process.dial(ctx, socket)
			return err
		})
	})
	if err != nil {
		return err
	}
	return c.connect(ctx, conn, launch)
}

// DebugSocket returns where DebugVariable says that the named pack is waiting.
func DebugSocket(name string) (socket string, found bool) {
	for entry := range strings.SplitSeq(os.Getenv(DebugVariable), ",") {
		if socket, found := strings.CutPrefix(strings.TrimSpace(entry), name+"="); found {
			return socket, true
		}
	}
	return "", false
}

// Attach connects to a pack that was started with --debug. It has no time limits, and Close leaves it running.
func Attach(ctx context.Context, socket string, launch Launch) (analyzer.Analyzer, error) {
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return nil, err
	}
	c := newClient(launch)
	if err := c.connect(ctx, conn, launch); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *client) connect(ctx context.Context, conn net.Conn, launch Launch) (err error) {
	// There is no second connection: it could reach a pack that is not configured.
	unused := make(chan net.Conn, 1)
	unused <- conn
	close(unused)
	c.conn, err = grpc.NewClient("passthrough:///pack",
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
	own := &wire.Description{}
	if err := c.invoke(ctx, "Describe", &wire.Empty{}, own); err != nil {
		return err
	}
	var d decoder
	manifest := launch.Manifest
	c.info = analyzer.Info{
		Name: cmp.Or(manifest.Name, own.Name), Version: cmp.Or(manifest.Version, own.Version),
		Description: cmp.Or(manifest.Description, own.Description), Level: cmp.Or(manifest.Level, analyzer.Level(own.Level)),
		Policies: each(own.Policies, d.policy), IdentityByPath: manifest.IdentityByPath,
	}
	c.code = analyzer.PluginInfo{Runtime: own.Runtime, Digest: cmp.Or(launch.Digest, own.Digest)}
	return d.err
}

// call runs work under a watchdog, and words its failure.
func (c *client) call(ctx context.Context, limit time.Duration, work func(context.Context, *watchdog) error) error {
	if c.process == nil {
		limit = noLimit
	}
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.alive, cancel)()
	err := work(inner, &watchdog{limit, c.giveUp})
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
		return errors.New("it does not speak " + serviceName + "; build it with the SDK of this codeinfra")
	default:
		return errors.New(c.log.mask(failure.Message()))
	}
}

func (c *client) invoke(ctx context.Context, name string, in, out proto.Message) error {
	return c.call(ctx, startLimit, func(ctx context.Context, watch *watchdog) error {
		return watch.during(func() error { return c.conn.Invoke(ctx, method(name), in, out) })
	})
}

func (c *client) Name() string { return c.info.Name }

func (c *client) GetAnalyzerInfo(context.Context) (analyzer.Info, error) { return c.info, nil }

func (c *client) GetPluginInfo(context.Context) (analyzer.PluginInfo, error) { return c.code, nil }

func (c *client) Configure(ctx context.Context, config analyzer.Config) error {
	c.log.hide(config.Secrets...)
	c.log.hide(config.Stack.Variables)
	if c.silence = 2*config.Timeout + grace; c.process == nil {
		config.Timeout = noLimit
	}
	if err := c.invoke(ctx, "Configure", encodeConfig(config), &wire.Empty{}); err != nil {
		return fmt.Errorf("pack %s cannot be configured: %w", c.info.Name, err)
	}
	return nil
}

func (c *client) Remediate(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return c.evaluate(ctx, wire.Call_METHOD_REMEDIATE, nil, requests)
}

func (c *client) Analyze(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return c.evaluate(ctx, wire.Call_METHOD_ANALYZE, nil, requests)
}

func (c *client) AnalyzeStack(ctx context.Context, stack *plan.Plan, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return c.evaluate(ctx, wire.Call_METHOD_ANALYZE_STACK, stack, requests)
}

func (c *client) evaluate(ctx context.Context, call wire.Call_Method, stack *plan.Plan, requests []analyzer.Request) (said []analyzer.Evaluation, err error) {
	err = c.call(ctx, c.silence, func(ctx context.Context, watch *watchdog) error {
		x := &exchange{method: call, stack: stack, log: c.log, demand: &c.demand, watch: watch, numbers: numbering{}}
		err := watch.during(func() (err error) {
			x.stream, err = c.conn.NewStream(ctx, &evaluateStream, method(evaluateStream.StreamName))
			return err
		})
		if err == nil {
			said, err = x.run(requests)
		}
		return err
	})
	return said, err
}

func (c *client) Close() error {
	defer c.giveUp(errors.New("it is closed"))
	if c.conn != nil {
		_ = c.conn.Close() // fails only if it is closed
	}
	if c.process != nil {
		_ = c.process.stop() // callers learn of a bad end from the calls that fail
	}
	// Windows keeps the folder while the socket is open.
	return os.RemoveAll(c.dir)
}
