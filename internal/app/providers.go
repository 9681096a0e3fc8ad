package app

import (
	"os"
	"path/filepath"
	"slices"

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
