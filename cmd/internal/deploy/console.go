package deploy

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/analyzer/report/progress"
	"github.com/codeinfra/codeinfra/cmd/internal/output"
	"github.com/codeinfra/codeinfra/cmd/internal/terminal"
	"github.com/codeinfra/codeinfra/internal/interrupt"
)

// Console is the user's side of a deployment: it shows the preview, asks for approval and shows the progress.
type Console struct {
	// Out takes everything that is shown. Answers are read from standard input.
	Out *os.File
	// Display says how much of the preview is shown.
	Display formats.Display
	// Applies is false for a preview, which asks nothing and changes nothing.
	Applies bool
	// Yes approves the preview without asking.
	Yes bool
}

// Run previews the program and, if the console applies and the user approves, applies it. The first interrupt stops it
// after the running steps. Whatever goes wrong is in the report.
func (c Console) Run(ctx context.Context, options Options) *report.Report {
	ctx, stop := interruptible(ctx)
	defer stop()
	display := progress.NewDisplay(c.Out, terminal.HasColour(c.Out), terminal.Width(c.Out))
	defer display.Close()
	if c.Applies {
		c.Yes = c.Yes || options.Saved != ""
		options.observe = display.Show
		options.approve = func(preview *report.Report) error { return c.approve(ctx, preview, options.State.Stack) }
	}
	return run(ctx, options)
}

// approve shows a preview, and returns nil if it may be applied. One that changes nothing needs no approval.
func (c Console) approve(ctx context.Context, preview *report.Report, stack string) error {
	if len(preview.Changes)+len(preview.Drift)+len(preview.Outputs) == 0 {
		return nil
	}
	if err := output.Show(c.Out, preview, c.Display); err != nil {
		return err
	}
	fmt.Fprint(c.Out, "\n")
	if c.Yes {
		return nil
	}
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return errors.New("there is no terminal to ask for approval; pass --yes")
	}
	fmt.Fprintf(c.Out, "Apply this to the stack %s? Type yes: ", stack)
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(os.Stdin).ReadString('\n') // No answer is no approval.
		answers <- strings.TrimSpace(answer)
	}()
	select {
	case answer := <-answers:
		if strings.EqualFold(answer, "yes") {
			return nil
		}
	case <-ctx.Done():
	}
	return errors.New("the change was not approved")
}

// interruptible returns a context that the first signal ends. A second Ctrl-C has its usual effect.
func interruptible(parent context.Context) (context.Context, func()) {
	ctx, release := interrupt.Context(parent)
	unwatch := context.AfterFunc(ctx, func() {
		release()
		fmt.Fprint(os.Stderr, "\nStopping once the running steps have ended. Interrupt again to quit at once, and leave them in flight.\n")
	})
	return ctx, func() { unwatch(); release() }
}
