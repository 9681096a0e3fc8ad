package pack

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pack/runtimes"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/policies"
)

// Options are the circumstances in which a pack is loaded.
type Options struct {
	// Data is a map, or null. A Rego pack has each field under `data`, in place of its own value of that name.
	Data resource.Value
	// Environment names the variables that a pack's process is given, besides the few that any program needs.
	Environment []string
	// CacheDir is where built packs are kept. Without one, a pack that needs building is an error.
	CacheDir string
	// Log is given each line that the pack prints. It may be called concurrently, and may be nil.
	Log func(pack, line string)
	// Admit, if set, decides whether a pack of that runtime may be built or run. It is not asked for a built-in pack.
	Admit func(runtimes.Spec) error
	// Origin is set by the policy set that chose the pack.
	Origin runtimes.Origin
}

// Load opens the pack that a reference names, in the syntax of [ParseReference]. The caller closes the pack.
func Load(ctx context.Context, reference string, options Options) (analyzer.Analyzer, error) {
	parsed, err := ParseReference(reference)
	if err != nil {
		return nil, err
	}
	return parsed.Load(ctx, options)
}

// Load opens the pack. The caller closes it.
func (r Reference) Load(ctx context.Context, options Options) (analyzer.Analyzer, error) {
	runtime, source, err := r.find(options)
	if err != nil {
		return nil, err
	}
	if options.Admit != nil && !r.builtin {
		if err := options.Admit(runtime.Spec()); err != nil {
			return nil, err
		}
	}
	return runtime.Load(ctx, source)
}

// ConfigReader returns the function that reads the pack's file of --policy-pack-config. It returns nil if the
// pack's runtime has no such file, or if there is no valid pack, which Load reports.
func (r Reference) ConfigReader() runtimes.ConfigReader {
	if runtime, _, err := r.find(Options{}); err == nil {
		return runtime.Spec().ReadConfig
	}
	return nil
}

// find returns the pack's runtime, and what that needs to load it. It builds and runs nothing.
func (r Reference) find(options Options) (runtimes.Runtime, runtimes.Source, error) {
	source := runtimes.Source{
		Location:    r.Location,
		Folder:      openFolder(r.Path, options.Origin),
		Builtin:     r.builtin,
		Data:        options.Data,
		Environment: options.Environment,
		CacheDir:    options.CacheDir,
		Log:         options.Log,
		Origin:      options.Origin,
	}
	if source.Log == nil {
		source.Log = func(_, _ string) {}
	}
	var err error
	switch {
	case r.runtime != nil:
		return r.runtime, source, nil
	case r.builtin:
		source.Folder, err = builtinFolder(r.Path)
	default:
		err = checkIsFolder(r.Path)
		if runtime := runtimeOfForeignManifest(r.Path); err == nil && runtime != nil {
			return runtime, source, nil
		}
	}
	if err != nil {
		return nil, source, err
	}
	var runtime runtimes.Runtime
	runtime, source.Manifest, err = readManifest(source.Folder)
	return runtime, source, err
}

// openFolder opens a pack's folder on disk. Another tool's manifest in it is not one of the pack's files: beside
// our own manifest, it only tells that tool how to run the pack.
func openFolder(dir string, origin runtimes.Origin) runtimes.Folder {
	folder := origin.Open(dir)
	for _, spec := range Runtimes() {
		if spec.ForeignManifest != "" {
			folder.Excluded = append(folder.Excluded, spec.ForeignManifest)
		}
	}
	return folder
}

func builtinFolder(reference string) (runtimes.Folder, error) {
	if !slices.Contains(Builtins(), reference) {
		return runtimes.Folder{}, diag.Unknown(diag.Pack, diag.Position{}, "built-in pack", reference, Builtins())
	}
	files, err := fs.Sub(policies.Files, strings.TrimPrefix(reference, builtinPrefix))
	return runtimes.Folder{FS: files, Name: reference}, err
}

func checkIsFolder(dir string) error {
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
		missing := diag.Errorf(diag.Pack, diag.Position{}, "there is no pack %q: no such folder", dir)
		// The prefix is left out of the comparison, since it would make any short name look close.
		var names []string
		for _, reference := range Builtins() {
			names = append(names, strings.TrimPrefix(reference, builtinPrefix))
		}
		if meant, found := diag.Closest(dir, names); found {
			return missing.WithHint("did you mean %q?", builtinPrefix+meant)
		}
		return missing
	case err != nil:
		return err
	case !info.IsDir():
		return diag.Errorf(diag.Pack, diag.Position{File: dir}, "a pack is a folder with %s, and this is a file", runtimes.ManifestName)
	}
	return nil
}

// runtimeOfForeignManifest returns the runtime whose own manifest a folder has in place of ours, or nil.
func runtimeOfForeignManifest(dir string) runtimes.Runtime {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	return findRuntime(func(s runtimes.Spec) bool {
		return s.ForeignManifest != "" && has(s.ForeignManifest) && !has(runtimes.ManifestName)
	})
}
