package gopack

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/pack/artifact"
	"github.com/codeinfra/codeinfra/analyzer/pack/runtimes"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/gobuild"
)

// Bundle returns the pack's manifest, frameworks and data, and an executable for each platform in place of its source.
func (Runtime) Bundle(ctx context.Context, request runtimes.BundleRequest) ([]artifact.File, error) {
	names, err := request.Folder.Contents()
	if err != nil {
		return nil, err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "vendor/") })
	files, err := request.Folder.ArchiveFiles(names...)
	if err != nil {
		return nil, err
	}
	executables, err := executablesOf(ctx, request)
	return append(files, executables...), err
}

// executablesOf returns the binary that the manifest names, or else one executable for each platform.
func executablesOf(ctx context.Context, request runtimes.BundleRequest) ([]artifact.File, error) {
	manifest, platforms := request.Manifest, request.Platforms
	at := diag.Position{File: filepath.Join(request.Dir, runtimes.ManifestName)}
	if manifest.Binary != "" {
		if len(platforms) > 0 {
			return nil, diag.Errorf(diag.Config, at, "--platform does not apply to a pack that names its binary")
		}
		file, err := readExecutable(path.Clean(manifest.Binary), prebuilt(request.Dir, manifest))
		return []artifact.File{file}, err
	}
	if len(platforms) == 0 {
		platforms = []runtimes.Platform{hostPlatform}
	}
	var files []artifact.File
	for i, platform := range platforms {
		if slices.Contains(platforms[:i], platform) {
			continue
		}
		file, err := executableFor(ctx, request.Dir, manifest.Name, platform)
		if err != nil {
			return nil, diag.Errorf(diag.Pack, at, "pack %s for %s: %v", manifest.Name, platform, err)
		}
		files = append(files, file)
	}
	return files, nil
}

// executableFor prefers a prebuilt executable, as loading does, so that what ships is what was tested.
func executableFor(ctx context.Context, dir, name string, platform runtimes.Platform) (artifact.File, error) {
	stored := platformBinary(name, platform)
	if file, err := readExecutable(stored, filepath.Join(dir, filepath.FromSlash(stored))); !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	scratch, err := os.MkdirTemp("", "codeinfra-pack")
	if err != nil {
		return artifact.File{}, err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, "pack")
	if err := gobuild.ForPlatform(ctx, dir, built, platform.OS, platform.Arch); err != nil {
		return artifact.File{}, err
	}
	return readExecutable(stored, built)
}

// readExecutable reads a file on disk, to be stored in the archive under name.
func readExecutable(name, file string) (artifact.File, error) {
	if info, err := os.Stat(file); err == nil && info.Size() > artifact.MaxBytes {
		at := diag.Position{File: file}
		return artifact.File{}, diag.Errorf(diag.Limit, at, "the file is larger than the limit of %d MiB", artifact.MaxBytes>>20)
	}
	content, err := os.ReadFile(file)
	return artifact.File{Name: name, Content: content, Executable: true}, err
}
