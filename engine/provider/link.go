package provider

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/provider/internal/wire"
)

// link is a connection to a provider.
type link struct {
	conn     *grpc.ClientConn
	protocol int
	// exited is closed once the process has ended and its log is read. It is nil
	// for a provider that was attached to.
	exited <-chan struct{}
	// close may be called more than once.
	close func() error
}

// method is the name of a call in protocols 5 and 6.
type method struct{ v5, v6 string }

var (
	getSchemas       = method{"GetSchema", "GetProviderSchema"}
	validateProvider = method{"PrepareProviderConfig", "ValidateProviderConfig"}
	validateResource = method{"ValidateResourceTypeConfig", "ValidateResourceConfig"}
	validateData     = method{"ValidateDataSourceConfig", "ValidateDataResourceConfig"}
	configure        = method{"Configure", "ConfigureProvider"}
	upgradeState     = method{"UpgradeResourceState", "UpgradeResourceState"}
	getIdentities    = method{"GetResourceIdentitySchemas", "GetResourceIdentitySchemas"}
	upgradeIdentity  = method{"UpgradeResourceIdentity", "UpgradeResourceIdentity"}
	readResource     = method{"ReadResource", "ReadResource"}
	importResource   = method{"ImportResourceState", "ImportResourceState"}
	planChange       = method{"PlanResourceChange", "PlanResourceChange"}
	applyChange      = method{"ApplyResourceChange", "ApplyResourceChange"}
	readData         = method{"ReadDataSource", "ReadDataSource"}
	stop             = method{"Stop", "StopProvider"}
)

var features = &wire.ClientFeatures{WriteOnlyAttributesAllowed: true}

// exitWait is how long a broken connection waits for the process's last words.
const exitWait = 2 * time.Second

func (m method) name(protocol int) string {
	if protocol == 5 {
		return m.v5
	}
	return m.v6
}

// service is how the path of each of a protocol's methods begins.
func service(protocol int) string { return "/tfplugin" + strconv.Itoa(protocol) + ".Provider/" }

func (l *link) path(m method) string { return service(l.protocol) + m.name(l.protocol) }

// diedOf reports whether a call failed because the process has ended.
func (l *link) diedOf(err error) bool {
	if status.Code(err) != codes.Unavailable || l.exited == nil {
		return false
	}
	select {
	case <-l.exited:
		return true
	case <-time.After(exitWait):
		return false
	}
}

func (l *link) hasExited() bool {
	select {
	case <-l.exited:
		return true
	default:
		return false
	}
}

// invoke makes one call. An error means that no answer came; it shows no secret of the values.
func (c *client) invoke(ctx context.Context, m method, request, reply proto.Message, values ...resource.Value) error {
	err := c.link.conn.Invoke(ctx, c.link.path(m), request, reply)
	// A provider that is older than resource identities has none.
	if err == nil || m == getIdentities && status.Code(err) == codes.Unimplemented {
		return nil
	}
	if ctx.Err() != nil {
		return fmt.Errorf("%s: %w", m.v6, ctx.Err())
	}
	if c.link.diedOf(err) {
		return c.exitError(values...)
	}
	return fmt.Errorf("%s failed: %s", m.v6, c.mask(values)(status.Convert(err).Message()))
}

func (c *client) exitError(values ...resource.Value) error {
	if headline := c.log.panicHeadline(); headline != "" {
		return fmt.Errorf("the provider crashed: %s", c.mask(values)(headline))
	}
	return errors.New("the provider's process has ended")
}

type noticeReply interface {
	proto.Message
	GetDiagnostics() []*wire.Notice
}

// call is invoke for a call that changes nothing, where no answer and a refusal are alike.
func (c *client) call(ctx context.Context, m method, request proto.Message, reply noticeReply, values ...resource.Value) error {
	if err := c.invoke(ctx, m, request, reply, values...); err != nil {
		return err
	}
	if err := c.report(reply.GetDiagnostics(), values...); err != nil {
		return err
	}
	if r, ok := reply.(interface{ GetDeferred() *wire.Empty }); ok && r.GetDeferred() != nil {
		return errors.New("the provider put off its answer, which it was not allowed to do")
	}
	return nil
}

func (c *client) Stop(ctx context.Context) error {
	var reply wire.StopReply
	if err := c.invoke(ctx, stop, &wire.Empty{}, &reply); err != nil {
		return err
	}
	if reply.GetError() != "" {
		return &Diagnostic{Summary: "the provider could not stop", Detail: c.mask(nil)(reply.GetError())}
	}
	return nil
}
