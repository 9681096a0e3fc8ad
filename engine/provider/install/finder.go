package install

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"os"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/codeinfra/codeinfra/engine/provider/internal/tfplugin"
)

// LockFileName is the name of the lock file beside a program.
const LockFileName = "Codeinfra.lock"

// parallelProviders limits how many providers are downloaded or hashed at once.
const parallelProviders = 8

// Requirement asks for a provider. Version is a constraint, or empty.
type Requirement struct {
	Source, Version string
}

// BuiltinSource is the source of the provider of terraform_data, which needs no executable and is not locked.
const BuiltinSource = tfplugin.BuiltinSource

func isBuiltin(r Requirement) bool { return r.Source == BuiltinSource }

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
	// Note says which sources, and which newer versions that met the constraints, were skipped, and why. It is usually
	// empty.
	Note string
}

// Finder finds and installs providers. Its fields say where to look.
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
	// Client makes the HTTP requests; nil means http.DefaultClient. Its redirect policy is replaced by ours.
	Client *http.Client
}

// Find returns the provider for each Requirement.Source. It changes the lock file only if all were found.
func (f *Finder) Find(ctx context.Context, requirements []Requirement) (map[string]Installed, error) {
	searches, err := f.forEach(ctx, requirements, func(s *search) error { return s.install(ctx) })
	if err != nil {
		return nil, err
	}
	found := map[string]Installed{}
	if slices.ContainsFunc(requirements, isBuiltin) {
		found[BuiltinSource] = Installed{Source: BuiltinSource, FoundIn: "codeinfra itself"}
	}
	for _, s := range searches {
		for _, source := range s.requirement.sources {
			found[source] = s.installed
		}
	}
	return found, nil
}

// forEach runs work for each provider, in parallel, and then saves the lock file. If another process has changed the
// lock file meanwhile, it starts again with the new one.
func (f *Finder) forEach(ctx context.Context, requirements []Requirement, work func(*search) error) ([]*search, error) {
	for {
		if searches, err := f.forEachOnce(ctx, requirements, work); !errors.Is(err, errLockChanged) {
			return searches, err
		}
	}
}

func (f *Finder) forEachOnce(ctx context.Context, requirements []Requirement, work func(*search) error) ([]*search, error) {
	merged, mergeErr := mergeRequirements(slices.DeleteFunc(slices.Clone(requirements), isBuiltin))
	locked, lockErr := readLock(f.LockFile)
	tiers, tiersErr := f.tiers()
	if err := errors.Join(mergeErr, lockErr, tiersErr); err != nil {
		return nil, err
	}
	searches, errs := make([]*search, len(merged)), make([]error, len(merged))
	var group errgroup.Group
	group.SetLimit(parallelProviders)
	for i, n := range merged {
		searches[i] = &search{
			finder:         f,
			requirement:    n,
			tiers:          tiers,
			pin:            locked.find(n.address),
			upgrade:        f.Upgrade,
			mayAddPlatform: f.Upgrade,
		}
		group.Go(func() error {
			errs[i] = work(searches[i])
			return nil
		})
	}
	if err := errors.Join(group.Wait(), errors.Join(errs...)); err != nil {
		return nil, err
	}
	updated := maps.Clone(locked)
	for _, s := range searches {
		if old := locked.find(s.requirement.address); old != nil {
			delete(updated, old.address)
		}
		updated[s.pin.address] = s.pin
	}
	return searches, updated.save(ctx, f.LockFile, locked)
}

// tiers returns the sources to look in, in groups. A group is asked only if those before it have no suitable package,
// and within a group the newest version wins.
func (f *Finder) tiers() ([][]packageSource, error) {
	var local []packageSource
	if len(f.PluginDirs) > 0 {
		for _, dir := range f.PluginDirs {
			local = append(local, folder(dir))
		}
		return [][]packageSource{local}, nil
	}
	for _, dir := range []string{f.CacheDir, os.Getenv("TF_PLUGIN_CACHE_DIR")} {
		if dir != "" {
			local = append(local, folder(dir))
		}
	}
	remote, err := f.remote()
	if f.Upgrade {
		return [][]packageSource{append(local, remote)}, err
	}
	return [][]packageSource{local, {remote}}, err
}

// remote returns the network mirror if there is one, and otherwise the providers' own registries.
func (f *Finder) remote() (packageSource, error) {
	if f.NetworkMirror != "" {
		return newNetworkMirror(f.NetworkMirror, f.Client)
	}
	return registry{f.Client}, nil
}
