package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/plugin/internal/wire"
	"github.com/codeinfra/codeinfra/internal/grpcchild"
)

const (
	// setupTimeout is how long a pack may take to start, and to answer a call that evaluates nothing.
	setupTimeout = 30 * time.Second
	// gracePeriod gives a pack the time to report a policy's timeout itself, even on a busy machine.
	gracePeriod = 5 * time.Second
)

// Launch says how to run a pack.
type Launch struct {
	// Manifest has the name, version, description and level. Those that are set replace what the pack says of itself.
	Manifest   analyzer.Info
	Executable string
	// Digest identifies the code. If it is empty, the digest that the pack reports is used.
	Digest string
	// Dir is the pack's working folder.
	Dir string
	// Environment names the variables that the pack is given, besides the few that any program needs.
	Environment []string
	// Log is given each line that the pack prints, with secrets masked. It may be nil.
	Log func(line string)
}

// client is the host's Analyzer for a pack in another process.
type client struct {
	info       analyzer.Info
	pluginInfo analyzer.PluginInfo
	child      *grpcchild.Client
	log        *packLog
	history    readHistory
	// reportsFollowed is as in the pack's description.
	reportsFollowed bool
	// idleTimeout is how long an evaluating pack may send nothing before it counts as hanging.
	idleTimeout time.Duration
}

// Start runs a pack. ctx covers only the start; Close ends the process.
func Start(ctx context.Context, launch Launch) (analyzer.Analyzer, error) {
	return open(ctx, launch, func(child grpcchild.Launch) (*grpcchild.Client, error) { return grpcchild.Start(ctx, child) })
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
	return open(ctx, launch, func(child grpcchild.Launch) (*grpcchild.Client, error) { return grpcchild.Attach(socket, child) })
}

func open(ctx context.Context, launch Launch, connect func(grpcchild.Launch) (*grpcchild.Client, error)) (analyzer.Analyzer, error) {
	c := &client{log: &packLog{}, idleTimeout: setupTimeout}
	var err error
	c.child, err = connect(grpcchild.Launch{
		Executable: launch.Executable, Dir: launch.Dir, Environment: launch.Environment,
		SocketVariable: socketVariable, Service: serviceName, Timeout: setupTimeout,
		NotServing: "before it served any policy; its main function must call sdk.Serve",
		Log:        launch.Log, Mask: c.log.secrets.Mask,
	})
	if err != nil {
		return nil, err
	}
	if err := c.describe(ctx, launch); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// describe asks the pack to describe itself.
func (c *client) describe(ctx context.Context, launch Launch) error {
	described := &wire.Description{}
	if err := c.child.Invoke(ctx, setupTimeout, "Describe", &wire.Empty{}, described); err != nil {
		return err
	}
	var d decoder
	manifest := launch.Manifest
	c.info = analyzer.Info{
		Name:           cmp.Or(manifest.Name, described.Name),
		Version:        cmp.Or(manifest.Version, described.Version),
		Description:    cmp.Or(manifest.Description, described.Description),
		Level:          cmp.Or(manifest.Level, analyzer.Level(described.Level)),
		Policies:       convertAll(described.Policies, d.policy),
		IdentityByPath: manifest.IdentityByPath,
	}
	c.pluginInfo = analyzer.PluginInfo{Runtime: described.Runtime, Digest: cmp.Or(launch.Digest, described.Digest)}
	c.reportsFollowed = described.ReportsFollowed
	return d.err
}

func (c *client) Name() string { return c.info.Name }

func (c *client) GetAnalyzerInfo(context.Context) (analyzer.Info, error) { return c.info, nil }

func (c *client) GetPluginInfo(context.Context) (analyzer.PluginInfo, error) {
	return c.pluginInfo, nil
}

func (c *client) Configure(ctx context.Context, config analyzer.Config) error {
	c.log.addSecrets(config.Secrets...)
	c.log.addSecrets(config.Stack.Variables)
	if c.idleTimeout = 2*config.Timeout + gracePeriod; c.child.IsAttached() {
		config.Timeout = grpcchild.NoLimit
	}
	if err := c.child.Invoke(ctx, setupTimeout, "Configure", encodeConfig(config), &wire.Empty{}); err != nil {
		return fmt.Errorf("pack %s cannot be configured: %w", c.info.Name, err)
	}
	return nil
}

func (c *client) Remediate(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return c.evaluate(ctx, wire.Call_METHOD_REMEDIATE, func(x *exchange) *wire.Call { return x.callOn(nil, requests) })
}

func (c *client) Analyze(ctx context.Context, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return c.evaluate(ctx, wire.Call_METHOD_ANALYZE, func(x *exchange) *wire.Call { return x.callOn(nil, requests) })
}

func (c *client) AnalyzeStack(ctx context.Context, stack *plan.Plan, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	return c.evaluate(ctx, wire.Call_METHOD_ANALYZE_STACK, func(x *exchange) *wire.Call { return x.callOn(stack, requests) })
}

// AnalyzeEachStack is AnalyzeStack for requests that each have a plan of their own, as the probes for evidence do. It takes one
// stream for all, unless the pack is too old to say which links each has followed, or a request is for a whole stack.
func (c *client) AnalyzeEachStack(ctx context.Context, stacks []*plan.Plan, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	if c.reportsFollowed && !slices.ContainsFunc(requests, isForWholeStack) {
		return c.evaluate(ctx, wire.Call_METHOD_ANALYZE_STACK, func(x *exchange) *wire.Call { return x.callOnEach(stacks, requests) })
	}
	var all []analyzer.Evaluation
	for i, stack := range stacks {
		evaluations, err := c.AnalyzeStack(ctx, stack, requests[i:i+1])
		if err != nil {
			return nil, err
		}
		all = append(all, evaluations...)
	}
	return all, nil
}

// evaluate runs one batch of requests on a new stream. prepare sends or queues their steps, and returns the call.
func (c *client) evaluate(
	ctx context.Context, method wire.Call_Method, prepare func(*exchange) *wire.Call,
) (evaluations []analyzer.Evaluation, err error) {
	err = c.child.Call(ctx, c.idleTimeout, func(ctx context.Context, watch *grpcchild.Watchdog) error {
		x := &exchange{method: method, log: c.log, history: &c.history, watch: watch}
		err := watch.During(func() (err error) {
			x.stream, err = c.child.NewStream(ctx, &evaluateStream)
			return err
		})
		if err == nil {
			evaluations, err = x.run(prepare(x))
		}
		return err
	})
	return evaluations, err
}

func (c *client) Close() error { return c.child.Close() }
