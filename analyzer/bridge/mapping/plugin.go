package mapping

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"golang.org/x/mod/semver"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/internal/pulumiprocess"
	"github.com/codeinfra/codeinfra/internal/child"
)

// pluginTimeout limits starting a plugin and taking its mapping.
const pluginTimeout = time.Minute

// Home returns Pulumi's home folder, which has the folder "plugins".
func Home() (string, error) {
	if home := os.Getenv("PULUMI_HOME"); home != "" {
		return home, nil
	}
	user, err := os.UserHomeDir()
	return filepath.Join(user, ".pulumi"), err
}

// plugin is an installed plugin of a provider.
type plugin struct {
	provider Provider
	// version starts with "v".
	version string
	program string
	file    os.FileInfo
}

// findPlugin returns the newest installed plugin of a provider. Nothing from the input has a say in which program that is.
func findPlugin(dir string, p Provider) (newest plugin, found bool) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return newest, false
	}
	folders, _ := os.ReadDir(dir) // Without the folder there is no plugin.
	for _, folder := range folders {
		version, isOwn := strings.CutPrefix(folder.Name(), "resource-"+p.Package+"-")
		if !isOwn || semver.Compare(version, newest.version) <= 0 {
			continue
		}
		// Pulumi keeps this file beside the folder until the download is complete.
		if _, err := os.Stat(filepath.Join(dir, folder.Name()+".partial")); err == nil {
			continue
		}
		program := filepath.Join(dir, folder.Name(), "pulumi-resource-"+p.Package)
		if runtime.GOOS == "windows" {
			program += ".exe"
		}
		if file, err := os.Stat(program); err == nil {
			newest, found = plugin{provider: p, version: version, program: program, file: file}, true
		}
	}
	return newest, found
}

// table returns the plugin's mapping. A plugin is large and slow to start, so the result is kept until the program's file or the
// catalogue changes.
func (p plugin) table(ctx context.Context, cacheDir string) (table, error) {
	key := sha256.Sum256(fmt.Append(nil, header, catalog.Providers(), p.program, p.file.Size(), p.file.ModTime().UnixNano()))
	cached := filepath.Join(cacheDir, fmt.Sprintf("%s-%x.txt", p.provider.Package, key[:16]))
	if cacheDir != "" {
		if text, err := os.ReadFile(cached); err == nil && strings.HasPrefix(string(text), header+"\n") {
			return table(text), nil
		}
	}
	data, err := p.getMapping(ctx)
	if err != nil {
		return "", err
	}
	major, _ := strconv.Atoi(semver.Major(p.version)[1:]) // The version is valid, or findPlugin would have passed over it.
	entries, err := parseMapping(data, p.provider, major)
	if err != nil {
		return "", err
	}
	text := Format(entries)
	if cacheDir != "" {
		_ = store(cached, text) // Without the cache, the next run asks the plugin again.
	}
	return table(text), nil
}

// getMapping runs the plugin without cloud credentials, and never configures it.
func (p plugin) getMapping(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, pluginTimeout)
	defer cancel()
	// The argument is the address of Pulumi's engine, which a provider calls only to log. No server can have the port 0.
	command := exec.Command(p.program, "127.0.0.1:0") //nolint:gosec,noctx // The user installed it, and Close ends it.
	command.Dir, command.Env = filepath.Dir(p.program), child.Environment(nil)
	process, err := pulumiprocess.Launch(ctx, command, child.MemoryLimit{}, func(string) {})
	if err != nil {
		return nil, err
	}
	defer process.Close()
	response, err := pulumirpc.NewResourceProviderClient(process.Client).GetMapping(ctx, &pulumirpc.GetMappingRequest{Key: "terraform"})
	return response.GetData(), err
}

// store writes a file whole or not at all, since another run may be reading it.
func store(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "partial-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
