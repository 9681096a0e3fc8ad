package config

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/codeinfra/codeinfra/internal/datadir"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// Source is the HCL of a configuration, read as far as it is asked for.
type Source struct {
	// open returns the folder of the module with a key, such as "network.subnets".
	open func(key, dir string) fs.FS
	// Root is the root module's folder, or the plan's archive; either has the lock file.
	Root fs.FS
	// InPlan means that the plan itself carries the source.
	InPlan bool
	// Tool made the plan or the state. It must be set before a module is read.
	Tool hclfunc.Tool
	// dir is the root module's folder on this machine.
	dir string
	// installed has the installed modules, by key.
	installed map[string]installedModule
	parsed    map[string]*sourceModule
	parser    sourceParser
}

type installedModule struct{ Key, Dir, Source, Version string }

// InstalledVersion returns the version of the module with a key, if it was installed from source; or "".
func (s *Source) InstalledVersion(key, source string) string {
	// The manifest adds the registry's host.
	if m := s.installed[key]; strings.HasSuffix("/"+m.Source, "/"+source) {
		return m.Version
	}
	return ""
}

// SourceInFolder returns the configuration whose root module is dir.
func SourceInFolder(dir string) *Source {
	return newSource(dir, os.DirFS(dir), os.DirFS(datadir.Of(dir)), "modules/modules.json", func(_, moduleDir string) fs.FS {
		if filepath.IsAbs(moduleDir) {
			return os.DirFS(moduleDir)
		}
		return os.DirFS(filepath.Join(dir, filepath.FromSlash(moduleDir)))
	})
}

// SourceInPlan returns the configuration that a binary plan carries. It has no other files than HCL, so those are read in dir.
func SourceInPlan(archive *zip.Reader, dir string) *Source {
	s := newSource(dir, archive, archive, "tfconfig/modules.json", func(key, _ string) fs.FS {
		folder, err := fs.Sub(archive, "tfconfig/m-"+key)
		if err != nil {
			return new(zip.Reader)
		}
		return folder
	})
	s.InPlan = true
	return s
}

func newSource(dir string, root, data fs.FS, manifest string, open func(key, dir string) fs.FS) *Source {
	s := &Source{dir: dir, open: open, Root: root, installed: map[string]installedModule{}, parsed: map[string]*sourceModule{}}
	// Without a readable manifest, remote modules have no source, and the report says so.
	text, _ := textfile.Read(data, manifest, manifest)
	var listed struct{ Modules []installedModule }
	if json.Unmarshal(text, &listed) != nil {
		_ = json.Unmarshal(text, &listed.Modules) // a plan's manifest is the bare list
	}
	for _, m := range listed.Modules {
		s.installed[m.Key] = m
	}
	return s
}

// ErrNoSource means that a folder holds no HCL that can be read.
var ErrNoSource = errors.New("it holds no configuration files")

// place is where a module's source is.
type place struct{ key, dir string }

func (s *Source) child(parent place, name, source string) place {
	key := strings.TrimPrefix(parent.key+"."+name, ".")
	if parent.dir != "" && isLocalSource(source) {
		return place{key, path.Join(parent.dir, source)}
	}
	return place{key, filepath.ToSlash(s.installed[key].Dir)}
}

// module returns nil for a module whose HCL is not at hand.
func (s *Source) module(at place, declared *module) (*sourceModule, error) {
	if at.dir == "" {
		return nil, nil
	}
	m, known := s.parsed[at.dir]
	if !known {
		var err error
		if m, err = s.readModule(at, declared); err != nil {
			return nil, err
		}
		s.parsed[at.dir] = m
	}
	return m, nil
}
