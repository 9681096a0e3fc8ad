// Package stackconfig sets and lists the configuration of a stack. It is the work of `config set` and `config list`,
// and never prints a secret.
package stackconfig

import (
	"context"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/engine/program/config"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/internal/printer"
	"github.com/codeinfra/codeinfra/internal/seal"
)

// Set stores a value for the program in dir, and prints where to w. A secret is encrypted with the keys from the
// environment.
func Set(ctx context.Context, w io.Writer, dir string, assignment config.Assignment) (err error) {
	if assignment.Keys, err = seal.FromEnvironment(); err != nil {
		return err
	}
	set, err := runtimes.SetConfig(ctx, dir, assignment)
	if err != nil {
		return err
	}
	how := ""
	if set.Secret {
		how = ", encrypted"
	}
	_, err = fmt.Fprintf(w, "Set %s in %s%s.\n", set.Name, set.From, how)
	return err
}

// List writes a stack's configuration as a table, its secrets masked.
func List(w io.Writer, dir, stack string) error {
	settings, err := runtimes.ListConfig(dir, stack)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "NAME\tVALUE\tFROM\n")
	for _, setting := range settings {
		value, from := secret.MarkCredentials(setting.Name, setting.Value).String(), setting.From
		if from == "" {
			value, from = "(not set)", "-"
		} else if setting.Secret {
			value = resource.SecretText
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", setting.Name, printer.Printable(value), from)
	}
	return table.Flush()
}
