package pulumi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/internal/packsecrets"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
)

// setupTimeout limits a pack's start, which may compile TypeScript, and each call that evaluates nothing.
const setupTimeout = 2 * time.Minute

// connection is a running pack. close ends its process.
type connection struct {
	pulumirpc.AnalyzerClient
	close func()
	// overMemoryLimit returns an error if the process was ended for passing its memory limit.
	overMemoryLimit func() error
}

// starter starts a pack with the variables that tell it its stack.
type starter func(ctx context.Context, stack map[string]string) (*connection, error)

// host is a Pulumi pack as an Analyzer.
//
// A call in Pulumi's protocol runs every enabled policy, so the host chooses policies by configuring the pack
// again. That is why only one call runs at a time.
type host struct {
	info   analyzer.Info
	plugin analyzer.PluginInfo
	// declared is how the pack first described itself. It must say the same after a restart.
	declared *pulumirpc.AnalyzerInfo
	start    starter
	secrets  *packsecrets.Set

	mutex sync.Mutex
	pack  *connection
	// stack has the variables that the running pack was started with.
	stack  map[string]string
	config analyzer.Config
	// enabled has the policies that the pack was last configured with. It is nil if that is not known.
	enabled map[string]pulumirpc.EnforcementLevel
	// timedOut is set once the pack has not answered in time, so that the wait is not repeated.
	timedOut error
}

// newHost starts a pack on a default stack, to learn its policies.
func newHost(ctx context.Context, start starter, known *packsecrets.Set) (*host, error) {
	h := &host{start: start, secrets: known}
	err := h.connect(ctx, stackVariables(analyzer.Stack{DryRun: true}))
	if err == nil {
		h.info, err = infoOf(h.declared)
	}
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return h, nil
}

// connect starts the pack for a stack, and stops the process that ran before.
func (h *host) connect(ctx context.Context, stack map[string]string) error {
	ctx, cancel := context.WithTimeout(ctx, setupTimeout)
	defer cancel()
	pack, err := h.start(ctx, stack)
	if err != nil {
		return err
	}
	if h.pack != nil {
		h.pack.close()
	}
	h.pack, h.stack, h.enabled, h.timedOut = pack, nil, nil, nil
	declared, err := pack.GetAnalyzerInfo(ctx, &emptypb.Empty{})
	switch {
	case err != nil:
		return h.safeError(err)
	case h.declared != nil && !proto.Equal(declared, h.declared):
		return errors.New("its policies, levels or initial configuration depend on the stack, which is not known when a pack is loaded")
	}
	h.declared, h.stack = declared, stack
	return nil
}

func (h *host) Name() string { return h.info.Name }

func (h *host) GetAnalyzerInfo(context.Context) (analyzer.Info, error) { return h.info, nil }

func (h *host) GetPluginInfo(context.Context) (analyzer.PluginInfo, error) { return h.plugin, nil }

// Configure restarts the pack for another stack, since a pack learns that from its environment.
func (h *host) Configure(ctx context.Context, config analyzer.Config) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.secrets.Add(config.Secrets...)
	config.Timeout = cmp.Or(config.Timeout, pipeline.DefaultTimeout)
	h.config, h.enabled = config, nil
	if stack := stackVariables(config.Stack); !maps.Equal(stack, h.stack) {
		if err := h.connect(ctx, stack); err != nil {
			return fmt.Errorf("pack %s: %w", h.info.Name, err)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, setupTimeout)
	defer cancel()
	_, err := h.pack.ConfigureStack(ctx, &pulumirpc.AnalyzerStackConfigureRequest{
		Stack: h.stack[stackVariable], Project: h.stack[projectVariable], Organization: organization,
		DryRun: config.Stack.DryRun, Tags: config.Stack.Labels, Config: stackConfig(config.Stack),
	})
	if err != nil && status.Code(err) != codes.Unimplemented {
		return fmt.Errorf("pack %s: %w", h.info.Name, h.safeError(err))
	}
	return nil
}

func (h *host) Close() error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.pack != nil {
		h.pack.close()
	}
	return nil
}

// withPolicies makes a call while only the given policies are enabled, at the level. The time limit grows with the
// number of policies, and with the number of resources that the call carries.
func (h *host) withPolicies(
	ctx context.Context, policies []string, level pulumirpc.EnforcementLevel, resources int, call func(context.Context) error,
) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.timedOut != nil {
		return h.timedOut
	}
	limit := h.config.Timeout * time.Duration(len(policies)*(1+resources/resourcesPerTimeout))
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := h.enable(limited, policies, level)
	if err == nil {
		err = call(limited)
	}
	if status.Code(err) == codes.DeadlineExceeded {
		h.timedOut = fmt.Errorf("pack %s did not answer within %s", h.info.Name, limit)
		return h.timedOut
	}
	return h.safeError(err)
}

// resourcesPerTimeout is how large a stack may be before its policies get more time.
const resourcesPerTimeout = 1000

// enable configures the pack so that only the given policies run, unless it is configured so already.
func (h *host) enable(ctx context.Context, policies []string, level pulumirpc.EnforcementLevel) error {
	enabled := make(map[string]pulumirpc.EnforcementLevel, len(policies))
	for _, name := range policies {
		enabled[name] = level
	}
	if maps.Equal(enabled, h.enabled) {
		return nil
	}
	request := &pulumirpc.ConfigureAnalyzerRequest{PolicyConfig: map[string]*pulumirpc.PolicyConfig{}}
	for _, policy := range h.info.Policies {
		entry := &pulumirpc.PolicyConfig{
			EnforcementLevel: pulumirpc.EnforcementLevel_DISABLED,
			Properties:       encodeProperties(h.config.Policies[policy.Name]),
		}
		if slices.Contains(policies, policy.Name) {
			entry.EnforcementLevel = level
		}
		request.PolicyConfig[policy.Name] = entry
	}
	h.enabled = nil
	if _, err := h.pack.Configure(ctx, request); err != nil {
		return err
	}
	h.enabled = enabled
	return nil
}

// safeError returns a call's error without secrets and stack traces. It returns nil for nil.
func (h *host) safeError(err error) error {
	if err == nil {
		return nil
	}
	if over := h.pack.overMemoryLimit(); over != nil {
		return over
	}
	message := h.secrets.Mask(status.Convert(err).Message())
	if status.Code(err) == codes.Unavailable {
		message = "the pack has stopped: " + message
	}
	return errors.New(withoutStackTrace(message))
}
