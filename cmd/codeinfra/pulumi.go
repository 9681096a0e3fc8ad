package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/pulumiplugin"
	"github.com/codeinfra/codeinfra/internal/printer"
)

func pulumiCommand() *cobra.Command {
	return group("pulumi", "Run codeinfra packs inside Pulumi", &cobra.Command{
		Use:   "install",
		Short: "Let Pulumi run packs whose PulumiPolicy.yaml says \"runtime: codeinfra\"",
		Long:  "Link this program into the plugins of PULUMI_HOME (default: ~/.pulumi), as " + pulumiplugin.Name + ".",
		Example: `  codeinfra pulumi install
  echo 'runtime: codeinfra' > acme/PulumiPolicy.yaml
  pulumi up --policy-pack acme`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			link, err := pulumiplugin.Install()
			if err == nil {
				_, err = fmt.Printf("Installed %s\n", printer.Printable(link))
			}
			return err
		},
	})
}

// commandFor returns the root command for the name under which the program was started. Under the name of Pulumi's
// plugin, it is only that.
func commandFor(program string) *cobra.Command {
	name := strings.TrimSuffix(filepath.Base(program), ".exe")
	if name != pulumiplugin.Name && name != pulumiplugin.AnalyzerName {
		return rootCommand()
	}
	// The arguments are Pulumi's logging flags and its engine's address, and none is needed.
	return &cobra.Command{Use: name, DisableFlagParsing: true, SilenceErrors: true, SilenceUsage: true, RunE: servePulumi}
}

func servePulumi(command *cobra.Command, _ []string) error {
	at, err := clock.Now()
	if err != nil {
		return err
	}
	return pulumiplugin.Serve(command.Context(), command.Name(), at, os.Stdout)
}
