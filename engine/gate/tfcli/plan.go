package tfcli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/input"
	"github.com/codeinfra/codeinfra/internal/child"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// errInterrupted means that a signal, or the context, ended the run before the apply began.
var errInterrupted = errors.New("interrupted: nothing was applied")

// statusChanges is the status of `plan -detailed-exitcode` for a plan that does something.
const statusChanges = 2

// Plan is a plan file that only this run can change. Close removes it.
type Plan struct {
	// Path is the absolute path of the private file.
	Path string
	// Name is the path of the user's file, or empty if the plan was made here.
	Name string

	command       *Command
	needsApproval bool
	request       input.Request
}

// Plan copies the saved plan, so that the plan judged is the plan applied. If
// there is none it makes one, showing the tool's output and prompts.
func (c *Command) Plan(ctx context.Context) (*Plan, error) {
	if err := c.checkRunsHere(); err != nil {
		return nil, err
	}
	request, err := c.request()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "codeinfra-gate-")
	if err != nil {
		return nil, err
	}
	p := &Plan{command: c, request: request}
	if p.Path, err = filepath.Abs(filepath.Join(dir, "tfplan")); err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	if c.planFile != "" {
		p.Name = c.resolve(c.planFile)
		err = p.copySaved()
	} else {
		err = p.create(ctx)
	}
	if err != nil {
		_ = p.Close() // The first error is the one to report.
		return nil, err
	}
	return p, nil
}

// Request returns the request with which input.Read reads the plan.
func (p *Plan) Request() input.Request {
	request := p.request
	request.Path = p.Path
	return request
}

// Close removes the private plan file.
func (p *Plan) Close() error { return os.RemoveAll(filepath.Dir(p.Path)) }

func (c *Command) request() (input.Request, error) {
	product, err := c.product()
	if err != nil {
		return input.Request{}, err
	}
	// The tool is going to run in another folder.
	tool, err := exec.LookPath(c.Tool)
	if err == nil {
		tool, err = filepath.Abs(tool)
	}
	stages := showing
	if product != openTofu {
		stages = 0 // Terraform's show takes no variables.
	}
	words, environment := c.arguments("show", stages)
	return input.Request{SourceDir: c.Dir, Tool: tool, ToolArguments: words, ToolEnvironment: environment}, err
}

// checkRunsHere refuses a backend that can run the apply, and so the providers, on another machine.
func (c *Command) checkRunsHere() error {
	path := c.dataFile("terraform.tfstate")
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var initialised struct{ Backend struct{ Type string } }
	if err == nil && len(text) > 0 {
		// The file is read as leniently as the tool reads it, so that both see the same backend.
		err = json.Unmarshal(text, &initialised,
			json.MatchCaseInsensitiveNames(true), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	}
	if err != nil {
		return diag.Errorf(diag.Input, diag.Position{File: path}, "cannot tell which backend is in use: %v", err).
			WithHint("run `%s init`", c.Tool)
	}
	if kind := initialised.Backend.Type; (kind == "remote" || kind == "cloud") && os.Getenv("TF_FORCE_LOCAL_BACKEND") == "" {
		return usageError("the %s backend can run the apply on another machine, where the gate sees nothing", kind).
			WithHint("set TF_FORCE_LOCAL_BACKEND=1 to run it here and keep the state there")
	}
	return nil
}

// copySaved copies the user's plan to the private file. It accepts a zip archive, or OpenTofu's encrypted form of one.
func (p *Plan) copySaved() error {
	inputError := func(format string, args ...any) *diag.Error {
		return diag.Errorf(diag.Input, diag.Position{File: p.Name}, format, args...)
	}
	saved, err := os.Open(p.Name)
	if err != nil {
		return inputError("cannot read the plan: %v", errors.Unwrap(err))
	}
	defer saved.Close()
	content, err := io.ReadAll(io.LimitReader(saved, input.DefaultMaxBytes+1))
	switch {
	case err != nil:
		return inputError("cannot read the plan: %v", errors.Unwrap(err))
	case len(content) > input.DefaultMaxBytes:
		return inputError("the plan is larger than the limit of %d bytes", input.DefaultMaxBytes)
	case bytes.HasPrefix(content, []byte("PK")), bytes.Contains(content, []byte(`"encrypted_data"`)):
		return os.WriteFile(p.Path, content, 0o600)
	case bytes.Contains(content, []byte(`"remote_plan_format"`)):
		return inputError("this plan would be applied on another machine, where the gate sees nothing")
	}
	return inputError("this is not a saved plan").WithHint("pass the file that `%s plan -out=FILE` wrote, not its JSON", p.command.Tool)
}

// create has the tool make the plan.
func (p *Plan) create(ctx context.Context) error {
	c := p.command
	// Without TF_IN_AUTOMATION the tool ends by telling the user to apply the private file.
	exit, err := Run(ctx, c.prepare("plan", planning, []string{"TF_IN_AUTOMATION=1"}, "-detailed-exitcode", "-out="+p.Path))
	switch {
	case err != nil:
		return err
	case exit.Interrupted:
		return errInterrupted
	case exit.Status != 0 && exit.Status != statusChanges:
		return fmt.Errorf("`%s plan` failed with status %d: nothing was applied", c.Tool, exit.Status)
	}
	p.needsApproval = exit.Status == statusChanges && !c.isOn("auto-approve")
	return os.Chmod(p.Path, 0o600)
}

// prepare returns a run of the tool on the user's streams, with the options of the stages and then the arguments in last.
func (c *Command) prepare(verb string, stages stage, environment []string, last ...string) *exec.Cmd {
	words, own := c.arguments(verb, stages)
	if c.verb == "destroy" && verb == "plan" {
		words = append(words, "-destroy")
	}
	command := exec.Command(c.Tool, slices.Concat(c.global, []string{verb}, words, last)...)
	command.Dir, command.Env = c.start, slices.Concat(child.Inherited(), environment, own)
	command.Stdin, command.Stdout, command.Stderr = c.streams.In, c.streams.Out, c.streams.Err
	return command
}
