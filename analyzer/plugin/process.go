package plugin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/codeinfra/codeinfra/internal/child"
)

const (
	// closeWait is how long a pack has to end by itself.
	closeWait = 2 * time.Second
	// maxSocketPath is the least that the systems allow.
	maxSocketPath = 103
)

// privateSocket returns a path in a new folder that only this user can enter.
func privateSocket() (dir, socket string, err error) {
	parent := os.TempDir()
	if len(parent)+len("/codeinfra4294967295/pack") > maxSocketPath && runtime.GOOS != "windows" {
		parent = "/tmp"
	}
	if parent, err = filepath.Abs(parent); err != nil {
		return "", "", err
	}
	dir, err = os.MkdirTemp(parent, "codeinfra")
	return dir, filepath.Join(dir, "pack"), err
}

// process is a running pack.
type process struct {
	*child.Process
	// stdin tells the pack to end when it is closed.
	stdin  io.Closer
	output *child.Lines
	log    *packLog
}

func startProcess(launch Launch, socket string, log *packLog) (*process, error) {
	// A relative path would be looked for in launch.Dir.
	executable, err := filepath.Abs(launch.Executable)
	if err != nil {
		return nil, err
	}
	p := &process{output: &child.Lines{Each: log.line}, log: log}
	cmd := exec.Command(executable)
	cmd.Dir, cmd.Stdout, cmd.Stderr = launch.Dir, p.output, p.output
	cmd.Env = append(child.Environment(launch.Environment), socketVariable+"="+socket)
	if p.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if p.Process, err = child.Start(cmd); err != nil {
		return nil, err
	}
	return p, nil
}

// dial waits until the pack listens.
func (p *process) dial(ctx context.Context, socket string) (net.Conn, error) {
	for pause := time.Millisecond; ; pause = min(2*pause, 20*time.Millisecond) {
		if conn, err := net.Dial("unix", socket); err == nil {
			return conn, nil
		}
		select {
		case <-p.Exited():
			return nil, fmt.Errorf("%w before it served any policy; its main function must call sdk.Serve", p.ending())
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}

// ending waits for the process to end, and says how it did.
func (p *process) ending() error {
	status := "exit status 0"
	if err := p.Wait(); err != nil {
		status = err.Error()
	}
	p.output.Flush()
	if crash := p.log.crashLine(); crash != "" {
		status = p.log.mask(crash)
	}
	return errors.New("its process ended (" + status + ")")
}

// stop ends the process, by force if it takes too long, and says how it ended.
func (p *process) stop() error {
	_ = p.stdin.Close() // fails only if it is closed
	defer time.AfterFunc(closeWait, p.Kill).Stop()
	return p.ending()
}
