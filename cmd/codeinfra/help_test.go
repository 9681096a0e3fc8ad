package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func helpOf(t *testing.T, path ...string) string {
	t.Helper()
	var out strings.Builder
	root := rootCommand()
	root.SetOut(&out)
	root.SetArgs(append(path, "--help"))
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheHelpOfEveryCommand(t *testing.T) {
	// pflag takes a placeholder from backquotes in a description, and otherwise from the name of a Go type.
	wellFormed := regexp.MustCompile(`^(-\w, )?--[a-z-]+( [A-Z][A-Z_/=,.]+| N| [a-z-]+(\|[a-z-]+)+)?$`)
	walk(rootCommand(), func(command *cobra.Command) {
		path := command.CommandPath()
		help := helpOf(t, strings.Fields(path)[1:]...)
		if strings.Contains(help, "`") || strings.Contains(help, "[=") {
			t.Errorf("%s has markup in its help:\n%s", path, help)
		}
		for line := range strings.SplitSeq(strings.Replace(help, command.Example, "", 1), "\n") {
			if len(line) > helpWidth {
				t.Errorf("%s has the long line %q", path, line)
			}
		}
		for _, flag := range ownFlags(command) {
			head, _ := describeFlag(flag)
			listed := regexp.MustCompile(`(?m)^  `+regexp.QuoteMeta(head)+`(  |$)`).FindAllString(help, -1)
			if !wellFormed.MatchString(head) || len(listed) != 1 {
				t.Errorf("%s lists %q %d times", path, head, len(listed))
			}
		}
		for _, below := range command.Commands() {
			if !strings.Contains(help, "\n  "+below.Name()+"  ") {
				t.Errorf("%s does not list %s", path, below.Name())
			}
		}
	})
}

func TestHelpIsGroupedByJob(t *testing.T) {
	for path, want := range map[string]string{
		"":             `(?s)\nDeploy with [^\n]*:\n  preview .*\nOther commands:\n  version `,
		"policy":       `(?s)\nCheck, [^\n]*:\n  check .*\nWrite a pack:\n  new .*\nShare a pack:\n  pack `,
		"policy check": `(?s)\nInput:\n  --source .*\nWhat blocks:\n  --block .*\nWhat is shown [^\n]*:\n  --verbose  `,
		"up":           `(?s)\nFlags:\n.*  -y, --yes  .*\nPolicies:\n  --policy-set REF `,
	} {
		if help := helpOf(t, strings.Fields(path)...); !regexp.MustCompile(want).MatchString(help) {
			t.Errorf("%q has the help\n%s", path, help)
		}
	}
	for _, path := range [][]string{{"policy"}, {"policy", "check"}, {"gate"}} {
		if help := helpOf(t, path...); strings.Contains(help, "\nFlags:") || strings.Contains(help, "\nOther commands:") {
			t.Errorf("%s has something that is in no group:\n%s", path, help)
		}
	}
}

func TestEveryGroupedFlagExists(t *testing.T) {
	var names []string
	walk(rootCommand(), func(command *cobra.Command) {
		for _, flag := range ownFlags(command) {
			names = append(names, flag.Name)
		}
	})
	for _, job := range flagJobs() {
		for _, name := range job.names {
			if !slices.Contains(names, name) {
				t.Errorf("no command has --%s", name)
			}
		}
	}
}
