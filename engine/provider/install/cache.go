package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// scratch is a temporary folder, made at first use. It is inside the cache, so that a rename can move things out of it.
type scratch struct{ cache, dir string }

func (s *scratch) path(name string) (_ string, err error) {
	if s.cache == "" {
		return "", errors.New("there is no cache folder to unpack it in")
	}
	if s.dir == "" {
		if err := os.MkdirAll(s.cache, 0o755); err != nil {
			return "", err
		}
		s.dir, err = os.MkdirTemp(s.cache, ".scratch-")
	}
	return filepath.Join(s.dir, name), err
}

func (s *scratch) remove() {
	if s.dir != "" {
		os.RemoveAll(s.dir)
	}
}

// unpackedCopy is where a local archive is unpacked. It is outside the layout that is
// searched, or one project's private build would pass for the registry's in another.
func unpackedCopy(cache string, b *bundle) string {
	return filepath.Join(cache, ".unpacked", strings.TrimPrefix(b.archiveChecksum, "zh:"))
}

// install finds the package for this platform and leaves it where it can run.
func (s *search) install(ctx context.Context) error {
	return s.choose(ctx, thisPlatform, func(c *candidate, b *bundle) error {
		if b.staged {
			home := unpackedCopy(s.finder.CacheDir, b)
			if b.downloaded {
				home = filepath.Join(s.finder.CacheDir, c.address.String(), string(c.version), thisPlatform)
			}
			if err := b.moveTo(ctx, home); err != nil {
				return err
			}
		}
		executable, err := filepath.Abs(filepath.Join(b.dir, b.executable))
		if err != nil {
			return err
		}
		s.installed = Installed{s.pin.address.String(), string(c.version), executable, b.checksum, c.foundIn, s.installed.Note}
		return checkRunnable(executable)
	})
}

// moveTo puts a staged package in place whole. An equal one that is there already stays, since it may be running.
func (b *bundle) moveTo(ctx context.Context, home string) error {
	staged := b.dir
	b.dir = home
	if err := os.MkdirAll(filepath.Dir(home), 0o755); err != nil {
		return err
	}
	if os.Rename(staged, home) == nil || holds(ctx, home, b.checksum) {
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := os.Rename(home, staged+".old"); err != nil {
		return err
	}
	return os.Rename(staged, home)
}

func holds(ctx context.Context, dir, checksum string) bool {
	files, err := listFiles(dir)
	if err != nil {
		return false
	}
	found, err := hashFiles(ctx, dir, files)
	return err == nil && found == checksum
}

func checkRunnable(path string) error {
	info, err := os.Stat(path)
	if err == nil && runtime.GOOS != "windows" && info.Mode()&0o111 == 0 {
		return fmt.Errorf("%s is not executable", path)
	}
	return err
}
