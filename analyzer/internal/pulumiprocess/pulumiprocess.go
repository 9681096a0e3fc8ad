// Package pulumiprocess starts a program that follows Pulumi's convention for plugins: it prints a port, and serves gRPC there.
package pulumiprocess

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"strconv"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/codeinfra/codeinfra/internal/child"
)

const (
	// Loopback is the only address that plugins serve on.
	Loopback = "127.0.0.1"
	// MaxMessage is the largest message that Pulumi and its SDKs accept, in bytes.
	MaxMessage = 400 << 20
)

// Process is a plugin that is serving.
type Process struct {
	Client *grpc.ClientConn
	// OverMemoryLimit returns an error if the program was ended for passing its memory limit.
	OverMemoryLimit func() error
	stop            func()
}

// Close closes the connection, and ends the program.
func (p *Process) Close() {
	_ = p.Client.Close() // It only fails if it is closed already.
	p.stop()
}

// Launch runs a command until it prints its port, and connects to that. log is given each other line that it prints.
func Launch(ctx context.Context, command *exec.Cmd, limit child.MemoryLimit, log func(string)) (*Process, error) {
	ports, announced := make(chan string, 1), false
	stdout := &child.Lines{Each: func(line string) {
		if _, err := strconv.ParseUint(line, 10, 16); err == nil && !announced {
			announced = true
			ports <- line
			return
		}
		log(line)
	}}
	stderr := &child.Lines{Each: log}
	command.Stdout, command.Stderr = stdout, stderr
	process, err := child.StartWithin(command, limit)
	if err != nil {
		return nil, err
	}
	stop := func() {
		process.Kill()
		<-process.Exited()
		stdout.Flush()
		stderr.Flush()
	}
	select {
	case port := <-ports:
		serving, err := Dial(port, stop)
		if err == nil {
			serving.OverMemoryLimit = process.OverMemoryLimit
		}
		return serving, err
	case <-process.Exited():
		stop()
		status := cmp.Or(process.Wait(), errors.New("exit status 0"))
		return nil, cmp.Or(process.OverMemoryLimit(), fmt.Errorf("it ended before it served anything (%w)", status))
	case <-ctx.Done():
		stop()
		return nil, fmt.Errorf("it did not start: %w", context.Cause(ctx))
	}
}

// Dial connects to a port on loopback. It calls stop on an error, and else when the connection is closed.
func Dial(port string, stop func()) (*Process, error) {
	client, err := grpc.NewClient("passthrough:///"+net.JoinHostPort(Loopback, port),
		grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy(),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(MaxMessage)))
	if err != nil {
		stop()
		return nil, err
	}
	return &Process{Client: client, OverMemoryLimit: func() error { return nil }, stop: stop}, nil
}
