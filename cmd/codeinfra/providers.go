package main

import (
	"github.com/spf13/pflag"

	"github.com/codeinfra/codeinfra/internal/app"
)

func addProviderFlags(flags *pflag.FlagSet, options *app.ProviderOptions) {
	flags.Var(pathFlag("DIR", func(dir string) { options.PluginDirs = append(options.PluginDirs, dir) }),
		"plugin-dir", "look for providers only here, and download nothing; repeatable (default: $CODEINFRA_PLUGIN_DIR)")
	flags.Var(pathFlag("URL", func(url string) { options.NetworkMirror = url }),
		"provider-mirror", "download providers from this network mirror, and not from their registries")
}
