package provider

import (
	"context"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"
)

// pipeWait is how long a provider's own children may hold its output open after it has ended.
const pipeWait = time.Second

// process is a go-plugin runner whose child cannot outlive us, and gets no signal from the terminal.
type process struct {
	cmd    *exec.Cmd
	stdout *os.File
	exited chan struct{}
	// kill ends the process, now or as soon as it has started.
	kill   func()
	killed chan struct{}
}

func newProcess(cmd *exec.Cmd) *process {
	cmd.SysProcAttr, cmd.WaitDelay = isolation(), pipeWait
	killed := make(chan struct{})
	return &process{cmd: cmd, exited: make(chan struct{}), killed: killed, kill: sync.OnceFunc(func() { close(killed) })}
}

func (p *process) Start(context.Context) error {
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	defer writer.Close()
	p.stdout, p.cmd.Stdout = reader, writer
	started := make(chan error)
	go p.run(started)
	return <-started
}

func (p *process) run(started chan<- error) {
	// Linux sends the parent-death signal when the thread that forked ends, so
	// this one is kept from goroutines that might end it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(p.exited)
	err := p.cmd.Start()
	started <- err
	if err == nil {
		go p.killOnRequest()
		_ = p.cmd.Wait() // callers learn of a bad end from the calls that fail
		killGroup(p.cmd.Process)
	}
	time.AfterFunc(pipeWait, func() { p.stdout.Close() })
}

func (p *process) killOnRequest() {
	select {
	case <-p.killed:
		_ = p.cmd.Process.Kill() // fails only if it has ended
	case <-p.exited:
	}
}

func (p *process) Wait(context.Context) error {
	<-p.exited
	return nil
}

func (p *process) Kill(context.Context) error {
	p.kill()
	return nil
}

func (p *process) ID() string {
	if p.cmd.Process == nil {
		return ""
	}
	return strconv.Itoa(p.cmd.Process.Pid)
}

func (p *process) Name() string                    { return p.cmd.Path }
func (p *process) Diagnose(context.Context) string { return "" }
func (p *process) Stdout() io.ReadCloser           { return p.stdout }

// Stderr is empty: the real one bypasses go-plugin, which would parse every line.
func (p *process) Stderr() io.ReadCloser { return io.NopCloser(strings.NewReader("")) }

func (p *process) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (p *process) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
