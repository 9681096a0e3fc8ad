package app

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pack"
	"github.com/codeinfra/codeinfra/analyzer/pulumi"
)

// PulumiPluginName is the name under which Pulumi looks for what runs packs of the runtime codeinfra.
const PulumiPluginName = "pulumi-language-codeinfra"

// ServePulumi is the language plugin through which Pulumi runs our packs. It serves until ctx ends.
func ServePulumi(ctx context.Context, now time.Time, stdout io.Writer) error {
	options := pack.Options{Log: logPackLine}
	if dir, err := cacheDir(); err == nil { // only some packs need one, and they say so
		options.CacheDir = dir
	}
	load := func(ctx context.Context, dir string) (analyzer.Analyzer, error) { return pack.Load(ctx, dir, options) }
	return pulumi.ServeLanguage(ctx, pulumi.Language{Load: load, Now: now}, stdout)
}

// InstallPulumiPlugin links this program into Pulumi's plugins, and returns the link.
func InstallPulumiPlugin() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	home := os.Getenv("PULUMI_HOME")
	if home == "" {
		user, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		home = filepath.Join(user, ".pulumi")
	}
	// Pulumi needs a version in the folder's name. It is the link's, which follows the program.
	link, makeLink := filepath.Join(home, "plugins", "language-codeinfra-v1.0.0", PulumiPluginName), os.Symlink
	if runtime.GOOS == "windows" {
		link, makeLink = link+".exe", os.Link // A symbolic link needs a privilege there.
	}
	if err := os.MkdirAll(filepath.Dir(link), 0o700); err != nil {
		return "", err
	}
	if err := os.Remove(link); err != nil && !errors.Is(err, os.ErrNotExist) {
		return "", err
	}
	return link, makeLink(self, link)
}
