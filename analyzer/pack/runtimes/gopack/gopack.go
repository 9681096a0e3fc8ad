// Package gopack is the runtime of packs that are written in Go. It finds or builds the pack's executable, and
// package plugin runs it. A published or archived pack is never built from source.
//
// This package is not part of the promised Go API, and may change in any release.
package gopack

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pack/runtimes"
	"github.com/codeinfra/codeinfra/analyzer/plugin"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/gobuild"
)

// Runtime is `runtime: go`.
type Runtime struct{}

// Spec says that a Go pack is native code, and may name its executable.
func (Runtime) Spec() runtimes.Spec { return runtimes.Spec{Name: "go", TakesBinary: true} }

// Load starts the pack's executable, or attaches to a pack that runs in a debugger.
func (Runtime) Load(ctx context.Context, source runtimes.Source) (analyzer.Analyzer, error) {
	loaded, err := start(ctx, source)
	if err != nil && ctx.Err() == nil {
		at := diag.Position{File: source.Folder.DisplayName(runtimes.ManifestName)}
		return nil, diag.Errorf(diag.Pack, at, "pack %s: %v", source.Manifest.Name, err)
	}
	return loaded, err
}

func start(ctx context.Context, source runtimes.Source) (analyzer.Analyzer, error) {
	name := source.Manifest.Name
	launch := plugin.Launch{
		Manifest:    source.Manifest.Info,
		Dir:         source.Path,
		Executable:  prebuilt(source.Path, source.Manifest),
		Environment: source.Environment,
		Log:         func(line string) { source.Log(name, line) },
	}
	if socket, found := plugin.DebugSocket(name); found {
		if source.Origin.Protected {
			return nil, fmt.Errorf("%s cannot stand in for a baseline's pack or a published one", plugin.DebugVariable)
		}
		launch.Log(fmt.Sprintf("attaching to %s, with no time limits, because %s is set", socket, plugin.DebugVariable))
		return plugin.Attach(ctx, socket, launch)
	}
	if launch.Executable == "" {
		if source.Origin.Packed {
			return nil, fmt.Errorf("it has no %s, and a published or archived pack is never built from source", hostBinary(name))
		}
		executable, release, err := gobuild.Cached(ctx, gobuild.Request{
			Dir: source.Path, CacheDir: source.CacheDir, Area: "go-packs", Name: filepath.Base(hostBinary(name)),
			Environment: launch.Environment, Progress: launch.Log,
		})
		if errors.Is(err, gobuild.ErrNeedsGo) {
			return nil, fmt.Errorf("it has no %s, and %w", hostBinary(name), err)
		}
		if err != nil {
			return nil, err
		}
		defer release()
		launch.Executable = executable
	}
	var err error
	if launch.Digest, err = digestOf(launch.Executable, source.Folder); err != nil {
		return nil, err
	}
	return plugin.Start(ctx, launch)
}

// hostPlatform is the platform of this program.
var hostPlatform = runtimes.Platform{OS: runtime.GOOS, Arch: runtime.GOARCH}

// platformBinary returns where a pack keeps its executable for a platform, with forward slashes.
func platformBinary(name string, platform runtimes.Platform) string {
	if platform.OS == "windows" {
		name += ".exe"
	}
	return path.Join("bin", platform.OS+"_"+platform.Arch, name)
}

// hostBinary is platformBinary for this machine, with its separators.
func hostBinary(name string) string { return filepath.FromSlash(platformBinary(name, hostPlatform)) }

// prebuilt returns the executable that comes with the pack, or "".
func prebuilt(dir string, manifest runtimes.Manifest) string {
	if manifest.Binary != "" {
		return filepath.Join(dir, filepath.FromSlash(manifest.Binary))
	}
	file := filepath.Join(dir, hostBinary(manifest.Name))
	if _, err := os.Lstat(file); errors.Is(err, os.ErrNotExist) {
		return ""
	}
	return file
}

// digestOf returns the digest of the executable, extended to the pack's frameworks if it has any.
func digestOf(executable string, folder runtimes.Folder) (string, error) {
	ofExecutable, err := gobuild.Digest(executable)
	if err != nil {
		return "", err
	}
	names, err := folder.FrameworkFiles()
	if err != nil || len(names) == 0 {
		return ofExecutable, err
	}
	var digest runtimes.Digest
	digest.AddText(ofExecutable + "\n")
	for _, name := range names {
		text, err := folder.ReadText(name)
		if err != nil {
			return "", err
		}
		digest.Add(name, text)
	}
	return digest.String(), nil
}
