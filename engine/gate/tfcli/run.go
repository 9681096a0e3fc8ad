package tfcli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/codeinfra/codeinfra/internal/interrupt"
)

var interrupts = interrupt.Signals()

// signalWindow is how long further signals count as the same one. `timeout` and some CI runners signal a process and then its group.
const signalWindow = 200 * time.Millisecond

// Run runs the tool to its end. The tool shares our process group, so that it
// can read the terminal, and so a signal to the group has reached it already.
// Only a signal to us alone is passed on: a second one would make the tool exit
// without saving its state. SIGHUP would kill the tool outright, so the tool
// ignores it, and is sent SIGTERM instead.
func Run(ctx context.Context, command *exec.Cmd) (Exit, error) {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, interrupts...)
	defer signal.Stop(signals)
	group, err := startGroupProbe(signals)
	if err != nil {
		return Exit{}, err
	}
	defer func() { group.stop() }()
	if ctx.Err() != nil || len(signals) > 0 {
		return Exit{Interrupted: true}, errInterrupted
	}
	if err := startIgnoringHangup(command, signals); err != nil {
		return Exit{}, fmt.Errorf("cannot start %s: %w", command.Args[0], err)
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()

	cancelled, interrupted := ctx.Done(), false
	for {
		received := os.Interrupt
		select {
		case err := <-ended:
			if command.ProcessState == nil {
				return Exit{}, err
			}
			interrupted = interrupted || len(signals) > 0 || ctx.Err() != nil
			return Exit{Status: status(command.ProcessState), Interrupted: interrupted}, nil
		case received = <-signals:
		case <-cancelled:
		}
		if received == syscall.SIGHUP {
			if interrupted {
				continue // A terminal that closes sends it more than once.
			}
			received = syscall.SIGTERM
		}
		// The same signal usually ends the context too.
		cancelled, interrupted = nil, true
		time.Sleep(signalWindow)
		if group.isAlive() {
			_ = command.Process.Signal(received) // It may have ended already.
		} else if next, err := startGroupProbe(signals); err == nil {
			group.stop()
			group = next
		}
		for len(signals) > 0 {
			<-signals
		}
	}
}

// startIgnoringHangup starts a process that inherits an ignored SIGHUP, and then has signals receive it again.
func startIgnoringHangup(command *exec.Cmd, signals chan<- os.Signal) error {
	signal.Ignore(syscall.SIGHUP)
	defer signal.Notify(signals, interrupts...)
	return command.Start()
}

// status returns the exit status as a shell would give it.
func status(state *os.ProcessState) int {
	if wait, ok := state.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		return 128 + int(wait.Signal())
	}
	return state.ExitCode()
}

// groupProbe is an idle process in our process group. A signal does not say who else received it, but SIGINT or SIGTERM to the
// whole group kills the probe.
type groupProbe struct {
	process *exec.Cmd
	in      io.WriteCloser
	echo    io.Reader
}

func startGroupProbe(signals chan<- os.Signal) (*groupProbe, error) {
	probe := &groupProbe{process: exec.Command("/bin/cat")}
	var err error
	if probe.in, err = probe.process.StdinPipe(); err != nil {
		return nil, err
	}
	if probe.echo, err = probe.process.StdoutPipe(); err != nil {
		return nil, err
	}
	return probe, startIgnoringHangup(probe.process, signals)
}

// isAlive asks the probe for an echo, which a process with a fatal signal pending cannot give.
func (probe *groupProbe) isAlive() bool {
	ping := []byte{'\n'}
	if _, err := probe.in.Write(ping); err != nil {
		return false
	}
	_, err := io.ReadFull(probe.echo, ping)
	return err == nil
}

func (probe *groupProbe) stop() {
	_ = probe.in.Close()
	_ = probe.process.Wait() // An error only says that a signal has killed it.
}
