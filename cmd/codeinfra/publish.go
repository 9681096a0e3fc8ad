package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/codeinfra/codeinfra/analyzer/pack/artifact"
	"github.com/codeinfra/codeinfra/analyzer/pack/runtimes"
	"github.com/codeinfra/codeinfra/cmd/internal/flagvalue"
	"github.com/codeinfra/codeinfra/cmd/internal/keyfile"
	"github.com/codeinfra/codeinfra/cmd/internal/publish"
	"github.com/codeinfra/codeinfra/cmd/internal/terminal"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/printer"
)

func addPlatformFlag(flags *pflag.FlagSet, platforms *[]runtimes.Platform) {
	flags.Var(flagvalue.Func("OS/ARCH,...", func(list string) error {
		for text := range strings.SplitSeq(list, ",") {
			platform, err := runtimes.ParsePlatform(text)
			if err != nil {
				return err
			}
			*platforms = append(*platforms, platform)
		}
		return nil
	}), "platform", "what to build a Go pack for (default: this machine)")
}

func packCommand() *cobra.Command {
	request := publish.PackRequest{Dir: "."}
	command := &cobra.Command{
		Use:   "pack [DIR]",
		Short: "Make a pack's archive, the same bytes every time",
		Example: `  codeinfra policy pack ./acme
  codeinfra policy pack ./acme-go --platform linux/amd64,darwin/arm64 --out acme.tar.gz`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			if len(arguments) > 0 {
				request.Dir = arguments[0]
			}
			packed, err := publish.Pack(command.Context(), request)
			if err == nil {
				_, err = fmt.Printf("Wrote %s\n  files   %d\n  digest  %s\n", printer.Printable(packed.File), packed.Files, packed.Digest)
			}
			return err
		},
	}
	command.Flags().Var(flagvalue.Text("FILE", &request.Out), "out", "the archive to write (default: NAME-VERSION.tar.gz)")
	addPlatformFlag(command.Flags(), &request.Platforms)
	return command
}

func publishCommand() *cobra.Command {
	request := publish.Request{Path: ".", Log: os.Stderr}
	command := &cobra.Command{
		Use:   "publish oci://HOST/NAME:VERSION [DIR|FILE]",
		Short: "Publish a pack, a policy set, waivers or data to a registry",
		Long: `Lint and test a pack, and push it to an OCI registry with Docker's credentials. The tag must
be the pack's version. A published version never changes; publishing the same content again
does nothing but add the signature of --key.`,
		Example: `  codeinfra policy publish oci://registry.example.com/policies/acme:1.2.0 ./acme --key codeinfra.key
  codeinfra policy publish oci://registry.example.com/policies/baseline:3.0.0 ./baseline/policyset.yaml
  codeinfra policy publish oci://registry.example.com/policies/amis:1.0.41 amis.yaml --kind data`,
		Args: func(command *cobra.Command, arguments []string) error {
			if len(arguments) == 1 || len(arguments) == 2 {
				return nil
			}
			return diag.Errorf(diag.Config, diag.Position{},
				"expected a reference and at most one path, and got %d arguments", len(arguments)).
				WithHint("usage: %s", command.UseLine())
		},
		RunE: func(command *cobra.Command, arguments []string) error {
			if request.Ref, request.Colour = arguments[0], terminal.HasColour(os.Stderr); len(arguments) > 1 {
				request.Path = arguments[1]
			}
			published, err := publish.Publish(command.Context(), request)
			if err != nil {
				return err
			}
			verb := "Published"
			if published.Existed {
				verb = "Already published:"
			}
			return printArtifact(verb, request.Ref, artifact.Fetched{
				Kind: published.Kind, Version: published.Version, Digest: published.Digest, SignedBy: published.SignedBy,
			})
		},
	}
	flags := command.Flags()
	flags.Var(flagvalue.Text("FILE", &request.Key), "key", "the private key to sign with; its password is in "+keyfile.PasswordVariable)
	flags.Var(flagvalue.Choice(&request.Kind, artifact.Kinds()...), "kind", "what the path holds, if its name does not say")
	addPlatformFlag(flags, &request.Platforms)
	addSchemaFlags(flags, &request.Schemas)
	return command
}

// printArtifact prints what was done with an artifact, and those of its details that are not empty.
func printArtifact(verb, ref string, a artifact.Fetched) error {
	text := fmt.Sprintf("%s %s %s\n", verb, a.Kind.Noun(), ref)
	for _, row := range [][2]string{{"version", a.Version}, {"digest", a.Digest}, {"signed by", a.SignedBy}, {"files", a.Dir}} {
		if row[1] != "" {
			text += fmt.Sprintf("  %-10s %s\n", row[0], row[1])
		}
	}
	_, err := fmt.Print(text)
	return err
}

func keygenCommand() *cobra.Command {
	prefix := "codeinfra"
	command := &cobra.Command{
		Use:   "keygen",
		Short: "Make a key pair to sign with",
		Long: `Write an ECDSA P-256 key pair in cosign's format. The private key is encrypted with the
password in ` + keyfile.PasswordVariable + `, or else in COSIGN_PASSWORD. No file is ever replaced.`,
		Example: "  codeinfra policy keygen\n  codeinfra policy keygen --out keys/security",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			pair, err := keyfile.Generate(prefix)
			if err != nil {
				return err
			}
			if !pair.HasPassword {
				fmt.Fprintf(os.Stderr,
					"warning: %s is not set, so whoever can read %s can sign with it\n", keyfile.PasswordVariable, pair.Private)
			}
			_, err = fmt.Printf("Wrote a key pair\n  private      %s\n  public       %s\n  fingerprint  %s\n",
				printer.Printable(pair.Private), printer.Printable(pair.Public), pair.Fingerprint)
			return err
		},
	}
	command.Flags().Var(flagvalue.Text("PREFIX", &prefix), "out", "write PREFIX.key and PREFIX.pub (default: codeinfra)")
	return command
}

func pullCommand() *cobra.Command {
	var request publish.PullRequest
	command := &cobra.Command{
		Use:   "pull REF",
		Short: "Fetch a published pack, policy set, waiver list or data file",
		Example: `  codeinfra policy pull oci://registry.example.com/policies/acme:1.2.0 --out ./acme
  codeinfra policy pull 'oci://registry.example.com/policies/acme:^1.2' --key codeinfra.pub`,
		Args: oneArgument("the reference"),
		RunE: func(command *cobra.Command, arguments []string) error {
			request.Ref = arguments[0]
			fetched, err := publish.Pull(command.Context(), request)
			if err != nil {
				return err
			}
			return printArtifact("Pulled", request.Ref, fetched)
		},
	}
	command.Flags().Var(flagvalue.Text("DIR", &request.Out), "out", "a new or empty folder for the files (default: only the cache)")
	command.Flags().BoolVar(&request.Offline, "offline", false, "use only the cache; the reference needs a digest")
	addPublicKeyFlag(command, &request.Keys)
	return command
}

func addPublicKeyFlag(command *cobra.Command, files *[]string) {
	command.Flags().Var(flagvalue.List("FILE", files),
		"key", "a public key that must have signed; repeatable, and any one is enough")
}

func verifyCommand() *cobra.Command {
	var keys []string
	command := &cobra.Command{
		Use:     "verify REF --key FILE",
		Short:   "Check that a key has signed what a registry holds",
		Example: "  codeinfra policy verify oci://registry.example.com/policies/acme:1.2.0 --key codeinfra.pub",
		Args:    oneArgument("the reference"),
		RunE: func(command *cobra.Command, arguments []string) error {
			fetched, err := publish.Verify(command.Context(), arguments[0], keys)
			if err != nil {
				return err
			}
			return printArtifact("Verified", arguments[0], fetched)
		},
	}
	addPublicKeyFlag(command, &keys)
	return command
}

func versionsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "versions oci://HOST/NAME[:RANGE]",
		Short: "List the published versions, oldest first",
		Example: `  codeinfra policy versions oci://registry.example.com/policies/acme
  codeinfra policy versions 'oci://registry.example.com/policies/acme:^1.2'`,
		Args: oneArgument("the reference"),
		RunE: func(command *cobra.Command, arguments []string) error {
			versions, err := publish.Versions(command.Context(), arguments[0])
			if err == nil {
				_, err = fmt.Println(strings.Join(versions, "\n"))
			}
			return err
		},
	}
}
