package app

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/provider/install"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// ProviderOptions say where providers come from.
type ProviderOptions struct {
	// PluginDirs are the only places to look, if there are any.
	PluginDirs []string
	// NetworkMirror is the URL of a mirror to ask in place of any registry.
	NetworkMirror string
}

// finder returns the Finder for the program in a folder. Either option overrides $CODEINFRA_PLUGIN_DIR.
func (o ProviderOptions) finder(programDir string) (*install.Finder, error) {
	dirs := o.PluginDirs
	switch {
	case len(dirs) > 0 && o.NetworkMirror != "":
		return nil, diag.Errorf(diag.Config, diag.Position{}, "--plugin-dir and --provider-mirror cannot be used together").
			WithHint("with --plugin-dir, nothing is downloaded")
	case len(dirs) == 0 && o.NetworkMirror == "":
		dirs = slices.DeleteFunc(filepath.SplitList(os.Getenv("CODEINFRA_PLUGIN_DIR")), func(dir string) bool { return dir == "" })
	}
	cache, err := cacheDir()
	if err != nil {
		return nil, err
	}
	return &install.Finder{
		PluginDirs:    dirs,
		CacheDir:      filepath.Join(cache, "plugins"),
		NetworkMirror: o.NetworkMirror,
		LockFile:      filepath.Join(programDir, install.LockFileName),
	}, nil
}

// cacheDir returns the folder for what can be made again. It may not exist yet.
func cacheDir() (string, error) {
	if dir := os.Getenv("CODEINFRA_CACHE_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", diag.Errorf(diag.Config, diag.Position{}, "there is no cache folder: %v", err).WithHint("set CODEINFRA_CACHE_DIR")
	}
	return filepath.Join(dir, "codeinfra"), nil
}

// ProviderTree is a program's providers and what uses them, in the program's order.
type ProviderTree struct {
	Program   string
	Providers []*UsedProvider
}

// UsedProvider is one provider with its configured instances.
type UsedProvider struct {
	install.Installed
	Constraints []string
	Instances   []ProviderInstance
}

// ProviderInstance is one configuration of a provider.
type ProviderInstance struct {
	Name string
	// Types are the sorted types that use it. A data source's starts with "data.".
	Types []string
}

// Providers finds and locks the providers of the program in a folder.
func Providers(ctx context.Context, dir string, options ProviderOptions, upgrade bool) (*ProviderTree, error) {
	description, finder, err := options.describeWithFinder(dir)
	if err != nil {
		return nil, err
	}
	finder.Upgrade = upgrade
	found, err := finder.Find(ctx, declaredProviders(description))
	if err != nil {
		return nil, err
	}
	tree := &ProviderTree{Program: description.Name}
	for _, instance := range description.Providers {
		used := tree.entry(found[instance.Source])
		if instance.Version != "" && !slices.Contains(used.Constraints, instance.Version) {
			used.Constraints = append(used.Constraints, instance.Version)
		}
		used.Instances = append(used.Instances, ProviderInstance{instance.Name, typesUsing(description, instance.Name)})
	}
	return tree, nil
}

// MirrorProviders adds the providers of the program in a folder to a mirror.
func MirrorProviders(ctx context.Context, dir string, options ProviderOptions, mirror string, platforms []string) error {
	description, finder, err := options.describeWithFinder(dir)
	if err != nil {
		return err
	}
	if len(description.Providers) == 0 {
		return diag.Errorf(diag.Config, diag.Position{}, "the program has no providers to mirror")
	}
	return finder.Mirror(ctx, declaredProviders(description), mirror, platforms)
}

func (o ProviderOptions) describeWithFinder(dir string) (*program.Description, *install.Finder, error) {
	description, err := program.Describe(dir)
	if err != nil {
		return nil, nil, err
	}
	finder, err := o.finder(dir)
	return description, finder, err
}

func (t *ProviderTree) entry(installed install.Installed) *UsedProvider {
	for _, used := range t.Providers {
		if used.Source == installed.Source {
			return used
		}
	}
	used := &UsedProvider{Installed: installed}
	t.Providers = append(t.Providers, used)
	return used
}

func declaredProviders(description *program.Description) []install.Requirement {
	var all []install.Requirement
	for _, instance := range description.Providers {
		all = append(all, install.Requirement{Source: instance.Source, Version: instance.Version})
	}
	return all
}

func typesUsing(description *program.Description, instance string) []string {
	var types []string
	for _, r := range description.Resources {
		switch {
		case r.Provider != instance:
		case r.Data:
			types = append(types, "data."+r.Type)
		default:
			types = append(types, r.Type)
		}
	}
	slices.Sort(types)
	return slices.Compact(types)
}
