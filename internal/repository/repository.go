// Package repository names files as a code host knows them: from the root of
// the checkout, with forward slashes.
package repository

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/codeinfra/codeinfra/internal/datadir"
)

const (
	terragruntCache = string(filepath.Separator) + ".terragrunt-cache" + string(filepath.Separator)
	terragruntFile  = "terragrunt.hcl"
)

// Folder is a folder of source files in a checkout.
type Folder struct {
	root string
	// dir is the Terragrunt unit, if cached: the folder was a copy in that unit's cache.
	dir    string
	cached bool
}

// Find finds the checkout around dir. Its root is the nearest folder with .git;
// or else the first to hold dir of the CI system's workspace, the working folder and dir itself.
func Find(dir string) Folder {
	var f Folder
	// The cache is left first, since a module that Terragrunt cloned has its own .git.
	f.dir, _, f.cached = strings.Cut(absolute(dir)+string(filepath.Separator), terragruntCache)
	f.dir = filepath.Clean(f.dir)
	for f.root = f.dir; ; f.root = filepath.Dir(f.root) {
		if exists(filepath.Join(f.root, ".git")) {
			return f
		}
		if f.root == filepath.Dir(f.root) {
			break
		}
	}
	for _, root := range []string{os.Getenv("GITHUB_WORKSPACE"), os.Getenv("CI_PROJECT_DIR"), "."} {
		f.root = absolute(root)
		if _, holds := f.relative(f.dir); holds && root != "" {
			return f
		}
	}
	f.root = f.dir
	return f
}

// Path takes a file's name from the folder. It returns false for a file that the repository does not have.
func (f Folder) Path(file string) (string, bool) {
	file = filepath.FromSlash(file)
	if f.cached && (!filepath.IsLocal(file) || !exists(filepath.Join(f.dir, file))) {
		return "", false
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(f.dir, file)
	}
	path, inside := f.relative(file)
	downloaded := strings.Contains("/"+path, "/.terraform/modules/") ||
		strings.HasPrefix(file, filepath.Join(datadir.Of(f.dir), "modules")+string(filepath.Separator))
	return path, inside && !downloaded
}

// Anchor returns the path that stands for all of an input, which is named from the
// working folder: its Terragrunt unit's file, or its own, or outside the checkout its bare name.
func (f Folder) Anchor(input string) string {
	file := absolute(input)
	if f.cached {
		file = filepath.Join(f.dir, terragruntFile)
	}
	if path, inside := f.relative(file); inside {
		return path
	}
	return filepath.Base(input)
}

func (f Folder) relative(file string) (string, bool) {
	path, err := filepath.Rel(f.root, file)
	return filepath.ToSlash(path), err == nil && filepath.IsLocal(path)
}

// absolute leaves a path as it is if the working folder is gone.
func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
