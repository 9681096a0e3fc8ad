package plugin

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"google.golang.org/grpc"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plugin/internal/wire"
	"github.com/codeinfra/codeinfra/internal/grpcchild"
)

// Serve is the work of a pack's main function. It serves a until codeinfra is done with it or, if the program was
// started with --debug, until an interrupt. It then closes a. To have stack policies, a must be a StackAnalyzer.
func Serve(a analyzer.Analyzer) error {
	if socket := os.Getenv(socketVariable); socket != "" {
		return serveAt(grpcchild.UntilHostEnds(), a, socket, func() {})
	}
	if !slices.Equal(os.Args[1:], []string{"--debug"}) {
		return errors.New("this program is a policy pack: give its folder to `codeinfra --pack`, or start it with --debug")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, socket, err := grpcchild.PrivateSocket()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return serveAt(ctx, a, socket, func() { fmt.Fprintf(os.Stdout, "%s=%s=%s\n", DebugVariable, a.Name(), socket) })
}

// serveAt serves until ctx ends. It calls ready once the socket is listening.
func serveAt(ctx context.Context, a analyzer.Analyzer, socket string, ready func()) error {
	s, stream := &server{analyzer: a}, evaluateStream
	stream.Handler = s.evaluate
	err := grpcchild.Serve(ctx, socket, &grpc.ServiceDesc{
		ServiceName: serviceName,
		Methods:     []grpc.MethodDesc{grpcchild.Unary("Describe", s.describe), grpcchild.Unary("Configure", s.configure)},
		Streams:     []grpc.StreamDesc{stream},
	}, ready)
	return errors.Join(err, a.Close())
}

// server is the pack's end of the service.
type server struct {
	analyzer analyzer.Analyzer
	// timeout is the configured time.Duration of one evaluation.
	timeout atomic.Int64
}

func (s *server) describe(ctx context.Context, _ *wire.Empty) (*wire.Description, error) {
	info, err := s.analyzer.GetAnalyzerInfo(ctx)
	if err != nil {
		return nil, err
	}
	pluginInfo, err := s.analyzer.GetPluginInfo(ctx)
	return &wire.Description{
		Name: info.Name, Version: info.Version, Description: info.Description, Level: string(info.Level),
		Policies: convertAll(info.Policies, encodePolicy), Runtime: pluginInfo.Runtime, Digest: pluginInfo.Digest, ReportsFollowed: true,
	}, err
}

func (s *server) configure(ctx context.Context, encoded *wire.Config) (*wire.Empty, error) {
	var d decoder
	config := d.config(encoded)
	if d.err != nil {
		return nil, d.err
	}
	s.timeout.Store(int64(config.Timeout))
	return &wire.Empty{}, s.analyzer.Configure(ctx, config)
}

// evaluate handles one stream: it receives a batch of requests, and sends an evaluation for each.
func (s *server) evaluate(_ any, stream grpc.ServerStream) error {
	host := newRemotePlan(stream)
	defer host.end()
	call, requests, err := host.receiveCall()
	if err != nil {
		return err
	}
	// The requests run one at a time, and results are sent at intervals, so that the host does not take a slow batch for a hang.
	interval, lastSent := time.Duration(s.timeout.Load())/2, time.Now()
	for i := range requests {
		evaluations, err := s.call(stream.Context(), call, host, requests[i:i+1])
		if err == nil && len(evaluations) != 1 {
			err = fmt.Errorf("it gave %d evaluations for one request", len(evaluations))
		}
		if err != nil {
			return err
		}
		due := i == len(requests)-1 || time.Since(lastSent) > interval
		if err := host.report(evaluations[0], due); err != nil {
			return err
		}
		if due {
			lastSent = time.Now()
		}
	}
	return nil
}

// call passes requests to the Analyzer's method of that kind.
func (s *server) call(
	ctx context.Context, method wire.Call_Method, stack Stack, requests []analyzer.Request,
) ([]analyzer.Evaluation, error) {
	switch method {
	case wire.Call_METHOD_ANALYZE:
		return s.analyzer.Analyze(ctx, requests)
	case wire.Call_METHOD_REMEDIATE:
		return s.analyzer.Remediate(ctx, requests)
	case wire.Call_METHOD_ANALYZE_STACK:
		if linked, ok := s.analyzer.(StackAnalyzer); ok {
			return linked.AnalyzeRemoteStack(ctx, stack, requests)
		}
		return nil, errors.New("its stack policies cannot run in a process of their own: it is not a plugin.StackAnalyzer")
	default:
		return nil, fmt.Errorf("it does not know the method %d", method)
	}
}
