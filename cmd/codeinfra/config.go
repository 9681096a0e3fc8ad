package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/internal/app"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

func configCommand() *cobra.Command {
	return group("config", "Set and list the configuration of a stack", configSetCommand(), configListCommand())
}

func addConfigStackFlag(command *cobra.Command, stack *string) {
	flag := pathFlag("NAME", func(name string) { *stack = name })
	flag.shown = program.DefaultStack
	command.Flags().Var(flag, "stack", "the stack")
}

func configSetCommand() *cobra.Command {
	var assignment program.Assignment
	command := &cobra.Command{
		Use:     "set NAME [VALUE]",
		Short:   "Store a value in Codeinfra.STACK.yaml; without VALUE, read it from standard input",
		Example: "  codeinfra config set region eu-west-1 --stack prod\n  codeinfra config set password --secret < password.txt",
		Args: func(command *cobra.Command, arguments []string) error {
			if len(arguments) == 1 || len(arguments) == 2 {
				return nil
			}
			return diag.Errorf(diag.Config, diag.Position{}, "expected a name and at most one value, and got %d arguments", len(arguments)).
				WithHint("usage: %s", command.UseLine())
		},
		RunE: func(command *cobra.Command, arguments []string) error {
			assignment.Name = arguments[0]
			assignment.Read = func(secret bool) (string, error) {
				if len(arguments) == 2 {
					return arguments[1], nil
				}
				return readConfigValue(assignment.Name, secret)
			}
			return app.SetConfig(command.Context(), os.Stdout, ".", assignment)
		},
	}
	addConfigStackFlag(command, &assignment.Stack)
	command.Flags().BoolVar(&assignment.Secret, "secret", false, "encrypt the value, even if it is not declared secret")
	command.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		// A value that starts with a hyphen is taken for a flag, and the error would quote it.
		if hint := diag.Split(flagError(command, err))[0].Hint; strings.HasPrefix(hint, "did you mean") {
			return diag.Errorf(diag.Config, diag.Position{}, "unknown flag").WithHint("%s", hint)
		}
		return diag.Errorf(diag.Config, diag.Position{}, "a flag is unknown or has a wrong value").
			WithHint("the flags are --secret and --stack NAME; put -- before a value that starts with a hyphen")
	})
	return command
}

func configListCommand() *cobra.Command {
	var stack string
	command := &cobra.Command{
		Use:     "list",
		Short:   "List each value and where it comes from; secrets are masked",
		Example: "  codeinfra config list --stack prod",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return app.ListConfig(os.Stdout, ".", stack) },
	}
	addConfigStackFlag(command, &stack)
	return command
}

// readConfigValue takes a line from a terminal, or else all of standard input without its last line break.
func readConfigValue(name string, secret bool) (string, error) {
	read := func() ([]byte, error) {
		return io.ReadAll(io.LimitReader(textfile.NewReader(os.Stdin), textfile.MaxBytes+1))
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		read = func() ([]byte, error) { return promptForConfig(name, secret) }
	}
	raw, err := read()
	text := string(raw)
	if line, found := strings.CutSuffix(text, "\n"); found {
		text = strings.TrimSuffix(line, "\r")
	}
	switch {
	case err != nil:
		return "", err
	case len(raw) > textfile.MaxBytes:
		return "", fmt.Errorf("the value is larger than the limit of %d MiB", textfile.MaxBytes>>20)
	case !utf8.ValidString(text):
		return "", errors.New("the value is not UTF-8 text; encode it with base64")
	case text == "":
		return "", errors.New(`standard input gave no value; to store an empty one, give "" as VALUE`)
	}
	return text, nil
}

// promptForConfig reads in raw mode, where Ctrl-C is a key, so the terminal is always restored.
func promptForConfig(name string, secret bool) (value []byte, err error) {
	state, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, term.Restore(int(os.Stdin.Fd()), state)) }()
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, os.Stderr}, name+": ")
	read := terminal.ReadLine
	if secret {
		read = func() (string, error) { return terminal.ReadPassword(name + " (hidden): ") }
	}
	line, err := read()
	if errors.Is(err, io.EOF) {
		return nil, errors.New("no value was entered")
	}
	return []byte(line), err
}
