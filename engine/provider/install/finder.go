// Package install finds the executables of Terraform and OpenTofu providers in
// folders, mirrors and registries, and holds them to a lock file. It runs none of them.
package install

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"os"

	"golang.org/x/sync/errgroup"
)

// LockFileName is the name of the lock file beside a program.
const LockFileName = "Codeinfra.lock"

// parallelProviders limits how many providers are downloaded or hashed at once.
const parallelProviders = 8

// Requirement asks for a provider. Version is a constraint, or empty.
type Requirement struct {
	Source, Version string
}

// Installed is a provider that is on disk and agrees with the lock file.
type Installed struct {
	// Source is the full address, with its host.
	Source string
	// Version is empty for an executable in a flat folder whose name has none.
	Version string
	// Executable is an absolute path.
	Executable string
	// Checksum is the package's h1: hash, computed in this call.
	Checksum string
	// FoundIn is the folder, the mirror or the registry.
	FoundIn string
	// Note names places, and newer versions that met the constraints, that were skipped, and why. It is usually empty.
	Note string
}

// Finder says where providers come from.
type Finder struct {
	// PluginDirs, if there are any, are the only places to look.
	PluginDirs []string
	// CacheDir keeps downloads and unpacked archives.
	CacheDir string
	// NetworkMirror is a base URL that is asked in place of any registry.
	NetworkMirror string
	// LockFile is a path, which need not exist yet. If it is empty, nothing is pinned.
	LockFile string
	// Upgrade chooses the newest versions allowed, and not the locked ones.
	Upgrade bool
	// Client is optional. Its redirect policy is not used.
	Client *http.Client
}

// Find returns the provider for each Requirement.Source. It changes the lock file only if all were found.
func (f *Finder) Find(ctx context.Context, requirements []Requirement) (map[string]Installed, error) {
	searches, err := f.forEach(ctx, requirements, func(s *search) error { return s.install(ctx) })
	if err != nil {
		return nil, err
	}
	found := map[string]Installed{}
	for _, s := range searches {
		for _, source := range s.need.sources {
			found[source] = s.installed
		}
	}
	return found, nil
}

// forEach does some work for each provider, in parallel, and then saves what it pinned.
// If another process has pinned something meanwhile, it starts again from those pins.
func (f *Finder) forEach(ctx context.Context, requirements []Requirement, work func(*search) error) ([]*search, error) {
	for {
		if searches, err := f.forEachOnce(ctx, requirements, work); !errors.Is(err, errLockChanged) {
			return searches, err
		}
	}
}

func (f *Finder) forEachOnce(ctx context.Context, requirements []Requirement, work func(*search) error) ([]*search, error) {
	needs, needsErr := gather(requirements)
	locked, lockErr := readLock(f.LockFile)
	tiers, tiersErr := f.tiers()
	if err := errors.Join(needsErr, lockErr, tiersErr); err != nil {
		return nil, err
	}
	searches, faults := make([]*search, len(needs)), make([]error, len(needs))
	var group errgroup.Group
	group.SetLimit(parallelProviders)
	for i, n := range needs {
		searches[i] = &search{finder: f, need: n, tiers: tiers, pin: locked.find(n.address), upgrade: f.Upgrade, mayAddPlatform: f.Upgrade}
		group.Go(func() error {
			faults[i] = work(searches[i])
			return nil
		})
	}
	if err := errors.Join(group.Wait(), errors.Join(faults...)); err != nil {
		return nil, err
	}
	updated := maps.Clone(locked)
	for _, s := range searches {
		if old := locked.find(s.need.address); old != nil {
			delete(updated, old.address)
		}
		updated[s.pin.address] = s.pin
	}
	return searches, updated.save(ctx, f.LockFile, locked)
}

// tiers returns the places to look in. A tier is asked only if those before it have nothing suitable.
func (f *Finder) tiers() ([][]place, error) {
	var local []place
	if len(f.PluginDirs) > 0 {
		for _, dir := range f.PluginDirs {
			local = append(local, folder(dir))
		}
		return [][]place{local}, nil
	}
	for _, dir := range []string{f.CacheDir, os.Getenv("TF_PLUGIN_CACHE_DIR")} {
		if dir != "" {
			local = append(local, folder(dir))
		}
	}
	remote, err := f.remote()
	if f.Upgrade {
		return [][]place{append(local, remote)}, err
	}
	return [][]place{local, {remote}}, err
}

func (f *Finder) remote() (place, error) {
	if f.NetworkMirror != "" {
		return newNetworkMirror(f.NetworkMirror, f.Client)
	}
	return registry{f.Client}, nil
}
