package terragrunt

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/codeinfra/codeinfra/engine/gate/tfcli"
	"github.com/codeinfra/codeinfra/internal/child"
)

const (
	reattachVariable = "TF_REATTACH_PROVIDERS"
	// refusal is a value of that variable with which both tools fail before any command, and which they quote. Terragrunt asks
	// each unit's tool for its version first, so no unit is applied, and no rule for errors can ignore the failure.
	refusal = `{"codeinfra/gate": {"Addr": {"Network": "codeinfra: this tool was not started through the gate; ` +
		`call it tofu or terraform and leave it to PATH, or name it with --tf-path"}}}`
	// onPath is the folder of the scripts that come first on PATH.
	onPath = "path"
)

// redirect writes a script into dir for each way to name a tool, and returns the command line and the variables that lead to them.
func (c *Command) redirect(dir string, standIn []string) (argv, environment []string, err error) {
	scripts := 0
	named := func(tool string) (string, error) {
		if strings.ContainsRune(tool, filepath.Separator) {
			tool = c.resolve(tool)
		}
		scripts++
		return writeScript(filepath.Join(dir, strconv.Itoa(scripts)), tool, standIn)
	}
	argv = slices.Clone(c.argv)
	for _, at := range c.uses("tf-path") {
		script, err := named(at.value)
		if err != nil {
			return nil, nil, fmt.Errorf("--tf-path: %w", err)
		}
		argv[at.index] = strings.TrimSuffix(argv[at.index], at.value) + script
	}
	for _, name := range []string{"TG_TF_PATH", "TERRAGRUNT_TFPATH"} {
		if tool := os.Getenv(name); tool != "" {
			script, err := named(tool)
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", name, err)
			}
			environment = append(environment, name+"="+script)
		}
	}
	for _, tool := range []string{"tofu", "terraform"} {
		// A tool that is missing must stay so, since Terragrunt then takes the other.
		if _, err := writeScript(filepath.Join(dir, onPath), tool, standIn); err != nil && !errors.Is(err, exec.ErrNotFound) {
			return nil, nil, err
		}
	}
	path := filepath.Join(dir, onPath) + string(filepath.ListSeparator) + os.Getenv("PATH")
	return argv, append(environment, "PATH="+path, reattachVariable+"="+refusal), nil
}

// writeScript writes a script with the name of a tool, which runs standIn in its place.
func writeScript(dir, tool string, standIn []string) (string, error) {
	program, err := exec.LookPath(tool)
	if err == nil {
		program, err = filepath.Abs(program)
	}
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return "", err
	}
	script := filepath.Join(dir, filepath.Base(tool))
	text := "#!/bin/sh\nexec " + tfcli.ShellJoin(append(slices.Clip(standIn), program)) + " \"$@\"\n"
	return script, os.WriteFile(script, []byte(text), 0o700)
}

// RestoreEnvironment undoes, in a process that stands in for a tool, what Run with the folder dir has done to PATH and to make the
// tool fail. A version manager would otherwise find the script again.
func RestoreEnvironment(dir string) error {
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(f string) bool { return f == filepath.Join(dir, onPath) })
	err := os.Setenv("PATH", strings.Join(folders, string(filepath.ListSeparator)))
	if os.Getenv(reattachVariable) == refusal {
		err = errors.Join(err, os.Unsetenv(reattachVariable))
	}
	return err
}

// ChangesObjects reports whether a command line of the tool can have a provider change something. `test` can, and the gate refuses it.
func ChangesObjects(argv []string) bool {
	verb := verbOf(argv)
	return tfcli.IsGated(verb) || verb == "test"
}

// verbOf returns the tool's command, as the tool finds it, or "".
func verbOf(argv []string) string {
	for _, word := range argv[1:] {
		if word != "" && word[0] != '-' {
			return word
		}
	}
	return ""
}

// Exec replaces this process with the tool, for a command that changes no object. It returns only if that fails.
func Exec(argv []string) error {
	environment := child.Inherited()
	if verbOf(argv) == "" {
		// The tool would take its command from there.
		environment = slices.DeleteFunc(environment, func(entry string) bool { return strings.HasPrefix(entry, "TF_CLI_ARGS") })
	}
	return fmt.Errorf("cannot start %s: %w", argv[0], syscall.Exec(argv[0], argv, environment))
}
