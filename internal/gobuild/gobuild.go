// Package gobuild builds a user's Go code, such as a pack or a program, into codeinfra's cache.
//
// This package is not part of the promised Go API, and may change in any release.
package gobuild

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/codeinfra/codeinfra/internal/child"
)

// variables are what the go command needs to find its caches and to fetch modules. What it builds does not get them.
const variables = `CC CGO_ENABLED CXX GOAUTH GOCACHE GOCACHEPROG GOENV GOEXPERIMENT GOFIPS140 GOFLAGS GOINSECURE
	GOMODCACHE GONOPROXY GONOSUMDB GOPATH GOPRIVATE GOPROXY GOROOT GOSUMDB GOTMPDIR GOTOOLCHAIN GOVCS GOWORK
	HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy NETRC SSH_AUTH_SOCK SSL_CERT_DIR SSL_CERT_FILE
	XDG_CACHE_HOME XDG_CONFIG_HOME`

const (
	// A build that finds its executable current ends before firstProgress, and shows nothing.
	firstProgress    = 2 * time.Second
	progressInterval = 15 * time.Second
)

// ErrNeedsGo means that the go command could not be started.
var ErrNeedsGo = errors.New("building it needs Go")

// Failure is a `go build` that ran and failed.
type Failure struct {
	// Output is what the go command printed. File names in it are relative to the folder that was built.
	Output string
	status error
}

// Error has the compiler's output on one line.
func (f *Failure) Error() string {
	return fmt.Sprintf("go build failed (%v): %s", f.status, strings.ReplaceAll(f.Output, "\n", "; "))
}

// Request says what to build for this machine.
type Request struct {
	// Dir is the folder of the main package.
	Dir string
	// CacheDir is codeinfra's cache, Area a folder in it, and Name the executable's file name.
	CacheDir, Area, Name string
	// Environment names the variables that the go command gets besides its own.
	Environment []string
	// Progress is told now and then that a slow build goes on. It may be nil.
	Progress func(line string)
}

// Cached builds an executable in the cache. No other run changes it until release is called, so that the executable that
// is started is the one that was hashed. Cached leaves it to the go command to see whether the executable is current:
// its build ID is a digest of all sources, local replacements and the toolchain included.
func Cached(ctx context.Context, request Request) (executable string, release func(), err error) {
	defer showProgress(request.Progress)()
	lock, err := lockFolder(ctx, request)
	if err != nil {
		return "", nil, err
	}
	release = func() { _ = lock.Close() } // The lock ends with this process at the latest.
	executable = filepath.Join(filepath.Dir(lock.Path()), request.Name)
	flags := []string{"-o", executable}
	// With -trimpath, the digest does not depend on where the source and the module cache are.
	if !strings.Contains(os.Getenv("GOFLAGS"), "-trimpath") {
		flags = append(flags, "-trimpath")
	}
	environment := child.Environment(slices.Concat(strings.Fields(variables), request.Environment))
	if err := build(ctx, request.Dir, environment, flags...); err != nil {
		release()
		return "", nil, err
	}
	return executable, release, nil
}

// ForPlatform builds a stripped executable for publication, without cgo.
func ForPlatform(ctx context.Context, dir, executable, goos, goarch string) error {
	environment := append(child.Environment(strings.Fields(variables)), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	return build(ctx, dir, environment, "-trimpath", "-ldflags=-s -w", "-o", executable)
}

// Digest returns "sha256:" and the hash of an executable.
func Digest(executable string) (string, error) {
	file, err := os.Open(executable)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil)), nil
}

// lockFolder waits for the lock on the folder in the cache where the request is built. The lock file is in that folder.
func lockFolder(ctx context.Context, request Request) (*flock.Flock, error) {
	if request.CacheDir == "" {
		return nil, errors.New("there is no cache folder to build it in; set CODEINFRA_CACHE_DIR")
	}
	source, err := filepath.Abs(request.Dir)
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256([]byte(source))
	built, err := filepath.Abs(filepath.Join(request.CacheDir, request.Area, fmt.Sprintf("%x", key[:16])))
	if err == nil {
		err = os.MkdirAll(built, 0o700)
	}
	if err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(built, ".lock"))
	_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	return lock, err
}

// showProgress calls show at intervals. No call is made once stop has returned.
func showProgress(show func(line string)) (stop func()) {
	if show == nil {
		return func() {}
	}
	ended, started := make(chan struct{}), time.Now()
	go func() {
		for pause := firstProgress; ; pause = progressInterval {
			select {
			case <-ended:
				return
			case <-time.After(pause):
				show(fmt.Sprintf("building with `go build`, %s so far", time.Since(started).Truncate(time.Second)))
			}
		}
	}()
	return func() { ended <- struct{}{} }
}

// build runs `go build` in dir. -buildmode=exe refuses a package that is not main.
func build(ctx context.Context, dir string, environment []string, flags ...string) error {
	var output strings.Builder
	cmd := exec.Command("go", append([]string{"build", "-buildvcs=false", "-buildmode=exe"}, flags...)...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, environment, &output, &output
	running, err := child.Start(cmd)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNeedsGo, err)
	}
	defer context.AfterFunc(ctx, running.Kill)()
	if err := running.Wait(); err != nil {
		return &Failure{Output: strings.TrimSpace(output.String()), status: err}
	}
	return nil
}
