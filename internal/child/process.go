// Package child runs other programs so that they cannot outlive codeinfra, and
// get no signal from its terminal.
package child

import (
	"os/exec"
	"runtime"
	"sync/atomic"
	"time"
)

// PipeWait is how long a child's own children may hold its output open after it has ended.
const PipeWait = time.Second

// Process is a running program, in a process group of its own. When it ends,
// so does what it has started. On Linux it also ends if codeinfra is killed.
type Process struct {
	cmd    *exec.Cmd
	exited chan struct{}
	err    error

	limit     MemoryLimit
	overLimit atomic.Bool
}

// Start starts cmd, and owns it from then on: the caller must not wait for it.
func Start(cmd *exec.Cmd) (*Process, error) { return StartWithin(cmd, MemoryLimit{}) }

// StartWithin is Start for a process that is ended if it passes a memory limit.
func StartWithin(cmd *exec.Cmd, limit MemoryLimit) (*Process, error) {
	cmd.SysProcAttr, cmd.WaitDelay = isolation(), PipeWait
	p := &Process{cmd: cmd, exited: make(chan struct{}), limit: limit}
	started := make(chan error)
	go p.run(started)
	if err := <-started; err != nil {
		return nil, err
	}
	if limit.Bytes > 0 {
		go p.watchMemory()
	}
	return p, nil
}

func (p *Process) run(started chan<- error) {
	// Linux sends the parent-death signal when the thread that forked ends, so
	// this one is kept from goroutines that might end it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(p.exited)
	err := p.cmd.Start()
	started <- err
	if err == nil {
		p.err = p.cmd.Wait()
		killGroup(p.cmd.Process)
	}
}

// Exited is closed once the process has ended and its output has been copied.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Wait waits for the end, and returns what exec.Cmd.Wait did. It may be called many times.
func (p *Process) Wait() error {
	<-p.exited
	return p.err
}

// Kill ends the process if it still runs. It does not wait.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // fails only if it has ended
}
