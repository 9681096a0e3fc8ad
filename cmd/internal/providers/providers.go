// Package providers finds, locks and mirrors the providers of a program. It is the work of `providers` and `providers
// mirror`, and tells the other commands where to look for a provider.
package providers

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/codeinfra/codeinfra/cmd/internal/cachedir"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/engine/provider/install"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Options say where providers come from.
type Options struct {
	// PluginDirs are the only places to look, if there are any.
	PluginDirs []string
	// NetworkMirror is the URL of a mirror to ask in place of any registry.
	NetworkMirror string
}

// Finder returns the Finder for the program in a folder. Either option overrides CODEINFRA_PLUGIN_DIR.
func (o Options) Finder(programDir string) (*install.Finder, error) {
	dirs := o.PluginDirs
	switch {
	case len(dirs) > 0 && o.NetworkMirror != "":
		return nil, diag.Errorf(diag.Config, diag.Position{}, "--plugin-dir and --provider-mirror cannot be used together").
			WithHint("with --plugin-dir, nothing is downloaded")
	case len(dirs) == 0 && o.NetworkMirror == "":
		dirs = slices.DeleteFunc(filepath.SplitList(os.Getenv("CODEINFRA_PLUGIN_DIR")), func(dir string) bool { return dir == "" })
	}
	cache, err := cachedir.Path()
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

// Find finds and locks the providers of the program in a folder. With upgrade, it takes the newest versions that the
// constraints allow.
func Find(ctx context.Context, dir string, options Options, upgrade bool) (*Tree, error) {
	description, finder, err := options.describeWithFinder(dir)
	if err != nil {
		return nil, err
	}
	finder.Upgrade = upgrade
	found, err := finder.Find(ctx, declaredProviders(description))
	if err != nil {
		return nil, err
	}
	tree := &Tree{Program: description.Name}
	for _, instance := range description.Providers {
		used := tree.entry(found[instance.Source])
		if instance.Version != "" && !slices.Contains(used.Constraints, instance.Version) {
			used.Constraints = append(used.Constraints, instance.Version)
		}
		used.Instances = append(used.Instances, Instance{instance.Name, typesUsing(description, instance.Name)})
	}
	return tree, nil
}

// Mirror adds the providers of the program in a folder to a mirror.
func Mirror(ctx context.Context, dir string, options Options, mirror string, platforms []string) error {
	description, finder, err := options.describeWithFinder(dir)
	if err != nil {
		return err
	}
	if len(description.Providers) == 0 {
		return diag.Errorf(diag.Config, diag.Position{}, "the program has no providers to mirror")
	}
	return finder.Mirror(ctx, declaredProviders(description), mirror, platforms)
}

func (o Options) describeWithFinder(dir string) (*program.Description, *install.Finder, error) {
	description, err := runtimes.Describe(dir)
	if err != nil {
		return nil, nil, err
	}
	finder, err := o.Finder(dir)
	return description, finder, err
}

func declaredProviders(description *program.Description) []install.Requirement {
	var all []install.Requirement
	for _, instance := range description.Providers {
		all = append(all, install.Requirement{Source: instance.Source, Version: instance.Version})
	}
	return all
}

// typesUsing returns the types of the resources that use a provider instance, in the form of Instance.Types.
func typesUsing(description *program.Description, instance string) []string {
	var types []string
	for _, r := range description.Resources {
		switch {
		case r.Provider != instance:
		case r.Address.Data:
			types = append(types, "data."+r.Address.Type)
		default:
			types = append(types, r.Address.Type)
		}
	}
	slices.Sort(types)
	return slices.Compact(types)
}
