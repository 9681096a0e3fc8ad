package grpcchild

import (
	"context"
	"errors"
	"io"
	"math"
	"net"
	"os"

	"google.golang.org/grpc"
)

// maxMessageBytes is gRPC's own limit.
const maxMessageBytes = math.MaxInt32

// UntilHostEnds returns a context that ends with standard input. The host holds its other end, so that closes however
// the host ends.
func UntilHostEnds() context.Context {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		defer stop()
		_, _ = io.Copy(io.Discard, os.Stdin) // An error means the same as the end.
	}()
	return ctx
}

// Serve serves until ctx ends. It calls ready once the socket is listening.
func Serve(ctx context.Context, socket string, service *grpc.ServiceDesc, ready func()) error {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	served := grpc.NewServer(grpc.MaxRecvMsgSize(maxMessageBytes))
	served.RegisterService(service, nil)
	defer context.AfterFunc(ctx, served.Stop)()
	ready()
	if err := served.Serve(listener); !errors.Is(err, grpc.ErrServerStopped) { // That means ctx ended before Serve began.
		return err
	}
	return nil
}

// Unary describes a unary method to gRPC.
func Unary[In, Out any](name string, handle func(context.Context, *In) (*Out, error)) grpc.MethodDesc {
	handler := func(_ any, ctx context.Context, decode func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
		in := new(In)
		if err := decode(in); err != nil {
			return nil, err
		}
		return handle(ctx, in)
	}
	return grpc.MethodDesc{MethodName: name, Handler: handler}
}
