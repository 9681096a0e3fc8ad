package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/codeinfra/codeinfra/internal/printer"
)

const (
	// helpWidth is the column at which help wraps, on any terminal.
	helpWidth = 80
	// flagColumn is where the description of a flag starts.
	flagColumn = 28
	// fewFlags is the most flags that help lists under one heading.
	fewFlags = 10
)

// flagJob is a heading in help, with the names of its flags in the order in which they are shown.
type flagJob struct {
	title string
	names []string
}

// flagJobs groups the flags that commands share. A command's other flags come first, under "Flags".
func flagJobs() []flagJob {
	return []flagJob{
		{"Input", []string{"source", "var", "var-file", "max-input-size"}},
		{"Stack", []string{"project", "stack", "label", "config", "backend"}},
		{"Policies", []string{"policy-set", "pack", "waivers", "baseline", "baseline-key", "policy-pack-config", "offline", "timeout"}},
		{"What blocks", []string{"block", "since", "undecided", "require-coverage"}},
		{"What is shown (in text and markdown; the verdict stays the same)", []string{"verbose", "only-blocking", "min-severity"}},
		{"Reports", []string{"format", "output", "framework"}},
		{"Signed verdicts", []string{"attest", "key", "attestation", "attestation-key", "attestation-max-age"}},
		{"Providers", []string{"plugin-dir", "provider-mirror"}},
		{"Debugging a policy", []string{"trace", "trace-address"}},
	}
}

// addJob adds commands to a parent, under a heading of its help.
func addJob(parent *cobra.Command, title string, commands ...*cobra.Command) {
	parent.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
	}
	parent.AddCommand(commands...)
}

// setHelp gives a command, and those under it, help that is grouped by job and wrapped.
func setHelp(root *cobra.Command) {
	cobra.EnableCommandSorting = false
	root.SetUsageFunc(func(command *cobra.Command) error { return writeUsage(command.OutOrStderr(), command) })
	root.SetHelpFunc(func(command *cobra.Command, _ []string) {
		p := printer.New(command.OutOrStdout(), false).WithWidth(helpWidth)
		for paragraph := range strings.SplitSeq(cmp.Or(command.Long, command.Short+"."), "\n\n") {
			p.Paragraph(printer.Plain(""), strings.ReplaceAll(paragraph, "\n", " "))
			p.Line()
		}
		// The checkedWriter keeps the error of either write.
		_ = p.Flush()
		_ = writeUsage(command.OutOrStdout(), command)
	})
}

func writeUsage(w io.Writer, command *cobra.Command) error {
	p := printer.New(w, false).WithWidth(helpWidth)
	p.Line(printer.Plain("Usage:"))
	if command.HasAvailableSubCommands() {
		p.Line(printer.Plain("  %s COMMAND", command.CommandPath()))
	}
	if !command.HasAvailableSubCommands() || len(ownFlags(command)) > 0 {
		p.Paragraph(printer.Plain("  "), command.UseLine())
	}
	if len(command.Aliases) > 0 {
		heading(p, "Aliases")
		p.Line(printer.Plain("  %s", command.NameAndAliases()))
	}
	if command.HasExample() {
		heading(p, "Examples")
		for line := range strings.SplitSeq(command.Example, "\n") {
			p.Line(printer.Plain("%s", line))
		}
	}
	writeCommands(p, command)
	writeFlags(p, ownFlags(command))
	if command.HasAvailableSubCommands() {
		p.Line()
		p.Line(printer.Plain(`"%s COMMAND --help" describes a command.`, command.CommandPath()))
	}
	return p.Flush()
}

func heading(p printer.Printer, title string) {
	p.Line()
	p.Line(printer.Plain("%s:", title))
}

// writeCommands lists the commands under a parent, which were added group by group.
func writeCommands(p printer.Printer, parent *cobra.Command) {
	title, ungrouped := "", "Commands"
	if len(parent.Groups()) > 0 {
		ungrouped = "Other commands"
	}
	for _, command := range parent.Commands() {
		if !command.IsAvailableCommand() {
			continue
		}
		if next := cmp.Or(command.GroupID, ungrouped); next != title {
			title = next
			heading(p, title)
		}
		p.Paragraph(printer.Plain("  %-*s  ", command.NamePadding(), command.Name()), command.Short)
	}
}

// ownFlags returns the flags that help lists. Whoever reads help knows --help.
func ownFlags(command *cobra.Command) (flags []*pflag.Flag) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden && flag.Name != "help" && flag.Name != "version" {
			flags = append(flags, flag)
		}
	})
	return flags
}

func writeFlags(p printer.Printer, flags []*pflag.Flag) {
	jobs, others := flagJobs(), flagJob{title: "Flags"}
	if len(flags) <= fewFlags {
		jobs = nil
	}
	byName := map[string]*pflag.Flag{}
	for _, flag := range flags {
		byName[flag.Name] = flag
		if !slices.ContainsFunc(jobs, func(job flagJob) bool { return slices.Contains(job.names, flag.Name) }) {
			others.names = append(others.names, flag.Name)
		}
	}
	for _, job := range slices.Insert(jobs, 0, others) {
		for i, name := range slices.DeleteFunc(job.names, func(name string) bool { return byName[name] == nil }) {
			if i == 0 {
				heading(p, job.title)
			}
			head, usage := describeFlag(byName[name])
			if head = "  " + head; len(head)+len("  ") > flagColumn {
				p.Line(printer.Plain("%s", head))
				head = ""
			}
			p.Paragraph(printer.Plain("%-*s", flagColumn, head), usage)
		}
	}
}

// describeFlag returns a flag as it is typed, such as "--pack REF", and its description with its default.
func describeFlag(flag *pflag.Flag) (head, usage string) {
	placeholder, usage := pflag.UnquoteUsage(flag)
	if head = "--" + flag.Name; flag.Shorthand != "" {
		head = "-" + flag.Shorthand + ", " + head
	}
	if flag.NoOptDefVal == "" {
		head += " " + placeholder
	}
	if !slices.Contains([]string{"", "false", "[]"}, flag.DefValue) {
		usage += fmt.Sprintf(" (default: %s)", flag.DefValue)
	}
	return head, usage
}
