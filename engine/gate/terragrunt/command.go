// Package terragrunt runs an unmodified Terragrunt so that each apply in it goes through the gate.
//
// Terragrunt still chooses the tool. Each name by which it can find one leads to a script that starts codeinfra in the tool's
// place. A tool that is started in any other way finds a variable in its environment that it refuses to run with. What escapes
// both, such as a container, shows afterwards: Terragrunt's own report lists a unit that the gate has not seen.
//
// This package is not part of the promised Go API, and may change in any release.
package terragrunt

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/engine/gate/tfcli"
	"github.com/codeinfra/codeinfra/internal/child"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// IsProgram reports whether a program is Terragrunt, by its name or that of a release's file.
func IsProgram(program string) bool { return strings.HasPrefix(filepath.Base(program), "terragrunt") }

// Command is the user's run of Terragrunt.
type Command struct {
	argv []string
	// WorkingDir is Terragrunt's working folder, as an absolute path.
	WorkingDir string
	// Retry has the first words of a command that runs the same tool in one unit, which the unit's folder has to follow.
	Retry []string
}

// Parse reads a command line, whose first word is Terragrunt. It starts nothing.
func Parse(argv []string) (_ *Command, err error) {
	if !slices.ContainsFunc(argv[1:], tfcli.IsGated) {
		return nil, refuse("the gate runs only apply and destroy").
			WithHint("write `codeinfra gate [flags] -- terragrunt [run [--all] --] apply|destroy [options]`")
	}
	if os.Getenv(reattachVariable) != "" {
		return nil, refuse("%s is already set, and the gate needs it for itself", reattachVariable).WithHint("unset it")
	}
	c := &Command{argv: argv, Retry: []string{argv[0], "run"}}
	for _, at := range c.uses("tf-path") {
		c.Retry = append(c.Retry, "--tf-path", at.value)
	}
	c.Retry = append(c.Retry, "--working-dir")
	c.WorkingDir, err = filepath.Abs(c.setting("working-dir", "TG_WORKING_DIR", "TERRAGRUNT_WORKING_DIR"))
	return c, err
}

// use is the value of one of Terragrunt's flags, which ends the word at an index of the command line.
type use struct {
	index int
	value string
}

// uses finds a flag that takes a value. What follows "--" is the tool's.
func (c *Command) uses(flag string) (found []use) {
	for i := 1; i < len(c.argv) && c.argv[i] != "--"; i++ {
		switch name, value, hasValue := strings.Cut(c.argv[i], "="); {
		case name != "--"+flag && name != "-"+flag:
		case hasValue:
			found = append(found, use{i, value})
		case i+1 < len(c.argv):
			i++
			found = append(found, use{i, c.argv[i]})
		}
	}
	return found
}

// setting returns the value of a flag, or else that of the first of its variables that has one.
func (c *Command) setting(flag string, variables ...string) string {
	if found := c.uses(flag); len(found) > 0 {
		return found[len(found)-1].value
	}
	for _, name := range variables {
		if value := os.Getenv(name); value != "" {
			return value
		}
	}
	return ""
}

// resolve returns a path of Terragrunt's flags as it reads that.
func (c *Command) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.WorkingDir, path)
}

// Outcome is how Terragrunt ended.
type Outcome struct {
	tfcli.Exit
	// Units are those of its own report. UnitsErr says why that could not be read.
	Units    []Unit
	UnitsErr error
}

// Run runs Terragrunt to its end, and keeps its files in the private folder dir. In place of a tool, Terragrunt starts the command
// standIn, followed by the tool's path and its arguments.
func (c *Command) Run(ctx context.Context, dir string, standIn []string, streams tfcli.Streams) (*Outcome, error) {
	argv, environment, err := c.redirect(dir, standIn)
	if err != nil {
		return nil, err
	}
	reportFile := c.setting("report-file", "TG_REPORT_FILE")
	if reportFile == "" {
		reportFile = filepath.Join(dir, "units.json")
		environment = append(environment, "TG_REPORT_FILE="+reportFile)
	}
	reportFile = c.resolve(reportFile)
	earlier, _ := os.Stat(reportFile) // There is none unless an earlier run has left one.
	command := exec.Command(argv[0], argv[1:]...)
	command.Env = append(child.Inherited(), environment...)
	command.Stdin, command.Stdout, command.Stderr = streams.In, streams.Out, streams.Err
	exit, err := tfcli.Run(ctx, command)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{Exit: exit}
	outcome.Units, outcome.UnitsErr = readUnits(reportFile, earlier)
	return outcome, nil
}

func refuse(format string, args ...any) *diag.Error {
	return diag.Errorf(diag.Config, diag.Position{}, format, args...)
}
