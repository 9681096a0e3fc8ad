package authoring

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/cmd/internal/cachedir"
	"github.com/codeinfra/codeinfra/cmd/internal/lint"
	"github.com/codeinfra/codeinfra/cmd/internal/lint/schemas"
	"github.com/codeinfra/codeinfra/cmd/internal/providers"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/provider/install"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/gobuild"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

const (
	maxSchemaBytes = 512 << 20
	binaryPrefix   = "terraform-provider-"
)

// SchemaOptions say where providers' schemas come from. Nothing is downloaded. With none, the embedded catalogue is used.
type SchemaOptions struct {
	// Files hold the output of `providers schema -json`.
	Files []string
	// Binaries are providers' executables.
	Binaries []string
	// PluginDirs are searched for the providers that a pack needs and that Files and Binaries do not cover.
	PluginDirs []string
}

// schemaSources are the schemas that SchemaOptions name, read on demand.
type schemaSources struct {
	// given are the schemas from files and binaries.
	given      []provider.Outlines
	pluginDirs []string
	// found caches the schemas from the plugin folders, by the name of the provider.
	found map[string][]provider.Outlines
}

func (o SchemaOptions) open(ctx context.Context) (*schemaSources, error) {
	s := &schemaSources{pluginDirs: o.PluginDirs, found: map[string][]provider.Outlines{}}
	for _, dir := range o.PluginDirs {
		if _, err := os.ReadDir(dir); err != nil {
			return nil, diag.Errorf(diag.Config, diag.Position{}, "--plugin-dir: %v", err)
		}
	}
	for _, file := range o.Files {
		outlines, err := readSchemaFile(file)
		if err != nil {
			return nil, err
		}
		s.given = append(s.given, outlines...)
	}
	for _, binary := range o.Binaries {
		checksum, err := gobuild.Digest(binary)
		if err != nil {
			return nil, diag.Errorf(diag.Config, diag.Position{}, "--provider: %v", err)
		}
		name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSuffix(filepath.Base(binary), ".exe"), binaryPrefix), "_")
		outlines, err := readOutlines(ctx, install.Installed{Source: name, Executable: binary, Checksum: checksum})
		if err != nil {
			return nil, err
		}
		s.given = append(s.given, outlines)
	}
	return s, nil
}

func readSchemaFile(name string) ([]provider.Outlines, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, diag.Errorf(diag.Config, diag.Position{}, "--schema: %v", err)
	}
	defer file.Close()
	text := &io.LimitedReader{R: textfile.NewReader(file), N: maxSchemaBytes + 1}
	outlines, err := provider.DecodeOutlines(text)
	switch at := (diag.Position{File: name}); {
	case text.N == 0:
		return nil, diag.Errorf(diag.Limit, at, "the file is larger than the limit of %d MiB", maxSchemaBytes>>20)
	case err != nil:
		return nil, diag.Errorf(diag.Input, at, "cannot read provider schemas: %v", err).
			WithHint("save the output of `tofu providers schema -json`, run after `tofu init`")
	}
	return outlines, nil
}

func readOutlines(ctx context.Context, binary install.Installed) (provider.Outlines, error) {
	cache, err := cachedir.Path()
	if err != nil {
		return provider.Outlines{}, err
	}
	return provider.ReadOutlines(ctx, provider.Launch{
		Source: binary.Source, Executable: binary.Executable, Checksum: binary.Checksum, CacheDir: filepath.Join(cache, "schemas"),
	})
}

// catalogFor returns the catalog to check a pack against.
func (s *schemaSources) catalogFor(ctx context.Context, p *lint.Pack) (*schemas.Catalog, error) {
	if len(s.given)+len(s.pluginDirs) == 0 {
		return schemas.Embedded(), nil
	}
	given := schemas.NewCatalog(s.given...)
	if len(s.pluginDirs) == 0 {
		return given, nil
	}
	all := slices.Clone(s.given)
	for _, prefix := range slices.DeleteFunc(p.Providers(), given.Has) {
		if _, searched := s.found[prefix]; !searched {
			var err error
			if s.found[prefix], err = s.search(ctx, prefix); err != nil {
				return nil, err
			}
		}
		all = append(all, s.found[prefix]...)
	}
	return schemas.NewCatalog(all...), nil
}

// search reads the newest version of each provider of a name in the plugin folders.
func (s *schemaSources) search(ctx context.Context, name string) ([]provider.Outlines, error) {
	finder, err := providers.Options{PluginDirs: s.pluginDirs}.Finder(".")
	if err != nil {
		return nil, err
	}
	finder.LockFile = ""
	var all []provider.Outlines
	for _, source := range s.sourcesNamed(name) {
		installed, err := finder.Find(ctx, []install.Requirement{{Source: source}})
		if err != nil {
			return nil, err
		}
		outlines, err := readOutlines(ctx, installed[source])
		if err != nil {
			return nil, err
		}
		all = append(all, outlines)
	}
	return all, nil
}

// sourcesNamed returns the source addresses of the providers with a name in the plugin folders. It looks under every
// host and namespace, because a resource type names neither.
func (s *schemaSources) sourcesNamed(name string) []string {
	var sources []string
	for _, dir := range s.pluginDirs {
		for _, pattern := range []string{path.Join("*.*", "*", name), binaryPrefix + name, binaryPrefix + name + "[_.]*"} {
			matches, _ := fs.Glob(os.DirFS(dir), pattern) // A provider's name has no special characters.
			for _, match := range matches {
				if !strings.Contains(match, "/") {
					match = name
				}
				sources = append(sources, match)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(sources)))
}
