package grpcchild

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/codeinfra/codeinfra/internal/child"
)

const (
	// closeWait is how long a child has to end by itself.
	closeWait = 2 * time.Second
	// maxSocketPath is the longest path of a Unix socket that every system allows.
	maxSocketPath = 103
)

// PrivateSocket makes a folder that only this user can enter, and returns it with the path of a socket in it.
func PrivateSocket() (dir, socket string, err error) {
	base := os.TempDir()
	if len(base)+len("/codeinfra4294967295/grpc") > maxSocketPath && runtime.GOOS != "windows" {
		base = "/tmp"
	}
	if base, err = filepath.Abs(base); err != nil {
		return "", "", err
	}
	dir, err = os.MkdirTemp(base, "codeinfra")
	return dir, filepath.Join(dir, "grpc"), err
}

// process is a running child.
type process struct {
	*child.Process
	// stdin tells the child to end when it is closed.
	stdin  io.Closer
	output *child.Lines
	launch Launch
	// crash is the line with which the Go runtime reported a panic or a fatal error, if it has.
	crash atomic.Pointer[string]
}

func startProcess(launch Launch, socket string) (*process, error) {
	// A relative path would be looked for in launch.Dir.
	executable, err := filepath.Abs(launch.Executable)
	if err != nil {
		return nil, err
	}
	limit, err := child.UserMemoryLimit()
	if err != nil {
		return nil, err
	}
	p := &process{launch: launch}
	p.output = &child.Lines{Each: p.line}
	cmd := exec.Command(executable)
	cmd.Dir, cmd.Stdout, cmd.Stderr = launch.Dir, p.output, p.output
	// Go collects its garbage before that alone passes the limit. A value that the user passes on comes later, and so wins.
	collectAt := fmt.Sprint("GOMEMLIMIT=", limit.Bytes/4*3)
	cmd.Env = slices.Concat([]string{collectAt}, child.Environment(launch.Environment), []string{launch.SocketVariable + "=" + socket})
	if p.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if p.Process, err = child.StartWithin(cmd, limit); err != nil {
		return nil, err
	}
	return p, nil
}

// line takes one line of the child's output.
func (p *process) line(line string) {
	if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
		p.crash.Store(&line)
	}
	if p.launch.Log != nil {
		p.launch.Log(p.launch.Mask(line))
	}
}

// dial waits until the child listens.
func (p *process) dial(ctx context.Context, socket string) (net.Conn, error) {
	for pause := time.Millisecond; ; pause = min(2*pause, 20*time.Millisecond) {
		if conn, err := net.Dial("unix", socket); err == nil {
			return conn, nil
		}
		select {
		case <-p.Exited():
			return nil, cmp.Or(p.OverMemoryLimit(), fmt.Errorf("%w %s", p.exitError(), p.launch.NotServing))
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}

// exitError waits for the process to end, and returns an error that says how it did, even for exit status 0.
func (p *process) exitError() error {
	status := "exit status 0"
	if err := p.Wait(); err != nil {
		status = err.Error()
	}
	p.output.Flush()
	if crash := p.crash.Load(); crash != nil {
		status = p.launch.Mask(*crash)
	}
	return cmp.Or(p.OverMemoryLimit(), errors.New("its process ended ("+status+")"))
}

// stop ends the process, by force if it takes too long, and returns its exitError.
func (p *process) stop() error {
	_ = p.stdin.Close() // It only fails if it is closed already.
	defer time.AfterFunc(closeWait, p.Kill).Stop()
	return p.exitError()
}
