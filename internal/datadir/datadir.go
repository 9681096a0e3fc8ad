// Package datadir finds the data folder of Terraform and OpenTofu, into which `init` installs modules and providers.
package datadir

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Of returns the data folder of the root module in dir: TF_DATA_DIR, or else .terraform.
// A relative TF_DATA_DIR starts at dir, where the tool runs.
func Of(dir string) string {
	name := cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// IsInitialised reports whether dir is a root module for which `init` has run.
func IsInitialised(dir string) bool {
	if _, err := os.Stat(Of(dir)); err != nil {
		return false
	}
	if !filepath.IsAbs(os.Getenv("TF_DATA_DIR")) {
		return true
	}
	// An absolute data folder is the same for every dir, so only the configuration tells them apart.
	entries, _ := os.ReadDir(dir) // A folder that cannot be read has none.
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		extension := filepath.Ext(strings.TrimSuffix(entry.Name(), ".json"))
		return !entry.IsDir() && (extension == ".tf" || extension == ".tofu")
	})
}
