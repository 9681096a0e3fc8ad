// Package tfcli drives an unmodified OpenTofu or Terraform CLI, called the tool, for the gate. It splits the user's apply or
// destroy into a plan, an approval and the apply of exactly that plan, and finds the providers that the tool would have started.
//
// The plan that is judged is the plan that is applied, because both use a private copy. The tool is never killed, and gets each
// interrupt once, so that it always saves its state. No error quotes the value of an argument, which may be a secret.
//
// This package is not part of the promised Go API, and may change in any release.
package tfcli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mattn/go-shellwords"

	"github.com/codeinfra/codeinfra/internal/child"
	"github.com/codeinfra/codeinfra/internal/datadir"
	"github.com/codeinfra/codeinfra/internal/diag"
)

const (
	argumentsVariable = "TF_CLI_ARGS"
	usage             = "write `codeinfra gate [flags] -- tofu [-chdir=DIR] apply|destroy [options] [PLAN]`"
)

// Streams are the user's own, and are handed to the tool.
type Streams struct {
	In       *os.File
	Out, Err *os.File
}

// Command is the user's apply or destroy.
type Command struct {
	// Tool is the program as the user named it.
	Tool string
	// Dir is the configuration's folder, after -chdir.
	Dir string
	// TypedAs, if set, has the words that the user would type in place of the tool's name.
	TypedAs []string

	// start is the folder in which the tool is started, or "" for our own.
	start   string
	streams Streams
	// global holds -chdir, if it was given.
	global []string
	// verb is "apply" or "destroy".
	verb    string
	options []option
	// planFile is the saved plan as the user named it, or "".
	planFile string
	// product returns openTofu or terraform. It asks the tool, since a wrapper may have any name.
	product func() (string, error)
}

const (
	openTofu  = "OpenTofu"
	terraform = "Terraform"
)

// Parse reads a command line, whose first word is the tool, together with the
// arguments that the tool would take from the environment. It starts nothing.
func Parse(argv []string, streams Streams) (*Command, error) { return ParseIn("", argv, streams) }

// IsGated reports whether the gate runs a command of the tool.
func IsGated(verb string) bool { return verb == "apply" || verb == "destroy" }

// ParseIn is Parse for a tool that is to start in another folder. Unlike -chdir, that changes path.cwd too.
func ParseIn(start string, argv []string, streams Streams) (*Command, error) {
	if len(argv) == 0 {
		return nil, usageError("there is no command to gate").WithHint(usage)
	}
	c := &Command{Tool: argv[0], Dir: cmp.Or(start, "."), start: start, streams: streams}
	c.product = sync.OnceValues(c.askProduct)
	rest := argv[1:]
	if len(rest) > 0 {
		if dir, found := strings.CutPrefix(rest[0], "-chdir="); found && dir != "" {
			c.Dir, c.global, rest = c.resolve(dir), []string{rest[0]}, rest[1:]
		}
	}
	if len(rest) == 0 {
		return nil, usageError("the gate needs apply or destroy after %s", c.Tool).WithHint(usage)
	}
	if c.verb = rest[0]; !IsGated(c.verb) {
		name, _, _ := strings.Cut(c.verb, "=")
		return nil, usageError("the gate runs only apply and destroy, not %q", name).WithHint(usage)
	}
	// This is the tool's order: of two values, the later one wins.
	for _, name := range []string{argumentsVariable + "_" + c.verb, argumentsVariable} {
		words, err := shellwords.Parse(os.Getenv(name))
		if err != nil {
			return nil, usageError("cannot split %s into arguments: %v", name, err)
		}
		if err := c.addArguments(words, true); err != nil {
			return nil, fmt.Errorf("in %s: %w", name, err)
		}
	}
	if err := c.addArguments(rest[1:], false); err != nil {
		return nil, err
	}
	switch {
	case c.verb == "destroy" && c.planFile != "":
		return nil, usageError("destroy takes no plan file").WithHint("pass a plan made by `plan -destroy` to apply")
	case c.verb == "destroy" && (c.isOn("destroy") || c.isOn("refresh-only")):
		return nil, usageError("destroy takes neither -destroy nor -refresh-only")
	case c.isOn("json") && c.planFile == "" && !c.isOn("auto-approve"):
		return nil, usageError("-json cannot ask for approval").WithHint("pass a saved plan or -auto-approve")
	}
	return c, nil
}

// Targeted returns the user's command for a POSIX shell, limited to the
// addresses. The values of variables, which may be secrets, are left out.
func (c *Command) Targeted(addresses []string) string {
	words := []string{c.Tool}
	if c.TypedAs != nil {
		words = c.TypedAs
	}
	words = slices.Concat(words, c.global, []string{c.verb})
	for _, o := range c.options {
		switch {
		case o.fromEnvironment || slices.Contains(targeting, o.name):
		case o.name == "json" && !c.isOn("auto-approve"): // It was valid only with the saved plan.
		case o.name == "var":
			name, _, named := strings.Cut(o.value, "=")
			if !named {
				name = "NAME"
			}
			words = append(words, "-var", name+"=...")
		default:
			words = append(words, o.words...)
		}
	}
	for _, address := range addresses {
		words = append(words, "-target="+address)
	}
	return ShellJoin(words)
}

// arguments returns the options of the stages, and the environment to run them
// in. Those that came from the environment go back there, out of sight of `ps`.
func (c *Command) arguments(verb string, stages stage) (words, environment []string) {
	var hidden []string
	for _, o := range c.options {
		switch {
		case flags[o.name].stages&stages == 0:
		case o.fromEnvironment:
			hidden = append(hidden, o.words...)
		default:
			words = append(words, o.words...)
		}
	}
	return words, []string{argumentsVariable + "=" + ShellJoin(hidden), argumentsVariable + "_" + verb + "="}
}

func (c *Command) askProduct() (string, error) {
	command := exec.CommandContext(context.Background(), c.Tool, slices.Concat(c.global, []string{"version"})...)
	_, environment := c.arguments("version", 0)
	command.Dir = c.start
	command.Env = slices.Concat(child.Inherited(), environment, []string{"CHECKPOINT_DISABLE=1"})
	output, err := command.Output()
	if err != nil {
		return "", usageError("cannot run `%s version` in the folder %s: %v", c.Tool, c.Dir, err)
	}
	if bytes.Contains(output, []byte(openTofu+" v")) {
		return openTofu, nil
	}
	return terraform, nil
}

// resolve returns a path as the tool reads it, after -chdir. It is not cleaned,
// since ".." after a symbolic link leads elsewhere than it seems to.
func (c *Command) resolve(path string) string {
	if filepath.IsAbs(path) || c.Dir == "." {
		return path
	}
	return c.Dir + string(filepath.Separator) + path
}

// dataFile returns the path of something that init wrote.
func (c *Command) dataFile(elements ...string) string {
	return c.resolve(filepath.Join(datadir.Of("."), filepath.Join(elements...)))
}

// usageError returns the error for a command or an environment that the gate cannot run with.
func usageError(format string, args ...any) *diag.Error {
	return diag.Errorf(diag.Config, diag.Position{}, format, args...)
}

// PlanFile returns the path of the user's saved plan, or "" if there is none.
func (c *Command) PlanFile() string {
	if c.planFile == "" {
		return ""
	}
	return c.resolve(c.planFile)
}

// WritesJSON reports whether the tool's standard output is for machines.
func (c *Command) WritesJSON() bool { return c.isOn("json") }
