package pulumi

import (
	"cmp"
	"context"
	"os/exec"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/internal/packsecrets"
	"github.com/codeinfra/codeinfra/analyzer/internal/pulumiprocess"
	"github.com/codeinfra/codeinfra/internal/child"
)

// Source is a Pulumi pack in a folder.
type Source struct {
	// Dir is absolute.
	Dir     string
	Runtime Runtime
	// Main and Virtualenv are relative to Dir, and may be empty.
	Main, Virtualenv string
	// Version and Description, if set, replace those that the pack reports.
	Version, Description string
	// Digest identifies the pack's files.
	Digest string
	// Environment names the variables that the pack is given, besides the basic ones.
	Environment []string
	// Log is given each line that the pack prints, masked.
	Log func(line string)
}

// Open starts a pack, which runs until it is closed.
func Open(ctx context.Context, source Source) (analyzer.Analyzer, error) {
	known := &packsecrets.Set{}
	h, err := newHost(ctx, func(ctx context.Context, stack map[string]string) (*connection, error) {
		command, err := source.command(stack)
		if err != nil {
			return nil, err
		}
		return launch(ctx, command, func(line string) { source.Log(known.Mask(line)) })
	}, known)
	if err != nil {
		return nil, err
	}
	h.info.Version, h.info.Description = cmp.Or(source.Version, h.info.Version), cmp.Or(source.Description, h.info.Description)
	h.plugin = analyzer.PluginInfo{Runtime: "pulumi-" + string(source.Runtime), Digest: source.Digest}
	return h, nil
}

// launch runs a pack until it prints its port, and connects to that.
func launch(ctx context.Context, command *exec.Cmd, log func(string)) (*connection, error) {
	limit, err := child.UserMemoryLimit()
	if err != nil {
		return nil, err
	}
	process, err := pulumiprocess.Launch(ctx, command, limit, log)
	if err != nil {
		return nil, err
	}
	return connectionTo(process), nil
}

func connectionTo(process *pulumiprocess.Process) *connection {
	return &connection{
		AnalyzerClient: pulumirpc.NewAnalyzerClient(process.Client), close: process.Close, overMemoryLimit: process.OverMemoryLimit,
	}
}
