package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var update = flag.Bool("update", false, "write docs/commands.md")

const (
	referenceFile         = "../../docs/commands.md"
	referenceIntroduction = "# Commands\n\n" +
		"This page has the help of every command, as `codeinfra COMMAND --help` prints it. [The command line](cli.md) describes\n" +
		"what the commands have in common. `go test ./cmd/codeinfra -run Reference -update` generates this page.\n\n" +
		"| Command | What it does |\n|---|---|\n"
)

func TestTheCommandReferenceIsCurrent(t *testing.T) {
	var index, sections strings.Builder
	root := rootCommand()
	walk(root, func(command *cobra.Command) {
		// A command that only holds others has no help beyond their list.
		onlyHoldsOthers := command.HasAvailableSubCommands() && len(ownFlags(command)) == 0
		if onlyHoldsOthers || !command.IsAvailableCommand() || slices.Contains(strings.Fields(command.CommandPath()), "completion") {
			return
		}
		name := strings.TrimPrefix(command.CommandPath(), root.Name()+" ")
		fmt.Fprintf(&index, "| [`%s`](#%s) | %s |\n", name, strings.ReplaceAll(name, " ", "-"), command.Short)
		fmt.Fprintf(&sections, "\n## %s\n\n```text\n", name)
		command.SetOut(&sections)
		command.HelpFunc()(command, nil)
		sections.WriteString("```\n")
	})
	want := referenceIntroduction + index.String() +
		"| [`completion`](install.md#shell-completion) | Print a shell's completion script |\n" + sections.String()
	if *update {
		if err := os.WriteFile(referenceFile, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(referenceFile); err != nil || string(got) != want {
		t.Errorf("%s is out of date (%v); run `go test ./cmd/codeinfra -run Reference -update`", referenceFile, err)
	}
}
